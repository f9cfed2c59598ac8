"""The structure of the package: what imports what, and what is kept private."""

import ast
import re
import sys
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import puzzlecore
from puzzlecore.cli._flags import with_flags
from tests.released import record
from tests.support import COMMAND, python

PACKAGE = Path(puzzlecore.__file__).parent
FAMILIES = ["tromino", "polyomino", "cube", "debruijn"]
# Each may import only those on earlier lines.
LAYERS = [
    ["errors", "verdict"],
    ["_core", "_native"],
    ["lazy"],
    ["_io"],
    ["_draw", "storage"],
    ["_grids", "_cover"],
    FAMILIES,
    ["_comparisons"],
    ["compare", "jit"],
    ["cli"],
    ["__main__"],
]


def name_of(path):
    parts = ("puzzlecore", *path.relative_to(PACKAGE).with_suffix("").parts)
    return ".".join(parts).removesuffix(".__init__")


SOURCES = [path for suffix in ("py", "pyx", "pxd") for path in sorted(PACKAGE.rglob(f"*.{suffix}"))]
# This stands outside the layers, and tests/released/ sees that nothing loads it without need.
SOURCES = [path for path in SOURCES if "_old_pickles" not in path.parts]
MODULES = {name_of(path) for path in SOURCES}


@cache
def imports(path):
    """List the dotted names that a file imports anywhere, even in a function or only for types."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        statement = r"^ *((?:from [\w.]+ )?c?import (?:\([^)]*\)|\w.*))"
        text = "\n".join(re.findall(statement, text, re.MULTILINE))
    names = []
    for node in ast.walk(ast.parse(text.replace("cimport ", "import "))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def modules_used_by(path):
    ours = (name for name in imports(path) if re.match(r"puzzlecore(?!\._old_pickles)", name))
    return {name if name in MODULES else name.rpartition(".")[0] for name in ours} - {name_of(path)}


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize("name", [*FAMILIES, "storage"])
def test_importing_loads_nothing_heavy(name):
    loaded = set(python(f"import sys, puzzlecore.{name}; print(*sys.modules)").split())
    assert not loaded & {"numba", "PIL", "typer", "rich", "zarr", "dask", "distributed"}
    assert not loaded & {f"puzzlecore.{family}" for family in FAMILIES if family != name}


def test_only_jit_imports_numba():
    users = [
        path.name for path in SOURCES if any(name.startswith("numba") for name in imports(path))
    ]
    assert users == ["jit.py"]
    assert not any("puzzlecore.jit" in modules_used_by(path) for path in SOURCES)


@pytest.mark.parametrize(
    "words",
    [
        "tromino tile 64 --hole 1,2 --verify",
        "debruijn generate -k 2 -n 3 --verify",
        "cube verify WRGYOB",
        "cube solve --scramble R",
    ],
)
def test_verifying_works_without_numba(words):
    source = f"import runpy, sys; sys.modules['numba'] = None; sys.argv[1:] = {words.split()}; "
    assert python(source + f"runpy.run_module({COMMAND[-1]!r}, run_name='__main__')")


def test_imports_run_one_way():
    level = {room: number for number, rooms in enumerate(LAYERS) for room in rooms}
    for path in SOURCES:
        if own := name_of(path).split(".")[1:2]:
            rooms = {name.split(".")[1] for name in modules_used_by(path) if "." in name}
            for other in rooms - set(own):
                assert level[other] < level[own[0]], f"{path} imports {other}"


def test_no_import_runs_in_a_circle():
    graph = {name: set() for name in MODULES}
    for path in SOURCES:
        graph[name_of(path)] |= modules_used_by(path)
    assert circle_in(graph) is None
    graph["puzzlecore.tromino.picture"].add("puzzlecore.tromino.tiling")
    assert "puzzlecore.tromino.picture" in circle_in(graph)


@pytest.mark.parametrize("family", FAMILIES)
def test_private_code_imports_none_of_its_familys_public_modules(family):
    private = f"puzzlecore.{family}._"
    public = {name for name in MODULES if name.startswith(f"puzzlecore.{family}")}
    public = {"puzzlecore", *(name for name in public if not name.startswith(private))}
    used = {path: modules_used_by(path) for path in SOURCES if name_of(path).startswith(private)}
    assert len(used) > (10 if family == "polyomino" else 20)
    assert not {path: names & public for path, names in used.items() if names & public}


def test_editing_a_pxd_rebuilds_the_kernels_that_use_it():
    """Cython misses the dependency in `from package cimport module`: write `cimport a.b as b`."""
    for path in SOURCES:
        for name in re.findall(r"^from (puzzlecore\S*) cimport", path.read_text("utf-8"), re.M):
            assert not PACKAGE.parent.joinpath(*name.split(".")).is_dir(), path


@pytest.mark.parametrize("family", FAMILIES)
def test_a_reference_owes_nothing_to_the_fast_path(family):
    for name in imports(PACKAGE / family / "reference.py"):
        assert (
            name.startswith("puzzlecore.errors.") or name.split(".")[0] in sys.stdlib_module_names
        )


def test_a_verifier_owes_nothing_to_the_producers():
    verifiers = [path for path in SOURCES if path.parent.name == "_verifier"]
    assert len(verifiers) > 10
    producers = (
        r"\._(layouts|search|cover|problem|shapes|engine|solvers|least|random|superstrings|tori)\b"
    )
    for path in verifiers:
        assert not [name for name in imports(path) if re.search(producers, name)]


def test_commands_use_only_public_names_of_the_families():
    used = {name for path in (PACKAGE / "cli").rglob("*.py") for name in imports(path)}
    of_families = [
        name
        for name in used
        if re.match(r"puzzlecore\.(tromino|polyomino|cube|debruijn|storage)\.", name)
    ]
    assert of_families
    for name in of_families:
        module, _, member = name.rpartition(".")
        assert member in import_module(module).__all__, name


def test_nothing_outside_a_sequence_uses_its_private_members():
    for path in (PACKAGE / "debruijn").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and re.match("_(?!replace)[a-z]", node.attr):
                assert ast.unparse(node.value) == "self", f"{path}: {ast.unparse(node)}"


def test_types_are_shipped():
    assert (PACKAGE / "py.typed").exists()
    assert all(kernel.with_suffix(".pyi").exists() for kernel in PACKAGE.rglob("*.pyx"))


def test_the_library_names_arguments_and_the_command_has_a_flag_for_each():
    flags = {flag for command in record.commands().values() for flag in command["flags"]}
    messages = [
        node.value
        for path in SOURCES
        if path.suffix == ".py" and "cli" not in path.relative_to(PACKAGE).parts
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and "\n" not in node.value
    ]
    named = {name for text in messages for name in re.findall(r"(?<!`)`([\w(). ]+=[^`]*)`", text)}
    assert len(named) > 10
    for name in named:
        assert flags & set(with_flags(f"`{name}`").split()), name
    flags.remove("--offset")  # which is also a CSS property of the sprites
    for text in messages:
        assert not flags & set(re.findall(r"(?<=[ (])--?[a-z][a-z-]*", text)), text
