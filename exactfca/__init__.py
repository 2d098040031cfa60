"""Exact L-fuzzy Formal Concept Analysis: verify theorems, explore implications, refute claims."""

import os
import threading

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
_loading = threading.RLock()


def __getattr__(name: str) -> object:
    """Import a public name. Threads take turns, since two imports at once break sympy."""
    if name not in __all__:
        return _load(name)
    with _loading:
        return _load(name)


# A wheel holds proofs/ inside the package; a checkout holds it beside the package.
if not os.path.isdir(os.path.join(__path__[0], "proofs")):
    __path__.append(os.path.dirname(__path__[0]))
