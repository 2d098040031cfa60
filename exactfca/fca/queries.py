"""Linguistic queries: which objects have these attributes to these labels, and dually."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple, TypeVar

from sympy import S

from exactfca.algebra.intervals import Intervals, ends, numbers_of, spanning
from exactfca.algebra.lattices import UNIT, Chain
from exactfca.algebra.operators import Modifier, Operator
from exactfca.errors import InputError, unknown_name
from exactfca.fca import bulk
from exactfca.fca.coded import CodedContext, Numbering
from exactfca.fca.fast_derivation import derive
from exactfca.fca.fixed_points import fixed_points, nearest_concept
from exactfca.fca.grades import as_lattice, require_implication
from exactfca.fca.linguistic import Measured, label
from exactfca.fca.residuated import is_monotone, is_residuated
from exactfca.fca.sets import FuzzySet
from exactfca.numbers.degrees import greatest, least

AnyContext = TypeVar("AnyContext", bound=CodedContext)


class Part(NamedTuple):
    """What one label contributes: the set derived from `names` in the labelled context."""

    label: Modifier
    names: tuple[Any, ...]
    degrees: FuzzySet


@dataclass(frozen=True, repr=False)
class Answer:
    """The result of a query: a degree for each name, and what each label contributes.

    `degrees` is the t-norm of the parts. Where cells are intervals, so are the degrees.
    """

    degrees: FuzzySet
    parts: tuple[Part, ...]

    def __getitem__(self, name: Any) -> Any:
        return self.degrees[name]

    @property
    def certain(self) -> FuzzySet:
        """The degrees that are reached whatever the true values in the intervals are."""
        return self._end(0)

    @property
    def possible(self) -> FuzzySet:
        """The degrees that no true values in the intervals can exceed."""
        return self._end(1)

    def _end(self, end: int) -> FuzzySet:
        universe = self.degrees.universe.on(numbers_of(self.degrees.lattice))
        return FuzzySet.of(universe, (ends(degree)[end] for degree in self.degrees.degrees))

    def _keys(self) -> tuple[list[Any], list[Any]]:
        keys = bulk.sort_keys(self.certain.degrees + self.possible.degrees)
        return keys[: len(keys) // 2], keys[len(keys) // 2 :]

    @property
    def ranking(self) -> list[tuple[Any, Any]]:
        """Names with their degrees: by what is certain, what is possible, and the table's order."""
        items, keys = list(self.degrees.items()), list(zip(*self._keys(), strict=True))
        return [items[k] for k in sorted(range(len(keys)), key=keys.__getitem__, reverse=True)]

    @property
    def ranks(self) -> dict[Any, tuple[int, int]]:
        """The best and the worst place that each name can have; equal degrees share a place."""
        lows, highs = self._keys()
        certain, possible, last = sorted(lows), sorted(highs), len(lows) + 1
        return {
            name: (
                last - bisect_right(certain, high),
                last - bisect_right(possible, low) - (low < high),
            )
            for name, low, high in zip(self.degrees.universe, lows, highs, strict=True)
        }

    def __repr__(self) -> str:
        from exactfca.report.data import answer_text

        return answer_text(self)

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import answer_html

        return answer_html(self)


@dataclass(frozen=True)
class Labelling:
    """How labels are looked up by name, read in a column's units, and rounded on a chain."""

    labels: Mapping[str, Any]
    units: str | None
    rounding: str

    def for_column(self, R: CodedContext, given: Any, attribute: Any) -> Modifier:
        try:
            return label(given, self.labels, _measured(R, attribute), self.units)
        except InputError as error:
            raise InputError(f"{attribute}: {error}" if R.ranges else str(error)) from None

    def for_columns(self, R: CodedContext, given: Any) -> list[Modifier]:
        if not R.ranges:
            return [self.for_column(R, given, None)] * max(1, len(R.attributes))
        return [self.for_column(R, given, attribute) for attribute in R.attributes]

    def apply(self, R: AnyContext, by_column: Sequence[Modifier]) -> AnyContext:
        """The context with each column under its own label."""
        if all(t is by_column[0] for t in by_column):
            return labelled(R, by_column[0], self.rounding)
        values, codes = Numbering(), array("I", R.codes)
        for j, (attribute, t) in enumerate(zip(R.attributes, by_column, strict=True)):
            column = labelled(R.select(attributes=[attribute]), t, self.rounding)
            renumbered = [values[degree] for degree in column.values]
            codes[j :: len(by_column)] = array("I", map(renumbered.__getitem__, column.codes))
        return R.coded(values, codes, R.objects, R.attributes, column.lattice)


def _measured(R: CodedContext, attribute: Any) -> Measured | None:
    if attribute not in R.ranges:
        return None
    zero, one = R.ranges[attribute]
    degrees = (end for degree in R.select(attributes=[attribute]).values for end in ends(degree))
    return Measured(zero, one, all((zero + degree * (one - zero)).is_Integer for degree in degrees))


