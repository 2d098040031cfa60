"""The operators that a reader knows: a few members of each standard family, simplest first."""

from functools import cache

from exactfca.algebra.implications import IMPLICATIONS, TNORMS
from exactfca.algebra.operators import Implication, Modifier, Operator, TNorm
from exactfca.claims.problem import Problem
from exactfca.logic.terms import Sort, Term
from exactfca.refuter.functions.candidates import Candidate, formula, given

OPERATORS = (Sort.UNARY, Sort.BINARY)
# Each with its inverse: Möbius maps, powers, and broken lines, the last two symmetric about 1/2.
_BIJECTIONS = (
    ("2*x/(1 + x)", "x/(2 - x)"),
    ("x^2", "sqrt(x)"),
    ("max(x/2, (3*x - 1)/2)", "min(2*x, (2*x + 1)/3)"),
    ("max(x/2, min(2*x - 1/2, (x + 1)/2))", "min(2*x, max((2*x + 1)/4, 2*x - 1))"),
)
_NEGATIONS = (
    "1 - x",
    "(1 - x)/(1 + x)",
    "(2 - 2*x)/(2 - x)",
    "1 - x^2",
    "(1 - x)^2",
    "1 if x == 0 else 0",
    "0 if x == 1 else 1",
    "max(0, 1 - 2*x)",
    "min(1, 2 - 2*x)",
    "max(1 - 2*x, (1 - x)/2)",
    "min(1 - x/2, 2 - 2*x)",
    "1 if x <= 1/2 else 0",
    "1 if x < 1/2 else 0",
    "1 if x == 0 else (1 - x)/2",
    "0 if x == 1 else 1 - x/2",
    "1 - x/2 if x < 1/2 else (1 - x)/2",
    "1 if x == 0 else 0 if x == 1 else 1/2",
    "max(1 - 3*x/2, min(1/2, 3*(1 - x)/2))",
    "sqrt(1 - x^2)",
)
_MODIFIERS = (
    "x",
    "1 - x",
    "x^2",
    "1 if x >= 1 else 0",
    "1 if x > 0 else 0",
    "0",
    "1",
    "min(2*x, 1)",
    "max(2*x - 1, 0)",
    "x/2",
    "2*x - x^2",
    "1/2",
    "(1 + x)/2",
    "min(x, 1/2)",
    "max(x, 1/2)",
    "min(x, 1 - x)",
    "abs(2*x - 1)",
    "min(2*x, 2 - 2*x)",
    "4*x*(1 - x)",
    "x if x == 1/2 or x == 1 else 0",
    "0 if x == 1/2 else x",
    "x if x == 1/3 or x == 1 else 0",
    "0 if x == 1/3 else x",
    "x if x >= 1/2 else 0",
    "x if x > 1/2 else 0",
    "x if x <= 1/2 else 1",
    "1 if x == 1 else min(x, 1/2)",
    "x if x == 0 or x == 1 else 1 - x",
    "1 - x if x == 0 or x == 1 else x",
    "x^2*(3 - 2*x)",
    "x if x <= 1/2 or x == 1 else 0",
    "x if x >= 11/12 or x == 7/8 else 0",
    "x if x >= 99/100 or x == 98/99 else 0",
)
_TNORMS = (
    "0 if x + y == 0 else x*y/(x + y - x*y)",  # Hamacher
    "x*y/(2 - x - y + x*y)",  # Einstein
    "max(0, (x + y - 1 + x*y)/2)",  # Sugeno-Weber
    "max(0, 2*x + 2*y - 2 - x*y)",
    "0 if max(x, y) < 1 and min(x, y) < 1/2 else min(x, y)",
    "0 if max(x, y) <= 1/2 else min(x, y)",
    "0 if x + y < 1 else min(x, y)",
)
# Overlap functions, copulas, uninorms, nullnorms, means, and maps with fewer laws.
_AGGREGATIONS = (
    "x^2*y^2",
    "min(x, y)^2",
    "x*y*min(x, y)",
    "x*y*max(x, y)",
    "x*y*(x + y)/2",
    "x*y*(2 - x*y)",
    "sqrt(x*y)",
    "0 if x + y == 0 else 2*x*y/(x + y)",
    "x*y + x*y*(1 - x)*(1 - y)",  # Farlie-Gumbel-Morgenstern
    "x*y - x*y*(1 - x)*(1 - y)",
    "x*y + x^2*y*(1 - x)*(1 - y)",
    "(min(x, y) + max(0, x + y - 1))/2",  # Fréchet
    "min(x, y, max(0, x - 1/2, y - 1/2, x + y - 1))",  # shuffles of the minimum
    "min(x, y, max(0, x - 1/3, y - 2/3, x + y - 1))",
    "min(x, y, max(1/3, x + y - 2/3), max(0, x - 1/3, y - 1/3, x + y - 1))",  # a quasi-copula
    "max(x, y) if min(x, y) >= 1/2 else min(x, y)",
    "min(x, y) if x + y <= 1 else max(x, y)",
    "min(x, y) if x + y < 1 else max(x, y)",
    "0 if x*y == 0 else x*y/(x*y + (1 - x)*(1 - y))",
    "max(min(x, y), min(max(x, y), 1/2))",
    "(x + y)/2",
    "x",
    "y",
    "x*y^2",
    "x^2*y",
    "0 if x <= 1/3 and y <= 2/3 else min(x, y)",
    "0 if x + y <= 1 else y",
    "x*y/2",
    "min(1, 2*x*y)",
    "abs(x - y)",
    "0 if x + y == 0 else 2*x*y/(x^2 + y^2)",
    "0",
    "1",
    "1/2",
)
_IMPLICATIONS = (
    "1 if x <= y else 0 if y <= 0 else 1 - x + y",
    "1 if x <= y else 0 if y <= 0 else max(1 - x, y)",
    "1 if x <= 0 else 0 if y <= 0 else 1",
    "1 if x == 0 or y == 1 else 0",
    "0 if x == 1 and y == 0 else 1",
    "y if x == 1 else 1 - x if y == 0 else 1",  # Dubois-Prade
    "1 if x == 0 else y",
    "1 if y == 1 else 1 - x",
    "1 if x <= y else x*y/(x - y + x*y)",  # the residua of Hamacher and Sugeno-Weber
    "min(1, (1 - x + 2*y)/(1 + x))",
    "min(1, (2 - 2*x + y)/(2 - x))",
    "min(1, 1 - x/2 + y/2, 2 - 2*x + y, 1 - x + 2*y)",  # Łukasiewicz's, bent in several ways
    "min(1, max((1 - x + y)/2, 1 - 2*x + y, 2*y - x))",
    "min(1, 1 - x + 2*y - x*y)",
    "min(1, 2 - 2*x + y, 1 - x + 2*y)",
    "min(1, (2 - 2*x + 3*y - x*y)/(2 - x + y))",
    # Fodor's, with the middle third taken for one degree
    "1 if x <= y or (x <= 2/3 and y >= 1/3) else max(1 - x, y) if x > 2/3 and y < 1/3"
    " else max(2/3, 1 - x, y)",
)


