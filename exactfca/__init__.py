"""Exact L-fuzzy Formal Concept Analysis: verify theorems, explore implications, refute claims."""

import os

import lazy_loader

# The public names are listed in __init__.pyi and imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# A wheel holds proofs/ inside the package; a checkout holds it beside the package.
if not os.path.isdir(os.path.join(__path__[0], "proofs")):
    __path__.append(os.path.dirname(__path__[0]))
