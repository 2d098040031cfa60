"""A claim as text, so that any finding can be pasted into a file."""

import ast
from importlib import import_module
from typing import NamedTuple

import exactfca


class Specimen(NamedTuple):
    """`home` is the module whose names the source may use."""

    name: str
    source: str
    lattice: str
    home: str = "exactfca"

    def claim(self):
        names = {name: getattr(exactfca, name) for name in exactfca.__all__}
        names |= vars(import_module(self.home)) | {"__name__": "specimen"}
        exec(self.source, names)
        return names[ast.parse(self.source).body[0].name]
