"""Facts of the kernel as Lean proofs, one rule at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce

from exactfca.algebra.lattices import FiniteLattice
from exactfca.export import prelude
from exactfca.export.adjoints import right_continuity, tnorm_equation
from exactfca.export.arithmetic import by_arithmetic
from exactfca.export.declarations import NAME
from exactfca.export.evaluating import by_cases
from exactfca.export.formulas import ATOM
from exactfca.export.frames import Frame, Structure, structure_of
from exactfca.export.interval import IntervalRules
from exactfca.export.names import Names, Unexportable
from exactfca.export.notation import Notation
from exactfca.export.scopes import Arbitrary, argument, is_bracketed, projection
from exactfca.kernel import Fact, heads, steps
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term

LONGEST_INLINE = 70
# Rules that are one term of Lean. {0}, {1}, ... stand for their arguments.
# Lean infers the statement of the first kind, so such a step needs no line of its own.
_INFERRED = {
    "contradict": "{1} {0}",
    "truth": "trivial",
    "excluded_middle": "Classical.em {0}",
    "symmetric": "Eq.symm {0}",
    "weaken": "le_of_equal {0}",
    "antisymmetric": "le_antisymm {0} {1}",
    "below_meet": "le_meet {0} {1}",
    "join_below": "join_le {0} {1}",
    "reflexive": "le_refl {0}",
    "least": "zero_le {0}",
    "greatest": "le_one {0}",
    "total": "le_total {0} {1}",
}
_STATED = {
    "explode": "False.elim {0}",
    "exhibit": "⟨{1}, {2}⟩",
    "nontrivial": "nontrivial",
    "tnorm_is_below": "tnorm_le _",
    "tnorm_is_greatest": "le_tnorm _",
    "tnorm_attained": "tnorm_reached _ {1}",
}
# Rules of the order, which are arithmetic when they meet a number that need not be a degree.
_OF_DEGREES = {
    *("symmetric", "weaken", "antisymmetric", "below_meet", "join_below", "reflexive", "least"),
    *("greatest", "total", "transitive", "part_bound", "identical", "branch"),
}
_INLINE = {*_INFERRED, "conjunct", "conjoin", "modus_ponens", "specialise", "transitive", "lemma"}


class Writer(IntervalRules):
    """Writes facts as Lean proofs. A method `_by_R` translates the rule R."""

    conditions: Sequence[Term] = ()

    def __init__(
        self, frame: Frame, names: Names, texts: dict[Term, str], facts: Iterable[Fact]
    ) -> None:
        super().__init__(frame, names, texts)
        self._uses = Counter(source for step in steps(facts) for source in step.sources)

    def prove(self, fact: Fact) -> str:
        """A term that proves the fact, fit to be an argument."""
        if name := self.known(fact.statement):
            return name
        if fact.rule in _INLINE and self._uses[fact] == 1 and self._is_inferred(fact):
            outer, self._mask = self._mask, 0
            text, mask = self._step(fact), self._mask
            self._mask |= outer
            if len(text) <= LONGEST_INLINE and "\n" not in text:
                return argument(text)

            def again() -> str:
                self._mask |= mask
                return text

            return self.have(fact.statement, again)
        return self.have(fact.statement, partial(self._step, fact))

    def last(self, fact: Fact) -> str:
        """The proof of what a block has to show, which needs no line of its own."""
        if self._uses[fact] > 1:
            return self.prove(fact)
        return self.known(fact.statement) or self._step(fact)

    def _step(self, fact: Fact) -> str:
        if self._is_arithmetic(fact):
            return self._ground(fact.statement, () if fact.rule == "specialise" else fact.sources)
        if form := _INFERRED.get(fact.rule) or _STATED.get(fact.rule):
            shown = (
                self._shown(a) if f"{{{k}}}" in form else "" for k, a in enumerate(fact.arguments)
            )
            return form.format(*shown)
        translate: Callable[..., str] = getattr(self, f"_by_{fact.rule}")
        return translate(fact, *fact.arguments)

    def _is_inferred(self, fact: Fact) -> bool:
        """Whether Lean finds the statement of the step from its proof."""
        if fact.rule == "lemma":
            return _is_general(fact.sources[0])
        has_given = any(isinstance(a, Term) and a.op is Op.GIVEN for a in fact.arguments)
        return not has_given and not self._is_arithmetic(fact)

    def _is_arithmetic(self, fact: Fact) -> bool:
        if fact.rule in _OF_DEGREES:
            sides = [side for step in (fact, *fact.sources) for side in step.statement.args]
        elif fact.rule in ("specialise", "substitute"):
            sides = [given for given in fact.arguments[1:] if isinstance(given, Term)]
            sides = [side for side in sides if not side.sort.arguments]
        else:
            return False
        return any(map(self.frame.is_outside, sides))

    def _ground(self, statement: Term, sources: Sequence[Fact] = ()) -> str:
        premises = [(source.statement, partial(self.prove, source)) for source in sources]
        if Sort.DEGREE in self.frame.lattices:
            return by_cases(self, statement, premises)
        conditions = [c for c in self.conditions if {*terms.variables(c)} <= self.texts.keys()]
        premises += [(c, partial(str, self.known(c))) for c in conditions]  # type: ignore[misc]
        return by_arithmetic(self, statement, premises)

    def _by_assume(self, fact: Fact, statement: Term) -> str:
        raise Unexportable(f"its proof assumes {statement}, which is no hypothesis")

    def _by_lemma(self, fact: Fact, name: str, source: Fact) -> str:
        if _is_general(source):
            return self._cited(name, source, {})
        try:
            return self.prove(source)
        except Unexportable:
            if not _is_about_formulas(fact.statement) or fact.assumptions - {*self.conditions}:
                raise
            return self._ground(fact.statement)

    def _by_at_sorts(self, fact: Fact, source: Fact, *replacements: tuple[Sort, Sort]) -> str:
        if _is_general(source):
            name = source.arguments[0] if source.rule == "lemma" else "lemma"
            return self._cited(name, source, dict(replacements))
        types = self.frame.types | {old: self.frame.type_of(new) for old, new in replacements}
        inner = Writer(replace(self.frame, types=types), self.names, {}, [source])
        proof = inner.finished(inner.last(source))
        self.frame.structure = inner.frame.structure
        self.frame.uses_finiteness = inner.frame.uses_finiteness
        return proof

    def _cited(self, stem: str, fact: Fact, replacements: dict[Sort, Sort]) -> str:
        """Cite a closed fact about lattices, which is declared once as a lemma of the file."""
        while fact.rule == "lemma":
            fact = fact.sources[0]
        sorts = dict.fromkeys([Sort.DEGREE, *terms.base_sorts(fact.statement)])
        names = Names(prelude.declared())
        types = {
            s: names.letter("LMN" if s.is_lattice else "XYZ") for s in sorts if s is not Sort.TRUTH
        }
        structure = Structure.CompleteLattice if fact.domain == "any" else Structure.CompleteChain
        structure = max(structure, structure_of(fact.statement))
        frame = Frame(
            self.frame.declarations, types, structure, uses_finiteness=fact.uses_finiteness
        )

        def declare() -> str:
            writer = Writer(frame, names, {}, [fact])
            stated = Notation(frame)(fact.statement)
            proof = writer.finished(writer.last(fact))
            start = " ".join(["theorem", NAME, *frame.binders(types)])
            return frame.declarations.add(stem, f"{start} :\n    {stated} := {proof}")

        name = frame.declarations.once((fact.statement, structure, fact.uses_finiteness), declare)
        self.frame.uses_finiteness |= fact.uses_finiteness
        given = (self.frame.type_of(replacements.get(s, s)) for s in frame.ranging(types))
        return " ".join([name, *map(argument, given)])

    def _by_discharge(self, fact: Fact, *arguments: object) -> str:
        given: list[Arbitrary | Term] = []
        while not given or (
            fact.rule in ("discharge", "deny", "generalise") and self._uses[fact] == 1
        ):
            introduced = fact.arguments[0]
            given.append(Arbitrary(introduced) if fact.rule == "generalise" else introduced)
            fact = fact.sources[0]
        return self.introducing(given, partial(self.last, fact))

    _by_deny = _by_generalise = _by_discharge

    def _by_modus_ponens(self, fact: Fact, implication: Fact, premise: Fact) -> str:
        return f"{_as_function(self.prove(implication))} {self.prove(premise)}"

    def _by_conjoin(self, fact: Fact, *parts: Fact) -> str:
        *others, proof = map(self.prove, parts)
        for other in reversed(others):
            proof = f"And.intro {other} {argument(proof)}"
        return proof

    def _by_conjunct(self, fact: Fact, conjunction: Fact, place: int) -> str:
        parts = len(conjunction.statement.args)
        return self.prove(conjunction) + projection(place % parts, parts)

    def _by_disjoin(self, fact: Fact, disjunction: Term, part: Fact) -> str:
        place = disjunction.args.index(part.statement)
        injections = ["Or.inr"] * place + ["Or.inl"] * (place < len(disjunction.args) - 1)
        return " <| ".join([*injections, self.prove(part)])

    def _by_cases(self, fact: Fact, disjunction: Fact, *implications: Fact) -> str:
        first, *others, proof = map(self.prove, implications)
        for other in reversed(others):
            proof = f"(or_imp.2 ⟨{other}, {proof}⟩)"
        return f"Or.elim {self.prove(disjunction)} {first} {proof}"

    def _by_specialise(self, fact: Fact, general: Fact, *values: Term) -> str:
        proof = _as_function(self.prove(general)) + self.atoms(*values)
        # In Lean, the t-norm of a formula is a formula, and that of a variable an infimum.
        stand_ins = {value: terms.fresh(value.sort) for value in values if value.op is Op.GIVEN}
        instance = reduce(Term.at, (stand_ins.get(v, v) for v in values), general.statement)
        for given, variable in stand_ins.items():
            if variable.sort is Sort.BINARY and terms.tnorm(variable) in terms.subterms(instance):
                if len(stand_ins) > 1 or Sort.DEGREE in self.frame.lattices:
                    raise Unexportable("its proof uses a law of t-norms for given operators")
                T = terms.fresh(Sort.BINARY)
                body = terms.substitute(instance, {terms.tnorm(variable): T, variable: given})
                equal = tnorm_equation(self, given, given)
                proof = f"rewritten{self.atoms(terms.abstraction([T], body))} {equal} ({proof})"
        return proof

    def _by_chosen(self, fact: Fact, quantified: Term) -> str:
        if quantified.op is Op.FORALL:
            return f"forall_of_witness ({self.body_of(quantified)})"
        return f"witness_spec (p := {self.body_of(quantified)})"

    def _by_identical(self, fact: Fact, term: Term) -> str:
        return "fun _ => " * len(term.sort.arguments) + "rfl"

    def _by_substitute(
        self, fact: Fact, predicate: Term, a: Term, b: Term, equal: Fact, source: Fact
    ) -> str:
        equation = self.prove(equal)
        if points := [self.names.numbered("x") for _ in a.sort.arguments]:
            pointwise = "".join(f"funext fun {point} => " for point in points)
            equation = f"({pointwise}{equation} {' '.join(points)})"
        sides = f"(a := {self(a)}) (b := {self(b)})"
        return f"rewritten {self(predicate, ATOM)} {sides} {equation} {self.prove(source)}"

    def _by_branch(self, fact: Fact, conditional: Term, test: Fact) -> str:
        lemma = "case_true" if test.statement is conditional.args[0] else "case_false"
        return f"{lemma} {self.prove(test)}"

    def _by_transitive(self, fact: Fact, first: Fact, second: Fact) -> str:
        if fact.statement.op is Op.EQ:
            return f"Eq.trans {self.prove(first)} {self.prove(second)}"
        weakened = (
            f"(le_of_equal {self.prove(s)})" if s.statement.op is Op.EQ else self.prove(s)
            for s in (first, second)
        )
        return f"le_trans {' '.join(weakened)}"

    def _by_part_bound(self, fact: Fact, extremum: Term, place: int) -> str:
        lemma = "meet_le" if extremum.op is Op.MEET else "le_join"
        return f"({lemma}{self.atoms(*extremum.args)}){projection(place % 2, 2)}"

    def _by_bound(self, fact: Fact, extremum: Term, value: Term) -> str:
        if extremum.op is Op.INF:
            return f"inf_le{self.atoms(value)}"
        return f"le_sup (f := {self.body_of(extremum)}){self.atoms(value)}"

    def _by_extremal(self, fact: Fact, extremum: Term, degree: Term) -> str:
        if not self.frame.is_outside(degree):
            return "le_inf" if extremum.op is Op.INF else "sup_le"
        lemma = "le_value_inf" if extremum.op is Op.INF else "value_sup_le"
        return f"{lemma} {self._family(extremum)} _"

    def _by_attained(self, fact: Fact, extremum: Term) -> str:
        return f"{extremum.op}_attained {self._family(extremum)}"

    def _by_induction(self, fact: Fact, extremum: Term, predicate: Term) -> str:
        return f"{extremum.op}_induction {self._family(extremum)}{self.atoms(predicate)}"

    def _family(self, extremum: Term) -> str:
        """The proof that the range of an infimum or a supremum is finite, and its terms."""

        def finite(sort: Sort) -> str:
            if sort.arguments:
                return f"(finite_maps {finite(sort.arguments[0])} {finite(sort.after(1))})"
            if not sort.is_universe:
                raise Unexportable(f"its proof takes an extremum over each {sort.noun} as finite")
            return f"(inferInstance : Finite ({self.frame.type_of(sort)}))"

        self.frame.uses_finiteness = True
        return f"{finite(extremum.data)} ({self.body_of(extremum)})"

    def _by_adjoint_is_continuous(self, fact: Fact, I: Term, T: Term, adjoint: Fact) -> str:
        if Sort.DEGREE in self.frame.lattices:
            return "trivial"
        return f"adjoint_continuous{self.atoms(I, T)} {self.prove(adjoint)}"

    def _by_label_defined(self, fact: Fact, value: Term, domain: str | FiniteLattice) -> str:
        return "rfl" if domain == "unit" else self._ground(fact.statement)

    def _rounds(self, value: Term) -> bool:
        """Whether a label's value is a degree, while that of its trapezoid is only a number."""
        return self.frame.is_outside(heads.unrounded(value)) and not self.frame.is_outside(value)

    def _by_rounding_keeps(self, fact: Fact, value: Term, grade: Term) -> str:
        if not self._rounds(value):
            return self._ground(fact.statement)
        return f"degree_keeps {self.number(heads.unrounded(value), ATOM)}{self.atoms(grade)}"

    def _by_rounding_is_monotone(self, fact: Fact, first: Term, second: Term) -> str:
        if not (self._rounds(first) and self._rounds(second)):
            return self._ground(fact.statement)
        exact = (self.number(heads.unrounded(value), ATOM) for value in (first, second))
        return f"degree_monotone {' '.join(exact)}"

    def _by_restrict(self, fact: Fact, source: Fact) -> str:
        """What was proved on [0,1] is proved again, for the degrees of any scale."""
        return self._ground(fact.statement)

    def _by_by_solver(self, fact: Fact, question: object, *premises: Fact) -> str:
        return self._ground(fact.statement, premises)

    def _by_by_evaluation(self, fact: Fact, statement: Term, lattice: FiniteLattice) -> str:
        return self._ground(statement)

    def _by_by_continuity(self, fact: Fact, statement: Term, domain: object) -> str:
        """On a finite lattice it is written as True. Else only what has an adjoint is shown."""
        if Sort.DEGREE in self.frame.lattices:
            return "trivial"
        return right_continuity(self, fact.statement, statement.args[0])


def _as_function(proof: str) -> str:
    """The proof without its outer brackets, so that it can take more arguments."""
    return proof[1:-1] if is_bracketed(proof) else proof


@lru_cache(1024)
def _is_general(fact: Fact) -> bool:
    """Whether it is a closed theorem about lattices or chains, proved by the rules alone."""
    is_closed = not fact.assumptions and not terms.variables(fact.statement)
    if not is_closed or fact.oracles or fact.domain not in ("any", "chain"):
        return False
    parts = terms.subterms(*(step.statement for step in steps([fact])))
    return not any(
        structure_of(part) is Structure.Scale or (part.op is Op.CONSTANT and part.sort.is_universe)
        for part in parts
    )


def _is_about_formulas(statement: Term) -> bool:
    return all(variable.sort is Sort.PARAMETER for variable in terms.variables(statement))
