"""Each way to `proved`, beside a false claim that differs from it in one place."""

import re
from pathlib import Path

import pytest

from exactfca import (
    AttributeSet,
    Chain,
    Context,
    Degree,
    FiniteLattice,
    Implication,
    Label,
    Modifier,
    Object,
    ObjectSet,
    assume,
    claim,
    crisp,
    exists,
    forall,
    goedel,
    goguen,
    hedge,
    heyting,
    inf,
    kernel,
    kleene_dienes,
    laws,
    lukasiewicz,
    monotone,
    preserves_meets,
    reichenbach,
    residuated,
    subsethood,
    sup,
    yager,
)
from exactfca.claims.problem import Problem
from exactfca.errors import InternalError
from exactfca.kernel import facts
from exactfca.logic import terms
from exactfca.logic.terms import Sort
from exactfca.proofs import paper
from exactfca.proofs.residuated_lattices import prelinearity
from exactfca.prover import Prover, contradiction, recheck
from exactfca.prover.attempts import Attempt


def prove(stated, lattice="chain", efforts=1):
    prover = Prover(Problem.of(stated, lattice))
    return next(filter(None, map(prover.attempt, range(efforts))), None)


def closure(R, A, I):
    return R.down(R.up(A, I), I)


@claim
def idempotent(R: Context, A: ObjectSet, I: Implication):
    assume(residuated=residuated(I))
    return closure(R, closure(R, A, I), I) == closure(R, A, I)


@claim
def once_is_enough(a: Degree, b: Degree, I: Implication):
    assume(residuated=residuated(I))
    return I.tnorm(a, I(a, I(a, b))) <= b


@claim
def twice_is_enough(a: Degree, b: Degree, I: Implication):
    assume(residuated=residuated(I))
    return I.tnorm(I.tnorm(a, a), I(a, I(a, b))) <= b


