"""The benchmark's tables, for the docs."""

import pandas as pd

from weakstrong.experiments.results import Results
from weakstrong.reporting.markdown import number, table, text

SECTIONS = {
    "teachers": "WeakTeacherClassifier",
    "review": "A review of 100,000 rows",
    "rivals": "Beside other libraries",
}
COLUMNS = {
    "labels": ("Labels", ",.0f"),
    "seconds": ("Seconds", ".3g"),
    "slowest_seconds": ("Slowest round", ".3g"),
    "times_floor": ("× floor", ".1f"),
    "times_single": ("× ours", ".2f"),
    "times_decompression": ("× decompression", ".2f"),
    "query_rate": ("Query rate", ".1%"),
    "f1": ("F1", ".3f"),
    "peak_mb": ("Peak MB", ",.0f"),
    "margin_error": ("Worst margin against a direct solve", ".0e"),
}


def bench(results: Results) -> str | None:
    if not (measured := _measured_on(results, ["passes", "scale"])):
        return None
    tasks = results["bench/passes"].groupby("task", sort=False)
    sections = {f"One pass: {name}": rows for name, rows in tasks}
    return _sections(measured, sections | {"Long streams": results["bench/scale"]})


def bench_tools(results: Results) -> str | None:
    """Apart from the online learner's, so that either can be measured again without the other."""
    if not (measured := _measured_on(results, list(SECTIONS))):
        return None
    return _sections(measured, {title: results[f"bench/{n}"] for n, title in SECTIONS.items()})


def extraction(results: Results) -> str | None:
    """A block of its own, since it takes as long as all the rest and seldom changes."""
    measured = _measured_on(results, ["extraction"])
    return measured and f"{measured}\n\n{_table(results['bench/extraction'])}"


def _measured_on(results: Results, tables: list[str]) -> str | None:
    """None unless all these tables were made, at full size."""
    folder = results.folder / "results" / "bench"
    files = ["machine.txt", *(f"{name}.csv" for name in tables)]
    if not all((folder / name).is_file() for name in files):
        return None
    machine, _, preset = (folder / "machine.txt").read_text("utf-8").strip().partition("; preset=")
    return f"Measured on {text(machine)}." if preset == "full" else None


def _sections(measured: str, sections: dict[str, pd.DataFrame]) -> str:
    parts = [f"### {title}\n\n{_table(rows)}" for title, rows in sections.items()]
    return "\n\n".join([measured, *parts])


def _table(rows: pd.DataFrame) -> str:
    shown = {name: look for name, look in COLUMNS.items() if name in rows}
    lines = [
        [text(row["measure"])]
        + ["" if pd.isna(row[name]) else number(row[name], shown[name][1]) for name in shown]
        for row in rows.to_dict("records")
    ]
    return table(["", *(heading for heading, _ in shown.values())], lines)
