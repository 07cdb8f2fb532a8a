"""The error model page: the thesis's theory, as plots."""
