"""The nodes that terms are made of, and the check that each is well sorted."""

from __future__ import annotations

import os
import threading
from enum import StrEnum
from functools import lru_cache
from typing import Any, assert_never
from weakref import WeakValueDictionary

from exactfca.errors import InternalError
from exactfca.logic.sorts import Sort, function


class Op(StrEnum):
    """What a node does. Beside each stand its `args`, and after a semicolon its `data`."""

    VARIABLE = "variable"  # ; a user's name or sympy symbol, or an Internal
    BOUND = "bound"  # ; the number of binders between it and its own
    CONSTANT = "constant"  # ; a degree, a bool, or the index of a point
    WITNESS = "witness"  # the binder that it is chosen for (an ε-term)
    APPLY = "apply"  # a head that is no λ and no application, and one or more arguments
    LAMBDA = "lambda"  # body; the sort of the bound variable, as for the next four
    INF = "inf"
    SUP = "sup"
    FORALL = "forall"
    EXISTS = "exists"
    MEET = "meet"  # two degrees of one lattice
    JOIN = "join"
    ITE = "ite"  # test, yes, no
    LE = "le"  # two degrees of one lattice
    EQ = "eq"  # two degrees, or two points
    NOT = "not"
    AND = "and"  # two or more statements
    OR = "or"
    IMPLIES = "implies"
    RELATION = "relation"  # numbers; a sympy condition on `symbols(len(args))`
    CONTINUOUS = "continuous"  # an operator; "joint", "left" or "right"
    NAMED = "named"  # a statement, and the operators that it is a law of; the law's name
    DEFINED = "defined"  # the term that it stands for, usually a λ; its name
    GIVEN = "given"  # its parameters; an Operator
    TNORM = "tnorm"  # I, for the operator (a, b) ↦ inf{c : b <= I(a, c)}
    LABEL = "label"  # a and b, for the trapezoid with that core


BINDERS = (Op.INF, Op.SUP, Op.FORALL, Op.EXISTS, Op.LAMBDA)
# Python 3.11 finds these seven times as fast as `Op.APPLY`, and every term is built through them.
_APPLY, _BOUND, _LAMBDA = Op.APPLY, Op.BOUND, Op.LAMBDA

_interned: WeakValueDictionary[Any, Term] = WeakValueDictionary()
# Two threads must not each make a term of their own. A fork waits, or the child could never lock.
_interning = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_interning.acquire,
        after_in_parent=_interning.release,
        after_in_child=_interning.release,
    )


class Term:
    """An immutable, well-sorted node. Equal terms are one object.

    Bit k of `escaping` is set if it refers to the binder k levels outside it, and `loose` is how
    many levels it reaches. `is_plain` says that there is no definition or law's name in it.
    """

    __slots__ = ("__weakref__", "args", "data", "escaping", "is_plain", "loose", "op", "sort")
    op: Op
    sort: Sort
    args: tuple[Term, ...]
    data: Any
    escaping: int
    loose: int
    is_plain: bool

    def __new__(cls, op: Op, sort: Sort, args: tuple[Term, ...] = (), data: Any = None) -> Term:
        key = (op, sort, args, data)
        term = _interned.get(key)
        if term is None:
            term = object.__new__(cls)
            term.op, term.sort, term.args, term.data = _OPS[op], sort, args, data
            if not _is_well_sorted(term):
                sorts = ", ".join(str(arg.sort) for arg in args)
                raise InternalError(f"{op} of ({sorts}) is no term of the sort {sort}")
            escaping = 1 << data if term.op is _BOUND else 0
            term.is_plain = op not in _NAMING
            for arg in args:
                escaping |= arg.escaping
                term.is_plain &= arg.is_plain
            term.escaping = escaping >> 1 if op in BINDERS else escaping
            term.loose = term.escaping.bit_length()
            # Last, so that Ctrl-C or a timeout cannot leave half a term for others to find.
            with _interning:
                term = _interned.get(key) or term
                _interned[key] = term
        return term

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.op, self.sort, self.args, self.data)

    def with_args(self, args: Any) -> Term:
        """The same node over other parts, β-reduced and η-contracted."""
        args = tuple(args)
        if args == self.args:
            return self
        if self.op is _APPLY:
            return apply(*args)
        return contracted(Term(self.op, self.sort, args, self.data))

    def at(self, value: Term) -> Term:
        """The body of a binder, with a term for its variable."""
        body = self.args[0]
        return _opened(body, value, 0) if body.loose else body

    def __repr__(self) -> str:
        from exactfca.logic.notation import text

        return text(self)


