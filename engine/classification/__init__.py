"""Stage 5: from measured differences to a verdict."""
