"""A claim made ready for the engines: its terms, its domain, and what is already fixed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import sympy

from exactfca.algebra.adjoints import closed_tnorm, tnorm_value
from exactfca.algebra.domains import Domain, condition_of
from exactfca.algebra.lattices import UNIT, Chain, Element, FiniteLattice
from exactfca.algebra.operators import Implication, Operator, TNorm
from exactfca.claims.claim import Claim
from exactfca.claims.pinning import Pins
from exactfca.errors import InputError, unknown_name
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.numbers.degrees import InternalSymbol, literal
from exactfca.runtime import deadline

DOMAINS = {
    "chain": "[0,1] and every evenly spaced finite chain on which the operators are closed",
    "unit": "[0,1]",
    "any": "every complete lattice",
}
_POSITIVE = InternalSymbol("degree", positive=True)
CONTINUITY_SECONDS = 3
_RESIDUATION = ("OP", "I2", "EP", "RC")


@dataclass(frozen=True, eq=False)
class Problem:
    """In each lattice of the domain, and for all values of the variables that meet the
    conditions and the hypotheses, the goal holds.

    `conditions` come with the types: a <= b for the core of a label, a family's `where`, and
    u != 0 for a symbol that is declared positive.
    `universes` and `lattices` hold those that are fixed, but for the main lattice, and `known` maps
    each bound cell, such as R(x1, y2), and each bound point to its value.

    The hypotheses and the goal have their definitions written out, and `written` maps each back to
    what the user wrote. `steps` and `lemmas` are the user's help with the proof; they are no part
    of the statement.
    """

    parameters: dict[str, Term]
    hypotheses: dict[str, Term]
    goal: Term
    domain: Domain = "chain"
    conditions: tuple[Term, ...] = ()
    universes: dict[Sort, tuple[Any, ...]] = field(default_factory=dict)
    known: dict[Term, Term] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    kinds: dict[str, Any] = field(default_factory=dict)
    written: dict[Term, Term] = field(default_factory=dict)
    steps: tuple[Term, ...] = ()
    lemmas: tuple[Claim, ...] = ()
    lattices: dict[Sort, FiniteLattice] = field(default_factory=dict)

    @staticmethod
    def of(claim: Claim, lattice: Any = None) -> Problem:
        """The problem of a claim, on the lattice that is asked for or else on the claim's own."""
        are_chains_asked = lattice == "chain"
        lattice = claim.lattice if lattice is None else lattice
        trace = claim.trace()
        written = {terms.lowered(t): t for t in (*trace.hypotheses.values(), trace.goal)}
        hypotheses = {name: terms.lowered(term) for name, term in trace.hypotheses.items()}
        pins = Pins(trace, claim.kinds, lattice)
        stated = (*written, *pins.known.values())
        everything = list(terms.subterms(*stated, *trace.parameters.values()))
        _vet_symbols([term for term in everything if term.op is Op.VARIABLE])
        domain, notes = _domain(lattice, everything, list(terms.subterms(*stated)), pins)
        conditions = tuple(filter(None, map(condition_of, everything)))
        said = trace.parameters, hypotheses, terms.lowered(trace.goal)
        problem = Problem(
            *said,
            domain,
            conditions,
            pins.universes,
            pins.known,
            notes,
            claim.kinds,
            written,
            trace.steps,
            claim.using,
            pins.lattices,
        )
        is_family = any(operator.parameters for operator in problem.operators)
        if isinstance(domain, FiniteLattice) and not is_family:
            problem.fit_into(domain)
        if domain != "chain":
            return problem
        if not are_chains_asked and _speaks_of_continuity(*stated):
            return problem.on_unit_interval("every map on a finite chain is continuous")
        implications = problem.implications_with_tnorm
        if not all(map(_is_right_continuous, implications)):
            return problem.on_unit_interval(
                "a finite chain may give another t-norm to an implication "
                "that is not known to be right-continuous"
            )
        return replace(problem, notes=(*notes, *problem._demands_on_chains()))

    def on_unit_interval(self, reason: str) -> Problem:
        """The problem without its finite chains, and with a note that says why."""
        kept = (note for note in self.notes if note not in self._demands_on_chains())
        return replace(self, domain="unit", notes=(*kept, f"finite chains are left out: {reason}"))

    def _demands_on_chains(self) -> Iterator[str]:
        if any(degree not in (0, 1) for degree in self.constants):
            yield "a chain must also hold the degrees that are given"
        if self.implications_with_tnorm:
            yield "a chain must also be closed under the t-norm on [0,1]"

    @property
    def premises(self) -> tuple[Term, ...]:
        return *self.conditions, *self.hypotheses.values()

    @cached_property
    def subterms(self) -> list[Term]:
        return list(terms.subterms(*self.premises, self.goal, *self.known.values()))

    @cached_property
    def variables(self) -> list[Term]:
        return [term for term in self.subterms if term.op is Op.VARIABLE]

    @cached_property
    def operators(self) -> list[Operator]:
        """The given operators, arithmetic on degrees among them."""
        return list(dict.fromkeys(term.data for term in self.subterms if term.op is Op.GIVEN))

    @cached_property
    def implications_with_tnorm(self) -> list[Any]:
        """The given implications whose t-norm is used."""
        heads = (term.args[0] for term in self.subterms if term.op is Op.TNORM)
        return [head.data for head in heads if isinstance(head.data, Implication)]

    @cached_property
    def constants(self) -> list[Any]:
        """The degrees that are named; a lattice belongs to the domain only if it holds them."""
        return [t.data for t in self.subterms if t.op is Op.CONSTANT and t.sort is Sort.DEGREE]

    @cached_property
    def point_sorts(self) -> list[Sort]:
        """The sorts of points whose number can matter."""
        said = *self.premises, self.goal, *self.known.values()
        used = [sort for sort in terms.base_sorts(*said) if sort.is_universe]
        return sorted(used, key=lambda sort: (sort.name or "", sort is Sort.ATTRIBUTE))

    def admits(self, lattice: FiniteLattice) -> bool:
        """Whether the lattice holds every constant and is closed under every given operator."""
        try:
            self.fit_into(lattice)
        except InputError:
            return False
        return True

    def fit_into(self, lattice: FiniteLattice) -> None:
        """InputError, with the reason, unless the lattice is admitted."""
        for constant in self.constants:
            lattice.index(constant)
        for operator in self.operators:
            operator.indices(lattice)
        for I in self.implications_with_tnorm:
            _fit_tnorm(I, lattice)


