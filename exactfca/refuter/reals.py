"""A claim of one size on [0,1], as a question to z3. Every operator in it has a formula."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sympy import Expr, S

from exactfca.algebra.closed_forms import jump, operator_and_parameters
from exactfca.algebra.labels import TRAPEZOID, TRAPEZOID_VARIABLES
from exactfca.errors import InternalError, Undecided
from exactfca.evaluation.carriers import Carriers
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.interpreter import Environment, Interpreter, Places
from exactfca.refuter.simplicity import unknowns
from exactfca.refuter.sizes import Size, count_tuples
from exactfca.runtime import deadline
from exactfca.solvers.kept import ask
from exactfca.solvers.smt import Script, Solver, call, solved

_BOUND = re.compile(r"\bc!\d+")
# To find again a model that is known to exist.
_LEAST_SECONDS = 1
_SIMPLIFYING_SECONDS = 2
_LINEAR_TURNS = ((None, 1.0),)
_TURNS = (("qfnra-nlsat", 0.1), (None, 0.1), ("qfnra-nlsat", 0.4), (None, 0.4))
_QUANTIFIED_TURNS = (("nra", 0.6), (None, 0.4))
_LINEAR_QUANTIFIED_TURNS = (("nra", 0.2), ("lra", 0.4), (None, 0.4))


class OnFormulas(Interpreter):
    """Every operator, label and relation is a sympy formula."""

    @abstractmethod
    def formula(self, formula: Any, values: dict[Any, Any]) -> Any: ...

    def degrees(self, lattice: Sort) -> Sequence[Any]:
        raise Undecided("the degrees of [0,1] cannot be taken one by one")

    def apply(
        self, head: Term, environment: Environment, points: tuple[int, ...], degrees: list[Any]
    ) -> Any:
        if head.op is Op.LABEL:
            formula, symbols, parameters = TRAPEZOID, TRAPEZOID_VARIABLES, head.args
        else:
            operator, parameters = operator_and_parameters(head)
            formula, symbols = operator.formula, (*operator.variables, *operator.parameters)
        values = [*degrees, *(self.value(parameter, environment) for parameter in parameters)]
        return self.formula(formula, dict(zip(symbols, values, strict=True)))

    def relation(self, condition: Any, degrees: list[Any]) -> Any:
        return self.formula(condition, dict(zip(terms.symbols(len(degrees)), degrees, strict=True)))


class Reals(OnFormulas):
    """A value is SMT-LIB text. Each step is defined once, as a function of the bound degrees."""

    true, false = "true", "false"

    def __init__(self, size: Size, variables: Iterable[Term], known: Mapping[Term, Term]) -> None:
        self.script = Script()
        self._names: dict[str, str] = {}
        self._choices: dict[str, str] = {}
        self._binders = 0
        super().__init__(size, variables, known, size)

    def _define(self, text: str, sort: str = "Real", hidden: Sequence[str] = ()) -> str:
        if text not in self._names:
            name = f"n{len(self._names)}"
            loose = [c for c in dict.fromkeys(_BOUND.findall(text)) if c not in hidden]
            signature = " ".join(f"({c} Real)" for c in loose)
            self.script.lines.append(f"(define-fun {name} ({signature}) {sort} {text})")
            self._names[text] = call(name, *loose)
        return self._names[text]

    def _declare(self) -> str:
        return self.script.declare(f"v{len(self.script.lines)}")

    def all(self, truths: Iterable[str]) -> str:
        distinct = [truth for truth in dict.fromkeys(truths) if truth != self.true]
        if self.false in distinct:
            return self.false
        if len(distinct) < 2:
            return distinct[0] if distinct else self.true
        return self._define(call("and", *distinct), "Bool")

    def negate(self, truth: str) -> str:
        return {self.true: self.false, self.false: self.true}.get(truth) or call("not", truth)

    def choice(self, number: int) -> Sequence[str]:
        if number == 1:
            return [self.true]
        name = self._declare()
        places = [f"(= {name} {k}.0)" for k in range(number)]
        self.script.require(call("or", *places))
        self._choices[places[0]] = name
        return places

    def unknown(self, leaf: Term) -> str:
        name = self._declare()
        if leaf.sort is not Sort.PARAMETER:
            self.script.require(_in_unit(name))
        return name

    def constant(self, degree: Any, sort: Sort) -> str:
        return self.script.formula(degree, {})

    def meet(self, degrees: list[str], sort: Sort) -> str:
        return self._extreme("<=", degrees)

    def join(self, degrees: list[str], sort: Sort) -> str:
        return self._extreme(">=", degrees)

    def _extreme(self, relation: str, degrees: list[str]) -> str:
        best, *others = dict.fromkeys(degrees)
        for other in others:
            best = self.ite(call(relation, best, other), best, other)
        return best

    def ite(self, test: str, yes: str, no: str) -> str:
        return self._define(call("ite", test, yes, no))

    def le(self, a: str, b: str, sort: Sort) -> str:
        return call("<=", a, b)

    def eq(self, a: str, b: str, sort: Sort) -> str:
        return call("=", a, b)

    def formula(self, formula: Any, values: dict[Any, str]) -> str:
        lines = len(self.script.lines)
        text = self.script.formula(formula, values)
        if any(map(_BOUND.search, self.script.lines[lines:])):
            raise Undecided("z3 is not asked about a root under a quantifier")
        return self._define(text, "Real" if isinstance(formula, Expr) else "Bool")

    def continuous(self, term: Term) -> str:
        return self.true if jump(term) is None else self.false

    def binder(self, term: Term, environment: Environment) -> Any:
        """A quantifier over degrees, or over the degrees of a set, is left to z3."""
        sort = term.data
        if sort is not Sort.DEGREE and not (sort.is_relation and sort.codomain is Sort.DEGREE):
            return super().binder(term, environment)
        if term.sort is not Sort.TRUTH:
            raise Undecided("z3 is not asked for an infimum over [0,1]")
        first = self._binders + 1
        self._binders += count_tuples(sort.arguments, self.sizes)
        cells = tuple(f"c!{number}" for number in range(first, self._binders + 1))
        body = self.value(term.args[0], (cells if sort.arguments else cells[0], *environment))
        guarded = call("=>" if term.op is Op.FORALL else "and", *map(_in_unit, cells), body)
        signature = " ".join(f"({c} Real)" for c in cells)
        return self._define(f"({term.op} ({signature}) {guarded})", "Bool", hidden=cells)

    def model(
        self, variables: list[Term], seconds: float, simplest: bool
    ) -> dict[Term, Any] | None:
        """None if it is proved that there is none. Its values are only read if `simplest`."""
        plain = _LINEAR_TURNS if self.script.is_linear else _TURNS
        quantified = _LINEAR_QUANTIFIED_TURNS if self.script.is_linear else _QUANTIFIED_TURNS
        turns = quantified if self._binders else plain
        answer = ask(self.script, turns, seconds)
        if answer.core is not None:
            return None
        if not simplest:
            return {}
        # What z3 has seen before may change which model it finds, so it starts afresh.
        again = (answer.tactic, 0.5), *turns
        if (solver := solved(self.script, again, max(seconds, _LEAST_SECONDS))) is None:
            raise InternalError("z3 says both that there is a model and that there is none")
        return self._simplest(solver, variables)

    def _simplest(self, solver: Solver, variables: list[Term]) -> dict[Term, Any]:
        """The values of the variables and their cells, in as simple a model as z3 finds."""
        leaves = unknowns(variables, Carriers(self.sizes, {}), self.known)
        names = {leaf: self.leaves[leaf] for leaf in leaves if leaf in self.leaves}
        points = {leaf: self.points[leaf] for leaf in leaves if leaf in self.points}
        with deadline.attempt(min(_SIMPLIFYING_SECONDS, deadline.remaining() / 3)):
            for places in points.values():
                any(solver.keep_if_possible(place) for place in places)
            solver.simplest(name for leaf, name in names.items() if leaf.sort is Sort.PARAMETER)
            solver.simplest(name for leaf, name in names.items() if leaf.sort is Sort.DEGREE)
        values: dict[Term, Any] = {leaf: 0 if leaf.sort.is_universe else S.Zero for leaf in leaves}
        values |= {leaf: self._index(solver, places) for leaf, places in points.items()}
        return values | {leaf: solver.value(name) for leaf, name in names.items()}

    def _index(self, solver: Solver, places: Places) -> int:
        name = self._choices.get(places[0])
        return int(solver.value(name)) if name else 0


def _in_unit(name: str) -> str:
    return f"(<= 0.0 {name} 1.0)"
