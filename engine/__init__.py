"""Paraph: off-line signature verification that shows its reasons."""

from .acquisition.regions import Region, find_signatures
from .chain import Signer, enroll
from .classification.error_model import predicted_error
from .errors import InputError
from .result import Result

__all__ = ["InputError", "Region", "Result", "Signer", "enroll", "find_signatures", "predicted_error"]
