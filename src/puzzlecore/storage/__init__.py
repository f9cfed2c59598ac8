"""Put any lazy array on disk, or hand it to Dask. Nothing here knows a puzzle."""

from puzzlecore.storage.cluster import to_dask
from puzzlecore.storage.files import load, save
from puzzlecore.storage.stored import StoredArray

__all__ = ["StoredArray", "load", "save", "to_dask"]
