"""Turn pytest-benchmark's JSON into Markdown: a short summary, and a page with every row."""

from itertools import groupby
from pathlib import PurePath

from benchmarks.harness import COMPILED, LIMIT, OTHER, PEER, REFERENCE

# The files of the suite in the order in which they run, and their headings.
PARTS = {
    "test_tromino.py": "Tiling rectangles",
    "test_regions.py": "Regions",
    "test_covers.py": "Best covers and thin regions",
    "test_shuffle.py": "Random tilings",
    "test_pictures.py": "Overviews",
    "test_listing.py": "Listing tilings",
    "test_polyominoes.py": "Polyominoes",
    "test_cube.py": "Turning cubes",
    "test_solving.py": "Solving small cubes",
    "test_optimal.py": "Optimal solutions",
    "test_large_cubes.py": "Solving large cubes",
    "test_goals.py": "Any goal, moves and metric",
    "test_searching.py": "Searching cubes",
    "test_debruijn.py": "De Bruijn sequences",
    "test_verify.py": "Verifying and reading",
    "test_storage.py": "Storage",
}
FEW_ROWS = 40
RIVALS = (PEER, COMPILED, REFERENCE)  # the roles that do the same job as we do
YARDSTICKS = (LIMIT, OTHER)
COLUMNS = ["Case", "Our time", "Our speed over the fastest rival's", "Our time over a yardstick's"]
LEGEND = (
    "A rival does the same job. A yardstick is a limit such as `memset`, or a unit such as R, the "
    "time of the C recursion on a 4096² board. `~` marks a rival's time scaled up from less work."
)


def rows_of(run):
    """Return each benchmark's extra facts, with our best time for one call."""
    return [
        {
            **entry["extra_info"],
            "seconds": entry["stats"]["min"] / entry["extra_info"]["calls"],
            "part": PurePath(entry["fullname"].partition("::")[0]).name,
        }
        for entry in run["benchmarks"]
    ]


def summary(run):
    races, weighings, tallies = _kinds(run)
    verdicts = [(row["case"], *verdict) for row in races for verdict in _verdicts(row)]
    verdicts += [(row["case"], *_memory_verdict(row)) for row in weighings]
    verdicts += [(row["case"], *_count_verdict(row)) for row in tallies]
    has_curves = any(row["curve"] for row in races)
    missed = [cells for *cells, is_met in verdicts if not is_met]
    return _page(
        "# Benchmark results",
        "Written by `python -m benchmarks`. See [every row](all.md), and "
        "[the method](../docs/benchmarks.md).",
        _machine(run),
        "## Headlines",
        LEGEND,
        _table(COLUMNS, (_figures(row) for row in races if row["headline"])),
        "## Targets",
        f"{len(verdicts) - len(missed)} of {len(verdicts)} are met."
        + " These are not:" * bool(missed),
        *([_table(["Case", "Target", "Measured"], missed)] if missed else []),
        *["## Against size", "![Time and peak memory against size](scaling.png)"] * has_curves,
    )


def for_the_console(run):
    """Give the times of the headlines, or of every row if the run has few."""
    races = next(_kinds(run))
    rows = [["job", "ours", "rival", "reference"]]
    for row in [row for row in races if row["headline"] or len(races) <= FEW_ROWS]:
        rival = _fastest(_in_roles(row, PEER, COMPILED))
        reference = _fastest(_in_roles(row, REFERENCE))
        times = [_duration(other["seconds"]) if other else "–" for other in (rival, reference)]
        rows.append([row["case"], _duration(row["seconds"]), *times])
        skipped = [other["name"] for other in _in_roles(row, PEER) if not other["seconds"]]
        rows[-1][2] += f" {rival['name']}" if rival else ""
        rows[-1][2] += f" ({', '.join(skipped)} skipped)" if skipped else ""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def everything(run):
    races, weighings, tallies = _kinds(run)
    sections = []
    for part, rows in groupby(races, lambda row: row["part"]):
        cells = ((*_figures(row), _over_reference(row), _targets(row)) for row in rows)
        sections += (
            f"## {PARTS[part]}",
            _table([*COLUMNS, "Our speed over the reference's", "Targets"], cells),
        )
    return _page(
        "# Every benchmark",
        "The whole of the run that [the summary](README.md) describes.",
        LEGEND,
        *sections,
        "## Peak memory",
        _table(["Case", "Time", "Target", "Peak", ""], map(_weighing, weighings)),
        "## Moves",
        "Means, counted in layers. RCube's are quoted, not measured in this run.",
        _table(["Case", "Moves", "RCube", "Required", "", "Aim", ""], map(_tally, tallies)),
    )


