"""Numbers and conditions on them as small trees, read from sympy and written as Lean.

A tree is written node for node, so that Lean's reflected form of it unfolds to the same text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import sympy

from exactfca.export.names import Unexportable

# How tightly Lean's notations bind.
ATOM, APPLICATION, RELATION, LOOSE = 1024, 1000, 50, 0


class Node(NamedTuple):
    """A number or a condition, as a tree.

    The parts of a "num" are one natural number, and those of a "leaf" anything at all.
    """

    kind: str
    parts: tuple[Any, ...] = ()

    @property
    def children(self) -> list[Node]:
        return [part for part in self.parts if isinstance(part, Node)]


def node(kind: str, *parts: Any) -> Node:
    return Node(kind, parts)


ZERO, ONE, TRUTH = node("num", 0), node("num", 1), node("truth")
# For each notation: how it is written, how tightly it binds, and how tightly its parts must.
_NOTATIONS: dict[str, tuple[str, int, Sequence[int]]] = {
    "num": ("{}", ATOM, [ATOM]),
    "add": ("{} + {}", 65, [65, 66]),
    "sub": ("{} - {}", 65, [65, 66]),
    "mul": ("{} * {}", 70, [70, 71]),
    "div": ("{} / {}", 70, [70, 71]),
    "neg": ("-{}", 64, [ATOM]),
    "pow": ("{} ^ {}", 75, [76, ATOM]),
    "smaller": ("smaller {} {}", APPLICATION, [ATOM, ATOM]),
    "larger": ("larger {} {}", APPLICATION, [ATOM, ATOM]),
    "if": ("if {} then {} else {}", LOOSE, [1, 1, LOOSE]),
    "le": ("{} ≤ {}", RELATION, [51, 51]),
    "lt": ("{} < {}", RELATION, [51, 51]),
    "eq": ("{} = {}", RELATION, [51, 51]),
    "truth": ("True", ATOM, []),
    "not": ("¬ {}", 40, [41]),
    "and": ("{} ∧ {}", 35, [36, 35]),
    "or": ("{} ∨ {}", 30, [31, 30]),
    "imp": ("{} → {}", 25, [26, 25]),
}
_COMPARISONS = {"<=": "le", "<": "lt", "==": "eq"}
_SWAPPED = {">=": "le", ">": "lt"}


def bracketed(text: str, binds: int, level: int) -> str:
    return text if binds >= level else f"({text})"


def written(tree: Node, leaf: Callable[[Any, int], str], field: str, level: int = LOOSE) -> str:
    """The tree in Lean. Numerals that nothing else would give a type are said to be in `field`."""

    def write(part: Any, level: int, is_typed: bool) -> str:
        if not isinstance(part, Node):
            return str(part)
        if part.kind == "leaf":
            return leaf(part.parts[0], level)
        if part.kind == "num" and not is_typed:
            return f"({part.parts[0]} : {field})"
        form, binds, levels = _NOTATIONS[part.kind]
        is_typed = is_typed and part.kind not in _COMPARISONS.values()
        is_typed |= any(map(_shows_type, part.children))
        texts = (write(p, at, is_typed) for p, at in zip(part.parts, levels, strict=True))
        return bracketed(form.format(*texts), binds, level)

    return write(tree, level, False)


def _shows_type(tree: Node) -> bool:
    is_number = _NOTATIONS.get(tree.kind, ("", ATOM))[1] > RELATION
    return tree.kind == "leaf" or (is_number and any(map(_shows_type, tree.children)))


def walk(*trees: Node) -> Iterator[Node]:
    """Each node once, after its parts."""
    seen: set[Node] = set()

    def visit(tree: Node) -> Iterator[Node]:
        if tree not in seen:
            seen.add(tree)
            for child in tree.children:
                yield from visit(child)
            yield tree

    for tree in trees:
        yield from visit(tree)


def chained(kind: str, parts: Iterable[Node]) -> Node:
    """Several parts joined by one connective, nested to the right as in Lean."""
    return reduce(lambda rest, part: node(kind, part, rest), reversed(list(parts)))


def in_unit(number: Node) -> Node:
    return node("and", node("le", ZERO, number), node("le", number, ONE))


def read(formula: Any, values: Mapping[Any, Node]) -> Node:
    """A sympy formula or condition at these values of its symbols."""

    def visit(part: Any) -> Node:
        match part:
            case sympy.Symbol():
                return values[part]
            case sympy.Add():
                return _sum(sorted(part.args, key=lambda term: term.is_Number))
            case sympy.Rational() | sympy.Mul() | sympy.Pow():
                return _sum([part])
            case sympy.Min() | sympy.Max():
                kind = "smaller" if isinstance(part, sympy.Min) else "larger"
                return chained(kind, map(visit, part.args))
            case sympy.Abs():
                return node("larger", visit(part.args[0]), node("neg", visit(part.args[0])))
            case sympy.Piecewise():
                # An operator has no gap, so its last case needs no test.
                tree = visit(part.args[-1].expr)
                for value, test in reversed(part.args[:-1]):
                    tree = node("if", visit(test), visit(value), tree)
                return tree
        return condition(part)

    def condition(part: Any) -> Node:
        match part:
            case sympy.logic.boolalg.BooleanAtom():
                return TRUTH if part else node("not", TRUTH)
            case sympy.Ne():
                return node("not", node("eq", *map(visit, part.args)))
            case sympy.core.relational.Relational() if part.rel_op in _SWAPPED:
                return node(_SWAPPED[part.rel_op], visit(part.rhs), visit(part.lhs))
            case sympy.core.relational.Relational():
                return node(_COMPARISONS[part.rel_op], *map(visit, part.args))
            case sympy.And() | sympy.Or():
                return chained(
                    "and" if isinstance(part, sympy.And) else "or", map(visit, part.args)
                )
            case sympy.Not():
                return node("not", visit(part.args[0]))
            case sympy.Implies():
                return node("imp", *map(visit, part.args))
            case sympy.ITE():
                test, yes, no = map(visit, part.args)
                if part.args[2] is sympy.false:
                    return node("and", test, yes)
                return node("or", node("and", test, yes), node("and", node("not", test), no))
        raise Unexportable(f"{part} is not built from +, -, ×, ÷ and cases")

    def _sum(summands: Sequence[Any]) -> Node:
        (is_negative, tree), *rest = sorted(map(_signed, summands), key=lambda pair: pair[0])
        tree = node("neg", tree) if is_negative else tree
        for is_negative, summand in rest:
            tree = node("sub" if is_negative else "add", tree, summand)
        return tree

    def _signed(summand: Any) -> tuple[bool, Node]:
        is_negative, above, below = False, [], []
        for factor in sympy.Mul.make_args(summand):
            if factor.is_Rational:
                is_negative ^= factor.p < 0
                above += [node("num", abs(factor.p))] * (abs(factor.p) != 1)
                below += [node("num", factor.q)] * (factor.q != 1)
            elif not factor.is_Pow:
                above.append(visit(factor))
            elif factor.exp.is_Integer:
                base, exponent = visit(factor.base), abs(int(factor.exp))
                power = base if exponent == 1 else node("pow", base, exponent)
                (below if factor.exp < 0 else above).append(power)
            else:
                raise Unexportable(
                    f"{factor} is a root or a power, which Lean's core does not have"
                )
        quotient = _product(above or [ONE])
        return is_negative, node("div", quotient, _product(below)) if below else quotient

    return visit(sympy.S(formula))


def _product(factors: Sequence[Node]) -> Node:
    return reduce(lambda product, factor: node("mul", product, factor), factors)
