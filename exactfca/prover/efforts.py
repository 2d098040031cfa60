"""The efforts: which tactics are tried on an obligation, in what order and with what budgets."""

from collections.abc import Sequence
from functools import partial

from exactfca.prover import interval, tactics
from exactfca.prover.attempts import Effort, Tactic
from exactfca.prover.chasing import Reach, portfolio

DEEP_STEPS = 200_000
MAX_CASES_ON_ARRAYS = 20_000_000


def brief(seconds: float, steps: int, facts: tuple[int, ...], *more: Tactic) -> Effort:
    """The cheap tactics, and then `more`. `facts` bounds saturation at each breadth."""
    light_saturation = partial(tactics.light_saturation, facts=facts[0])
    further_steps = steps if steps > 200 else 0
    rows = (
        tactics.evaluation,
        tactics.continuity,
        partial(tactics.all_values, most=MAX_CASES_ON_ARRAYS, only_on_arrays=True),
        partial(tactics.arithmetic, facts=facts[0]),
        tactics.intervals,
        partial(tactics.deduction, steps=min(steps, 200)),
        partial(tactics.without_residuum, tactic=light_saturation),
        partial(tactics.cases, steps=min(steps, 100), tries=16 if further_steps else 0, splits=2),
        partial(tactics.laws_of_maps, steps=steps),
        light_saturation,
        partial(tactics.without_residuum, tactic=partial(tactics.saturation, facts=facts)),
        partial(tactics.irredundant_deduction, steps=further_steps),
        partial(tactics.deduction, steps=further_steps),
        partial(tactics.saturation, facts=facts),
    )
    return Effort(seconds, rows + more)


# For lemmas, which the tactics of the main efforts ask for.
LEMMA = brief(0.5, 150, (40,))
HARD_LEMMA = brief(
    0.5,
    500,
    (300, 300),
    partial(tactics.blind_instances, most=40, steps=500),
    partial(tactics.other_statements, effort=LEMMA),
)
_FOR_CONTINUITY = Reach(16, 80, 0.02), Reach(20, 80, 0, (interval.density,))
CHASE_LEMMAS = tactics.LemmaEfforts(
    quick=Effort(1, (partial(tactics.chase, reaches=[Reach(7, 30, 0.02, ())]),)),
    patient=Effort(
        1,
        (
            partial(tactics.chase, reaches=_FOR_CONTINUITY),
            partial(tactics.saturation, facts=(40,)),
            tactics.laws_of_arithmetic,
        ),
    ),
)

_FIRST_ON_UNIT = (
    partial(tactics.inner_point, most=2, with_z3=False),
    tactics.operator_witness,
    partial(
        tactics.operator_laws,
        exploring=Reach(20, 80),
        before=[Reach(14, 60, 0.02)],
        after=[Reach(30, 100)],
        lemmas=CHASE_LEMMAS,
    ),
)
FIRST = Effort(
    1,
    (
        partial(tactics.on_unit, tactics=_FIRST_ON_UNIT),
        *brief(1, 3000, (800, 300)).tactics,
        partial(tactics.blind_instances, most=20, steps=2000),
        partial(tactics.other_statements, effort=LEMMA),
    ),
)


def _thorough(
    seconds: float,
    steps: int,
    facts: tuple[int, int],
    instances: int,
    exploring: Reach,
    reaches: Sequence[Reach],
) -> Effort:
    """The costly tactics. `facts` bounds saturation at the least breadth, and at the others."""
    narrow, broad = facts
    rows = (
        tactics.continuity,
        tactics.intervals,
        partial(tactics.arithmetic, facts=narrow),
        partial(tactics.all_values, most=narrow),
        partial(tactics.all_grades, most=narrow),
        partial(tactics.inner_point, most=2),
        tactics.operator_witness,
        partial(tactics.operator_laws, exploring=exploring, after=reaches, lemmas=CHASE_LEMMAS),
        partial(tactics.completion, with_pair=steps, without=steps // 30),
        partial(tactics.exploration, most=instances, steps=steps, lemma=HARD_LEMMA, then=FIRST),
        partial(tactics.irredundant_deduction, steps=steps),
        partial(tactics.deduction, steps=steps),
        partial(tactics.laws_of_maps, steps=steps // 3),
        partial(tactics.cases, steps=steps // 30, tries=60, splits=4),
        partial(tactics.saturation, facts=(narrow,)),
        partial(tactics.deep_deduction, steps=DEEP_STEPS if steps < DEEP_STEPS else 0),
        partial(tactics.saturation, facts=(0, broad)),
        tactics.quantifiers,
        partial(tactics.completion, with_pair=0, without=steps // 3),
        partial(tactics.saturation, facts=(0, 0, broad)),
        partial(tactics.other_statements, effort=HARD_LEMMA),
    )
    return Effort(seconds, rows)


EFFORTS = (
    FIRST,
    _thorough(3, 30_000, (5000, 3000), 150, Reach(20, 80), portfolio(50, 160, 0.05)),
    _thorough(10, 200_000, (25_000, 15_000), 600, Reach(50, 200), portfolio(200, 500, 0.3)),
)

# For a contradiction among the hypotheses: where none is suspected, and where one is.
GLANCE = Effort(
    0.5,
    (
        tactics.evaluation,
        partial(tactics.arithmetic, facts=25),
        partial(tactics.saturation, facts=(25,)),
    ),
)
FOR_CONTRADICTIONS = Effort(1, (partial(tactics.all_grades, most=200), *FIRST.tactics))