def labelled(R: AnyContext, t: Modifier, rounding: str = "half-down") -> AnyContext:
    """The labelled context R_t. On a chain, the label is followed by rounding."""
    grades = numbers_of(R.lattice)
    if t.formula is not None and isinstance(grades, Chain):
        return t(R).on(grades, rounding)  # type: ignore[no-any-return]
    if t.formula is not None and grades is not UNIT:
        raise InputError(f"a label is a function on numbers; it has no meaning on {R.lattice}")
    return t(R)  # type: ignore[no-any-return]


def query(
    R: CodedContext,
    wanted: Mapping[Any, Any],
    I: Operator,
    grades: Any,
    side: str | None,
    group_by_label: bool,
    labelling: Labelling,
    tnorm: Operator | None,
) -> Answer:
    """See `Context.query`."""
    require_implication(I)
    if not wanted or not isinstance(wanted, Mapping):
        raise InputError("a query puts labels on names, as in {'y1': 'low', 'y2': 'high'}")
    if R.is_symbolic:
        raise InputError("a query ranks numbers; this context has symbols in its cells")
    I = getattr(I, "of_numbers", I)
    if grades is not None or I.formula is None:
        R = R.on(I.lattice if grades is None else as_lattice(grades))
    if bulk.acts_on_ends(I, R.lattice):
        R = R.on(Intervals(R.lattice.ends))
    of_objects = _side(R, wanted, side) == "objects"

    groups: dict[Any, dict[Any, list[Modifier]]] = {}
    for name, given in wanted.items():
        if of_objects:
            labels = labelling.for_columns(R, given)
        else:
            labels = [labelling.for_column(R, given, name)]
        # One label in raw units is another label on degrees in each column.
        same_label = str(labels[0]) if R.ranges else labels[0]
        groups.setdefault(same_label if group_by_label else name, {})[name] = labels
    if tnorm is None and len(groups) > 1 and not is_residuated(I):
        raise InputError(
            f"{I} is not known to be residuated, so it has no t-norm to combine the labels with; "
            "name one with --tnorm (in Python, tnorm=goedel.tnorm)"
        )

    universe, parts = R.attributes if of_objects else R.objects, []
    for group in groups.values():
        names, first = list(group), next(iter(group.values()))
        # Under a residuum, what is derived from a crisp set depends on its own cells alone.
        kept = {"objects" if of_objects else "attributes": names} if is_residuated(I) else {}
        part = R.select(**kept)
        by_column = first if of_objects else [group.get(y, first)[0] for y in part.attributes]
        R_t = labelling.apply(part, by_column)
        extent = _extent(R_t.transposed() if of_objects else R_t, names, I)
        parts.append(Part(first[0], tuple(names), FuzzySet.of(universe, extent.degrees)))
    combine = _combine_ends if isinstance(R.lattice, Intervals) else _combine
    degrees = reduce(partial(combine, I, tnorm), (part.degrees.degrees for part in parts))
    try:
        return Answer(R.set_over(universe, degrees), tuple(parts))
    except InputError as error:
        raise InputError(
            f"the t-norm leaves the chain: {error}; choose another --tnorm, or give no --grades"
        ) from None


def _extent(R: CodedContext, names: list[Any], I: Any) -> FuzzySet:
    B = R.attribute_set(dict.fromkeys(names, S.One))
    if is_residuated(I):
        return derive(R, B, I, side=1)  # type: ignore[no-any-return]
    if not bulk.acts_on_ends(I, R.lattice):
        return nearest_concept(R, B, I).extent  # type: ignore[no-any-return]
    lower, upper = (point.extent.degrees for point in fixed_points(R, B, I, bounds=True))  # type: ignore[union-attr]
    hull = (
        spanning(least([*ends(a), *ends(b)]), greatest([*ends(a), *ends(b)]))
        for a, b in zip(lower, upper, strict=True)
    )
    return FuzzySet.of(R.objects, hull)


def _combine(I: Any, tnorm: Operator | None, a: Any, b: Any) -> Any:
    return bulk.apply(tnorm or I.tnorm, a, b)


def _combine_ends(I: Any, tnorm: Operator | None, a: Any, b: Any) -> Any:
    if tnorm and not all(is_monotone(tnorm, argument, rising=True) for argument in (0, 1)):
        raise InputError(f"intervals are combined end by end, and {tnorm} is not known to rise")
    ends_of = (zip(*map(ends, degrees), strict=True) for degrees in (a, b))
    return list(map(spanning, *map(partial(_combine, I, tnorm), *ends_of))) if a else []


def _side(R: CodedContext, wanted: Mapping[Any, Any], side: str | None) -> str:
    sides = {"objects": set(R.objects), "attributes": set(R.attributes)}
    if side is not None and side not in sides:
        raise unknown_name("side", side, sides)
    possible = list(sides) if side is None else [side]
    kind = "object or attribute" if side is None else side.removesuffix("s")
    for name in wanted:
        if not any(name in sides[option] for option in possible):
            raise unknown_name(kind, name, (n for option in possible for n in getattr(R, option)))
    fitting = [option for option in possible if sides[option].issuperset(wanted)]
    if not fitting:
        raise InputError("a query names attributes or objects, not some of each")
    if len(fitting) > 1:
        raise InputError(
            f"{next(iter(wanted))} is both an object and an attribute; say which with "
            "--from objects or --from attributes (in Python, side=...)"
        )
    return fitting[0]
