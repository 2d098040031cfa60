"""How a given context holds its cells: as codes into a list of its distinct degrees."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain
from typing import Any, Self

from exactfca.algebra.intervals import ABSENT, Interval, Intervals, ends, holds_numbers, numbers_of
from exactfca.algebra.lattices import UNIT, Chain, Lattice
from exactfca.algebra.operators import Operator
from exactfca.algebra.worlds import is_in_a_claim
from exactfca.errors import InputError, unknown_name
from exactfca.fca import bulk
from exactfca.fca.derivation import BinaryRelation
from exactfca.fca.grades import as_lattice, chain_for, enumerated, most_grades
from exactfca.fca.sets import FuzzySet, has_symbols, plain_bool
from exactfca.fca.universe import Universe
from exactfca.logic.terms import Sort
from exactfca.numbers.concrete import as_written, truth

Ranges = Mapping[Any, tuple[Any, Any]]


class Numbering(dict[Any, int]):
    """Numbers each key in the order of first sight."""

    def __missing__(self, key: Any) -> int:
        number = self[key] = len(self)
        return number


class CodedContext(BinaryRelation):
    """A table of given degrees, with named rows and columns.

    The cells are `codes`, row by row, into `values`, so that work is done once for each value.

    `ranges` holds, for each rescaled column, the measurements that became 0 and 1.
    """

    values: tuple[Any, ...]
    codes: array[int]
    ranges: Ranges

    def __init__(
        self,
        rows: Any,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
        lattice: Lattice = UNIT,
    ) -> None:
        if hasattr(rows, "itertuples"):
            rows, objects, attributes = _of_frame(rows, objects, attributes)
        cells = listed_rows(rows)
        if objects is None:
            objects = (f"x{i + 1}" for i in range(len(cells)))
        if attributes is None:
            width = len(cells[0]) if cells else getattr(rows, "shape", [0])[-1]
            attributes = (f"y{j + 1}" for j in range(width))
        self._name(objects, attributes, lattice := as_lattice(lattice))
        n, m = self.shape
        if len(cells) != n:
            raise InputError(f"expected {n} rows of {m} degrees, not {len(cells)} rows")
        for i, row in enumerate(cells):
            if len(row) != m:
                raise InputError(f"row {i + 1} ({self.objects[i]}) has {len(row)} degrees, not {m}")
        numbers = Numbering()
        # The type is part of the key because the float 0.1 equals a fraction that is not 1/10.
        keys = ((type(c), (*c,) if type(c) is list else c) for c in chain(*cells))
        try:
            self.codes = array("I", map(numbers.__getitem__, keys))
        except TypeError as error:
            raise InputError(f"each cell of a context is one degree; {error}") from None
        given = [ABSENT if _is_absent(cell) else plain_bool(cell) for _, cell in numbers]
        if holds_numbers(lattice) and any(map(_is_interval, given)):
            self._name(self.objects, self.attributes, lattice := Intervals(lattice))  # type: ignore[arg-type]
        self.values, self.ranges = self._mapped(lattice.degree, given), {}

    def _name(self, objects: Iterable[Any], attributes: Iterable[Any], lattice: Lattice) -> None:
        self.lattice = lattice
        self.universes = (
            Universe.of(objects, Sort.OBJECT, lattice),
            Universe.of(attributes, Sort.ATTRIBUTE, lattice),
        )

    def _mapped(self, function: Callable[[Any], Any], values: Iterable[Any]) -> tuple[Any, ...]:
        """The function at each value. An InputError gains the first cell with that value."""
        results: list[Any] = []
        try:
            for value in values:
                results.append(function(value))
        except InputError as error:
            i, j = divmod(self.codes.index(len(results)), len(self.attributes))
            place = f"row {i + 1} ({self.objects[i]}), column {j + 1} ({self.attributes[j]})"
            raise InputError(f"{place}: {error}") from None
        return tuple(results)

    @classmethod
    def coded(
        cls,
        values: Iterable[Any],
        codes: array[int],
        objects: Iterable[Hashable],
        attributes: Iterable[Hashable],
        lattice: Lattice,
        ranges: Ranges | None = None,
    ) -> Self:
        """A context from values known to be degrees of the lattice, each of them used."""
        R = cls.__new__(cls)
        R._name(objects, attributes, lattice)
        R.values, R.codes, R.ranges = tuple(values), codes, dict(ranges or {})
        return R

    def _with(self, values: Iterable[Any], lattice: Lattice, ranges: Ranges | None = None) -> Self:
        return self.coded(values, self.codes, self.objects, self.attributes, lattice, ranges)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of objects and the number of attributes."""
        return len(self.objects), len(self.attributes)

    def rows_of(self, entries: Sequence[Any]) -> tuple[tuple[Any, ...], ...]:
        """The table with `entries[k]` in the place of `values[k]`."""
        n, m = self.shape
        cells = tuple(map(entries.__getitem__, self.codes))
        return tuple(cells[i * m : i * m + m] for i in range(n))

    @cached_property
    def rows(self) -> tuple[tuple[Any, ...], ...]:
        """The degrees, with a tuple for each object."""
        return self.rows_of(self.values)

    @cached_property
    def is_symbolic(self) -> bool:
        """Whether some cell has a symbol in it."""
        return has_symbols(self.values)

    @property
    def code_array(self) -> Any:
        """The codes as a numpy array, with a row for each object."""
        import numpy as np

        return np.asarray(self.codes).reshape(self.shape)

    @cached_property
    def ratios(self) -> Any:
        """The values as arrays of integers; NotRational unless all are fractions."""
        from exactfca.fca.kernels.ratios import Ratios

        return Ratios.of(self.values)

    @cached_property
    def bounds(self) -> tuple[Self, Self]:
        """Of a context of intervals, the context of the low ends and that of the high ends."""
        lattice = numbers_of(self.lattice)
        low, high = (self._with([ends(v)[end] for v in self.values], lattice) for end in (0, 1))
        return low, high

    def at(self, *points: Any) -> Any:
        i, j = self.objects.place(points[0]), self.attributes.place(points[1])
        return self.values[self.codes[i * len(self.attributes) + j]]

    def like(self, function: Callable[..., Any], lattice: Lattice) -> Self:
        rows = [[as_written(function(x, y)) for y in self.attributes] for x in self.objects]
        return type(self)(rows, self.objects, self.attributes, lattice)

    def pointwise(self, operator: Any, args: tuple[Any, ...]) -> Self:
        if len(args) > 1 or is_in_a_claim():
            return super().pointwise(operator, args)
        if bulk.acts_on_ends(operator, self.lattice):
            return self._with(bulk.images(operator, self.values), Intervals(operator.lattice))
        if operator.formula is None:
            return self._with(self._mapped(operator, self.values), operator.lattice)
        return self._with(bulk.apply(operator, self.values), operator.lattice)

    def on(self, lattice: Lattice, rounding: str | None = None) -> Self:
        """The context on another lattice; a cell off it is refused, unless a rounding is named.

        Intervals stay intervals: their ends are put on a chain, or on [0,1].
        """
        lattice = as_lattice(lattice)
        if self.lattice.ends is not None and holds_numbers(lattice):
            lattice = Intervals(lattice)  # type: ignore[arg-type]
        grades = numbers_of(lattice)
        if rounding is not None and not isinstance(grades, Chain):
            raise InputError(f"only a chain can be rounded into, not {lattice}")

        def moved(degree: Any) -> Any:
            if rounding is None:
                return lattice.degree(degree)
            if lattice.ends is None:
                return grades.round(degree, rounding)
            return lattice.degree([grades.round(end, rounding) for end in ends(degree)])

        return self._with(self._mapped(moved, self.values), lattice, self.ranges)

    def on_grades(self, grades: Any, I: Operator | None, *hedges: Any) -> Self:
        """The context on a finite lattice: the one named, its own, an operator's, or the data's.

        I is None where it plays no part.
        """
        if self.is_symbolic:
            raise InputError(
                "this needs numbers in every cell; state a claim to reason about symbols"
            )
        if grades is None:
            known = (getattr(holder, "lattice", UNIT) for holder in (self, I, *hedges))
            grades = next((L for L in known if numbers_of(L) is not UNIT), None)
        L = chain_for(self.values, I) if grades is None else as_lattice(grades)
        L = Intervals(L) if self.lattice.ends is not None and isinstance(L, Chain) else L
        L = enumerated(L, most_grades(I))
        return self if L == self.lattice else self.on(L)

    def select(
        self, objects: Iterable[Any] | None = None, attributes: Iterable[Any] | None = None
    ) -> Self:
        """The part of the table with these rows and columns, in this order."""
        for names in objects, attributes:
            if isinstance(names, str):
                raise InputError(f"select takes lists of names, such as [{names!r}]")
        objects = self.objects if objects is None else list(objects)
        attributes = self.attributes if attributes is None else list(attributes)
        width, rows = len(self.attributes), array("I")
        for place in map(self.objects.place, objects):
            rows += self.codes[place * width : (place + 1) * width]
        codes = array("I", [0]) * (len(objects) * len(attributes))
        for j, place in enumerate(map(self.attributes.place, attributes)):
            codes[j :: len(attributes)] = rows[place::width]
        numbers = {code: number for number, code in enumerate(sorted(set(codes)))}
        if len(numbers) < len(self.values):
            codes = array("I", map(numbers.__getitem__, codes))
        values = [self.values[k] for k in numbers]
        ranges = {y: self.ranges[y] for y in attributes if y in self.ranges}
        return self.coded(values, codes, objects, attributes, self.lattice, ranges)

    def transposed(self) -> Self:
        """The context with objects and attributes exchanged."""
        codes, m = array("I"), len(self.attributes)
        for j in range(m):
            codes += self.codes[j::m]
        return self.coded(self.values, codes, self.attributes, self.objects, self.lattice)

    def set_over(self, universe: Universe, degrees: Any) -> FuzzySet:
        return FuzzySet.over(universe)(universe, degrees)

    def __eq__(self, other: Any) -> Any:
        is_table = isinstance(other, CodedContext) and self.universes == other.universes
        if is_table and self.rows == other.rows:
            return truth(True)
        return self.equals_in_value(other)

    def __hash__(self) -> int:
        return hash((self.universes, self.rows))


