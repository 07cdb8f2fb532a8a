"""Training pictures for the cut-out, composed at random, with the truth for each pixel. Ranges are by judgement."""

import cv2
import numpy as np

from paraph.finding.boxes import cropped
from paraph.finding.marks import planes_of
from paraph.preprocessing.signature import RADIUS, resample

from ..degrade import recompressed
from .replay import Example
from .stock import Stock, pick

HEIGHT, WIDTH = 160, 256  # pixels
# The odds of each kind of layer, and its range of darkness.
PRINT = {
    "paragraphs": (0.08, 0.4, 1.0),
    "lone_line": (0.06, 0.4, 1.0),
    "fields": (0.14, 0.35, 1.0),
    "lone_field": (0.28, 0.35, 1.0),
    "ruling": (0.12, 0.1, 0.9),
    "stamps": (0.2, 0.3, 0.9),
    "guilloche": (0.07, 0.06, 0.4),
    "dirt": (0.05, 0.2, 0.9),
}
# How much of red, green and blue each colour absorbs: black, blues, violet, red, green and pink.
COLOURS = np.array(
    [
        (1, 1, 1),
        (1, 0.9, 0.4),
        (1, 0.95, 0.7),
        (1, 0.6, 0.2),
        (0.7, 1, 0.4),
        (0.2, 1, 1),
        (1, 0.4, 0.8),
        (0.05, 0.8, 0.3),
    ]
)
PENS, PRESSES = (0.38, 0.24, 0.14, 0.05, 0.04, 0.06, 0.04, 0.05), (0.7, 0.05, 0.05, 0.07, 0.04, 0.04, 0.04, 0.01)
RADII = (38, 125)  # pixels; round those of a signature in a close look
_Y, _X = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
_NOISE = np.random.default_rng(0).standard_normal((2 * HEIGHT, 2 * WIDTH, 3), np.float32)

Composed = tuple[np.ndarray, np.ndarray, np.ndarray]  # RGB pixels, and the maps of handwriting and of other marks


def example(stock: Stock, rng: np.random.Generator) -> Example:
    """The network's planes, and the truth: handwriting, other marks, and the weight of each pixel in the loss."""
    pixels, hand, other = composed(stock, rng)
    planes = planes_of(pixels)
    marked = cv2.dilate(np.maximum(hand, other), np.ones((3, 3)))
    beside = cv2.dilate(hand, np.ones((9, 9)))
    truth = np.stack([hand, other, 0.15 + marked + 1.2 * hand + 1.2 * beside * other])
    if rng.random() < 0.3:  # as a picture is padded to a whole number of cells
        bottom, right = rng.integers(1, 48, 2)
        for maps in (planes, truth):
            maps[:, -bottom:] = maps[:, :, -right:] = 0
    return planes, truth


