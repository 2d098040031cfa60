"""The laws that the operators of a problem are known to obey, each proved when first wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache

from exactfca import kernel
from exactfca.claims import laws
from exactfca.claims.claim import Claim
from exactfca.errors import Undecided
from exactfca.kernel import Fact, Unconfirmed, heads
from exactfca.kernel.domains import Setting, closure
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import formulas, lemmas, store
from exactfca.prover.adjoints import laws_of_tnorm
from exactfca.prover.commutations import commutations
from exactfca.prover.instances import is_law_of
from exactfca.prover.lemmas import Subjects
from exactfca.prover.polarity import EITHER, FALLING, RISING, Variance
from exactfca.prover.products import Residuation

Deduce = Callable[[Term, "Theory"], Fact | None]

_OF_IMPLICATIONS = (
    *(lemmas.implication_monotony, lemmas.false_premise, lemmas.true_premise),
    *(laws.OP, laws.CB, laws.GAL, laws.EP),
)
_OF_TNORMS = (lemmas.tnorm_monotony, lemmas.tnorm_boundary, laws.commutative, laws.associative)
_OF_PAIRS = (laws.adjoint, lemmas.detachment_below, laws.LI)
_OF_ADJOINTS = (laws.adjoint, lemmas.exact_adjunction)
_OF_VARIETIES = (
    *(lemmas.contraction, lemmas.double_negation, lemmas.divisibility, lemmas.prelinearity),
    *(lemmas.product_keeps_meets, lemmas.implication_keeps_joins),
    lemmas.implication_reverses_meets,
)
_OF_LABELS = (lemmas.label_core, lemmas.label_outside_core, lemmas.label_rises, lemmas.label_falls)
_OF_FORMULAS = (lemmas.keeps_zero, lemmas.keeps_one, lemmas.shrinks, lemmas.grows)
_OF_HEDGES = (lemmas.hedge_of_hedge, lemmas.hedge_of_product, lemmas.hedge_of_two_hedges)
_DIRECTIONS: dict[Sort, dict[Claim, Sequence[Variance]]] = {
    Sort.UNARY: {laws.monotone: (RISING,), laws.antitone: (FALLING,)},
    Sort.BINARY: {
        lemmas.implication_monotony: (FALLING, RISING),
        lemmas.tnorm_monotony: (RISING, RISING),
        laws.I1: (FALLING, EITHER),
        laws.I2: (EITHER, RISING),
    },
}


class Theory:
    """Some assumptions, and the laws that they give to the operators.

    `deduce` proves laws of unknown operators; without it, only the `known` ones are at hand.
    """

    def __init__(
        self,
        assumed: Sequence[Term],
        operators: Sequence[Term],
        setting: Setting,
        seconds: float,
        deduce: Deduce | None = None,
        known: Sequence[Fact] = (),
    ) -> None:
        self.assumed, self.heads, self.setting = assumed, operators, setting
        self.seconds, self.deduce, self.deduced = seconds, deduce, list(known)
        self.explored: set[Term] = set()
        self.establish = cache(self._establish)
        self.variance = cache(self._variance)
        self.laws = cache(self._laws)

    def with_assumed(self, assumed: Sequence[Term], operators: Sequence[Term]) -> Theory:
        """A theory that knows what this one has deduced, and deduces nothing itself."""
        return Theory(assumed, operators, self.setting, self.seconds, None, self.deduced)

    @cached_property
    def pairs(self) -> list[Residuation]:
        """The implications that are residuated, each with its t-norm."""
        operators = (h for h in self.heads if h.op is not Op.GIVEN or not h.data.is_arithmetic)
        binary = [head for head in operators if head.sort is Sort.BINARY]
        found = []
        for I in dict.fromkeys(h.args[0] if h.op is Op.TNORM else h for h in binary):
            others = [T for T in binary if T is not I and T.op is not Op.TNORM]
            pairs = (self._pair(I, T) for T in (terms.tnorm(I), *others))
            if pair := next(filter(None, pairs), None):
                found.append(pair)
        return found

    def _pair(self, I: Term, T: Term) -> Residuation | None:
        if I.op is Op.GIVEN:
            # The t-norm of a formula takes long to find, and these two rule most formulas out.
            telling = (self.establish(law, Subjects(I, I)) for law in (laws.OP, laws.EP))
            if not (heads.is_given(T) and all(telling)):
                return None
        elif T not in self.heads:
            return None
        axioms = []
        for axiom in lemmas.AXIOMS:
            if not (fact := self._prove(axiom, Subjects(I, T))):
                return None
            axioms.append(fact)
        return store.residuation(I, T, axioms)

    def _establish(self, law: Claim, subjects: Subjects) -> Fact | None:
        fact = self._prove(law, subjects)
        return fact and store.portable(fact, *filter(None, subjects))

    def _prove(self, law: Claim, subjects: Subjects) -> Fact | None:
        statement = lemmas.statement(law, subjects)
        spoken_of = heads.applied_in(statement)
        if not all(map(heads.is_given, spoken_of)):
            return self._infer(law.name, statement, self.deduce)
        operators = map(heads.operator_of, spoken_of)
        has_table = any(operator and operator.formula is None for operator in operators)
        domain = self.setting.domain if has_table else "unit"
        return formulas.law_of(law.name, statement, domain, self.seconds)

    def explore(self, deduce: Deduce, goal: Term) -> None:
        """Deduce the familiar laws that the assumptions give to each unknown operator."""
        for statement in commutations(goal):
            if statement not in self.explored:
                self._deduced("commutation", statement, deduce)
                self.explored.add(statement)
        paired = {head: pair for pair in self.pairs for head in (pair.I, pair.T)}
        for head in self.heads:
            if head.op is Op.VARIABLE and head.sort is Sort.BINARY and head not in self.explored:
                pair = paired.get(head)
                wanted: Sequence[Claim] = () if pair else _OF_IMPLICATIONS
                if pair and head is pair.I:
                    has_more = any(is_law_of(law, pair) for law in self._beyond_residuation)
                    wanted = _OF_VARIETIES if has_more else ()
                for law in wanted:
                    subjects = Subjects(head, pair.T if pair else head)
                    self._infer(law.name, lemmas.statement(law, subjects), deduce)
                self.explored.add(head)

    def _infer(self, name: str, statement: Term, deduce: Deduce | None) -> Fact | None:
        if statement in self.assumed:
            return kernel.assume(statement)
        for known in self.deduced:
            if known.statement is statement:
                return known
        spoken_of = heads.applied_in(*self._general)
        unknowns = (head for head in heads.applied_in(statement) if head.op is Op.VARIABLE)
        if not deduce or any(head not in spoken_of for head in unknowns):
            return None
        return self._deduced(name, statement, deduce)

    @cached_property
    def _general(self) -> list[Term]:
        """The assumptions that speak of operators alone, and of no set or point."""
        return [statement for statement in self.assumed if not terms.has_points(statement)]

    def _deduced(self, name: str, statement: Term, deduce: Deduce) -> Fact | None:
        theory = (*self._general,), self.setting, self.seconds, (*self.deduced,)
        if fact := _deduction(name, statement, deduce, *theory):
            self.deduced.append(fact)
        return fact

    def _variance(self, head: Term) -> Sequence[Variance] | None:
        if head.op is Op.LABEL:
            b = head.args[1]
            return (RISING,) if b is terms.ONE or terms.eq(b, terms.ONE) in self.assumed else None
        if head not in self.heads:
            return None
        for pair in self.pairs if head.op is not Op.GIVEN else ():
            if head in (pair.I, pair.T):
                return (FALLING if head is pair.I else RISING, RISING)
        if (known := self._without_formula(head)) is not None:
            return (RISING, RISING) if lemmas.tnorm_monotony in known else None
        subjects = Subjects.alone(head)
        is_modifier = head.op is Op.VARIABLE and head.sort is Sort.UNARY
        if is_modifier and lemmas.statement(laws.monotone, subjects) not in self.assumed:
            self.deduced += _found(self._of_hedge(laws.monotone, head, p) for p in self.pairs)
        # A map that keeps 1 falls only if it is constant.
        keeps_one = (
            is_modifier and terms.eq(terms.apply(head, terms.ONE), terms.ONE) in self.assumed
        )
        for law, variance in _DIRECTIONS.get(head.sort, {}).items():
            if not (keeps_one and law is laws.antitone) and self.establish(law, subjects):
                return variance
        return None

    def _laws(self, head: Term) -> list[Fact]:
        """What stands in for the definition of an operator."""
        if head.op is Op.LABEL:
            domain = "unit" if self.setting.domain == "unit" else "chain"
            return _found(formulas.law_of_label(law, head, domain) for law in _OF_LABELS)
        for pair in self.pairs:
            if head is pair.I:
                return [pair.law(law) for law in _OF_IMPLICATIONS]
            if head is pair.T:
                return [pair.law(law) for law in (*_OF_TNORMS, *_OF_PAIRS)]
        if known := self._without_formula(head):
            return [*known.values(), *self.laws(head.args[0])]
        if head.op is Op.TNORM and not closure(head):
            defining = [kernel.tnorm_is_below(head), kernel.tnorm_is_greatest(head)]
            if (continuous := terms.continuous(head.args[0], "right")) in self.assumed:
                defining.append(kernel.tnorm_attained(head, kernel.assume(continuous)))
            return defining
        variance = self.variance(head)
        if not heads.is_given(head) or head.sort not in _DIRECTIONS:
            return []
        if head.sort is Sort.UNARY:
            wanted = [*_DIRECTIONS[Sort.UNARY], *_OF_FORMULAS]
        else:
            wanted = [*_OF_IMPLICATIONS, *_OF_TNORMS]
            wanted += [laws.I1, laws.I2] if variance and EITHER in variance else []
        facts = [self.establish(law, Subjects.alone(head)) for law in wanted]
        if head.op is Op.TNORM:
            facts += [self.establish(law, Subjects(head.args[0], head)) for law in _OF_ADJOINTS]
        return _found(facts)

    def _without_formula(self, head: Term) -> dict[Claim, Fact] | None:
        """The laws of the t-norm of a formula, if that t-norm has no formula."""
        if not heads.is_given(head) or heads.operator_of(head):
            return None
        is_formula = self.setting.domain == "unit" and head.args[0].data.formula is not None
        return laws_of_tnorm(head, self.seconds) if is_formula else {}

    @cached_property
    def _beyond_residuation(self) -> list[Term]:
        axioms = {fact.statement for pair in self.pairs for fact in pair.axioms}
        residuated = {pair.I for pair in self.pairs if pair.I.op is Op.GIVEN}
        return [a for a in self.assumed if a not in axioms and not _is_law_of(a, residuated)]

    def usable(self, unfolded: frozenset[Term], goal: Term) -> list[Fact]:
        """The assumptions, and laws of the operators that stay folded."""
        assumed = self.assumed if set(self.heads) <= unfolded else self._beyond_residuation
        assumed = [statement for statement in assumed if not _is_law_of(statement, unfolded)]
        folded = [head for head in heads.applied_in(goal, *assumed) if head not in unfolded]
        folded += [p.I for p in self.pairs if p.T in folded and p.I not in folded] if folded else []
        known = [law for head in folded for law in self.laws(head)]
        return [*map(kernel.assume, assumed), *known, *self.deduced]

    def rules(self, pair: Residuation | None, goal: Term) -> list[Fact]:
        """The assumptions, and laws of the other operators, for use within a residuated pair."""
        if pair is None:
            return self.usable(frozenset(), goal)
        facts = [kernel.assume(statement) for statement in self._beyond_residuation]
        for head in heads.applied_in(goal, *self._beyond_residuation):
            if head not in (pair.I, pair.T):
                facts += self.laws(head)
                is_modifier = head.sort is Sort.UNARY and head.op is not Op.LABEL
                if is_modifier and self.variance(head) == (RISING,):
                    facts += _found(self._of_hedge(law, head, pair) for law in _OF_HEDGES)
        return [fact for fact in (*facts, *self.deduced) if fact.holds_in(self.setting)]

    def _of_hedge(self, law: Claim, h: Term, pair: Residuation) -> Fact | None:
        premises = []
        for premise in lemmas.PREMISES[law]:
            subjects = Subjects(pair.I, h=h) if premise is lemmas.distribution else Subjects(h=h)
            if not (fact := self.establish(premise, subjects)):
                return None
            premises.append(fact)
        return store.law_of_pair(pair, law, h, *premises)

    def continuity(self, statement: Term) -> Fact | None:
        I = statement.args[0]
        if I.op is Op.VARIABLE and I.sort is Sort.BINARY and statement.data == "right":
            for T in terms.tnorm(I), *(head for head in self.heads if head.sort is Sort.BINARY):
                if fact := self._infer("", lemmas.statement(laws.adjoint, Subjects(I, T)), None):
                    return kernel.adjoint_is_continuous(I, T, fact)
        with suppress(Undecided, Unconfirmed):
            return kernel.by_continuity(statement, self.setting.domain)
        return None


@lru_cache(256)
def theory_of(
    assumed: tuple[Term, ...],
    operators: tuple[Term, ...],
    setting: Setting,
    seconds: float,
    deduce: Deduce | None,
) -> Theory:
    """The one theory that all goals with these assumptions share, with what it has proved."""
    return Theory(assumed, operators, setting, seconds, deduce)


@lru_cache(512)
def _deduction(
    name: str,
    law: Term,
    deduce: Deduce,
    assumed: tuple[Term, ...],
    setting: Setting,
    seconds: float,
    known: tuple[Fact, ...],
) -> Fact | None:
    """Claims with the same laws of their operators share what follows from those."""
    operators = heads.applied_in(law, *assumed)
    fact = deduce(law, Theory(assumed, operators, setting, seconds, None, known))
    return fact and kernel.lemma(name, fact)


def _found(facts: Iterable[Fact | None]) -> list[Fact]:
    return list(filter(None, facts))


def _is_law_of(statement: Term, operators: Iterable[Term]) -> bool:
    """Whether it is a closed statement about these operators, which adds nothing to them."""
    spoken_of = heads.applied_in(statement)
    is_law = statement.op is Op.FORALL and heads.is_closed_statement(statement)
    return is_law and bool(spoken_of) and {*spoken_of} <= {*operators}
