"""What is public is deliberate, documented, exactly typed, and pickles under public names."""

import copyreg
import inspect
import io
import pickle
import re
import typing

import numpy as np
import pytest

import puzzlecore
from puzzlecore import cube, debruijn, storage, tromino
from tests.released import record

PUBLIC = {
    "": "InputError LazyArray MissingExtraError OutOfRangeError OutputExistsError PuzzleError "
    "TooLargeError UndecidedError UntileableError Verdict WriteError WrongSizeError progress",
    "cli": "main",
    "compare": "Comparison FAMILIES run",
    "cube": "Algorithm Cube Goal Guide MoveTable NoSolutionError NotationError Permutation Picture "
    "PieceCycle Repair Sheet Solver diagnose guide hold is_solved order prepare random_state "
    "reference scramble solve solve_many undo unique verify",
    "cube.batch": "MoveTable is_solved",
    "cube.checks": "Repair diagnose verify",
    "cube.duplicates": "unique",
    "cube.goal": "Goal",
    "cube.guides": "Guide guide hold",
    "cube.notation": "Algorithm NotationError",
    "cube.permutation": "Permutation PieceCycle order",
    "cube.picture": "Picture",
    "cube.reference": "Block Cube Surface distance solutions",
    "cube.scrambles": "random_state scramble",
    "cube.sheets": "Sheet",
    "cube.solver": "Solver",
    "cube.solving": "NoSolutionError prepare solve solve_many undo",
    "cube.state": "Cube",
    "debruijn": "DeBruijnSequence SavedSequence SpriteSheet SpriteStrip Superstring Torus count "
    "cyclic cyclic_find generate lyndon_words read read_words reference sample shortest verify "
    "write",
    "debruijn.checks": "verify",
    "debruijn.pattern": "cyclic cyclic_find",
    "debruijn.reading": "SavedSequence read read_words",
    "debruijn.reference": "find generate sample shortest_length torus verify windows",
    "debruijn.sampling": "count sample",
    "debruijn.sequence": "DeBruijnSequence generate lyndon_words",
    "debruijn.sprite": "SpriteStrip",
    "debruijn.sprite_sheet": "SpriteSheet",
    "debruijn.superstring": "Superstring shortest",
    "debruijn.torus": "Torus",
    "debruijn.writing": "write",
    "errors": "InputError MissingExtraError OutOfRangeError OutputExistsError PuzzleError "
    "TooLargeError UndecidedError UntileableError WriteError WrongSizeError",
    "jit": "debruijn_find gather retile tile_id_at",
    "lazy": "LazyArray",
    "polyomino": "Picture Puzzle Tile Tiling read_tiles reference",
    "polyomino.puzzle": "Puzzle",
    "polyomino.reference": "count fewest_left tilings",
    "polyomino.tiles": "Tile read_tiles",
    "polyomino.tiling": "Picture Tiling",
    "storage": "StoredArray load save to_dask",
    "storage.cluster": "to_dask",
    "storage.files": "load save",
    "storage.stored": "StoredArray",
    "tromino": "Picture Region RegionTiling SavedBoard Tile Tiling draw is_tileable read "
    "read_holes reference tile verify verify_codes",
    "tromino.checks": "verify verify_codes",
    "tromino.drawing": "draw",
    "tromino.picture": "Picture",
    "tromino.reading": "SavedBoard read read_holes",
    "tromino.reference": "count fewest_left shuffle tile tile_region tilings verify",
    "tromino.region": "Region RegionTiling",
    "tromino.tiling": "Tile Tiling is_tileable tile",
    "verdict": "Verdict",
}
MODULES = record.public_modules()


def public_things():
    """Yield the name and the value of each public function, class, method and property, once."""
    things = {getattr(module, name) for module in MODULES.values() for name in module.__all__}
    for thing in filter(callable, things):
        name = f"{thing.__module__}.{thing.__qualname__}"
        yield name, thing
        for member, value in record.members(thing).items() if inspect.isclass(thing) else ():
            if not member.startswith("_") and (
                inspect.isroutine(value) or isinstance(value, property)
            ):
                yield f"{name}.{member}", getattr(value, "fget", value)


THINGS = dict(sorted(public_things()))


def test_the_public_names_are_deliberate():
    found = {name[len("puzzlecore.") :]: " ".join(sorted(m.__all__)) for name, m in MODULES.items()}
    assert found == PUBLIC


