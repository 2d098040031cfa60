"""Witnesses, the laws of a claim's own maps, and the user's steps and lemmas."""

import pytest

from exactfca import (
    Degree,
    FuzzySet,
    Implication,
    Map,
    Point,
    Relation,
    Universe,
    assume,
    check,
    claim,
    compose,
    crisp,
    exists,
    forall,
    have,
    implies,
    inf,
    laws,
    load_claim,
    residuated,
    subproduct,
    subsethood,
    sup,
    where,
)
from exactfca.claims.loading import library
from exactfca.claims.problem import Problem
from exactfca.prover import (
    Prover,
    cases,
    clauses,
    efforts,
    guesses,
    maps,
    redundancy,
    sequents,
    simplifying,
    solutions,
    starts,
    witnesses,
)

X, Y, Z = map(Universe, "XYZ")
Sets = FuzzySet[X]


def prove(stated, lattice="any"):
    return Prover(Problem.of(stated, lattice)).attempt(0)


def shipped(name):
    return load_claim(name)


@claim
def has_greatest_subsolution(Q: Relation[X, Y], S: Relation[X, Z], I: Implication):
    assume(residuated(I))

    def fits(R):
        return compose(Q, R, I) <= S

    Relations = Relation[Y, Z]
    return exists(
        Relations, lambda G: fits(G) & forall(Relations, lambda R: implies(fits(R), R <= G))
    )


@claim
def has_a_solution(Q: Relation[X, Y], S: Relation[X, Z], I: Implication):
    assume(residuated(I))
    return exists(Relation[Y, Z], lambda R: compose(Q, R, I) == S)


@claim
def row_is_an_intent(R: Relation[X, Y], x: Point[X], I: Implication):
    assume(residuated(I))
    return exists(Sets, lambda A: R.up(A, I) == R[x, :])


@claim
def any_set_is_an_intent(R: Relation[X, Y], B: FuzzySet[Y], x: Point[X], I: Implication):
    assume(residuated(I))
    return exists(Sets, lambda A: R.up(A, I) == B & R[x, :])


def by_test(yes, no):
    @claim
    def tested(A: Sets, B: Sets):
        assume(where(A <= B, yes, no) == 1)
        return A <= B

    return tested


def graded(is_shift_closed):
    @claim
    def keeps_subsethood(M: Map[Sets, Degree], A: Sets, B: Sets, I: Implication):
        def closure(C):
            return inf(Sets, lambda D: D, such_that=lambda D: (M(D) == 1) & (C <= D))

        assume(residuated(I))
        if is_shift_closed:
            assume(forall(Degree, Sets, lambda a, C: implies(M(C) == 1, M(I(a, C)) == 1)))
        return subsethood(A, B, I) <= subsethood(closure(A), closure(B), I)

    return keeps_subsethood


def from_upper(conclusion):
    @claim
    def extensive(E: Relation[X, X], x: Point[X], z: Point[X], I: Implication):
        assume(residuated(I), forall(Sets, lambda A: A <= compose(E, A, I)))
        return conclusion(E, x, z)

    return extensive


def best_solution(size):
    @claim
    def solvability(Q: Relation[X, Y], S: Relation[X, Z], I: Implication):
        assume(residuated(I))

        def solves(R):
            image = compose(Q, R, I)
            return I.tnorm(subsethood(image, S, I), subsethood(S, image, I))

        return size(S, compose(Q, subproduct(Q.T, S, I), I), I) <= sup(Relation[Y, Z], solves)

    return solvability


def generated(kind):
    @claim
    def by_core(R: Relation[X, Y], D: FuzzySet[Y], I: Implication):
        assume(residuated(I), kind(D), forall(Y, lambda y: (D[y] == 0) | (D[y] != 0)))
        intent = R.concept(D, I).intent
        return R.down(FuzzySet[Y](lambda y: where(intent[y] == 1, 1, 0)), I) <= R.down(D, I)

    return by_core


def near(degree):
    @claim
    def has_near_extent(R: Relation[X, Y], Q: Relation[X, Y], B: FuzzySet[Y], I: Implication):
        assume(residuated(I))

        def alike(P, S):
            return subsethood(P, S, I) & subsethood(S, P, I)

        A = R.down(B, I)
        nearest = sup(Sets, lambda C: alike(A, C), such_that=lambda C: Q.concept(C, I).extent == C)
        return degree(alike(R, Q), I) <= nearest

    return has_near_extent


