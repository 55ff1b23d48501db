"""A run's progress and time left, in the place of Snakemake's listing of every job.

The listing still goes to Snakemake's own log, and errors still reach the terminal.
"""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from weakstrong.files import read_json
from weakstrong.progress import progress_bar

LISTING = {"job_info", "job_started", "job_finished", "group_info", "progress"}
CHATTER = ("Select jobs to execute", "Execute ")
# Rough seconds on a task of 10,000 items, by rule or by study. Only their ratios matter.
SECONDS: dict[str, float] = {
    "run_routers": 130, "run_other_routers": 100, "plan_runs": 60, "plan_other_runs": 60,
    "embed": 50, "run_embeddings": 40, "run_study": 70, "cost": 300, "threshold": 8,
    "half_precision": 30, "query_rules": 40, "rates": 100, "baselines": 80, "simulate_routing": 200,
    "prepare_pool": 30, "run_pool": 50, "coverage": 150, "errors_left": 100, "forecast": 100,
    "teachers_tables": 170, "theory_tables": 120, "run_stress": 100, "extract_trec": 300,
    "draw_router": 15, "run_notebooks": 20,
}  # fmt: skip
# Time grows as the number of items to the power 1.5 in these rules, and about 0.5 in the others.
WHOLE_STREAM = {"run_routers", "run_other_routers", "run_study"}
ANY_JOB = 2
ORDERS = 4  # for which the seconds of the main runs are given
SHAPE = "{percentage:3.0f}%|{bar}| {desc}, {elapsed} so far, about {remaining} left"


class Watch(logging.Filter):
    """Hides the listing from a handler, and moves a bar whenever a job ends."""

    def __init__(self, jobs: Iterable[Any]) -> None:
        super().__init__()
        self._jobs, self._done = {job.jobid: job for job in jobs}, set[int]()
        self._items: dict[str, int] = {}
        total = sum(map(self._seconds, self._jobs.values()))
        self._bar = progress_bar(self._count(), total=total, bar_format=SHAPE, smoothing=0)

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if event == "job_finished":
            self._finish(vars(record)["job_id"])
        if event in LISTING or record.getMessage().startswith(CHATTER):
            return False
        self._bar.clear()
        return True

    def _finish(self, job_id: int) -> None:
        self._done |= {job_id} & self._jobs.keys()
        # A task's size is known only once it is prepared, so every job is weighed again.
        seconds = {number: self._seconds(job) for number, job in self._jobs.items()}
        self._bar.total = sum(seconds.values())
        self._bar.set_description_str(self._count(), refresh=False)
        self._bar.update(sum(seconds[number] for number in self._done) - self._bar.n)
        if len(self._done) == len(self._jobs):
            self._bar.close()

    def _count(self) -> str:
        return f"{len(self._done)} of {len(self._jobs)} jobs"

    def _seconds(self, job: Any) -> int:
        usual = SECONDS.get(job.wildcards_dict.get("study", ""), SECONDS.get(job.rule.name, 0))
        if (name := job.wildcards_dict.get("dataset")) is None:
            return ANY_JOB + round(usual) * (not job.wildcards_dict)
        if name not in self._items and (card := Path(f"data/processed/{name}.json")).exists():
            self._items[name] = read_json(card)["items"]
        power = 1.5 if job.rule.name in WHOLE_STREAM else 0.5
        if "last" in job.wildcards_dict:
            usual *= (int(job.wildcards.last) - int(job.wildcards.first) + 1) / ORDERS
        return ANY_JOB + round(usual * (self._items.get(name, 5000) / 10_000) ** power)


def watch(workflow: Any) -> None:
    """Leaves the terminal as it is if the user asked Snakemake for more, or for less."""
    asked = workflow.output_settings
    if asked.verbose or asked.printshellcmds or asked.quiet:
        return
    for handler in logging.getLogger("snakemake.logging").handlers:
        if handler.name == "DefaultStreamHandler":
            handler.addFilter(Watch(workflow.dag.needrun_jobs()))
