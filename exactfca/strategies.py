"""Hypothesis strategies for degrees, sets, relations, maps, lattices, labels and implications.

Most take the lattice to draw from: [0,1] by default, or a finite one. Values are exact, and
shrink towards small tables and simple degrees.

>>> from hypothesis import given, strategies as st
>>> from exactfca import Chain
>>> @given(contexts(Chain(4)), residuated_implications(Chain(4)), st.data())
... def test_closure_is_extensive(R, I, data):
...     A = data.draw(object_sets(R))
...     assert A <= R.down(R.up(A, I), I)
>>> test_closure_is_extensive()
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from sympy import Rational

from exactfca import counting
from exactfca.algebra.labels import Label
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice, Lattice, finite
from exactfca.algebra.operators import Implication
from exactfca.claims.given import arguments_of, value_of
from exactfca.claims.kinds import MapKind, RelationKind, is_type
from exactfca.claims.structures import tnorm_axioms
from exactfca.claims.types import resolved
from exactfca.counting import TableProblem, as_law
from exactfca.errors import InputError
from exactfca.explore.kinds import residuum
from exactfca.extras import extra
from exactfca.fca.context import Context
from exactfca.fca.sets import AttributeSet, ObjectSet
from exactfca.fca.universe import Universe
from exactfca.refuter.presentation import value_from

if TYPE_CHECKING:
    from hypothesis import strategies as st
else:
    st = extra("hypothesis.strategies", "hypothesis")

MAX_DENOMINATOR = 100
MAX_LISTED_ELEMENTS = 8
Count = int | tuple[int, int]


def degrees(lattice: Lattice = UNIT) -> st.SearchStrategy[Any]:
    """Elements of a finite lattice, or fractions in [0,1] with denominators up to 100."""
    if lattice is UNIT:
        return st.integers(1, MAX_DENOMINATOR).flatmap(
            lambda q: st.builds(Rational, st.integers(0, q), st.just(q))
        )
    bottom, *inner, top = finite(lattice).elements
    return st.sampled_from([bottom, top, *inner])


def contexts(
    lattice: Lattice = UNIT, *, objects: Count = (1, 4), attributes: Count = (1, 4)
) -> st.SearchStrategy[Context]:
    """Contexts with a number of objects and of attributes, each exact or (least, most)."""
    cell, (fewest, most) = degrees(lattice), _range("objects", objects)

    def of_width(width: int) -> st.SearchStrategy[list[Any]]:
        return st.lists(_row(cell, width), min_size=fewest, max_size=most)

    rows = st.integers(*_range("attributes", attributes)).flatmap(of_width)
    return rows.map(lambda cells: Context(cells, lattice=lattice))


def object_sets(context: Context, *, crisp: bool = False) -> st.SearchStrategy[ObjectSet]:
    """Fuzzy sets of the objects of a context, with degrees in its lattice."""
    return _row(_cells(context, crisp), len(context.objects)).map(context.object_set)


def attribute_sets(context: Context, *, crisp: bool = False) -> st.SearchStrategy[AttributeSet]:
    """Fuzzy sets of the attributes of a context, with degrees in its lattice."""
    return _row(_cells(context, crisp), len(context.attributes)).map(context.attribute_set)


def universes(name: str, *, points: Count = (1, 4)) -> st.SearchStrategy[Universe]:
    """Universes of that name with a number of points, exact or (least, most): x1, x2, ... for X."""
    letter = str(Universe(name).sort).lower()
    sizes = st.integers(*_range("points", points))
    return sizes.map(lambda size: Universe(name, [f"{letter}{k + 1}" for k in range(size)]))


def lattices(*, elements: Count = (2, 6)) -> st.SearchStrategy[FiniteLattice]:
    """Lattices of every shape, with a number of elements from 2 to 8, exact or (least, most)."""
    least, most = _range("elements", elements)
    if least < 2 or most > MAX_LISTED_ELEMENTS:
        raise InputError(
            f"lattices are listed with 2 to {MAX_LISTED_ELEMENTS} elements, not {elements}"
        )
    return st.integers(least, most).flatmap(lambda size: st.sampled_from(_lattices(size)))


def values(kind: Any, *, crisp: bool = False) -> st.SearchStrategy[Any]:
    """Values of a type over given universes and lattices. With `crisp`, degrees are 0 or 1.

    >>> from hypothesis import find
    >>> from exactfca import FuzzySet, Map
    >>> X = Universe("X", ["a"])
    >>> find(values(Map[FuzzySet[X, Chain(2)], FuzzySet[X, Chain(2)]]), lambda f: f([0])["a"] == 1)
    {{a: 0} ↦ {a: 1}; {a: 1} ↦ {a: 0}}
    """
    given = resolved(kind) if is_type(kind) and kind is not Label else None
    if given is None:
        raise InputError(
            "expected a type over given universes and lattices, such as FuzzySet[X, Chain(3)] "
            f'for X = Universe("X", ["a", "b"]), not {kind!r}'
        )
    return _values(given, crisp)


def _values(kind: Any, crisp: bool) -> st.SearchStrategy[Any]:
    if isinstance(kind, Universe):
        return st.sampled_from(tuple(kind))
    if isinstance(kind, MapKind):
        results = _row(_values(kind.result, crisp), len(arguments_of(kind)))
        return results.map(partial(value_of, kind))
    if isinstance(kind, RelationKind):
        cells = _row(_values(kind.degrees, crisp), prod(map(len, kind.universes)))
        return cells.map(lambda listed: value_from(kind, iter(listed)))
    return degrees(Chain(2) if crisp else kind)


def labels(lattice: Lattice = UNIT, *, increasing: bool = False) -> st.SearchStrategy[Label]:
    """Trapezoids; on a chain, with the core on grades and followed by rounding, as in a claim."""
    if lattice is not UNIT and not isinstance(lattice, Chain):
        raise InputError(f"a label is a function on numbers; it has no meaning on {lattice}")

    def label(*ends: Any) -> Label:
        made = Label(lattice.meet(ends), lattice.join(ends))
        return made.on(lattice) if isinstance(lattice, Chain) else made

    return st.builds(label, degrees(lattice), st.just(1) if increasing else degrees(lattice))


def implications(lattice: FiniteLattice) -> st.SearchStrategy[Implication]:
    """Any fuzzy implication on a finite lattice: a table that meets the laws I1 to I5."""
    size = len(finite(lattice))
    order, joins, top = lattice.order, lattice.joins, size - 1

    @st.composite
    def tables(draw: Callable[[Any], Any]) -> Implication:
        # Each cell comes after all the cells that bound it from below.
        cells = {(top, 0): 0}
        for a, b in product(reversed(range(size)), range(size)):
            least = top if a == 0 or b == top else 0
            for low, high in lattice.covers:
                if low == a:
                    least = joins[least][cells[high, b]]
                if high == b:
                    least = joins[least][cells[a, low]]
            if (a, b) not in cells:
                cells[a, b] = draw(st.sampled_from([c for c in range(size) if order[least][c]]))
        rows = [[lattice.elements[cells[a, b]] for b in range(size)] for a in range(size)]
        return Implication(rows, lattice)

    return tables()


def residuated_implications(lattice: FiniteLattice) -> st.SearchStrategy[Implication]:
    """Any residuum of a t-norm on a lattice of up to 8 elements."""
    if len(finite(lattice)) > MAX_LISTED_ELEMENTS:
        raise InputError(
            f"residua are listed on up to {MAX_LISTED_ELEMENTS} elements, not {len(lattice)}"
        )
    if not (tnorms := _tnorms(lattice)):
        raise InputError(f"no implication on {lattice} is residuated")

    def implication(tnorm: bytes) -> Implication:
        entries = iter(residuum(lattice, tnorm))
        return Implication(lambda a, b: lattice.elements[next(entries)], lattice)

    return st.sampled_from(tnorms).map(implication)


@cache
def _lattices(size: int) -> list[FiniteLattice]:
    return list(counting.lattices(size))


@cache
def _tnorms(lattice: FiniteLattice) -> list[bytes]:
    return sorted(TableProblem(lattice, (as_law(tnorm_axioms),), by_tnorm=True).tables())


def _range(name: str, count: Any) -> tuple[int, int]:
    match count:
        case int() if count >= 1:
            return count, count
        case [int() as least, int() as most] if 1 <= least <= most:
            return least, most
    raise InputError(f"{name} is a count from 1, or a pair (least, most); not {count!r}")


def _row(cell: st.SearchStrategy[Any], length: int) -> st.SearchStrategy[list[Any]]:
    return st.lists(cell, min_size=length, max_size=length)


def _cells(context: Any, crisp: bool) -> st.SearchStrategy[Any]:
    if not isinstance(context, Context):
        raise InputError(
            "a set is drawn for one context, as in contexts().flatmap(object_sets) "
            "or data.draw(object_sets(R))"
        )
    return st.sampled_from([0, 1]) if crisp else degrees(context.lattice)
