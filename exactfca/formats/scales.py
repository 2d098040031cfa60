"""Conceptual scaling: a column of categories or measurements becomes several attributes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from unicodedata import normalize

from sympy import Integer, Rational, S

from exactfca.algebra.intervals import Interval, ends, spanning
from exactfca.algebra.labels import Unimodal
from exactfca.errors import InputError, unknown_name
from exactfca.fca import linguistic
from exactfca.formats import rescaling
from exactfca.formats.cells import Cells, Settled, read_measurements, settle, spelling
from exactfca.formats.marks import is_number, is_value
from exactfca.formats.sheet import Sheet, require_room
from exactfca.formats.words import word_degrees
from exactfca.formats.writing import exact_text
from exactfca.numbers.degrees import compare, exact

KINDS = ("nominal", "ordinal", "interordinal", "labels")
OTHER_COLUMNS = "*"

# For each new attribute, the degree of each distinct cell of the column.
Scaled = dict[str, list[Any]]


@dataclass(frozen=True)
class Scale:
    """How one column becomes attributes.

    `steps` are an ordinal scale's words or thresholds, or a linguistic variable's labels.
    """

    kind: str
    steps: Any = None

    @staticmethod
    def of(given: Any) -> Scale:
        """From a text such as "ordinal:S,M,L", a list of ordered values, or labels by name."""
        if isinstance(given, Mapping) and given:
            return Scale("labels", given)
        if isinstance(given, list | tuple) and given:
            return Scale("ordinal", [str(step) for step in given])
        kind, _, listed = (part.strip() for part in str(given).partition(":"))
        steps = [step.strip() for step in listed.split(",")] if listed else None
        if kind not in KINDS:
            raise unknown_name("scale", kind, KINDS)
        if kind == "labels":
            return Scale(kind, _labels(steps) if steps else linguistic.STANDARD_LABELS)
        if steps and kind == "nominal":
            raise InputError("a nominal scale takes its categories from the column, not a list")
        return Scale(kind, steps)


def _labels(definitions: list[str]) -> dict[str, Any]:
    labels: dict[str, Any] = {}
    for definition in definitions:
        name, _, corners = (part.strip() for part in definition.partition("="))
        if name in labels:
            raise InputError(f"the label {name} is defined twice")
        labels[name] = corners or linguistic.label(name)
    return labels


def by_column(scale: Any) -> Mapping[Any, Any]:
    """The `scale` argument as scales by the names of their columns."""
    if scale is None:
        return {}
    is_by_name = isinstance(scale, Mapping) and not isinstance(scale, linguistic.LinguisticVariable)
    return scale if is_by_name else {OTHER_COLUMNS: scale}  # type: ignore[no-any-return]


def chosen_scales(
    sheet: Sheet, scales: Mapping[Any, Any], words: Mapping[str, Any]
) -> dict[int, Scale]:
    """The scales by column number. Named for no column, `nominal` takes only those with words."""
    places = {_composed(str(name)): j for j, name in enumerate(sheet.attributes)}
    chosen = {}
    for name, given in scales.items():
        if (key := _composed(str(name))) in places:
            chosen[places[key]] = Scale.of(given)
        elif name != OTHER_COLUMNS:
            raise unknown_name("column", name, sheet.attributes)
    if OTHER_COLUMNS in scales and OTHER_COLUMNS not in places:
        scale = Scale.of(scales[OTHER_COLUMNS])
        for j in set(places.values()) - set(chosen):
            if scale.kind != "nominal" or _holds_words([row[j] for row in sheet.cells], words):
                chosen[j] = scale
    return chosen


def _holds_words(column: list[str], known: Container[str]) -> bool:
    """Whether a column is one of categories. A few words among numbers are faults to report."""
    counts = Counter(column)
    numbers = sum(count for text, count in counts.items() if is_number(text))
    words = sum(n for text, n in counts.items() if not (is_value(text) or spelling(text) in known))
    return words > 0 and words >= numbers


@dataclass
class Scaling:
    """What the user has said of cells that are not degrees."""

    absent: Any
    words: Mapping[str, Any]
    rescale: Any
    notice: Callable[[str], None]

    def apply(self, scale: Scale, column: Cells) -> Scaled:
        name = column.sheet.attributes[0]
        if scale.kind == "nominal":
            made = self._nominal(column)
        elif scale.kind == "labels":
            made = self._by_labels(column, scale.steps)
        else:
            made = self._ordinal(column, scale)
        if not made:
            raise InputError(f"the column {name} has no values to scale; leave it out with --skip")
        return {f"{name}{suffix}": degrees for suffix, degrees in made.items()}

    def _nominal(self, column: Cells) -> Scaled:
        # Among categories, "none" is one.
        settle(column, self.absent, {}, self.notice, kept={"none"})
        if all(is_number(text) for text in _present(column)):
            read_measurements(column)
            categories = {value: exact_text(value) for value in sorted(_present(column), key=ends)}
        else:
            column.convert_unsettled(_composed)
            categories = {text: text for text in _present(column)}
            if len({spelling(text).rstrip(".") for text in categories}) < len(categories):
                name = column.sheet.attributes[0]
                self.notice(
                    f"some categories of {name} are spelt almost alike; they are kept apart"
                )
        require_room(len(column.codes), len(categories))
        return {
            f"={text}": _degrees(column, partial(_equality, category))
            for category, text in categories.items()
        }

    def _ordinal(self, column: Cells, scale: Scale) -> Scaled:
        if scale.steps and not all(map(is_number, scale.steps)):
            thresholds = self._ranks(column, scale.steps)
        else:
            settle(column, self.absent, {}, self.notice)
            if word := next((text for text in _present(column) if not is_value(text)), None):
                name = column.sheet.attributes[0]
                raise InputError(
                    f"{column.place(column.items.index(word))}: {word[:40]!r} is not a number; "
                    f"list the words from least to greatest, as in {name}={scale.kind}:S,M,L"
                )
            read_measurements(column)
            found = (end for value in _present(column) for end in ends(value))
            numbers = sorted(set(map(exact, scale.steps) if scale.steps else found))
            thresholds = {exact_text(number): number for number in numbers}
        require_room(len(column.codes), len(thresholds))
        signs = [">=", "<="] if scale.kind == "interordinal" else [">="]
        return {
            f"{sign}{text}": _degrees(column, partial(_comparison, sign, threshold))
            for sign in signs
            for text, threshold in thresholds.items()
        }

    def _ranks(self, column: Cells, steps: Sequence[str]) -> dict[str, Rational]:
        """Put each word's place among the steps in its stead, and give those places."""
        ranks = {spelling(step): Integer(rank) for rank, step in enumerate(steps)}
        if len(ranks) < len(steps) or "" in ranks:
            raise InputError(f"an order lists each word once, unlike {','.join(steps)}")

        def rank(text: str) -> Rational:
            if spelling(text) not in ranks:
                raise unknown_name("step of the order", text, steps)
            return ranks[spelling(text)]

        settle(column, self.absent, {}, self.notice, kept=ranks)
        column.convert_unsettled(rank)
        return {step: ranks[spelling(step)] for step in steps}

    def _by_labels(self, column: Cells, labels: Mapping[str, Any]) -> Scaled:
        """An attribute for each label.

        Labels are in the column's own units if a corner of one lies outside [0,1].
        """
        shaped = [t for t in labels.values() if isinstance(t, Unimodal | str | tuple | list)]
        corners = [linguistic.corners_of(t) for t in shaped]
        is_raw = any(not 0 <= corner <= 1 for four in corners for corner in four)
        own_words = {} if is_raw else {n: linguistic.label(n, labels) for n in labels}
        words = word_degrees({n: t for n, t in own_words.items() if isinstance(t, Unimodal)})
        settle(column, self.absent, words | dict(self.words), self.notice)
        gaps = [isinstance(item, Settled) and item.degree is self.absent for item in column.items]
        read_measurements(column)
        within = self._range(column, corners if is_raw else [])
        column.convert_unsettled(lambda value: rescaling.position(value, within))
        degrees = _degrees(column, lambda degree: degree)
        made, units = {}, "raw" if is_raw else "degrees"
        for name in labels:
            t = linguistic.label(name, labels, linguistic.Measured(*within), units)
            pairs = zip(gaps, degrees, strict=True)
            made[f"={name}"] = [self.absent if is_gap else t(degree) for is_gap, degree in pairs]
        return made

    def _range(self, column: Cells, raw_corners: list[tuple[Any, ...]]) -> rescaling.Range:
        """The measurements that become 0 and 1 before labels are applied."""
        what = f"the column {column.sheet.attributes[0]}"
        rescaling.refuse_total(column)
        if raw_corners and all(len(corners) == 4 for corners in raw_corners):
            # Four corners fix a label, so any range that holds them all gives the same degrees.
            everything = [*column.items, *(end for four in raw_corners for end in four), S.Zero]
            return rescaling.span(what, everything)
        if self.rescale == "table":
            raise InputError(f"labels take {what} alone; rescale by columns or by a range")
        if self.rescale not in (None, "columns"):
            return rescaling.named_range(self.rescale)
        if self.rescale or raw_corners:
            return rescaling.span(what, column.items)
        if any(not 0 <= end <= 1 for value in _present(column) for end in ends(value)):
            raise InputError(
                f"{what} is outside [0, 1]; add --rescale, or give labels in its own units"
            )
        return S.Zero, S.One


def _degrees(column: Cells, function: Callable[[Any], Any]) -> list[Any]:
    return [item.degree if isinstance(item, Settled) else function(item) for item in column.items]


def _equality(category: Any, value: Any) -> Rational:
    return S.One if value == category else S.Zero


def _comparison(sign: str, threshold: Rational, value: Rational | Interval) -> Any:
    """Whether the value is on that side; [0, 1] for an interval that lies across the threshold."""
    holds = [compare(end, threshold) * (1 if sign == ">=" else -1) >= 0 for end in ends(value)]
    return spanning(S.One if all(holds) else S.Zero, S.One if any(holds) else S.Zero)


def _present(column: Cells) -> list[Any]:
    return [item for item in column.items if not isinstance(item, Settled)]


def _composed(text: str) -> str:
    return " ".join(normalize("NFC", text).split())
