"""Stage 2: pixels to clean ink."""
