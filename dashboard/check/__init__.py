"""The check page: a visitor's files, the work on them, and the result."""