def _speaks_of_continuity(*statements: Term) -> bool:
    """Whether the statements mention continuity.

    Continuity does not count where it is one of the four laws that make a formula residuated.
    """

    def without_residuation(term: Term) -> Term | None:
        if term.op is not Op.AND:
            return None
        laws = {(part.data, part.args[1:]): part for part in term.args if part.op is Op.NAMED}
        implied = [
            law
            for (name, subjects), law in laws.items()
            if name == "RC"
            and subjects[0].op is Op.GIVEN
            and all((other, subjects) in laws for other in _RESIDUATION)
        ]
        rest = [part for part in term.args if part not in implied]
        return terms.rewrite(terms.conjunction(rest), without_residuation) if implied else None

    if not any(term.op is Op.CONTINUOUS for term in terms.subterms(*statements)):
        return False
    rest = (terms.rewrite(statement, without_residuation) for statement in statements)
    return any(term.op is Op.CONTINUOUS for term in terms.subterms(*rest))


def _is_right_continuous(I: Implication) -> bool:
    """Whether a formula is shown to be right-continuous in its second argument.

    Then the infimum that defines its t-norm is attained, and is the same on a closed chain.
    """
    from exactfca.kernel.heads import is_right_continuous

    with deadline.attempt(CONTINUITY_SECONDS):
        return is_right_continuous(I.head)
    return False


