"""Matching: the values of its placeholders at which a pattern becomes a given term.

A placeholder may stand for a function. Applied to known arguments, it is found by abstracting them
from the term, as in Miller's higher-order patterns.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from exactfca.logic import terms
from exactfca.logic.terms import BINDERS, Internal, Op, Role, Sort, Term, placeholders

Binding = dict[Term, Term]
_Pair = tuple[Term, Term, tuple[Term, ...]]


def filled(pattern: Term, binding: Mapping[Term, Term]) -> Term:
    """The pattern with the values of the binding in place of its placeholders."""
    holes = placeholders(pattern)
    return _filled(pattern, *[binding.get(hole, hole) for hole in holes]) if holes else pattern


@lru_cache(1 << 15)
def _filled(pattern: Term, *values: Term) -> Term:
    binding = dict(zip(placeholders(pattern), values, strict=True))
    return terms.rewrite(pattern, lambda part: binding.get(part) if placeholders(part) else part)


def law_as_pattern(law: Term) -> tuple[list[Term], Term]:
    """Placeholders for the degrees that a statement is universal in, and the statement at them."""
    variables = []
    while law.op is Op.FORALL and law.data is Sort.DEGREE:
        variables.append(terms.fresh(Sort.DEGREE))
        law = law.at(variables[-1])
    return variables, law


def is_flexible(pattern: Term) -> bool:
    """Whether a placeholder stands at its head, so that it can become any term of its sort."""
    return terms.is_placeholder(terms.head_of(pattern))


@lru_cache(1 << 15)
def matches(pattern: Term, term: Term) -> tuple[Binding, ...]:
    """The bindings that turn a pattern into a term. Placeholders in the term stay as they are."""
    if pattern.sort is not term.sort:
        return ()
    return tuple(_solutions([(pattern, term, ())], {}, placeholders(pattern)))


def _solutions(pairs: list[_Pair], binding: Binding, holes: Collection[Term]) -> Iterator[Binding]:
    """Each pair comes with the variables of the binders that it stands under."""
    binding, postponed = dict(binding), []
    while pairs:
        pattern, term, local = pair = pairs.pop()
        head = terms.head_of(pattern)
        if not any(hole in holes for hole in placeholders(pattern)):
            if pattern is not term:
                return
        elif pattern in holes:
            if _mentions(term, local) or binding.setdefault(pattern, term) is not term:
                return
        elif head in holes:
            postponed.append(pair)
        elif _top(pattern) != _top(term):
            return
        elif pattern.op in BINDERS:
            bound = terms.variable(Internal(Role.ARBITRARY, -1 - len(local)), pattern.data)
            pairs.append((pattern.at(bound), term.at(bound), (*local, bound)))
        else:
            pairs += [(p, t, local) for p, t in zip(pattern.args, term.args, strict=True)]
    if not postponed:
        yield binding
        return
    postponed.sort(key=lambda pair: -sum(h not in binding for h in placeholders(pair[0])))
    pattern, term, local = postponed.pop()
    open_holes = [hole for hole in holes if hole not in binding]
    pattern = filled(pattern, binding)
    if terms.head_of(pattern) not in open_holes:
        rest = [(filled(p, binding), t, around) for p, t, around in postponed]
        yield from _solutions([*rest, (pattern, term, local)], binding, open_holes)
        return
    for guess in _functions(pattern, term, open_holes):
        if not any(_mentions(value, local) for value in guess.values()):
            yield from _solutions([*postponed, (pattern, term, local)], binding | guess, holes)


def _top(term: Term) -> tuple[object, ...]:
    return term.op, term.sort, term.data, len(term.args), term.args and term.args[0].sort


def _mentions(term: Term, local: tuple[Term, ...]) -> bool:
    return bool(local) and not terms.free_variables(term).isdisjoint(local)


def _functions(pattern: Term, term: Term, holes: Collection[Term]) -> Iterator[Binding]:
    """Values for the head of an application, or else for a point among its arguments."""
    head, *arguments = pattern.args
    unknown = [hole for a in arguments for hole in placeholders(a) if hole in holes]
    if not unknown:
        yield {head: abstracted(term, arguments)}
        return
    if term.op is Op.APPLY and len(term.args) > len(arguments):
        prefix = terms.apply(*term.args[: -len(arguments)])
        if prefix.sort is head.sort:
            yield {head: prefix}
            return
    if unknown[0].sort.is_universe:
        yield from ({unknown[0]: point} for point in occurring(term).get(unknown[0].sort, ()))


def abstracted(term: Term, arguments: list[Term]) -> Term:
    """A function that takes the arguments to the term."""
    if term.op is Op.APPLY and list(term.args[1:][-len(arguments) :]) == arguments:
        prefix = terms.apply(*term.args[: -len(arguments)])
        if terms.free_variables(prefix).isdisjoint(arguments):
            return prefix
    variables = [terms.fresh(argument.sort) for argument in arguments]
    body = terms.substitute(term, dict(zip(arguments, variables, strict=True)))
    return terms.abstraction(variables, body)


@lru_cache(1 << 14)
def occurring(term: Term) -> dict[Sort, tuple[Term, ...]]:
    """The closed parts of a term that have no placeholder, by sort. A row such as R(x) counts."""
    parts = []
    if term.op is not Op.WITNESS:
        parts = [part for arg in term.args for group in occurring(arg).values() for part in group]
    own = [term]
    if term.op is Op.APPLY:
        own += [terms.apply(*term.args[:end]) for end in range(2, len(term.args))]
    found: dict[Sort, dict[Term, None]] = {}
    for part in (*parts, *(t for t in own if not t.loose and not placeholders(t))):
        if part.sort is not Sort.TRUTH:
            found.setdefault(part.sort, {})[part] = None
    return {sort: tuple(group) for sort, group in found.items()}
