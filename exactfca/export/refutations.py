"""The theorem that a claim is false: its general statement fails at the counterexample."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.claims.problem import Problem
from exactfca.evaluation.carriers import Frozen, cell
from exactfca.evaluation.evaluator import Evaluator
from exactfca.export import evaluating
from exactfca.export.arithmetic import closed_on_unit
from exactfca.export.declarations import Declarations
from exactfca.export.frames import Structure
from exactfca.export.known_values import KnownValues
from exactfca.export.names import Names, Unexportable
from exactfca.export.scopes import Scopes, argument, projection
from exactfca.export.statements import Statement
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.terms import Sort, Term
from exactfca.refuter.counterexample import Counterexample
from exactfca.refuter.models import Model
from exactfca.refuter.oracle import ORACLE
from exactfca.refuter.presentation import Presentation
from exactfca.refuter.sizes import Size


def refutation(problem: Problem, example: Counterexample, declarations: Declarations) -> str:
    """What follows the theorem's name: the negated statement, and its proof."""
    statement = Statement(problem, declarations)
    is_finite = isinstance(example.lattice, FiniteLattice)
    if is_finite and statement.frame.is_unit:
        raise Unexportable("its counterexample lies on a finite chain, and the claim is on [0,1]")
    statement.frame.uses_finiteness = True
    if not is_finite:
        statement.frame.structure = Structure.Scale
    instance = Instance(statement, _evaluator(statement, example))
    proof = instance.by_evaluation() if is_finite else instance.by_arithmetic()
    lines = "\n      ".join(statement.binders())
    stated = f"∀ {lines},\n      {statement.conclusion}" if lines else f"({statement.conclusion})"
    return f" :\n    ¬ {stated} := {proof}"


def _evaluator(statement: Statement, example: Counterexample) -> Evaluator:
    """The values that are shown, for each universe and lattice that the statement binds."""
    sorts = [sort for sort in statement.frame.types if sort is not Sort.DEGREE]
    others: Any = {s: example.lattices.get(str(s), Chain(2)) for s in sorts if s.is_lattice}
    size = Size({sort: example.size.get(sort, 1) for sort in sorts if sort.is_universe})
    shown = Presentation(statement.problem, Model(example.lattice, size, {}, Frozen(others)))
    return shown.evaluator(shown.read_back(example.values), ORACLE)


