"""The files that put a strip on a web page."""

import io
import json
from contextlib import ExitStack
from importlib import resources
from pathlib import Path

from PIL.Image import Image

from puzzlecore._io import files
from puzzlecore.errors import OutputExistsError

_CSS = """\
/* A row of {n} cells. Set --offset to the row's number in offsets.json. */
.sprite-row {{
  --cell: {cell}px;
  --offset: 0;
  width: calc({n} * var(--cell));
  height: var(--cell);
  background-image: url("strip.png");
  background-repeat: repeat-x;
  background-size: calc({cells} * var(--cell)) var(--cell);
  background-position: calc(-1 * var(--offset) * var(--cell)) 0;
}}
"""


def write_site(
    folder: Path,
    strip: Image,
    names: list[str],
    offsets: dict[tuple[int, ...], int],
    separator: str,
    overwrite: bool,
) -> None:
    """Write the four files. A row is known by its symbols' `names`, joined by `separator`."""
    facts = {
        "symbols": names,
        "n": len(next(iter(offsets))),
        "cell": strip.height,
        "cells": strip.width // strip.height,
        "separator": separator,
        "offsets": {separator.join(names[i] for i in row): at for row, at in offsets.items()},
    }
    strip.save(png := io.BytesIO(), "PNG")
    page = resources.files(__package__).joinpath("page.html").read_text("utf-8")
    in_script = json.dumps(facts).replace("<", r"\u003c")  # so that no symbol can end the element
    contents = {
        "strip.png": png.getvalue(),
        "offsets.json": (json.dumps(facts, indent=1) + "\n").encode(),
        "strip.css": _CSS.format(**facts).encode(),
        "index.html": page.replace("$STRIP", in_script).encode(),
    }
    _write_together(folder, contents, overwrite)


def _write_together(folder: Path, contents: dict[str, bytes], overwrite: bool) -> None:
    """Write all the files before any of them appears."""
    if folder.exists() and not folder.is_dir():
        raise OutputExistsError(f"{folder} exists and is not a folder: choose another name")
    with files.write_errors(folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in contents.items():
            file = stack.enter_context(files.whole_file(folder / name, overwrite))
            file.write(data)
            file.flush()
