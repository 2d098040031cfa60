"""The engines make millions of small objects and few cycles, so Python need not look so often."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

ALLOCATIONS = 400_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Raise the collector's threshold within a block.

    The threshold belongs to the whole process, so only the main thread may change it.
    """
    threshold = gc.get_threshold()
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    try:
        gc.set_threshold(threshold[0] and max(threshold[0], ALLOCATIONS))
        yield
    finally:
        gc.set_threshold(*threshold)
