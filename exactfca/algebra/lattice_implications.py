"""Implications for the lattices that are not chains."""

from typing import Any

from exactfca.algebra.lattices import FiniteLattice, finite
from exactfca.algebra.operators import Implication
from exactfca.errors import InputError


def heyting(lattice: FiniteLattice) -> Implication:
    """The residuum of the meet; on a Boolean lattice, the classical implication.

    >>> L = FiniteLattice.boolean(2)
    >>> heyting(L)((1, 0), 0)
    (0, 1)
    """

    def residuum(a: Any, b: Any) -> Any:
        largest = lattice.join(c for c in lattice if lattice.le(lattice.meet([a, c]), b))
        if not lattice.le(lattice.meet([a, largest]), b):
            raise InputError(f"{lattice} is not distributive: no largest c has {a} & c <= {b}")
        return largest

    return Implication(residuum, finite(lattice), name="heyting")


def product_implication(*factors: Implication) -> Implication:
    """The implication that acts place by place on the product of the factors' lattices."""
    lattice = FiniteLattice.product(*map(_finite_lattice, factors))

    def placewise(a: Any, b: Any) -> tuple[Any, ...]:
        places = zip(factors, _parts(lattice, a), _parts(lattice, b), strict=True)
        return tuple(I.value(u, v) for I, u, v in places)

    return Implication(placewise, lattice)


def interval_implication(I: Implication, *, residuated: bool = True) -> Implication:
    """An implication on the intervals of the chain that I is given on.

    By default [a, b] → [c, d] is [I(a, c) & I(b, d), I(b, d)], which is residuated when I is.
    Otherwise it is [I(b, c), I(a, d)], the range of I over the two intervals, which is not.
    """
    chain: Any = _finite_lattice(I)
    lattice = FiniteLattice.intervals(chain)

    def on_intervals(u: Any, v: Any) -> tuple[Any, Any]:
        (a, b), (c, d) = _parts(lattice, u), _parts(lattice, v)
        if residuated:
            return chain.meet([I.value(a, c), I.value(b, d)]), I.value(b, d)
        return I.value(b, c), I.value(a, d)

    return Implication(on_intervals, lattice)


def _parts(lattice: FiniteLattice, degree: Any) -> Any:
    return lattice.keys[lattice.index(degree)]


def _finite_lattice(I: Implication) -> FiniteLattice:
    if not isinstance(I.lattice, FiniteLattice):
        raise InputError(f"put {I} on a finite chain first, as in lukasiewicz.on(Chain(3))")
    return I.lattice