# What each way calls, a true claim that needs it, and a false one beside it.
WAYS = {
    "a residual as witness": (solutions, "_isolated", has_greatest_subsolution, has_a_solution),
    "a graded point as witness": (witnesses, "_built", row_is_an_intent, any_set_is_an_intent),
    "an infimum as witness": (
        witnesses,
        "_extreme",
        shipped("tarski"),
        shipped("tarski").without("monotone"),
    ),
    "a graded point in a law": (
        guesses,
        "graded_point",
        shipped("comes_from_a_context"),
        shipped("crisp_connection_comes_from_a_context"),
    ),
    "one point of an infimum": (
        simplifying,
        "_at_one_point",
        shipped("proposition_1"),
        shipped("proposition_1").without("residuated").assuming(NP=laws.NP),
    ),
    "a map made unknown": (
        maps,
        "_laws",
        shipped("fixed_points_have_suprema"),
        shipped("fixed_points_have_suprema").without("I1"),
    ),
    "the direction of a map": (
        maps,
        "directions",
        shipped("multi_adjoint_closure"),
        shipped("multi_adjoint_closure_is_identity"),
    ),
    "a law at single points": (
        maps,
        "_at_graded_points",
        from_upper(lambda E, x, z: E[x, x] == 1),
        from_upper(lambda E, x, z: E[x, z] == 1),
    ),
    "the best term of a supremum": (
        sequents,
        "maximisers",
        best_solution(subsethood),
        best_solution(lambda S, image, I: subsethood(image, S, I)),
    ),
    "a law that follows from others": (
        redundancy,
        "_follows",
        shipped("cut_is_sound"),
        shipped("multiplication_without_hedge_is_sound"),
    ),
    "a crisp factor": (
        sequents.Sequents,
        "_each_case",
        generated(crisp),
        generated(lambda D: D <= D),
    ),
    "a term of a supremum of sets": (
        cases.Cases,
        "_by_term",
        near(lambda a, I: a),
        near(lambda a, I: I(I(a, 0), 0)),
    ),
    "a test that must hold": (clauses, "_needs_its_test", by_test(1, 0), by_test(0, 1)),
    "a shift of the goal": (starts, "_shifted", graded(True), graded(False)),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_false_neighbour_takes_the_same_way(way, monkeypatch):
    owner, name, true, false = WAYS[way]
    proof = prove(true)
    proof.replay()
    assert not proof.oracles
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or original(*args))
    assert not prove(false)
    assert calls


def test_an_infimum_over_the_degrees_is_not_attained():
    @claim(lattice="unit")
    def positive():
        return inf(Degree, lambda a: a, such_that=lambda a: a > 0) > 0

    assert not any(map(Prover(Problem.of(positive)).attempt, range(2)))


def with_step(step, goal):
    @claim(lattice="any")
    def stepped(a: Degree, b: Degree, I: Implication):
        assume(residuated(I))
        have(step(a, b, I))
        return goal(a, b, I)

    return stepped


def test_a_false_step_proves_nothing():
    stated = with_step(lambda a, b, I: a <= b, lambda a, b, I: I(a, b) == 1)
    prover = Prover(Problem.of(stated))
    assert prover.attempt(0) is None
    assert [str(part) for part in prover.open] == ["a ≤ b"]
    assert "step 1 is not proved" in prover.obstacle
    assert check(stated) == "refuted"


def test_a_false_step_does_not_stand_in_the_way_of_a_true_claim():
    proof = prove(with_step(lambda a, b, I: a <= b, lambda a, b, I: a & I(1, b) <= b))
    assert proof.used == ("residuated",)


@claim
def closure_is_monotone(R: Relation[X, Y], A: Sets, B: Sets, I: Implication):
    assume(residuated(I), A <= B)
    return R.concept(A, I).extent <= R.concept(B, I).extent


@claim
def closure_is_antitone(R: Relation[X, Y], A: Sets, B: Sets, I: Implication):
    assume(residuated(I), B <= A)
    return R.concept(A, I).extent <= R.concept(B, I).extent


def by_lemma(lemma, order):
    @claim(lattice="any", using=[lemma])
    def elsewhere(Q: Relation[Z, X], C: FuzzySet[Z], D: FuzzySet[Z], J: Implication):
        assume(residuated(J))
        low, high = (C & D, C)[::order]
        return Q.concept(low, J).extent <= Q.concept(high, J).extent

    return elsewhere


def test_a_lemma_is_used_at_other_universes_and_operators():
    proof = prove(by_lemma(closure_is_monotone, 1))
    proof.replay()
    cited = {step.arguments[0] for step in proof.steps() if step.rule == "lemma"}
    assert "closure_is_monotone" in cited


def test_a_false_lemma_is_not_used():
    prover = Prover(Problem.of(by_lemma(closure_is_antitone, -1)))
    assert prover.attempt(0) is None
    assert "the lemma closure_is_antitone is not proved" in prover.obstacle


def test_a_lemma_of_chains_is_not_used_on_every_lattice():
    @claim(using=[shipped("prelinearity")])
    def again(a: Degree, b: Degree, I: Implication):
        assume(residuated(I))
        return I(b, a) | I(a, b) == 1

    assert prove(again, "chain")
    assert not prove(again, "any")


def test_the_library_on_any_lattice_replays_with_no_solver():
    theorems = [each for topic in library().values() for each in topic if each.expect is None]
    problems = [Problem.of(theorem, "any") for theorem in theorems]
    proofs = [Prover(problem).run(efforts.FIRST) for problem in problems if problem.domain == "any"]
    proofs = [proof for proof in proofs if proof]
    for proof in proofs:
        proof.replay()
    assert len(proofs) > 80
    assert [proof.problem.goal for proof in proofs if proof.oracles] == []
