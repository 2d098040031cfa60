"""From a context's degrees to the texts that a file holds."""

from __future__ import annotations

from typing import Any

from exactfca.algebra.intervals import Interval, Intervals, ends, numbers_of, rounded_text
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice, Lattice
from exactfca.errors import InputError
from exactfca.fca.context import Context
from exactfca.formats.sheet import Sheet
from exactfca.numbers.decimals import decimal

MAX_DECIMALS = 100


def to_sheet(R: Context, decimals: int | None) -> Sheet:
    lattice = R.lattice
    if decimals is not None:
        require_roundable(R, decimals)
        texts = [rounded_text(value, decimals) for value in R.values]
        lattice = _after_rounding(lattice, decimals)
        # Formats for crisp tables know 0 and 1 by these spellings.
        texts = [text[0] if text.rstrip("0") in ("0.", "1.") else text for text in texts]
    elif type(lattice) is FiniteLattice:
        texts = [lattice.names[lattice.index(value)] for value in R.values]
    else:
        texts = [exact_text(value) for value in R.values]
    objects, attributes = ([str(name) for name in universe] for universe in R.universes)
    is_rounded = decimals is not None
    return Sheet(objects, attributes, R.rows_of(texts), lattice=lattice, is_rounded=is_rounded)


def rounded(R: Context, decimals: int) -> Context:
    """The context that a file written with these decimals holds."""
    lattice = UNIT if R.lattice.ends is None else Intervals()
    values = [lattice.degree(rounded_text(value, decimals)) for value in R.values]
    return Context.coded(values, R.codes, R.objects, R.attributes, lattice)


def require_roundable(R: Context, decimals: int) -> None:
    if type(decimals) is not int or not 0 <= decimals <= MAX_DECIMALS:
        raise InputError(f"decimals is a whole number from 0 to {MAX_DECIMALS}, not {decimals!r}")
    if type(numbers_of(R.lattice)) is FiniteLattice or R.is_symbolic:
        raise InputError("only numbers have decimals, and these degrees are not numbers")


def _after_rounding(lattice: Lattice, decimals: int) -> Lattice:
    """The lattice, unless rounding would move one of its grades."""
    grades = numbers_of(lattice)
    if isinstance(grades, Chain) and all((grade * 10**decimals).is_Integer for grade in grades):
        return lattice
    return UNIT if lattice.ends is None else Intervals()


def exact_text(value: Any) -> str:
    """A short decimal where that is exact, and otherwise the fraction."""
    if isinstance(value, Interval):
        return "[{}, {}]".format(*map(exact_text, ends(value)))
    if not value.is_Rational:
        advice = "; round it with --decimals" if value.is_number else ""
        raise InputError(f"a file holds rational degrees only, not {value}{advice}")
    return str(value) if 10**10 % value.q or value.q == 1 else decimal(value, 10).rstrip("0")
