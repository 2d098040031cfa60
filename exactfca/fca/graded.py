"""A context on a finite lattice with its derivations, as integer tables for the kernels."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from exactfca.algebra.intervals import numbers_of
from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.algebra.operators import Modifier, Operator
from exactfca.errors import InputError, unknown_name
from exactfca.fca.coded import CodedContext
from exactfca.fca.grades import index_table, require_implication
from exactfca.fca.kernels.bits import Array
from exactfca.fca.kernels.connection import Connection, GradeOrder
from exactfca.fca.residuated import is_evidently_residuated, is_residuated, is_residuated_table
from exactfca.fca.sets import FuzzySet

HEDGES = ("identity", "globalization")
SIDES = ("objects", "attributes")


class GradedContext:
    """A context and an implication on a finite lattice, as tables of indices.

    `hedges` act on the extent before up and on the intent before down.

    The side named by `crisp` has only the degrees 0 and 1; I then plays no part.
    """

    def __init__(
        self,
        R: CodedContext,
        I: Operator,
        grades: Any = None,
        hedges: tuple[Any, Any] = (None, None),
        crisp: str | None = None,
    ) -> None:
        require_implication(I)
        self.R = R = R.on_grades(grades, I if crisp is None or I.formula is None else None, *hedges)
        assert isinstance(R.lattice, FiniteLattice)
        self.lattice = L = R.lattice
        self.dtype = np.min_scalar_type(len(L) - 1)
        self.elements = np.array(L.elements, object)
        places = np.arange(len(L), dtype=self.dtype)
        meets, joins = grade_order(L).meets, grade_order(L).joins

        if crisp is None:
            terms = [index_table(I, L)] * 2
        elif crisp not in SIDES:
            raise unknown_name("side", crisp, SIDES)
        elif any(hedge is not None for hedge in hedges):
            raise InputError("one-sided concepts take no hedges")
        else:
            shared = np.where(places[:, None] > 0, places, places[-1])
            reached = np.where(meets == places[:, None], places[-1], 0)
            order = 1 if crisp == "objects" else -1
            terms, hedges = [shared, reached][::order], ("globalization", None)[::order]  # type: ignore[assignment]

        cells = self.indices(R.values)[R.code_array]
        kept = np.array([_hedge_table(hedge, L) for hedge in hedges], self.dtype)
        self.connection = Connection(meets, joins, cells, np.array(terms, self.dtype), kept)

    def indices(self, degrees: Any) -> Array:
        return np.array([self.lattice.index(degree) for degree in degrees], self.dtype)

    def sets(self, side: int, rows: Array) -> list[FuzzySet]:
        """Object sets (side 0) or attribute sets (side 1) from rows of grades."""
        universe = self.R.universes[side]
        return [FuzzySet.of(universe, row) for row in self.elements[rows].tolist()]

    def row(self, side: int, given: Any) -> Array:
        """The grades of a set, or of the degrees that R.object_set or R.attribute_set takes."""
        universe = self.R.universes[side]
        if not isinstance(given, FuzzySet):
            given = self.R.set_over(universe, given)
        if given.universe.sort is not universe.sort or given.universe != universe:
            raise InputError(f"expected a set over the {SIDES[side]} of this context, not {given}")
        return self.indices(given.degrees)


@lru_cache(maxsize=8)
def grade_order(L: FiniteLattice) -> GradeOrder:
    places = np.arange(len(L), dtype=np.min_scalar_type(len(L) - 1))
    if isinstance(L, Chain):
        return GradeOrder(np.minimum.outer(places, places), np.maximum.outer(places, places))
    return GradeOrder(*np.array([L.meets, L.joins], places.dtype))


def require_residuum(I: Operator, L: FiniteLattice) -> None:
    if not (
        is_evidently_residuated(I) or is_residuated_table(index_table(I, L), grade_order(L).order)
    ):
        raise InputError(
            f"this needs a residuated implication, such as lukasiewicz or goedel, and {I} is not "
            f"one on {L}"
        )


def residuum_tables(I: Any, L: FiniteLattice) -> tuple[Array, Array]:
    """The tables of I and of its t-norm; InputError unless I is residuated and both stay in L."""
    require_residuum(I, L)
    if I.formula is not None and is_residuated(I):
        # Goguen's implication stays in {0, 1/2, 1}, where its adjoint is not the product.
        try:
            index_table(I.tnorm, numbers_of(L))
        except InputError:
            raise InputError(
                f"the t-norm of {I} leaves {numbers_of(L)}; to take the t-norm that the "
                "implication has there, give --round-implication floor (in Python, I.on(chain))"
            ) from None
    implied, order = index_table(I, L), grade_order(L).order
    return implied, np.array([order[:, row].argmax(axis=1) for row in implied])


def _hedge_table(hedge: Any, L: FiniteLattice) -> Any:
    top = len(L) - 1
    if hedge is None or hedge == "identity":
        return range(top + 1)
    if hedge == "globalization":
        return [0] * top + [top]
    if isinstance(hedge, str) and hedge.isidentifier() and len(hedge) > 1:
        raise unknown_name("hedge", hedge, HEDGES)
    if not isinstance(hedge, Operator):
        hedge = Modifier(hedge, L)
    if hedge.arity != 1:
        raise InputError(f"a hedge is a Modifier, a map of one degree, not {hedge}")
    return hedge.indices(L)
