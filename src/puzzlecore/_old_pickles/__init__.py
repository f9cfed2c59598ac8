"""Open the pickles of early builds of 0.1.0, which held objects' private attributes.

Nothing here is imported until such a pickle is met. A class's ``__setstate__`` calls this module
when it is given the old attributes. The folders beside it hold the modules that those pickles name
and that are gone: each family has its folder at the end of its ``__path__``.

Today's pickles name only public things. tests/released/ loads a pickle of each old kind.
"""

from typing import Any, TypeAlias

import puzzlecore  # which loads a family on first use
from puzzlecore._core import slicing

_Attributes: TypeAlias = dict[str, Any]


def algorithm_state(old: _Attributes) -> tuple[Any, ...]:
    source = old["_text"], [start for _, start in old["_words"]], old["_glued"]
    return old["_moves"], old["_nodes"], source


def move_table_state(n: int, names: tuple[str, ...], tables: Any) -> tuple[Any, ...]:
    cube = puzzlecore.cube

    def spelling(name: str, table: Any) -> str:  # whether r was a slice shows only in the table
        as_slices = str(cube.Algorithm(name, lowercase="slice"))
        is_slice = name != as_slices and (cube.Permutation(n, as_slices).table == table).all()
        return as_slices if is_slice else name

    return n, names, tables, tuple(map(spelling, names, tables))


def restore_cube_picture(blank: object, old: _Attributes) -> None:
    view = "net" if len(old["_panels"]) == 6 else "3d"  # they still load, as picture._Panel
    _become(blank, puzzlecore.cube.Picture(old["_faces"], view, old["_cell"]))


def restore_tromino_picture(blank: object, old: _Attributes) -> None:
    options = slicing.as_slices(old["_ranges"]), old["_cell"], old["_numbers"], old["_threads"]
    _become(blank, puzzlecore.tromino.Picture(old["_tiling"], *options))


def restore_cells(blank: object, old: _Attributes) -> None:
    _become(blank, getattr(old["_tiling"], old["_name"]))


def restore_stretch(blank: object, old: _Attributes) -> None:
    _become(blank, old["_sequence"].stretch(old["_start"], old["shape"][0]))


def restore_strip(blank: object, old: _Attributes) -> None:
    symbols, indices = old["_alphabet"].symbols, old["_indices"].tolist()
    if not isinstance(symbols, int):
        indices = symbols[:0].join(symbols[index : index + 1] for index in indices)
    _become(blank, puzzlecore.debruijn.SpriteStrip(symbols, old["_n"], sequence=indices))


def _become(blank: object, new: object) -> None:
    blank.__class__, blank.__dict__ = type(new), vars(new)
