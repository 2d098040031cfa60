"""The sentences that bring in a variable: "Let x", and "choose x with"."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.report.arguments.lines import Aside, Declared, listed
from exactfca.report.arguments.reasons import Reasoner, Words
from exactfca.report.arguments.scopes import Page
from exactfca.report.arguments.steps import Step


class Choices:
    """Names the variables of a proof. `prepare` writes out whatever some words cite."""

    def __init__(self, page: Page, reasoner: Reasoner, prepare: Callable[[Words], None]) -> None:
        self.page, self.reasoner, self.prepare = page, reasoner, prepare
        self._known: dict[Term, Step] = {}
        self._has_attained = False

    def learn(self, steps: Iterable[Step]) -> None:
        """Note what these steps say of witnesses."""
        for step in steps:
            choice = step.sources[0] if step.rule == "modus_ponens" else step
            if choice.rule in ("attained", "chosen"):
                binder = choice.arguments[0]
                if (binder.op is Op.EXISTS) == (choice is not step):
                    self._known.setdefault(terms.witness(binder), step)

    def arbitrary(self, step: Step) -> tuple[Term, Step] | None:
        """The variable of a proof of "for all", and the proof at it.

        A counterexample of which nothing else is used is as good as any value.
        """
        if step.rule == "generalise":
            return step.arguments[0], step.sources[0]
        if step.rule != "modus_ponens" or step.statement.op is not Op.FORALL:
            return None
        choice, inner = step.sources
        if choice.rule != "chosen" or choice.arguments[0] is not step.statement:
            return None
        witness = terms.witness(step.statement)
        is_used = any(part.statement is choice.statement for part in inner.below())
        return None if is_used or witness in self.page.scope.named else (witness, inner)

    def let(self, values: Sequence[Term]) -> None:
        """Write "Let ...", in one sentence with a "Let" just before."""
        page, lines = self.page, self.page.lines
        variables = [*map(page.name, values)]
        if lines and lines[-1].words[:1] == ("Let ",) and lines[-1].depth == page.scope.depth:
            earlier = (part for part in lines.pop().words if isinstance(part, Declared))
            variables[:0] = [variable for part in earlier for variable in part.variables]
        groups = groupby(variables, lambda variable: variable.sort)
        page.say("Let ", *listed([Declared(tuple(group))] for _, group in groups), ".")

    def introduce(self, stated: Iterable[Term]) -> None:
        """Bring in each witness and arbitrary value of some terms that has no name yet."""
        for value in self.page.unnamed(*stated):
            if value in self._known:
                self.introduce(value.args)
            if value in self.page.scope.named:
                continue
            if value in self._known:
                self._choose(value, self._known[value])
            else:
                self.let([value])

    def _choose(self, value: Term, choice: Step) -> None:
        page, binder = self.page, value.args[0]
        opening: Words = ["Choose "]
        wanted, ending = choice.statement, "."
        if choice.rule == "attained":
            kind = "infima" if binder.op is Op.INF else "suprema"
            why = f"On a chain, finite {kind} are attained: choose "
            opening, self._has_attained = [Aside("Choose " if self._has_attained else why)], True
        elif binder.op is Op.EXISTS and choice.assumptions <= page.scope.assumed:
            reasons = listed(self.reasoner.of_premise(choice.sources[1]))
            self.prepare(reasons)
            opening = ["By ", *reasons, ", choose "] if reasons else opening
        else:
            body, ending = binder.at(value), ", if there is any."
            wanted = body if binder.op is Op.EXISTS else terms.negation(body)
            choice = choice.origin()
        page.name(value)
        page.say(*opening, value, " with ", wanted, ending)
        page.suppose(choice.statement)
