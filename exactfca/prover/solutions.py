"""Solving the body of "there is" for its unknown: by matching, and by residuation."""

from collections.abc import Iterator
from functools import lru_cache, reduce

from exactfca.logic import terms
from exactfca.logic.terms import TRUE, Op, Role, Term, free_variables
from exactfca.prover.contexts import Context
from exactfca.prover.derived import right
from exactfca.prover.guesses import graded_point
from exactfca.prover.matching import abstracted, matches
from exactfca.prover.products import Residuation
from exactfca.prover.simplifying import simplify


def solutions(existential: Term, context: Context) -> Iterator[Term]:
    """Solutions of the body's equations, and the greatest and least values within its bounds."""
    unknown, hole = terms.fresh(existential.data, Role.ARBITRARY), terms.fresh(existential.data)
    in_sight = (value for values in context.values.values() for value in values)
    known = free_variables(existential).union(*map(free_variables, in_sight))
    bounds: dict[Op, dict[Term, None]] = {Op.INF: {}, Op.SUP: {}}
    for premise, low, high in _comparisons(existential.at(unknown), unknown, context):
        for binding in matches(terms.substitute(low, {unknown: hole}), high):
            if hole in binding and free_variables(binding[hole]) <= known:
                yield binding[hole]
        for op, use, bound in _isolated(low, high, unknown, context.pair):
            arguments = list(use.args[1:])
            bound = terms.ite(premise, bound, terms.neutral(op, bound.sort))
            for variable in terms.variables(bound):
                if variable not in known and variable not in arguments:
                    bound = terms.bind(op, variable, bound)
            value = abstracted(bound, arguments) if arguments else bound
            if free_variables(value) <= known and all(a.op is Op.VARIABLE for a in arguments):
                bounds[op][value] = None
    for op, combine in (Op.INF, terms.meet), (Op.SUP, terms.join):
        if bounds[op]:
            simplest, *others = sorted(bounds[op], key=lambda bound: len([*terms.subterms(bound)]))
            yield from (simplest, terms.plain(reduce(combine, bounds[op])), *others)


@lru_cache(1024)
def maximisers(supremum: Term, context: Context) -> tuple[Term, ...]:
    """Values of its variable that come closest to making a term of a supremum 1."""
    unknown = terms.fresh(supremum.data)
    is_whole = terms.le(terms.top(supremum.sort), supremum.at(unknown))
    return tuple(dict.fromkeys(solutions(terms.bind(Op.EXISTS, unknown, is_whole), context)))


def _comparisons(
    statement: Term, unknown: Term, context: Context
) -> Iterator[tuple[Term, Term, Term]]:
    """The simplified sides that a statement compares, at arbitrary values and at graded points,
    each after its premise. An equation gives its sides both ways round."""
    if unknown not in free_variables(statement):
        return
    parts: list[Term] = []
    if statement.op in (Op.LE, Op.EQ):
        a, b = (right(simplify(s, context)) if s.sort.is_lattice else s for s in statement.args)
        yield from [(TRUE, a, b), (TRUE, b, a)] if statement.op is Op.EQ else [(TRUE, a, b)]
    elif statement.op is Op.IMPLIES and unknown not in free_variables(statement.args[0]):
        for premise, a, b in _comparisons(statement.args[1], unknown, context):
            yield terms.conjunction([statement.args[0], premise]), a, b
    elif statement.op is Op.AND:
        parts += statement.args
    elif statement.op in (Op.FORALL, Op.EXISTS):
        sort = statement.data
        if statement.op is Op.FORALL and sort.is_relation and len(sort.arguments) == 1:
            point = terms.fresh(sort.arguments[0], Role.ARBITRARY)
            parts.append(statement.at(graded_point(point, terms.top(sort.codomain))))
        parts.append(statement.at(terms.fresh(sort, Role.ARBITRARY)))
    for part in parts:
        yield from _comparisons(part, unknown, context)


def _isolated(
    low: Term, high: Term, unknown: Term, pair: Residuation | None
) -> Iterator[tuple[Op, Term, Term]]:
    """Uses of the unknown, each with a bound on it that residuation gives: with INF an upper
    bound, and with SUP a lower one."""
    on_left, on_right = (unknown in free_variables(side) for side in (low, high))
    if on_left == on_right or not low.sort.is_lattice:
        return
    side, other = (low, high) if on_left else (high, low)
    if terms.head_of(side) is unknown:
        yield Op.INF if on_left else Op.SUP, side, other
        return
    for part, (a, b) in (_from_left if on_left else _from_right)(low, high, pair):
        if unknown in free_variables(part):
            yield from _isolated(a, b, unknown, pair)


# Each gives the parts of one side, with the inequality in which that part stands alone.
_Parts = Iterator[tuple[Term, tuple[Term, Term]]]


def _from_left(low: Term, high: Term, pair: Residuation | None) -> _Parts:
    if low.op in (Op.SUP, Op.JOIN):
        yield from ((part, (part, high)) for part in _terms_of(low))
    elif pair and pair.is_product(low):
        for a, b in low.args[1:], low.args[:0:-1]:
            yield a, (a, terms.apply(pair.I, b, high))


def _from_right(low: Term, high: Term, pair: Residuation | None) -> _Parts:
    if high.op in (Op.INF, Op.MEET):
        yield from ((part, (low, part)) for part in _terms_of(high))
    elif pair and pair.is_product(high):
        yield from ((factor, (low, factor)) for factor in high.args[1:])
    elif pair and pair.is_implication(high):
        _, a, b = high.args
        yield a, (a, b if low is terms.ONE else terms.apply(pair.I, low, b))
        yield b, (a if low is terms.ONE else terms.apply(pair.T, a, low), b)


def _terms_of(extremum: Term) -> tuple[Term, ...]:
    if extremum.op in (Op.MEET, Op.JOIN):
        return extremum.args
    return (extremum.at(terms.fresh(extremum.data, Role.ARBITRARY)),)
