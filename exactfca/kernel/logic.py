"""Natural deduction for the connectives, the quantifiers and equality."""

from functools import lru_cache

from exactfca.kernel import heads
from exactfca.kernel.domains import closure
from exactfca.kernel.facts import NOTHING, Conclusion, Fact, require, rule
from exactfca.logic import terms
from exactfca.logic.terms import FALSE, TRUE, Op, Sort, Term


def parts(statement: Term, op: Op) -> tuple[Term, ...]:
    require(statement.op is op, f"it takes `{op}`, not `{statement.op}`")
    return statement.args


def same(found: Term, wanted: Term) -> None:
    if found is not wanted:
        require(False, f"it takes {wanted}, not {found}")


def equality(a: Term, b: Term) -> Term:
    """a = b; for functions, at all arguments."""
    return terms.plain(terms.eq(a, b))


def denial(p: Term) -> Term:
    """Not p. Unlike `terms.negation`, it does not cancel a double negation."""
    return Term(Op.NOT, Sort.TRUTH, (p,))


def apart(sort: Sort, *others: Term) -> Term:
    """A variable that is in none of the terms, even if another process made them."""
    variable = terms.fresh(sort)
    is_taken = any(variable in terms.free_variables(other) for other in others)
    return apart(sort, *others) if is_taken else variable


def degrees_apart(count: int, *others: Term) -> list[Term]:
    """So many variables for degrees, which are in none of the terms."""
    return [apart(Sort.DEGREE, *others) for _ in range(count)]


@lru_cache(4096)
@rule
def assume(statement: Term) -> Conclusion:
    """p, assuming p."""
    return Conclusion(statement, assumes=frozenset([statement]))


@rule
def lemma(name: str, fact: Fact) -> Term:
    """The same fact, under a name by which a written proof cites it."""
    return fact.statement


@rule
def discharge(assumed: Term, fact: Fact) -> Conclusion:
    """From q, derived assuming p: p implies q."""
    statement = Term(Op.IMPLIES, Sort.TRUTH, (assumed, fact.statement))
    return Conclusion(statement, discharges=frozenset([assumed]))


@rule
def modus_ponens(implication: Fact, premise: Fact) -> Term:
    """From "p implies q" and p: q."""
    p, q = parts(implication.statement, Op.IMPLIES)
    same(premise.statement, p)
    return q


@rule
def truth() -> Term:
    return TRUE


@rule
def conjoin(*facts: Fact) -> Term:
    """From p, q, ...: their conjunction."""
    require(len(facts) > 1, "it takes two facts or more")
    return Term(Op.AND, Sort.TRUTH, tuple(fact.statement for fact in facts))


@rule
def conjunct(conjunction: Fact, place: int) -> Term:
    """From a conjunction: one of its parts."""
    require(place < len(parts(conjunction.statement, Op.AND)), "there is no such part")
    return conjunction.statement.args[place]


@rule
def disjoin(disjunction: Term, fact: Fact) -> Term:
    """From p: a disjunction that has p as a part."""
    require(fact.statement in parts(disjunction, Op.OR), "the fact is no part of the disjunction")
    return disjunction


@rule
def cases(disjunction: Fact, *implications: Fact) -> Term:
    """From a disjunction, and that each of its parts implies q: q."""
    options = parts(disjunction.statement, Op.OR)
    require(len(options) == len(implications), "it takes one implication for each case")
    q = parts(implications[0].statement, Op.IMPLIES)[1]
    for option, case in zip(options, implications, strict=True):
        same(case.statement, Term(Op.IMPLIES, Sort.TRUTH, (option, q)))
    return q


@rule
def excluded_middle(p: Term) -> Term:
    """p, or not p."""
    return Term(Op.OR, Sort.TRUTH, (p, denial(p)))


@rule
def deny(assumed: Term, falsehood: Fact) -> Conclusion:
    """From false, derived assuming p: not p."""
    same(falsehood.statement, FALSE)
    return Conclusion(denial(assumed), discharges=frozenset([assumed]))


@rule
def contradict(fact: Fact, negation: Fact) -> Term:
    """From p and not p: false."""
    same(negation.statement, denial(fact.statement))
    return FALSE


@rule
def explode(falsehood: Fact, statement: Term) -> Term:
    """From false: anything."""
    same(falsehood.statement, FALSE)
    return statement


@rule
def generalise(variable: Term, fact: Fact) -> Term:
    """From p(v), where nothing is assumed of v: for all v, p(v)."""
    is_variable = variable.op is Op.VARIABLE and variable.sort is not Sort.PARAMETER
    require(is_variable, "it takes a variable other than a family's parameter")
    is_free = any(variable in terms.free_variables(assumed) for assumed in fact.assumptions)
    require(not is_free, "something is assumed of the variable")
    return terms.bind(Op.FORALL, variable, fact.statement)


