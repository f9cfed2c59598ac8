"""Drive the native cube solvers, as black boxes, if they are on the PATH.

Each is timed by its own clock, which leaves out starting and loading its tables. Those take
minutes to make on the first run. vcube keeps its own beside itself, and rob-twophase in `TABLES`.
"""

import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.harness import PEER, Rival
from puzzlecore.cube import Cube

TABLES = Path(__file__).parents[1] / "build/rivals"


def run(program, options, lines=()):
    text = "".join(f"{line}\n" for line in lines)
    words = [program, *options.split()]
    return subprocess.run(words, input=text, text=True, capture_output=True, check=True).stdout


def rival(name, program, call, **options):
    """`call` takes the program's path. A program that is not there is shown as skipped."""
    path = shutil.which(program)
    return Rival(name, PEER, path and partial(call, path), **options)


def rob_twophase(states, max_length, by_its_clock=True, **options):
    def solve(program):
        # It takes the end of its input for an endless run of mistakes, so it has to be stopped.
        words = [program, *f"-t 1 -l {max_length} -m 100000".split()]
        TABLES.mkdir(parents=True, exist_ok=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1, "text": True}
        with subprocess.Popen(words, cwd=TABLES, **pipes) as process:
            try:
                return [answer(process, state) for state in states]
            finally:
                process.kill()

    def answer(process, state):
        print("solve", state, file=process.stdin)
        time = next(line for line in process.stdout if re.fullmatch(r"[\d.]+ms\n", line))
        return time[:-3], next(process.stdout).partition("(")[0]

    def check(answers):
        return all(
            len(moves.split()) <= max_length and Cube.from_facelets(state).apply(moves).is_solved()
            for state, (_, moves) in zip(states, answers, strict=True)
        )

    def clock(answers):
        return sum(float(milliseconds) for milliseconds, _ in answers) / 1000

    clock = clock if by_its_clock else None
    return rival("rob-twophase", "twophase", solve, check=check, clock=clock, **options)


def vcube(scrambles, lengths, table, **options):
    def solve(program):
        output = run(program, f"--coord={table} --workers=1 --ordered", scrambles)
        return re.findall(r"^\d+ ([\d.]+) (\d+) ", output, re.M)

    def check(answers):
        return [int(length) for _, length in answers] == lengths

    def clock(answers):
        return sum(float(seconds) for seconds, _ in answers)

    return rival(f"vcube {table}", "vc-optimal", solve, check=check, clock=clock, **options)
