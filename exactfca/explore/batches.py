"""Many finite models of one shape at once: a term's values are an array of grade indices.

These values only choose what to ask the checker. No verdict rests on them.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exactfca.algebra.labels import Label
from exactfca.algebra.lattices import FiniteLattice
from exactfca.errors import InputError
from exactfca.evaluation.evaluator import Evaluator
from exactfca.logic import builtins, terms
from exactfca.logic.terms import Op, Sort, Term

Array = NDArray[Any]


class ModelBatch:
    """`values` has an array for each variable: an axis for each argument, and one for the models.

    A bound variable runs along an axis of its own, further left the deeper it is bound.
    """

    def __init__(
        self,
        lattices: Mapping[Sort, FiniteLattice],
        sizes: Mapping[Sort, int],
        values: Mapping[Term, Array],
        count: int,
    ) -> None:
        self.lattices, self.sizes, self.values, self.count = lattices, sizes, dict(values), count
        self._models = np.arange(count)
        self._tnorms: dict[Term, Array] = {}

    def __getitem__(self, chosen: Array) -> ModelBatch:
        values = {variable: cells[..., chosen] for variable, cells in self.values.items()}
        return ModelBatch(self.lattices, self.sizes, values, len(chosen))

    def extent(self, sort: Sort) -> int:
        """How many values a point or a degree takes."""
        if sort not in self.sizes and sort not in self.lattices:
            raise InputError(f"discover takes no parameter or binder over each {sort.noun}")
        return self.sizes.get(sort) or len(self.lattices[sort])

    def table(self, term: Term, given: Mapping[Term, Array] | None = None) -> Array:
        """The array of a plain term, with other values for some of its variables."""
        shape = [*map(self.extent, term.sort.arguments)]
        if shape:
            places = reversed(range(len(shape)))
            sorts = term.sort.arguments
            bound = (Term(Op.BOUND, s, (), k) for s, k in zip(sorts, places, strict=True))
            term = terms.apply(term, *bound)
        axes = tuple(_axis(length, len(shape) - 1 - k) for k, length in enumerate(shape))
        cells = self._value(term, self.values | dict(given or {}), axes)
        return np.broadcast_to(cells, (*shape, self.count))

    def _value(self, term: Term, values: Mapping[Term, Array], bound: tuple[Array, ...]) -> Any:
        if term.op in terms.BINDERS:
            return self._fold(term, values, bound)
        if term.op is Op.CONTINUOUS:
            return np.True_
        parts = [self._value(arg, values, bound) for arg in term.args[term.op is Op.APPLY :]]
        match term.op:
            case Op.VARIABLE:
                return values[term]
            case Op.BOUND:
                return bound[-1 - term.data]
            case Op.CONSTANT:
                is_degree = term.sort.is_lattice
                return np.array(self._index(term) if is_degree else term.data)
            case Op.APPLY:
                return self._applied(term.args[0], parts, values, bound)
            case Op.MEET | Op.JOIN | Op.LE:
                return _operation(self.lattices[term.args[0].sort], term.op)[*parts]
            case Op.ITE:
                return np.where(*parts)
            case Op.EQ:
                return parts[0] == parts[1]
            case Op.NOT:
                return ~parts[0]
            case Op.AND | Op.OR:
                return reduce(np.logical_and if term.op is Op.AND else np.logical_or, parts)
            case Op.IMPLIES:
                return ~parts[0] | parts[1]
            case Op.RELATION:
                return _comparison(self.lattices[Sort.DEGREE], term.data, len(parts))[*parts]
        raise InputError(f"discover cannot tabulate {term}")

    def _index(self, degree: Term) -> int:
        lattice = self.lattices[degree.sort]
        return lattice.index(degree.data)

    def _fold(self, binder: Term, values: Mapping[Term, Array], bound: tuple[Array, ...]) -> Any:
        axis = _axis(self.extent(binder.data), len(bound))
        body = self._value(binder.args[0], values, (*bound, axis))
        if np.ndim(body) < axis.ndim:
            return body
        if binder.op in (Op.FORALL, Op.EXISTS):
            return body.all(0) if binder.op is Op.FORALL else body.any(0)
        table = _operation(self.lattices[binder.sort], Op.MEET if binder.op is Op.INF else Op.JOIN)
        return reduce(lambda a, b: table[a, b], body)

    def _applied(
        self, head: Term, parts: list[Array], values: Mapping[Term, Array], bound: tuple[Array, ...]
    ) -> Any:
        main = self.lattices[Sort.DEGREE]
        if head.op is Op.VARIABLE:
            return values[head][*parts, self._models]
        if head.op is Op.LABEL:
            return _labels(main)[*(self._value(end, values, bound) for end in head.args), *parts]
        if head.op is Op.GIVEN:
            return np.array(head.data.indices(main))[*parts]
        if head.op is not Op.TNORM or head.loose:
            raise InputError("discover takes no binder over sets or maps")
        if head not in self._tnorms:
            self._tnorms[head] = self.table(terms.plain(builtins.defined_tnorm(head.args[0])))
        return self._tnorms[head][*parts, self._models]

    def bits(self, cells: Array, lattice: Sort) -> int:
        """The grades below each cell, as one integer. One array is below another as a bit set."""
        below = _operation(self.lattices[lattice], Op.LE)[:, cells]
        return int.from_bytes(np.packbits(below).tobytes())

    def mask(self, truths: Array, sort: Sort) -> int:
        """The bits of a value of this sort that belong to the models where something is true."""
        shape = *map(self.extent, (sort.codomain, *sort.arguments)), self.count
        return int.from_bytes(np.packbits(np.broadcast_to(truths, shape)).tobytes())


@cache
def _axis(length: int, depth: int) -> Array:
    return np.arange(length).reshape(length, *[1] * (depth + 1))


@cache
def _operation(lattice: FiniteLattice, op: Op) -> Array:
    return np.array({Op.MEET: lattice.meets, Op.JOIN: lattice.joins, Op.LE: lattice.order}[op])


@cache
def _labels(chain: FiniteLattice) -> Array:
    table = np.zeros((len(chain),) * 3, int)
    for (start, a), (end, b) in product(enumerate(chain), repeat=2):
        if start <= end:
            table[start, end] = Label(a, b).on(chain).table
    return table


@cache
def _comparison(chain: FiniteLattice, formula: Any, arity: int) -> Array:
    evaluator, grades = Evaluator(chain, {}, {}), [*map(terms.constant, chain)]
    cases = (Term(Op.RELATION, Sort.TRUTH, at, formula) for at in product(grades, repeat=arity))
    return np.array([*map(evaluator, cases)]).reshape((len(chain),) * arity)
