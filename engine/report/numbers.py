"""Figures as text. Every view formats through here, so that the page and the PDF agree to the digit."""

ABSENT = "–"

_DECIMALS = {"degrees": 1, "square radii": 4}  # enough to show each unit's least spread; 3 for the rest


def signed(value: float, decimals: int = 2) -> str:
    """With a plus or a minus sign, unless it rounds to 0."""
    text = _fixed(value, decimals)
    return f"+{text}" if round(value, decimals) > 0 else text


def times(log10_lr: float) -> str:
    """The factor in favour of whichever side the ratio favours, to two significant digits."""
    factor = float(f"{10 ** abs(log10_lr):.2g}")
    return f"{factor:,.0f}" if factor >= 10 else f"{factor:g}"


def ratio(log10_lr: float) -> str:
    """Signer to imitator, such as "250 : 1" or "1 : 40"."""
    return f"{times(log10_lr)} : 1" if log10_lr >= 0 else f"1 : {times(log10_lr)}"


def measure(value: float | None, unit: str) -> str:
    """A property's value, without its unit."""
    if value is None:
        return ABSENT
    decimals = _DECIMALS.get(unit, 3)
    if abs(value) < 10:
        return _fixed(value, decimals)
    if abs(value) < 1e5:  # a column has room for about five digits
        return _fixed(value, min(decimals, max(4 - len(str(int(abs(value)))), 0)))
    return f"{value:.2e}".replace("e+0", "e").replace("e+", "e").replace("-", "−")


def percent(fraction: float) -> str:
    """To a tenth of a point."""
    return f"{fraction:.1%}"


def share(fraction: float) -> str:
    """A measured rate for a lay reader: whole points, but tenths near either end, where they matter."""
    if 0 < fraction < 0.0005:
        return "under 0.1%"
    return f"{fraction:.0%}" if 0.095 < fraction < 0.99 else percent(fraction).replace(".0%", "%")


def one_in(fraction: float) -> str:
    """Such as "1 in 250"."""
    return f"1 in {float(f'{1 / fraction:.2g}'):,.0f}"


def count(number: int, noun: str) -> str:
    """Such as "1 reference" or "5 references"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _fixed(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")
