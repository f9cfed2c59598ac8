"""Whatever a release had, this version has: see record.py."""

import base64
import inspect
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from puzzlecore import LazyArray, PuzzleError, cube, debruijn, polyomino, tromino
from tests.released import record
from tests.support import ROOT, python


def released(part):
    entries = [
        (path.parent.name, json.loads(line))
        for path in sorted(record.RELEASES.glob(f"*/{part}.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    ]
    assert entries
    cases = [pytest.param(e["key"], e["value"], id=f"{commit} {e['key']}") for commit, e in entries]
    return pytest.mark.parametrize(("key", "old"), cases)


def assert_takes_the_same_calls(old, new, name):
    """Parameters keep their place, name and default. New ones are optional."""
    positional = [parameter for parameter in old if parameter[1] != "KEYWORD_ONLY"]
    assert [p[:2] for p in new[: len(positional)]] == [p[:2] for p in positional], name
    defaults = {parameter[0]: parameter[2:] for parameter in new}
    for parameter, _, *default in old:
        now = defaults.pop(parameter)
        assert now == default or not default, (name, parameter)
    assert all(defaults.values()), name


def assert_still_offers(old, new, name):
    if "parameters" in old:
        assert_takes_the_same_calls(old["parameters"], new["parameters"], name)
    assert set(old.get("bases", ())) <= set(new.get("bases", ())), name
    for member, description in old.get("members", {}).items():
        assert_still_offers(description, new["members"][member], f"{name}.{member}")


@released("names")
def test_names_and_signatures(key, old):
    module = record.public_modules()[key]
    assert set(old) <= set(module.__all__)
    for name, description in old.items():
        assert_still_offers(description, record.describe(getattr(module, name)), name)


@released("commands")
def test_commands_and_flags(key, old):
    new = record.commands()[key]
    assert len(new["arguments"]) >= len(old["arguments"])
    for place, argument in enumerate(new["arguments"]):
        assert not argument["required"] or old["arguments"][place]["required"]
    for flag, was in old["flags"].items():
        now = new["flags"].pop(flag)
        assert now["takes_a_value"] == was["takes_a_value"], flag
        assert was["required"] or (now["default"], now["required"]) == (was["default"], False), flag
        assert set(was["choices"]) <= set(now["choices"]), flag
    assert not any(flag["required"] for flag in new["flags"].values())


@released("seeded")
def test_seeded_outputs(key, old):
    assert record.seeded_output(key) == old


def outcome(call):
    try:
        return call()
    except PuzzleError as error:
        return repr(error)


def behaviour(thing):
    """Return what a user can see of an object, in a form that compares by value."""
    match thing:
        case BaseException():
            return type(thing), thing.args, vars(thing)
        case LazyArray():
            corner = (slice(-50, None),) * thing.ndim
            return repr(thing), thing[corner].tolist(), thing.dtype
        case polyomino.Puzzle():
            return repr(thing), thing.tiles, thing.count()
        case tromino.Picture() | polyomino.Picture() | cube.Picture():
            return thing.size, thing.svg(), thing.png()
        case cube.Algorithm():  # which may not suit a cube of some orders
            turned = [outcome(lambda n=n: cube.Cube(n).apply(thing)) for n in (3, 4, 5)]
            return thing, thing.inverse(), turned
        case cube.MoveTable():
            return thing.names, thing.expand(cube.Cube(thing.n).stickers[None]).tolist()
        case cube.reference.Cube():
            return thing.apply("U").facelets()
        case cube.reference.Surface():
            return vars(thing)
        case debruijn.SpriteSheet():
            return repr(thing), thing.layout().tolist()
        case debruijn.Superstring():
            return repr(thing), thing.offsets
        case debruijn.SpriteStrip():
            symbols = thing.sequence
            offsets = [outcome(lambda n=n: thing.offset(symbols[1 : n + 1])) for n in (2, 3)]
            return type(symbols), np.array(symbols).tolist(), offsets, thing.image(8).tobytes()
    return thing if inspect.isfunction(thing) else (type(thing), thing)


# Each release's search may find another tiling. This is the corner of the one that was pickled.
SEARCHED = {
    "tromino.Region.rectangle((2**32, 99), [(0, 0), (7, 98), (2**31, 50)]).tile().ids": (
        "054eeab31cb1b854785e8b09429fc2b274ad99f829781115b6d996b408db4f85"
    ),
}


@released("pickles")
def test_pickles_load_and_behave(key, old):
    loaded = pickle.loads(base64.b64decode(old))
    again = pickle.loads(pickle.dumps(loaded))
    assert (seen := behaviour(loaded)) == behaviour(again)
    if digest := SEARCHED.get(key.partition(" # ")[0]):
        assert record.digest([loaded[-50:, -50:]]) == digest
        assert repr(loaded) == repr(record.evaluate(key))
    else:
        assert seen == behaviour(record.evaluate(key))


def test_pickles_load_where_nothing_has_been_imported():
    for path in record.RELEASES.glob("*/pickles.jsonl"):
        program = """
import base64, json, os, pickle, sys, numpy
for line in open(sys.argv[1]):
    if hasattr(os, "fork") and os.fork():
        assert os.wait()[1] == 0, line
        continue
    pickle.loads(base64.b64decode(json.loads(line)["value"]))
    if hasattr(os, "fork"):
        os._exit(0)
"""
        subprocess.run([sys.executable, "-c", program, path], check=True, timeout=300)


def test_only_an_old_pickle_loads_the_support_for_it():
    source = """
import base64, json, pickle, sys
from puzzlecore import storage
from tests.released import record

def support():
    ours = [module for name, module in sys.modules.items() if name.startswith("puzzlecore")]
    assert all(module.__spec__ for module in ours), "a module was made up"
    return [module for module in ours if "_old_pickles" in module.__file__]

def load(release):
    for line in open(record.RELEASES / release / "pickles.jsonl"):
        pickle.loads(base64.b64decode(json.loads(line)["value"]))

for source in record.PICKLED:
    pickle.loads(pickle.dumps(record.evaluate(source)))
load("febaf65")
assert not support()
classes = [getattr(family, name) for family in (record.cube, record.debruijn, record.tromino)
           for name in family.__all__ if name[0].isupper()]
methods = [getattr(kind, "__setstate__", None) for kind in classes]
load("8a4006f")
assert support()
assert methods == [getattr(kind, "__setstate__", None) for kind in classes]
"""
    python(source, cwd=ROOT)
