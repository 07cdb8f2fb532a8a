"""Fitting the two networks that find a signature on its page and cut it out."""
