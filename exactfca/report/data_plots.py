"""Contexts as heat maps and labels as curves. Floats only place the ink."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from sympy import Rational

from exactfca.algebra.intervals import ends
from exactfca.errors import InputError, unknown_name
from exactfca.extras import extra
from exactfca.report.grids import as_text, is_numeric
from exactfca.runtime.files import write_whole

if TYPE_CHECKING:
    from exactfca.fca.coded import CodedContext

KINDS = ("svg", "png", "pdf")
MAX_NAMED, MAX_WRITTEN = 60, 30
MAX_PIXELS = 12_000
MAX_NAME = 30


def figure(width: float, height: float, layout: str | None = "constrained") -> Any:
    return extra("matplotlib.figure", "plot").Figure((width, height), layout=layout)


def encoded(picture: Any, kind: str) -> bytes:
    content = io.BytesIO()
    dpi = min(150, MAX_PIXELS / max(picture.get_size_inches()))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        # With no date and no random names in it, the same picture is the same bytes.
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
        with extra("matplotlib", "plot").rc_context({"svg.hashsalt": "exactfca"}):
            picture.savefig(content, format=kind, dpi=dpi, metadata=undated)
    return content.getvalue()


def picture_kind(path: str | os.PathLike[str], kinds: Sequence[str] = KINDS) -> str:
    """The suffix of the path, without its dot; InputError unless it is one of the kinds."""
    if (kind := Path(path).suffix.lower().removeprefix(".")) not in kinds:
        raise unknown_name("kind of picture", kind, kinds)
    return kind


def finish(picture: Any, path: str | os.PathLike[str] | None) -> Any:
    """Write the picture to the path; with no path, return it."""
    if path is None:
        # A notebook shows a figure made without pyplot only if it can give its own picture.
        picture._repr_png_ = lambda: encoded(picture, "png")
        return picture
    write_whole(path, encoded(picture, picture_kind(path)))
    return None


def _short(name: Any) -> str:
    text = as_text(name)
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"


def draw_context(R: CodedContext, path: str | os.PathLike[str] | None) -> Any:
    """Write a heat map as .svg, .png or .pdf; with no path, return the matplotlib figure."""
    if not all(map(is_numeric, R.values)):
        raise InputError("a heat map needs numbers in every cell")
    n, m = R.shape
    rows, columns = ([_short(name) for name in names[:MAX_NAMED]] for names in R.universes)
    left, above = (0.08 * max(map(len, names), default=0) for names in (rows, columns))
    picture = figure(min(13, 0.55 * m) + left + 1.8, min(11, 0.35 * n) + above + 1)
    axes = picture.add_subplot()
    # The left half of a cell shows the low end of its interval, and the right half the high end.
    by_code = np.array([[*map(float, ends(value))] for value in R.values]).reshape(-1, 2)
    halves = by_code[R.code_array]
    shades, box = halves.mean(axis=2), (-0.5, m - 0.5, n - 0.5, -0.5)
    if shades.size:
        image = axes.imshow(
            halves.reshape(n, -1), "Blues", vmin=0, vmax=1, aspect="auto", extent=box
        )
        picture.colorbar(image, label="degree")
    axes.xaxis.tick_top()
    if n <= MAX_NAMED:
        axes.set_yticks(range(n), rows, parse_math=False)
    if m <= MAX_NAMED:
        upright = above > 0.4 or m > MAX_WRITTEN
        axes.set_xticks(range(m), columns, parse_math=False, rotation=90 * upright)
    is_graded = not {0, 1}.issuperset(R.values)
    if is_graded and max(n, m) <= MAX_WRITTEN and all(len(as_text(v)) <= 7 for v in R.values):
        for (i, j), shade in np.ndenumerate(shades):
            ink = "white" if shade > 0.6 else "black"
            style = {"color": ink}
            if halves[i, j, 0] != halves[i, j, 1]:
                style = {"color": "black", "backgroundcolor": "white"}
            axes.text(j, i, as_text(R.rows[i][j]), ha="center", va="center", size=8, **style)
    return finish(picture, path)


def draw_labels(labels: Mapping[str, Any], path: str | os.PathLike[str] | None) -> Any:
    """Write the curves as .svg, .png or .pdf; with no path, return the matplotlib figure."""
    picture = figure(7, 3.2)
    axes = picture.add_subplot(xlim=(0, 1), ylim=(0, 1.05), xlabel="degree", ylabel="membership")
    curves = []
    for label in labels.values():
        corners = (c for c in getattr(label, "corners", label.core) if 0 <= c <= 1)
        points = sorted({*(Rational(k, 200) for k in range(201)), *corners})
        curves += axes.plot([*map(float, points)], [float(label(point)) for point in points])
    legend = picture.legend(curves, [*map(_short, labels)], loc="outside right", frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    axes.spines[["top", "right"]].set_visible(False)
    return finish(picture, path)
