"""Views of a result: words, pictures and the PDF."""
