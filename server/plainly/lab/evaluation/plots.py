"""A set's figures and their intervals as one SVG picture."""

import io
import warnings
from typing import Any

from matplotlib.figure import Figure as Canvas

from plainly.lab.evaluation.tables import reference_groups

_BLUE = "#14508c"


def plot(scored: dict[str, Any]) -> bytes:
    """SARI and D-SARI are those of the first group of references."""
    group = reference_groups(scored)[0]
    rows = [row["references"][group] | row["output"] for row in scored["systems"].values()]
    panels = {"sari": f"SARI ({group})", "dsari": f"D-SARI ({group})", "fkgl": "FKGL", "changed": "Changed %"}
    canvas = Canvas(figsize=(11, 0.9 + 0.35 * len(rows)), layout="constrained")
    for axes, (key, title) in zip(canvas.subplots(1, len(panels), sharey=True), panels.items(), strict=True):
        for place, row in enumerate(rows):
            if figure := row[key]:
                axes.plot(figure["value"], place, "o", color=_BLUE)
                if figure["low"] is not None:
                    axes.hlines(place, figure["low"], figure["high"], color=_BLUE)
        axes.set_title(title, fontsize=11, loc="left")
        axes.set_yticks(range(len(rows)), list(scored["systems"]), parse_math=False)
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.grid(color="#e3e5e8")
        axes.spines[["top", "right", "left"]].set_visible(False)
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a system's name in a script that the font lacks
        canvas.savefig(picture, format="svg", metadata={"Date": None})
    return picture.getvalue()