@pytest.mark.parametrize("name", THINGS)
def test_a_docstring_names_the_parameters_and_the_result(name):
    thing, owner = THINGS[name], THINGS.get(name.rpartition(".")[0])
    text = inspect.getdoc(thing)
    assert text
    if inspect.isclass(thing) and issubclass(thing, BaseException):
        return
    described = re.findall(r"^(\w+(?:, \w+)*)(?: : .*)?\n    ", text, re.MULTILINE)
    parameters = {p for p in inspect.signature(thing).parameters if p != "self" and p[0] != "_"}
    assert parameters <= set(", ".join(described).split(", "))
    is_property = not inspect.isroutine(getattr(owner, name.rpartition(".")[2], thing))
    has_result = inspect.isroutine(thing) and thing.__annotations__["return"] not in (None, "None")
    if has_result and not is_property and thing is not puzzlecore.progress:
        assert "\nReturns\n-------\n" in text


@pytest.mark.parametrize("name", [name for name in THINGS if inspect.isroutine(THINGS[name])])
def test_no_result_is_typed_as_any(name):
    assert THINGS[name].__annotations__["return"] not in (typing.Any, "Any")


def test_whatever_takes_a_cell_can_count_from_1():
    routines = [thing for thing in THINGS.values() if inspect.isroutine(thing)]
    signatures = [inspect.signature(thing) for thing in [*routines, tromino.Tiling]]
    with_cells = [s.parameters for s in signatures if {"hole", "holes", "col"} & {*s.parameters}]
    assert len(with_cells) > 8
    assert all("one_based" in parameters for parameters in with_cells)


class PublicNamesOnly(pickle.Unpickler):
    def find_class(self, module, name):
        if module.startswith("puzzlecore"):
            assert name.split(".")[0] in MODULES[module].__all__, f"{module}.{name}"
        return super().find_class(module, name)


def through_public_names(thing):
    return PublicNamesOnly(io.BytesIO(pickle.dumps(thing))).load()


@pytest.mark.parametrize("source", record.PICKLED)
def test_pickles_name_only_public_things(source):
    thing = record.evaluate(source)
    assert type(through_public_names(thing)) is type(thing)


@pytest.mark.parametrize("source", [s for s in record.PICKLED if s.startswith("raised")])
def test_so_do_errors_that_are_pickled_with_their_contexts(monkeypatch, source):
    """As they are in any process that has imported Dask's `distributed`."""
    from tblib import pickling_support

    error = record.evaluate(source).with_traceback(None)
    monkeypatch.setitem(copyreg.dispatch_table, type(error), pickling_support.pickle_exception)
    assert str(through_public_names(error)) == str(error)


def test_so_do_the_pickles_of_what_was_read_or_drawn(folder):
    (folder / "a.txt").write_text("A . B B\nA A C B\n")
    (folder / "b.txt").write_text("0011\n")
    storage.save(tromino.Tiling((2, 3)).ids, "c.npy")
    board, drawing = tromino.read("a.txt"), tromino.draw(tromino.read("a.txt"), cell=20)
    assert (
        tromino.verify(through_public_names(board)).where == tromino.verify(board).where == (1, 2)
    )
    assert np.array(through_public_names(board))[1].tolist() == ["A", "A", "C", "B"]
    assert through_public_names(drawing).size == drawing.size
    assert through_public_names(debruijn.read("b.txt")).symbols == "0011"
    assert through_public_names(tromino.read("c.npy")).labels[1].tolist() == [1, 2, 2]
    stretch = debruijn.DeBruijnSequence("ab", 3).stretch(6, 4)
    assert through_public_names(stretch)[:].tolist() == [1, 1, 0, 0]
    steps = tromino.Tiling(8, (0, 0)).picture(upto=5, ring=True)
    assert through_public_names(steps).png() == steps.png()
    counted = through_public_names(cube.Algorithm("U R (2f)"))
    assert np.array_equal(cube.Permutation(3, counted).table, cube.Permutation(3, "U R").table)


@pytest.mark.parametrize("name", puzzlecore.errors.__all__)
def test_errors_come_back_from_a_dask_worker(name):
    from distributed.protocol import pickle as dasks

    error = dasks.loads(dasks.dumps(getattr(puzzlecore, name)("why")))
    assert (type(error).__name__, str(error)) == (name, "why")