def composed(stock: Stock, rng: np.random.Generator) -> Composed:
    page: np.ndarray
    page, other = np.ones((HEIGHT, WIDTH, 3), np.float32), np.zeros((HEIGHT, WIDTH), np.float32)
    hand, angle, kind = other.copy(), 180 * (rng.random() < 0.2) + rng.normal(0, rng.choice([0, 2, 14])), rng.random()
    radius = np.exp(rng.uniform(*np.log(RADII)))
    if kind < 0.32:
        return _on_a_letter(stock, radius, angle, rng)
    tidy, names, cover = kind < 0.54, [], 0.0
    if 0.54 < kind < 0.66:
        page = _cheque(stock, angle, rng)
        other = (planes_of(page)[3] ** 2 * 8 - 0.5).clip(0, 1)
        page, cover = page / np.float32(255), 0.25
    elif not tidy:
        names = rng.choice(list(PRINT), rng.choice([1, 1, 2]), False, [odds for odds, _, _ in PRINT.values()]).tolist()
    for name in names:
        scale = np.clip((radius / 90) ** 0.7 * np.exp(rng.normal(0, 0.5)), 0.16, 1.5)
        layer = _view(pick(stock.layers[name], rng), scale, angle, rng, lone="lone" in name) / np.float32(255)
        other, depth = np.maximum(other, _presence(layer)), rng.uniform(*PRINT[name][1:])
        plain = name not in ("stamps", "guilloche") and (name != "ruling" or rng.random() < 0.5)
        _deposit(page, layer * np.float32(depth), PRESSES if plain else None, rng)
        cover = max(cover, min(4 * depth * float(layer.mean()), 0.5), depth * (name == "guilloche"))
    count = rng.choice([0, 1, 1] if "lone_line" in names or "paragraphs" in names else [0, 1, 1, 1, 1, 1, 1])
    for _ in range(1 if tidy else count):
        ink = _writing(stock, radius, angle, rng, whole=rng.random() < (0.7 if tidy else 0.3))
        hand = np.maximum(hand, _presence(ink))
        if rng.random() < 0.2:  # pencil, or a dry ballpoint
            ink *= (1 + np.float32(rng.uniform(0.1, 0.5)) * _noise(rng)[..., 0]).clip(0.1)
        strength = rng.uniform(0.5, 1.2) if rng.random() < 0.6 else rng.uniform(0.12, 0.5) + cover
        _deposit(page, (ink * np.float32(strength)).clip(0, rng.uniform(0.85, 1)), PENS, rng)
    if rng.random() < 0.5:
        tints = rng.uniform(0.75, 1, 3) * rng.uniform(rng.choice([1, 1, 0.8]), 1, (3, 3, 3))
        page *= cv2.resize(tints.astype(np.float32), (WIDTH, HEIGHT))
    if kind > 0.97:
        sheet = _side(rng, 0.7) * _side(rng, 0.7) * (kind < 0.99)
        page = page * sheet[..., None] + _surroundings(stock, rng) * (1 - sheet[..., None])
        hand, other = hand * sheet, np.maximum(other * sheet, 1 - cv2.erode(sheet, np.ones((3, 3))))
    return _photographed(page, rng, faxed=kind < 0.97 and rng.random() < 0.1), hand, other


def _on_a_letter(stock: Stock, radius: float, angle: float, rng: np.random.Generator) -> Composed:
    """Real type, mostly that of a signature block, under ink that went through the same scanner or is in colour."""
    printed = _view(~_typed(stock, rng), np.exp(rng.uniform(-0.3, 1.2)), angle, rng) / np.float32(255)
    ink = _writing(stock, radius, angle, rng) * (rng.random() < 0.9)
    page = np.ones((HEIGHT, WIDTH, 3), np.float32)
    if rng.random() < 0.65:  # black and white, with thin strokes broken and the rest ragged
        ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.3))
        grain = cv2.GaussianBlur(_noise(rng)[..., 0], (0, 0), rng.uniform(0.6, 1.4)) * np.float32(rng.uniform(0, 0.7))
        ink = (ink * (1 + grain) > rng.uniform(0.15, 0.55) * ink.max()).astype(np.float32)
        ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 0.9))
        page *= 1 - np.maximum(ink, printed)[..., None]
    else:
        _deposit(page, printed * np.float32(rng.uniform(0.6, 1)), PRESSES, rng)
        _deposit(page, (ink * np.float32(rng.uniform(0.4, 1.2))).clip(0, 0.95), PENS, rng)
    return _photographed(page, rng, faxed=False), _presence(ink), _presence(printed) * (printed > 0.1)


