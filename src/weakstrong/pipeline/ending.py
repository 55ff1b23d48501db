"""The last lines of a run: what was found, what was left out, and what to open."""

from pathlib import Path

from weakstrong.pipeline.pool_jobs import rivals_notice

FINDINGS = "results/findings.txt"
WORTH_OPENING = {
    "figures/figure1_trec.png": "Figure 1, on the paper's data",
    "figures/figure1.png": "Figure 1, on other data",
    "figures/overview.png": "the main result on every task",
    "figures/pool/errors_removed.png": "what a review of a whole file buys",
    "results/claims.html": "each claim of the papers, with its verdict",
}
BEYOND = ("figures/overview.png", "figures/pool/errors_removed.png")
ONLY_THE_REPLICATION = (
    "\nThis was the replication. The target `all` builds everything: also our own router, the\n"
    "side studies and the review's experiment.\n"
)


def last_lines(outputs: set[str], left_out: str, folder: Path = Path()) -> str:
    """`outputs` are the files of the run's targets in `folder`, and none unless it succeeded."""
    findings = folder / FINDINGS
    found = f"\nFound:\n{findings.read_text(encoding='utf-8')}" if FINDINGS in outputs else ""
    files = [f"  {path:<33}{what}\n" for path, what in WORTH_OPENING.items() if path in outputs]
    to_open = "\nOpen:\n" + "".join(files) if files else ""
    more = ONLY_THE_REPLICATION if found and outputs.isdisjoint(BEYOND) else ""
    return found + left_out + rivals_notice(outputs) + to_open + more
