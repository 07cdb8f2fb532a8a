"""Stage 3: what is measured on one signature."""
