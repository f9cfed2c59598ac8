"""The files that put a strip or a sheet on a web page."""

import hashlib
import json
import re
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
from puzzlecore.errors import InputError, OutputExistsError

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
  image-rendering: {rendering};
}}
:where(span).{name} {{
  display: inline-block;
  vertical-align: middle;
}}
.{name}[hidden] {{
  display: none;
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
_LARGEST_PIXELATED = 64  # pixels; larger cells are mostly shown reduced, which needs smoothing
# A stylesheet of ours, and the image that it names. Release 0.1 put the hash after a question mark.
_OUR_CSS = re.compile(rb'/\* Set .* in offsets\.json\.(?s:.*)url\("((?:strip|sheet)[.\w]*\.png)')


def write_site(
    folder: Path,
    atlas: Atlas,
    alphabet: Alphabet,
    *,
    cell: int,
    art: Art | None,
    is_sheet: bool,
    has_pairs: bool,
    is_listed: bool = False,
    overwrite: bool,
) -> None:
    """Write the four files.

    With `has_pairs` an offset is a row and a column, not one number. With `is_listed` the views
    are a user's own, whose order is kept.
    """
    stem, css_class = ("sheet", "sprite-block") if is_sheet else ("strip", "sprite-row")
    _check_room(folder, ["offsets.json", f"{stem}.css", "index.html"], overwrite)
    png = picture.encode(atlas.cells, alphabet.names, cell, art)
    image = f"{stem}.{hashlib.sha256(png).hexdigest()[:_HASH_DIGITS]}.png"
    (height, width), (rows, cols) = atlas.cells.shape, atlas.view
    css = _CSS.format(
        **(_IN_TWO_DIMENSIONS if has_pairs else _SLIDING),
        name=css_class,
        cell=cell,
        rows=rows,
        cols=cols,
        image=image,
        width=width,
        height=height,
        rendering="pixelated" if cell <= _LARGEST_PIXELATED else "auto",
    )

    facts = {"image": image, **_facts(atlas, alphabet, cell, has_pairs)}
    if is_listed:  # JavaScript sorts an object's keys if they look like numbers
        facts["rows"] = list(facts["offsets"])
    for_page = facts | {"className": css_class, "roles": roles(alphabet.names)}
    page = Template(resources.files(__package__).joinpath("page.html").read_text("utf-8"))
    html = page.safe_substitute(
        CSS=css,  # and not a link, which a cache could answer with that of another image
        IMAGE=image,
        FACTS=json.dumps(for_page).replace("<", r"\u003c"),  # so that no symbol can end the element
    )
    contents = {
        "index.html": html.encode(),
        "offsets.json": (json.dumps(facts, indent=1) + "\n").encode(),
        f"{stem}.css": css.encode(),
        image: png,
    }
    with files.write_errors(folder):
        stale = _earlier_files(folder) - contents.keys() if overwrite else ()
        _write_together(folder, contents, overwrite)
        for name in stale:
            (folder / name).unlink(missing_ok=True)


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


def _earlier_files(folder: Path) -> set[str]:
    """Name the stylesheets and images that an earlier save left, and none of the user's own."""
    names = set()
    for css in folder / "strip.css", folder / "sheet.css":
        if css.is_file() and (ours := _OUR_CSS.match(css.read_bytes())):
            names |= {css.name, ours[1].decode()}
    return names


def _check_room(folder: Path, names: list[str], overwrite: bool) -> None:
    """Refuse now what would be refused after seconds of drawing."""
    if folder == Path("-"):
        raise InputError("sprites are several files, which cannot be printed: name a folder")
    if folder.is_dir():
        for name in names:
            files.check_output(folder / name, overwrite)
    elif folder.exists():
        raise OutputExistsError(f"{folder} exists and is not a folder: choose another name")


def _write_together(folder: Path, contents: dict[str, bytes], overwrite: bool) -> None:
    """Write all the files before any of them appears. The last appears first."""
    with ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in contents.items():
            file = stack.enter_context(files.whole_file(folder / name, overwrite))
            file.write(data)
            file.flush()
