"""The columns of an atlas, and the checker as the expert who answers questions about them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations_with_replacement, product
from typing import Any, NamedTuple

from exactfca.algebra.implications import IMPLICATIONS
from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.algebra.operators import Implication
from exactfca.checker.briefly import decide
from exactfca.checker.checking import judge_weakened, vet
from exactfca.checker.settings import Settings
from exactfca.checker.verdicts import PROVED, REFUTED, VACUOUS, Verdict
from exactfca.claims.claim import Claim
from exactfca.claims.named_laws import law_of, open_operators
from exactfca.claims.problem import Problem
from exactfca.claims.restating import restated
from exactfca.errors import InputError
from exactfca.evaluation.unrolling import unroll
from exactfca.explore.findings import residuation
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term

Names = tuple[str, ...]
Core = tuple[Term, Term]
# What a unit of work returns. It is JSON, so that a checkpoint can hold it.
Answer = dict[str, Any]
CHAINS_TRIED = (3, 4, 5)
MAX_INSTANCES = 64


class Cases(NamedTuple):
    """A theorem serves as a premise by its cases with so many `points` in one universe.

    With a `focus`, the cases are few: each cell is 0, 1 or a degree of the conclusion, and a label
    has its core at 0, 1 or that one of the conclusion's `foci`.
    """

    points: int
    focus: int | None = None


@dataclass(frozen=True)
class Column:
    """A claim as a property of its implication. A theorem has lost its hypothesis `residuated`."""

    name: str
    claim: Claim
    subject: str

    @staticmethod
    def of(claim: Claim) -> Column:
        if not claim.free_implication and len(open_operators(claim)) == 1:
            claim = _of_an_implication(claim)
        if not (subject := claim.free_implication):
            raise InputError(f"{claim.name} is no law of one operator, so is no column")
        claim = claim.without(*residuation(claim))
        vet(claim)
        problem = Problem.of(claim)
        if problem.known or any(v.sort is Sort.PARAMETER for v in problem.variables):
            raise InputError(
                f"{claim.name} is bound to a set, a point or a family, so is no column"
            )
        return Column(claim.name, claim, subject)

    @cached_property
    def problem(self) -> Problem:
        return Problem.of(self.claim, "chain")

    @property
    def degrees(self) -> list[Term]:
        return [term for term in self.problem.parameters.values() if term.sort is Sort.DEGREE]

    @property
    def foci(self) -> list[Term]:
        sides = (side for side in self.problem.goal.args if side.sort is Sort.DEGREE)
        return list(dict.fromkeys([terms.ONE, *self.degrees, *(s for s in sides if not s.loose)]))

    @property
    def labels(self) -> list[Term]:
        found = (term for term in self.problem.parameters.values() if term.op is Op.LABEL)
        return [label for label in found if terms.variables(label)]

    @property
    def is_law(self) -> bool:
        """Whether it speaks of degrees and maps alone, so that a hypothesis can say all of it."""
        return not (self.problem.point_sorts or self.labels)

    def premise(self, I: Term, points: int, cores: Sequence[Core], cells: Sequence[Term]) -> Term:
        """What it says of I; for a theorem, of so many points and of labels with these cores.

        If there are `cells`, the sets and relations of a theorem take no other degrees.
        """
        problem, own = self.problem, self.problem.parameters[self.subject]
        body = terms.implication(terms.conjunction(problem.premises), problem.goal)
        ends = [end for label in self.labels for end in label.args]
        body = terms.for_all([v for v in terms.variables(body) if v not in (own, *ends)], body)
        least = dict.fromkeys(problem.point_sorts, 1)
        sizes = [least, *(least | {universe: points} for universe in least)]
        bodies = [body] if self.is_law else [unroll(body, size, {}, True) for size in sizes]
        instances = (
            terms.substitute(body, {own: I, **dict(zip(ends, chain(*chosen), strict=True))})
            for body, chosen in product(bodies, product(cores, repeat=len(self.labels)))
        )
        if cells and not self.is_law:
            instances = (case for instance in instances for case in _grounded(instance, cells))
        whole = terms.conjunction(dict.fromkeys(instances))
        name = self.name if self.is_law else f"cases of {self.name}"
        return Term(Op.NAMED, Sort.TRUTH, (whole, I), name)


@dataclass(frozen=True)
class Expert:
    """Answers whether some columns imply another. The `standing` laws are assumed throughout."""

    columns: dict[str, Column]
    standing: tuple[Column, ...]
    domain: Any
    timeout: float

    def claim(self, premises: Names, conclusion: str, cases: Cases, lattice: Any = None) -> Claim:
        """That the conclusion follows from the premises, in the domain or on one of its chains."""
        column, lattice = self.columns[conclusion], lattice or self.domain
        trace = column.claim.trace()
        I, hypotheses = trace.parameters[column.subject], dict(trace.hypotheses)
        cells = [terms.ZERO, terms.ONE, *column.degrees] if cases.focus is not None else []
        for law in self._given(premises):
            premise = law.premise(I, cases.points, _cores(column, cases, lattice), cells)
            hypotheses[f"{law.name}({column.subject})"] = premise
        name = "_".join([conclusion, "from", *premises]) if premises else conclusion
        return restated(column.claim, name, trace.parameters, hypotheses, trace.goal, lattice)

    def _given(self, premises: Names) -> list[Column]:
        return [*self.standing, *(self.columns[name] for name in premises)]

    def answer(self, premises: Names, conclusion: str) -> Answer:
        """A `status`, with an `example` if it is refuted, or the `reason` why it is open."""
        column = self.columns[conclusion]
        sure = {law.name: True for law in self._given(premises) if law.is_law} | {conclusion: False}
        reason = "an implication meets the cases of the theorems that were tried, but not all"
        theorems = [law for law in self._given(premises) if not law.is_law]
        for focus in range(len(column.foci)) if theorems and column.is_law else ():
            if decide(self.claim(premises, conclusion, cases := Cases(2, focus), self.domain)):
                return {"status": PROVED, "cases": cases}
        for cases, lattice in self._tries(theorems):
            is_whole = lattice is self.domain
            claim = self.claim(premises, conclusion, cases, lattice)
            verdict = self._judge(claim, lattice, "all" if is_whole else "search")
            if is_whole and (verdict or self._is_absurd(verdict)):
                return {"status": PROVED, "cases": cases}
            if found := verdict.counterexample:
                example = self.example(found.values[column.subject], found.lattice, sure)
                if example and all(example["laws"][name] for name in premises):
                    return {"status": REFUTED, "example": example}
            elif is_whole:
                reason = verdict.reason or reason
        return {"status": "open", "reason": reason}

    def _tries(self, theorems: list[Column]) -> Iterator[tuple[Cases, Any]]:
        """A chain of the domain can only give an example, but there all labels can be listed."""
        yield Cases(1), self.domain
        if self.domain in ("chain", "any") and any(law.labels for law in theorems):
            yield from ((Cases(2), Chain(grades)) for grades in CHAINS_TRIED)
        if theorems:
            yield Cases(2), self.domain

    def _is_absurd(self, verdict: Verdict) -> bool:
        """Whether it is proved that nothing meets the premises, so that they imply everything."""
        return verdict.status == VACUOUS and verdict.proof is not None

    def named(self, name: str) -> Answer:
        return {"status": REFUTED, "example": self.example(IMPLICATIONS[name], None, {})}

    def example(self, I: Implication, lattice: Any, sure: dict[str, bool]) -> Answer | None:
        """The columns that it meets, with None for a doubt; None if it is not in the atlas."""
        from exactfca.report.formulas import spelt

        is_finite = isinstance(lattice, FiniteLattice)
        I = I.on(lattice) if is_finite and I.table is None else I

        def meets(column: Column) -> bool | None:
            if column.name in sure:
                return sure[column.name]
            claim = column.claim.bind(**{column.subject: I})
            if is_finite and not column.problem.admits(lattice):
                return None
            verdict = self._judge(claim, lattice if is_finite else "unit")
            if verdict.status == VACUOUS:
                return True
            return bool(verdict) if verdict.is_decided else None

        if not all(map(meets, self.standing)):
            return None
        rows = I.rows if is_finite else []
        table = "[" + ", ".join(f"[{', '.join(map(str, row))}]" for row in rows) + "]"
        is_known = not is_finite and IMPLICATIONS.get(I.name or "") == I
        return {
            "implication": table if is_finite else I.name if is_known else spelt(I.formula),
            "lattice": str(lattice) if is_finite else "[0,1]",
            "laws": {name: meets(column) for name, column in self.columns.items()},
        }

    def _judge(self, claim: Claim, lattice: Any, method: str = "all") -> Verdict:
        settings = Settings(lattice, method, timeout=self.timeout, cross_check=False)
        return judge_weakened(claim, settings)


def _of_an_implication(law: Claim) -> Claim:
    def asked(I: Implication) -> Any:
        return law_of(I, law)

    return Claim(asked, lattice=law.lattice).named(law.name)


def _grounded(statement: Term, degrees: Sequence[Term], count: int = 1) -> Iterator[Term]:
    """Its instances at these degrees, without the parts that have too many."""
    if statement.op is Op.AND:
        yield from (case for part in statement.args for case in _grounded(part, degrees, count))
    elif statement.op is not Op.FORALL or statement.data is not Sort.DEGREE:
        yield statement
    elif (count := count * len(degrees)) <= MAX_INSTANCES:
        yield from (case for a in degrees for case in _grounded(statement.at(a), degrees, count))


def _cores(conclusion: Column, cases: Cases, lattice: Any) -> list[Core]:
    """No hypothesis can speak of all labels, but on one chain. So take those that may matter."""
    ends = combinations_with_replacement((terms.ZERO, terms.ONE), 2)
    if cases.focus is not None:
        own, degrees = [], [conclusion.foci[cases.focus]]
    elif isinstance(lattice, Chain):
        return [*combinations_with_replacement(map(terms.constant, lattice), 2)]
    else:
        own, degrees = [(t.args[0], t.args[1]) for t in conclusion.labels], conclusion.foci
    at_degrees = [(degree, end) for degree in degrees for end in (degree, terms.ONE)]
    return list(dict.fromkeys([*own, *at_degrees, *ends]))


def common_domain(columns: Sequence[Column], lattice: Any) -> Any:
    """The lattices on which every column has a meaning. Each question is asked on these."""
    domains = [Problem.of(column.claim, lattice or "chain").domain for column in columns]
    if lattice is None:
        domains += [Problem.of(column.claim).domain for column in columns]
        domains = ["chain" if domain == "any" else domain for domain in domains]
    if finite := {domain for domain in domains if isinstance(domain, FiniteLattice)}:
        if len(finite) > 1 or "unit" in domains:
            raise InputError("the laws of an atlas must have a lattice in common")
        return finite.pop()
    is_open = all(c.problem.admits(Chain(n)) for c in columns for n in CHAINS_TRIED)
    if "unit" in domains or not (is_open or lattice):
        return "unit"
    return "chain" if "chain" in domains else "any"
