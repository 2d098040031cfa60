"""What `help` shows of the classes for tables, and of the results of their methods."""

import inspect

import pytest

import exactfca
from exactfca.fca.factors import Factors
from exactfca.fca.queries import Answer

EXPORTED = [getattr(exactfca, name) for name in exactfca.__all__]
CLASSES = [
    value
    for value in (*EXPORTED, Answer, Factors)
    if inspect.isclass(value) and value.__module__.startswith("exactfca.fca")
]


@pytest.mark.parametrize("owner", CLASSES)
def test_each_public_method_has_a_docstring(owner):
    methods = inspect.getmembers(owner, lambda m: inspect.isroutine(m) or isinstance(m, property))
    own = {name for base in owner.__mro__ if "exactfca" in base.__module__ for name in vars(base)}
    public = [(name, method) for name, method in methods if name in own and name[0] != "_"]
    assert [name for name, method in public if not inspect.getdoc(method)] == []