class Instance:
    """A statement at the lattices, sizes and values of an evaluator."""

    def __init__(self, statement: Statement, evaluator: Evaluator) -> None:
        self.statement, self.evaluator, general = statement, evaluator, statement.frame
        sizes, chosen = evaluator.sizes, evaluator.carriers.lattices.items()
        lattices = {sort: lattice for sort, lattice in chosen if isinstance(lattice, FiniteLattice)}
        types = {Sort.DEGREE: "RealUnit"} | statement.fixed_types(general, sizes, lattices)
        # The statement keeps its general definitions, and only the values are tables.
        self.frame = replace(general, types=types, closed=None)
        self.concrete = replace(self.frame, sizes=sizes, lattices=lattices)
        self.claimed = statement.names.own("claimed", "_")

    def _constant(self, term: Term) -> Term:
        """The value of a degree, a point or a cell. What the claim does not use may be anything."""
        if terms.head_of(term) not in (*self.statement.problem.variables, *self.statement.given):
            return (
                terms.constant(0, term.sort) if term.sort.is_universe else terms.bottom(term.sort)
            )
        return terms.constant(self.evaluator(term), term.sort)

    def _definitions(self, core: str | None) -> list[str]:
        """A `let` for each parameter. `core` proves that the core of a label is in order."""
        statement, write = self.statement, self.statement.notation(self.concrete)

        def entry(parameter: Term, at: tuple[Any, ...]) -> str:
            return write.entry(self._constant(cell(parameter, at)))

        lines = []
        for parameter in statement.parameters:
            if parameter in statement.labels:
                ends = [*map(self._constant, parameter.args)]
                proof = core or self._ordered(ends)
                value = f"⟨{', '.join(map(write.entry, ends))}, {proof}⟩"
            elif not parameter.sort.arguments:
                value = write.entry(self._constant(parameter))
            elif core is None and parameter.sort.is_operator:
                value = write(self._operator(parameter))
            else:
                value = write.table(parameter.sort, partial(entry, parameter))
            kind = statement.type_of(parameter, self.frame)
            lines.append(f"let {statement.texts[parameter]} : {kind} := {value}")
        return lines

    def _ordered(self, ends: list[Term]) -> str:
        scopes = Scopes(self.concrete, Names(self.statement.names.taken), {})
        proof = scopes.finished(KnownValues(scopes, {}).proof(terms.le(*ends)))
        return proof.replace("\n", "\n    ")

    def _operator(self, parameter: Term) -> Term:
        degrees = [*map(terms.fresh, parameter.sort.arguments)]
        value = self.evaluator.values.get(parameter)
        if value is not None and not hasattr(value, "head"):
            raise Unexportable(f"the value of {parameter} is no formula")
        return terms.abstraction(degrees, terms.ZERO) if value is None else value.head

    def _applied(self, domain: str, premises: list[str]) -> str:
        """The general statement at the counterexample, with the proofs of its premises."""
        statement, given = self.statement, []
        for sort in statement.frame.ranging(statement.frame.types):
            given += [argument(self.frame.types[sort]), "_", *["_"] * sort.is_universe]
            given += [domain] * (sort is Sort.DEGREE and bool(statement.domain_class))
        given += [statement.texts[parameter] for parameter in statement.parameters]
        return " ".join([f"@{self.claimed}", *given, *premises])

    def deciding(self, name: str, stated: str) -> list[str]:
        """Tactics that define the parameters as tables, and then decide a statement about them."""
        lines = self._definitions("by decide +kernel")
        tactic = evaluating.tactic(self.frame, "\n".join([*lines, stated]))
        return [*lines, f"have {name} : {stated} := by\n    {tactic}"]

    def by_evaluation(self) -> str:
        statement, problem = self.statement, self.statement.problem
        whole = terms.conjunction([*problem.premises, problem.goal])
        is_general = Sort.DEGREE not in statement.frame.lattices
        evaluating.require_small(self.concrete, terms.plain(whole), rounds=is_general)
        premises = [*statement.premises(self.frame).values()]
        checked = [*premises, f"¬ ({statement.notation(self.frame)(statement.goal)})"]
        stated = " ∧\n      ".join(f"({part})" for part in checked)
        name = statement.names.own("checked", "_")
        proofs = [name + projection(place, len(checked)) for place in range(len(checked))]
        even = "⟨by simp only [IsDegree]; decide +kernel⟩"
        lines = [f"intro {self.claimed}", *self.deciding(name, stated)]
        lines.append(f"exact {proofs[-1]} ({self._applied(even, proofs[:-1])})")
        return "\n  ".join(["by", *lines])

    def by_arithmetic(self) -> str:
        statement, frame = self.statement, replace(self.concrete, is_unit=True)
        numbers: dict[Term, Term] = {}
        values: dict[Term, Term] = {}
        for variable in terms.variables(*statement.parameters):
            if not variable.sort.arguments:
                numbers[variable] = self._constant(variable)
            elif variable.sort.is_operator:
                values[variable] = self._operator(variable)
            else:
                values |= {c: self._constant(c) for c in self.evaluator.carriers.cells(variable)}
        scopes = Scopes(frame, Names(statement.names.taken), statement.texts)
        cells = KnownValues(scopes, values, evaluator=self.evaluator)

        def proved(part: Term) -> str:
            return cells.proof(terms.substitute(terms.plain(part), numbers))

        closures = [
            f"({closed_on_unit(scopes, terms.substitute(need, numbers))})"
            for need, name in (statement.frame.closed or {}).items()
            if name
        ]
        premises = [*closures, *["rfl"] * len(statement.given)]
        premises += [proved(hypothesis.statement) for hypothesis in statement.hypotheses]
        domain = "_" if statement.frame.is_unit else "unit_is_even"
        last = f"{proved(denial(statement.goal))} ({self._applied(domain, premises)})"
        return scopes.finished(last, [f"intro {self.claimed}", *self._definitions(None)])
