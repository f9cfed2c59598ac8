"""The files that put a strip or a sheet on a web page."""

import hashlib
import json
from contextlib import ExitStack
from importlib import resources
from pathlib import Path
from string import Template
from typing import Any

from puzzlecore._io import files
from puzzlecore.debruijn._sprites import picture
from puzzlecore.debruijn._sprites.art import Art, roles
from puzzlecore.debruijn._sprites.atlas import Atlas
from puzzlecore.debruijn._symbols.alphabet import Alphabet
from puzzlecore.errors import OutputExistsError

_CSS = """\
/* {usage}
   --cell is a cell's side. Set it on the element or on any parent. */
.{name} {{
  --side: var(--cell, {cell}px);
  display: block;
  flex: none;
  width: calc({cols} * var(--side));
  height: calc({rows} * var(--side));
  background-image: url("{image}");
  background-repeat: {repeat};
  background-size: calc({width} * var(--side)) calc({height} * var(--side));
  background-position: {position};
}}
:where(span).{name} {{
  display: inline-block;
  vertical-align: middle;
}}
"""
_SLIDING = {
    "usage": "Set --offset to the row's number in offsets.json.",
    "repeat": "repeat-x",
    "position": "calc(-1 * var(--offset, 0) * var(--side)) 0",
}
_IN_TWO_DIMENSIONS = {
    "usage": "Set --row and --col to a pair of numbers in offsets.json.",
    "repeat": "no-repeat",
    "position": "calc(-1 * var(--col, 0) * var(--side)) calc(-1 * var(--row, 0) * var(--side))",
}
_HASH_DIGITS = 12


def write_site(
    folder: Path,
    atlas: Atlas,
    alphabet: Alphabet,
    *,
    cell: int,
    art: Art | None,
    is_sheet: bool,
    has_pairs: bool,
    overwrite: bool,
) -> None:
    """Write the four files. With `has_pairs` an offset is a row and a column, not one number."""
    stem, css_class = ("sheet", "sprite-block") if is_sheet else ("strip", "sprite-row")
    names = [f"{stem}.png", "offsets.json", f"{stem}.css", "index.html"]
    _check_room(folder, names, overwrite)
    png = picture.encode(atlas.cells, alphabet.names, cell, art)
    image_url = _versioned(f"{stem}.png", png)
    (height, width), (rows, cols) = atlas.cells.shape, atlas.view
    css = _CSS.format(
        **(_IN_TWO_DIMENSIONS if has_pairs else _SLIDING),
        name=css_class,
        cell=cell,
        rows=rows,
        cols=cols,
        image=image_url,
        width=width,
        height=height,
    ).encode()

    facts = _facts(atlas, alphabet, cell, has_pairs)
    for_page = facts | {"className": css_class, "roles": roles(alphabet.names)}
    page = Template(resources.files(__package__).joinpath("page.html").read_text("utf-8"))
    html = page.safe_substitute(
        STYLESHEET=_versioned(f"{stem}.css", css),
        IMAGE=image_url,
        FACTS=json.dumps(for_page).replace("<", r"\u003c"),  # so that no symbol can end the element
    )
    contents = [png, (json.dumps(facts, indent=1) + "\n").encode(), css, html.encode()]
    _write_together(folder, dict(zip(names, contents, strict=True)), overwrite)


def _facts(atlas: Atlas, alphabet: Alphabet, cell: int, has_pairs: bool) -> dict[str, Any]:
    """Return offsets.json. A view is known by its symbols, row after row, between separators."""
    names, separator = alphabet.names, ""
    if not alphabet.is_text:
        separator = "\t" if any("," in name for name in names) else ","  # no word has a tab
    return {
        "symbols": names,
        "n": atlas.view[1],
        "block": atlas.view,
        "cell": cell,
        "cells": atlas.cells.size,
        "shape": atlas.cells.shape,
        "separator": separator,
        "offsets": {
            separator.join(names[index] for index in view): place if has_pairs else place[1]
            for view, place in atlas.places.items()
        },
    }


def _versioned(name: str, content: bytes) -> str:
    """Return a URL that changes with the file, so that no cache pairs old files with new ones."""
    return f"{name}?v={hashlib.sha256(content).hexdigest()[:_HASH_DIGITS]}"


def _check_room(folder: Path, names: list[str], overwrite: bool) -> None:
    """Refuse now what would be refused after seconds of drawing."""
    if folder.is_dir():
        for name in names:
            files.check_output(folder / name, overwrite)
    elif folder.exists():
        raise OutputExistsError(f"{folder} exists and is not a folder: choose another name")


def _write_together(folder: Path, contents: dict[str, bytes], overwrite: bool) -> None:
    """Write all the files before any of them appears."""
    with files.write_errors(folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in contents.items():
            file = stack.enter_context(files.whole_file(folder / name, overwrite))
            file.write(data)
            file.flush()
