"""Stage 4: which part of one signature corresponds to which part of another."""
