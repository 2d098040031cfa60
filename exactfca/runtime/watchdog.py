"""One thread that cancels every call which runs past its time."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

PAUSE_SECONDS = 0.2


class _Watchdog:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.due: dict[Callable[[], None], float] = {}
        self.thread: threading.Thread | None = None
        self.dismissed = threading.Event()

    def start(self) -> None:
        with self.lock:
            if self.due and not self.thread:
                self.dismissed = threading.Event()
                thread = threading.Thread(target=self._run, args=[self.dismissed], daemon=True)
                thread.start()
                self.thread = thread

    def stop(self) -> None:
        with self.lock:
            thread, self.thread = self.thread, None
            self.dismissed.set()
        if thread:
            thread.join()

    def _run(self, dismissed: threading.Event) -> None:
        while not dismissed.wait(PAUSE_SECONDS):
            with self.lock:
                self._cancel_overdue()
                if not self.due and not dismissed.is_set():
                    self.thread = None
                    return

    def _cancel_overdue(self) -> None:
        """Call each `cancel` that is due, and keep no reference to any after returning.

        A `cancel` may own a solver of z3, which corrupts its memory if this thread frees it.
        """
        for cancel, end in list(self.due.items()):
            if monotonic() > end:
                cancel()


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):
    # It is not safe to fork while a thread runs.
    os.register_at_fork(
        before=_watchdog.stop,
        after_in_parent=_watchdog.start,
        after_in_child=_watchdog.__init__,  # type: ignore[misc]
    )


@contextmanager
def watched(cancel: Callable[[], None], seconds: float) -> Iterator[None]:
    """Call `cancel` again and again if the block runs past its seconds."""
    try:
        with _watchdog.lock:
            _watchdog.due[cancel] = monotonic() + seconds
            _watchdog.start()
        yield
    finally:
        with _watchdog.lock:
            _watchdog.due.pop(cancel, None)