def _kinds(run):
    """Split the named rows into times, peaks of memory and counts of moves."""
    rows = [row for row in rows_of(run) if row["case"]]
    return ([row for row in rows if key in row] for key in ("rivals", "peak_limit", "count"))


def _machine(run):
    machine = run["machine_info"]
    packages = (f"{name} {version}" for name, version in machine["packages"].items() if version)
    units = {r["seconds"] for row in next(_kinds(run)) for r in row["rivals"] if r["name"] == "R"}
    return (
        f"{run['datetime'][:10]}: {machine['cpu']['brand_raw']}, {machine['threads']} cores, "
        f"{machine['simd']}, {machine['memory'] / 2**30:.0f} GiB, {machine['system']}, "
        f"Python {machine['python_version']}, {machine['compiler']}.\n{', '.join(packages)}."
    ) + "".join(f" R is {_duration(seconds)}." for seconds in units)


def _fastest(rivals):
    """Return the quickest of those that ran, or None."""
    return min((r for r in rivals if r["seconds"]), key=lambda r: r["seconds"], default=None)


def _in_roles(row, *roles):
    return [rival for rival in row["rivals"] if rival["role"] in roles]


def _speed_over(rival, row):
    return "~" * (rival["share"] < 1) + _times(rival["seconds"] / row["seconds"])


def _figures(row):
    rivals = _in_roles(row, *RIVALS)
    speeds = [f"{_speed_over(best, row)} {best['name']}"] if (best := _fastest(rivals)) else []
    speeds += [f"{rival['name']} skipped" for rival in rivals if not rival["seconds"]]
    times = [
        f"{_times(row['seconds'] / yardstick['seconds'])} {yardstick['name']}"
        for role in YARDSTICKS
        if (yardstick := _fastest(_in_roles(row, role)))
    ]
    return row["case"], _duration(row["seconds"]), _listed(speeds), _listed(times)


def _over_reference(row):
    return _listed([_speed_over(reference, row) for reference in _in_roles(row, REFERENCE)])


def _verdicts(row):
    """Yield each target, our figure and whether it is met. Rivals that share a target are judged
    as one, by the fastest of them."""
    if row["given_up"]:
        yield "none given up", f"{row['given_up']} given up", False
    sharing = {}
    for rival in row["rivals"]:
        if rival["seconds"] and (rival["at_most"] or rival["faster"]):
            sharing.setdefault((rival["at_most"], rival["faster"]), []).append(rival)
    for (most, least), rivals in sharing.items():
        name, speed = _fastest(rivals)["name"], _fastest(rivals)["seconds"] / row["seconds"]
        if most:
            yield f"≤ {most}× the time of {name}", _times(1 / speed), 1 / speed <= most
        elif least < 1:
            yield f"≥ {least:.0%} of the speed of {name}", f"{speed:.0%}", speed >= least
        else:
            yield f"≥ {least:,}× the speed of {name}", _times(speed), speed >= least


def _memory_verdict(row):
    peak, limit = row["peak"], row["peak_limit"]
    return f"≤ {limit / 1e6:,.0f} MB", f"{peak / 1e6:,.0f} MB", peak <= limit


def _count_verdict(row):
    return f"≤ {row['required']:,} moves", f"{row['count']:,.0f}", row["count"] <= row["required"]


def _targets(row):
    return _listed([f"{target}: {ours}, {_met(met)}" for target, ours, met in _verdicts(row)])


def _weighing(row):
    target, peak, is_met = _memory_verdict(row)
    return row["case"], _duration(row["seconds"]), target, peak, _met(is_met)


def _tally(row):
    count, rival, required, aim = (row[key] for key in ("count", "rival", "required", "aim"))
    against = (cell for most in (required, aim) for cell in (f"{most:,}", _met(count <= most)))
    return row["case"], f"{count:,.0f}", f"{rival:,}", *against


def _met(met):
    return "met" if met else "**missed**"


def _listed(items):
    return "; ".join(items) or "–"


def _times(ratio):
    return f"{float(f'{ratio:.3g}'):,.{max(0, 3 - len(str(int(ratio))))}f}×"


def _duration(seconds):
    unit, scale = next(
        (u, s) for u, s in [("s", 1), ("ms", 1e3), ("µs", 1e6)] if seconds * s >= 1 or s == 1e6
    )
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def _table(headings, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows])


def _page(*paragraphs):
    return "\n\n".join(paragraphs) + "\n"
