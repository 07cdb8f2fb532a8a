"""The default method: describe the strokes, compare them, and weigh the differences."""
