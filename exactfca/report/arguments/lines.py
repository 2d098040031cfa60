"""The lines of a written proof, before they are set as text, LaTeX or Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from exactfca.logic.terms import Term


class Cited(NamedTuple):
    """A hypothesis or a lemma by its name, with the part of it that is used."""

    name: str
    statement: Term


class Reference(NamedTuple):
    """An earlier line, by its `key`."""

    key: int
    statement: Term


class Declared(NamedTuple):
    """Variables of one sort with their range, as in "x, z ∈ X"."""

    variables: tuple[Term, ...]


class Aside(str):
    """Words that follow from the terms of their line, such as the name of a definition."""


TOP = Aside("1 is the top")
Part = str | Term | Cited | Reference | Declared
Phrase = tuple[Part, ...]
Item = TypeVar("Item")


class Line(NamedTuple):
    """A sentence, or a row of a calculation with `words` as its reason.

    `statement` is what it asserts, for all values of its variables that meet the hypotheses and
    `supposing`. A row shows the right side of its statement, and the left too if it `is_first`, as
    a sentence that `is_first` starts a paragraph. `names` are those that are in use.
    """

    depth: int
    words: Phrase
    statement: Term | None = None
    supposing: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()
    is_row: bool = False
    is_first: bool = False
    key: int | None = None


def listed(phrases: Iterable[Sequence[Item]], last: str = " and ") -> tuple[Item | str, ...]:
    """As in "a, b and c"."""
    items = list(dict.fromkeys(map(tuple, phrases)))
    words: list[Item | str] = []
    for place, phrase in enumerate(items):
        words += [last if place == len(items) - 1 else ", "] if place else []
        words += phrase
    return tuple(words)


def in_words(items: Iterable[str]) -> str:
    """The same for plain texts."""
    return "".join(listed([item] for item in items))
