"""From the steps of a proof to its lines: what to fix, suppose, distinguish and compute."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from exactfca.claims.problem import Problem, describe
from exactfca.logic import idioms, terms
from exactfca.logic.terms import FALSE, Op, Term
from exactfca.prover import Proof
from exactfca.prover.products import DISTRIBUTING
from exactfca.report.arguments.abbreviations import abbreviations
from exactfca.report.arguments.calculations import rows
from exactfca.report.arguments.chains import Chains, Kind, Links, adjunction, is_termwise
from exactfca.report.arguments.choices import Choices
from exactfca.report.arguments.lines import Aside, Line, Part, listed
from exactfca.report.arguments.reasons import ADJUNCTION, Reason, Reasoner, Reasons, Words, in_a_row
from exactfca.report.arguments.scopes import Page, TooLong
from exactfca.report.arguments.sections import Sections
from exactfca.report.arguments.steps import Reader, Step
from exactfca.report.folding import Folder
from exactfca.report.statements import Arrows

# So many links around a distinction of cases are repeated in each case.
MAX_REPEATED = 2
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")


def written_lines(proof: Proof) -> list[Line]:
    """The proof as sentences and calculations. One that is too long to read breaks off."""
    reader = Reader([lemma.name for lemma in proof.problem.lemmas])
    roots = [reader.step(fact, {}, {}) for fact in proof.facts]
    writer = Writer(proof.problem, roots)
    try:
        writer.write()
    except (TooLong, RecursionError):
        total = sum(1 for _ in proof.steps())
        ending = f"The rest is too long to show. The kernel has checked all {total:,} steps."
        writer.page.lines.append(Line(0, (ending,), is_first=True))
    return writer.page.lines


class Writer:
    """Writes a proof on its `page`. There is one of the `roots` for each part of the domain."""

    def __init__(self, problem: Problem, roots: list[Step]) -> None:
        self.problem, self.roots, notation = problem, roots, Arrows(problem)
        stated, taken = [*problem.written.values(), *problem.steps], notation.taken
        self.product = notation.product
        below = (step for root in roots for step in root.below())
        in_statement = re.findall(r"\b[A-Z]\w*", " ".join(map(notation, stated)))
        self.abbreviations = abbreviations(stated, below, [*taken, *in_statement])
        taken += [str(short.head.data) for short in self.abbreviations]
        folder = Folder(stated, [short.head for short in self.abbreviations])
        self.page = Page(folder, taken, [*map(terms.plain, problem.premises)])
        self.reasoner = Reasoner(problem, folder, notation.subsethood, self.page.is_shown)
        self.chains = Chains(self.reasoner)
        self.choices = Choices(self.page, self.reasoner, self._prepare)
        self.sections = Sections(self.page, problem)
        self._goals: set[Step] = set()

    def write(self) -> None:
        roots = self.roots
        for _, call, meaning in self.abbreviations:
            self.page.add(("Write ", call, " for ", meaning, "."), None)
        if len(roots) == 1:
            self._theorem(roots[0])
            return
        headings = ([f"On {describe(root.fact.domain)}:"] for root in roots)
        writes = (partial(self._theorem, root) for root in roots)
        self.sections.parts(zip(headings, writes, strict=True))

    def _theorem(self, root: Step) -> None:
        below = root.below()
        self.choices.learn(below)
        self._goals = set(_goals(root))
        steps = {step.statement: step for step in below if step.is_user_step}
        own = [steps[plain] for plain in map(terms.plain, self.problem.steps) if plain in steps]
        for step in own:
            self.establish(step)
        if own:
            self.page.say("We turn to the claim.", is_first=True)
        self.show(root)

    # Any statement

    def show(self, step: Step, before: Links = (), after: Links = ()) -> None:
        """Write the argument for a step, between these links if it is a comparison."""
        self.chains.forget()
        sources = step.sources
        if step.is_comparison:
            if not (step in self._goals and self._derive_law(step)):
                links = before + self.chains.of(step) + after
                self._compare(None if before or after else step, links)
        elif self.page.is_shown(step):
            self.page.say("This was shown in ", step, ".", asserts=step.statement)
        elif fixed := self.choices.arbitrary(step):
            self.choices.let([fixed[0]])
            self.show(fixed[1])
        elif step.rule in ("discharge", "deny"):
            self._say("Suppose ", step.arguments[0], ".")
            self.page.suppose(step.arguments[0])
            self.show(sources[0])
        elif step.rule == "conjoin":
            self._conjunction(list(step.parts()))
        elif step.rule == "exhibit":
            self._say("Take ", step.arguments[1], " as the witness.")
            self.show(sources[0])
        elif step.rule == "contradict":
            self._contradiction(*sources)
        elif step.rule in ("disjoin", "explode") or (step.rule == "lemma" and not step.is_law):
            self.show(sources[0])
        elif step.rule == "cases":
            self._cases(step)
        elif (
            step.rule == "assume" and self.page.worded(step.statement) in self.page.scope.supposing
        ):
            self.page.say("There is nothing to show.")
        else:
            self._state(step)

    def establish(self, step: Step) -> None:
        """Show a step so that it can be cited. Only its witnesses stay in force."""
        if self.page.is_shown(step):
            return
        self.choices.introduce([step.statement])
        self.chains.forget()
        if step.is_user_step or (step.rule == "lemma" and not step.is_comparison):
            opening = "Step: " if step.is_user_step else "We show that "
            self.sections.claim(step, opening, partial(self.show, step.sources[0]))
        elif step.is_comparison and not _argued(self.chains.of(step)):
            self._calculate(step, self.chains.of(step))
        elif not step.is_comparison and self._own_reasons(step) is not None:
            self._state(step)
        else:
            self.sections.claim(step, "We show that ", partial(self.show, step))

    def _prepare(self, words: Words) -> None:
        """Choose the witnesses that the words speak of, and show the steps that they cite."""
        self.choices.introduce(part for part in words if isinstance(part, Term))
        for step in (part for part in words if isinstance(part, Step)):
            self.establish(step)

    def _say(self, *words: Part | Step, asserts: Term | None = None) -> None:
        self._prepare(words)
        self.page.say(*words, asserts=asserts)

    def _own_reasons(self, step: Step) -> Reasons | None:
        """The reasons for a step, unless it takes an argument."""
        if step.rule == "substitute":
            return self.reasoner.of_sources(step)
        if step.rule == "conjoin" or self.choices.arbitrary(step):
            return None
        reasons = self.reasoner.of(step)
        return reasons if reasons != ((step,),) or self.page.is_shown(step) else None

    def _state(self, step: Step) -> None:
        reasons = self._own_reasons(step)
        reasons = self.reasoner.of_sources(step) if reasons is None else reasons
        because = (", by ", *in_a_row(reasons), ".") if reasons else (".",)
        claim: Words = (
            ["This is impossible"] if step.statement is FALSE else ["We have ", step.statement]
        )
        self._say(*claim, *because, asserts=step.statement)
        self.page.record(step, -1)

    def _contradiction(self, fact: Step, negation: Step) -> None:
        against = listed(self.reasoner.of_premise(negation))
        self._prepare([*against, fact])
        is_last = self.page.lines[-1].key == self.page.shown[fact.statement].reference.key
        self._say("This" if is_last else fact, " contradicts ", *against, ".", asserts=FALSE)

    # Parts and cases

    def _conjunction(self, parts: list[Step]) -> None:
        self.choices.introduce(part.statement for part in parts)
        numbers = [*_NUMERALS, *range(len(_NUMERALS) + 1, len(parts) + 1)]
        is_equivalence = len(parts) == 2 and idioms.is_converse(*(p.statement for p in parts))
        headings: list[Words] = [[Aside("(⇒)")], [Aside("(⇐)")]] if is_equivalence else []
        for number, part in zip(numbers, [] if is_equivalence else parts, strict=False):
            links = self.chains.of(part) if part.is_comparison else ()
            is_one_row = len(links) == 1 and not _cites_a_step(links)
            headings.append(
                [Aside(f"({number})"), *(() if is_one_row else (" ", part.statement, "."))]
            )
        self.sections.parts(zip(headings, (partial(self.show, p) for p in parts), strict=True))

    def _cases(self, step: Step, before: Links = (), after: Links = ()) -> None:
        disjunction, *implications = step.sources
        options = disjunction.statement.args
        reasons = listed(self.reasoner.of_premise(disjunction))
        self._prepare([*options, *reasons, *_ends(before + after)])

        def write(option: Term, implication: Step) -> None:
            self.page.suppose(option)
            if implication.rule != "discharge":
                self._state(implication)
            elif option is step.statement and not (before or after):
                self.page.say("There is nothing to show.")
            else:
                self.show(implication.sources[0], before, after)

        if reasons:
            opening, statement = (
                "As " if disjunction.rule == "total" else "By ",
                disjunction.statement,
            )
            self.page.say(opening, *reasons, ", ", statement, ".", asserts=statement)
        cases = zip(options, implications, strict=True)
        self.sections.parts([(["Case ", p, "."], partial(write, p, case)) for p, case in cases])

    # Equations and inequalities

    def _compare(self, step: Step | None, links: Links) -> None:
        """Argue a chain of links. They are those of the step, if there is one."""
        argued = _argued(links)
        if argued is None:
            self._calculate(step, links)
        elif argued.rule == "cases":
            place = next(place for place, link in enumerate(links) if link.argued)
            self._cases(argued, links[:place], links[place + 1 :])
        elif argued.rule == "antisymmetric":
            self._halves(*argued.sources)
        elif argued.rule in ("explode", "lemma"):
            self.show(argued.sources[0])
        elif _is_in_two(argued) or _is_reduction(argued):
            self._reduce(links)
        else:
            reasons = self.reasoner.of_sources(argued)
            self._calculate(
                step, tuple(k._replace(reasons=reasons) if k.argued else k for k in links)
            )

    def _halves(self, first: Step, second: Step) -> None:
        halves = [half for half in (first, second) if self.reasoner.of(half)]
        if len(halves) == 1:
            self.show(halves[0])
            return
        self.choices.introduce([first.statement])
        signs = zip(("(≤)", "(≥)"), (first, second), strict=True)
        self.sections.parts([([Aside(sign)], partial(self.show, half)) for sign, half in signs])

    def _reduce(self, links: Links) -> None:
        """Go to any term of an infimum or a supremum, and across adjunctions, in one sentence."""
        reasons, goal = list[Reason](), None
        self.choices.introduce(_ends(links))
        while (step := _argued(links)) and (_is_reduction(step) or _is_in_two(step)):
            reasons += [r for link in links if link.kind is Kind.DISTRIBUTION for r in link.reasons]
            if _is_in_two(step):
                extremum = step.statement.args[step.rule == "below_meet"]
                reasons.append(self.reasoner.definition(extremum))
                self._say("By ", *in_a_row(reasons), ", there are two things to show.")
                self._conjunction(list(step.sources))
                return
            goal = step.sources[1]
            if is_termwise(step):
                reasons.append(self.reasoner.definition(step.sources[0].arguments[0]))
                goal = self._at_any_term(step.sources[0].arguments[0], goal)
            else:
                reasons.append(ADJUNCTION)
            links = self._moving(self.chains.of(goal))
        assert goal
        is_next = not (_cites_a_step(links, self.page) or self.page.unnamed(*_ends(links)))
        if links and is_next:
            self._say("By ", *in_a_row(reasons), ", it is enough that")
        else:
            enough = ", it is enough to show ", goal.statement, "."
            self._say("By ", *in_a_row(reasons), *enough, asserts=goal.statement)
        self._compare(goal, links)

    def _moving(self, links: Links) -> Links:
        """The links, without those that only put in what a term is known to stand for."""
        named = self.page.scope.named
        ends = ([terms.plain(terms.substitute(end, named)) for end in _ends((k,))] for k in links)
        return tuple(link for link, (a, b) in zip(links, ends, strict=True) if a is not b)

    def _at_any_term(self, extremum: Term, general: Step) -> Step:
        """Fix the variable. Where its condition fails the term is 1 or 0, which goes unsaid."""
        variable, step = general.arguments[0], general.sources[0]
        self.choices.let([variable])
        term = extremum.at(variable)
        is_product = extremum.op is Op.SUP and terms.head_of(term) is self.product
        term = term.args[1] if is_product else term
        condition, body = idioms.such_that(extremum.op, term)
        links = self.chains.of(step)
        argued = _argued(links) if all(k.argued or k.times for k in links) else None
        cases = argued.sources if argued and argued.rule == "cases" else ()
        if not (condition and cases and cases[0].statement.args[0] is condition):
            return step
        if cases[0].rule != "excluded_middle" or cases[1].rule != "discharge":
            return step
        self._say("Suppose ", condition, ".")
        self.page.suppose(condition)
        self.page.stand_for({term: terms.substitute(body, self.page.scope.named)})
        return cases[1].sources[0]

    def _calculate(self, step: Step | None, links: Links) -> None:
        page = self.page
        if not links and step:
            self._say("Clearly ", step.statement, ".", asserts=step.statement)
        if links:
            self._prepare([*_ends(links), *(part for k in links for r in k.reasons for part in r)])
            if page.lines and page.lines[-1].depth > page.scope.depth:
                page.say("Now")
            for place, (statement, reasons) in enumerate(rows(links, page.worded)):
                words = page.phrase(in_a_row(reasons, ", and " if len(reasons) < 3 else ", "))
                page.add(words, statement, is_row=True, is_first=not place)
        if step:
            page.record(step, -1)

    def _derive_law(self, goal: Step) -> bool:
        """If the claim is a stored law, write its proof and do not cite it. Say whether it was."""
        links = [link for link in self.chains.of(goal) if link.kind is not Kind.REARRANGEMENT]
        if len(links) != 1 or links[0].argued:
            return False
        lemmas = [step for step in goal.below() if step.rule == "lemma"]
        if links[0].kind is Kind.DISTRIBUTION:
            self.show(next(s for s in lemmas if s.arguments[0] == DISTRIBUTING).sources[0])
            return True
        law = goal.origin()
        premises = goal.sources[1].parts() if goal.rule == "modus_ponens" else ()
        if any(premise.rule not in ("assume", "reflexive") for premise in premises):
            return False
        if not law.is_law or law.arguments[0] in (claim.name for claim in self.problem.lemmas):
            return False
        if not (found := law.stored_proof()):
            return False
        operators, proof = found
        self.page.say("This is a case of ", law.statement, ".", asserts=law.statement)
        self.page.stand_for(operators)
        self.show(proof)
        return True


def _goals(step: Step) -> Iterator[Step]:
    """The comparisons that a claim consists of."""
    if step.rule in ("generalise", "discharge", "conjoin", "antisymmetric"):
        for source in step.sources:
            yield from _goals(source)
    elif step.is_comparison:
        yield step


def _ends(links: Links) -> list[Term]:
    return [end for link in links for end in (link.before, link.after)]


def _cites_a_step(links: Links, page: Page | None = None) -> bool:
    """Whether a reason of the links is a step; with a page, one that is still to be shown."""
    parts = (part for link in links for reason in link.reasons for part in reason)
    return any(isinstance(part, Step) and not (page and page.is_shown(part)) for part in parts)


def _is_in_two(step: Step) -> bool:
    return step.rule in ("below_meet", "join_below")


def _is_reduction(step: Step) -> bool:
    return is_termwise(step) or adjunction(step) == 0


def _argued(links: Links) -> Step | None:
    """The one step of a chain that takes an argument, if little enough stands around it."""
    argued = [link.argued for link in links if link.argued]
    if len(argued) != 1:
        return None
    others = tuple(k for k in links if not k.argued and k.kind is not Kind.REARRANGEMENT)
    if argued[0].rule == "cases":
        return argued[0] if len(others) <= MAX_REPEATED and not _cites_a_step(others) else None
    is_split = argued[0].rule == "join_below" or is_termwise(argued[0])
    spreads = is_split and [link.kind for link in others] == [Kind.DISTRIBUTION]
    return argued[0] if not others or spreads else None