def _is_absent(cell: Any) -> bool:
    """Whether this is None, or the mark of a missing value in numpy or pandas."""
    if isinstance(cell, float) or getattr(getattr(cell, "dtype", None), "kind", None) == "f":
        return bool(cell != cell)
    return cell is None or type(cell).__name__ == "NAType"


def _is_interval(cell: Any) -> bool:
    return isinstance(cell, Interval) or (isinstance(cell, str) and cell.lstrip().startswith("["))


def _of_frame(frame: Any, objects: Any, attributes: Any) -> tuple[Any, Any, Any]:
    rows, objects = _places(frame.index, objects, "object")
    columns, attributes = _places(frame.columns, attributes, "attribute")
    cells = [[*column.array] for _, column in frame.iloc[rows, columns].items()]
    return [[column[i] for column in cells] for i in range(len(rows))], objects, attributes


def _places(labels: Any, names: Iterable[Any] | None, kind: str) -> tuple[list[int], list[Any]]:
    """The rows or columns of a frame to take, and their names.

    A frame's own labels choose by name. Names that are all new replace them by position.
    """
    places = {label: place for place, label in enumerate(labels)}
    names = list(labels if names is None else names)
    if names == list(labels) or (names and not any(name in places for name in names)):
        return list(range(len(labels))), names
    if len(places) < len(labels):
        raise InputError(f"the frame has two {kind}s of one name, so names cannot choose them")
    for name in (name for name in names if name not in places):
        raise InputError(
            f"{unknown_name(kind, name, places)} (Names choose among the frame's own labels; "
            "to rename some of them, use the frame's rename.)"
        )
    return [places[name] for name in names], names


def listed_rows(rows: Any) -> list[list[Any]]:
    return [_listed(row) for row in _listed(rows)]


def _listed(given: Any) -> list[Any]:
    """The rows, or the cells of a row. A dict, series or set would lose degrees, names or order."""
    if isinstance(given, str | Set) or hasattr(given, "items") or not isinstance(given, Iterable):
        raise InputError(
            "a context takes a list of rows, each a list of degrees, or an array or a pandas "
            "frame; for a file, use Context.read"
        )
    return list(given)
