"""``-o`` to a .npy file or a .zarr store, here or on a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from puzzlecore import storage
from puzzlecore._core.slicing import Window
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray
from puzzlecore.storage._extra import require


def save(
    lazy: LazyArray,
    output: str,
    window: Window,
    threads: int | None,
    scheduler: str | None,
    force: bool,
) -> None:
    with _client(scheduler) as client:
        storage.save(lazy, output, window=window, threads=threads, client=client, overwrite=force)


@contextmanager
def _client(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    try:
        require("distributed.comm").get_address_host_port(address, strict=True)  # fails at once
        client = require("distributed").Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client
