"""Paraph: off-line signature verification that shows its reasons."""
