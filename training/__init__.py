"""Scripts that reproduce every fitted number. See training/README.md."""