def _fit_tnorm(I: Any, lattice: FiniteLattice) -> None:
    """InputError unless the t-norm of I on the lattice is its t-norm on [0,1].

    Where a formula is not right-continuous, an infimum over a chain is not that over [0,1].
    """
    T = closed_tnorm(I) or TNorm(lambda a, b: tnorm_value(I, *map(literal, (a, b))), lattice)
    table, top = T.indices(lattice), len(lattice) - 1
    if I.formula is None:
        return
    for a, row in enumerate(I.indices(lattice)):
        for b in range(len(lattice)):
            if table[a][b] != next((c for c, value in enumerate(row) if b <= value), top):
                raise InputError(
                    f"the t-norm of {I} on {lattice} is not its t-norm on [0,1]; "
                    "to mean the first, restrict the implication to the chain with .on(...)"
                )


def describe(domain: Domain) -> str:
    """The domain in words."""
    return DOMAINS[domain] if isinstance(domain, str) else str(domain)


def _vet_symbols(variables: list[Term]) -> None:
    """InputError if two symbols share a name, or one is declared, say, an integer.

    A report tells symbols apart by name, and the engines know no integers or rationals.
    """
    seen = set()
    for variable in variables:
        if isinstance(variable.data, str) and variable.sort is not Sort.PARAMETER:
            continue
        if (name := str(variable.data)) in seen:
            raise InputError(
                f"two different symbols are called {name}; rename one. "
                "A parameter of a family is never the same symbol as a degree"
            )
        seen.add(name)
        if not getattr(variable.data, "assumptions0", {}).items() <= _POSITIVE.assumptions0.items():
            raise InputError(
                f"the symbol {name} stands for any degree, so it may be declared real, "
                "nonnegative or positive, and nothing else; state the rest with assume"
            )


def _domain(
    asked: Any, everything: list[Term], used: list[Term], pins: Pins
) -> tuple[Domain, tuple[str, ...]]:
    """The lattices that a claim is about, and notes on how they were chosen.

    A table fixes the domain, as does whatever lives off chains; numbers need a chain.
    """
    asked = "unit" if asked is UNIT else asked
    if not isinstance(asked, FiniteLattice) and asked not in list(DOMAINS):
        raise unknown_name("lattice", asked, DOMAINS)
    main = [term for term in everything if term.sort.codomain is Sort.DEGREE]
    owners = [t.data for t in main if t.op is Op.GIVEN or isinstance(t.data, Element)]
    fixed = [owner.lattice for owner in owners if owner.lattice is not UNIT]
    fixed += [held for held in pins.held if held is not UNIT and not isinstance(held, Chain)]
    fixed += pins.tabulated
    lattices = list(dict.fromkeys([asked, *fixed] if isinstance(asked, FiniteLattice) else fixed))
    if len(lattices) > 1:
        raise InputError(f"a claim has one lattice, not both {lattices[0]} and {lattices[1]}")
    numeric = next(filter(None, map(_needs_numbers, used)), None)
    if lattices:
        if numeric and not isinstance(lattices[0], Chain):
            raise InputError(f"{numeric} is about numbers, and has no meaning on {lattices[0]}")
        if asked == "unit":
            raise InputError(f"the claim is bound to a table on {lattices[0]}, not on [0,1]")
        return lattices[0], ()
    if asked == "any" and numeric:
        return "chain", (f"{numeric} is about numbers, so this is checked on chains only",)
    return asked, ()


def _needs_numbers(term: Term) -> str | None:
    if term.op is Op.LABEL:
        return "a label"
    if term.op is Op.GIVEN and term.data.lattice is UNIT:
        return term.data.name or "arithmetic on degrees"
    if term.op in (Op.RELATION, Op.CONTINUOUS):
        return "arithmetic on degrees" if term.op is Op.RELATION else "continuity"
    is_degree = term.op is Op.CONSTANT and term.sort is Sort.DEGREE
    if is_degree and isinstance(term.data, sympy.Expr) and term.data not in (0, 1):
        return f"the degree {term.data}"
    return None
