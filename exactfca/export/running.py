"""Running Lean on an exported file, and reading what it says of each theorem."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from exactfca.errors import InputError
from exactfca.export.files import LeanFile

STANDARD_AXIOMS = frozenset(["propext", "Classical.choice", "Quot.sound"])
LEAST_SECONDS, SECONDS_A_THEOREM, LONGEST_MESSAGE = 300, 30, 600
_AXIOMS = re.compile(r"(?:depends on axioms: \[([^]]*)\]|does not depend on any axioms)\s*$")
INSTALL = (
    "Install Lean 4.33 with `micromamba install -c conda-forge lean4=4.33` (or conda), or with "
    "elan: https://lean-lang.org/install"
)


class Finding(NamedTuple):
    """What Lean says of a theorem. With no `objection`, it is accepted on the standard axioms."""

    axioms: tuple[str, ...]
    objection: str | None


def lean_version() -> str:
    """The version of Lean; InputError unless `lean` is on the PATH, and runs."""
    if not shutil.which("lean"):
        raise InputError(f"--lean needs the program `lean`, which is not on the PATH. {INSTALL}")
    answer = subprocess.run(["lean", "--version"], capture_output=True, text=True, errors="replace")
    if not (found := re.search(r"version (4\.[\w.-]+)", answer.stdout)):
        said = (answer.stdout + answer.stderr).strip()[:LONGEST_MESSAGE]
        raise InputError(
            f"`lean --version` names no version of Lean 4, but says {said!r}. {INSTALL}"
        )
    return found[1]


def run(file: LeanFile) -> dict[str, Finding]:
    """What Lean finds of each theorem. An error outside all theorems counts against each."""
    theorems, lines = [*filter(None, file.theorems)], file.text.split("\n")
    questions = [f"#print axioms _root_.{name}" for name in theorems]
    messages, ending = _messages([*lines, *questions], len(theorems))
    answers = {
        message["pos"]["line"] - len(lines) - 1: answer[1] or ""
        for message in messages
        if message["severity"] == "information" and (answer := _AXIOMS.search(message["data"]))
    }
    errors: dict[str | None, str] = {}
    for message in messages:
        if message["severity"] == "error" and (line := message["pos"]["line"]) <= len(lines):
            starts = (re.match(r"theorem («[^»]*»|\S+)", text) for text in reversed(lines[:line]))
            name = next((start[1] for start in starts if start), None)
            said = f"line {line}: {message['data'][:LONGEST_MESSAGE]}"
            errors.setdefault(name if name in theorems else None, said)
    findings = {}
    for place, name in enumerate(theorems):
        axioms = tuple(re.findall(r"[^\s,]+", answers.get(place, "")))
        objection = errors.get(name) or errors.get(None) or (None if place in answers else ending)
        if unusual := sorted({*axioms} - STANDARD_AXIOMS):
            objection = objection or f"it rests on {', '.join(unusual)}"
        findings[name] = Finding(axioms, objection)
    return findings


def _messages(lines: list[str], theorems: int) -> tuple[list[dict[str, Any]], str]:
    """Lean's messages, and what to say of a theorem that none of them is about."""
    seconds = LEAST_SECONDS + SECONDS_A_THEOREM * theorems
    with TemporaryDirectory() as folder:
        path = Path(folder, "Claims.lean")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        try:
            answer = subprocess.run(
                ["lean", "--json", str(path)],
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            return [], f"Lean had not finished after {seconds} s"
    messages = [json.loads(line) for line in answer.stdout.split("\n") if line.startswith("{")]
    said = answer.stderr.strip()[:LONGEST_MESSAGE]
    return (
        messages,
        f"Lean ended with status {answer.returncode} before it got there. {said}".strip(),
    )
