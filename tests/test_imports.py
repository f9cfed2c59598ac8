import ast
import sys
from importlib import import_module
from pathlib import Path

import pytest

import puzzlecore
from tests.support import python

PACKAGE = Path(puzzlecore.__file__).parent
FAMILIES = ["tromino", "cube", "debruijn"]
LAYERS = {
    **dict.fromkeys(FAMILIES, 1),
    "storage": 2,
    "compare": 2,
    "jit": 2,
    "cli": 3,
    "__main__": 4,
}

PUBLIC = {
    "": "InputError LazyArray OutputExistsError PuzzleError TooLargeError UntileableError Verdict "
    "WriteError",
    ".tromino": "Picture Tile Tiling is_tileable reference tile verify verify_codes",
    ".cube": "Algorithm Cube MoveTable NotationError Permutation Picture is_solved order reference "
    "scramble verify",
    ".debruijn": "DeBruijnSequence SpriteStrip cyclic cyclic_find generate lyndon_words reference "
    "verify",
    ".storage": "StoredArray load save to_dask",
    ".jit": "debruijn_find gather tile_id_at",
    ".compare": "Comparison FAMILIES run",
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("name", [*FAMILIES, "storage"])
def test_importing_loads_nothing_heavy(name):
    loaded = set(python(f"import sys, puzzlecore.{name}; print(*sys.modules)").split())
    assert not loaded & {"numba", "PIL", "typer", "rich", "zarr", "dask", "distributed"}
    assert not loaded & {f"puzzlecore.{family}" for family in FAMILIES if family != name}


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts[0]
        used = {name.split(".")[1] for name in imports(path) if name.startswith("puzzlecore.")}
        for other in (used & LAYERS.keys()) - {own}:
            assert LAYERS[other] < LAYERS.get(own, 0), f"{path} imports {other}"
            assert own != "storage", f"{path} imports {other}"


@pytest.mark.parametrize("family", FAMILIES)
def test_a_reference_owes_nothing_to_the_fast_path(family):
    for name in imports(PACKAGE / family / "reference.py"):
        assert (
            name.startswith("puzzlecore.errors.") or name.split(".")[0] in sys.stdlib_module_names
        )


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_deliberate(name):
    module = import_module(f"puzzlecore{name}")
    assert sorted(module.__all__) == PUBLIC[name].split()
    assert all(hasattr(module, member) for member in module.__all__)


def test_types_are_shipped():
    assert (PACKAGE / "py.typed").exists()
    assert all(kernel.with_suffix(".pyi").exists() for kernel in PACKAGE.rglob("*.pyx"))
