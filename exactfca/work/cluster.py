"""A Dask cluster as an executor."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from exactfca.errors import InputError
from exactfca.work.remote import Remote

CONNECT_SECONDS = 3
FIRST_WORKER_SECONDS = 20


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Connect to a running `dask scheduler`."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('a scheduler needs Dask: pip install "exactfca[cluster]"') from None

    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise InputError("the scheduler's address is empty; it looks like tcp://HOST:8786")
    # Dask logs with tracebacks what is reported here in one line.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    connect: Any = Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(
            f"no Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds; "
            "start one with `dask scheduler` and give the address that it prints"
        ) from None
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"cannot use {address!r} as a scheduler's address: {error}") from None
    try:
        yield Remote(
            client.get_executor(pure=False),
            _count_workers(client, address),
            losses=(KilledWorker, CancelledError),
            is_gone=lambda: client.status != "running",
        )
    finally:
        client.close()


def _count_workers(client: Any, address: str) -> int:
    """Wait for a worker, and make sure that all of them run the code that we do."""

    # Nested, so that it travels whole to a worker that lacks exactfca.
    def installed() -> str:
        import sys

        try:
            from exactfca.work.release import release
        except ImportError:
            return "no exactfca"
        return f"exactfca {release()} on Python {sys.version_info[0]}.{sys.version_info[1]}"

    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise InputError(
            f"the scheduler at {address} has no workers; start one with `dask worker {address}`"
        ) from None
    releases = client.run(installed)
    for worker, theirs in releases.items():
        if theirs != installed():
            raise InputError(f"the worker at {worker} has {theirs}; it needs {installed()}")
    return len(releases)
