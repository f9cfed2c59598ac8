"""Describe what the installed package promises: names, signatures, flags, seeds and pickles.

At a release, `python -m tests.released.record COMMIT` stores the description under
tests/data/released/, and the tests beside this file hold every later version to it.
"""

import base64
import hashlib
import inspect
import json
import pickle
import pkgutil
import sys
from importlib import import_module

import numpy as np
import typer

import puzzlecore
from puzzlecore import compare, cube, debruijn, polyomino, tromino
from puzzlecore.cli.app import app_for
from tests.support import DATA

RELEASES = DATA / "released"

# Python gives every class these, or they are pickle's business.
_NOT_PROMISED = {"__dict__", "__weakref__", "__new__", "__replace__", "__annotate_func__"}
_NOT_PROMISED |= {"__reduce__", "__getstate__", "__setstate__", "__getnewargs__"}

PICKLED = [
    "puzzlecore.PuzzleError('why')",
    "puzzlecore.InputError('why')",
    "puzzlecore.TooLargeError('why')",
    "puzzlecore.WriteError('why')",
    "puzzlecore.OutputExistsError('why')",
    "raised(lambda: tromino.tile(8))",
    "raised(lambda: cube.Algorithm('R\\n Q'))",
    "raised(lambda: cube.solve(cube.Cube(2).apply('R U'), max_length=1))",
    "cube.Goal.step('eo')",
    "cube.Solver(moves='R U', goal=cube.Goal.step('f2l'))",
    "puzzlecore.Verdict(False, 'why', (1, 2))",
    "compare.Comparison('cube', 3, (('a', 'b'),), 0.5, 2.0)",
    "tromino.Tiling((7, 10), (2, 3))",
    "tromino.Tiling(2**32, (2, 3)).ids",
    "tromino.Tiling((6, 9)).codes",
    "tromino.Tiling(8, (2, 3)).tile_at(4, 4)",
    "tromino.Tiling(8, (2, 3)).picture()",
    "tromino.Tiling(64, (2, 3)).picture((slice(9), slice(2, 8)), cell=40, numbers=True)",
    "drawn(tromino.Tiling((6, 9)).picture(cell=2, threads=1))",
    "tromino.Region(['##.', '###', '..#'])",
    "tromino.Region.rectangle(2**32, [(0, 0), (5, 2**31)])",
    "tromino.Region.rectangle((7, 10), [(2, 3)]).tile()",
    "tromino.Region(['##..', '####']).cover()",
    "tromino.Region.rectangle((2**32, 99), [(0, 0), (7, 98), (2**31, 50)]).tile().ids",
    "tromino.Region.rectangle(6).sample(seed=1).picture()",
    "raised(tromino.Region(['##.#', '#.##', '##..', '##..']).tile)",
    "polyomino.Tile(['#.', '##'], 'corner')",
    "polyomino.Puzzle((2, 3), 'I1 I2', each={'I1': (0, 2)})",
    "polyomino.Puzzle(['###', '#..'], 'I1 I3', each=1).tile()",
    "polyomino.Puzzle((1, 2), 'I2').tile().picture(names=True)",
    "cube.Algorithm('')",
    "cube.Algorithm('R2U2')",
    "cube.Algorithm('F [R, (U M)3]2 [x: 2-3Rw]').inverse()",
    "used(cube.Algorithm('r 3u2 5F', lowercase='slice'))",
    "cube.Cube(4).apply('Rw U')",
    "cube.MoveTable(2, ['R', 'U R'])",
    "cube.Permutation(3, 'R U')",
    "cube.Permutation(3, 'R U').piece_cycles()[0]",
    "(cube.Algorithm('R2U2') + '[M, 2F]3').mirror()",
    "cube.Cube(3).apply('R').picture('top', scheme='japanese')",
    "cube.Cube(3).apply('R').picture()",
    "cube.Cube(2).apply('R').picture('3d', cell=9)",
    "cube.diagnose('WRGYOO')[0]",
    "cube.guide('WRGBOY', 'x [y, z]', scheme='japanese')",
    "cube.Sheet(2, ['R U', cube.Algorithm('F2')], 'japanese')",
    "cube.reference.Cube(2).apply('R')",
    "cube.reference.Cube(2).apply('R').surfaces[0]",
    "cube.reference.Cube(2).apply('R').surfaces[0].blocks[1][1]",
    "debruijn.DeBruijnSequence('αβγ', 70)",
    "debruijn.DeBruijnSequence('abc', 4).symbols",
    "debruijn.DeBruijnSequence(300, 9).symbols",
    "debruijn.SpriteStrip()",
    "debruijn.SpriteStrip(2, 3, sequence=[1, 1, 1, 0, 1, 0, 0, 0])",
    "debruijn.SpriteStrip(b'ab', 2)",
    "debruijn.SpriteStrip('-XO', 3, sequence='--XO', rows=['XO-', '--X'])",
    "debruijn.SpriteSheet('ab', (2, 3))",
    "debruijn.DeBruijnSequence(['on', 'off'], 9, length=360)",
    "debruijn.DeBruijnSequence(2, 64, length=10**19).symbols",
    "debruijn.shortest(['GAT', 'ATT'])",
    "debruijn.Torus('ab', (2, 2), flat=True)",
    "debruijn.Torus(2, (8, 8)).cells",
    "tromino.is_tileable",
]
SEEDED = [
    "debruijn.sample('ACGT', 3, seed=1)",
    "debruijn.sample(['a', 'b', 'c'], 3, seed=2, repeats=2, stutter=False, linear=True)",
    "digest([debruijn.sample(300, 2, seed=3), debruijn.sample(2, 22, seed=4)])",
    *(f"cube.scramble({n}, seed={n})" for n in (1, 2, 3, 4, 5, 9)),
    "cube.scramble(1000, 40, seed=np.random.default_rng(7))",
    *(f"cube.random_state({n}, seed={n}).facelets()" for n in (2, 3, 4, 7)),
    "digest([cube.random_state(400, seed=1).stickers])",
    "cube.random_state(3, seed=1, goal=cube.Goal.step('f2l')).facelets()",
    # The state is promised, but not the moves, which a search finds.
    *(f"cube.Cube({n}).apply(cube.scramble({n}, seed=1, uniform=True)).facelets()" for n in (2, 3)),
    "cube.MoveTable(3).random_walks(2, 9, seed=1)",
    "cube.MoveTable(2, ['R', 'U'] * 150).random_walks(2, 9, seed=2)",
    "digest(cube.MoveTable(2).random_walks(500_000, 17, seed=3))",
    "cube.MoveTable(2).random_walks(2, 5, seed=4, backtrack=False, trajectory=True)",
]


