"""The search for counterexamples: exhaustive on finite lattices, and by z3 or probing on [0,1].

searching -> plan     -> choices, costs
          -> finite   -> shrinking, enumeration, encoding -> tables -> interpreter
          -> interval -> functions, lifting, probing, oracle -> reals -> interpreter
          -> counterexample -> presentation, failure, replay
"""

from typing import TYPE_CHECKING

import lazy_loader

if TYPE_CHECKING:
    from exactfca.refuter.scope import Scope as Scope
    from exactfca.refuter.searching import Search as Search
else:
    # Were they imported here, two threads that begin at different modules would deadlock.
    __getattr__, __dir__, __all__ = lazy_loader.attach(
        __name__, submod_attrs={"scope": ["Scope"], "searching": ["Search"]}
    )
