"""The one exception that callers need to handle."""


class InputError(ValueError):
    """Input that Paraph refuses. The message names the file, the cause and what to do."""
