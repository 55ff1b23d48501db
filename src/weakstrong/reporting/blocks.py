"""The passages of the docs that `publish` writes. A new one is a function and a line in BLOCKS."""

from collections.abc import Callable

from weakstrong.experiments.results import Results
from weakstrong.reporting import method_blocks, paper_blocks
from weakstrong.reporting.article_blocks import ARTICLE_BLOCKS
from weakstrong.reporting.bench import bench, commands
from weakstrong.reporting.findings import one_page
from weakstrong.reporting.pool.blocks import POOL_BLOCKS
from weakstrong.reporting.pool.interval_blocks import INTERVAL_BLOCKS

BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "bench": bench,
    "commands": commands,
    "verdicts": one_page,
    "counts": paper_blocks.counts,
    "shares": paper_blocks.shares,
    "ablation": method_blocks.ablation,
    "fading": method_blocks.fading,
    "below-random": method_blocks.below_random,
    "embeddings": method_blocks.embeddings,
    "stress": method_blocks.stress,
    "cost": method_blocks.cost,
    **ARTICLE_BLOCKS,
    **POOL_BLOCKS,
    **INTERVAL_BLOCKS,
}
