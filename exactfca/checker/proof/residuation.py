"""The laws of a residuated pair, each derived from the four axioms when it is first wanted."""

from functools import lru_cache
from typing import NamedTuple

from exactfca.algebra import terms
from exactfca.algebra.terms import Term
from exactfca.checker.proof import kernel, lemmas
from exactfca.checker.proof.goals import Split, follows
from exactfca.checker.proof.kernel import Fact


class Residuation(NamedTuple):
    I: Term
    T: Term
    axioms: tuple[Fact, ...]

    def law(self, lemma: lemmas.Lemma) -> Fact:
        return portable(_derive(self, lemma))


@lru_cache(4096)
def portable(fact: Fact) -> Fact:
    """A law of formulas, proved on [0,1], as a fact for use on any chain."""
    return kernel.restrict(fact) if fact.domain == "unit" else fact


@lru_cache(4096)
def _derive(pair: Residuation, lemma: lemmas.Lemma) -> Fact:
    if lemma in lemmas.RESIDUATION:
        return pair.axioms[lemmas.RESIDUATION.index(lemma)]
    statement, variables, steps = lemmas.read(lemma, (pair.I, pair.T))
    witnesses, body = {}, statement
    for each in variables:
        witnesses[each] = kernel.witness(body)
        body = body.at(witnesses[each])
    instances = [
        kernel.specialise(_derive(pair, law), [terms.substitute(v, witnesses) for v in values])
        for law, values in steps
    ]
    derived = follows(statement, [*Split(statement).witnesses, *instances])
    return kernel.lemma(lemma.__name__, derived)
