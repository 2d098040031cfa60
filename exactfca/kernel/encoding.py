"""Statements as SMT-LIB. Every infimum, supremum, quantifier and witness is an opaque symbol.

The main degrees are reals where the domain is ordered. Otherwise they are, like those of every
further lattice, elements of a bounded lattice. A set or a map that is an argument is an element of
a sort of its own.
"""

from collections.abc import Collection, Iterable
from copy import copy
from itertools import product
from typing import Any, assert_never

from sympy import Basic

from exactfca.algebra.domains import Domain
from exactfca.algebra.lattices import FiniteLattice
from exactfca.errors import InternalError, Undecided
from exactfca.kernel import domains, heads
from exactfca.logic import terms
from exactfca.logic.shapes import equated, shape
from exactfca.logic.terms import Op, Sort, Term
from exactfca.runtime import deadline
from exactfca.solvers.smt import Script, call

# In these, each lattice has a mark of its own in the place of #. The main lattice has none.
_LATTICE = """\
(declare-sort Degree# 0)
(declare-fun zero# () Degree#)
(declare-fun one# () Degree#)
(declare-fun le# (Degree# Degree#) Bool)
(declare-fun meet# (Degree# Degree#) Degree#)
(declare-fun join# (Degree# Degree#) Degree#)
(assert (and (le# zero# zero#) (le# zero# one#) (le# one# one#) (not (le# one# zero#))))"""
_LATTICE_AXIOMS = """\
(assert (forall ((a Degree#) (b Degree#))
  (! (=> (and (le# a b) (le# b a)) (= a b)) :pattern ((le# a b) (le# b a)))))
(assert (forall ((a Degree#) (b Degree#) (c Degree#))
  (! (=> (and (le# a b) (le# b c)) (le# a c)) :pattern ((le# a b) (le# b c)))))
(assert (forall ((a Degree#) (b Degree#))
  (! (and (le# (meet# a b) a) (le# (meet# a b) b)) :pattern ((meet# a b)))))
(assert (forall ((a Degree#) (b Degree#))
  (! (and (le# a (join# a b)) (le# b (join# a b))) :pattern ((join# a b)))))
(assert (forall ((a Degree#) (b Degree#) (c Degree#))
  (! (=> (and (le# c a) (le# c b)) (le# c (meet# a b))) :pattern ((le# c a) (meet# a b)))))
(assert (forall ((a Degree#) (b Degree#) (c Degree#))
  (! (=> (and (le# a c) (le# b c)) (le# (join# a b) c)) :pattern ((le# a c) (join# a b)))))"""
_CHAIN = """\
(define-sort Degree () Real)
(define-fun zero () Real 0.0)
(define-fun one () Real 1.0)
(define-fun le ((a Real) (b Real)) Bool (<= a b))
(define-fun meet ((a Real) (b Real)) Real (ite (<= a b) a b))
(define-fun join ((a Real) (b Real)) Real (ite (<= a b) b a))"""
_LITERALS = {terms.ZERO: "zero", terms.ONE: "one", terms.TRUE: "true", terms.FALSE: "false"}


