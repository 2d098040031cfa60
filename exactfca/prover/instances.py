"""Natural deduction with an instance or two of a law supposed beforehand.

A law such as prelinearity helps at degrees that no match with the goal would suggest. An instance
a <= b is supposed as the factor I(a, b), which is 1, so the search uses it once and stays small.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, combinations_with_replacement, islice, permutations, product

from exactfca import kernel
from exactfca.kernel import Fact, heads
from exactfca.logic import terms
from exactfca.logic.terms import ONE, ZERO, Op, Sort, Term
from exactfca.prover.clauses import Clause, clauses
from exactfca.prover.contexts import Context
from exactfca.prover.deduction import Deduction
from exactfca.prover.derived import inequality, left, right
from exactfca.prover.matching import Binding
from exactfca.prover.products import Residuation

Instance = tuple[Clause, Binding]
STEPS = 300
POOL = 12


def derive(
    goal: Term, pair: Residuation, facts: Sequence[Fact], most: int, steps: int
) -> Fact | None:
    """The inequality `goal`, if some of the `most` simplest instances lead to it."""
    laws = [fact for fact in facts if is_law_of(fact.statement, pair)]
    rules = [fact for fact in facts if fact not in laws]
    simplest = list(islice(_instances(goal, pair, laws), most))
    contexts = {
        law: Context([*rules, *(f for f in laws if f is not law and _is_unary(f))], pair, goal)
        for law in laws
    }
    for count in 1, 2, 3:
        few = simplest[: most // count**3]
        for chosen in islice(combinations_with_replacement(few, count), most):
            budget = max(STEPS, steps // len(few)) if count == 1 else STEPS
            if fact := _with(chosen, goal, pair, contexts[chosen[0][0].fact], budget):
                return fact
    return None


def _is_unary(law: Fact) -> bool:
    """A law of one degree, such as double negation, is cheap enough to use freely."""
    return all(len(clause.variables) == 1 for clause in clauses(law))


def is_law_of(statement: Term, pair: Residuation) -> bool:
    """Whether it is universal in degrees, and speaks of nothing but the pair."""
    is_universal = statement.op is Op.FORALL and statement.data is Sort.DEGREE
    is_of_degrees = not terms.has_points(statement)
    return is_universal and is_of_degrees and {*heads.applied_in(statement)} <= {pair.I, pair.T}


def _with(
    chosen: Sequence[Instance], goal: Term, pair: Residuation, context: Context, steps: int
) -> Fact | None:
    units = [_as_unit(law.justify(values), pair) for law, values in chosen]
    widened = reduce(pair.times, units, kernel.reflexive(goal.args[0]))
    fact = Deduction(steps).derive(terms.le(right(widened), goal.args[1]), context)
    return fact and inequality(widened, fact)


def _as_unit(fact: Fact, pair: Residuation) -> Fact:
    """From a <= b: 1 <= I(a, b)."""
    if left(fact) is ONE:
        return fact
    return pair.to_residual(pair.starting_at(pair.product([left(fact), ONE]), fact))


def _instances(goal: Term, pair: Residuation, laws: Sequence[Fact]) -> Iterator[Instance]:
    pool = _pool(goal, pair)
    telling = [clause for law in laws for clause in clauses(law) if _is_telling(clause, pair)]
    for size in range(1, len(pool) + 1):
        for law in telling:
            for chosen in permutations(pool[:size], len(law.variables)):
                if pool[size - 1] in chosen:
                    yield law, dict(zip(law.variables, chosen, strict=True))


@lru_cache(1024)
def _is_telling(law: Clause, pair: Residuation) -> bool:
    """Whether it is a plain inequality that residuation alone does not give."""
    if law.conditions or law.conclusion.op is not Op.LE:
        return False
    general = terms.for_all(law.variables, law.conclusion)
    return not Deduction(STEPS).derive(general, Context([], pair, general))


def _pool(goal: Term, pair: Residuation) -> list[Term]:
    """The degrees in the goal, smallest first; then some that are built from its atoms."""

    def degrees(term: Term) -> list[Term]:
        parts = terms.subterms(term, into_binders=False)
        return [part for part in parts if part.sort is Sort.DEGREE]

    inside = sorted(
        (t for t in degrees(goal) if t not in (ZERO, ONE)), key=lambda t: len(degrees(t))
    )
    atoms = [degree for degree in inside if degrees(degree) == [degree]]
    built = [terms.apply(pair.I, *sides) for sides in product(atoms, [ZERO])]
    built += [bound(*two) for two in combinations(atoms, 2) for bound in (terms.join, terms.meet)]
    return list(dict.fromkeys([*inside, ZERO, *built]))[:POOL]
