"""Text and numbers as LaTeX. Users' text always stays text."""

from typing import Any

import sympy

_SPECIAL = {sign: "\\" + sign for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": " ",
    "×": r"\ensuremath{\times}",
    "≤": r"\ensuremath{\le}",
    "≥": r"\ensuremath{\ge}",
    "≠": r"\ensuremath{\ne}",
    "∧": r"\ensuremath{\wedge}",
    "∨": r"\ensuremath{\vee}",
    "⊗": r"\ensuremath{\otimes}",
    "→": r"\ensuremath{\to}",
    "φ": r"\ensuremath{\varphi}",
}


def escape(text: object) -> str:
    """Text that LaTeX prints as it stands."""
    return str(text).translate(str.maketrans(_SPECIAL))


def math(value: Any) -> str:
    """A degree or a formula, for use inside math mode."""
    return sympy.latex(value) if isinstance(value, sympy.Basic) else rf"\textrm{{{escape(value)}}}"
