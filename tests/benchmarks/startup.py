"""Everyday commands beside the time that their libraries take to load.

A target of 1/10 means that the command may take ten times as long as the import.
"""

import sys

from harness import Job, Program, exactfca

PROFILED = {
    "a residuum": ["1 if x <= y else y*(2 - x)/(x + y - x*y)"],
    "a piecewise linear implication": ["max(1 - x, y)"],
    "a polynomial implication": ["1 - x + x*y"],
    "a function that is no implication": ["max(1 - x, min(x, y))"],
    "a residuum with a root": ["min(1, sqrt(1 - x^2 + y^2))"],
    "a discontinuous implication": ["weber"],
    "a rational implication": ["(1 - x + y)/(1 + (1 - x)*y)"],
    "an implication with a root": ["min(1, 1 - x + sqrt(y))"],
    "a polynomial implication, laws only": ["1 - x + x*y", "--no-theorems"],
}


def job(name, arguments, modules, times):
    loading = Program(f"import {modules}", [sys.executable, "-c", f"import {modules}"])
    return Job(
        name,
        exactfca(*arguments),
        [loading],
        target=1 / times,
        agree=lambda ours, theirs: bool(ours),
        remark=lambda ours, theirs: f"may take {times}× the import",
    )


def jobs():
    yield job("help", ["--help"], "sympy", 1)
    yield job("check the paper", ["check"], "sympy, z3", 6)
    for name, arguments in PROFILED.items():
        yield job(f"profile of {name}", ["explore", *arguments], "sympy, z3", 10)
        alone = ["explore", *arguments, "--jobs", "1"]
        yield job(f"profile of {name}, on one core", alone, "sympy, z3", 10)
