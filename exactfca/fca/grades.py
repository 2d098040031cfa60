"""Which finite lattice a table lives on, and its implication there."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import lcm
from typing import Any

from exactfca.algebra.lattice_implications import interval_implication
from exactfca.algebra.lattices import Chain, FiniteLattice, Lattice
from exactfca.algebra.operators import Implication
from exactfca.errors import InputError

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


def ends_of_intervals(lattice: Lattice) -> Chain | None:
    """The chain whose intervals make up the lattice, if there is one."""
    if type(lattice) is not FiniteLattice or not all(
        isinstance(key, tuple) and name.startswith("[")
        for key, name in zip(lattice.keys, lattice.names, strict=True)
    ):
        return None
    return Chain(key[0] for key in lattice.keys)  # type: ignore[index]


def implication_on(lattice: Lattice, I: Any) -> Any:
    """I itself, or for a formula on a lattice of intervals its usual lift to intervals."""
    if I.formula is not None and (ends := ends_of_intervals(lattice)):
        return _on_intervals(I, ends)
    return I


@lru_cache(maxsize=16)
def _on_intervals(I: Implication, ends: Chain) -> Implication:
    return interval_implication(I.on(ends))
