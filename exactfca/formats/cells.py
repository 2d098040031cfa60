"""A table's cells, and how their texts become numbers."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple
from unicodedata import normalize

from sympy import Rational

from exactfca.algebra.intervals import ABSENT, ends, spanning
from exactfca.algebra.lattices import Lattice
from exactfca.errors import InputError
from exactfca.fca.coded import Numbering
from exactfca.formats.marks import CROSSES, DENIALS, FILLERS, MISSING, is_absent, is_number
from exactfca.formats.numerals import plain_numerals
from exactfca.formats.sheet import Sheet
from exactfca.numbers.degrees import exact

_INTERVAL = re.compile(r"\[([^;]+);([^;]+)\]|\[([^,]+),([^,]+)\]|\[(.+), (.+)\]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?-[A-Za-z]{3}$")


class Settled(NamedTuple):
    """The degree of an absent value or of a word. It is no measurement, and is not rescaled."""

    degree: Any


@dataclass
class Cells:
    """A sheet as codes into its distinct `items`, which start as texts and end as degrees."""

    sheet: Sheet
    codes: array[int]
    items: list[Any]

    @classmethod
    def of(cls, sheet: Sheet) -> Cells:
        numbers = Numbering()
        codes = array("I", map(numbers.__getitem__, chain.from_iterable(sheet.cells)))
        return cls(sheet, codes, [text.strip().replace("−", "-") for text in numbers])

    def place(self, code: int) -> str:
        """Where the item first occurs."""
        return self.sheet.place(*divmod(self.codes.index(code), len(self.sheet.attributes)))

    def convert(self, function: Callable[[Any], Any]) -> None:
        for code, item in enumerate(self.items):
            try:
                self.items[code] = function(item)
            except InputError as error:
                raise InputError(f"{self.place(code)}: {error}") from None

    def convert_unsettled(self, function: Callable[[Any], Any]) -> None:
        self.convert(lambda item: item if isinstance(item, Settled) else function(item))

    def merge_equal_items(self) -> None:
        numbers = Numbering()
        merged = [numbers[item] for item in self.items]
        self.codes, self.items = array("I", map(merged.__getitem__, self.codes)), list(numbers)

    def recode(self, keys: Iterable[Any], item: Callable[[Any], Any]) -> None:
        """Give each cell the item for its key."""
        numbers = Numbering()
        self.codes = array("I", map(numbers.__getitem__, keys))
        self.items = [*map(item, numbers)]


def zero_the_blanks(cells: Cells, elements: Container[str], are_measured: bool) -> None:
    """Read a blank, a dot or a dash as 0 among crosses, where there is no other way to say 0."""
    crosses = CROSSES if are_measured else CROSSES | {"1"}

    def blanks(texts: list[str]) -> Container[str]:
        others = {text.casefold() for text in texts} - MISSING - crosses
        return () if others - FILLERS - {""} else (others & FILLERS) or {""}

    if not any(not text or text in FILLERS for text in cells.items):
        return
    if (zeros := blanks(cells.items)) and not are_measured:
        cells.convert(lambda text: "0" if text in zeros and text not in elements else text)
    elif CROSSES.intersection(map(str.casefold, cells.items)):
        texts, width = cells.items, len(cells.sheet.attributes)
        columns = ([texts[code] for code in set(cells.codes[j::width])] for j in range(width))
        by_column = [
            blanks(c) if CROSSES.intersection(map(str.casefold, c)) else () for c in columns
        ]
        is_zero = (texts[code] in by_column[k % width] for k, code in enumerate(cells.codes))
        cells.recode(
            zip(cells.codes, is_zero, strict=True), lambda key: "0" if key[1] else texts[key[0]]
        )


def settle(
    cells: Cells,
    absent: Any,
    words: Mapping[str, Any],
    notice: Callable[[str], None],
    kept: Container[str] = (),
) -> None:
    """Give the words their degrees, and `absent` to each sign of absence that is not `kept`."""
    gaps = []
    for code, text in enumerate(cells.items):
        if words and (word := spelling(text)) in words:
            cells.items[code] = Settled(words[word])
        elif is_absent(text) and spelling(text) not in kept:
            cells.items[code] = Settled(absent)
            gaps.append(code)
    if gaps and absent is ABSENT:
        notice(f"an absent value is read as the interval [0, 1], as in {cells.place(gaps[0])}")


def spelling(word: str) -> str:
    """What the ways of typing one word have in common."""
    return " ".join(normalize("NFKC", word).casefold().replace("_", "-").split())


def read_measurements(cells: Cells) -> None:
    """Turn the texts into numbers or intervals of any size, however they are displayed."""
    texts = [item for item in cells.items if isinstance(item, str) and item[:1] != "["]
    plain = plain_numerals(texts, cells.sheet.decimal_mark)
    cells.convert_unsettled(lambda text: value(text if text[:1] == "[" else plain(text)))


def value(text: str) -> Any:
    """The number or the interval that the text spells."""
    if text[:1] != "[" or not (match := _INTERVAL.fullmatch(text)):
        return _number(text)
    low, high = (_number(end.strip()) for end in match.groups() if end)
    if low > high:
        raise InputError(f"the interval {text} is empty")
    return spanning(low, high)


def degree(text: str, advice: str = "raw measurements need --rescale or --scale") -> Any:
    low, high = ends(read := value(text))
    if low.p < 0 or high.p > high.q:
        raise InputError(f"{text} is outside [0, 1]; {advice}")
    return read


def element(lattice: Lattice, text: str) -> Any:
    """The element with this name, or the interval with these ends."""
    is_interval = text[:1] == "[" and lattice.ends is not None
    return lattice.degree(ends(degree(text)) if is_interval else text)


def _number(text: str) -> Rational:
    if (word := text.casefold()) in CROSSES or word in DENIALS:
        return exact(int(word in CROSSES))
    try:
        return exact(text.replace(",", "."))
    except InputError:
        if _DATE.match(text):
            raise InputError(f"{text} is a date; a spreadsheet makes dates of fractions") from None
        for_words = "give words degrees with --words, scale their column with --scale, or "
        raise InputError(
            f"{text[:40]!r} is not a number; {'' if is_number(text) else for_words}"
            "leave out a row or column with --skip NAME"
        ) from None