@claim
def monotone_twice(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    assume(I1=laws.I1(I), inside=A <= C)
    return closure(R, closure(R, A, I), I) <= closure(R, closure(R, C, I), I)


@claim
def commutes_with_infima(R: Context, A: ObjectSet, h: Modifier):
    assume(monotone=monotone(h), meets=preserves_meets(h))
    return h(inf(R.objects, lambda x: A[x])) == inf(R.objects, lambda x: h(A[x]))


@claim
def some_for_all(R: Context):
    lowest = sup(R.objects, lambda x: inf(R.attributes, lambda y: R[x, y]))
    return lowest <= inf(R.attributes, lambda y: sup(R.objects, lambda x: R[x, y]))


@claim
def all_for_some(R: Context):
    lowest = sup(R.objects, lambda x: inf(R.attributes, lambda y: R[x, y]))
    return lowest >= inf(R.attributes, lambda y: sup(R.objects, lambda x: R[x, y]))


@claim
def stressed(a: Degree, b: Degree, h: Modifier, I: Implication):
    assume(residuated=residuated(I), hedge=hedge(h, I))
    return I.tnorm(h(a), h(b)) <= h(I.tnorm(a, h(b)))


@claim
def has_a_half(a: Degree):
    return exists(Degree, lambda b: b + b == a)


@claim
def is_injective_below_its_core(a: Degree, b: Degree, t: Label):
    assume(a < b, b <= t.a)
    return t(a) < t(b)


@claim
def graded_galois(R: Context, A: ObjectSet, B: AttributeSet, I: Implication):
    return subsethood(A, R.down(B, I), I) == subsethood(B, R.up(A, I), I)


@claim
def below_row(R: Context, A: ObjectSet, x: Object):
    assume(whole=A[x] == 1)
    return R.up(A, goedel) <= R.attribute_set(lambda y: R[x, y] & "1/2")


@claim
def scales(a: Degree, b: Degree, t: Label, I: Implication):
    assume(increasing=t.b == 1)
    return I(a, t(b)) == t(I(a, b))


@claim
def never_below(R: Context, A: ObjectSet, c: Degree, I: Implication):
    assume(residuated=residuated(I))
    return ~(I(c, inf(R.objects, lambda x: A[x])) < inf(R.objects, lambda x: I(c, A[x])))


@claim
def dense(a: Degree, b: Degree, h: Modifier):
    assume(h(a) < h(b))
    return exists(Degree, lambda c: (h(a) < c) & (c < h(b)))


MIXTURE = Implication("p*(1 - x + x*y) + (1 - p)*min(1, 1 - x + y)", where="(p >= 0) & (p <= 1)")
DIAMOND = heyting(FiniteLattice.boolean(2))
LOW, HIGH = Context([["1/2", 0], ["1/3", "1/4"]]), Context([["1/2", 0], ["1/3", "3/4"]])
ANY_A = paper.proposition_2.without("crisp", "residuated")
CHAIN_ONLY = commutes_with_infima.without("meets")

NEIGHBOURS = {
    "deduction": ((idempotent, "any"), (idempotent.without("residuated"), "any")),
    "each factor once": ((twice_is_enough, "any"), (once_is_enough, "any")),
    "deduction for a formula": (
        (idempotent.bind(I=goguen),),
        (idempotent.without("residuated").bind(I=reichenbach),),
    ),
    "descent": ((monotone_twice, "any"), (monotone_twice.without("I1"), "any")),
    "witnesses depend on points": ((some_for_all, "any"), (all_for_some,)),
    "attained on chains": ((CHAIN_ONLY,), (CHAIN_ONLY, "any")),
    "induction": ((commutes_with_infima.without("monotone"), "any"), (CHAIN_ONLY, "any")),
    "hedges": ((stressed, "any"), (stressed.without("hedge"), "any")),
    "laws of labels": ((paper.proposition_2,), (paper.proposition_2.without("increasing"),)),
    "rounding": (
        (is_injective_below_its_core, "unit"),
        (is_injective_below_its_core, Chain([0, "1/2", "3/5", 1])),
    ),
    "nonlinear formulas": ((ANY_A.bind(I=goguen), "unit"), (ANY_A.bind(I=goedel), "unit")),
    "chain by chain": ((scales.bind(I=goguen),), (scales.bind(I=reichenbach),)),
    "logarithms": ((graded_galois.bind(I=yager),), (laws.IP.bind(I=yager),)),
    "continuity": ((laws.RC.bind(I=goedel), "unit"), (laws.CONT.bind(I=goedel), "unit")),
    "families": ((laws.NP.bind(I=MIXTURE), "unit"), (laws.IP.bind(I=MIXTURE), "unit")),
    "tables on a chain": (
        (laws.EP.bind(I=kleene_dienes.on(Chain(4))),),
        (laws.IP.bind(I=kleene_dienes.on(Chain(4))),),
    ),
    "tables off chains": ((idempotent.bind(I=DIAMOND),), (CHAIN_ONLY, DIAMOND.lattice)),
    "a denied hypothesis": ((never_below, "any"), (never_below.without("residuated"), "any")),
    "midpoints": ((dense, "unit"), (dense, "chain")),
    "every grade of one lattice": (
        (prelinearity, FiniteLattice.product(Chain(3), Chain(2)), 2),
        (prelinearity, FiniteLattice.from_order(map(tuple, ["0a", "0b", "ac", "bc", "c1"])), 2),
    ),
    "a bound context": ((below_row.bind(R=LOW),), (below_row.bind(R=HIGH),)),
}


@pytest.mark.parametrize("way", NEIGHBOURS)
def test_the_true_claim_is_proved_and_its_neighbour_is_not(way):
    true, false = NEIGHBOURS[way]
    proof = prove(*true)
    proof.replay()
    assert {recheck(each) for each in proof.certificates().values()} <= {"unsat"}
    assert not prove(*false)


def test_quantifiers_range_over_the_lattice_and_not_over_all_numbers():
    assert prove(has_a_half, "unit", efforts=2)
    assert not prove(has_a_half, "chain", efforts=2)
    assert not prove(has_a_half, Chain(3), efforts=2)


def test_a_hypothesis_is_not_applied_between_the_grades():
    @claim
    def two_valued(a: Degree):
        assume(forall(Degree, crisp))
        return a != a

    assert not prove(two_valued, efforts=2)
    assert contradiction(Problem.of(two_valued)) is None


def test_only_the_hypotheses_that_are_needed_count_as_used():
    @claim
    def padded(a: Degree, b: Degree, I: Implication):
        assume(idle=b == 1, residuated=residuated(I))
        return I(a, a) == 1

    assert prove(padded).used == ("residuated",)


def test_a_contradiction_names_its_hypotheses():
    @claim
    def impossible(a: Degree, b: Degree):
        assume(low=a < b, idle=b <= 1, high=b < a)
        return a == b

    assert contradiction(Problem.of(impossible)).used == ("low", "high")
    assert contradiction(Problem.of(impossible.without("high"))) is None


def test_a_certificate_that_lost_a_premise_is_not_confirmed():
    step = list(prove(laws.IP.bind(I=lukasiewicz)).certificates().values())[-1]
    assert recheck(step) == "unsat"
    last = list(prove(twice_is_enough).certificates().values())[-1]
    assert recheck(last.replace("(assert p.", "(assert true) ; "), seconds=1) != "unsat"


def forge(statement, **scope):
    return facts._fact(facts.Conclusion(statement, **scope), "forged", ())


@pytest.mark.parametrize(
    "forged",
    [
        lambda goal: kernel.assume(goal),
        lambda goal: forge(goal, domain="chain"),
        lambda goal: forge(goal, needs=frozenset([goguen.head])),
    ],
    ids=["assumes its goal", "holds on chains only", "needs a closure"],
)
def test_the_final_check_stops_a_search_that_goes_astray(forged, monkeypatch):
    monkeypatch.setattr(Attempt, "run", lambda self: forged(self.goal))
    with pytest.raises(InternalError):
        prove(all_for_some, "any")


def test_a_law_of_unknown_operators_is_not_carried_from_the_interval_to_chains():
    a, h = terms.fresh(Sort.DEGREE), terms.variable("h", Sort.UNARY)
    with pytest.raises(InternalError):
        kernel.restrict(kernel.assume(terms.for_all([a], terms.le(terms.apply(h, a), a))))


def test_only_the_kernel_makes_facts():
    package = Path(kernel.__file__).parents[1]
    making = re.compile(r"__new__\(Fact\)|\b_fact\(|__setattr__\(fact|\bRULES\[\S+\] =")
    makers = [path for path in package.rglob("*.py") if making.search(path.read_text("utf-8"))]
    assert makers == [package / "kernel" / "facts.py"]
