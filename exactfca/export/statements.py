"""The statement of a claim: its binders, its hypotheses and its conclusion."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from exactfca.algebra.labels import is_unknown_label
from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.claims.problem import Problem
from exactfca.evaluation.carriers import cell
from exactfca.export import concrete, prelude
from exactfca.export.declarations import Declarations
from exactfca.export.formulas import ATOM, RELATION
from exactfca.export.frames import STANDING, Frame, Structure, structure_of
from exactfca.export.names import Names
from exactfca.export.notation import Notation
from exactfca.kernel import domains
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term

MAX_LINE = 90


class Hypothesis(NamedTuple):
    """`statement` is what the kernel assumes, and `written` is what the user wrote."""

    name: str
    statement: Term
    written: Term


def user_names(problem: Problem) -> list[str]:
    """What the user has called parameters, symbols, universes and lattices."""
    variables = terms.variables(*problem.parameters.values(), *problem.variables)
    sorts = terms.base_sorts(*variables, *problem.premises, problem.goal)
    return [*problem.parameters, *(str(v.data) for v in variables), *(s.name or "" for s in sorts)]


class Statement:
    """A claim as the binders, hypotheses and conclusion of a Lean theorem.

    `proved` has the statements of a proof. On a finite lattice they may need more tables.
    """

    def __init__(
        self, problem: Problem, declarations: Declarations, proved: Iterable[Term] = ()
    ) -> None:
        self.problem, self.names = problem, Names(prelude.declared())
        self.labels = {t: name for name, t in problem.parameters.items() if is_unknown_label(t)}
        self.parameters = self._parameters()
        self.texts = {
            term: self.names.own(self.labels.get(term) or str(term.data), "_")
            for term in self.parameters
        }
        for label in self.labels:
            self.texts |= {
                end: f"{self.texts[label]}.{e}" for end, e in zip(label.args, "ab", strict=True)
            }
        self.cores = {terms.le(*label.args): f"{self.texts[label]}.core" for label in self.labels}
        conditions = [
            ("range", c) for c in dict.fromkeys(problem.conditions) if c not in self.cores
        ]
        self.hypotheses = [
            Hypothesis(self.names.own(f"h_{name}", "_"), terms.plain(t), problem.written.get(t, t))
            for name, t in (*conditions, *problem.hypotheses.items())
        ]
        self.goal = problem.written.get(problem.goal, problem.goal)
        self.given = {
            head: self.names.own(f"h_given_{head.data}", "_")
            for head in dict.fromkeys(map(terms.head_of, problem.known))
        }
        self.frame = self._frame(declarations, proved)

    def _parameters(self) -> list[Term]:
        """What is quantified: real parameters first, then the claim's own, then other symbols."""
        own = self.problem.parameters.values()
        cores = {end for label in self.labels for end in label.args}
        found = dict.fromkeys([*own, *terms.variables(*own), *self.problem.variables])
        free = [t for t in found if t in self.labels or (t.op is Op.VARIABLE and t not in cores)]
        return sorted(free, key=lambda term: term.sort is not Sort.PARAMETER)

    def _frame(self, declarations: Declarations, proved: Iterable[Term]) -> Frame:
        problem, domain = self.problem, self.problem.domain
        stated = [*self.parameters, *problem.premises, problem.goal, *problem.known.values()]
        structure = max(map(structure_of, stated))
        structure = max(structure, Structure(domains.is_ordered(domain)))
        frame = Frame(declarations, {}, structure, is_unit=domain == "unit")
        frame.sizes = {sort: len(points) for sort, points in problem.universes.items()}
        frame.lattices = dict(problem.lattices)
        needs = dict.fromkeys(p for p in terms.subterms(*stated) if p in domains.closure(p))
        if isinstance(domain, FiniteLattice):
            frame.lattices[Sort.DEGREE] = domain
            everything = frozenset(needs).union(*map(domains.closure, proved))
            frame.closed = {need: None for need in everything if domains.is_closed(domain, need)}
        elif domain == "chain":
            asked = frozenset().union(*map(domains.closure, stated)) - domains.EVEN
            frame.closed = dict.fromkeys(domains.EVEN)
            for number, need in enumerate(filter(asked.__contains__, needs), 1):
                frame.closed[need] = self.names.own(f"closed_{number}", "_")
        frame.types = self.fixed_types(frame, frame.sizes, frame.lattices)
        sorts = [*terms.base_sorts(*stated), Sort.DEGREE]
        for sort in sorted(sorts, key=lambda sort: sort.name is None):
            if (sort.is_lattice or sort.is_universe) and sort not in frame.types:
                letters = STANDING.get(sort, "") + ("MN" if sort.is_lattice else "UVW")
                frame.types[sort] = (
                    self.names.own(sort.name, "_") if sort.name else self.names.letter(letters)
                )
        return frame

    @staticmethod
    def fixed_types(
        frame: Frame, sizes: Mapping[Sort, int], lattices: Mapping[Sort, FiniteLattice]
    ) -> dict[Sort, str]:
        types = {sort: f"Fin {size}" for sort, size in sizes.items()}
        for sort, lattice in lattices.items():
            is_scale = sort is Sort.DEGREE and frame.structure is Structure.Scale
            is_scale &= isinstance(lattice, Chain)
            types[sort] = concrete.lattice_type(frame.declarations, lattice, is_scale)
        return types

    def notation(self, frame: Frame | None = None) -> Notation:
        frame = frame or self.frame
        notation = Notation(frame, Names([*self.names.taken, *frame.types.values()]))
        notation.texts = dict(self.texts)
        return notation

    def closures(self, frame: Frame) -> dict[str, str]:
        """The hypotheses that keep to the chains on which the claim's operators are closed."""
        found = {}
        for need, name in (self.frame.closed or {}).items():
            if name:
                notation = self.notation(frame)
                degrees = [*map(terms.fresh, need.sort.arguments)]
                notation.texts |= {degree: notation.names.letter("abc") for degree in degrees}
                bound = "".join(f"∀ {binder[1:-1]}, " for binder in notation.binders(degrees))
                exact = notation.exact(terms.apply(need, *degrees), ATOM)
                found[name] = f"{bound}IsDegree {frame.main} {exact}"
        return found

    def bound_values(self, frame: Frame) -> dict[str, str]:
        """The hypotheses that say which table or point a bound parameter is."""
        notation, known = self.notation(frame), self.problem.known

        def value(head: Term) -> str:
            if not head.sort.arguments:
                return notation(known[head])
            return notation.table(head.sort, lambda at: notation.entry(known[cell(head, at)]))

        return {name: f"{self.texts[head]} = {value(head)}" for head, name in self.given.items()}

    def premises(self, frame: Frame) -> dict[str, str]:
        """All that is assumed, by name and in order."""
        write = self.notation(frame)
        hypotheses = {h.name: write(h.written) for h in self.hypotheses}
        return self.closures(frame) | self.bound_values(frame) | hypotheses

    @property
    def domain_class(self) -> str | None:
        """The class that says which scales are meant."""
        if self.frame.structure is not Structure.Scale or self.frame.is_fixed(Sort.DEGREE):
            return None
        return "UnitInterval" if self.frame.is_unit else "EvenlySpaced"

    def type_of(self, parameter: Term, frame: Frame) -> str:
        return f"Label {frame.main}" if parameter in self.labels else frame.type_of(parameter.sort)

    def binders(self) -> list[str]:
        """A line for the types, one for the parameters, and one for each hypothesis."""
        frame = self.frame
        types = frame.binders(frame.types)
        if self.domain_class:
            types[0] += f" [{self.domain_class} {frame.main}]"
        parameters = " ".join(
            f"({' '.join(self.texts[parameter] for parameter in alike)} : {kind})"
            for kind, alike in groupby(self.parameters, lambda p: self.type_of(p, frame))
        )
        premises = [f"({name} : {text})" for name, text in self.premises(frame).items()]
        lattices = sum(sort.is_lattice for sort in frame.ranging(frame.types))
        lines = [" ".join(types[:lattices]), " ".join(types[lattices:]), parameters, *premises]
        return [line for line in lines if line]

    @property
    def conclusion(self) -> str:
        """A long conjunction has a line for each part."""
        write = self.notation()
        if len(whole := write(self.goal)) <= MAX_LINE or self.goal.op is not Op.AND:
            return whole
        return " ∧\n      ".join(write(part, RELATION) for part in self.goal.args)
