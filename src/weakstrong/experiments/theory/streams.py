"""Algorithm 1 on streams from the model: Figure 1, regret, cost and the gain from mixing."""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from weakstrong.experiments.theory.model import MixedModel, Stream, regret
from weakstrong.online.annotator import Annotator
from weakstrong.online.kernels import Kernel
from weakstrong.online.learner import StrongWeakLearner
from weakstrong.online.query_rules import SS
from weakstrong.online.routers.base import RouterSetup, SeedSet
from weakstrong.online.routers.table import make_router
from weakstrong.online.trace import Trace
from weakstrong.seeds import rng_for

K, KAPPA, SEED_SET = 10.0, 10.0, 20
KERNEL = Kernel("gaussian", gamma=10.0)  # about as wide as a patch
REGIONS = ("patches", "band")
# The last is told Ω̃ but no label: the best that learning where the noise lies could do.
ROUTERS = ("random", "paper", "oracle-half-recall", "oracle", "region-oracle")
SHARE = 0.25  # where one share is shown
CHECKPOINTS = 20


class Plan(NamedTuple):
    """How much to run."""

    seed: int
    repeats: int = 20
    items: int = 2000
    shares: tuple[float, ...] = (0.1, SHARE, 0.5)
    noises: tuple[float, ...] = (0.0, 0.15, 0.3, 0.45)
    sizes: tuple[float, ...] = (0.05, 0.15, 0.3, 0.4)
    most_labels: int = 100_000

    @classmethod
    def of(cls, preset: str, seed: int) -> "Plan":
        quick = cls(seed, 2, 400, (SHARE,), (0.0, 0.45), (0.05, 0.3), 10_000)
        return quick if preset == "quick" else cls(seed)

    def rng(self, *names: str | int) -> np.random.Generator:
        return rng_for(self.seed, "theory", *names)


def run(
    model: MixedModel, name: str, share: float, plan: Plan, repeat: int
) -> tuple[Stream, Trace]:
    stream = model.draw(plan.items, plan.rng("stream", repeat))
    # As in the paper, the seeds are disagreements from the noisy region.
    pool = model.draw(4000, plan.rng("seed set", repeat))
    seeds = pool.X[pool.noisy & (pool.weak != pool.strong)][:SEED_SET]
    flagged = {"region-oracle": stream.noisy}.get(name, stream.weak != stream.strong)
    setup = RouterSetup(
        share,
        plan.rng("router", repeat),
        kernel=KERNEL,
        seeds=SeedSet(seeds @ seeds.T, stream.X @ seeds.T),
        disagrees=flagged if "oracle" in name else None,
    )
    learner = StrongWeakLearner(SS(K), make_router(name.removeprefix("region-"), setup))
    return stream, learner.run(stream.X, Annotator(stream.weak), Annotator(stream.strong))


def compare_routers(plan: Plan) -> dict[str, pd.DataFrame]:
    runs, curves = [], []
    for region, repeat in product(REGIONS, range(plan.repeats)):
        model, keys = MixedModel(region), {"region": region, "repeat": repeat}
        ends = {share: run(model, "random", share, plan, repeat) for share in (0.0, 1.0)}
        for name, end in zip(("weak-only", "strong-only"), ends.values(), strict=True):
            curves.append(_curve(*end).assign(router=name, **keys))
        for name, share in product(ROUTERS, (0.0, *plan.shares, 1.0)):
            result = ends.get(share) or run(model, name, share, plan, repeat)
            runs.append({"router": name, "target_fraction": share, **keys} | _scores(*result))
            if share == SHARE:
                curves.append(_curve(*result).assign(router=name, **keys))
    return {"runs": _paired(pd.DataFrame(runs)), "regret": pd.concat(curves)}


def _scores(stream: Stream, trace: Trace) -> dict[str, float]:
    said, is_positive = trace.predictions == 1, stream.strong == 1
    differ = stream.weak != stream.strong
    return {
        "strong_fraction": trace.escalated.sum() / trace.queried.sum(),
        "query_rate": trace.queried.mean(),
        "f1": 2 * (said & is_positive).sum() / (said.sum() + is_positive.sum()),
        "regret": regret(trace.margins, stream.delta).sum(),
        "cost": trace.cost(KAPPA),
        "noisy_labels": (trace.queried & ~trace.escalated & stream.noisy).sum(),
        "disagreement_queried": differ[trace.queried].mean(),
        "disagreement_all": differ.mean(),
    }


def _paired(runs: pd.DataFrame) -> pd.DataFrame:
    """Add each run's gains over the random mix on the same stream. Positive is better."""
    keys = ["region", "target_fraction", "repeat"]
    random = runs[keys].merge(runs[runs["router"] == "random"], how="left", on=keys)
    return runs.assign(
        f1_over_random=runs["f1"] - random["f1"], regret_saved=random["regret"] - runs["regret"]
    )


def _curve(stream: Stream, trace: Trace) -> pd.DataFrame:
    steps = np.linspace(0, len(stream.X), CHECKPOINTS + 1, dtype=int)[1:]
    totals = {
        "regret": regret(trace.margins, stream.delta),
        "cost": trace.queried + KAPPA * trace.escalated,
    }
    return pd.DataFrame({"t": steps} | {name: x.cumsum()[steps - 1] for name, x in totals.items()})


def map_gain(plan: Plan) -> pd.DataFrame:
    """The regret that a mix saves against each source alone, by noise rate and patch size."""
    rows = []
    for noise, size, repeat in product(plan.noises, plan.sizes, range(plan.repeats)):
        model = MixedModel("patches", noise, size)
        stream, weak_only = run(model, "random", 0.0, plan, repeat)
        weak = regret(weak_only.margins, stream.delta).sum()
        for name in ("random", "region-oracle"):
            _, trace = run(model, name, SHARE, plan, repeat)
            mixed = regret(trace.margins, stream.delta).sum()
            if name == "random":  # both routers are compared with this unbiased pick of labels
                alone = regret(margins_from(stream, trace.escalated), stream.delta).sum()
            rows.append(
                {"router": name, "noise": noise, "size": size, "repeat": repeat, "regret": mixed}
                | {"over_weak": weak - mixed, "over_strong": alone - mixed}
            )
    return pd.DataFrame(rows)


def margins_from(stream: Stream, used: np.ndarray) -> np.ndarray:
    """The margins of a learner that gets the strong labels of these items, and nothing else."""
    X, labels = stream.X[used], stream.strong[used]
    A = np.eye(X.shape[1]) + np.cumsum(X[:, :, None] * X[:, None], axis=0)
    weights = np.linalg.solve(A, np.cumsum(X * labels[:, None], axis=0)[..., None])[..., 0]
    before = np.vstack([np.zeros(X.shape[1]), weights])[np.cumsum(used) - used]
    return (stream.X * before).sum(axis=1)
