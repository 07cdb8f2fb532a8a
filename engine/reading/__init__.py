"""A file to pictures: formats, decoders and limits."""
