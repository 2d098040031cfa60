"""Linguistic variables: labels whose cores share out the degrees."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sympy import S

from exactfca.algebra.labels import Label, Trapezoid, Unimodal, ascending
from exactfca.algebra.lattices import UNIT, Chain
from exactfca.algebra.operators import Modifier
from exactfca.errors import InputError, unknown_name
from exactfca.fca.grades import as_lattice
from exactfca.numbers.degrees import compare, greatest, least

UNITS = ("degrees", "raw")


class Measured(NamedTuple):
    """The measurements of a column that became 0 and 1, and whether all were whole numbers."""

    zero: Any
    one: Any
    is_whole: bool = False


class LinguisticVariable(Mapping[str, Unimodal]):
    """Labels by name, each a Label, a Trapezoid, the ends of a core, or four corners.

    Each of the `grades` must lie in exactly one core. Closed cores cannot partition [0,1]
    itself, so the condition is on a chain.

    >>> warmth = LinguisticVariable({"cold": (0, 0.25), "warm": (0.5, 1)}, grades=5)
    >>> warmth.describe("3/4")
    'warm'
    """

    def __init__(self, labels: Mapping[str, Any], grades: Any) -> None:
        self.labels = {name: _named(name, label) for name, label in labels.items()}
        if not isinstance(chain := as_lattice(grades), Chain):
            raise InputError(f"the cores partition a finite chain, not {chain}")
        self.grades = chain
        for grade in self.grades:
            self.describe(grade)

    def describe(self, degree: Any) -> str:
        """The name of the label whose core holds the degree."""
        value = UNIT.degree(degree)
        names = [
            n
            for n, t in self.items()
            if compare(t.core[0], value) <= 0 <= compare(t.core[1], value)
        ]
        if len(names) != 1:
            where = f"the cores of {' and '.join(names)}" if names else "no core"
            raise InputError(f"{value} lies in {where}; it must lie in exactly one")
        return names[0]

    def __getitem__(self, name: str) -> Unimodal:
        return self.labels[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"LinguisticVariable({self.labels}, grades={self.grades!r})"

    def draw(self, path: str | os.PathLike[str] | None = None) -> Any:
        """Write the curves as .svg, .png or .pdf; with no path, return the matplotlib figure."""
        from exactfca.report.data_plots import draw_labels

        return draw_labels(self, path)

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import variable_html

        return variable_html(self)


def corners_of(given: Any) -> tuple[Any, ...]:
    """The two or four numbers of a label, or of a text such as "0..4" or "0..1..2..4"."""
    if isinstance(given, Unimodal):
        return getattr(given, "corners", given.core)  # type: ignore[no-any-return]
    corners = given.split("..") if isinstance(given, str) else given
    if not isinstance(corners, tuple | list) or len(corners) not in (2, 4):
        raise InputError(
            f"a label is given by its core, A..B, or by four corners, A..B..C..D; not by {given!r}"
        )
    return ascending(corners)


def _named(name: str, given: Any) -> Unimodal:
    corners = corners_of(given)
    if len(corners) == 4 and isinstance(given, Trapezoid):
        return Trapezoid(*corners, name=name)
    if not _are_degrees(corners):
        raise InputError(
            f"the label {name} is outside [0, 1]; a label in raw units needs a column that was "
            "read with --rescale (in Python, Context.rescaled)"
        )
    return (Label if len(corners) == 2 else Trapezoid)(*corners, name=name)  # type: ignore[misc]


def _are_degrees(corners: tuple[Any, ...]) -> bool:
    return compare(corners[0], S.Zero) >= 0 >= compare(corners[-1], S.One)


STANDARD_LABELS = LinguisticVariable(
    {
        "low": (0, "0.2"),
        "medium-low": ("0.3", "0.4"),
        "medium": ("0.5", "0.5"),
        "medium-high": ("0.6", "0.7"),
        "high": ("0.8", 1),
    },
    grades=11,
)


def label(
    given: Any,
    labels: Mapping[str, Any] = STANDARD_LABELS,
    measured: Measured | None = None,
    units: str | None = None,
) -> Modifier:
    """A modifier as it is, a label by its name, or the label with two or four corners.

    On a `measured` column, corners are in raw units or in degrees, as `units` says or as the
    numbers show.

    >>> label("Medium_Low"), label("1/2..1"), label("10..20", measured=Measured(0, 40))
    (Label('3/10', '2/5'), Label('1/2', 1), Label('1/4', '1/2'))
    """
    if units not in (None, *UNITS):
        raise unknown_name("kind of units", units, UNITS)
    name, given = _look_up(given, labels)
    if isinstance(given, Label) and not given.name and given.table is None:
        return Label(*given.core, name=name)
    if isinstance(given, Modifier) and not _has_raw_corners(given):
        return given
    corners = corners_of(given)
    if measured is None and units == "raw":
        raise InputError(f"the label {name} is in raw units, but its column was not rescaled")
    if measured is None or not _is_raw(name, corners, measured, units):
        return _named(name, given)
    return _on_degrees(name, corners, measured.zero, measured.one)


def _look_up(given: Any, labels: Mapping[str, Any]) -> tuple[str, Any]:
    """The name to show for a label, and its definition."""
    if isinstance(given, Label):
        return given.name or "{}..{}".format(*given.core), given
    if isinstance(given, Modifier):
        return str(given), given
    if isinstance(given, tuple | list):
        return "..".join(map(str, given)), given
    text = str(given).strip()
    spellings = {_spelling(name): name for name in labels}
    if (name := text if text in labels else spellings.get(_spelling(text))) is not None:
        return name, labels[name]
    if ".." not in text:
        raise unknown_name("label", given, labels)
    return text, text


def _has_raw_corners(t: Modifier) -> bool:
    return isinstance(t, Trapezoid) and t.table is None and not _are_degrees(t.corners)


def _is_raw(name: str, corners: tuple[Any, ...], measured: Measured, units: str | None) -> bool:
    """Whether a label's corners are measurements; InputError if that is in doubt.

    Corners within [0,1] are degrees, unless they would also do as measurements.
    """
    if units is not None or not _are_degrees(corners):
        return units != "degrees"
    low, high = sorted(measured[:2])
    is_too_fine = measured.is_whole and not all(corner.is_Integer for corner in corners)
    if measured[:2] != (0, 1) and corners[0] < high and low < corners[-1] and not is_too_fine:
        raise InputError(
            f"the label {name} may be in degrees, or in the units of a column that runs from "
            f"{low} to {high}; say which with --units degrees or --units raw (in Python, units=...)"
        )
    return False


def _on_degrees(name: str, corners: tuple[Any, ...], zero: Any, one: Any) -> Unimodal:
    """The label on degrees that a label on measurements comes to."""
    degrees = sorted((corner - zero) / (one - zero) for corner in corners)
    if len(degrees) == 4:
        return Trapezoid(degrees[0], degrees[1], degrees[2], degrees[3], name)
    if degrees[0] > 1 or degrees[1] < 0:
        raise InputError(
            f"the core of {name} lies outside the measured range, {zero}..{one}; give four "
            "corners, or a wider range to --rescale"
        )
    return Label(greatest([degrees[0], S.Zero]), least([degrees[1], S.One]), name)


def _spelling(name: str) -> str:
    return name.casefold().replace("_", "-").replace(" ", "-")
