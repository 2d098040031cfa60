"""Which finite lattice a table lives on, and its implication there."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import lcm
from typing import TYPE_CHECKING, Any

from sympy import Rational

from exactfca.algebra.lattice_implications import interval_implication
from exactfca.algebra.lattices import Chain, FiniteLattice, Lattice
from exactfca.algebra.operators import Implication, Operator
from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.fca.context import Context

MAX_GRADES = 1025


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


def on_grades(R: Context, grades: Any, *operators: Any) -> Context:
    """R on a finite lattice: the one named, its own, an operator's, or the coarsest even chain."""
    if R.is_symbolic:
        raise InputError("this needs numbers in every cell; state a claim to reason about symbols")
    if grades is None:
        lattices = (getattr(each, "lattice", None) for each in (R, *operators))
        grades = next((L for L in lattices if isinstance(L, FiniteLattice)), None)
    L = coarsest_chain(R.values) if grades is None else as_lattice(grades)
    if not isinstance(L, FiniteLattice):
        raise InputError(f"this needs a finite lattice of grades, not {L}")
    _require_few(L)
    return R if L == R.lattice else R.on(L)


def _require_few(grades: FiniteLattice) -> None:
    if len(grades) > MAX_GRADES:
        raise InputError(f"{len(grades)} grades are more than the limit of {MAX_GRADES}")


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
    I = implication_on(L, I)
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
            places = [chain.index(chain.round(each, rounding)) for each in middles]
            table = tuple(tuple(places[k] for k in row) for row in quarters.tolist())
    table = table or I.on(chain, rounding).table
    return Implication.unchecked(name=f"{I} ({rounding})", lattice=chain, table=table)


def _values(I: Operator, chain: Chain) -> Any:
    from exactfca.fca.kernels.ratios import Ratios, evaluate_all

    (x, y), grades = I.variables, Ratios.of(chain.elements)
    return evaluate_all(I.formula, {x: grades[:, None], y: grades}).spread((len(chain),) * 2)


def ends_of_intervals(lattice: Lattice) -> Chain | None:
    """The chain whose intervals make up the lattice, if there is one."""
    if type(lattice) is not FiniteLattice or not all(
        isinstance(key, tuple) and name.startswith("[")
        for key, name in zip(lattice.keys, lattice.names, strict=True)
    ):
        return None
    return Chain(key[0] for key in lattice.keys)  # type: ignore[index]


def implication_on(lattice: Lattice, I: Any) -> Any:
    """I itself, or on a lattice of intervals the usual lift of an implication on numbers."""
    if (I.formula is not None or isinstance(I.lattice, Chain)) and (
        ends := ends_of_intervals(lattice)
    ):
        return _on_intervals(I, ends)
    return I


@lru_cache(maxsize=16)
def _on_intervals(I: Implication, ends: Chain) -> Implication:
    return interval_implication(I.on(ends))