def apply(head: Term, *args: Term) -> Term:
    """A function at its first few arguments. A λ is worked out at once."""
    while args and head.op is _LAMBDA:
        _require_sort(args[0], head.data)
        head, args = head.at(args[0]), args[1:]
    if not args:
        return head
    if head.op is _APPLY:
        head, args = head.args[0], (*head.args[1:], *args)
    sort = head.sort
    result = sort.codomain if len(args) == len(sort.arguments) else sort.after(len(args))
    return Term(_APPLY, result, (head, *args))


def _require_sort(term: Term, sort: Sort) -> None:
    if term.sort is not sort:
        raise InternalError(f"a term of the sort {term.sort} stands where {sort} belongs")


def contracted(term: Term) -> Term:
    """f for λx. f(x), and any other term as it is."""
    if term.op is _LAMBDA and (body := term.args[0]).op is _APPLY:
        *before, last = body.args
        if last.op is _BOUND and not last.data and not any(t.escaping & 1 for t in before):
            return shifted(apply(*before), -1)
    return term


@lru_cache(1 << 16)
def _opened(term: Term, value: Term, depth: int) -> Term:
    if term.op is _BOUND:
        if term.data > depth:
            return Term(_BOUND, term.sort, (), term.data - 1)
        _require_sort(value, term.sort)
        return shifted(value, depth)
    depth += term.op in BINDERS
    return term.with_args([_opened(a, value, depth) if a.loose > depth else a for a in term.args])


def shifted(term: Term, levels: int, depth: int = 0) -> Term:
    """The term moved under more binders, or out of some that it does not refer to."""
    return term if term.loose <= depth or not levels else _shifted(term, levels, depth)


@lru_cache(1 << 14)
def _shifted(term: Term, levels: int, depth: int) -> Term:
    if term.op is _BOUND:
        return Term(_BOUND, term.sort, (), term.data + levels)
    depth += term.op in BINDERS
    return term.with_args([shifted(arg, levels, depth) for arg in term.args])


def _is_well_sorted(term: Term) -> bool:
    sort, sorts = term.sort, tuple([arg.sort for arg in term.args])
    match term.op:
        case Op.APPLY:
            head, given = term.args[0], sorts[1:]
            fits = head.sort.arguments[: len(given)] == given and bool(given)
            is_normal = head.op not in (Op.LAMBDA, Op.APPLY)
            rest = head.sort.arguments[len(given) :], head.sort.codomain
            return fits and is_normal and rest == (sort.arguments, sort.codomain)
        case Op.LE:
            return sort is Sort.TRUTH and sorts == sorts[:1] * 2 and sorts[0].is_lattice
        case Op.VARIABLE | Op.BOUND:
            return not sorts
        case Op.INF | Op.SUP:
            return sorts == (sort,) and sort.is_lattice
        case Op.FORALL | Op.EXISTS | Op.NOT:
            return sorts == (sort,) == (Sort.TRUTH,)
        case Op.MEET | Op.JOIN:
            return sorts == (sort, sort) and sort.is_lattice
        case Op.EQ:
            is_pair = sorts == sorts[:1] * 2 and len(sorts) == 2
            return sort is Sort.TRUTH and is_pair and (sorts[0].is_lattice or sorts[0].is_universe)
        case Op.AND | Op.OR:
            return len(sorts) > 1 and {sort, *sorts} == {Sort.TRUTH}
        case Op.IMPLIES:
            return (sort, *sorts) == (Sort.TRUTH,) * 3
        case Op.ITE:
            return sorts == (Sort.TRUTH, sort, sort) and not sort.arguments
        case Op.LAMBDA:
            return len(sorts) == 1 and sort is function(term.data, sorts[0])
        case Op.CONSTANT:
            return not sorts and not sort.arguments
        case Op.WITNESS:
            return len(sorts) == 1 and term.args[0].op in BINDERS and term.args[0].data is sort
        case Op.RELATION:
            return sort is Sort.TRUTH and {*sorts} <= {Sort.DEGREE, Sort.PARAMETER}
        case Op.CONTINUOUS:
            return sort is Sort.TRUTH and len(sorts) == 1 and sorts[0].is_operator
        case Op.NAMED:
            return sorts[:1] == (sort,) == (Sort.TRUTH,)
        case Op.DEFINED:
            return sorts == (sort,)
        case Op.GIVEN:
            return sort.is_operator and {*sorts} <= {Sort.PARAMETER}
        case Op.TNORM:
            return sorts == (sort,) == (Sort.BINARY,)
        case Op.LABEL:
            return sort is Sort.UNARY and sorts == (Sort.DEGREE, Sort.DEGREE)
        case _:
            assert_never(term.op)


# An op equals its name in the keys of `_interned`, so a term must never keep the bare name.
_OPS: dict[str, Op] = {op: op for op in Op}
_NAMING = (Op.NAMED, Op.DEFINED)