def _typed(stock: Stock, rng: np.random.Generator) -> np.ndarray:
    """A piece of a real letter that has print or dirt on it, and no handwriting."""
    if rng.random() < 0.1:
        return np.pad(255 - cv2.convertScaleAbs(pick(stock.decoys, rng), alpha=1.25), 30, constant_values=255)
    while True:
        sheet = pick(stock.letters, rng)
        left, top = rng.uniform(0.1, 0.65, 2) * sheet.pixels.shape[::-1] + (0, 200)
        if len(sheet.signatures) == 1 and rng.random() < 0.7:  # the closing and the typed name, drawn closer together
            x, y, _, height = sheet.signatures[0]
            rows = (max(y - 96, 0), y + height + 6)
            above, below = (cropped(sheet.pixels, (max(x - 30, 0), row, 360, 90)) for row in rows)
            piece = np.vstack([above, np.full((rng.integers(50), above.shape[1]), 255, np.uint8), below])
        elif sheet.signatures or sheet.writing or sheet.notes:
            continue
        else:
            piece = cropped(sheet.pixels, (int(left), int(top), 360, int(rng.integers(60, 300))))
            piece = np.pad(piece, ((0, int(rng.integers(120))), (0, 0)), constant_values=255)
        if piece.size and 170 < piece.mean() < 253:
            return piece


def _cheque(stock: Stock, angle: float, rng: np.random.Generator) -> np.ndarray:
    """A blank one, or the part of a real one that nobody has written on."""
    if rng.random() < 0.5:
        blank = pick(stock.blank_cheques, rng).pixels
    else:
        blank = pick(stock.cheques, rng).unsigned.pixels
        blank = blank[int(0.52 * len(blank)) :, int(rng.choice([0, 0.7]) * blank.shape[1]) :]
        return np.ascontiguousarray(_view(blank, rng.uniform(0.8, 2.2), angle, rng))
    return _view(blank, rng.uniform(1100, 3000) / blank.shape[1], angle, rng)[..., rng.permutation(3)]


def _writing(stock: Stock, radius: float, angle: float, rng: np.random.Generator, *, whole: bool = False) -> np.ndarray:
    """With `whole`, it fits the picture, as in a crop that is searched for print."""
    ink = pick(stock.lettering if rng.random() < 0.04 else pick(stock.signers, rng), rng)
    while whole and np.count_nonzero(ink) > ink.size * rng.uniform(0.05, 0.5):  # sparse flourishes are the hard ones
        ink = pick(pick(stock.signers, rng), rng)
    if rng.random() < 0.25:  # a felt pen
        ink = cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(2, 8)),) * 2))
    if rng.random() < 0.12:  # a pad's even line
        ink = cv2.threshold(ink, 50, 160, cv2.THRESH_BINARY)[1]
    scale = min(HEIGHT / len(ink), WIDTH / ink.shape[1]) * rng.uniform(0.85, 1.2) if whole else radius / RADIUS
    ink = resample(ink[:, :: rng.choice([1, 1, 1, -1])], scale)
    level = max(float(np.percentile(ink[ink >= 0.25 * ink.max()], 80)), 1)
    centre = np.array(ink.shape[::-1]) / 2
    matrix = cv2.getRotationMatrix2D(centre.tolist(), angle + rng.normal(0, rng.choice([2, 10, 30])), 1)
    matrix[:, 2] += (0.5 + rng.uniform(-0.3, 0.3, 2) / (1 + 5 * whole)) * (WIDTH, HEIGHT) - centre
    sampling = cv2.INTER_CUBIC if rng.random() < 0.7 else cv2.INTER_NEAREST
    return cv2.warpAffine(ink, matrix, (WIDTH, HEIGHT), flags=sampling) / np.float32(level)


def _presence(layer: np.ndarray) -> np.ndarray:
    """1 across a mark, however faint, and falling to 0 over its fringe."""
    nearby = np.maximum(cv2.dilate(layer, np.ones((3, 3))), 0.3 * layer.max() + 0.01)
    return (5 * layer / nearby - 0.8).clip(0, 1)