class Encoding:
    """Call it on a term for its SMT-LIB text; what that needs is declared in `script`.

    Of the given operators, only those in `unfolded` are defined; the rest are symbols.
    """

    def __init__(self, statements: Iterable[Term], domain: Domain, unfolded: Collection[Term]):
        self.domain, self.unfolded = domain, unfolded
        self.is_ordered = domains.is_ordered(domain)
        self.script = Script()
        self.texts: dict[Term, str] = dict(_LITERALS)
        self.symbols: dict[Any, str] = {}
        self._sorts = {Sort.TRUTH: "Bool", Sort.DEGREE: "Degree", Sort.PARAMETER: "Real"}
        self._implied: set[str] = set()
        parts = list(terms.subterms(*map(terms.plain, statements)))
        self.function_arguments = {
            arg for part in parts if part.op is Op.APPLY for arg in part.args[1:]
            if arg.sort.arguments
        }  # fmt: skip
        # Without an equation between points, cells may be constants, which suits nonlinear work.
        self.points_may_coincide = bool(self.function_arguments) or any(
            part.op is Op.EQ and part.args[0].sort.is_universe for part in parts
        )
        self._declare_degrees()

    def _declare_degrees(self) -> None:
        self.script.lines.append(_CHAIN if self.is_ordered else _LATTICE.replace("#", ""))
        if self.domain == "any":
            self.script.lines.append(_LATTICE_AXIOMS.replace("#", ""))
        elif isinstance(L := self.domain, FiniteLattice) and not self.is_ordered:
            grades = self._grades(L)
            self.script.require(call("distinct", *grades))
            self._tabulate("meet", L.meets, grades, 2)
            self._tabulate("join", L.joins, grades, 2)
            for (i, a), (j, b) in product(enumerate(grades), repeat=2):
                self.script.require(f"(= (le {a} {b}) {'true' if L.order[i][j] else 'false'})")

    def sort(self, sort: Sort) -> str:
        """The name of a sort, which is declared when it is first asked for."""
        if sort not in self._sorts:
            mark = f".{len(self._sorts)}"
            if sort.is_lattice:
                self._sorts[sort] = f"Degree{mark}"
                self._declare_lattice(mark)
            else:
                self._sorts[sort] = f"{'Point' if sort.is_universe else 'Map'}{mark}"
                self.script.lines.append(f"(declare-sort {self._sorts[sort]} 0)")
        return self._sorts[sort]

    def _declare_lattice(self, mark: str) -> None:
        self.script.lines += [text.replace("#", mark) for text in (_LATTICE, _LATTICE_AXIOMS)]

    def of_lattice(self, name: str, lattice: Sort) -> str:
        """The symbol for le, meet, join, zero or one in a lattice."""
        return name + self.sort(lattice).removeprefix("Degree")

    def __call__(self, term: Term) -> str:
        text = self.texts.get(term)
        if text is None:
            deadline.tick()
            text = self.texts[term] = self._encode(terms.plain(term))
        return text

    def without_bounds(self) -> Script:
        """The script without the bounds on the values of formulas, which may stall nlsat."""
        script = copy(self.script)
        script.lines = [line for line in script.lines if line not in self._implied]
        return script

    def _encode(self, term: Term) -> str:
        op, args = term.op, term.args
        match op:
            case Op.LE:
                return call(self.of_lattice("le", args[0].sort), *map(self, args))
            case Op.EQ | Op.NOT:
                return call("=" if op is Op.EQ else "not", *map(self, args))
            case Op.MEET | Op.JOIN:
                return self._shared(term, call(self.of_lattice(op, term.sort), *map(self, args)))
            case Op.AND | Op.OR | Op.ITE | Op.IMPLIES:
                return self._shared(term, call("=>" if op is Op.IMPLIES else op, *map(self, args)))
            case Op.CONSTANT:
                return self._constant(term)
            case Op.RELATION if self.is_ordered:
                places = terms.symbols(len(args))
                return self._formula(term, term.data, dict(zip(places, args, strict=True)))
            case Op.APPLY if not term.sort.arguments:
                return self._application(term)
            case Op.INF | Op.SUP | Op.FORALL | Op.EXISTS:
                return self._binder(term)
            case Op.VARIABLE | Op.WITNESS | Op.RELATION | Op.CONTINUOUS:
                return self._of_parts(term)
            case Op.APPLY | Op.LAMBDA | Op.GIVEN | Op.TNORM | Op.LABEL:
                return self._of_parts(term)
            case Op.BOUND | Op.NAMED | Op.DEFINED:
                raise InternalError(f"{term} is no closed and plain term")
            case _:
                assert_never(op)

    def _constant(self, term: Term) -> str:
        if term.sort.is_lattice:
            for name, end in ("zero", terms.bottom), ("one", terms.top):
                if term is end(term.sort):
                    return self.of_lattice(name, term.sort)
        if self.is_ordered and term.sort is Sort.DEGREE:
            return self._formula(term, term.data, {})
        return self._opaque(term, term, ())

    def _binder(self, term: Term) -> str:
        if not self.points_may_coincide:
            return self._opaque(term, term, ())
        text = self._of_parts(term)
        functions = equated(term) if self.function_arguments else None
        if functions and self.function_arguments.issuperset(functions):
            self.script.require(call("=>", text, call("=", *map(self, functions))))
        return text

    def _application(self, term: Term) -> str:
        head, *args = term.args
        operator = heads.operator_of(head) if head in self.unfolded else None
        if operator is not None and operator.formula is not None and self.is_ordered:
            places = (*operator.variables, *operator.parameters)
            values = (*args, *heads.parameters_of(head))
            return self._formula(term, operator.formula, dict(zip(places, values, strict=True)))
        L, frame = self.domain, shape(term).frame
        is_table = operator is not None and operator.formula is None and frame not in self.symbols
        if operator and is_table and isinstance(L, FiniteLattice) and operator.is_closed_on(L):
            name = self._declare(frame, args, term.sort)
            self._tabulate(name, operator.indices(L), self._grades(L), operator.arity)
        is_cell = all(arg.sort.is_universe for arg in args) and not self.points_may_coincide
        if is_cell or (head.op is Op.LABEL and head in self.unfolded):
            return self._opaque(term, term, ())
        return self._of_parts(term)

    def _formula(self, term: Term, formula: Basic, values: dict[Any, Term]) -> str:
        names = {symbol: self(value) for symbol, value in values.items()}
        try:
            text = self.script.formula(formula, names)
        except Undecided:
            return self._opaque(term, (formula, *values), list(values.values()))
        if values:
            text = self._shared(term, text)
            self._implied.add(self._in_range(text, Sort.DEGREE))
        return text

    def _declare(self, key: Any, args: Collection[Term], sort: Sort) -> str:
        if key not in self.symbols:
            name = self.symbols[key] = f"{_stem(key)}.{len(self.symbols)}"
            inputs = " ".join(self.sort(arg.sort) for arg in args)
            self.script.lines.append(f"(declare-fun {name} ({inputs}) {self.sort(sort)})")
        return self.symbols[key]

    def _of_parts(self, term: Term) -> str:
        return self._opaque(term, shape(term).frame, shape(term).parts)

    def _opaque(self, term: Term, key: Any, args: Collection[Term]) -> str:
        """The term as a function, of which nothing is known, of the arguments."""
        arguments = [self(arg) for arg in args]
        text = call(self._declare(key, args, term.sort), *arguments)
        text = self._shared(term, text) if args else self._bounded(term, text)
        L = self.domain
        if (
            isinstance(L, FiniteLattice)
            and term.sort is Sort.DEGREE
            and term.op is not Op.CONSTANT
            and all(domains.is_closed(L, need) for need in domains.closure(term))
        ):
            self.script.require(call("or", *(f"(= {text} {g})" for g in self._grades(L))))
        return text

    def _shared(self, term: Term, text: str) -> str:
        sort = self.sort(term.sort)
        name = f"t.{len(self.script.lines)}"
        self.script.lines.append(f"(define-fun {name} () {sort} {text})")
        return self._bounded(term, name)

    def _bounded(self, term: Term, text: str) -> str:
        if term.sort.is_lattice:
            self.script.lines.append(self._in_range(text, term.sort))
        return text

    def _in_range(self, text: str, lattice: Sort) -> str:
        le, zero, one = (self.of_lattice(name, lattice) for name in ("le", "zero", "one"))
        return f"(assert (and ({le} {zero} {text}) ({le} {text} {text}) ({le} {text} {one})))"

    def _grades(self, lattice: FiniteLattice) -> list[str]:
        return [self(terms.constant(grade)) for grade in lattice]

    def _tabulate(self, name: str, table: Any, grades: list[str], arity: int) -> None:
        for places in product(range(len(grades)), repeat=arity):
            deadline.tick()
            value = table
            for place in places:
                value = value[place]
            self.script.require(f"(= {call(name, *(grades[k] for k in places))} {grades[value]})")


def _stem(key: Any) -> str:
    """A readable start for a symbol, with nothing in it that SMT-LIB would read as syntax."""
    name = getattr(key, "op", "formula")
    if name is Op.APPLY:
        return _stem(key.args[0])
    if name in (Op.VARIABLE, Op.GIVEN):
        name = str(key.data if name is Op.VARIABLE else key.data.name or name)
    kept = "".join(letter for letter in name if letter.isascii() and letter.isalnum())
    return f"{kept}_" if kept[:1].isalpha() else f"v{kept}_"
