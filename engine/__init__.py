"""Paraph: off-line signature verification that shows its reasons."""

from .chain import Signer, enroll
from .classification.error_model import predicted_error
from .errors import InputError
from .result import Result

__all__ = ["InputError", "Result", "Signer", "enroll", "predicted_error"]
