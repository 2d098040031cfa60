"""Which finite lattice a table lives on, and its implication there."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import lcm
from typing import Any

from sympy import Rational

from exactfca.algebra.implications import goedel
from exactfca.algebra.intervals import Interval, Intervals, can_list_intervals, ends
from exactfca.algebra.lattice_implications import IntervalImplication, implication_on
from exactfca.algebra.lattices import MAX_ELEMENTS, Chain, FiniteLattice, Lattice
from exactfca.algebra.operators import Implication, Operator
from exactfca.errors import InputError

# More grades will do where no implication has to be tabulated on them.
MAX_GRADES, MAX_ONE_SIDED = 1025, 4097


def coarsest_chain(degrees: Iterable[Any]) -> Chain:
    """The even chain with the fewest grades that holds these degrees.

    >>> from exactfca import exact
    >>> coarsest_chain([exact("1/2"), exact("1/3")])
    Chain(7)
    """
    steps = 1
    for degree in degrees:
        if not degree.is_Rational:
            raise InputError(f"no evenly spaced chain holds the degree {degree}")
        if (steps := lcm(steps, degree.q)) >= MAX_GRADES:
            raise InputError(
                f"an even chain that holds the data, {degree} among them, has more than "
                f"{MAX_GRADES} grades, which is the limit; round the data with "
                "--grades 11 --round-data (in Python, R.on(Chain(11), 'half-down'))"
            )
    return Chain(steps + 1)


def as_lattice(grades: Any) -> Lattice:
    """A lattice as it is, or the chain with that number or list of grades."""
    return grades if isinstance(grades, Lattice) else Chain(grades)


def data_chain(degrees: Iterable[Any]) -> Chain:
    """The chain of 0, 1 and these degrees, or the ends of these intervals."""
    return Chain({0, 1, *(end for degree in degrees for end in ends(degree))})


def most_grades(I: Operator | None) -> int:
    return MAX_ONE_SIDED if I is None else MAX_GRADES


def chain_for(degrees: Iterable[Any], I: Operator | None) -> Chain:
    """The coarsest even chain; if that is too long, the degrees themselves where they will do.

    They do under Gödel's implication, whose values are its arguments, and where I plays no part.
    """
    degrees = list(degrees)
    numbers = [end for degree in degrees for end in ends(degree)]
    will_do = I in (None, goedel) and len(set(numbers) | {0, 1}) <= most_grades(I)
    try:
        even = coarsest_chain(numbers)
    except InputError:
        if not will_do:
            raise
        return data_chain(numbers)
    fits = can_list_intervals(even) or not any(isinstance(degree, Interval) for degree in degrees)
    return even if fits or not will_do else data_chain(numbers)


def enumerated(lattice: Lattice, most: int = MAX_GRADES) -> FiniteLattice:
    """The lattice with all its elements listed, as the search for concepts needs it."""
    if isinstance(lattice, Intervals) and isinstance(chain := lattice.ends, Chain):
        if not can_list_intervals(chain):
            raise InputError(
                f"{len(chain)} grades have more intervals than the limit of {MAX_ELEMENTS} for a "
                "list of concepts or rules; round the ends with --grades 11 --round-data "
                "(in Python, R.on(Chain(11), 'half-down'))"
            )
        return _intervals(chain)
    if not isinstance(lattice, FiniteLattice):
        raise InputError(f"this needs a finite lattice of grades, not {lattice}")
    _require_few(lattice, most)
    return lattice


_intervals = lru_cache(maxsize=4)(FiniteLattice.intervals)


def _require_few(grades: FiniteLattice, most: int = MAX_GRADES) -> None:
    if len(grades) > most:
        raise InputError(f"{len(grades)} grades are more than the limit of {most}")


def require_implication(I: Any) -> None:
    if not isinstance(I, Operator) or I.arity != 2:
        raise InputError(f"expected an implication, such as exactfca.lukasiewicz, not {I!r}")
    if I.parameters:
        raise InputError(f"{I} is a family; choose a member with I.given({I.parameters[0]}=...)")


@lru_cache(maxsize=8)
def index_table(I: Operator, L: FiniteLattice) -> Any:
    """The table of I on L as an array of indices; InputError if it leaves L."""
    import numpy as np

    from exactfca.fca.kernels.ratios import NotRational, Ratios

    require_implication(I)
    if isinstance(I := implication_on(L, I), IntervalImplication) and L.ends is not None:
        index_table(I.of_numbers, L.ends)
    if I.formula is not None and isinstance(L, Chain):
        with suppress(NotRational):
            if (table := _values(I, L).places_in(Ratios.of(L.elements))) is not None:
                return table
    try:
        return np.array(I.indices(L))
    except InputError as error:
        if not isinstance(L, Chain):
            raise
        raise InputError(
            f"{error}. Choose other grades, or round it with --round-implication floor "
            f"(in Python, I.on({L!r}, 'floor'))"
        ) from None


def rounded(I: Implication, chain: FiniteLattice, rounding: str) -> Implication:
    """`I.on(chain, rounding)` under a name that says so, and on arrays where it can be."""
    from exactfca.fca.kernels.ratios import NotRational

    _require_few(chain)
    table = None
    if I.formula is not None and isinstance(chain, Chain) and chain.is_even:
        with suppress(NotRational):
            # All the values between a grade and the next midpoint round as their middle does.
            values, halves = _values(I, chain), 2 * (len(chain) - 1)
            quarters = values.floor_of(halves) - values.floor_of(-halves)
            middles = (Rational(k, 2 * halves) for k in range(2 * halves + 1))
            places = [chain.index(chain.round(middle, rounding)) for middle in middles]
            table = tuple(tuple(places[k] for k in row) for row in quarters.tolist())
    table = table or I.on(chain, rounding).table
    return Implication.unchecked(name=f"{I} ({rounding})", lattice=chain, table=table)


def _values(I: Operator, chain: Chain) -> Any:
    from exactfca.fca.kernels.ratios import Ratios, evaluate_all

    (x, y), grades = I.variables, Ratios.of(chain.elements)
    return evaluate_all(I.formula, {x: grades[:, None], y: grades}).spread((len(chain),) * 2)
