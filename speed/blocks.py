"""The benchmark's tables, for the docs."""

import pandas as pd

from weakstrong.common.publishing.markdown import cell, table, text
from weakstrong.common.publishing.results import Results

WAITS = (
    "start-up",
    "next item, median",
    "next item, worst",
    "page: estimates, worst while experts answer",
    "votes: start-up",
)


def machine(results: Results) -> str:
    return f"Measured on {text((results.tables / 'bench' / 'machine.txt').read_text('utf-8'))}."


def commands(results: Results) -> str:
    rows = results["bench/commands"]
    lines = [
        [text(row["stage"].capitalize()), f"{row['minutes']:.0f}"]
        for row in rows.to_dict("records")
    ]
    lines.append(["**All of `publish`**", f"{rows.minutes.sum():.0f}"])
    return table([f"On {text(rows.processor.iloc[0])}", "Minutes"], lines)


def passes(results: Results) -> str:
    rows = results["bench/passes"]
    rows = rows.assign(measure=rows.measure.str.replace(r" \(.*", "", regex=True))
    seconds = rows.pivot_table("seconds", "measure", "task", sort=False)
    lines = [[text(name), *(cell(x, ".2f") for x in row)] for name, row in seconds.iterrows()]
    return table(["Seconds", *map(text, seconds)], lines)


def library(results: Results) -> str:
    calls, scale = results["bench/benchmark"], results["bench/scale"]
    calls = calls.assign(measure="benchmark, " + calls.measure, seconds=calls.processor_seconds)
    labels = scale.labels.map(", {:,} labels".format)
    scale = scale.assign(measure=scale.measure + labels)[scale.margin_error.isna()]
    teachers = results["bench/teachers"]
    teachers = teachers.assign(measure="WeakTeacherClassifier: " + teachers.measure)
    return _costs(pd.concat([calls, scale, teachers]))


def review(results: Results) -> str:
    rows = results["bench/review"]
    return _costs(rows[rows.measure.isin(WAITS)])


def _costs(rows: pd.DataFrame) -> str:
    lines = [
        [text(row.measure), cell(row.seconds, ".3g"), cell(row.peak_mb, ",.0f")]
        for row in rows.itertuples()
    ]
    return table(["", "Seconds", "Peak MB"], lines)


BLOCKS = {
    "machine": machine,
    "commands": commands,
    "bench-passes": passes,
    "bench-library": library,
    "bench-review": review,
}
