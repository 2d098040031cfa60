"""A true claim is proved in some way; a false one beside it is seen to take that way, and fail."""

from functools import partial

import pytest

from exactfca import (
    Attribute,
    Context,
    Degree,
    Implication,
    Modifier,
    ObjectSet,
    assume,
    claim,
    exists,
    forall,
    kernel,
    laws,
    preserves_meets,
    residuated,
    where,
)
from exactfca.claims.problem import Problem
from exactfca.explore.findings import Trials
from exactfca.explore.profiles import profile
from exactfca.kernel import encoding
from exactfca.prover import Prover, instances, sequents, tactics, theory
from exactfca.prover.attempts import Effort
from exactfca.prover.efforts import FIRST, HARD_LEMMA
from exactfca.reals import transcendental


def stated(goal, hypothesis=lambda I: I(0, 0) == I(0, 0), is_residuated=True):
    @claim
    def near(a: Degree, b: Degree, h: Modifier, I: Implication):
        assume(hypothesis(I), *[residuated(I)] * is_residuated)
        return goal(a, b, h, I)

    return near


def prelinear(I):
    return forall(Degree, lambda a, b: I(a, b) | I(b, a) == 1)


def ordered(goal):
    return stated(goal, lambda I: laws.OP(I) & laws.EP(I), is_residuated=False)


def enough(a, b, h, I):
    return b <= I(a, I.tnorm(a, b))


@claim
def reducible(R: Context, A: ObjectSet, y: Attribute, u: Attribute, a: Degree, I: Implication):
    assume(residuated(I), R[:, y] == I(a, R[:, u]), other=y != u)
    intent = R.up(A, I)
    return R.down(intent, I) == R.down(R.attribute_set(lambda w: where(w == y, 0, intent[w])), I)


@claim
def morphism(R: Context, A: ObjectSet, h: Modifier, I: Implication):
    assume(residuated(I), preserves_meets(h))
    assume(keeps=forall(Degree, lambda a, b: h(I(a, b)) == I(h(a), h(b))))
    return h(R.down(R.up(A, I), I)) == h(R).down(h(R).up(h(A), I), I)


WAYS = {
    "a point that is singled out": (
        (sequents.Sequents, "_distinguish", "any", 1),
        reducible,
        reducible.without("other"),
    ),
    "instances of a law": (
        (instances, "_with", "any", 1),
        stated(lambda a, b, h, I: I(a & b, 0) <= I(a, 0) | I(b, 0), prelinear),
        stated(lambda a, b, h, I: I(a & b, 0) <= I(a, 0) & I(b, 0), prelinear),
    ),
    "deduced laws": (
        (theory.Theory, "explore", "any", 2),
        ordered(lambda a, b, h, I: I(1, I(I(I(a, b), b), b)) <= I(a, b)),
        ordered(lambda a, b, h, I: I(1, I(I(a, b), b)) <= a),
    ),
    "a disjunct": (
        (tactics, "alternatives", "any", 1),
        stated(lambda a, b, h, I: (a == b) | (a <= I(I(a, b), b))),
        stated(lambda a, b, h, I: (a == b) | (a >= I(I(a, b), b))),
    ),
    "a midpoint": (
        (tactics, "alternatives", "unit", 1),
        stated(lambda a, b, h, I: exists(Degree, lambda c: c + c == h(a)), is_residuated=False),
        stated(lambda a, b, h, I: exists(Degree, lambda c: c + c == h(a) - 1), is_residuated=False),
    ),
    "a modifier that goes inside": (
        (theory.Theory, "_deduced", "any", 2),
        morphism,
        morphism.without("keeps"),
    ),
    "an attained t-norm": (
        (kernel, "tnorm_attained", "chain", 1),
        stated(enough, lambda I: laws.RC(I) & laws.RB(I), is_residuated=False),
        stated(enough, lambda I: laws.RC(I) & laws.I2(I), is_residuated=False),
    ),
    "an adjoint is continuous": (
        (kernel, "adjoint_is_continuous", "chain", 1),
        stated(lambda a, b, h, I: laws.RC(I)),
        stated(lambda a, b, h, I: laws.RC(I) & laws.CONT(I)),
    ),
    "a law without the bounds that follow": (
        (encoding.Encoding, "without_bounds", "unit", 1),
        laws.EP.bind(I=Implication("1 - x + x*y")),
        laws.EP.bind(I=Implication("1 - x + x*y - x*y*(1 - y)/1000")),
    ),
    "the graph of a power": (
        (transcendental, "_is_off_the_graphs", "unit", 1),
        laws.I2.bind(I=Implication("1 if x == 0 else y^x")),
        laws.I2.bind(I=Implication("1 if x == 0 else (y^x if y < 1 else 999/1000)")),
    ),
    "a scale that undoes roots": (
        (transcendental, "without_roots", "unit", 1),
        laws.EP.bind(I=Implication("min(1, sqrt(1 - x^2 + y^2))")),
        laws.EP.bind(I=Implication("min(1, sqrt(1 - x^2 + 999*y^2/1000))")),
    ),
}
# Of the second effort, only the tactic that deduces laws: the rest takes a minute to fail.
EFFORTS = (
    FIRST,
    Effort(3, (partial(tactics.exploration, most=150, steps=1000, lemma=HARD_LEMMA, then=FIRST),)),
)
# Every search makes these calls; only some arguments show that it took the way.
SIGNS = {
    "a modifier that goes inside": lambda args: args[1] == "commutation",
}


def watch(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or original(*args))
    return calls


@pytest.mark.parametrize("way", WAYS)
def test_a_false_neighbour_takes_the_same_way(way, monkeypatch):
    (owner, name, lattice, efforts), true, false = WAYS[way]

    def prove(stated):
        return any(map(Prover(Problem.of(stated, lattice)).run, EFFORTS[:efforts]))

    assert prove(true)
    calls = watch(monkeypatch, owner, name)
    assert not prove(false)
    assert any(map(SIGNS.get(way, bool), calls))


@pytest.mark.parametrize(
    ("formula", "status"), [("goguen", "proved"), ("1 if x <= y else 0", "refuted")]
)
def test_a_residuum_is_put_together_from_all_its_parts(formula, status, monkeypatch):
    calls = watch(monkeypatch, Trials, "from_parts")
    assert profile(formula, theorems=False, timeout=60).laws["RES"].status == status
    assert calls
