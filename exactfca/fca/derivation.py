"""The derivation operators, as they are defined. `logic.builtins` has them as terms.

up(A)(y)   = inf over x of I(A(x), R(x, y))
down(B)(x) = inf over y of I(B(y), R(x, y))
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from exactfca.algebra.operators import Operator
from exactfca.algebra.traced import describe
from exactfca.errors import InputError
from exactfca.fca.pointwise import Pointwise, SortOfUniverses, require_universes
from exactfca.fca.universe import Universe
from exactfca.logic import sorts
from exactfca.logic.terms import Sort


def subsethood(P: Any, Q: Any, I: Any) -> Any:
    """The degree to which one set or relation lies inside another: the infimum of I(P, Q)."""
    if not callable(I):
        raise InputError(f"subsethood takes an implication after the sets, not {describe(I)}")
    if isinstance(P, Pointwise):
        return P.inside(Q, I)
    if not isinstance(Q, Pointwise):
        raise InputError(
            f"subsethood takes two sets or relations, not {describe(P)} and {describe(Q)}. "
            "For degrees, write I(a, b)"
        )
    return I(P, Q).infimum()


class Concept(NamedTuple):
    """An extent and an intent: a set of objects, and the set of the attributes that they share."""

    extent: Any
    intent: Any

    def _repr_html_(self) -> str | None:
        from exactfca.report.notebook_data import concept_html

        return concept_html(self)


class BinaryRelation(Pointwise):
    """A binary relation, read as a context: its first universe holds the objects."""

    sort: Any = SortOfUniverses(Sort.CONTEXT)

    @property
    def objects(self) -> Any:
        """The names of the rows."""
        return self.universes[0]

    @property
    def attributes(self) -> Any:
        """The names of the columns."""
        return self.universes[1]

    def transposed(self) -> Any:
        """The relation with its rows and columns exchanged."""
        raise NotImplementedError

    @property
    def T(self) -> Any:
        """The converse: R.T[y, x] is R[x, y], and R.T.up(B, I) is R.down(B, I)."""
        converse = self.transposed()
        converse.universes = self.attributes.kept(), self.objects.kept()
        return converse

    def context(self, degrees: Callable[[Any, Any], Any]) -> Any:
        """The context on the same objects and attributes whose cells a function of x, y gives."""
        if not callable(degrees):
            raise InputError("context takes a function: R.context(lambda x, y: A[x] & B[y])")
        return self.like(degrees, self.lattice)

    def set_over(self, universe: Any, degrees: Any) -> Any:
        """The set with these degrees, over the objects or over the attributes."""
        raise NotImplementedError

    def section(self, universes: list[Universe], function: Callable[..., Any]) -> Any:
        return self.set_over(universes[0], function)

    def object_set(self, degrees: Any = ()) -> Any:
        """The set with these degrees: a function of x, or a dict whose unnamed objects are 0."""
        return self.set_over(self.objects, degrees)

    def attribute_set(self, degrees: Any = ()) -> Any:
        """The set with these degrees: a function of y, or a dict whose unnamed attributes are 0."""
        return self.set_over(self.attributes, degrees)

    def up(self, A: Any, I: Any) -> Any:
        """The degree to which all objects of A have each attribute."""
        X, Y = self._sides(A, I, "up")
        return self.set_over(Y, lambda y: X.inf(lambda x: I(A[x], self[x, y])))

    def down(self, B: Any, I: Any) -> Any:
        """The degree to which each object has all attributes of B."""
        X, Y = self._sides(B, I, "down")
        return self.set_over(X, lambda x: Y.inf(lambda y: I(B[y], self[x, y])))

    def _sides(self, start: Any, I: Any, operation: str) -> list[Universe]:
        """The universes, on the lattice of the result: a Map may lead into another."""
        self.require_derivable(start, I, operation)
        lattice = self.lattice if isinstance(I, Operator) else I.lattice
        return [universe.on(lattice) for universe in self.universes]

    def require_derivable(self, start: Any, I: Any, operation: str) -> None:
        """InputError unless "up" or "down" takes this set and this implication."""
        universe = self.universes[operation == "down"]
        wanted = sorts.function(universe.sort, Sort.DEGREE).a_noun
        own = start.universes if isinstance(start, Pointwise) else ()
        if len(own) != 1 or not (own[0].sort is universe.sort or own[0].fits(universe)):
            advice = (
                "Write R.up(A, I) for A = R.object_set(...) and R.down(B, I) for "
                "B = R.attribute_set(...)"
                if self.sort is Sort.CONTEXT
                else "R.up takes a set over the first universe of R, and R.down over the second"
            )
            raise InputError(f"{operation} takes {wanted}, not {describe(start)}. {advice}")
        if own[0].is_given != universe.is_given:
            require_universes(start, (universe,), wanted)
        if getattr(I, "arity", None) != 2:
            raise InputError(f"{operation} takes an implication after the set, not {describe(I)}")

    def side_of(self, start: Any) -> int:
        """0 for a set of objects and 1 for one of attributes. Where it could be both, 0."""
        if not isinstance(start, Pointwise):
            return 0
        own = start.universes[0]
        X, Y = ((own.fits(side), own.sort is side.sort) for side in self.universes)
        return int(Y > X)

    def concept(self, start: Any, I: Any) -> Concept:
        """The pair derived from a set: for a residuated I, the concept nearest to it."""
        if self.side_of(start):
            extent = self.down(start, I)
            return Concept(extent, self.up(extent, I))
        intent = self.up(start, I)
        return Concept(self.down(intent, I), intent)
