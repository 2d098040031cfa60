"""A construction in a claim means for unknown ingredients what it means for given ones."""

import pytest

from exactfca import (
    Chain,
    Degree,
    Implication,
    InputError,
    Modifier,
    TNorm,
    assume,
    check,
    claim,
    conjugate,
    conorm,
    convex_combination,
    d_implication,
    fuzzy_implication,
    goedel,
    goguen,
    increasing_bijection,
    inverse,
    laws,
    lukasiewicz,
    negation,
    ordinal_sum,
    ql_implication,
    reciprocal,
    residuum,
    sn_implication,
    strong_negation,
    tconorm_axioms,
)
from exactfca.algebra.closed_forms import operator_and_parameters
from exactfca.checker.rehearsal import rehearse
from exactfca.claims.problem import Problem
from exactfca.logic import terms

GIVEN = {
    "S": TNorm("x + y - x*y"),
    "T": TNorm("x*y"),
    "N": Modifier("1 - x^2"),
    "phi": Modifier("2*x/(1 + x)"),
    "I": lukasiewicz,
}
CONSTRUCTIONS = {
    "sn": lambda S, N, **_: sn_implication(S, N),
    "ql": lambda S, T, N, **_: ql_implication(S, T, N),
    "d": lambda S, T, **_: d_implication(S, T),
    "named": lambda N, **_: sn_implication("product", N),
    "conorm": lambda T, **_: conorm(T),
    "reciprocal": lambda I, N, **_: reciprocal(I, N),
    "convex": lambda I, **_: convex_combination(I, goguen, "1/3"),
    "residuum": lambda T, **_: residuum(T),
    "conjugate": lambda I, phi, **_: conjugate(I, phi),
    "sum": lambda I, **_: ordinal_sum([(0, "1/2", I), ("1/2", 1, goguen)]),
}


@pytest.mark.parametrize("construct", CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_putting_the_ingredients_in_afterwards_gives_the_same(construct):
    @claim
    def stated(
        S: TNorm, T: TNorm, N: Modifier, phi: Modifier, I: Implication, a: Degree, b: Degree
    ):
        return construct(S=S, T=T, N=N, phi=phi, I=I)(a, b) <= a

    assert rehearse(stated, Problem.of(stated)) > 0
    trace = stated.trace()
    heads = {trace.parameters[name]: operator.head for name, operator in GIVEN.items()}
    value = terms.substitute(terms.lowered(trace.goal.args[0]), heads)
    late, _ = operator_and_parameters(terms.abstraction([trace.parameters[n] for n in "ab"], value))
    early = construct(**GIVEN)
    assert all(late.value(a, b) == early.value(a, b) for a in Chain(7) for b in Chain(7))


def test_laws_of_an_sn_implication():
    @claim
    def exchanges(S: TNorm, N: Modifier):
        assume(tconorm_axioms(S), negation(N))
        I = sn_implication(S, N)
        return fuzzy_implication(I) & laws.NP(I) & laws.EP(I)

    @claim
    def identity(S: TNorm, N: Modifier):
        assume(tconorm_axioms(S), strong_negation(N))
        return laws.IP(sn_implication(S, N))

    assert [check(exchanges).status, check(identity).status] == ["proved", "refuted"]


def test_a_weight_may_be_unknown():
    @claim
    def keeps_neutrality(I: Implication, w: Degree):
        assume(laws.NP(I))
        return laws.NP(convex_combination(I, goedel, w))

    assert check(keeps_neutrality, lattice="unit").status == "proved"


def test_the_other_conjunctions_and_disjunctions_are_ingredients():
    assert residuum("x^2*y^2")(1, "1/4") == residuum("x*y")(1, "1/2")
    assert sn_implication("1 - (1 - x)^2*(1 - y)^2")(1, "1/2") == goguen(1, "3/4")


def test_an_inverse_needs_a_bijection():
    assert increasing_bijection(inverse("2*x/(1 + x)"))
    with pytest.raises(InputError, match="not an increasing bijection"):
        inverse("x/2")