def opened(binder: Term, values: tuple[Term, ...]) -> Conclusion:
    """The body of nested binders at some values, and what it takes for those to be in range."""
    body = binder
    for value in values:
        parts(body, binder.op)
        require(body.data is value.sort, "a value is out of range")
        body = body.at(value)
    needs = NOTHING.union(*map(closure, values))
    functions = [value for value in values if value.sort.arguments]
    conclusion = Conclusion(body, needs=needs)
    return _with_tnorms(conclusion, [binder, *functions], [body]) if functions else conclusion


def _with_tnorms(conclusion: Conclusion, before: list[Term], after: list[Term]) -> Conclusion:
    """The conclusion, narrowed to where a formula may be put for a variable under a t-norm.

    The t-norm of a variable is taken in the lattice, but that of a formula on [0,1]. They agree on
    a chain that is closed under both operators, provided that the formula is right-continuous.
    """
    if any(T.loose for term in before for T in heads.tnorms_in(term)):
        for T in filter(heads.is_given, NOTHING.union(*map(heads.tnorms_in, after))):
            conclusion = conclusion._replace(needs=conclusion.needs | {T, *T.args})
            if T.args[0].data.formula is None:
                continue
            if heads.is_right_continuous(T.args[0]):
                conclusion = conclusion._replace(oracles=heads.CONTINUITY)
            else:
                conclusion = conclusion._replace(domain="unit")
    return conclusion


@rule
def specialise(fact: Fact, *values: Term) -> Conclusion:
    """From "for all v, p(v)": p at some values. What `restrict` gives holds at any numbers."""
    parts(fact.statement, Op.FORALL)
    instance = opened(fact.statement, values)
    return Conclusion(instance.statement) if fact.rule == "restrict" else instance


@rule
def exhibit(existential: Term, value: Term, fact: Fact) -> Conclusion:
    """From p at some value: there is a v with p(v)."""
    parts(existential, Op.EXISTS)
    instance = opened(existential, (value,))
    same(fact.statement, instance.statement)
    return instance._replace(statement=existential)


@rule
def chosen(quantified: Term) -> Term:
    """A quantified statement stands or falls with its witness."""
    require(quantified.op in (Op.FORALL, Op.EXISTS), "it takes a quantified statement")
    body = quantified.at(terms.witness(quantified))
    sides = (body, quantified) if quantified.op is Op.FORALL else (quantified, body)
    return Term(Op.IMPLIES, Sort.TRUTH, sides)


@rule
def at_sorts(fact: Fact, *replacements: tuple[Sort, Sort]) -> Term:
    """From a closed theorem: the same over other universes, or other lattices than the main one."""
    require(not fact.assumptions and not terms.variables(fact.statement), "it takes a theorem")
    for part in terms.subterms(fact.statement):
        is_end = part.sort.is_lattice and part in (terms.bottom(part.sort), terms.top(part.sort))
        is_named = part.op is Op.CONSTANT and part.sort not in (Sort.DEGREE, Sort.TRUTH)
        require(part.op is not Op.WITNESS and (is_end or not is_named), "it singles out a value")
    for old, new in replacements:
        is_lattice = old.is_lattice and new.is_lattice and old is not Sort.DEGREE
        require(is_lattice or (old.is_universe and new.is_universe), f"{new} cannot replace {old}")
    return terms.with_sorts(fact.statement, dict(replacements))


@rule
def identical(a: Term) -> Term:
    """a = a."""
    return equality(a, a)


@rule
def substitute(predicate: Term, a: Term, b: Term, equal: Fact, fact: Fact) -> Conclusion:
    """From a = b and p(a): p(b). The predicate is a λ, and a and b may be functions."""
    same(equal.statement, equality(a, b))
    same(fact.statement, terms.apply(predicate, a))
    statement = terms.apply(predicate, b)
    is_within_lattice = not a.sort.arguments or not any(
        part.op in (Op.TNORM, Op.CONTINUOUS) and part.loose for part in terms.subterms(predicate)
    )
    require(is_within_lattice, "operators that agree on a chain may differ on [0,1]")
    conclusion = Conclusion(statement, needs=_needs_of_functions(a, fact.statement, statement))
    if not a.sort.arguments:
        return conclusion
    return _with_tnorms(conclusion, [a, b], [fact.statement, statement])


def _needs_of_functions(a: Term, *statements: Term) -> frozenset[Term]:
    """What the lattice must be closed under, since equal functions agree within it only."""
    reaching = terms.subterms(*statements) if _takes_degrees(a.sort) else ()
    return NOTHING.union(*map(closure, reaching))


def _takes_degrees(sort: Sort) -> bool:
    return not all(argument.is_universe for argument in sort.arguments)


@rule
def branch(conditional: Term, test: Fact) -> Term:
    """From its test or the test's negation: a degree by cases equals that case."""
    condition, yes, no = parts(conditional, Op.ITE)
    require(test.statement in (condition, denial(condition)), "the fact does not decide the test")
    return equality(conditional, yes if test.statement is condition else no)
