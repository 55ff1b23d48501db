"""The results in the article and in its abstract, the README."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from weakstrong.benchmark.arms import SHARE
from weakstrong.common.publishing.markdown import interval, span, table
from weakstrong.common.publishing.results import Results
from weakstrong.replication.answers.effects import (
    ALWAYS_YES,
    BETTER_SINGLE,
    STRONG_ONLY,
    UNSEEDED,
    WEAK_ONLY,
)
from weakstrong.replication.answers.pooling import ALL_SOURCES, NO_RIVAL
from weakstrong.replication.figures.teachers.real import BUDGET, LEVEL
from weakstrong.replication.pages.pooled import LEAD, ROUTER_OVER_RANDOM, in_both, leads, pooled_row
from weakstrong.replication.studies.equal_cost import PRICES, WEAK_SHARES
from weakstrong.sources.dataset import Annotator, Split

Effect = dict[str, Any]

ABLATION: Effect = {"question": 2, "share": SHARE}
LOGISTIC: Effect = ABLATION | {"learner": "logistic"}
DEAR_MIX: Effect = {"question": 3, "price": 100, "weak_share": 1, "method": "contradiction"}
ALGORITHM: Effect = {"question": 4, "share": BUDGET, "method": "algorithm"}
# Each of these is one effect in both measures, on the test set unless it names a pool.
IN_BOTH: dict[str, Effect] = {
    "router-lead": ROUTER_OVER_RANDOM,
    "router-lead-equals": ROUTER_OVER_RANDOM | {"pool": Annotator.EQUAL},
    "gap-equals": {"question": 1, "method": STRONG_ONLY, "rival": WEAK_ONLY}
    | {"pool": Annotator.EQUAL},
    "learner-lead": LOGISTIC | {"method": "random", "rival": "random, ridge"},
    "ours-lead": LOGISTIC | {"method": "debiased", "rival": "random"},
    "default-lead": LOGISTIC | {"method": "contradiction", "rival": "debiased, ridge"},
    "mix-lead-development": DEAR_MIX | {"rival": BETTER_SINGLE, "pool": Split.DEVELOPMENT},
    "mix-over-random": DEAR_MIX | {"rival": "random"},
    "algorithm-lead-development": ALGORITHM | {"rival": "random-checks", "pool": Split.DEVELOPMENT},
}
CONTRASTS = {
    "Random checks, over none": ("random", WEAK_ONLY),
    "The router alone, over random checks": (UNSEEDED, "random"),
    "Its seed set, over none": ("paper", UNSEEDED),
    "Our `debiased`, over random checks": ("debiased", "random"),
}
TEACHERS_RIVALS = {
    "Weak labels alone": "weak",
    "Random checks": "random-checks",
    "Uncertainty sampling": "uncertainty-checks",
    "Its own questions, with no smoothing": "mixed-checks",
}


def below_always_yes(results: Results) -> str:
    row = pooled_row(
        results, ALL_SOURCES, question=1, method="paper", rival=ALWAYS_YES, measure="f1"
    )
    return f"{row.sources - row.ahead:.0f} of the {row.sources:.0f} sources"


def ablation(results: Results) -> str:
    lines = []
    for words, (method, rival) in CONTRASTS.items():
        effect = ABLATION | {"method": method, "rival": rival}
        ridge, logistic = (leads(results, learner=name, **effect) for name in ("ridge", "logistic"))
        lines.append([words, *ridge, *logistic])
    header = ["The paper's learner: F1", "Average precision", "Logistic: F1", "Average precision"]
    return table(["Test set", *header], lines)


def seed_cost(results: Results) -> str:
    effect = ABLATION | {"learner": "ridge", "rival": NO_RIVAL, "measure": "strong_labels"}
    seeded, alone = (pooled_row(results, method=name, **effect) for name in ("paper", UNSEEDED))
    return f"from {alone['mean']:.0f} labels to {seeded['mean']:.0f}"


def default_behind(results: Results) -> str:
    row = pooled_row(results, measure="f1", **IN_BOTH["default-lead"])
    return f"{row.surely_behind:.0f} of the {row.sources:.0f} sources"


def what_to_buy(results: Results) -> str:
    lines = []
    for weak_share, price in product(WEAK_SHARES, PRICES):
        mix: Effect = DEAR_MIX | {"price": price, "weak_share": weak_share}
        singles = (leads(results, rival=name, **mix)[1] for name in (WEAK_ONLY, STRONG_ONLY))
        better = leads(results, rival=BETTER_SINGLE, **mix)
        lines.append([f"{weak_share:.0%}", str(price), *better, *singles])
    header = ["Over the better one: F1", "Average precision"]
    header += ["Average precision over weak only", "Over strong only"]
    return table(["Weak labels for", "Price", *header], lines)


def assumption(results: Results) -> str:
    psi, errors, faithful, phi = (
        interval(pooled_row(results, question=4, level=LEVEL, measure=measure), "mean", ".0%")
        for measure in ("psi", "errors_in_mixed", "faithful_in_mixed", "phi")
    )
    return (
        f"mixed neighbourhoods hold ψ = {psi} of the items and {errors} of the weak errors. They "
        f"would hold {faithful} of the errors of the paper's own teacher. And φ = {phi} of the "
        "items lie among neighbours who nearly all have the other class"
    )


def algorithm(results: Results) -> str:
    lines = []
    for words, rival in TEACHERS_RIVALS.items():
        error = pooled_row(results, rival=rival, measure="error", **ALGORITHM)
        scores = leads(results, rival=rival, **ALGORITHM)
        lines.append([words, *scores, interval(error, "mean", LEAD)])
    header = ["F1", "Average precision", "Error (lower is better)"]
    return table(["Test set: the algorithm, minus", *header], lines)


def simulated_teachers(results: Results) -> str:
    """At the usual η, in the worlds where the algorithm then asks the expert at all."""
    rows = results["teachers/budgets_summary"].query("budget.isna() and strong_queries >= 1")
    won = (rows.over_uncertainty_checks_high < 0).sum()
    lost = (rows.over_uncertainty_checks_low > 0).sum()
    return (
        f"it is better in {won} of {len(rows)} worlds and worse in {lost}. Its questions lower the "
        f"error by {span(-rows.over_no_expert, '.3f')} from what it has with no expert"
    )


def misleading_teacher(results: Results) -> str:
    rows = results["teachers/any_teacher"].query("share == 'asked' and eta == 0.25")
    means = rows.groupby("teacher")[["measured", "error"]].mean()
    ours, theirs = means.loc["misleading"], means.loc["faithful"]
    return (
        f"it sends {ours.measured:.0%} of the points to the expert in place of "
        f"{theirs.measured:.0%}, and the error rises from {theirs.error:.3f} to {ours.error:.3f}"
    )


ARTICLE_BLOCKS: dict[str, Callable[[Results], str | None]] = {
    **{name: partial(in_both, **effect) for name, effect in IN_BOTH.items()},
    "below-always-yes": below_always_yes,
    "ablation": ablation,
    "seed-cost": seed_cost,
    "default-behind": default_behind,
    "what-to-buy": what_to_buy,
    "assumption": assumption,
    "algorithm": algorithm,
    "simulated-teachers": simulated_teachers,
    "misleading-teacher": misleading_teacher,
}
