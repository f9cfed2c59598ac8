"""The packages of the ``distributed`` extra, imported when they are first needed."""

from importlib import import_module
from typing import Any

from puzzlecore.errors import MissingExtraError

_MissingExtraError = MissingExtraError  # its name in old pickles


def require(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module}, which cannot be imported ({error}): install the "
            """[distributed] extra, with pip install ".[distributed]" in puzzlecore's folder"""
        ) from None