def raised(call):
    try:
        call()
    except puzzlecore.PuzzleError as error:
        return error


def drawn(picture):
    picture.png()
    return picture


def used(algorithm):
    cube.Cube(5).apply(algorithm)
    return algorithm


def digest(arrays):
    return hashlib.sha256(b"".join(map(bytes, arrays))).hexdigest()


def evaluate(source):
    families = {"debruijn": debruijn, "polyomino": polyomino, "tromino": tromino}
    return eval(source, {**globals(), "compare": compare, **families})


def seeded_output(source):
    return json.loads(json.dumps(evaluate(source), default=np.ndarray.tolist))


def public_modules():
    found = pkgutil.walk_packages(puzzlecore.__path__, "puzzlecore.")
    modules = [puzzlecore, *(import_module(module.name) for module in found)]
    return {module.__name__: module for module in modules if hasattr(module, "__all__")}


def members(cls):
    """Return what a class defines or inherits from this package, by name."""
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("puzzlecore")]
    found = {name: value for base in ours for name, value in vars(base).items()}
    return {
        name: getattr(cls, name)
        for name, value in found.items()
        if not name.startswith("_")
        or (name.endswith("__") and callable(value) and name not in _NOT_PROMISED)
        or name == "_repr_png_"
    }


def parameters(function):
    """List each parameter as its name, its kind and, if it has one, the repr of its default."""
    return [
        [p.name, p.kind.name, *([] if p.default is p.empty else [repr(p.default)])]
        for p in inspect.signature(function).parameters.values()
    ]


def describe(value):
    if inspect.isclass(value):
        return {
            "bases": [base.__name__ for base in value.__mro__[1:] if _is_public(base)],
            "members": {name: describe(member) for name, member in members(value).items()},
        }
    if inspect.isfunction(value) or inspect.ismethod(value):
        return {"parameters": parameters(value)}
    return {}


def _is_public(cls):
    home = sys.modules[cls.__module__]
    return cls.__module__ == "builtins" or cls.__name__ in getattr(home, "__all__", ())


def names():
    return {
        name: {member: describe(getattr(module, member)) for member in module.__all__}
        for name, module in public_modules().items()
    }


def commands(command=None, words="puzzlecore"):
    """Return each command's positional arguments, in order, and its flags."""
    command = command or typer.main.get_command(app_for())
    options = [p for p in command.params if p.param_type_name == "option"]
    found = {
        words: {
            "arguments": [{"required": p.required} for p in command.params if p not in options],
            "flags": {
                flag: {
                    "required": p.required,
                    "takes_a_value": not p.is_flag,
                    "default": None if p.required else p.default,
                    "choices": list(getattr(p.type, "choices", ())),
                }
                for p in options
                for flag in p.opts
            },
        }
    }
    for name, below in getattr(command, "commands", {}).items():
        found |= commands(below, f"{words} {name}")
    return found


def record(commit):
    pickles = {
        f"{source} # protocol {protocol}": pickle.dumps(evaluate(source), protocol)
        for source in PICKLED
        for protocol in (0, pickle.HIGHEST_PROTOCOL)
    }
    parts = {
        "names": names(),
        "commands": commands(),
        "seeded": {source: seeded_output(source) for source in SEEDED},
        "pickles": {source: base64.b64encode(data).decode() for source, data in pickles.items()},
    }
    (RELEASES / commit).mkdir(parents=True)
    for name, entries in parts.items():
        lines = (json.dumps({"key": key, "value": value}) + "\n" for key, value in entries.items())
        (RELEASES / commit / f"{name}.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
