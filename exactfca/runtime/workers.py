"""A process for work that may hang or crash. It is killed if it hangs, and replaced if it dies."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any

from exactfca.errors import InternalError, Undecided
from exactfca.runtime.watchdog import watched

# How long a call may run past its own time limit before the worker is killed.
GRACE_SECONDS = 1
STARTING_SECONDS = 120
_PROGRAM = Path(__file__).with_name("serving.py")
_own = threading.local()


class Stopped(Undecided):
    """The worker was killed, or crashed, and all that it held is lost."""


class Worker:
    """A process that calls the functions of one module. Messages call it by its `name`."""

    def __init__(self, name: str, module: str) -> None:
        self.name, self._parent = name, os.getpid()
        self._owes_reply = False
        folders = [*filter(None, sys.path), _PROGRAM.parents[2]]
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", _PROGRAM, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
        )
        self._end = weakref.finalize(self, _end, self.process, self._parent)
        try:
            # Its first reply, unasked, says that it has imported the module.
            self._exchange(b"", STARTING_SECONDS)
        except Stopped:
            raise InternalError(f"{name} did not start with {sys.executable}") from None

    @property
    def is_usable(self) -> bool:
        """Whether it is alive, ours, and owes no reply, which would answer an old question."""
        return self._parent == os.getpid() and not self._owes_reply and self.process.poll() is None

    def call(self, seconds: float, function: str, *arguments: Any) -> Any:
        """The result of a function of the module; Stopped if no reply comes in time."""
        if not self.is_usable:
            raise Stopped(f"{self.name} was stopped")
        return self._exchange(pickle.dumps((function, arguments, seconds)), seconds)

    def _exchange(self, request: bytes, seconds: float) -> Any:
        end = monotonic() + seconds
        self._owes_reply = True
        try:
            with watched(self.process.kill, seconds + GRACE_SECONDS):
                self.process.stdin.write(request)
                self.process.stdin.flush()
                result, error = pickle.load(self.process.stdout)
            self._owes_reply = False
        except (OSError, EOFError, pickle.UnpicklingError):
            fate = "ran past its time" if monotonic() > end else "crashed"
            raise Stopped(f"{self.name} {fate}") from None
        finally:
            if self._owes_reply:
                self._end()
        if error:
            raise InternalError(f"{self.name} failed: {error}")
        return result


def worker_for(name: str, module: str) -> Worker:
    """This thread's worker of that name, started if there is none."""
    workers: dict[str, Worker] = vars(_own)
    if name not in workers or not workers[name].is_usable:
        workers[name] = Worker(name, module)
    return workers[name]


def _end(process: Any, parent: int) -> None:
    """A forked process leaves its parent's worker running, and only closes its own pipes to it."""
    if parent == os.getpid():
        process.kill()
    with suppress(OSError), process:
        pass
