"""The passages of the docs about this project's own router. Test tasks always stand apart."""

import pandas as pd

from weakstrong.experiments.cost import KAPPAS
from weakstrong.experiments.headline import ALL
from weakstrong.experiments.results import Results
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
from weakstrong.reporting.paper_blocks import SHARE, by_task
from weakstrong.sources.task import EMBEDDED, WORDS

SHARES = (SHARE, 0.25)


def in_short(results: Results) -> str:
    ours = results["summary"].query("router == @BEST and target_fraction == @SHARE")
    sentences = []
    if len(tests := ours[~ours.design_task]):
        sentences.append(
            f"On the {len(tests)} test tasks, with the expert checking {SHARE:.0%} of the labels, "
            f"it changed F1 by {span(tests.over_random, '+.3f')} against a random choice: it "
            f"{_record(tests, 'over_random')}. Against the paper's method, it "
            f"{_record(tests, 'over_paper')}."
        )
    means = results["headline"].query("design_task and target_fraction == @SHARE")
    if len(means):
        real = results["datasets"].query("design_task and not simulated")
        random, paper, best = (
            spread(first_row(means, role=ALL, router=name)) for name in ("random", "paper", BEST)
        )
        sentences.append(
            f"On the design tasks, the expert's labels train a better classifier on "
            f"{means.role.nunique() - 1} of {real.source.nunique()} sources. There a random choice "
            f"wins {random} of that gain, the paper's method {paper}, and ours {best}."
        )
    return "\n".join(f"- {sentence}" for sentence in sentences)


def on_test_tasks(results: Results) -> str | None:
    lines = []
    for about, title, rows in by_task(results, "summary"):
        for share in () if about.design_task else SHARES:
            ours = first_row(rows, router=BEST, target_fraction=share)
            leads = [interval(ours, f"over_{rival}", "+.3f") for rival in ("random", "paper")]
            cells = [number(ours.f1, ".3f"), *leads, number(ours.found_nothing, ".0%")]
            lines.append([title, f"{share:.0%}", *cells])
    header = ["Share", f"F1 of `{BEST}`", "Over `random`", "Over `paper`"]
    return (
        table(["Test task", *header, "Orders that find next to nothing"], lines) if lines else None
    )


def headline(results: Results) -> str:
    parts = []
    for kind, rows in apart(results["headline"]):
        sources = [source for source in rows.role.unique() if source != ALL]
        lines = []
        for router in ["random", "paper", "contradiction", BEST, "oracle"]:
            own = rows[rows.router == router]
            each = [first_row(own, role=source, target_fraction=SHARE) for source in sources]
            means = [spread(first_row(own, role=ALL, target_fraction=share)) for share in SHARES]
            cells = [interval(row, "recovered", ".0%") for row in each]
            lines.append([f"`{router}`", *cells, *means])
        header = [f"{name}, {SHARE:.0%}" for name in sources]
        header += [f"Mean (range), {share:.0%}" for share in SHARES]
        parts.append(table([f"{kind}: gap recovered", *header], lines))
    return "\n\n".join([*parts, *_against_random(results)])


def grid(results: Results) -> str:
    parts = []
    for kind, rows in apart(results["grid"].query("role == @ALL and target_fraction == @SHARE")):
        routers = list(rows.router.unique())
        lines = [
            [str(way).capitalize(), *(spread(first_row(own, router=name)) for name in routers)]
            for way, own in rows.groupby("learning", sort=False)
        ]
        header = [f"{kind}: gap recovered, mean (range)", *(f"`{name}` asks" for name in routers)]
        parts.append(table(header, lines))
    return "\n\n".join(parts)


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
    means = results["embeddings"].query("role == @ALL and features == @EMBEDDED")
    sentences = []
    for kind, rows in apart(means.query("target_fraction == @SHARE")):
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


def cost(results: Results) -> str:
    lines = []
    for about, title, rows in by_task(results, "cost"):
        mixes = rows[(rows.strategy == BEST) & (rows.target_fraction == SHARE)]
        for rate in sorted({mixes.target_rate.min(), mixes.target_rate.max()}):
            points = [first_row(mixes, kappa=kappa, target_rate=rate) for kappa in KAPPAS]
            cells = [
                f"{interval(point, 'over_single', '+.3f')} {str(point.rival)[0].upper()}"
                for point in points
            ]
            lines.append((about.design_task, [title, f"{100 * rate:g}%", *cells]))
    return table_apart(["Task", "Our query rate", *(f"κ = {kappa}" for kappa in KAPPAS)], lines)


def _against_random(results: Results) -> list[str]:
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
    return sentences


def _record(rows: pd.DataFrame, lead: str) -> str:
    won, lost = rows.title[rows[f"{lead}_low"] > 0], rows.title[rows[f"{lead}_high"] < 0]
    on = [listed(names) if len(names) else "none" for names in (won, lost)]
    return f"won on {on[0]}, and lost on {on[1]}"
