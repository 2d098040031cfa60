"""Stop Python code that does not watch the deadline: sympy, and users' functions.

On the main thread the timeout arrives as a signal, just as Ctrl-C does. Python gives no signals to
other threads, so their work runs in a process of its own, which can also be killed.
"""

from __future__ import annotations

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from contextvars import copy_context
from functools import partial
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

from exactfca.errors import InputError, OutOfTime
from exactfca.runtime import deadline
from exactfca.runtime.collecting import rare_collections
from exactfca.runtime.installation import is_users
from exactfca.runtime.watchdog import watched

Result = TypeVar("Result")

# How long code may run on, past its time, before it is stopped by force.
GRACE_SECONDS = 0.5
# A worker stops itself by signal. It is killed if that has failed for so long.
WORKER_GRACE_SECONDS = 3
_POLL_SECONDS = 0.05
_LONGEST_SECONDS = 10**8
_idle_workers: list[Any] = []


class _Overdue(BaseException):
    """Unwinds overdue work. It is no Exception, so that no library catches it and carries on."""


def enforced(work: Callable[[], Result], seconds: float) -> Result:
    """`work()` under a deadline. Python code that runs past it is stopped with OutOfTime."""
    seconds = min(seconds, deadline.remaining())
    return on_a_main_thread(partial(_signalled, work, seconds), seconds)


def enforced_here(work: Callable[[], Result], seconds: float) -> Result:
    """As `enforced`, but the result is computed in this process, whose state users' code may use.

    On another thread the work runs twice: first in a worker, to show that it ends in time.
    """
    if not _is_main_thread():
        try:
            enforced(lambda: not work(), seconds)
        except OutOfTime:
            raise
        except Exception:
            pass  # If the failure is real, it comes again here, with its traceback.
    return _signalled(work, min(seconds, deadline.remaining()))


def on_a_main_thread(work: Callable[[], Result], seconds: float) -> Result:
    """`work()` here if this is the main thread, and otherwise in a worker process.

    The work must end itself within the seconds; OutOfTime if the worker had to be killed.
    """
    if _is_main_thread():
        return work()
    from exactfca.runtime import parcels
    from exactfca.runtime.workers import Stopped, Worker

    try:
        parcel = parcels.pack((_outcome, (work, deadline.remaining(), os.getcwd()), {}))
    except InputError:
        # It holds a lock, an open file or the like, and must rely on the engines' own deadline.
        return work()
    try:
        worker = _idle_workers.pop()
    except IndexError:
        worker = None
    if not (worker and worker.is_usable):
        worker = Worker("the worker for a thread", parcels.__name__)
    end = monotonic() + seconds
    try:
        result, error = parcels.unpack(worker.call(seconds + WORKER_GRACE_SECONDS, "run", parcel))
    except Stopped:
        if monotonic() < end:
            raise
        raise OutOfTime from None
    _idle_workers.append(worker)
    if error:
        raise error
    return result


def _outcome(work: Callable[[], Any], seconds: float, folder: str) -> tuple[Any, Exception | None]:
    try:
        with chdir(folder), deadline.within(seconds), rare_collections():
            return work(), None
    except Exception as error:
        return None, error


def _signalled(work: Callable[[], Result], seconds: float) -> Result:
    def bounded() -> Result:
        with deadline.within(seconds):
            return work()

    if not _is_main_thread():
        return bounded()
    delay = min(max(seconds, 0), _LONGEST_SECONDS) + GRACE_SECONDS
    signalling = _by_alarm if _is_alarm_free() else _by_watchdog
    try:
        with signalling(delay, _Stopper(sys._getframe())), interruptible():
            # An exception may land anywhere, even where a context variable is being reset.
            return copy_context().run(bounded)
    except _Overdue:
        raise OutOfTime from None


@contextmanager
def interruptible() -> Iterator[None]:
    """Repeat a Ctrl-C that lands in a finalizer, where Python would print it and carry on."""
    previous = sys.unraisablehook

    def hook(lost: Any) -> None:
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(_POLL_SECONDS, _thread.interrupt_main).start()
        elif lost.exc_type is not _Overdue:
            previous(lost)

    try:
        if _is_main_thread():
            sys.unraisablehook = hook
        yield
    finally:
        if _is_main_thread():
            sys.unraisablehook = previous


class _Stopper:
    """The handler of the signal. It acts only inside the work, which runs below `caller`.

    It spares the import of a library, which would break every later claim if it were half loaded.
    A module of the user's may take for ever to load, so it is stopped all the same.
    """

    def __init__(self, caller: FrameType) -> None:
        self.caller = caller

    def __call__(self, _: int, frame: FrameType | None) -> None:
        is_users_module = False
        while frame and frame.f_back is not self.caller:
            code = frame.f_code
            is_users_module |= code.co_name == "<module>" and is_users(code.co_filename)
            if code.co_filename.startswith("<frozen importlib") and not is_users_module:
                return
            frame = frame.f_back
        if frame and frame.f_code.co_name == "bounded":
            raise _Overdue


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _is_alarm_free() -> bool:
    if sys.platform == "win32":
        return False
    handler = signal.getsignal(signal.SIGALRM)
    return handler is signal.SIG_DFL or isinstance(handler, _Stopper)


@contextmanager
def _by_alarm(delay: float, stopper: _Stopper) -> Iterator[None]:
    """Signal the stopper by the system's alarm, which also ends arithmetic on huge integers."""
    start, handler = monotonic(), signal.signal(signal.SIGALRM, stopper)
    outer, interval = signal.setitimer(signal.ITIMER_REAL, delay, GRACE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if outer:
            left = max(start + outer - monotonic(), _POLL_SECONDS)
            signal.setitimer(signal.ITIMER_REAL, left, interval)


@contextmanager
def _by_watchdog(delay: float, stopper: _Stopper) -> Iterator[None]:
    """Signal the stopper from a thread, for where the alarm is in use or does not exist."""
    if sys.platform == "win32":
        number, send = signal.SIGBREAK, _thread.interrupt_main
    else:
        number, send = signal.SIGURG, partial(signal.pthread_kill, threading.get_ident())
    handler = signal.signal(number, stopper)
    try:
        with watched(partial(send, number), delay):
            yield
    finally:
        signal.signal(number, handler or signal.SIG_DFL)
