"""Plot time and peak memory against size."""

from collections import defaultdict

from matplotlib.figure import Figure

from benchmarks.harness import COMPILED, REFERENCE
from benchmarks.report import rows_of

STYLES = {
    "ours": {"label": "puzzlecore", "color": "#0072b2", "marker": "o", "zorder": 3},
    COMPILED: {"label": "plain C", "color": "#e69f00", "marker": "s"},
    REFERENCE: {"label": "Python reference", "color": "#777777", "marker": "^"},
}


def draw(run, path):
    curves = defaultdict(lambda: defaultdict(list))
    for row in rows_of(run):
        if row.get("curve"):
            title, unit, size = row["curve"]
            for entry in {**row, "role": "ours"}, *row["rivals"]:
                curves[title, unit][entry["role"]].append((size, entry["seconds"], entry["peak"]))

    path.unlink(missing_ok=True)
    if not curves:
        return
    figure = Figure(figsize=(12, 6.5), layout="constrained")
    grid = figure.subplots(2, len(curves), sharex="col", squeeze=False)
    for (time, memory), ((title, unit), lines) in zip(grid.T, curves.items(), strict=True):
        for role, points in lines.items():
            sizes, seconds, peaks = zip(*points, strict=True)
            time.loglog(sizes, seconds, markersize=4, **STYLES[role])
            memory.loglog(sizes, peaks, markersize=4, **STYLES[role])
        time.set(title=title, ylabel="seconds")
        memory.set(xlabel=unit, ylabel="peak bytes allocated")
    for axes in grid.flat:
        axes.grid(alpha=0.25)
    figure.legend(
        *grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False
    )
    figure.savefig(path, dpi=90)
