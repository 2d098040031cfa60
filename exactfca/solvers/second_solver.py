"""cvc5 on SMT-LIB text."""

from collections.abc import Mapping

from exactfca.runtime import deadline
from exactfca.runtime.workers import Stopped, worker_for

CONFIGURATIONS: tuple[Mapping[str, str], ...] = (
    {"enum-inst": "true"},
    {"nl-ext-tplanes": "true", "decision": "internal"},
    {"nl-cov": "true", "nl-ext": "none"},
)


def answer(script: str, seconds: float, options: Mapping[str, str]) -> str:
    """One of "unsat", "sat" and "unknown", for a script that sets its logic."""
    worker = worker_for("cvc5", "exactfca.solvers.cvc5_calls")
    deadline.tick()
    seconds = min(seconds, deadline.remaining())
    limits = {"incremental": "false", "tlimit-per": str(int(1000 * max(seconds, 0)) + 1)}
    try:
        return str(worker.call(seconds, "answer", script, {**options, **limits}))
    except Stopped:
        return "unknown"
