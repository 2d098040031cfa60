"""The definitions and lemmas that the theorems of one file share."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable

from exactfca.export import prelude
from exactfca.export.names import Names, comment, identifiers_in

# Where a declaration's own name goes in its text.
NAME = "\0"
# What local variables and hypotheses may be called, whatever the claim.
_LOCAL = re.compile(r"[A-Za-z]\d*|(h|closed)_.*|.*_")
# Other words in exports, which must not change when a declaration is renamed.
_WORDS = (
    *("intro", "exact", "subst", "revert", "simp", "only", "kernel", "unfoldPartialApp"),
    *("claimed", "checked", "top", "le", "meet", "join", "laws"),
)


class Declarations:
    """The definitions and lemmas of a file, in the order in which they were added.

    Equal texts are one declaration. No name is one of `avoided`, or that of a local.
    """

    def __init__(self, avoided: Iterable[str]) -> None:
        self._names = Names([*prelude.declared(), *_WORDS, *avoided])
        self._by_text: dict[tuple[str, str], str] = {}
        self._by_key: dict[Hashable, str] = {}
        self._parts: dict[str, tuple[str, str, str]] = {}
        # The names that must be unfolded to evaluate a statement.
        self.transparent: list[str] = []

    def add(self, stem: str, text: str, doc: str = "") -> str:
        """The identifier of the declaration with this text."""
        if (stem, text) not in self._by_text:
            variants = sum(other == stem for other, _ in self._by_text)
            name = f"{stem}_{variants + 1}" if variants else stem
            name = self._names.own(f"{name}'" if _LOCAL.fullmatch(name) else name)
            self._by_text[stem, text] = name
            self._parts[name] = stem, text, doc
        return self._by_text[stem, text]

    def once(self, key: Hashable, declare: Callable[[], str]) -> str:
        """What `declare` gave when this key was first asked for."""
        if key not in self._by_key:
            self._by_key[key] = declare()
        return self._by_key[key]

    def used_by(self, source: str) -> list[str]:
        """The names of the declarations that some Lean text needs, each after those it uses."""
        wanted = identifiers_in(source)
        for name, (_, text, _) in reversed(self._parts.items()):
            if name in wanted:
                wanted |= identifiers_in(text)
        return [name for name in self._parts if name in wanted]

    def text(self, name: str) -> str:
        _, text, doc = self._parts[name]
        return f"{comment(doc)}\n" * bool(doc) + text.replace(NAME, name)

    def needed_by(self, source: str) -> list[list[str]]:
        """The identifier of each declaration that the text needs, and what it was added with."""
        return [[name, *self._parts[name]] for name in self.used_by(source)]
