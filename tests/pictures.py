"""The same picture as people save, scan and photograph it."""

import io

import numpy as np
from PIL import Image


def saved(pixels, name="picture.png", **options):
    file = io.BytesIO()
    file.name = name
    Image.fromarray(pixels).save(file, **options)
    file.seek(0)
    return file


def rescaled(pixels, scale):
    image = Image.fromarray(pixels)
    return np.asarray(image.resize((round(image.width * scale), round(image.height * scale)), Image.LANCZOS))


def tilted(pixels, degrees):
    paper = tuple(int(level) for level in np.median(pixels, axis=(0, 1)))
    return np.asarray(Image.fromarray(pixels).rotate(degrees, Image.BICUBIC, expand=True, fillcolor=paper))


def restyled(pixels, *, paper=1.0, ink=1.0, margin=0):
    """With the paper's brightness and the ink's contrast multiplied, and more paper round it."""
    white = np.median(pixels, axis=(0, 1))
    changed = paper * (white - ink * (white - pixels))
    page = np.tile(paper * white, (pixels.shape[0] + 2 * margin, pixels.shape[1] + 3 * margin, 1))
    page[margin : margin + pixels.shape[0], margin : margin + pixels.shape[1]] = changed
    return np.rint(page).clip(0, 255).astype(np.uint8)
