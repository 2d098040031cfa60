"""The operators that users define and call: from a formula, a table or a function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from operator import eq, ge, le
from typing import Any, ClassVar

import sympy

from exactfca.algebra.degree_maps import DegreeMap
from exactfca.algebra.functions import confirm_formula, formula_of, outside_claims
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice, finite
from exactfca.algebra.traced import Degree, Statement, Traced, degree_term, tracing
from exactfca.algebra.worlds import world
from exactfca.errors import InputError
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.numbers.concrete import as_written, concrete, truth
from exactfca.numbers.degrees import exact, substitute


class Operator(DegreeMap):
    """A map from degrees to degrees; on sets and contexts it acts cell by cell.

    The definition is a formula in x and y (sympy or text), a table of degrees, or a Python
    function, on [0,1] or on a finite `lattice`. Other symbols in a formula are parameters, and
    `where` says which values they take. A formula that leaves [0,1], has a gap or divides by zero
    is refused with a point at which it does.
    """

    sort: ClassVar[Sort]

    def __init__(
        self,
        definition: Any,
        lattice: FiniteLattice | None = None,
        *,
        name: str | None = None,
        where: Any = True,
    ) -> None:
        lattice = None if lattice is None or lattice is UNIT else finite(lattice)
        self.name = name
        is_function = callable(definition) and not isinstance(definition, sympy.Basic)
        if is_function and lattice is not None:
            self._read_values(definition, lattice)
        elif isinstance(definition, Iterable) and not isinstance(definition, str):
            self._read_table(list(definition), lattice)
        else:
            self.where = _condition(where)
            if is_function:
                self._read_formula(formula_of(definition, self.variables, self.where))
                confirm_formula(definition, self.formula, self.variables, self.where)
            else:
                self._read_formula(definition)
            if lattice is not None:
                self.lattice, self.table, self.formula = lattice, self.indices(lattice), None

    def _read_values(self, function: Callable[..., Any], lattice: FiniteLattice) -> None:
        def value(*degrees: Any) -> Any:
            return as_written(function(*map(concrete, degrees)))

        with outside_claims():
            self.lattice, self.table = lattice, self._tabulate(value, lattice)

    def _read_formula(self, formula: Any) -> None:
        from exactfca.reals.parser import parse_formula

        if isinstance(formula, str):
            formula = parse_formula(formula, [parameter.name for parameter in self.parameters])
        _refuse_pruned_cases(formula := exact(formula), self.where)
        self.formula = _with_plain_symbols(formula)
        if stray := self.formula.free_symbols - {*self.variables, *self.parameters}:
            raise InputError(
                f"unknown name {min(map(str, stray))!r} in {self.formula}; the variables are "
                f"{', '.join(map(str, self.variables))}, and a parameter needs a `where` condition"
            )
        _validate(self.formula, self.variables, self.where)

    def _read_table(self, rows: list[Any], lattice: FiniteLattice | None) -> None:
        grades = self.lattice = lattice or Chain(len(rows))
        for row in [rows, *rows] if self.arity == 2 else [rows]:
            if isinstance(row, str) or not isinstance(row, Iterable) or len([*row]) != len(grades):
                raise InputError(f"a table on {grades} has {len(grades)} entries a side: {row}")

        def entry(*degrees: Any) -> Any:
            found = rows
            for degree in degrees:
                found = found[grades.index(degree)]
            return found

        self.table = self._tabulate(entry, grades)

    def __call__(self, *args: Any) -> Any:
        """The value at `arity` degrees; on sets and contexts, cell by cell."""
        if len(args) != self.arity:
            raise InputError(f"{self} takes {self.arity} argument(s), not {len(args)}")
        for argument in args:
            if hasattr(argument, "pointwise"):
                return argument.pointwise(self, args)
        if tracing.get() or any(isinstance(argument, Traced) for argument in args):
            return Degree(terms.apply(self.head, *map(degree_term, args)))
        if sample_world := world.get():
            return concrete(sample_world.apply(self, args))
        return concrete(self.value(*(self.lattice.degree(as_written(given)) for given in args)))

    def _repr_markdown_(self) -> str:
        from exactfca.report.operators import operator_markdown

        return operator_markdown(self)

    def to_latex(self) -> str:
        """Its formula or its table, typeset."""
        from exactfca.report.operators import operator_latex

        return operator_latex(self)


@lru_cache(maxsize=256)
def _validate(formula: Any, variables: tuple[sympy.Symbol, ...], where: Any) -> None:
    from exactfca.reals.validation import validate

    validate(formula, variables, where)


def _condition(where: Any) -> Any:
    """The condition on the parameters of a family."""
    if where is True:
        return sympy.true
    from exactfca.reals.parser import parse_condition

    read = parse_condition(where) if isinstance(where, str) else sympy.S(where)
    condition = _with_plain_symbols(read)
    if clash := condition.free_symbols & set(terms.symbols(2)):
        raise InputError(f"`where` restricts parameters, not the variable {min(map(str, clash))}")
    return condition


def _refuse_pruned_cases(formula: Any, where: Any) -> None:
    """InputError if a symbol is declared to be what not all of its values are.

    sympy has already simplified a formula by what is declared of its symbols.
    """
    from exactfca.reals.domain import Domain

    for symbol in sorted(formula.free_symbols, key=str):
        plain, domain = sympy.Symbol(symbol.name), Domain(terms.symbols(2), where)
        facts = {"real": sympy.true, "nonnegative": plain >= 0, "positive": plain > 0}
        if symbol.assumptions0 != plain.assumptions0 and not any(
            symbol.assumptions0.items() <= sympy.Symbol("s", **{word: True}).assumptions0.items()
            and domain.proves(fact)
            for word, fact in facts.items()
        ):
            raise InputError(
                f"what is declared of the symbol {symbol} is not true of all its values, and sympy "
                f"drops the cases that it rules out, such as Eq({symbol}, 0) for a positive one. "
                f'Use a plain symbol: sympy.Symbol("{symbol}")'
            )


def _with_plain_symbols(formula: Any) -> Any:
    renaming = {symbol: sympy.Symbol(symbol.name) for symbol in formula.free_symbols}
    return substitute(formula, renaming | {f: exact(f) for f in formula.atoms(sympy.Float)})


class Modifier(Operator):
    """Any map from degrees to degrees, such as a hedge or a negation.

    >>> Modifier("x^2")("1/2")
    1/4
    """

    arity, sort = 1, Sort.UNARY


class TNorm(Operator):
    """A conjunction of two degrees."""

    arity, sort = 2, Sort.BINARY


class Implication(Operator):
    """A map I(x, y) read as "x implies y". No law is taken for granted; claims assume them.

    >>> Implication("1 if x <= y else y/x")("1/2", "1/3")
    2/3
    """

    arity, sort = 2, Sort.BINARY

    @property
    def tnorm(self) -> Operator:
        """T(a, b) = inf{c : b <= I(a, c)}: the t-norm of I, when I is residuated."""
        return Unknown(terms.tnorm(self.head)) if tracing.get() else self.adjoint

    @cached_property
    def adjoint(self) -> TNorm:
        """`tnorm` as a formula or a table, inside a claim too."""
        if isinstance(L := self.lattice, FiniteLattice):
            table = tuple(
                tuple(_least_reaching(L, row, above) for above in L.order) for row in self.table
            )
            return TNorm.unchecked(lattice=L, table=table)
        from exactfca.reals.residuation import tnorm_formula

        return TNorm.unchecked(formula=tnorm_formula(self.formula, self.where), where=self.where)


def _least_reaching(L: FiniteLattice, row: Sequence[int], is_enough: Sequence[bool]) -> int:
    """The index of the meet of the places in a row whose entries are enough."""
    least, meets = len(L) - 1, L.meets
    for place, entry in enumerate(row):
        if is_enough[entry]:
            least = meets[least][place]
    return least


class Unknown(Operator, Traced):
    """An operator known only by its head: a parameter of a claim, or derived from one."""

    def __init__(self, head: Term) -> None:
        self._head, self.name = head, head.data if head.op is Op.VARIABLE else head.op
        self.arity = len(head.sort.arguments)
        self.sort = head.sort  # type: ignore[misc]

    @property
    def head(self) -> Term:
        return self._head

    @property
    def tnorm(self) -> Unknown:
        if self.arity != 2:
            raise InputError(f"{self} is a modifier; only an implication has a t-norm")
        return Unknown(terms.tnorm(self.head))

    def __eq__(self, other: object) -> Any:
        return Statement(terms.eq(self.head, self._head_of(other)))

    def __ne__(self, other: object) -> Any:
        return ~(self == other)

    def __le__(self, other: object) -> Statement:
        return Statement(terms.le(self.head, self._head_of(other)))

    def __ge__(self, other: object) -> Statement:
        return Statement(terms.le(self._head_of(other), self.head))

    def _head_of(self, other: Any) -> Term:
        if not callable(other) or getattr(other, "arity", self.arity) != self.arity:
            raise InputError(
                f"{self} is compared with a map of {self.arity} degree(s), not {other}"
            )
        degrees = [*map(terms.fresh, self.sort.arguments)]
        return terms.abstraction(degrees, degree_term(other(*map(Degree, degrees))))

    def __repr__(self) -> str:
        return str(self.head)

    __hash__ = Traced.__hash__


class Sampled(Operator):
    """An operator while a claim's function runs on a sample. It is compared by its values."""

    is_compared_by_values = True

    def _places(self) -> Iterable[Any]:
        sample_world: Any = world.get()
        return product(sample_world.values(Degree), repeat=self.arity)

    def _compare(self, relation: Any, other: Any) -> Any:
        return truth(callable(other) and all(relation(self(*p), other(*p)) for p in self._places()))

    def __eq__(self, other: Any) -> Any:
        return self._compare(eq, other)

    def __ne__(self, other: Any) -> Any:
        return ~(self == other)

    def __le__(self, other: Any) -> Any:
        return self._compare(le, other)

    def __ge__(self, other: Any) -> Any:
        return self._compare(ge, other)

    __hash__ = object.__hash__
