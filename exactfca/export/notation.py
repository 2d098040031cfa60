"""Terms in Lean's notation. Definitions, laws and given operators become Lean definitions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Any, assert_never

from exactfca.algebra.operators import Operator
from exactfca.evaluation.carriers import Carriers, Graph
from exactfca.export import concrete, formulas, prelude
from exactfca.export.declarations import NAME
from exactfca.export.formulas import APPLICATION, ATOM, LOOSE, RELATION, Node, bracketed, node
from exactfca.export.frames import STANDING, Frame, Structure, is_generic, structure_of
from exactfca.export.names import Names, Unexportable
from exactfca.kernel import heads
from exactfca.logic import terms
from exactfca.logic.builtins import Builtin
from exactfca.logic.letters import letters_for
from exactfca.logic.terms import Op, Sort, Term

_INFIX = {
    Op.MEET: (" ⊓ ", 69, 69, 70),
    Op.JOIN: (" ⊔ ", 68, 68, 69),
    Op.LE: (" ≤ ", RELATION, 51, 51),
    Op.EQ: (" = ", RELATION, 51, 51),
    Op.AND: (" ∧ ", 35, 36, 35),
    Op.OR: (" ∨ ", 30, 31, 30),
    Op.IMPLIES: (" → ", 25, 26, 25),
}
_BINDERS = {Op.FORALL: "∀", Op.EXISTS: "∃", Op.INF: "⨅", Op.SUP: "⨆"}
_CONTINUITY = {"right": "RightContinuous", "left": "LeftContinuous", "joint": "Continuous"}


class Notation:
    """Writes terms in Lean. `texts` has the text of each variable and of each unknown label."""

    def __init__(self, frame: Frame, names: Names | None = None) -> None:
        self.frame, self.texts = frame, dict[Term, str]()
        self.names = names or Names([*prelude.declared(), *frame.types.values()])

    def __call__(self, term: Term, level: int = LOOSE) -> str:
        """The term; a number that need not be a degree is written as one of the field."""
        return bracketed(*self.phrase(term), level)

    def atoms(self, *parts: Term) -> str:
        """Arguments, each with a space before it."""
        return "".join(f" {self(part, ATOM)}" for part in parts)

    def letters_for(self, sort: Sort) -> str:
        """What a variable of the sort is usually called."""
        if sort.is_operator:
            return "hk" if len(sort.arguments) == 1 else "IJ"
        is_second = self.frame.types.get((*sort.arguments, sort)[0]) == "Y"
        if sort.is_relation:
            return "RQP" if len(sort.arguments) > 1 else "BDF" if is_second else "ACE"
        if sort.is_universe and sort.name and (initial := letters_for(sort)) not in "xy":
            return initial
        if sort.is_universe:
            return "ywv" if is_second else "xzuyw"
        return "fg" if sort.arguments else "abcde"

    def variable(self, term: Term) -> str:
        return self.texts[term]

    def phrase(self, term: Term) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        if self.frame.is_outside(term):
            return self._outside(term)
        args = term.args
        match term.op:
            case Op.VARIABLE:
                return self.variable(term), ATOM
            case Op.CONSTANT:
                return self._constant(term.data, term.sort)
            case Op.APPLY:
                return self._applied(args[0], args[1:])
            case Op.DEFINED | Op.GIVEN | Op.TNORM | Op.LABEL:
                return self._applied(term, ())
            case Op.NAMED:
                return self._law(term)
            case Op.LAMBDA | Op.INF | Op.SUP | Op.FORALL | Op.EXISTS:
                return self._binder(term), LOOSE
            case Op.WITNESS:
                return f"witness ({self.chosen_for(args[0])})", APPLICATION
            case Op.LE | Op.EQ if any(map(self.frame.is_outside, args)):
                return self.written(node(term.op, *(node("leaf", a) for a in args))), RELATION
            case Op.MEET | Op.JOIN | Op.LE | Op.EQ | Op.AND | Op.OR | Op.IMPLIES:
                return self._infix(_INFIX[term.op], args)
            case Op.NOT:
                return f"¬ {self(args[0], 41)}", 40
            case Op.ITE:
                return f"If {self(args[0], 1)} then {self(args[1], 1)} else {self(args[2])}", LOOSE
            case Op.RELATION:
                return self.written(self.condition(term)), 30
            case Op.CONTINUOUS if Sort.DEGREE in self.frame.lattices:
                return "True", ATOM
            case Op.CONTINUOUS if len(args[0].sort.arguments) > 2:
                raise Unexportable("continuity is defined for maps of one or two degrees")
            case Op.CONTINUOUS:
                name = _CONTINUITY[term.data] + "Map" * (args[0].sort is Sort.UNARY)
                return name + self.atoms(*args), APPLICATION
            case Op.BOUND:
                raise AssertionError("a binder is opened before its body is written")
            case _:
                assert_never(term.op)

    def _infix(self, form: tuple[str, int, int, int], args: Sequence[Term]) -> tuple[str, int]:
        sign, binds, left, right = form
        is_typed = any(arg.op is not Op.CONSTANT for arg in args)
        texts = [self._operand(arg, left, is_typed) for arg in args[:-1]]
        return sign.join([*texts, self._operand(args[-1], right, is_typed)]), binds

    def _operand(self, term: Term, level: int, is_typed: bool) -> str:
        """Where Lean knows the type already, a constant needs none."""
        if is_typed and term.op is Op.CONSTANT and (bare := self._bare(term.data, term.sort)):
            return bare
        return self(term, level)

    def _bare(self, value: Any, sort: Sort) -> str | None:
        if sort is Sort.TRUTH:
            return str(value)
        if sort.is_universe or value in (0, 1):
            return str(value)
        if sort in self.frame.lattices:
            return f"#{self.frame.lattices[sort].index(value)}"
        return None

    def _constant(self, value: Any, sort: Sort) -> tuple[str, int]:
        if sort is Sort.PARAMETER:
            return self.written(formulas.read(value, {})), LOOSE
        bare = self._bare(value, sort) or f"degree {self.written(formulas.read(value, {}), ATOM)}"
        return (bare if sort is Sort.TRUTH else f"({bare} : {self.frame.type_of(sort)})"), ATOM

    def entry(self, term: Term) -> str:
        """The term, where Lean knows its type."""
        return self._operand(term, LOOSE, True)

    def literal(self, value: Any, sort: Sort) -> str:
        """A degree, a point or a Graph, where Lean knows the type."""
        if not isinstance(value, Graph):
            return self.entry(terms.constant(value, sort))
        return self.table(sort, lambda arguments: self.literal(value[arguments], sort.codomain))

    def table(self, sort: Sort, cell: Callable[[tuple[Any, ...]], str]) -> str:
        carriers = Carriers(self.frame.sizes, self.frame.lattices)
        return concrete.table(sort, carriers, cell, self.literal)

    @contextmanager
    def bound(self, sort: Sort) -> Iterator[tuple[Term, str]]:
        """A new variable and its name, for the length of a binder."""
        variable, name = terms.fresh(sort), self.names.letter(self.letters_for(sort))
        self.texts[variable] = name
        try:
            yield variable, name
        finally:
            del self.texts[variable]
            self.names.taken.remove(name)

    def _binder(self, term: Term, outer: Sequence[Term] = ()) -> str:
        with self.bound(term.data) as (variable, _):
            body, variables = term.at(variable), [*outer, variable]
            if body.op is term.op and term.op not in (Op.INF, Op.SUP):
                return self._binder(body, variables)
            groups = self.binders(variables)
            typed = " ".join(groups) if groups[1:] else groups[0][1:-1]
            if term.op is Op.LAMBDA:
                return f"fun {typed} => {self(body)}"
            is_extremum = body.op in (Op.INF, Op.SUP) or not term.sort.is_lattice
            return f"{_BINDERS[term.op]} {typed}, {self(body, LOOSE if is_extremum else 60)}"

    def body_of(self, binder: Term) -> str:
        """The body of a binder, as a function."""
        with self.bound(binder.data) as (variable, name):
            return f"fun {name} : {self.frame.type_of(binder.data)} => {self(binder.at(variable))}"

    def chosen_for(self, binder: Term) -> str:
        """The property that the witness of a binder has, if anything has it."""
        with self.bound(binder.data) as (variable, name):
            wanted = binder.at(variable)
            if binder.op is Op.FORALL:
                wanted = Term(Op.NOT, Sort.TRUTH, (wanted,))
            elif binder.op is not Op.EXISTS:
                wanted = terms.eq(binder, wanted)
            return f"fun {name} : {self.frame.type_of(binder.data)} => {self(wanted)}"

    def _applied(self, head: Term, args: Sequence[Term]) -> tuple[str, int]:
        if head.op is Op.DEFINED and head.data in _INFIX and len(args) >= 2:
            sign, *levels = _INFIX[head.data]
            text, binds = self._infix((sign.replace("=", "≐"), *levels), args[:2])  # type: ignore[arg-type]
            return (f"({text}){self.atoms(*args[2:])}", APPLICATION) if args[2:] else (text, binds)
        if self._is_inline(head) and not (term := terms.apply(head, *args)).sort.arguments:
            return f"(degree {self.written(self.formula(term), ATOM)} : {self.frame.main})", ATOM
        is_typed = head.op not in (Op.DEFINED, Op.GIVEN) and not heads.is_given(head)
        operands = "".join(f" {self._operand(arg, ATOM, is_typed)}" for arg in args)
        text = self._head(head, args) + operands
        return text, APPLICATION if " " in text or text[0] == "⇑" else ATOM

    def _is_inline(self, head: Term) -> bool:
        """Arithmetic that a claim writes out has no name, and gets none."""
        is_arithmetic = head.op is Op.GIVEN and head.data.is_arithmetic and not head.data.name
        return is_arithmetic and Sort.DEGREE not in self.frame.lattices

    def _head(self, head: Term, args: Sequence[Term]) -> str:
        if head.op is Op.LABEL:
            if head not in self.texts:
                return f"label{self.atoms(*head.args)}"
            return self.texts[head] if args else f"⇑{self.texts[head]}"
        if heads.is_given(head):
            return self._operator(head, bool(args))
        if head.op is Op.TNORM:
            return f"tnorm{self.atoms(*head.args)}"
        if head.op is Op.DEFINED:
            stem = head.data.name.lower() if isinstance(head.data, Builtin) else str(head.data)
            return self._definition(stem, head.args[0], [], args)
        return self(head, APPLICATION)

    def _law(self, law: Term) -> tuple[str, int]:
        """A law is a definition that takes the operators that it is a law of."""
        body, *subjects = law.args
        parts = set(terms.subterms(body))
        apart = {part.args[0] for part in parts if part.op is Op.TNORM and heads.is_given(part)}
        subjects = [s for s in dict.fromkeys(subjects) if s in parts and s not in apart]
        holes = [terms.fresh(subject.sort) for subject in subjects]
        general = terms.substitute(body, dict(zip(subjects, holes, strict=True)))
        text = self._definition(law.data, general, holes, subjects) + self.atoms(*subjects)
        return text, APPLICATION if " " in text else ATOM

    def _definition(self, stem: str, meaning: Term, holes: list[Term], args: Sequence[Term]) -> str:
        """The head of a definition, with the variables that its meaning has captured."""
        captured = [variable for variable in terms.variables(meaning) if variable not in holes]
        parameters = [*captured, *holes]
        while meaning.op is Op.LAMBDA:
            parameters.append(terms.fresh(meaning.data))
            meaning = meaning.at(parameters[-1])
        frame = self._frame_for([*parameters, meaning])
        inner = Notation(frame)
        inner.texts = {p: inner.names.letter(inner.letters_for(p.sort)) for p in parameters}
        sorts = frame.ranging(frame.types)
        binders = [f"{{{' '.join(frame.types[s] for s in sorts)} : Type}}"] * bool(sorts)
        binders += [f"[{frame.class_of(s)} {frame.types[s]}]" for s in sorts if s.is_lattice]
        binders += inner.binders(parameters)
        start = f"def {' '.join([NAME, *binders])} : {frame.type_of(meaning.sort)} :="
        name = self._declare(stem, f"{start}\n  {inner(meaning)}")
        shown = {base for term in (*captured, *args) for base in term.sort.bases()}
        hidden = (
            f" ({frame.types[s]} := {self.frame.type_of(s)})" for s in sorts if s not in shown
        )
        return name + "".join(hidden) + self.atoms(*captured)

    def _declare(self, stem: str, text: str, doc: str = "") -> str:
        name = self.frame.declarations.add(stem, text, doc)
        self.frame.declarations.transparent.append(name)
        return name

    def _frame_for(self, parts: Sequence[Term]) -> Frame:
        """A frame for a definition: as general as its parts allow, and with names of its own."""
        outer, structure = self.frame, max(map(structure_of, parts))
        frame = Frame(outer.declarations, {}, structure)
        if not all(map(is_generic, parts)):
            frame = replace(frame, sizes=outer.sizes, lattices=outer.lattices)
        names = Names()
        for sort in terms.base_sorts(*parts):
            sort = Sort.DEGREE if sort is Sort.PARAMETER else sort
            if frame.is_fixed(sort):
                frame.types[sort] = outer.types[sort]
            elif sort is not Sort.TRUTH and sort not in frame.types:
                frame.types[sort] = names.letter("LMN" if sort.is_lattice else "XYZUVW")
        if structure is Structure.Scale and Sort.DEGREE not in frame.types:
            frame.types[Sort.DEGREE] = outer.main if frame.lattices else STANDING[Sort.DEGREE]
        return frame

    def binders(self, variables: Iterable[Term]) -> list[str]:
        """Explicit binders; neighbours of one sort share theirs."""
        return [
            f"({' '.join(self.texts[variable] for variable in alike)} : {self.frame.type_of(sort)})"
            for sort, alike in groupby(variables, lambda variable: variable.sort)
        ]

    def _operator(self, head: Term, is_applied: bool) -> str:
        """A given operator: its table on a finite lattice, and else its formula as a degree."""
        operator, stem = _operator_and_stem(head)
        if lattice := self.frame.lattices.get(Sort.DEGREE):
            if operator.parameters:
                raise Unexportable("a family of operators on a finite lattice has no table")
            rows = self.table(head.sort, lambda at: self.literal(operator.value(*at), Sort.DEGREE))
            text = f"def {NAME} : {self.frame.type_of(head.sort)} :=\n  {rows}"
            return self.frame.declarations.add(stem, text, f"The table of {operator} on {lattice}.")
        parameters, degrees = _symbol_names(operator)
        numbers = "".join(
            [*(f" {name}" for name in parameters), *(f" (value {d})" for d in degrees)]
        )
        text = (
            f"def {NAME} {{L : Type}} [Scale L]"
            + f" ({' '.join(parameters)} : Number L)" * bool(parameters)
            + f" ({' '.join(degrees)} : L) : L := degree ({self._formula_name(head)}{numbers})"
        )
        hint = "" if is_applied else f" (L := {self.frame.main})"
        return self._declare(stem, text) + hint + self.atoms(*heads.parameters_of(head))

    def _formula_name(self, head: Term) -> str:
        if head is heads.TRAPEZOID_HEAD:
            return "trapezoid"
        operator, stem = _operator_and_stem(head)
        names, tree = symbolic(operator, operator.formula)
        body = formulas.written(tree, lambda name, level: name, "K")
        start = f"def {NAME} {{K : Type}} [OrderedField K] ({' '.join(names)} : K) : K :="
        return self.frame.declarations.add(f"{stem}_formula", f"{start}\n  {body}")

    def formula(self, term: Term) -> Node:
        """The formula for a constant, or for a given operator at some degrees."""
        if term.op is Op.CONSTANT:
            return formulas.read(term.data, {})
        head, *args = term.args
        operator = _operator_and_stem(head)[0]
        places = (*operator.variables, *operator.parameters)
        leaves = map(leaf, (*args, *heads.parameters_of(head)))
        return formulas.read(operator.formula, dict(zip(places, leaves, strict=True)))

    @staticmethod
    def condition(relation: Term) -> Node:
        leaves = [*map(leaf, relation.args)]
        return formulas.read(
            relation.data, dict(zip(terms.symbols(len(leaves)), leaves, strict=True))
        )

    def exact(self, term: Term, level: int = LOOSE) -> str:
        """The number that a constant or a given operator yields, before it is taken as a degree."""
        if term.op is Op.CONSTANT or self._is_inline(term.args[0]):
            return self.written(self.formula(term), level)
        head, *args = term.args
        numbers = (self.number(arg, ATOM) for arg in (*heads.parameters_of(head), *args))
        return bracketed(" ".join([self._formula_name(head), *numbers]), APPLICATION, level)

    def _outside(self, term: Term) -> tuple[str, int]:
        if term.op in (Op.MEET, Op.JOIN):
            kind = "smaller" if term.op is Op.MEET else "larger"
            return self.written(node(kind, *(node("leaf", a) for a in term.args))), APPLICATION
        if term.op is Op.ITE:
            yes, no = (self.number(arg, 1) for arg in term.args[1:])
            return f"If {self(term.args[0], 1)} then {yes} else {no}", LOOSE
        if term.sort.arguments or not (
            term.op is Op.CONSTANT or heads.is_given(terms.head_of(term))
        ):
            raise Unexportable("its proof takes an operator beyond the degrees of a finite chain")
        return self.exact(term), LOOSE

    def number(self, term: Term, level: int = LOOSE) -> str:
        """A degree or a real parameter, as a number."""
        self.frame.structure = Structure.Scale
        if term.sort is Sort.PARAMETER or self.frame.is_outside(term):
            return self(term, level)
        return bracketed(f"value {self(term, ATOM)}", APPLICATION, level)

    def written(self, tree: Node, level: int = LOOSE) -> str:
        return formulas.written(tree, self.number, self.frame.field, level)


def leaf(term: Term) -> Node:
    """A term as a number. The value of a real parameter is known, and any other is not."""
    is_known = term.op is Op.CONSTANT and term.sort is Sort.PARAMETER
    return formulas.read(term.data, {}) if is_known else node("leaf", term)


def _operator_and_stem(head: Term) -> tuple[Operator, str]:
    operator = heads.operator_of(head)
    if operator is None:
        raise Unexportable(f"the t-norm of {head.args[0].data} has no formula")
    if head.op is Op.TNORM:
        return operator, f"{_operator_and_stem(head.args[0])[1]}_tnorm"
    kind = "arithmetic" if operator.is_arithmetic else type(operator).__name__.lower()
    return operator, (operator.name or f"given_{kind}").replace(".tnorm", "_tnorm")


def _symbol_names(operator: Operator) -> tuple[list[str], list[str]]:
    names = Names([*prelude.declared(), "K", "L"])
    degrees = [names.letter("xyz") for _ in operator.variables]
    return [names.letter("pqr") for _ in operator.parameters], degrees


def symbolic(operator: Operator, formula: Any) -> tuple[list[str], Node]:
    """Names for an operator's parameters and then its variables, and a formula in those names."""
    parameters, degrees = _symbol_names(operator)
    names, symbols = [*parameters, *degrees], (*operator.parameters, *operator.variables)
    leaves = {symbol: node("leaf", name) for symbol, name in zip(symbols, names, strict=True)}
    return names, formulas.read(formula, leaves)
