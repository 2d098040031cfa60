"""The facts of a proof without its detours: what was assumed and then proved is just proved."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from exactfca.kernel import Fact
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term

_Known = Mapping[Term, "Step"]
_Values = Mapping[Term, Term]
CONGRUENCE = "equal arguments"


class Step:
    """A fact at some `values` of its variables, whose `known` assumptions have steps of their own.

    Its sources are read on demand.
    """

    def __init__(self, fact: Fact, known: _Known, values: _Values, reader: Reader) -> None:
        self.fact, self._known, self._values, self._reader = fact, known, values, reader
        self.rule, self.statement = fact.rule, terms.substitute(fact.statement, values)
        self.arguments: tuple[Any, ...] = tuple(
            terms.substitute(argument, values) if isinstance(argument, Term) else argument
            for argument in fact.arguments
        )
        own = frozenset(terms.substitute(p, values) for p in fact.assumptions.difference(known))
        self.assumptions: frozenset[Term] = own.union(*(s.assumptions for s in known.values()))

    @cached_property
    def sources(self) -> tuple[Step, ...]:
        known = self._known
        if self.rule in ("discharge", "deny"):
            known = {p: step for p, step in known.items() if p is not self.fact.arguments[0]}
        return tuple([self._reader.step(s, known, self._values) for s in self.fact.sources])

    @property
    def is_comparison(self) -> bool:
        return self.statement.op in (Op.LE, Op.EQ)

    def origin(self) -> Step:
        """The law or assumption that it is an instance, a part or a consequence of."""
        step = self
        while step.rule in ("specialise", "conjunct", "modus_ponens", "restrict", "at_sorts"):
            step = step.sources[0]
        return step

    def parts(self) -> Iterator[Step]:
        if self.rule != "conjoin":
            yield self
        for source in self.sources if self.rule == "conjoin" else ():
            yield from source.parts()

    def below(self) -> list[Step]:
        """It and the steps that it rests on, without the proofs of laws."""
        found, seen = [self], {self}
        for step in found:
            if step.rule != "lemma" or step is self or not step.is_law:
                new = [source for source in dict.fromkeys(step.sources) if source not in seen]
                seen.update(new)
                found += new
        return found

    @property
    def is_user_step(self) -> bool:
        """Whether it is a step that the claim states with `have`."""
        return self.rule == "lemma" and self.arguments[0] == "step"

    def stored_proof(self) -> tuple[dict[Term, Term], Step] | None:
        """For a law from the store: the operators of its theorem, each with the one that it is
        used at, and the proof for those."""
        use, premises = self.sources[0], 0
        while use.rule == "modus_ponens":
            use, premises = use.sources[0], premises + 1
        if use.rule != "specialise" or use.sources[0].rule != "lemma":
            return None
        proof, operators = use.sources[0].sources[0], {}
        for value in use.arguments[1:]:
            if proof.rule != "generalise":
                return None
            operators[proof.arguments[0]], proof = value, proof.sources[0]
        for _ in range(premises):
            proof = proof.sources[0]
        return operators, proof

    @cached_property
    def is_law(self) -> bool:
        """Whether it is a lemma that a reader knows or can look up: one that the claim is `using`,
        an axiom, a theorem of the store, or a law of given formulas."""
        if self.rule != "lemma" or self.is_user_step:
            return False
        if self.arguments[0] in (*self._reader.lemmas, CONGRUENCE):
            return True
        is_of_points = terms.has_points(self.statement)
        if is_of_points or self.statement.op is not Op.FORALL:
            return False
        origin = self.sources[0].origin()
        has_unknown = any(variable.sort.arguments for variable in terms.variables(self.statement))
        return not has_unknown or origin.rule == "assume" or origin.is_law


class Reader:
    """Turns facts into steps; equal steps are one object. `lemmas` are the names of the user's."""

    def __init__(self, lemmas: Collection[str]) -> None:
        self.lemmas = lemmas
        self._steps: dict[object, Step] = {}

    def step(self, fact: Fact, known: _Known, values: _Values) -> Step:
        while detour := _detour(fact):
            fact, premises, more = detour
            proved = {p: self.step(premise, known, values) for p, premise in premises.items()}
            known, values = {**known, **proved}, {**values, **more}
        if fact.rule == "assume" and fact.statement in known:
            return known[fact.statement]
        if fact.rule == "generalise":
            values = {v: value for v, value in values.items() if v is not fact.arguments[0]}
        needed = {p: step for p, step in known.items() if p in fact.assumptions}
        key = fact, frozenset(needed.items()), frozenset(values.items())
        if key not in self._steps:
            self._steps[key] = _shortened(Step(fact, needed, values, self))
        return self._steps[key]


def _detour(fact: Fact) -> tuple[Fact, dict[Term, Fact], _Values] | None:
    """If it applies an implication that was just proved, perhaps of an unknown map: the proof of
    the conclusion, a fact for each premise, and the map."""
    premises, values = [], {}
    while fact.rule == "modus_ponens":
        fact, premise = fact.sources
        premises.append(premise)
    if fact.rule == "specialise" and fact.sources[0].rule == "generalise":
        given = fact.arguments[1:]
        is_fixed = not any(map(terms.role_of, terms.variables(*given)))
        if len(given) == 1 and given[0].sort.arguments and is_fixed:
            variable, fact = fact.sources[0].arguments
            values = {variable: given[0]}
    known = {}
    for premise in reversed(premises):
        if fact.rule != "discharge":
            return None
        assumed, fact = fact.arguments
        known[assumed] = premise
    return (fact, known, values) if known or values else None


def _shortened(step: Step) -> Step:
    """The step without an introduction or an elimination that is undone at once."""
    if step.rule not in ("conjunct", "symmetric", "specialise", "generalise"):
        return step
    source = step.sources[0]
    if (step.rule, source.rule) == ("conjunct", "conjoin"):
        return source.sources[step.arguments[1]]
    is_undone = source.rule in ("symmetric", "generalise", "specialise")
    return (
        source.sources[0] if is_undone and source.sources[0].statement is step.statement else step
    )
