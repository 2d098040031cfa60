"""From a table of texts to a context."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from exactfca.algebra.intervals import ABSENT, Interval, Intervals, ends, numbers_of, spanning
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice
from exactfca.errors import InputError
from exactfca.fca.context import Context
from exactfca.fca.grades import as_lattice
from exactfca.formats import rescaling
from exactfca.formats.cells import (
    Cells,
    Settled,
    degree,
    element,
    read_measurements,
    settle,
    zero_the_blanks,
)
from exactfca.formats.marks import is_absent
from exactfca.formats.rescaling import Range
from exactfca.formats.scales import Scale, Scaling, by_column, chosen_scales
from exactfca.formats.sheet import Sheet, require_room
from exactfca.formats.words import given_degree, word_degrees


class Meanings(NamedTuple):
    """What the user says that the cells stand for; see `Context.read`."""

    lattice: Any = None
    rounding: str | None = None
    rescale: Any = None
    scale: Any = None
    words: Mapping[str, Any] | None = None
    empty: Any = None


def to_context(sheet: Sheet, meanings: Meanings, notice: Callable[[str], None]) -> Context:
    lattice, rounding, rescale, scale, words, empty = meanings
    scales = by_column(scale)
    lattice = (sheet.lattice or UNIT) if lattice is None else as_lattice(lattice)
    if rounding is not None and not isinstance(numbers_of(lattice), Chain):
        raise InputError("rounding the data needs a chain to round into; give --grades")
    if type(numbers_of(lattice)) is FiniteLattice:
        if rescale is not None or scales:
            raise InputError(f"scaling gives numbers, which are not degrees of {lattice}")
        return _of_elements(Cells.of(sheet), lattice, empty, words or {})

    absent = ABSENT if empty is None else given_degree(empty, "--empty")
    scaling = Scaling(absent, word_degrees(words or {}), rescale, notice)
    chosen = chosen_scales(sheet, scales, scaling.words)
    plain = [j for j in range(len(sheet.attributes)) if j not in chosen]
    cells = Cells.of(sheet.part(range(len(sheet.objects)), plain) if chosen else sheet)
    ranges = _read_degrees(cells, scaling)
    if chosen:
        cells = _with_scaled(sheet, cells, chosen, scaling)

    if lattice.ends is None and any(isinstance(item, Interval) for item in cells.items):
        lattice = Intervals(numbers_of(lattice))
    if isinstance(grades := numbers_of(lattice), Chain):
        cells.convert(partial(_on_grades, grades, rounding))
    if type(lattice) is FiniteLattice:
        cells.convert(lambda item: lattice.degree(ends(item)))
    names = cells.sheet.objects, cells.sheet.attributes
    return Context.coded(cells.items, cells.codes, *names, lattice, ranges=ranges)


def _read_degrees(cells: Cells, scaling: Scaling) -> dict[str, Range]:
    """Turn the texts into numbers and intervals of [0,1], and give the ranges that were used."""
    zero_the_blanks(cells, scaling.words, are_measured=scaling.rescale is not None)
    settle(cells, scaling.absent, scaling.words, scaling.notice)
    if scaling.rescale is None:
        ranges = {}
        cells.convert_unsettled(degree)
    else:
        read_measurements(cells)
        ranges = rescaling.rescale(cells, scaling.rescale)
    cells.items = [item.degree if isinstance(item, Settled) else item for item in cells.items]
    return ranges


def _with_scaled(sheet: Sheet, plain: Cells, chosen: dict[int, Scale], scaling: Scaling) -> Cells:
    """The whole table, with the attributes that each scale makes in the place of its column."""
    attributes: list[str] = []
    places: list[int] = []
    items, columns = plain.items, []
    plain_columns = iter(range(len(plain.sheet.attributes)))
    for j, name in enumerate(sheet.attributes):
        if j in chosen:
            column = Cells.of(sheet.part(range(len(sheet.objects)), [j]))
            made = scaling.apply(chosen[j], column)
            require_room(len(sheet.objects), len(attributes) + len(made))
            for attribute, degrees in made.items():
                columns.append(array("I", [len(items) + code for code in column.codes]))
                items += degrees
                attributes.append(attribute)
        else:
            columns.append(plain.codes[next(plain_columns) :: len(plain.sheet.attributes)])
            attributes.append(name)
        places += [sheet.columns[j] if sheet.columns else j + 1] * (len(attributes) - len(places))
    codes = array("I", [0]) * (len(sheet.objects) * len(columns))
    for j, column_codes in enumerate(columns):
        codes[j :: len(columns)] = column_codes
    cells = Cells(replace(sheet, attributes=attributes, columns=places), codes, items)
    cells.merge_equal_items()
    return cells


def _on_grades(grades: Chain, rounding: str | None, value: Any) -> Any:
    if isinstance(value, Interval):
        return spanning(*(_on_grades(grades, rounding, end) for end in ends(value)))
    if rounding is not None:
        return grades.round(value, rounding)
    try:
        return grades.degree(value)
    except InputError as error:
        raise InputError(f"{error}; choose other --grades, or add --round-data") from None


def _of_elements(cells: Cells, lattice: Any, empty: Any, words: Mapping[str, Any]) -> Context:
    """The context whose cells name the elements of a lattice that is not one of numbers."""

    def named(text: str) -> Any:
        if text in words:
            return lattice.degree(words[text])
        if text in lattice.names or not is_absent(text):
            return element(lattice, text)
        if empty is None:
            raise InputError(
                f"the value is absent, and {lattice} has no intervals to say so; "
                "leave out the row or column with --skip NAME"
            )
        return lattice.degree(empty)

    zero_the_blanks(cells, lattice.names, are_measured=False)
    cells.convert(named)
    sheet = cells.sheet
    return Context.coded(cells.items, cells.codes, sheet.objects, sheet.attributes, lattice)
