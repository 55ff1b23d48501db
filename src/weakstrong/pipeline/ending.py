"""The last lines of a run: what was found, what was left out, and what to open."""

from collections.abc import Callable
from pathlib import Path

from weakstrong.pipeline.pool_jobs import RIVALS, rivals_notice

FINDINGS = "results/findings.txt"
WORTH_OPENING = {
    "figures/figure1_trec.png": "Figure 1, on the paper's data",
    "figures/figure1.png": "Figure 1, on other data",
    "figures/overview.png": "the main result on every task",
    "figures/pool/errors_removed.png": "what a review of a whole file buys",
    "results/claims.html": "each claim of the papers, with its verdict",
}
WITH_RIVALS = [f"results/pool/{study}_summary.csv" for study in RIVALS]
BEYOND = ("figures/overview.png", "figures/pool/errors_removed.png")
ONLY_THE_REPLICATION = (
    "\nThis was the replication. The target `all` builds everything: also our own router, the\n"
    "side studies and the review's experiment.\n"
)


class Ending:
    def __init__(self, left_out: Callable[[], str]) -> None:
        # By the end, Snakemake has left the folder that --directory names.
        self._folder, self._left_out = Path.cwd(), left_out
        self._before, self._made = self._written(), set[str]()

    def succeed(self) -> None:
        self._made = {path for path, _ in self._written() - self._before}

    def last_lines(self) -> str:
        made, findings = self._made, self._folder / FINDINGS
        found = f"\nFound:\n{findings.read_text(encoding='utf-8')}" if FINDINGS in made else ""
        files = [f"  {path:<33}{what}\n" for path, what in WORTH_OPENING.items() if path in made]
        to_open = "\nOpen:\n" + "".join(files) if files else ""
        has_more = any((self._folder / path).exists() for path in BEYOND)
        more = ONLY_THE_REPLICATION if found and not has_more else ""
        return found + self._left_out() + rivals_notice(made) + to_open + more

    def _written(self) -> set[tuple[str, int]]:
        files = {name: self._folder / name for name in (FINDINGS, *WITH_RIVALS, *WORTH_OPENING)}
        return {(name, file.stat().st_mtime_ns) for name, file in files.items() if file.exists()}
