"""The one exception that callers need to handle."""


class InputError(ValueError):
    """Input that Paraph refuses. The message names the file, the cause and what to do."""


def cause_of(error: Exception, path: str) -> str:
    """Why a file could not be checked. Among many files, even a fault in Paraph itself should cost only its own."""
    return str(error) if isinstance(error, InputError) else f"{path}: failed unexpectedly ({error!r})."
