"""Python source that rebuilds some values and checks a claim on them."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import sympy

from exactfca.algebra.implications import IMPLICATIONS
from exactfca.algebra.labels import Label
from exactfca.algebra.lattices import UNIT, Element, Lattice
from exactfca.algebra.operators import Operator
from exactfca.claims.claim import Claim
from exactfca.fca.context import Context
from exactfca.fca.sets import FuzzySet

WIDTH = 76
_NAMED: dict[Any, str] = {each: name for name, each in IMPLICATIONS.items()}
_NAMED |= {I.adjoint: f"{name}.tnorm" for I, name in _NAMED.items() if "adjoint" in vars(I)}


def source(claim: Claim, lattice: Lattice, values: Mapping[str, Any]) -> str:
    writer = _Writer(lattice, values)
    finding, stated = _finding(claim)
    lines = writer.assignments()
    arguments = [stated, "lattice=" + ('"unit"' if lattice is UNIT else writer.L)]
    arguments += [f"{name}={writer.argument(name)}" for name in values]
    lines += [_call("verdict = check", arguments), "print(verdict)"]
    imports = [
        _import(module, names) for module, names in writer.imports.items() if names
    ] + finding[:1]
    return "\n".join([*imports, "", *finding[1:], *lines]) + "\n"


def _finding(claim: Claim) -> tuple[list[str], str]:
    """Lines that fetch the claim, an import first, and the expression for it."""
    function = claim.function
    name, path = function.__name__, Path(function.__code__.co_filename)
    dropped = ", ".join(map(_text, claim.dropped))
    stated = f"{name}.without({dropped})" if dropped else name
    module = sys.modules.get(function.__module__)
    if function.__module__.startswith("exactfca.") and hasattr(module, name):
        return [f"from {function.__module__} import {name}"], stated
    # A worker of a cluster has the claim's origin, but neither its file nor the client's folder.
    if not (target := claim.origin):
        if function.__module__ == "__main__" or function.__qualname__ != name or not path.is_file():
            return [], stated
        if path.is_relative_to(Path.cwd()):
            path = path.relative_to(Path.cwd())
        target = f"{path.as_posix()}::{name}"
    loading = f"{name} = load_one({_text(target)})"
    return ["from exactfca.claims.loading import load_one", loading], stated


class _Writer:
    def __init__(self, lattice: Lattice, values: Mapping[str, Any]) -> None:
        self.lattice, self.values = lattice, values
        self.imports: dict[str, set[str]] = {"sympy": set(), "exactfca": {"check"}}
        self.L = self._unused("L")
        contexts = (name for name, value in values.items() if isinstance(value, Context))
        self.context = next(contexts, None)

    def _unused(self, name: str) -> str:
        return self._unused(name + "_") if name in self.values else name

    def _public(self, name: str) -> str:
        self.imports["exactfca"].add(name.partition(".")[0])
        return name

    def argument(self, name: str) -> str:
        value = self.values[name]
        if isinstance(value, Element):
            return f"{self.L}.degree({_text(value)})"
        return name if isinstance(value, Context | FuzzySet | Operator) else self._plain(value)

    def assignments(self) -> list[str]:
        lines = []
        if self.lattice is not UNIT:
            lines.append(f"{self.L} = {self._public(type(self.lattice).__name__)}")
            lines[0] += repr(self.lattice).removeprefix(type(self.lattice).__name__)
        lines += [self._context(n, v) for n, v in self.values.items() if isinstance(v, Context)]
        lines += self._sets()
        lines += [self._operator(n, v) for n, v in self.values.items() if isinstance(v, Operator)]
        return lines

    def _context(self, name: str, context: Context) -> str:
        arguments = [self._plain(context.rows)]
        for keyword, letter in (("objects", "x"), ("attributes", "y")):
            names = list(getattr(context, keyword))
            if names != [f"{letter}{k + 1}" for k in range(len(names))]:
                arguments.append(f"{keyword}={self._plain(names)}")
        if self.lattice is not UNIT:
            arguments.append(f"lattice={self.L}")
        return _call(f"{name} = {self._public('Context')}", arguments)

    def _sets(self) -> list[str]:
        sets = {n: v for n, v in self.values.items() if isinstance(v, FuzzySet)}
        lines = []
        if sets and self.context is None:
            self.context = self._unused("blank")
            found = {each.universe.sort.value: list(each.universe) for each in sets.values()}
            objects, attributes = found.get("object", ["x1"]), found.get("attribute", ["y1"])
            rows = [[0] * len(attributes) for _ in objects]
            lines.append(self._context(self.context, Context(rows, objects, attributes)))
        for name, value in sets.items():
            making = f"{name} = {self.context}.{value.universe.sort.value}_set"
            lines.append(_call(making, [self._plain(value.degrees)]))
        return lines

    def _operator(self, name: str, operator: Operator) -> str:
        on = "" if operator.table is None else f".on({self.L})"
        if isinstance(operator, Label):
            core = ", ".join(map(self._plain, operator.core))
            is_usual = operator.rounding in (None, "half-down")
            on = on if is_usual else f".on({self.L}, {_text(operator.rounding)})"
            return f"{name} = {self._public('Label')}({core}){on}"
        if known := self._known_name(operator):
            return f"{name} = {self._public(known)}{on}"
        making = f"{name} = {self._public(type(operator).__name__)}"
        if operator.table is None:
            return _call(making, [_text(operator.formula)])
        return _call(making, [self._plain(operator.rows), self.L])

    @staticmethod
    def _known_name(operator: Any) -> str | None:
        for known, name in _NAMED.items():
            if known.name == operator.name and known.name:
                if operator.table is None:
                    return name if known == operator else None
                if known.is_closed_on(operator.lattice):
                    return name if known.indices(operator.lattice) == operator.table else None
        return None

    def _plain(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self._plain, value))}]"
        if isinstance(value, sympy.Integer):
            return str(value)
        if isinstance(value, str | Element | sympy.Rational):
            return _text(value)
        if not isinstance(value, sympy.Expr):
            return repr(value)
        written = sympy.sstr(value, sympy_integers=True)
        for symbol in value.atoms(sympy.CRootOf):
            generator = symbol.poly.gen
            written = re.sub(rf"\b{generator}\b(?!\")", f'Symbol("{generator}")', written)
        self.imports["sympy"] |= set(re.findall(r"[A-Za-z]\w*(?=\()|\b(?:E|pi)\b", written))
        return written


def _text(value: Any) -> str:
    text = str(value)
    return repr(text) if '"' in text or "'" in text else f'"{repr(text)[1:-1]}"'


def _call(function: str, arguments: list[str]) -> str:
    line = f"{function}({', '.join(arguments)})"
    if len(line) <= WIDTH:
        return line
    if len(joined := ", ".join(arguments)) + 4 <= WIDTH:
        return f"{function}(\n    {joined}\n)"
    return f"{function}(\n" + "".join(f"    {each},\n" for each in arguments) + ")"


def _import(module: str, names: set[str]) -> str:
    return f"from {module} import {', '.join(sorted(names))}"
