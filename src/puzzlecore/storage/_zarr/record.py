"""What a store says of itself, in the attributes of its zarr.json."""

import json
from pathlib import Path
from typing import Any

from puzzlecore._core import slicing
from puzzlecore._core.slicing import Ranges
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

FORMAT = 1
KEY = "puzzlecore"

Content = dict[str, Any]


def content_of(lazy: LazyArray, ranges: Ranges) -> Content:
    return {
        **lazy._recipe(),
        "shape": list(lazy.shape),
        "window": [[axis.start, axis.stop, axis.step] for axis in ranges],
    }


def make(content: Content, complete: bool) -> dict[str, Any]:
    return {"format": FORMAT, "content": content, "complete": complete}


def metadata(store: Path, name: str = "zarr.json") -> Any:
    """Return the store's zarr.json, or None if it has none that can be read."""
    try:
        return json.loads((store / name).read_bytes())
    except (OSError, ValueError):
        return None


def description(store: Path) -> str:
    """Return all that any store, of Zarr 2 or 3, says of its array, but for others' attributes."""
    found = metadata(store) or metadata(store, ".zarray")
    if isinstance(found, dict) and isinstance(found.get("attributes"), dict):
        found["attributes"] = found["attributes"].get(KEY)
    return json.dumps(found, sort_keys=True)


def read(store: Path) -> dict[str, Any] | None:
    """Return the record of one of our stores, or None for any other path."""
    try:
        record: dict[str, Any] = metadata(store)["attributes"][KEY]
        version = record["format"]
    except (LookupError, TypeError):
        return None
    if version != FORMAT:
        raise InputError(f"{store} has store format {version}, not {FORMAT}: upgrade puzzlecore")
    return record if saved_shape(record) is not None and "complete" in record else None


def saved_shape(record: dict[str, Any]) -> tuple[int, ...] | None:
    """Return the shape of the recorded window, or None if the record is damaged."""
    try:
        content = record["content"]
        axes = zip(content["window"], content["shape"], strict=True)
        return slicing.shape_of(tuple(range(start, stop, step) for (start, stop, step), _ in axes))
    except (LookupError, TypeError, ValueError):
        return None
