"""Each theorem of the library, changed in one place."""

import ast
import copy
import inspect

from exactfca.claims.loading import library
from soundness.specimens import Specimen

CONNECTIVES = {ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd}
COMPARISONS = {
    ast.LtE: [ast.GtE, ast.Eq],
    ast.GtE: [ast.LtE, ast.Eq],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.Eq: [ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
}
PARTNERS = [("inf", "sup"), ("forall", "exists"), ("implies", "iff"), ("I", "I.tnorm")]
SWAPS = {a: b for pair in PARTNERS for a, b in (pair, pair[::-1])}
SWAPS["residuated"] = "fuzzy_implication"


def _changes(node):
    """New values for fields of a node."""
    if isinstance(node, ast.BinOp) and type(node.op) in CONNECTIVES:
        yield {"op": CONNECTIVES[type(node.op)]()}
    elif isinstance(node, ast.Compare):
        yield from ({"ops": [other()]} for other in COMPARISONS.get(type(node.ops[0]), ()))
    elif isinstance(node, ast.Call):
        called = ast.unparse(node.func)
        if called in SWAPS:
            yield {"func": ast.parse(SWAPS[called], mode="eval").body}
        if called in ("I", "implies"):
            yield {"args": node.args[::-1]}
        if called == "assume":
            for field in "args", "keywords":
                stated = getattr(node, field)
                yield from ({field: [e for e in stated if e is not gone]} for gone in stated)


def mutants_of(theorem):
    tree = ast.parse(inspect.getsource(theorem.function))
    function = tree.body[0]
    function.decorator_list = [ast.Name("claim")]
    function.body = function.body[bool(ast.get_docstring(function)) :]
    for place, node in enumerate(ast.walk(tree)):
        for change in _changes(node):
            mutant = copy.deepcopy(tree)
            vars(list(ast.walk(mutant))[place]).update(change)
            yield ast.unparse(mutant)


def mutants():
    """All of them, on chains and on any lattice in turn."""
    theorems = [c for topic in library().values() for c in topic if c.expect != "refuted"]
    return [
        Specimen(f"{each.name}.{number}.{lattice}", source, lattice, each.function.__module__)
        for lattice in ("chain", "any")
        for each in theorems
        for number, source in enumerate(mutants_of(each))
    ]
