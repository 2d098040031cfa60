"""Proofs that use [0,1], and their false neighbours."""

import runpy
from pathlib import Path
from unittest.mock import Mock

import pytest
from sympy import Rational

from exactfca import Implication, check, goedel, goguen, kernel, lukasiewicz, ordinal_sum
from exactfca.claims.loading import load
from exactfca.claims.problem import Problem
from exactfca.export.files import export
from exactfca.logic.terms import apply, le
from exactfca.prover import Prover, chasing, inverses, operator_witnesses, tactics
from exactfca.prover.attempts import Effort
from exactfca.prover.breakpoints import by_intervals
from exactfca.prover.chasing import Reach
from exactfca.prover.derived import arbitrary_degrees
from exactfca.prover.efforts import CHASE_LEMMAS, FIRST
from exactfca.prover.formulas import pointwise_question
from exactfca.prover.jumps import Jumps

HERE = Path(__file__).parent
CLAIMS = runpy.run_path(str(HERE / "interval_claims.py"))
STILL_OPEN = {"proved_divisible_pseudo_tnorm_commutes"}
# A true claim, a rule that its proof needs, and a false claim near it.
NEIGHBOURS = [
    ("density", "dense", "density"),
    ("fixed_point", "intermediate_value", "fixed_point"),
    ("two_maps_cross", "intermediate_value", "fixed_point_from_one_side"),
    ("bound_reaches_the_end", "persists", "bound_reaches_the_end"),
    ("suprema_are_kept", "in_the_limit", "suprema_are_kept"),
    ("composition", "composed", "composition"),
    ("one_sided_composition", "composed_on_one_side", "one_sided_composition"),
    ("continuous_on_both_sides", "two_sided", "continuous_on_both_sides"),
    ("continuous_in_one_argument", "separately_continuous", "continuous_on_both_sides"),
    ("bijection_is_continuous", "without_gaps", "surjection_is_continuous"),
    ("adjoint_is_left_continuous", "without_jumps", "strict_map_is_continuous"),
    ("sum_given_by_equation", "agreeing", "sum_given_by_inequality"),
    ("section_is_right_continuous", "sectionwise", "residuum_is_continuous"),
]
QUICK = [
    *("supremum_from_below", "infima_are_reversed", "inverse_is_bijection", "square_roots"),
    *("strong_negation_is_strict", "idempotent_acts_as_meet", "dual_is_right_continuous"),
    *("left_continuity_gives_adjunction", "natural_negation_is_strong_or_jumps"),
]
CHASE_ALONE = Effort(
    1,
    (lambda attempt: tactics.chase(attempt, chasing.portfolio(20, 80, 0), CHASE_LEMMAS),),
)
SHORTCUTS = Effort(
    1,
    (
        tactics.operator_witness,
        lambda attempt: tactics.operator_laws(
            attempt, Reach(14, 60), CHASE_LEMMAS, [], [Reach(14, 60)]
        ),
    ),
)


def proof_of(claim, lattice=None, effort=FIRST):
    return Prover(Problem.of(claim, lattice)).run(effort)


@pytest.mark.parametrize(("true", "rule", "false"), NEIGHBOURS)
def test_a_false_neighbour_takes_the_same_way_and_is_not_proved(true, rule, false, monkeypatch):
    proof = proof_of(CLAIMS[f"true_{true}"], effort=CHASE_ALONE)
    assert rule in {step.rule for step in proof.steps()}
    assert {fact.domain for fact in proof.facts} == {"unit"}
    proof.replay()
    reaches, attempt = [], chasing.Chasing.attempt

    def watched(self, reach: Reach):
        reaches.append(reach)
        return attempt(self, reach)

    monkeypatch.setattr(chasing.Chasing, "attempt", watched)
    assert not proof_of(CLAIMS[f"false_{false}"], effort=CHASE_ALONE)
    assert set(chasing.portfolio(20, 80, 0)) <= set(reaches)


@pytest.mark.parametrize("name", QUICK)
def test_a_theorem_of_the_books_is_proved(name):
    check(CLAIMS[f"true_{name}"], method="prove", timeout=300).proof.replay()


@pytest.mark.parametrize("name", ["density", "fixed_point", "square_roots"])
def test_what_needs_the_interval_is_not_proved_of_every_chain(name):
    claim = CLAIMS[f"true_{name}"]
    assert not proof_of(claim, "chain", CHASE_ALONE)
    assert check(claim, lattice="chain").status == "refuted"


def test_the_chase_serves_on_any_chain():
    claim = CLAIMS["true_uninorm_is_conjunctive_or_disjunctive"]
    (fact,) = proof_of(claim, "chain", CHASE_ALONE).facts
    assert kernel.replay(fact).domain == "chain"


@pytest.mark.parametrize(
    ("true", "owner", "way", "false"),
    [
        ("adjoint_is_left_continuous", Jumps, "by_adjoint", "adjoint_is_right_continuous"),
        ("slope_bounds_jumps", Jumps, "by_slope", "slope_bounds_jumps"),
        ("negation_is_undone", operator_witnesses, "candidates", "negation_is_undone"),
        ("residuum_exchanges", inverses, "derive", "residuum_exchanges"),
    ],
)
def test_a_shortcut_proves_a_claim_and_not_its_neighbour(true, owner, way, false, monkeypatch):
    taken = Mock(side_effect=getattr(owner, way))
    monkeypatch.setattr(owner, way, lambda *arguments: taken(*arguments))
    proof_of(CLAIMS[f"true_{true}"]).replay()
    assert taken.called
    taken.reset_mock()
    assert not proof_of(CLAIMS[f"false_{false}"], effort=SHORTCUTS)
    assert taken.called


@pytest.mark.parametrize(
    ("last", "is_proved"), [(goguen, True), (Implication("1 - x + x*y^2"), False)]
)
def test_a_formula_is_taken_between_its_breakpoints(last, is_proved):
    ends = [Rational(k, 4) for k in range(5)]
    I = ordinal_sum(list(zip(ends, ends[1:], [lukasiewicz, goguen, goedel, last], strict=False)))
    x, y, z = arbitrary_degrees(3)
    goal = le(*(apply(I.head, p, apply(I.head, q, z)) for p, q in ((x, y), (y, x))))
    assert bool(by_intervals(pointwise_question(goal, [], "unit"), [], 60)) == is_proved


def test_lean_accepts_each_rule_of_the_interval(lean):
    names = dict.fromkeys([*(true for true, _, _ in NEIGHBOURS), "convex_combination"])
    verdicts = [check(CLAIMS[f"true_{name}"], method="prove", timeout=300) for name in names]
    used = {step.rule for verdict in verdicts for step in verdict.proof.steps()}
    homes = {"exactfca.kernel.continuity", "exactfca.kernel.interval"}
    assert {name for name, rule in kernel.RULES.items() if rule.__module__ in homes} <= used
    exports = [*map(export, verdicts)]
    assert [part["reason"] for part in exports if part["body"] is None] == []
    assert lean(exports) == {}


@pytest.mark.slow
def test_twelve_of_the_thirteen_hard_claims_are_decided(reference):
    claims = [c for c in load(str(reference / "hard_claims.py")) if c.name not in STILL_OPEN]
    methods = {"proved": "prove", "refuted": "search"}
    truths = [claim.name.partition("_")[0] for claim in claims]
    for claim, truth in zip(claims, truths, strict=True):
        assert check(claim, method=methods[truth], timeout=300).status == truth, claim.name
    assert len(claims) == 12
