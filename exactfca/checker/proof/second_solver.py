"""cvc5 on SMT-LIB text."""

from collections.abc import Mapping

from exactfca import deadline

CONFIGURATIONS: tuple[Mapping[str, str], ...] = (
    {"enum-inst": "true"},
    {"nl-ext-tplanes": "true", "decision": "internal"},
    {"nl-cov": "true", "nl-ext": "none"},
)


def answer(script: str, seconds: float, options: Mapping[str, str]) -> str:
    """ "unsat", "sat" or "unknown", for a script that sets its logic."""
    import cvc5

    deadline.tick()
    solver = cvc5.Solver(cvc5.TermManager())
    limit = int(1000 * min(seconds, deadline.remaining())) + 1
    for name, value in {**options, "incremental": "false", "tlimit-per": str(limit)}.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "script")
    while not (command := parser.nextCommand()).isNull():
        if command.getCommandName() != "check-sat":
            command.invoke(solver, parser.getSymbolManager())
    result = solver.checkSat()
    return "unsat" if result.isUnsat() else "sat" if result.isSat() else "unknown"
