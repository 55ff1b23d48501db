"""The passages of the docs about this project's own router. Test tasks always stand apart."""

from weakstrong.experiments.arms import LARGER_SHARE, SHARE
from weakstrong.experiments.cost import KAPPAS
from weakstrong.experiments.headline import ALL
from weakstrong.experiments.results import Results
from weakstrong.experiments.studies import baselines as arm
from weakstrong.online.routers.table import BEST
from weakstrong.reporting.markdown import (
    apart,
    first_row,
    interval,
    listed,
    number,
    span,
    spread,
    table,
    table_apart,
    titles,
)
from weakstrong.reporting.paper_blocks import by_task
from weakstrong.sources.task import EMBEDDED, WORDS

SHARES = (SHARE, LARGER_SHARE)


def ablation(results: Results) -> str:
    names, parts = titles(results["datasets"]), []
    for kind, rows in apart(results["studies/ablation_summary"].query("variant != 'reference'")):
        datasets, lines = list(rows.dataset.unique()), []
        for variant, own in rows.groupby("variant", sort=False):
            each = [first_row(own, dataset=name) for name in datasets]
            changes = [interval(row, "over_reference", "+.3f") for row in each]
            lines.append([str(variant).capitalize(), *changes])
        header = [f"{kind}: F1 over the whole method", *(names[name] for name in datasets)]
        parts.append(table(header, lines))
    return "\n\n".join(parts)


def embeddings(results: Results) -> str | None:
    if results["studies/embeddings_summary"].empty:
        return None
    lines = []
    for about, title, rows in by_task(results, "studies/embeddings_summary"):
        words, both = (rows[rows.features == features] for features in (WORDS, EMBEDDED))
        ours = first_row(both, router=BEST)
        arms = [first_row(own, target_fraction=end) for own in (words, both) for end in (0, 1)]
        scores = [number(row.f1, ".3f") for row in (*arms, ours)]
        lines.append((about.design_task, [title, *scores, interval(ours, "over_words", "+.3f")]))
    header = ["Task", "Words: weak only", "Words: strong only", "Both: weak only"]
    header += ["Both: strong only", f"Both: ours at {SHARE:.0%}", "Ours − strong only on words"]
    means = results["embeddings"].query(f"role == '{ALL}' and features == @EMBEDDED")
    sentences = []
    for kind, rows in apart(means.query(f"target_fraction == {SHARE}")):
        best, random = (spread(first_row(rows, router=name)) for name in (BEST, "random"))
        sentences.append(
            f"On the {kind.lower()}, our method recovers {best} of the gap that is left with "
            f"embeddings, and `random` {random}."
        )
    return f"{table_apart(header, lines)}\n\n{' '.join(sentences)}"


def stress(results: Results) -> str:
    lines = []
    for name, rows in results["stress_summary"].groupby("dataset", sort=False):
        each = [first_row(rows, router=BEST, target_fraction=share) for share in SHARES]
        lines.append([str(name), *(interval(row, "over_random", "+.3f") for row in each)])
    header = [f"`{BEST}`, {share:.0%}" for share in SHARES]
    return table(["F1 over `random`, simulated", *header], lines)


def fading(results: Results) -> str:
    variants, lines = (arm.OURS, arm.LARGER, arm.LARGER_UNFADED, arm.UNFADED), []
    for about, title, rows in by_task(results, "baselines_summary"):
        each = [first_row(rows, variant=name) for name in variants]
        recalls = ", ".join(number(row.recall, ".2f") for row in each)
        changes = [interval(row, "over_ours", "+.3f") for row in each[1:]]
        lines.append((about.design_task, [title, *changes, recalls]))
    small, large = (f"{share:.0%}" for share in SHARES)
    header = [f"F1 over that at {small}", large, f"{large}, no fading", f"{small}, no fading"]
    return table_apart([*header, f"Recall: at {small}, and in those three"], lines)


def cost(results: Results) -> str:
    mixes = results["cost"].query(f"strategy == @BEST and target_fraction == {SHARE}")
    rates, lines = mixes.groupby("dataset").target_rate, []
    for end, name in (("min", "Smallest budget"), ("max", "Largest budget")):
        at_end = mixes[mixes.target_rate == rates.transform(end)].query("not control")
        for design_task, rows in at_end.groupby("design_task"):
            counts = [
                f"{(own.over_single_low > 0).sum()}, {(own.over_single_high < 0).sum()}"
                for own in (rows[rows.kappa == kappa] for kappa in KAPPAS)
            ]
            lines.append((design_task, [f"{name}, of {rows.dataset.nunique()}", *counts]))
    return table_apart(["Tasks won, lost", *(f"κ = {kappa}" for kappa in KAPPAS)], lines)


def below_random(results: Results) -> str:
    mixes, sentences = results["summary"].query("router == @BEST and 0 < target_fraction < 1"), []
    for kind, ours in apart(mixes):
        worse = ours[ours.over_random_high < 0]
        below = [
            f"{title} at {listed(f'{share:.0%}' for share in rows.target_fraction)} "
            f"(by {span(-rows.over_random, '.3f')})"
            for title, rows in worse.groupby("title", sort=False)
        ]
        sentences.append(
            f"Of {len(ours)} pairs of a {kind.lower().removesuffix('s')} and a share, `{BEST}` is "
            f"significantly above `random` in {(ours.over_random_low > 0).sum()}, and "
            "significantly below it in "
            + (f"{len(worse)}: {'; '.join(below)}." if below else "none.")
        )
    return " ".join(sentences)
