"""Lemmas about the maps in a claim, and proofs that use nothing else of them.

Tarski's argument needs only that φ = down ∘ up is monotone. With φ replaced by an unknown map that
obeys its proved laws, a search cannot lose itself in the definition.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.logic import builtins, terms
from exactfca.logic.sorts import function
from exactfca.logic.terms import Op, Role, Term
from exactfca.prover.contexts import Context
from exactfca.prover.deduction import Deduction
from exactfca.prover.derived import for_all, inequality, use
from exactfca.prover.eliminations import key_of
from exactfca.prover.guesses import graded_point
from exactfca.prover.matching import matches
from exactfca.prover.simplifying import simplify

LEMMA_STEPS = 400
Prove = Callable[[Term, Context], Fact | None]


def directions(head: Term, context: Context) -> Iterator[Fact]:
    """That a map rises or falls in each of its arguments that are degrees or sets."""
    before = [terms.fresh(sort) for sort in head.sort.arguments]
    for place, low in enumerate(before):
        if low.sort.codomain.is_lattice:
            high = terms.fresh(low.sort)
            after = [*before[:place], high, *before[place + 1 :]]
            values = terms.apply(head, *before), terms.apply(head, *after)
            for name, sides in ("monotony", values), ("antitony", values[::-1]):
                law = terms.implication(terms.le(low, high), terms.le(*sides))
                if fact := _lemma(name, terms.for_all([*before, high], law), context):
                    yield fact
                    break


def _laws(builder: Term, context: Context) -> Iterator[Fact]:
    yield from directions(builder, context)
    A = terms.fresh(builder.sort.arguments[0])
    if (image := terms.apply(builder, A)).sort is A.sort:
        for name, law in (
            ("extensivity", terms.le(A, image)),
            ("intensivity", terms.le(image, A)),
            ("idempotence", terms.eq(terms.apply(builder, image), image)),
        ):
            yield from filter(None, [_lemma(name, terms.for_all([A], law), context)])


def _lemma(name: str, law: Term, context: Context) -> Fact | None:
    fact = Deduction(LEMMA_STEPS).derive(terms.plain(law), context)
    return fact and kernel.lemma(name, fact)


def _fixed_point_laws(goal: Term, context: Context) -> Iterator[Term]:
    """f(E) <= E and E <= f(E), for each infimum or supremum E of sets, innermost first."""
    extrema = [part for part in terms.subterms(goal) if part.op in (Op.INF, Op.SUP)]
    for extremum in reversed(extrema):
        body = extremum.args[0]
        if extremum.data.is_relation and body.op is Op.ITE and body.args[0].loose <= 1:
            C = terms.fresh(extremum.data)
            E = terms.plain(builtins.extremum(extremum.op, C, C, extremum.at(C).args[0]))
            for f in context.builders:
                if f.op is Op.VARIABLE and f.sort is function(E.sort, E.sort):
                    sides = (terms.apply(f, E), E)[:: 1 if extremum.op is Op.INF else -1]
                    yield from (terms.le(*sides), terms.le(*sides[::-1]))


def _at_graded_points(context: Context) -> Iterator[Fact]:
    """What the laws about all sets say of the sets {x: 1}, where calculation shortens that."""
    for clause in context.rules.inequalities:
        inner, variables, values = context, [], {}
        for hole in clause.variables:
            is_set = hole.sort.is_relation and len(hole.sort.arguments) == 1
            inner, variable = inner.with_variable(hole.sort.arguments[0] if is_set else hole.sort)
            variables.append(variable)
            values[hole] = (
                graded_point(variable, terms.top(hole.sort.codomain)) if is_set else variable
            )
        if not clause.conditions and [*values.values()] != variables:
            instance = clause.justify(values)
            low, high = (simplify(side, inner) for side in instance.statement.args)
            fact = inequality(kernel.symmetric(low), instance, high)
            if fact.statement is not instance.statement:
                yield kernel.lemma("at single points", for_all(variables, fact))


def with_lemmas(goal: Term, context: Context, prove: Prove) -> Fact | None:
    """A proof that may cite the direction of each unknown map of degrees, laws at graded points,
    and that an infimum or supremum of sets is a fixed point. None if there is nothing to cite."""
    maps = [
        variable
        for variable in terms.variables(goal)
        if variable.sort.codomain.is_lattice and any(a.is_lattice for a in variable.sort.arguments)
        if not variable.sort.is_operator
    ]
    richer = context
    for fact in (fact for head in maps for fact in directions(head, context)):
        richer = richer.knowing(fact)
    for fact in _at_graded_points(context):
        richer = richer.knowing(fact)
    for law in dict.fromkeys(_fixed_point_laws(goal, context)):
        if known := prove(terms.plain(law), richer):
            richer = richer.knowing(kernel.lemma("fixed point", known))
    return prove(goal, richer) if richer is not context else None


def with_unknown_map(builder: Term, goal: Term, context: Context, prove: Prove) -> Fact | None:
    """A proof in which a map from sets to sets is unknown but for the facts and its laws."""
    unknown = terms.fresh(builder.sort, Role.ARBITRARY)
    fold = folding(builder, unknown)
    if builder.op is Op.VARIABLE or fold(goal) is goal:
        return None
    # The general laws of the degrees would only lead the search into what is left unfolded.
    about_sets = [fact for fact in context.rules.facts.values() if terms.has_points(fact.statement)]
    known = {fold(fact.statement): fact for fact in (*about_sets, *_laws(builder, context))}
    inner = Context([*map(kernel.assume, known)], context.pair, fold(goal), [unknown])
    fact = with_lemmas(fold(goal), inner, prove) or prove(fold(goal), inner)
    return fact and put_back(fact, unknown, builder, known)


def put_back(fact: Fact, unknown: Term, builder: Term, known: Mapping[Term, Fact]) -> Fact:
    """A fact about an unknown map, with the builder put back for it.

    `known` has the fact about the builder for each statement that was assumed of the unknown.
    """
    used = [statement for statement in known if statement in fact.assumptions]
    for statement in reversed(used):
        fact = kernel.discharge(statement, fact)
    general = kernel.generalise(unknown, fact)
    return use(general, [builder], *(known[statement] for statement in used))


def folding(builder: Term, unknown: Term) -> Callable[[Term], Term]:
    """The function that writes `unknown` for the builder, throughout a term."""
    holes = [terms.fresh(sort) for sort in builder.sort.arguments]
    pattern = terms.apply(builder, *holes)

    @cache
    def fold(term: Term) -> Term:
        for binding in matches(pattern, term) if key_of(term) == key_of(pattern) else ():
            if all(hole in binding for hole in holes):
                return terms.apply(unknown, *(fold(binding[hole]) for hole in holes))
        if term.op not in terms.BINDERS:
            return term.with_args(map(fold, term.args))
        variable = terms.fresh(term.data, Role.ARBITRARY)
        return terms.bind(term.op, variable, fold(term.at(variable)))

    return fold
