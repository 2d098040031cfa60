"""The last resort: a step with its quantifiers left in, for z3 and cvc5 to instantiate."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

from sympy import Basic

from exactfca.algebra.domains import Domain
from exactfca.errors import Undecided
from exactfca.kernel import domains
from exactfca.kernel.encoding import Encoding
from exactfca.kernel.questions import Question, names
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.solvers import second_solver
from exactfca.solvers.kept import ask
from exactfca.solvers.smt import call

_BOUNDS = "(forall ((a Degree#)) (and (le# zero# a) (le# a a) (le# a one#)))"
_TOTAL = """(forall ((a Degree) (b Degree)) (ite (le a b)
  (and (= (meet a b) a) (= (join a b) b)) (and (le b a) (= (meet a b) b) (= (join a b) a))))"""


class QuantifiedEncoding(Encoding):
    """Each opaque term is a function of the quantified variables in it.

    Among numbers, `grade` marks the lattice, which is taken to be closed under all that occurs.
    """

    def __init__(self, statements: Iterable[Term], domain: Domain, unfolded: Collection[Term]):
        stated = list(statements)
        self.is_chain = domains.is_ordered(domain)
        self.bound: set[Term] = set()
        has_numbers = unfolded or any(
            part.op is Op.RELATION or domains.closure(part) for part in terms.subterms(*stated)
        )
        numbers = "unit" if domain == "unit" else "chain"
        super().__init__(stated, numbers if self.is_chain and has_numbers else "any", unfolded)
        self.points_may_coincide = True
        lines, require = self.script.lines, self.script.require
        if not self.is_ordered:
            require(_BOUNDS.replace("#", ""))
            require(_TOTAL if self.is_chain else "true")
        else:
            lines.append("(declare-fun chosen (Real) Bool)")
            member = "true" if domain == "unit" else "(or (= a 0.0) (= a 1.0) (chosen a))"
            lines.append(f"(define-fun grade ((a Real)) Bool (and (<= 0.0 a 1.0) {member}))")
        self._name_functions(stated)

    def _name_functions(self, statements: list[Term]) -> None:
        """A quantifier over sets or maps reaches those that the statements name."""
        parts = list(terms.subterms(*map(terms.plain, statements)))
        ranges = {part.data for part in parts if part.op in terms.BINDERS}
        for part in parts:
            if part.sort.arguments and part.sort in ranges and not part.loose:
                self(part)

    def _declare_lattice(self, mark: str) -> None:
        super()._declare_lattice(mark)
        self.script.require(_BOUNDS.replace("#", mark))

    def _variable(self, sort: Sort, key: Any = None) -> Term:
        """A variable to quantify over; the same one for the same key."""
        variable = terms.placeholder(("quantified", key or len(self.bound)), sort)
        if variable not in self.bound:
            self.texts[variable] = f"b.{len(self.bound)}"
            self.bound.add(variable)
        return variable

    def _is_open(self, term: Term) -> bool:
        return not self.bound.isdisjoint(terms.free_variables(term))

    def _quantify(self, quantifier: str, bound: Sequence[Term], body: str) -> str:
        if not bound:
            return body
        guards = [f"(grade {self(variable)})" for variable in bound if variable.sort is Sort.DEGREE]
        if guards and self.is_ordered:
            body = call("=>" if quantifier == "forall" else "and", *guards, body)
        declared = " ".join(f"({self(variable)} {self.sort(variable.sort)})" for variable in bound)
        return f"({quantifier} ({declared}) {body})"

    def _encode(self, term: Term) -> str:
        if term.sort.arguments:
            return self._defined(term, self._define_function)
        return super()._encode(term)

    def _binder(self, term: Term) -> str:
        if term.sort is not Sort.TRUTH:
            return self._defined(term, self._define_extremum)
        bound = self._variable(term.data)
        return self._quantify(term.op, [bound], self(term.at(bound)))

    def _slotted(self, term: Term, with_points: bool) -> tuple[Term, dict[Term, Term]]:
        """The term with a slot for each quantified variable, and the slot of each."""
        slots: dict[Term, Term] = {}

        def slot(part: Term) -> Term | None:
            is_point = with_points and part.sort.is_universe and not part.loose
            if is_point or part in self.bound:
                return slots.setdefault(part, self._variable(part.sort, ("slot", len(slots))))
            return None if self._is_open(part) or part.op is not Op.WITNESS else part

        return terms.rewrite(term, slot), slots

    def _defined(self, term: Term, define: Callable[[Term, list[Term], str], None]) -> str:
        general, slots = self._slotted(term, with_points=True)
        if (key := ("defined", general)) not in self.symbols:
            places = list(slots.values())
            name = self._declare(key, places, term.sort)
            define(general, places, call(name, *map(self, places)))
        return super()._opaque(term, key, list(slots))

    def _define_extremum(self, extremum: Term, slots: list[Term], value: str) -> None:
        def outside(a: str, b: str) -> str:
            le = self.of_lattice("le", extremum.sort)
            return call(le, a, b) if extremum.op is Op.INF else call(le, b, a)

        point, c = self._variable(extremum.data), self._variable(extremum.sort)
        body, require = self(extremum.at(point)), self.script.require
        require(self._quantify("forall", [*slots, point], outside(value, body)))
        if self.is_chain and extremum.sort is Sort.DEGREE and extremum.data.is_finite:
            attained = self._quantify("exists", [point], f"(= {value} {body})")
            require(self._quantify("forall", slots, attained))
        else:
            termwise = self._quantify("forall", [point], outside(self(c), body))
            greatest = f"(=> {termwise} {outside(self(c), value)})"
            require(self._quantify("forall", [*slots, c], greatest))

    def _define_function(self, function: Term, slots: list[Term], value: str) -> None:
        """As an element of its sort, a function has the values that it has as a head."""
        arguments = [*map(self._variable, function.sort.arguments)]
        graph = self._values(function.sort)
        applied = call(graph, value, *map(self, arguments))
        agrees = call("=", applied, self(terms.apply(function, *arguments)))
        self.script.require(self._quantify("forall", [*slots, *arguments], agrees))

    def _values(self, sort: Sort) -> str:
        """The symbol that applies a function of the sort. Functions that agree are equal."""
        if (key := ("values", sort)) not in self.symbols:
            f, g, *arguments = map(self._variable, (sort, sort, *sort.arguments))
            name = self._declare(key, [f, *arguments], sort.codomain)
            values = (call(name, *map(self, (function, *arguments))) for function in (f, g))
            agree = self._quantify("forall", arguments, call("=", *values))
            equal = f"(=> {agree} (= {self(f)} {self(g)}))"
            self.script.require(self._quantify("forall", [f, g], equal))
        return self.symbols[key]

    def _application(self, term: Term) -> str:
        if term.args[0] in self.bound:
            return call(self._values(term.args[0].sort), *map(self, term.args))
        return super()._application(term)

    def _opaque(self, term: Term, key: Any, args: Collection[Term]) -> str:
        if type(key) is Term and self._is_open(key):
            general, slots = self._slotted(key, with_points=False)
            key, args = ("open", general), [*args, *slots]
        return super()._opaque(term, key, args)

    def _declare(self, key: Any, args: Collection[Term], sort: Sort) -> str:
        is_new = key not in self.symbols
        name = super()._declare(key, args, sort)
        takes_parameter = any(arg.sort is Sort.PARAMETER for arg in args)
        if is_new and args and sort is Sort.DEGREE and self.is_ordered and not takes_parameter:
            bound = [self._variable(arg.sort) for arg in args]
            grade = f"(grade {call(name, *map(self, bound))})"
            self.script.require(self._quantify("forall", bound, grade))
        return name

    def _formula(self, term: Term, formula: Basic, values: dict[Any, Term]) -> str:
        texts = [self(value) for value in values.values()]
        before = len(self.script.lines)
        text = super()._formula(term, formula, values)
        if self._is_open(term) and any("root!" in line for line in self.script.lines[before:]):
            raise Undecided(f"a root of {', '.join(texts)} stands under a quantifier")
        return text

    def _shared(self, term: Term, text: str) -> str:
        return text if self._is_open(term) else super()._shared(term, text)

    def _bounded(self, term: Term, text: str) -> str:
        if term.sort is Sort.DEGREE and self.is_ordered:
            self.script.require(f"(grade {text})")
        return text


class Quantified(Question):
    encoding = QuantifiedEncoding
    checked_by = "z3 or cvc5, with quantifiers"

    def needs(self, premises: Sequence[Term]) -> frozenset[Term]:
        parts = terms.subterms(self.statement, *premises)
        return frozenset().union(*map(domains.closure, parts))

    def uses_finiteness(self, premises: Sequence[Term]) -> bool:
        parts = terms.subterms(self.statement, *premises)
        is_attained = (p.op in (Op.INF, Op.SUP) and p.data.is_finite for p in parts)
        return domains.is_ordered(self.domain) and any(is_attained)

    def refute_negation(self, premises: Sequence[Term], seconds: float) -> list[Term] | None:
        try:
            script = self.encode(premises).script
        except Undecided:
            return None
        with suppress(Undecided):
            is_refuted = ask(script, [("default", 0.3)], seconds, names(premises)).core is not None
            return list(premises) if is_refuted else None
        options = second_solver.CONFIGURATIONS[0]
        text = f"(set-logic ALL)\n{self.script(premises)}"
        answer = second_solver.answer(text, 0.7 * seconds, options)
        return list(premises) if answer == "unsat" else None
