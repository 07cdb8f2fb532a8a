"""A picture to regions: where the handwriting is, cut out of its page."""
