"""Candidates for "there is an operator", from an equation that ties it to others.

From I(a, b) = S(N(a), b), S is found by putting for a what N takes to the first argument.
"""

from collections.abc import Iterator
from itertools import product

from exactfca.logic import builtins, terms
from exactfca.logic.terms import Op, Role, Sort, Term
from exactfca.prover.matching import law_as_pattern


def candidates(existential: Term) -> Iterator[Term]:
    unknown = terms.fresh(existential.data, Role.ARBITRARY)
    for part in terms.conjuncts(existential.at(unknown)):
        variables, law = law_as_pattern(part)
        for use, value in (law.args, law.args[::-1]) if law.op is Op.EQ else ():
            if terms.head_of(use) is unknown and unknown not in terms.free_variables(value):
                yield from _solved(use, value, variables)


def _solved(use: Term, value: Term, variables: list[Term]) -> Iterator[Term]:
    """Each argument of the use must be a map of a variable of its own."""
    unknown, *arguments = use.args
    own = [v for argument in arguments for v in terms.placeholders(argument)[:1]]
    is_apart = sum(len(terms.placeholders(argument)) for argument in arguments) == len(own)
    is_nested = any(unknown in terms.free_variables(argument) for argument in arguments)
    if is_apart and not is_nested and len({*own}) == len(arguments) == len(variables):
        for inverses in product(*map(_preimages, arguments, own)):
            yield terms.abstraction(
                own, terms.substitute(value, dict(zip(own, inverses, strict=True)))
            )


def _preimages(image: Term, a: Term) -> Iterator[Term]:
    """What the map from a to the image may take to a: if it is an involution, falls, or rises."""
    yield image
    if image is not a:
        c = terms.fresh(Sort.DEGREE)
        at_c = terms.substitute(image, {a: c})
        for condition in terms.le(a, at_c), terms.le(at_c, a):
            yield builtins.extremum(Op.SUP, c, c, condition)
