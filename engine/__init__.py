"""Paraph: off-line signature verification that shows its reasons."""

from .chain import Signer, enroll
from .check.result import Result
from .classification.error_model import predicted_error
from .errors import InputError
from .finding.regions import Region, find_signatures

__all__ = ["InputError", "Region", "Result", "Signer", "enroll", "find_signatures", "predicted_error"]
