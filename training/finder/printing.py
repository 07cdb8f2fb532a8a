"""Random layers of print to train the finder on: 0 is paper and 255 full ink. All ranges are by judgement."""

import string
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage.morphology import skeletonize

from paraph.finding.boxes import Box
from paraph.preprocessing.signature import resample

SIDE = 896  # pixels
LETTERS = "eeeeeetttttaaaaooooiiiinnnnssshhhrrrddllccuummwfgypbvkjxqzé"
SCRIPTS = {  # by a part of the font's file name
    "Devanagari": [*map(chr, range(0x915, 0x939)), *"ािीुेो" * 3],
    "Bengali": [*map(chr, range(0x995, 0x9A8)), *"ািীুে" * 2],
    "Arabic": [*map(chr, range(0x627, 0x63A)), *map(chr, range(0x641, 0x64A))],
    "microhei": [*map(chr, range(0x4E00, 0x6000))],
}


def paragraphs(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    layer, y = _blank(), 0
    while y < SIDE:
        font, size = fonts[int(rng.integers(len(fonts)))], int(rng.choice([14, 18, 22, 22, 28, 28, 36, 48, 72]))
        for _ in range(rng.integers(1, 2 + 130 // size)):
            _paste(layer, _words(font, size, SIDE // (3 * size), rng), rng.integers(120), y)
            y += int(size * 1.3)
        y += int(rng.integers(130))
    return layer


def fields(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """Signing lines and boxes with their captions, and the symbols of forms."""
    layer = _blank()
    for y in range(30, SIDE, rng.integers(90, 240)):
        x = int(rng.integers(-100, 150))
        while x < SIDE:
            length, width = int(rng.integers(160, 800)), int(rng.choice([1, 2, 2, 3, 3, 4, 6, 9]))
            size = int(rng.choice([14, 18, 22, 28, 36, 48]))
            caption = _words(fonts[int(rng.integers(len(fonts)))], size, rng.integers(1, 4), rng)
            _rule(layer, x, x + length, y, width, rng)
            if rng.random() < 0.35:
                tall = int(rng.integers(40, 220))
                for left in range(x, x + length, length if rng.random() < 0.8 else tall):
                    cv2.rectangle(layer, (left, y - tall), (x + length, y), 255, max(width - 1, 1))
            dx, dy = [(0, 5), (length // 3, 5), (-caption.shape[1], -size), (6, -2 * size)][rng.integers(4)]
            _paste(layer, caption, x + dx, y + dy)
            if rng.random() < 0.3:
                _symbol(layer, x + length + 40, y - 20, rng)
            x += length + int(rng.integers(60, 300))
    return layer


def form(fonts: Sequence[Path], rng: np.random.Generator) -> tuple[np.ndarray, tuple[Box, ...]]:
    """An A4 page at 150 dpi, of prose, tick boxes and fields, with the box of each field."""
    layer, y, boxes = np.zeros((1750, 1240), np.uint8), int(rng.integers(60, 200)), []
    font, size = fonts[int(rng.integers(len(fonts)))], int(rng.choice([16, 18, 22, 22, 26]))
    while y < 1550:
        kind = rng.random()
        if kind < 0.1:  # a heading, in any face
            large = int(rng.integers(28, 90))
            _paste(
                layer, _words(fonts[int(rng.integers(len(fonts)))], large, rng.integers(3), rng), rng.integers(700), y
            )
            y += 2 * large
        elif kind < 0.4:
            for _ in range(rng.integers(1, 10)):
                _paste(layer, _words(font, size, rng.integers(200, 330) // size, rng)[:, :1040], 100, y)
                y += int(1.5 * size)
        elif kind < 0.55:
            side, labelled = int(rng.integers(14, 40)), rng.random() < 0.6
            for x in range(100, int(rng.integers(250, 1100)), 170 if labelled else side + int(rng.choice([0, 6, 14]))):
                cv2.rectangle(layer, (x, y), (x + side, y + side), 255, 1 + side // 25)
                if rng.random() < 0.3:
                    cv2.drawMarker(layer, (x + side // 2, y + side // 2), 255, cv2.MARKER_TILTED_CROSS, side, 2)
                if labelled:
                    _paste(layer, _words(font, size, 0, rng), x + side + 8, y)
            y += side
        else:
            across, tall, framed = int(rng.integers(1, 4)), int(rng.integers(55, 150)), rng.random() < 0.25
            length, below = int(rng.integers(240, 1040 // max(across, 2) - 20)), rng.random() < 0.6
            for _ in range(rng.choice([1, 1, 2, 4]) if y < 1100 else 1):
                y += tall
                for x in np.linspace(200, 1180 - length, max(across, 2))[:: rng.choice([1, -1])][:across].astype(int):
                    _rule(layer, x, x + length, y, int(rng.integers(1, 4)), rng)
                    if framed:
                        cv2.rectangle(layer, (x, y - tall + 12), (x + length, y), 255, 2)
                    caption = _words(font, size, rng.integers(2), rng)
                    _paste(layer, caption, *((x, y + 3) if below else (x - caption.shape[1], y - size)))
                    boxes.append((int(x), y - tall + 10, length, tall))
                y += size
        y += int(rng.integers(15, 110))
    return layer, tuple(boxes)


def drawing(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """A plan, a chart or a sketch: lines that are no writing."""
    layer, width, kind = _blank(), int(rng.integers(1, 7)), rng.integers(3)
    if kind == 0:  # contours, as of a map or a face
        field = cv2.resize(rng.standard_normal(rng.integers(3, 12, 2)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        for level in rng.normal(0, 0.8, rng.integers(1, 5)):
            contours, _ = cv2.findContours((field > level).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
            cv2.drawContours(layer, contours, -1, 255, width, cv2.LINE_AA)
        return layer
    for _ in range(rng.integers(4, 30)):
        (x, y), (across, down) = rng.integers(100, SIDE - 100, 2).tolist(), rng.integers(15, 260, 2).tolist()
        if rng.random() < 0.35:
            cv2.ellipse(layer, (x, y), (across, down), 0, 0, int(rng.choice([180, 360])), 255, width, cv2.LINE_AA)
        elif kind == 1 and rng.random() < 0.6:
            cv2.rectangle(layer, (x - across, y - down), (x + across, y + down), 255, width)
        else:
            corners = np.add((x, y), rng.integers(-300, 300, (rng.integers(2, 6), 2)))
            cv2.polylines(layer, [corners.astype(np.int32)], rng.random() < 0.5, 255, width, cv2.LINE_AA)
    return layer


def lone_line(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """A few words in the middle of bare paper, so that print is known by its shape and not by its company."""
    layer, size = _blank()[:300], int(rng.choice([22, 28, 36, 48, 72]))
    words = _words(fonts[int(rng.integers(len(fonts)))], size, rng.integers(3), rng)
    _paste(layer, words, (SIDE - words.shape[1]) // 2, 150 - size)
    return layer


def lone_field(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """One signing line or box in the middle of bare paper."""
    layer, half, width = _blank()[:300], int(rng.integers(150, 440)), int(rng.choice([1, 2, 2, 3, 3, 4, 5]))
    left, right, y = SIDE // 2 - half, SIDE // 2 + half, int(rng.integers(150, 200))
    _rule(layer, left, right, y, width, rng)
    if rng.random() < 0.3:
        cv2.rectangle(layer, (left, y - int(rng.integers(60, 140))), (right, y), 255, max(width - 1, 1))
    if rng.random() < 0.7:
        words = _words(
            fonts[int(rng.integers(len(fonts)))], int(rng.choice([14, 18, 22, 28, 36])), rng.integers(3), rng
        )
        _paste(layer, words, left + rng.integers(half), y + rng.integers(12))
    return layer


def hand_lettering(rng: np.random.Generator) -> np.ndarray:
    """Not print: separate letters as a hand makes them, from the warped centre lines of a plain face."""
    layer, x = _blank()[:260], 30
    letters = string.ascii_uppercase + [" ", string.ascii_lowercase * 2, string.digits * 3][rng.integers(3)]
    for letter in rng.choice(list(letters), rng.integers(5, 11)):
        glyph = Image.new("L", (140, 140))
        ImageDraw.Draw(glyph).text((30, 15), letter, 255, ImageFont.load_default(90))
        shift = cv2.resize(rng.normal(0, 4, (5, 5, 2)), (140, 140), interpolation=cv2.INTER_CUBIC)
        places = (
            (np.dstack(np.meshgrid(range(140), range(140))) - 70) @ (np.eye(2) + rng.normal(0, 0.1, (2, 2)))
            + 70
            + shift
        )
        path = skeletonize(cv2.remap(np.asarray(glyph), places.astype(np.float32), None, cv2.INTER_LINEAR) > 90)
        _paste(layer, path * np.uint8(255), x - 20, rng.integers(52, 68))
        x += int(rng.integers(50, 78))
    layer = cv2.GaussianBlur(cv2.dilate(layer, np.ones((int(rng.integers(3, 7)),) * 2, np.uint8)), (0, 0), 1)
    return resample(
        (layer * cv2.resize(rng.uniform(0.45, 0.8, (12, 40)), (SIDE, 260))).astype(np.uint8)[:, : x + 80], 0.8
    )


def ruling(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """Ruled, squared or dotted paper, or a table."""
    layer, step = _blank(), int(rng.choice([24, 36, 50, 70, 100, 150, 300]))
    width = int(rng.integers(1, 3 + step // 40))
    lines = np.arange(SIDE) % step < width
    kind = rng.random()
    layer[np.outer(lines, lines | (kind >= 0.05))] = 255
    if kind > 0.5:
        layer[:, np.arange(SIDE) % (step * rng.choice([1, 1, 1, 2, 5])) < width] = 255
    return layer


def stamps(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    layer = _blank()
    for x, y in ((224, 224), (672, 224), (224, 672), (672, 672)):
        stamp, font = np.zeros((440, 440), np.uint8), fonts[int(rng.integers(len(fonts)))]
        radius, width = int(rng.integers(90, 205)), int(rng.integers(2, 7))
        size = radius // 8 * 2
        if rng.random() < 0.65:
            band = np.zeros((220, int(5 * radius)), np.uint8)
            _paste(band, _words(font, size, rng.choice([0, 3, 9]), rng), 0, 220 - radius + width)
            stamp[:] = cv2.warpPolar(band[::-1].T.copy(), (440, 440), (220, 220), 220, 1 | 8 | cv2.WARP_INVERSE_MAP)
            for ring in (radius, radius - int(1.6 * size), radius + 2 * width)[: rng.integers(1, 4)]:
                cv2.circle(stamp, (220, 220), ring, 255, width, cv2.LINE_AA)
        else:
            cv2.rectangle(stamp, (220 - radius, 220 - radius // 2), (220 + radius, 220 + radius // 2), 255, width)
        for row in range(-1, rng.integers(2)):
            _paste(stamp, _words(font, size, 2, rng)[:, : int(1.3 * radius)], 220 - radius * 2 // 3, 215 + row * size)
        turn = cv2.getRotationMatrix2D((220, 220), rng.uniform(-40, 40), 1) * [[1], [rng.choice([1, 1, 0.7])]]
        _paste(layer, cv2.warpAffine(stamp, turn, (440, 440)), x - 220, y - 220)
    wear = cv2.resize(rng.uniform(rng.uniform(0, 1.2), 1.2, (90, 90)), (SIDE, SIDE)).clip(0, 1)
    return (layer * wear).astype(np.uint8)


def guilloche(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """The waves, rosettes and tiles of security paper."""
    layer, t, kind = _blank(), np.linspace(0, 1, 400), rng.integers(4)
    if kind == 3:
        tile = np.zeros((2 * (half := int(rng.integers(8, 40))),) * 2, np.uint8)
        _symbol(tile, half, half, rng)
        return np.tile(tile, (SIDE // half,) * 2)[:SIDE, :SIDE].copy()
    step, height, waves, drift = rng.uniform(7, 40), rng.uniform(4, 120), rng.uniform(0.5, 4), rng.uniform(0, 0.3)
    if rng.random() < 0.3:
        height, waves = rng.uniform(3, 12), rng.uniform(10, 40)
    width = int(rng.integers(1, 4))
    for k in range(-10, int(SIDE / step) + 10):
        curve = SIDE * t + 1j * (k * step + height * np.sin(2 * np.pi * waves * t + drift * k))
        if kind == 2:
            petal = 180 + (100 + height) * np.cos(2 * np.pi * t) + 1j * (40 + height) * np.sin(2 * np.pi * t)
            curve = petal * np.exp(2j * np.pi * k / int(SIDE / step)) + SIDE / 2 * (1 + 1j)
        points = np.column_stack([curve.real, curve.imag])
        cv2.polylines(layer, [(16 * points).astype(np.int32)], False, 255, width, cv2.LINE_AA, 4)
    return np.maximum(layer, layer.T) if kind == 1 else layer


def dirt(fonts: Sequence[Path], rng: np.random.Generator) -> np.ndarray:
    """Specks, smudges, punched holes, logos and bar codes."""
    layer = _blank()
    for x, y in rng.integers(SIDE, size=(rng.integers(10), 2)).tolist():
        cv2.ellipse(layer, (x, y), rng.integers(5, 60, 2).tolist(), rng.uniform(0, 180), 0, 360, 200, -1)
    smudges = cv2.GaussianBlur(layer, (0, 0), rng.uniform(1, 10))
    layer = (smudges * cv2.resize(rng.uniform(0.4, 1.2, (200, 200)), (SIDE, SIDE))).astype(np.uint8)
    for x, y in rng.integers(SIDE, size=(rng.choice([20, 80, 400]), 2)).tolist():
        cv2.circle(layer, (x, y), int(rng.integers(4)), int(rng.integers(80, 256)), -1, cv2.LINE_AA)
    for x, y in rng.integers(SIDE, size=(rng.integers(14), 2)).tolist():
        _symbol(layer, x, y, rng)
    return layer


def _symbol(layer: np.ndarray, x: int, y: int, rng: np.random.Generator) -> None:
    radius, width, kind = int(rng.integers(8, 70)), int(rng.integers(1, 6)), rng.integers(4)
    if kind == 0:
        cv2.circle(layer, (x, y), radius, 255, width, cv2.LINE_AA)
    elif kind == 1:
        cells = rng.integers(2, size=(rng.choice([1, 21]), 21), dtype=np.uint8) * 255
        _paste(layer, cv2.resize(cells, (2 * radius,) * 2, interpolation=cv2.INTER_NEAREST), x - radius, y - radius)
    elif kind == 2:
        corners = cv2.ellipse2Poly((x, y), (radius, radius), 45, 0, 360, int(rng.choice([60, 90, 120])))
        cv2.drawContours(layer, [np.array(corners)], 0, 255, int(rng.choice([-1, width])), cv2.LINE_AA)
    else:
        cv2.drawMarker(layer, (x, y), 255, int(rng.integers(7)), radius, width, cv2.LINE_AA)


def _rule(layer: np.ndarray, left: int, right: int, y: int, width: int, rng: np.random.Generator) -> None:
    columns = np.arange(max(left, 0), min(right, SIDE))
    if rng.random() < 0.3:
        dash = width * rng.integers(1, 6) + 1
        columns = columns[columns % (dash + width * rng.integers(1, 4) + 1) < dash]
    layer[y : y + width, columns] = 255


def _words(font: Path, size: int, count: int | np.integer, rng: np.random.Generator) -> np.ndarray:
    letters = next((script for part, script in SCRIPTS.items() if part in font.name), list(LETTERS))
    figures = list(string.digits * 2 + "$/.,:-()&@#%")
    words = (
        "".join(rng.choice(figures if rng.random() < 0.12 else letters, rng.integers(2, 9))) for _ in range(count + 1)
    )
    text = [str.lower, str.title, str.title, str.upper][rng.integers(4)](" ".join(words))
    face = _face(font, size)
    image = Image.new("L", (int(face.getlength(text)) + 4, 2 * size))
    ImageDraw.Draw(image).text((0, 0), text, 255, face)
    return np.asarray(image)


@cache
def _face(font: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, size)


def _paste(layer: np.ndarray, piece: np.ndarray, x: int | np.integer, y: int | np.integer) -> None:
    piece, window = piece[max(-y, 0) :, max(-x, 0) :], layer[max(y, 0) :, max(x, 0) :]
    shared = tuple(slice(side) for side in np.minimum(piece.shape, window.shape))
    window[shared] = np.maximum(window[shared], piece[shared])


def _blank() -> np.ndarray:
    return np.zeros((SIDE, SIDE), np.uint8)