def _view(image: np.ndarray, scale: float, angle: float, rng: np.random.Generator, *, lone: bool = False) -> np.ndarray:
    """A random part, scaled and turned, and sometimes bent as a page is that does not lie flat."""
    reach = max(image.shape) if lone else int(np.hypot(HEIGHT, WIDTH) / scale)
    top, left = (rng.integers(max(side - reach, 1)) for side in image.shape[:2])
    part = resample(image[top : top + reach, left : left + reach], scale)
    x, y = _X - int(rng.integers(40, WIDTH - 40)), _Y - int(rng.integers(40, HEIGHT - 40))
    if rng.random() < 0.25:
        y = y + x * x * np.float32(rng.normal(0, 0.0001)) + x * y * np.float32(rng.normal(0, 0.0003))
    cos, sin = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))], np.float32)
    columns, rows = cos * x - sin * y + part.shape[1] // 2, sin * x + cos * y + part.shape[0] // 2
    return cv2.remap(part, columns, rows, cv2.INTER_CUBIC, borderMode=cv2.BORDER_CONSTANT if lone else cv2.BORDER_WRAP)


def _deposit(page: np.ndarray, layer: np.ndarray, odds: tuple[float, ...] | None, rng: np.random.Generator) -> None:
    colour = (COLOURS[rng.choice(len(COLOURS), p=odds)] + rng.normal(0, 0.03, 3)).clip(0, 1)
    page *= cv2.merge([1 - layer * np.float32(share) for share in colour])


def _surroundings(stock: Stock, rng: np.random.Generator) -> np.ndarray:
    """A photograph, or a table with a grain."""
    if rng.random() < 0.6:
        view = _view(pick(stock.photographs, rng).pixels, np.exp(rng.uniform(-1, 0.9)), rng.uniform(0, 360), rng)
        return view[..., rng.permutation(3)] / np.float32(255)
    grain = _noise(rng)[: rng.integers(8, HEIGHT), : rng.integers(2, 40), :1]
    grain = cv2.resize(grain, (2 * WIDTH, 2 * WIDTH), interpolation=cv2.INTER_CUBIC)
    shade = 1 + rng.uniform(0, 0.25) * _view(grain, 1, rng.uniform(0, 180), rng)
    return (shade[..., None] * rng.uniform(0.1, 0.9) * rng.uniform(0.6, 1, 3)).astype(np.float32)


def _side(rng: np.random.Generator, softness: float) -> np.ndarray:
    """1 on one side of a random line and 0 on the other."""
    direction = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.3)
    across = (_X - WIDTH / 2) * np.cos(direction) + (_Y - HEIGHT / 2) * np.sin(direction) + rng.uniform(0, 100)
    return (across / (2 * softness) + 0.5).clip(0, 1).astype(np.float32)


def _photographed(page: np.ndarray, rng: np.random.Generator, *, faxed: bool) -> np.ndarray:
    if faxed:
        grey = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)
        dark = (grey.max() - grey) / (np.ptp(grey) + 0.01)
        page = cv2.merge([(1 - 4 * (dark - 0.08).clip(0, 0.25)).astype(np.float32)] * 3)
    elif rng.random() < 0.3:
        page *= (1 - np.float32(rng.uniform(0.1, 0.6)) * _side(rng, np.exp(rng.uniform(0, 5))))[..., None]
    if rng.random() < 0.3:
        page = cv2.GaussianBlur(page, (0, 0), 0.4 + 1.3 * rng.random() ** 2)
    if rng.random() < 0.15:  # phones sharpen
        page = 2 * page - cv2.GaussianBlur(page, (0, 0), 1.2)
    light = rng.uniform(200, 265) if rng.random() < 0.75 else rng.uniform(70, 200)
    page = page * np.float32(light) + _noise(rng) * np.float32(rng.choice([0, 0.5, 1, 2, 5]) * rng.uniform(0.5, 1.3))
    pixels = page.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return recompressed(pixels, int(rng.integers(30, 98))) if rng.random() < 0.25 else pixels


def _noise(rng: np.random.Generator) -> np.ndarray:
    top, left = rng.integers(HEIGHT), rng.integers(WIDTH)
    return _NOISE[top : top + HEIGHT, left : left + WIDTH]
