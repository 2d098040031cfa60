"""The census beside Mace4, both counting and neither printing a model.

Mace4 gets the fastest encoding that we found: the order as a relation with every fact given,
monotony between neighbours only, and what follows for the border of the table spelt out.
"""

import re
from itertools import product

from harness import Job, Program, exactfca


def order(size):
    pairs = product(range(size), repeat=2)
    return [f"{'' if a <= b else '-'}le({a},{b})" for a, b in pairs]


def tnorms(size):
    monotony = [f"le(x*{a}, x*{a + 1})" for a in range(size - 1)]
    monoid = ["x*y = y*x", "(x*y)*z = x*(y*z)", f"x*{size - 1} = x"]
    return [*order(size), *monoid, *monotony, "x*0 = 0", "le(x*y, x)"]


def implications(size):
    top = size - 1
    monotony = [f"le(x*{a}, x*{a + 1}) & le({a + 1}*x, {a}*x)" for a in range(top)]
    return [*order(size), *monotony, f"0*x = {top}", f"x*{top} = {top}", f"{top}*0 = 0"]


def archimedean(size):
    return [f"{a}*{a} != {a}" for a in range(1, size - 1)]


def involutive(size):
    """The one involutive negation of a chain is its reversal."""
    pairs = product(range(size), repeat=2)
    zeros = [f"{a}*{b} {'=' if a + b < size else '!='} 0" for a, b in pairs]
    return zeros


LAWS = {
    "tnorms": tnorms,
    "implications": implications,
    "archimedean": archimedean,
    "involutive": involutive,
    "EP": lambda size: ["x*(y*z) = y*(x*z)"],
    "NP": lambda size: [f"{size - 1}*x = x"],
    "IP": lambda size: [f"x*x = {size - 1}"],
}


def mace4(size, names):
    formulas = "".join(f"{each}.\n" for name in names for each in LAWS[name](size))
    return Program(
        "Mace4",
        ["mace4"],
        stdin=f"assign(domain_size, {size}). assign(max_models, -1). assign(max_megs, -1).\n"
        f"clear(print_models).\nformulas(laws).\n{formulas}end_of_list.\n",
        answer=lambda output: int(re.search(r"Exiting with (\d+) model", output)[1]),
        exit_codes=(3,),
    )


def job(kind, size, *laws):
    options = [word for law in laws for word in ("--with", law)]
    return Job(
        f"{kind} on {size} grades" + (f" with {', '.join(laws)}" if laws else ""),
        exactfca("census", kind, "--grades", size, *options, "--count", answer=int),
        [mace4(size, [kind, *laws])],
        target=10,
    )


def jobs():
    yield job("tnorms", 11)
    yield job("tnorms", 12, "archimedean")
    yield job("implications", 7, "EP")
    yield job("implications", 8, "EP", "NP", "IP")
    yield job("implications", 6, "IP")
