"""The search for counterexamples: exhaustive on finite lattices, and by z3 or probing on [0,1].

searching -> finite   -> enumeration, encoding -> tables -> interpreter
          -> interval -> candidates, probing, oracle -> reals -> interpreter
"""

from exactfca.checker.search.scope import Scope
from exactfca.checker.search.searching import Search

__all__ = ["Scope", "Search"]
