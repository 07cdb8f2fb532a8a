"""Stage 1: files to pixels."""