def kind_of(problem: Problem, head: Term) -> type[Operator]:
    """The type of an unknown operator."""
    if head.sort is Sort.UNARY:
        return Modifier
    return TNorm if problem.kinds.get(head.data) is TNorm else Implication


def named(kind: type[Operator]) -> list[Operator]:
    """The best known operators of a type, in the order of preference."""
    if kind is Implication:
        return [*IMPLICATIONS.values()]
    if kind is TNorm:
        return [IMPLICATIONS[name].adjoint for name in ("lukasiewicz", "goedel", "goguen", "fodor")]
    return [formula(text, 1).operator(Modifier) for text in _MODIFIERS[:10]]


def _read(texts: tuple[str, ...], arity: int) -> list[Candidate]:
    return [formula(text, arity) for text in texts]


@cache
def bijections() -> list[tuple[Candidate, Candidate]]:
    """Increasing bijections, each with its inverse."""
    pairs = [(formula(there, 1), formula(back, 1)) for there, back in _BIJECTIONS]
    return [way for pair in pairs for way in (pair, pair[::-1])]


def negations() -> list[Candidate]:
    return _read(_NEGATIONS, 1)


def modifiers() -> list[Candidate]:
    return [*_read(_MODIFIERS, 1), *(phi for phi, _ in bijections()), *negations()]


@cache
def tnorms() -> list[Candidate]:
    return [*map(given, [*named(TNorm), TNORMS["drastic"]]), *_read(_TNORMS, 2)]


def aggregations() -> list[Candidate]:
    return _read(_AGGREGATIONS, 2)


@cache
def implications() -> list[Candidate]:
    return [*map(given, IMPLICATIONS.values()), *_read(_IMPLICATIONS, 2)]
