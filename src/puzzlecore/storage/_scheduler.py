"""Spread work over a Dask cluster, and notice when the cluster can no longer do it."""

import pickle
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from puzzlecore._core.progress import Advance
from puzzlecore._core.slicing import divide_up
from puzzlecore.errors import InputError, PuzzleError
from puzzlecore.storage._extra import require

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 30
_POLL_SECONDS = 0.02  # between looks at the futures
_ASK_SECONDS = 1  # between questions to the scheduler, while nothing gets done
_MAX_TASKS = 4096
_LEAST_TASKS = 16  # if there are so many chunks, so that every worker gets some
_CHUNKS_PER_TASK = 8  # enough to pay for opening the store, and little to lose with a worker
_RESUMES = "saving again will resume"


@contextmanager
def connected(client: Any) -> Iterator[Any]:
    """Give `client` itself or, for a scheduler's address, a client that lasts for the block."""
    if not isinstance(client, str):
        yield client
        return
    distributed = require("distributed")
    with _quiet():
        try:
            require("distributed.comm").get_address_host_port(client)  # a bad one fails at once
            own = distributed.Client(client, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {client}: {error}") from None
        try:
            yield own
        finally:
            with suppress(OSError):
                own.close()


@contextmanager
def _quiet() -> Iterator[None]:
    """Keep Dask from logging tracebacks of the failures that are reported here as errors."""
    import logging

    loggers = [
        logging.getLogger(name)
        for name in ("distributed", "distributed.client", "tornado", "tornado.application")
    ]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def spread(client: Any, work: Callable[[range], None], count: int, advance: Advance) -> None:
    """Run `work` on the cluster over disjoint runs of ``range(count)``. It may be run twice."""
    distributed = require("distributed")
    step = max(min(_CHUNKS_PER_TASK, count // _LEAST_TASKS), divide_up(count, _MAX_TASKS))
    runs = [range(start, min(start + step, count)) for start in range(0, count, step)]
    parcel = pickle.dumps(work)

    # This is sent as code, and unpacks `work` itself. A worker that lacks puzzlecore then fails
    # the task with a plain error, where it would otherwise drop it without a word.
    def write_chunks(run: range) -> Any:
        try:
            unpacked = pickle.loads(parcel)
        except (ImportError, AttributeError) as error:
            raise ImportError(error) from None
        return unpacked(run)

    futures = []
    try:
        futures = client.map(write_chunks, runs, pure=False)
        _wait_for(futures, runs, client, advance)
    except ImportError as error:
        raise PuzzleError(
            f"a worker cannot import what it needs ({error}): install this version of puzzlecore, "
            "with its [distributed] extra, on every worker"
        ) from None
    except (distributed.CancelledError, distributed.comm.CommClosedError) as error:
        raise PuzzleError(f"the scheduler was lost, or cancelled the work; {_RESUMES}") from error
    except distributed.KilledWorker as error:
        raise PuzzleError(f"the cluster gave up, and {_RESUMES}: {error}") from error
    finally:
        if client.status == "running":
            with suppress(OSError):
                client.cancel(futures)


def _wait_for(futures: list[Any], runs: list[range], client: Any, advance: Advance) -> None:
    """Wait until each future is done, or one has failed, or nobody is left to do them."""
    unfinished = dict(zip(futures, runs, strict=True))
    last_alive = last_asked = time.monotonic()
    while unfinished:
        time.sleep(_POLL_SECONDS)
        now = time.monotonic()
        for future in [future for future in unfinished if future.done()]:
            if future.status == "finished":
                advance(len(unfinished.pop(future)))
                last_alive = now
            elif future.status != "lost":  # a lost result is worked out again elsewhere
                future.result()  # raises what went wrong, also if it was cancelled
        if now - max(last_alive, last_asked) > _ASK_SECONDS:
            last_asked = now
            workers = _worker_count(client)
            if workers:
                last_alive = now
            elif now - last_alive > _WORKER_WAIT_SECONDS:
                if workers is None:
                    raise PuzzleError(f"the scheduler has stopped answering; {_RESUMES}")
                raise PuzzleError(
                    f"the cluster has had no workers for {_WORKER_WAIT_SECONDS} s: start one "
                    f"with `dask worker`, and {_RESUMES}"
                )


def _worker_count(client: Any) -> int | None:
    """Ask the scheduler. Return None if it has frozen, or is gone."""
    with suppress(OSError, TimeoutError):
        if client.status == "running":
            return len(client.sync(client.scheduler.ncores, callback_timeout=_CONNECT_SECONDS))
    return None
