"""Synthetic demo sets."""
