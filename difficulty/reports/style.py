"""What all figures and pages share."""

import base64
import io
import warnings
from functools import cache
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from difficulty.reports.table import shown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which readers with any kind of colour blindness can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#E69F00", "#009E73", "#6b7280"
FACTOR_COLOURS = {"language": ORANGE, "knowledge": BLUE}
RC: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 11,
    "font.size": 10,
    "legend.frameon": False,
    "grid.color": "#e5e7eb",
}


def plain_label(text: str, width: int = 40) -> str:
    """A user's text for a figure: short, and never read as mathematics."""
    return (text if len(text) <= width else text[: width - 1] + "…").replace("$", r"\$")


def png(figure: "Figure") -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # about letters that the font lacks
        figure.savefig(buffer, format="png", dpi=120, bbox_inches="tight", facecolor="white")
    return buffer.getvalue()


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("difficulty.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"shown": shown, "base64": lambda data: base64.b64encode(data).decode()}
    return environment
