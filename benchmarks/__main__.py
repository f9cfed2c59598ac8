"""Run the suite, and write its JSON, tables and plots.

Only a full run replaces bench_results/. Quick mode, and any run with further pytest options,
writes to build/bench_results/.
"""

import argparse
import json
import sys
from pathlib import Path

SUITE = Path(__file__).parent


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--quick", action="store_true", help="small sizes, to find errors only")
    parser.add_argument("--long", action="store_true", help="add the slowest and largest cases")
    options, others = parser.parse_known_args()
    try:
        import pytest

        from benchmarks import plots, report
    except ModuleNotFoundError as error:
        return f'the benchmarks need {error.name}: run pip install ".[bench]"'

    draft = SUITE.parent / "build/bench_results/results.json"
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.unlink(missing_ok=True)
    arguments = [*(str(SUITE / file) for file in report.PARTS), "-q", f"--benchmark-json={draft}"]
    arguments += ["--benchmark-columns=min,median,rounds", *["--benchmark-quiet"] * (not others)]
    if failure := pytest.main([*arguments, *sys.argv[1:]]):
        return failure

    if not (draft.exists() and draft.stat().st_size):  # as with --collect-only
        return 0
    run = json.loads(draft.read_text("utf-8"))
    for entry in run["benchmarks"]:
        entry["stats"].pop("data", None)
    folder = draft.parent if options.quick or others else SUITE.parent / "bench_results"
    folder.mkdir(exist_ok=True)
    (folder / "results.json").write_text(json.dumps(run, indent=1) + "\n", "utf-8")
    (folder / "README.md").write_text(report.summary(run), "utf-8")
    (folder / "all.md").write_text(report.everything(run), "utf-8")
    plots.draw(run, folder / "scaling.png")
    print(f"\n{report.for_the_console(run)}\n\nwrote {folder / 'README.md'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
