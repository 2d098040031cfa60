"""The language in which claims are stated, and the named laws."""

import lazy_loader

__getattr__ = lazy_loader.attach(__name__, submodules=["laws", "structures"])[0]
