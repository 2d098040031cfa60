"""Each rule of the kernel has a translation, and Lean accepts it."""

from exactfca import kernel
from exactfca.claims.problem import Problem
from exactfca.export.declarations import Declarations
from exactfca.export.files import Export
from exactfca.export.proofs import _INFERRED, _STATED, Writer
from exactfca.export.theorems import theorem
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.sorts import function, lattice, universe
from exactfca.logic.terms import ONE, Op, Sort, Term, apply, bind, eq, le, variable

a, b, c = (variable(name, Sort.DEGREE) for name in "abc")
x, A = variable("x", Sort.OBJECT), variable("A", Sort.OBJECT_SET)
LOWEST, HIGHEST = (bind(op, x, apply(A, x)) for op in (Op.INF, Op.SUP))


def has_translation(rule):
    return rule in _INFERRED or rule in _STATED or hasattr(Writer, f"_by_{rule}")


def test_no_rule_lacks_a_translation():
    assert [rule for rule in kernel.RULES if not has_translation(rule)] == []
    assert not has_translation("guess")


def rarely_used_steps():
    options = le(a, b), le(b, c), le(c, a)
    three = Term(Op.OR, Sort.TRUTH, options)
    turned = Term(Op.OR, Sort.TRUTH, options[::-1])
    each_case = [kernel.discharge(p, kernel.disjoin(turned, kernel.assume(p))) for p in options]
    yield kernel.cases(kernel.assume(three), *each_case)
    absurd = kernel.contradict(kernel.assume(le(ONE, terms.ZERO)), kernel.nontrivial(Sort.DEGREE))
    yield kernel.explode(absurd, eq(a, b))
    yield kernel.conjoin(kernel.truth(), kernel.identical(A), kernel.total(a, b))
    some = bind(Op.EXISTS, c, le(a, c))
    yield kernel.exhibit(some, a, kernel.reflexive(a))
    yield kernel.conjoin(kernel.chosen(some), kernel.chosen(bind(Op.FORALL, c, denial(le(a, c)))))
    for extremum in LOWEST, HIGHEST:
        yield kernel.attained(extremum)
        yield kernel.induction(extremum, terms.abstraction([c], le(a, c)))
    choice = variable("f", function(Sort.OBJECT, Sort.OBJECT))
    yield kernel.attained(bind(Op.INF, choice, apply(A, apply(choice, x))))
    # The inner a is another variable than the parameter, of which something is assumed.
    inner = kernel.generalise(a, kernel.greatest(a))
    yield kernel.conjoin(kernel.greatest(a), inner, kernel.assume(le(a, b)))
    # Nothing binds c or its universe.
    stray = apply(variable("C", function(universe("U"), Sort.DEGREE)), variable("u", universe("U")))
    yield kernel.transitive(kernel.least(stray), kernel.greatest(stray))
    m = variable("m", lattice("M"))
    general = kernel.generalise(m, kernel.part_bound(terms.join(m, m), 1))
    yield kernel.at_sorts(general, (lattice("M"), Sort.DEGREE))


def test_lean_accepts_steps_that_searches_seldom_take(lean):
    exports = []
    for number, fact in enumerate(rarely_used_steps()):
        hypotheses = {f"given_{k}": assumed for k, assumed in enumerate(fact.assumptions)}
        declarations = Declarations("abcxA")
        body = theorem(Problem({}, hypotheses, fact.statement), (fact,), declarations)
        exports.append(
            Export(
                title="",
                name=f"step_{number}",
                comment="",
                body=body,
                reason=None,
                declarations=declarations.needed_by(body),
                user_names=[],
            )
        )
    assert lean(exports) == {}
