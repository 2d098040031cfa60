"""A statement about polynomials and its certificate, as an application of the prelude's checker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import permutations
from typing import NamedTuple

from sympy.polys.rings import PolyElement

from exactfca.export import formulas
from exactfca.export.certificates import Search, Split
from exactfca.export.cones import Combination, Known
from exactfca.export.formulas import ATOM, ZERO, Node, chained, node
from exactfca.export.scopes import Proof, argument


class Clause(NamedTuple):
    formula: Node
    proof: Proof


def _either(test: Node, value: Node, yes: Node, no: Node) -> Node:
    cases = (test, yes), (node("not", test), no)
    return node("or", *(node("and", holds, node("eq", value, result)) for holds, result in cases))


def _clause_of(tree: Node, write: Callable[[Node, int], str]) -> Clause | None:
    """What defines a quotient, a minimum, a maximum, or a number by cases."""
    if tree.kind == "div":
        above, below = tree.parts
        product = node("eq", node("mul", tree, below), above)
        cases = [node("and", node("lt", *sides), product) for sides in permutations([ZERO, below])]
        cases.append(node("and", node("eq", below, ZERO), node("eq", tree, ZERO)))
        lemma, parts, formula = "quotient_cases", tree.parts, chained("or", cases)
    elif tree.kind in ("if", "smaller", "larger"):
        options = tree.parts[::-1] if tree.kind == "larger" else tree.parts
        parts = tree.parts if tree.kind == "if" else (node("le", *tree.parts), *options)
        lemma, formula = "if_cases", _either(parts[0], tree, *parts[1:])
    else:
        return None
    return Clause(formula, lambda: " ".join([lemma, *(write(part, ATOM) for part in parts)]))


def certified(goal: Node, clauses: Sequence[Clause], write: Callable[[Node, int], str]) -> str:
    """A proof of a formula from clauses, and from those that define its own unknowns."""
    trees = [*formulas.walk(*(clause.formula for clause in clauses), goal)]
    clauses = [*filter(None, (_clause_of(tree, write) for tree in trees)), *clauses]
    unknowns = [tree for tree in trees if tree.kind in ("leaf", "div", "if", "smaller", "larger")]
    search = Search(unknowns)
    stated = [search.known(clause.formula, True) for clause in clauses]
    denied = search.known(goal, False)
    certificate = search.refute([fact for known in (denied, *stated) for fact in known.flat])
    used = [(c, k) for c, k in zip(clauses, stated, strict=True) if certificate.used & {*k.flat}]
    whole = chained("imp", [*(clause.formula for clause, _ in used), goal])
    known = [fact for side in (*(known for _, known in used), denied) for fact in side.flat]
    proofs = "".join(f"\n    {argument(clause.proof())}" for clause, _ in used)
    return _by_certificate(whole, certificate, known, unknowns, write) + proofs


def _by_certificate(
    formula: Node,
    certificate: Split | Combination,
    known: list[Known],
    unknowns: Sequence[Node],
    write: Callable[[Node, int], str],
) -> str:
    places: dict[Node, int] = {}

    def reflected(tree: Node | int) -> str:
        if isinstance(tree, int):
            return str(tree)
        if tree in unknowns:
            return f"(.var {places.setdefault(tree, len(places))})"
        return f"(.{' '.join([tree.kind, *map(reflected, tree.parts)])})"

    def array(numbers: Sequence[str], start: int = 0) -> str:
        if len(numbers) == 1:
            return f"(.leaf {numbers[0]})"
        half = len(numbers) // 2
        halves = array(numbers[:half], start), array(numbers[half:], start + half)
        return f"(.branch {start + half} {' '.join(halves)})"

    stated = reflected(formula)
    numbers = [write(tree, ATOM) for tree in places] or [write(ZERO, ATOM)]
    steps = _steps(certificate, known, [places.get(u, 0) for u in unknowns])
    return f"by_certificate {array(numbers)}\n    {stated}\n    {steps} (by decide +kernel)"


def _steps(certificate: Split | Combination, known: list[Known], places: Sequence[int]) -> str:
    """A certificate in Lean. `known` has the newest fact last; `places` renumbers the variables."""
    if isinstance(certificate, Combination):
        return f"(.absurd {_cone(certificate, known[::-1], places)})"
    cases = zip((certificate.left, certificate.right), certificate.either.parts, strict=True)
    left, right = (_steps(branch, [*known, *case.flat], places) for branch, case in cases)
    return f"(.split {known[::-1].index(certificate.either)} {left} {right})"


def _cone(combination: Combination, known: list[Known], places: Sequence[int]) -> str:
    def factor(fact: Known) -> str:
        if fact.derivation:
            return _cone(fact.derivation, known, places)
        if fact.root:
            return f"(.square {_reflected(fact.root, places)})"
        return f"(.known {known.index(fact)})"

    summands = []
    for weight, product in combination.products:
        number = [f"(.positive {weight - 1})"] * (weight != 1 or not product)
        summands.append(_nested("product", [*number, *map(factor, product)]))
    summands += [
        f"(.multiple {_reflected(multiple, places)} {known.index(fact)})"
        for fact, multiple in combination.multiples.items()
    ]
    return _nested("sum", summands)


def _reflected(polynomial: PolyElement, places: Sequence[int]) -> str:
    summands = []
    for monomial, coefficient in polynomial.items():
        factors = [f"(.var {places[k]})" for k, power in enumerate(monomial) for _ in range(power)]
        number = f"(.num {coefficient})" if coefficient > 0 else f"(.neg (.num {-coefficient}))"
        summands.append(_nested("mul", [number] * (coefficient != 1 or not factors) + factors))
    return _nested("add", summands)


def _nested(constructor: str, parts: Sequence[str]) -> str:
    return reduce(lambda left, right: f"(.{constructor} {left} {right})", parts)
