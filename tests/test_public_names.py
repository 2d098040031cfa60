"""What `help` and an editor show of the names that the package exports."""

import inspect
import subprocess
import sys
from functools import partial

import pytest

import exactfca
from exactfca import Implication, check, claim, definition, goedel, laws, lukasiewicz


@pytest.mark.parametrize("name", exactfca.__all__)
def test_each_exported_name_has_a_docstring(name):
    assert inspect.getdoc(getattr(exactfca, name))


def test_a_law_has_the_signature_of_its_function():
    assert list(inspect.signature(laws.importation).parameters) == ["I", "T", "x", "y", "z"]
    assert inspect.signature(laws.NP).parameters["I"].annotation is Implication


def test_a_wrapped_law_still_quantifies_the_parameters_that_it_is_not_given():
    @claim
    def neutral(I: Implication):
        return definition(laws.NP)(I)

    assert check(neutral, I=goedel) == "proved"
    imported = neutral.assuming(LI=partial(laws.importation, T=goedel.adjoint))
    assert check(imported, I=goedel) == "proved"
    assert check(imported, I=lukasiewicz, lattice="unit") == "vacuous"


def test_threads_may_be_the_first_to_ask_for_names():
    script = (
        "import exactfca, sys; from concurrent.futures import ThreadPoolExecutor\n"
        "sys.setswitchinterval(1e-5)\n"
        "names = 'check', 'profile', 'census', 'find', 'Context', 'Chain', 'discover'\n"
        "assert all(ThreadPoolExecutor(7).map(getattr, [exactfca] * 7, names))"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
