"""Why a step holds, in a few words. What takes more is left as a step, to be shown beforehand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from exactfca.claims.problem import Problem
from exactfca.logic import terms
from exactfca.logic.abridging import written_size
from exactfca.logic.builtins import Builtin
from exactfca.logic.terms import Op, Sort, Term
from exactfca.report.arguments.lines import Aside, Cited, Part, in_words, listed
from exactfca.report.arguments.steps import CONGRUENCE, Step
from exactfca.report.folding import Folder

Reason = tuple[Part | Step, ...]
Reasons = tuple[Reason, ...]
Words = Sequence[Part | Step]

MAX_FORMULA_NODES = 26
MAX_QUOTED_NODES = 16
SUPPOSED = "the supposition"
ADJUNCTION: Reason = ("adjunction",)
EVIDENT = ("reflexive", "identical", "least", "greatest", "truth", "excluded_middle")
# The rules whose conclusion is their first source, put differently.
_RESTATING = ("specialise", "conjunct", "symmetric", "weaken", "restrict", "at_sorts", "disjoin")
_DEFINITION_OF = "definition of "
_LAWS = {
    "adjoint": "adjunction",
    CONGRUENCE: CONGRUENCE,
}
_OF_LABELS = {
    "label_core": " is 1 on its core",
    "label_outside_core": " is 1 only on its core",
    "label_rises": " rises",
    "label_falls": " falls",
}
_RULES = {
    "nontrivial": "0 ≠ 1",
    "total": "the lattice is a chain",
    "induction": "induction on the finite range",
    "tnorm_is_below": "definition of the t-norm",
    "tnorm_is_greatest": "definition of the t-norm",
    "tnorm_attained": "right-continuity",
    "adjoint_is_continuous": "an upper adjoint keeps infima",
    "label_defined": "definition of a label",
    "rounding_keeps": "rounding keeps the grades",
    "rounding_is_monotone": "rounding keeps the order",
    "elementary": "an elementary map is continuous",
    "composed": "composition",
    "composed_on_one_side": "composition with a monotone map",
    "one_sided": "continuity holds on each side",
    "two_sided": "continuity on both sides",
    "sectionwise": "the definition of one-sided continuity",
    "separately_continuous": "a monotone map that is continuous in each argument is continuous",
    "agreeing": "equal operators",
    "without_gaps": "a monotone map onto an interval is continuous",
    "without_jumps": "a monotone map without a jump is continuous",
    "dense": "[0,1] is dense",
    "intermediate_value": "the intermediate value theorem",
    "persists": "a strict inequality holds nearby",
    "in_the_limit": "passing to the limit",
    "by_continuity": "the analysis of continuity",
    "by_evaluation": "the table",
}
_SIGNS = {Builtin.UP: "↑", Builtin.DOWN: "↓", Builtin.COMPOSE: "∘", Builtin.SUBPRODUCT: "◁"}
_SIGNS |= {Builtin.SUPERPRODUCT: "▷", Builtin.TNORM: "the t-norm"}
_SIGNS_OF_BOUNDS = {Op.INF: "⋀", Op.SUP: "⋁", Op.MEET: "∧", Op.JOIN: "∨"}


def united(groups: Iterable[Reasons]) -> Reasons:
    return tuple(dict.fromkeys(reason for group in groups for reason in group))


def in_a_row(reasons: Sequence[Reason], last: str = " and ") -> Words:
    """The reasons as one phrase, with the definitions among them named together."""
    firsts = (reason[0] for reason in dict.fromkeys(reasons))
    defined = [f for f in firsts if isinstance(f, Aside) and f.startswith(_DEFINITION_OF)]
    if len(defined) < 2:
        return listed(reasons, last)
    names = in_words(words.removeprefix(_DEFINITION_OF) for words in defined)
    rest = [reason for reason in reasons if reason[0] not in defined]
    return listed([(Aside(f"the definitions of {names}"),), *rest], ", and ")


class Reasoner:
    """`of(step)` gives the reasons for a step. `is_shown` says if the reader has seen one."""

    def __init__(
        self, problem: Problem, folder: Folder, subsethood: str, is_shown: Callable[[Step], bool]
    ) -> None:
        self.problem, self.folder, self.is_shown = problem, folder, is_shown
        self._signs = _SIGNS | {Builtin.SUBSETHOOD: subsethood}
        self._lemmas = {lemma.name for lemma in problem.lemmas}
        self._hypotheses: dict[Term, tuple[str, bool]] = {}
        for name, hypothesis in problem.hypotheses.items():
            whole = terms.plain(hypothesis)
            parts = list(terms.conjuncts(whole))
            self._hypotheses |= dict.fromkeys(parts, (name, False)) | {whole: (name, not parts[1:])}
        taken = {*problem.parameters, *(str(variable.data) for variable in problem.variables)}
        choices = ("abcd", "pqrs", "αβγδ")
        self._letters = next((row for row in choices if taken.isdisjoint(row)), "κλμν")
        self.of = cache(self._of)

    def _of(self, step: Step) -> Reasons:
        if step.rule in EVIDENT:
            return ()
        if law := self._law(step):
            return (law,)
        if step.rule in _RESTATING:
            return self.of(step.sources[0])
        if self.is_shown(step):
            return ((step,),)
        if _is_by_counterexample(step):
            return ((step,),)
        if step.rule == "generalise":
            return self._at_every_value(step)
        if step.rule in ("modus_ponens", "conjoin"):
            own = self.of(step.sources[0]) if step.rule == "modus_ponens" else ()
            return united([own, *map(self.of_premise, step.sources[step.rule != "conjoin" :])])
        if step.rule == "by_solver":
            question = step.arguments[0]
            is_arithmetic = question.unfolded or any(
                part.op is Op.RELATION for part in terms.subterms(step.statement)
            )
            solver = f"arithmetic ({question.checked_by})" if is_arithmetic else question.checked_by
            premises = (
                ((s.statement,),) if s.rule == "bound" else self.of_premise(s) for s in step.sources
            )
            return united([((solver,),), *premises])
        if step.rule in _RULES:
            return united([((_RULES[step.rule],),), self.of_sources(step)])
        if step.rule in ("bound", "part_bound", "extremal"):
            return (self.definition(step.arguments[0]),)
        if step.rule in ("attained", "chosen"):
            return (("choice of ", terms.witness(step.arguments[0])),)
        if step.rule == "branch":
            return self.of_premise(step.sources[0])
        return self._without_laws(step) or ((step,),)

    def of_premise(self, step: Step) -> Reasons:
        """The reasons for a premise. It is not written out, so it must be an instance of them."""
        if step.rule == "conjoin":
            return self.of(step)
        if (
            step.statement in self._hypotheses
            and step.statement.op is Op.FORALL
            and step.assumptions <= self._hypotheses.keys()
        ):
            name = self._hypotheses[step.statement][0]
            return ((Cited(name, terms.plain(self.problem.hypotheses[name])),),)
        core = step
        while core.rule in _RESTATING:
            core = core.sources[0]
        is_choice = core.origin().rule == "chosen" and not _is_by_counterexample(core)
        is_compound = core.rule in ("modus_ponens", "by_solver") and not is_choice
        return ((step,),) if is_compound else self.of(step)

    def _at_every_value(self, step: Step) -> Reasons:
        """The reason for a "for all": one known fact that covers it, or else the step itself."""
        found = self.of_sources(step)
        parts = [part for reason in found for part in reason]
        variables = terms.variables(*(part for part in parts if isinstance(part, Term)))
        is_cited = all(not isinstance(p, str) for p in parts) and len(found) <= 1
        is_ready = all(self.is_shown(part) for part in parts if isinstance(part, Step))
        is_general = step.arguments[0] not in variables
        return found if is_cited and is_ready and is_general else ((step,),)

    def of_sources(self, step: Step) -> Reasons:
        return united(map(self.of_premise, step.sources))

    def _without_laws(self, step: Step) -> Reasons | None:
        """The reason for a chain in which only one link is not evident."""
        if step.rule not in ("transitive", "antisymmetric"):
            return None
        found = self.of_sources(step)
        is_cited = len(found) == 1 and not isinstance(found[0][0], Step)
        is_single = any(not self.of(source) for source in step.sources)
        return found if is_cited and is_single else None

    def definition(self, extremum: Term) -> Reason:
        """What makes an infimum, a supremum, a meet or a join a bound, and the best one."""
        head = terms.head_of(self.folder.fold(extremum))
        if head.op is not Op.DEFINED:
            return (Aside(f"{_DEFINITION_OF}{_SIGNS_OF_BOUNDS[extremum.op]}"),)
        name = head.data.name.lower() if isinstance(head.data, Builtin) else str(head.data)
        return (Aside(f"{_DEFINITION_OF}{self._signs.get(head.data, name)}"),)

    def laws_below(self, step: Step) -> Reasons:
        """The laws and hypotheses that a step rests on."""
        roots = (part for part in step.below()[1:] if part.is_law or part.rule == "assume")
        kept = (
            root for root in roots if root.rule != "assume" or root.statement in step.assumptions
        )
        return united(map(self.of, kept))

    def _law(self, step: Step) -> Reason | None:
        """The name or the formula of the law or the assumption that a step is an instance of."""
        places, root = [], step
        while root.rule in ("specialise", "conjunct", "restrict", "at_sorts"):
            places += [root.arguments[1]] if root.rule == "conjunct" else []
            root = root.sources[0]
        if root.rule != "assume" and not root.is_law:
            return None
        formula = self._formula(root.statement, places)
        if root.rule == "assume":
            return self._assumption(root.statement, places, formula)
        name = root.arguments[0]
        if name in self._lemmas:
            return (Cited(name, root.statement),)
        if name in _OF_LABELS:
            label = next(part for part in terms.subterms(root.statement) if part.op is Op.LABEL)
            return label, _OF_LABELS[name]
        if name in _LAWS:
            return (_LAWS[name],)
        law = formula or Cited(name.replace("_", " "), root.statement)
        return (law, " (", *listed(given), ")") if (given := self._of_modifiers(root)) else (law,)

    def _of_modifiers(self, law: Step) -> list[list[Part]]:
        """The hypotheses about a modifier that a stored law follows from."""
        named = {}
        for assumed, (name, _) in self._hypotheses.items():
            is_of_modifier = any(v.sort is Sort.UNARY for v in terms.variables(assumed))
            if is_of_modifier and assumed in law.assumptions:
                named[name] = assumed
        return [[Cited(name, assumed)] for name, assumed in named.items()]

    def _assumption(self, statement: Term, places: list[int], formula: Term | None) -> Reason:
        used = statement
        while used.op is Op.AND and places:
            used = used.args[places.pop()]
        if statement not in self._hypotheses:
            is_brief = formula and self._size(formula) <= MAX_QUOTED_NODES
            return (formula,) if formula and is_brief else (Cited(SUPPOSED, used),)
        name, is_whole = self._hypotheses[statement]
        if formula and not is_whole and formula.op is not Op.FORALL:
            return (formula,)
        return (Cited(name, used),)

    def _formula(self, law: Term, places: list[int]) -> Term | None:
        """The part of a law of degrees that is used, in letters, if it is short."""
        letters, places = list(self._letters), list(places)
        while True:
            if law.op is Op.FORALL and law.data is Sort.DEGREE and letters:
                law = law.at(terms.variable(letters.pop(0), Sort.DEGREE))
            elif law.op is Op.AND and places:
                law = law.args[places.pop()]
            elif law.op is Op.IMPLIES and (value := _value_of_letter(law.args[0], self._letters)):
                law = terms.substitute(law.args[1], value)
            else:
                return law if self._size(law) <= MAX_FORMULA_NODES else None

    def _size(self, statement: Term) -> int:
        """Its length when it is written with definitions, and with a letter for each witness."""
        named = terms.rewrite(
            statement, lambda t: terms.fresh(t.sort) if t.op is Op.WITNESS else None
        )
        return written_size(self.folder.fold(named), {})


def _is_by_counterexample(step: Step) -> bool:
    """Whether it gets "for all" from the one value at which that could fail."""
    choice = step.sources[0] if step.rule == "modus_ponens" else step
    return choice is not step and choice.rule == "chosen" and choice.arguments[0].op is Op.FORALL


def _value_of_letter(premise: Term, letters: str) -> dict[Term, Term]:
    """For a premise such as a = 0, which is better put into the conclusion."""
    if premise.op is not Op.EQ or premise.args[1].op is not Op.CONSTANT:
        return {}
    is_letter = premise.args[0].op is Op.VARIABLE and premise.args[0].data in [*letters]
    return {premise.args[0]: premise.args[1]} if is_letter else {}
