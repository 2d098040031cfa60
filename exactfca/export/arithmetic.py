"""Steps of arithmetic. Each is read as a statement about polynomials, and proved by a certificate.

A degree, a quotient and a value by cases are each an unknown number, tied to its parts by a clause.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations

from exactfca.algebra.domains import condition_of
from exactfca.algebra.implications import lukasiewicz
from exactfca.export import formulas
from exactfca.export.certificates import NotArithmetic
from exactfca.export.declarations import NAME
from exactfca.export.formulas import ATOM, ONE, TRUTH, ZERO, Node, chained, in_unit, node
from exactfca.export.frames import Structure
from exactfca.export.names import Unexportable
from exactfca.export.notation import Notation, leaf, symbolic
from exactfca.export.reflection import Clause, certified
from exactfca.export.scopes import Arbitrary, Proof, Scopes
from exactfca.kernel import heads
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term

# More that is true of a term, beyond what its operators say: each statement with its proof.
Knowledge = Callable[[Term], Iterable[tuple[Term, Proof]]]
_CONNECTIVES = {Op.AND: "and", Op.OR: "or", Op.IMPLIES: "imp", Op.NOT: "not"}
_EVEN = {lukasiewicz.head: "even_implication", terms.tnorm(lukasiewicz.head): "even_tnorm"}


def range_lemma(notation: Notation, head: Term) -> str:
    """The lemma that a given formula stays in [0,1], under its conditions."""
    operator = heads.operator_of(head)
    assert operator

    def declare() -> str:
        names, formula = symbolic(operator, operator.formula)
        given = [symbolic(operator, operator.where)[1]] * bool(operator.parameters)
        given += [in_unit(node("leaf", name)) for name in names[len(operator.parameters) :]]
        statement = chained("imp", [*given, in_unit(formula)])

        def write(tree: Node, level: int = 0) -> str:
            return formulas.written(tree, lambda name, level: name, "K", level)

        return notation.frame.declarations.add(
            "stays_in_range",
            f"theorem {NAME} {{K : Type}} [OrderedField K] ({' '.join(names)} : K) :\n"
            f"    {write(statement)} :=\n  {certified(statement, [], write)}",
        )

    return notation.frame.declarations.once(("range", operator), declare)


class ArithmeticStep:
    """The clauses about the terms of one step, gathered as its statements are read."""

    def __init__(self, scopes: Scopes, knowledge: Knowledge) -> None:
        self.scopes, self.frame, self.knowledge = scopes, scopes.frame, knowledge
        self.clauses: list[Clause] = []
        self._seen: dict[Term, None] = {}
        self._obstacle: Unexportable | None = None

    def proof(self, statement: Term, premises: Iterable[tuple[Term, Proof]]) -> str:
        if Sort.DEGREE in self.frame.lattices or self.frame.structure is Structure.CompleteLattice:
            raise Unexportable("a step about lattices was left to a solver")
        self.frame.structure = Structure.Scale
        for premise in premises:
            self._add(*premise)
        goal = self._formula(statement)
        for congruence in [*congruences(self.scopes, self._seen)]:
            self._add(*congruence)
        try:
            proof = certified(goal, self.clauses, self._write)
        except NotArithmetic:
            if self._obstacle:
                raise self._obstacle from None
            raise
        return f"Iff.mpr {self._iff(statement)} <| {proof}"

    def _write(self, tree: Node, level: int) -> str:
        def number(term: Term, level: int) -> str:
            if term.sort is Sort.TRUTH:
                return f"(If {self.scopes(term, 1)} then 1 else 0 : {self.frame.field})"
            return self.scopes.number(term, level)

        return formulas.written(tree, number, self.frame.field, level)

    def _add(self, statement: Term, proof: Proof) -> None:
        def converted() -> str:
            return f"Iff.mp {self._iff(statement)} {self.scopes.have(statement, proof)}"

        self.clauses.append(Clause(self._formula(statement), converted))

    def _formula(self, statement: Term) -> Node:
        op, args = statement.op, statement.args
        if op is Op.NOT:
            return node("not", self._formula(args[0]))
        if op in _CONNECTIVES:
            return chained(_CONNECTIVES[op], [*map(self._formula, args)])
        if op is Op.CONSTANT:
            return TRUTH if statement.data else node("not", TRUTH)
        if op is Op.RELATION:
            self._learn(*args)
            return self.scopes.condition(statement)
        if _compares_numbers(statement):
            self._learn(*args)
            return node(op.value, *map(leaf, args))
        self._learn(statement)
        return node("lt", ZERO, leaf(statement))

    def _iff(self, statement: Term) -> str:
        """The proof that the statement says what its formula says."""
        op, args = statement.op, statement.args
        if op is Op.NOT:
            return f"(not_congr {self._iff(args[0])})"
        if op in _CONNECTIVES:
            *others, proof = map(self._iff, args)
            for other in reversed(others):
                proof = f"({_CONNECTIVES[op]}_congr {other} {proof})"
            return proof
        if statement is terms.FALSE:
            return "not_true.symm"
        if op in (Op.CONSTANT, Op.RELATION):
            return f"(Iff.refl {self.scopes(statement, ATOM)})"
        if not _compares_numbers(statement):
            return f"(as_number ({self.frame.field}) {self.scopes(statement, ATOM)})"
        if any(map(self.frame.is_outside, args)):
            return f"(Iff.refl {self.scopes(statement, ATOM)})"
        return f"(value_{op}{self.scopes.atoms(*args)})"

    def _learn(self, *parts: Term) -> None:
        for term in parts:
            if term not in self._seen:
                self._seen[term] = None
                if term.sort is Sort.DEGREE:
                    self._define(term)
                for known in self.knowledge(term):
                    self._add(*known)

    def _define(self, term: Term) -> None:
        scopes, value, args = self.scopes, leaf(term), term.args
        is_outside = self.frame.is_outside(term)
        if term in (terms.ZERO, terms.ONE):
            end, name = (ZERO, "zero") if term is terms.ZERO else (ONE, "one")
            proof = f"Scale.value_{name} (L := {self.frame.main})"
            self.clauses.append(Clause(node("eq", value, end), lambda: proof))
            return
        if not is_outside:
            self.clauses.append(Clause(in_unit(value), lambda: f"value_range{scopes.atoms(term)}"))
        if term.op is Op.CONSTANT or (term.op is Op.APPLY and heads.is_given(args[0])):
            self._define_given(term, is_outside)
        elif term.op is Op.ITE:
            write = (
                partial(scopes.number, level=ATOM) if is_outside else partial(scopes, level=ATOM)
            )
            self._add(
                _cases(args[0], term, *args[1:]),
                lambda: f"case_cases{scopes.atoms(args[0])} {write(args[1])} {write(args[2])}",
            )
        elif term.op in (Op.MEET, Op.JOIN) and is_outside:
            self._learn(*args)
            tree = node("smaller" if term.op is Op.MEET else "larger", *map(leaf, args))
            self.clauses.append(Clause(node("eq", value, tree), lambda: "Eq.refl _"))
        elif term.op in (Op.MEET, Op.JOIN):
            options = args if term.op is Op.MEET else args[::-1]
            statement = _cases(terms.le(*args), term, *options)
            self._add(statement, lambda: f"{term.op}_cases{scopes.atoms(*args)}")
        elif term.op is Op.APPLY and args[0].op is Op.LABEL and self.frame.is_unit:
            self._add(terms.eq(term, heads.unrounded(term)), lambda: "rfl")

    def _define_given(self, term: Term, is_outside: bool) -> None:
        try:
            formula = self.scopes.formula(term)
        except Unexportable as obstacle:
            self._obstacle = obstacle
            return
        if term.args:
            self._learn(*term.args[1:], *heads.parameters_of(term.args[0]))
        if is_outside and term.args:
            self.clauses.append(Clause(in_unit(leaf(term)), lambda: self._range(term)))

        def is_exact() -> str:
            return "Eq.refl _" if is_outside else f"value_degree ({self.is_degree(term)})"

        self.clauses.append(Clause(node("eq", leaf(term), formula), is_exact))

    def is_degree(self, term: Term) -> str:
        if self.frame.closed is None:
            return f"unit_degree (x := {self.scopes.exact(term)}) ({self._range(term)})"
        head = terms.head_of(term)
        return (self.frame.closed[head] or _EVEN[head]) + self.scopes.atoms(*term.args[1:])

    def _range(self, term: Term) -> str:
        """The proof that the formula of a term lies in [0,1]."""
        if term.op is Op.CONSTANT:
            return certified(in_unit(self.scopes.formula(term)), [], self._write)
        head, *degrees = term.args
        parameters = heads.parameters_of(head)
        proofs = [self.scopes.number(number, ATOM) for number in (*parameters, *degrees)]
        if parameters:
            condition = condition_of(head.args[0] if head.op is Op.TNORM else head)
            assert condition
            derived = partial(by_arithmetic, self.scopes, condition)
            proofs.append(self.scopes.known(condition) or self.scopes.have(condition, derived))
        for degree in degrees:
            if not self.frame.is_outside(degree):
                proofs.append(f"(value_range{self.scopes.atoms(degree)})")
            elif degree.op in (Op.CONSTANT, Op.APPLY):
                proofs.append(f"({self._range(degree)})")
            else:
                raise Unexportable("its proof takes an operator beyond the degrees of a chain")
        return " ".join([range_lemma(self.scopes, head), *proofs])


def congruences(scopes: Scopes, degrees: Iterable[Term]) -> Iterator[tuple[Term, Proof]]:
    """Among these terms, an unknown operator has equal values at equal degrees."""

    def proof(head: Term, names: list[str]) -> str:
        start = f"(congrArg{scopes.atoms(head)} {names[0]})"
        return f"fun {' '.join(names)} => ({reduce('(congr {} {})'.format, names[1:], start)} :)"

    unknown = [
        term
        for term in degrees
        if term.op is Op.APPLY and term.args[0].sort.is_operator
        if not heads.is_given(term.args[0]) and not scopes.frame.is_outside(term)
    ]
    for first, second in combinations(unknown, 2):
        if first.args[0] is second.args[0]:
            statement, pairs = terms.eq(first, second), [*zip(first.args, second.args, strict=True)]
            for pair in reversed(pairs[1:]):
                statement = terms.implication(terms.eq(*pair), statement)
            yield statement, partial(proof, first.args[0], [f"_{k}" for k in range(1, len(pairs))])


def _compares_numbers(statement: Term) -> bool:
    return statement.op in (Op.LE, Op.EQ) and statement.args[0].sort is Sort.DEGREE


def _cases(test: Term, value: Term, yes: Term, no: Term) -> Term:
    pairs = (test, terms.eq(value, yes)), (denial(test), terms.eq(value, no))
    return Term(Op.OR, Sort.TRUTH, tuple(Term(Op.AND, Sort.TRUTH, pair) for pair in pairs))


def by_arithmetic(
    scopes: Scopes,
    statement: Term,
    premises: Sequence[tuple[Term, Proof]] = (),
    knowledge: Knowledge = lambda term: (),
) -> str:
    """A proof of a statement. Quantifiers over degrees may stand where they can be taken apart."""

    def proved(part: Term, *more: Term) -> str:
        assumed = [(given, partial(str, scopes.known(given))) for given in more]
        return scopes.have(
            part, partial(by_arithmetic, scopes, part, [*premises, *assumed], knowledge)
        )

    if statement.op is Op.FORALL and statement.data not in scopes.frame.sizes:
        variable = terms.fresh(statement.data)
        return scopes.introducing([Arbitrary(variable)], lambda: proved(statement.at(variable)))
    if statement.op is Op.AND:
        return f"⟨{', '.join(map(proved, statement.args))}⟩"
    if statement.op is Op.IMPLIES and statement.args[1].op is Op.FORALL:
        return scopes.introducing(statement.args[:1], lambda: proved(*statement.args[::-1]))
    return ArithmeticStep(scopes, knowledge).proof(statement, premises)


def closed_on_unit(scopes: Scopes, need: Term) -> str:
    """The proof that [0,1] holds a constant, or is closed under a given operator."""
    degrees = [*map(terms.fresh, need.sort.arguments)]
    proof = partial(ArithmeticStep(scopes, lambda term: ()).is_degree, terms.apply(need, *degrees))
    return scopes.introducing([*map(Arbitrary, degrees)], proof).replace("\n", "\n    ")
