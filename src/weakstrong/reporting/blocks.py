"""The passages of the docs that `publish` writes. A new one is a function and a line in BLOCKS."""

from collections.abc import Callable

from weakstrong.experiments.results import Results
from weakstrong.reporting import method_blocks, paper_blocks
from weakstrong.reporting.bench import bench
from weakstrong.reporting.claims import claims_table, in_short
from weakstrong.reporting.findings import one_page
from weakstrong.reporting.pool.blocks import POOL_BLOCKS

BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "bench": bench,
    "findings": in_short,
    "verdicts": one_page,
    "claims": claims_table,
    "counts": paper_blocks.counts,
    "results": paper_blocks.results_table,
    "ends": paper_blocks.ends,
    "shares": paper_blocks.shares,
    "as-printed": paper_blocks.as_printed,
    "lock-in": paper_blocks.lock_in,
    "lock-in-rules": paper_blocks.lock_in_rules,
    "router-in-short": method_blocks.in_short,
    "test-tasks": method_blocks.on_test_tasks,
    "headline": method_blocks.headline,
    "grid": method_blocks.grid,
    "ablation": method_blocks.ablation,
    "embeddings": method_blocks.embeddings,
    "stress": method_blocks.stress,
    "cost": method_blocks.cost,
    **POOL_BLOCKS,
}
