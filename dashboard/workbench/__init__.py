"""The workbench page: a check taken apart, and modules run over a corpus."""
