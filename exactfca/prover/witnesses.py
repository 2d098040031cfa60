"""Candidates for "there is": what the body's equations and bounds force, what is at hand, and the
least and the greatest of all the values that meet a part of the body, as in Tarski's theorem."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product

from exactfca.logic import builtins, terms
from exactfca.logic.sorts import function
from exactfca.logic.terms import Op, Role, Sort, Term
from exactfca.prover.contexts import Context
from exactfca.prover.derived import any_value
from exactfca.prover.guesses import graded_point
from exactfca.prover.matching import matches, occurring
from exactfca.prover.solutions import solutions

MAX_BUILT = 24


@lru_cache(1024)
def candidates(existential: Term, context: Context) -> tuple[Term, ...]:
    sort = existential.data
    at_hand = [*occurring(existential).get(sort, ()), *context.values.get(sort, ())]
    derived = [*solutions(existential, context), *_recalled(existential, context)]
    if not sort.codomain.is_lattice:
        identity = [terms.abstraction([v], v) for v in map(terms.fresh, sort.arguments[:1])]
        found = [*derived, *at_hand, *identity, any_value(sort)]
        return tuple(dict.fromkeys(value for value in found if value.sort is sort))
    ends = (end(sort.codomain) for end in (terms.bottom, terms.top))
    constants = [terms.abstraction(map(terms.fresh, sort.arguments), end) for end in ends]
    built = islice(_built(sort, context), MAX_BUILT)
    found = [*derived, *at_hand, *constants, *_extreme(existential), *built]
    return tuple(dict.fromkeys(found))


def _recalled(existential: Term, context: Context) -> Iterator[Term]:
    """The values at which a part of the body is a known fact."""
    hole = terms.fresh(existential.data)
    body = existential.at(hole)
    while body.op is Op.EXISTS:
        body = body.at(terms.fresh(body.data))
    for part, fact in product(terms.conjuncts(body), context.rules.facts):
        yield from (binding[hole] for binding in matches(part, fact) if hole in binding)


def _extreme(existential: Term) -> Iterator[Term]:
    """The infimum and the supremum of the values that meet the body, or half of each equation."""
    unknown = terms.fresh(existential.data)
    parts = [
        part
        for part in terms.conjuncts(existential.at(unknown))
        if not (part.op is Op.FORALL and part.data is unknown.sort)
    ]
    bounds = [
        b for part in terms.conjuncts(existential.at(unknown)) for b in _bounds(part, unknown)
    ]
    for op in Op.INF, Op.SUP:
        halves = [_half(part, unknown, op) for part in parts]
        for conditions in (halves, parts, *([b] for b in bounds)):
            yield builtins.extremum(op, unknown, unknown, terms.conjunction(conditions))


def _bounds(part: Term, unknown: Term) -> list[Term]:
    """For "each C with p(C) lies on one side of the unknown": p of the unknown."""
    if part.op is Op.FORALL and part.data is unknown.sort and part.args[0].op is Op.IMPLIES:
        return [part.at(unknown).args[0]]
    return []


def _half(statement: Term, unknown: Term, op: Op) -> Term:
    """f(C) <= C in place of f(C) = C for an infimum, and C <= f(C) for a supremum."""
    if statement.op is Op.FORALL:
        point = terms.fresh(statement.data)
        return terms.for_all([point], _half(statement.at(point), unknown, op))
    if statement.op is not Op.EQ or not statement.args[0].sort.is_lattice:
        return statement
    image, own = sorted(statement.args, key=lambda side: terms.head_of(side) is unknown)
    return terms.le(image, own) if op is Op.INF else terms.le(own, image)


def _built(sort: Sort, context: Context) -> Iterator[Term]:
    """Graded points, and what the claim's own maps, such as derivation, make of what is at hand."""
    sets = [value for s, group in context.values.items() if s.is_relation for value in group]
    degrees = [d for d in context.values.get(Sort.DEGREE, ()) if d.op is Op.VARIABLE]
    points = [point for s, group in context.values.items() if s.is_universe for point in group]
    graded = [graded_point(*choice) for choice in product(points, [terms.ONE, *degrees])]
    yield from (new for new in graded if new.sort is sort)
    yield from images([*sets, *graded], sort, context)
    if len(sort.arguments) == 2 and sort.is_relation:
        yield from _line_by_line(
            [value for value in sets if value.op is Op.VARIABLE], sort, context
        )


def images(sets: Sequence[Term], sort: Sort, context: Context) -> Iterator[Term]:
    """The sets of a sort that one or two of the claim's maps make of some sets."""
    for _ in range(2):
        pairs = product(sets, context.builders)
        sets = [terms.apply(f, A) for A, f in pairs if f.sort.arguments[0] is A.sort]
        yield from (new for new in sets if new.sort is sort)


def _line_by_line(relations: Sequence[Term], sort: Sort, context: Context) -> Iterator[Term]:
    """Relations whose rows or columns are images of the rows or columns of others."""
    x, y = (terms.fresh(universe, Role.ARBITRARY) for universe in sort.arguments)
    for (index, along), R in product([(x, y), (y, x)], relations):
        for place, universe in enumerate(R.sort.arguments if len(R.sort.arguments) == 2 else ()):
            if universe is index.sort:
                other = terms.fresh(R.sort.arguments[1 - place])
                line = terms.abstraction([other], terms.apply(R, *(index, other)[:: 1 - 2 * place]))
                for image in images([line], function(along.sort, sort.codomain), context):
                    yield terms.abstraction([x, y], terms.apply(image, along))


def _is_operation(head: Term) -> bool:
    """Whether it is a map or a definition, other than the meet and join of sets."""
    return head.op is Op.VARIABLE or (head.op is Op.DEFINED and not isinstance(head.data, Op))


def builders(*written: Term) -> tuple[Term, ...]:
    """The maps from sets to sets in some statements, such as A ↦ up(R, A, I). Those of one fuzzy
    set that are defined point by point come first, and among those the largest."""
    found = dict.fromkeys(terms.plain(map_) for term in written for map_ in _maps_in(term))

    def rank(map_: Term) -> tuple[object, ...]:
        parts = list(terms.subterms(map_))[1:]
        ranges_over_sets = any(part.op in terms.BINDERS and part.data.arguments for part in parts)
        return len(map_.sort.arguments[0].arguments), ranges_over_sets, -len(parts)

    return tuple(sorted(found, key=rank))


@lru_cache(1024)
def _maps_in(statement: Term) -> list[Term]:
    found = []
    for part in terms.subterms(statement):
        if part.op is Op.APPLY and _is_operation(part.args[0]):
            head, *arguments = part.args
            while arguments and arguments[-1].sort.is_universe:
                arguments.pop()
            for place, argument in enumerate(arguments):
                hole = terms.fresh(argument.sort)
                image = terms.apply(head, *arguments[:place], hole, *arguments[place + 1 :])
                if argument.sort.is_relation and image.sort.is_relation and not image.loose:
                    found.append(terms.abstraction([hole], image))
            if head.op is Op.DEFINED and not head.args[0].is_plain:
                found += _maps_in(terms.apply(head.args[0], *arguments))
        elif part.op is Op.LAMBDA and part.data.is_relation and part.sort.after(1).is_relation:
            found.append(part)
    return [map_ for map_ in found if not map_.loose]
