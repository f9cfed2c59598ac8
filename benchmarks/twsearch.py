"""Pose a suite of tests/data/goals.jsonl to twsearch, which reads puzzles in ksolve's format."""

import subprocess

import numpy as np

from puzzlecore import cube
from puzzlecore.cube._solvers.general.labels import Labelling
from puzzlecore.cube.goal import target_of


def definition(suite, symmetric):
    """Describe the pieces that move. With rotations, twsearch reduces its table by symmetry."""
    n, names = suite["n"], (suite["moves"] or "U R F D L B").split()
    # Each is named as twsearch expects. With R U F, only the rotation about their corner will do.
    rotations = {"R U": {"URv": "x2 z'"}, None: {"Rv": "x", "Uv": "y"}}
    rotations = rotations.get(suite["moves"], {"UFRv": "x y"}) if symmetric else {}
    moves = {name.lower()[0] if "w" in name else name: name for name in names} | rotations
    gathers = np.array([cube.Permutation(n, text).table for text in (*moves.values(), "")], int)
    goal = suite["goal"] and cube.Goal.pieces(suite["goal"], n)
    orbits = [o for o in Labelling(target_of(goal, n), gathers).orbits if len(o.places) > 6]

    lines = ["Name cube"]
    lines += [f"Set S{i} {len(orbit.places)} {orbit.twists}" for i, orbit in enumerate(orbits)]
    lines.append("Solved")
    for i, orbit in enumerate(orbits):
        labels = np.unique(orbit.goal, return_inverse=True)[1] + 1
        lines += [f"S{i}", _row(labels), _row(np.where(orbit.goal, "0", "?"))]
    lines.append("End")
    for move, name in enumerate(moves):
        lines.append(f"Move {name}")
        for i, orbit in enumerate(orbits):
            sources, twists = (table[move] for table in orbit.moved(gathers))
            lines += [f"S{i}", _row(sources + 1), _row(twists[sources.argsort()])]
        lines.append("End")
    return "\n".join(lines) + "\n"


def lengths(program, path, suite):
    """Solve the suite cold, on one thread and in 512 MB, with the definition at `path`."""
    scrambles = "".join(f"{case['scramble']}\n" for case in suite["cases"])
    for face in "URF":
        scrambles = scrambles.replace(f"{face}w", face.lower())
    options = ["-t", "1", "-M", "512", "--nowrite", "-s", *["-q"] * (suite["metric"] == "qtm")]
    output = subprocess.run(
        [program, *options, path], input=scrambles, text=True, capture_output=True, check=True
    )
    solutions = [line for line in output.stdout.splitlines() if line.startswith(" ")]
    return [len(solution.split()) for solution in solutions]


def _row(values):
    return " ".join(map(str, values))
