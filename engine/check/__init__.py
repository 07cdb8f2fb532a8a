"""Enrolment, the choice of signature, and the result with its notes."""
