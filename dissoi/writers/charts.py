"""Bar charts as inline SVG. Their labels are HTML, which wraps and knows right-to-left text."""

from math import ceil
from xml.etree import ElementTree

import leather
from markupsafe import Markup

# Okabe and Ito's hues, which colour-blind readers tell apart, darkened for white paper.
COLOURS = ("#0b6aa2", "#c8590a", "#0a8462", "#a8508a", "#8a7400", "#55606e")
_WIDTH, _BAR = 100, 20


def axis_end(shares: list[float]) -> float:
    """The next tenth above the largest share."""
    return max(ceil(max(shares, default=0) * 10), 1) / 10


def bars(shares: list[float], end: float) -> Markup:
    """A bar per side, from the top, over a grid line at every tenth. It stretches to its box."""
    sides, height = [str(side) for side in range(len(shares))], _BAR * len(shares)
    across, down = _ExactScale(end), leather.Ordinal(sides[::-1])
    series = leather.Series(list(zip(shares, sides, strict=True)))
    shape = leather.Bars(lambda bar: COLOURS[bar.i % len(COLOURS)])
    grid = leather.Axis([tenth / 10 for tenth in range(round(end * 10) + 1)], lambda *_: "")
    box = {"viewBox": f"0 0 {_WIDTH} {height}", "preserveAspectRatio": "none"}
    svg = ElementTree.Element("svg", box | {"aria-hidden": "true"})
    svg.extend(grid.to_svg(_WIDTH, height, across, "bottom").iter("line"))
    svg.append(shape.to_svg(_WIDTH, height, across, down, series, None))
    return Markup(ElementTree.tostring(svg, encoding="unicode"))


class _ExactScale(leather.Scale):
    """leather's own linear scale moves its ends, and writes 28 digits."""

    def __init__(self, end: float) -> None:
        self.end = end

    def project(self, value: float, range_min: float, range_max: float) -> float:
        return round(range_min + (range_max - range_min) * value / self.end, 2)
