"""z3's tactics by name."""

from typing import Any


def tactic_named(name: str, context: Any) -> Any:
    """z3's own "qfnra-nlsat" first factors each polynomial, and this one does not.

    When that step is cut short, z3 5.5 goes on to use memory that it has freed.
    """
    import z3

    if name != "qfnra-nlsat":
        return z3.Tactic(name, context)
    plain = z3.With("simplify", elim_and=True, blast_distinct=True, ctx=context)
    pure = z3.With("purify-arith", complete=False, ctx=context)
    first = plain, pure, "propagate-values", "solve-eqs", "elim-uncnstr", "elim-term-ite", pure
    return z3.Then(
        *first, "solve-eqs", pure, plain, "tseitin-cnf-core", plain, "nlsat", ctx=context
    )
