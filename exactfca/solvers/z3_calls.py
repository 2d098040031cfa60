"""All use of z3. Only its worker process imports this.

Solvers and contexts are held under the numbers that the parent gives them.
"""

from typing import Any

import z3

from exactfca.runtime.watchdog import watched

_held: dict[int, Any] = {}
_models: dict[int, Any] = {}


def check(
    key: int,
    recipe: tuple[Any, ...] | None,
    edits: list[tuple[str, ...]],
    assuming: list[str],
    options: dict[str, Any],
    unused: list[int],
) -> tuple[str, Any]:
    """("sat", None), ("unsat", the core) or ("unknown", why). With a recipe, start afresh."""
    for number in unused:
        _models.pop(number, None)
        _held.pop(number, None)
    if recipe:
        _held[key] = _solver(*recipe)
    solver = _held[key]
    for method, *arguments in edits:
        getattr(solver, method)(*arguments)
    solver.set(**options)
    switches = [z3.Bool(name, solver.ctx) for name in assuming]
    # z3 may miss its own time limit, and an interrupt too.
    with watched(solver.interrupt, options["timeout"] / 1000):
        answer = solver.check(switches)
    if answer == z3.sat:
        _models[key] = solver.model()
        return "sat", None
    if answer == z3.unsat:
        return "unsat", [switch.sexpr() for switch in solver.unsat_core()] if switches else []
    return "unknown", solver.reason_unknown()


def value(key: int, name: str) -> tuple[list[tuple[int, int]], int | None]:
    """One fraction and None; or a polynomial, highest power first, and which root of it."""
    model = _models[key]
    number = model.eval(z3.Real(name, model.ctx), model_completion=True)
    is_rational = z3.is_rational_value(number)
    parts = [number] if is_rational else reversed(number.poly())
    fractions = [(part.numerator_as_long(), part.denominator_as_long()) for part in parts]
    return fractions, None if is_rational else number.index() - 1


def _solver(shared: int | None, tactic: str | None, options: dict[str, Any]) -> Any:
    if shared is not None and shared not in _held:
        _held[shared] = z3.Context()
    context = z3.Context() if shared is None else _held[shared]
    solver = _tactic(tactic, context).solver() if tactic else z3.SimpleSolver(context)
    solver.set(ctrl_c=False, **options)
    return solver


def _tactic(name: str, context: Any) -> Any:
    """z3's tactic of that name, without the step that factors each polynomial.

    When that step is cut short, z3 5.5 goes on to use memory that it has freed.
    """

    def has(shape: str) -> Any:
        return z3.Probe(shape, context)

    if name == "qfnra-nlsat":
        plain = z3.With("simplify", elim_and=True, blast_distinct=True, ctx=context)
        pure = z3.With("purify-arith", complete=False, ctx=context)
        first = plain, pure, "propagate-values", "solve-eqs", "elim-uncnstr", "elim-term-ite", pure
        last = "solve-eqs", pure, plain, "tseitin-cnf-core", plain, "nlsat"
        return z3.Then(*first, *last, ctx=context)
    if name == "nra":
        quantified = z3.OrElse("nlqsat", "smt", ctx=context)
        decide = z3.Cond(has("is-qfnra"), _tactic("qfnra-nlsat", context), quantified, context)
        return z3.Then("simplify", "propagate-values", "qe-light", "simplify", decide, ctx=context)
    if name == "default":
        decide = z3.Cond(has("is-nra"), _tactic("nra", context), name, context)
        decide = z3.Cond(has("is-qfnra"), _tactic("qfnra-nlsat", context), decide, context)
        return z3.Then("simplify", decide, ctx=context)
    return z3.Tactic(name, context)
