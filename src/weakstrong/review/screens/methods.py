"""A methods paragraph that says what this review did, and no more."""

from collections import Counter
from collections.abc import Iterator

import weakstrong
from weakstrong.review.checks import RECALL
from weakstrong.review.model.questions import AGAIN, CHECK, GIVEN, PICKED, PILOT, UNIFORM, WEIGHTED
from weakstrong.review.screens import showing
from weakstrong.review.screens.account import changed_by_model
from weakstrong.review.screens.counts import counted
from weakstrong.review.screens.export import reasons
from weakstrong.review.screens.numbers import Wanted
from weakstrong.review.snapshot import Snapshot

HOW_CHOSEN = {
    GIVEN: "were chosen beforehand or by the expert",
    PILOT: "are of a uniform random pilot",
    PICKED: "were picked by the model",
    UNIFORM: "were drawn at random, without the model",
    WEIGHTED: "were drawn with known probabilities that favour the rows of which the model is "
    "unsure",
    AGAIN: "were asked again after their text changed",
    CHECK: "belong to a closing check",
}


def methods(snapshot: Snapshot, wanted: Wanted) -> str:
    if snapshot.withheld:
        return snapshot.withheld
    sentences = [
        *_labelling(snapshot),
        *_overlap(snapshot),
        *_model(snapshot),
        *_estimation(snapshot, wanted),
        *_closing_check(snapshot),
    ]
    return " ".join(sentences)


def _labelling(snapshot: Snapshot) -> Iterator[str]:
    items, history, settings = snapshot.items, snapshot.history, snapshot.settings
    size = f"{len(items):,} rows"
    if len(items.places) < len(items):
        size += f", which are {len(items.places):,} distinct items"
    if items.poll:
        yield (
            f"The file has {len(items.poll.crowd.items):,} votes by "
            f"{counted(len(items.poll.names), 'annotator')} on {len(items):,} items. Each item "
            "counts as one row. Its weak label is the consensus by the model of Dawid and Skene "
            "(1979), with each annotator's confusion matrix shrunk towards the crowd's, and the "
            "votes' log-likelihood halved, since annotators err together."
        )
    else:
        yield f"The file has {size}, with weak labels from {', '.join(items.annotators)}."

    counts = Counter(
        HOW_CHOSEN.get(why, HOW_CHOSEN[UNIFORM])
        for item, why in reasons(snapshot).items()
        if history.label(item) >= 0
    )
    experts = sorted(
        {answer.expert for answer in history.ledger.standing.values() if answer.expert}
    )
    named = f" ({', '.join(experts)})" if experts else ""
    gave = f"The expert{'s' if experts[1:] else ''}{named} gave {counted(counts.total(), 'label')}"
    chosen = "; ".join(f"{n:,} {how}" for how, n in counts.items())
    yield f"{gave}: {chosen}." if chosen else f"{gave}."

    aims = [f"the groups of {name}" for name in settings.by]
    if settings.regress:
        aims.append("the regression's coefficients")
    aims += [f"the total of {name}" for name in settings.total]
    if settings.goal == "annotators":
        aims.append("the rows on which the annotators differ")
    if aims:
        yield f"The latest draws were aimed at {' and '.join(aims)}."
    if history.skipped:
        yield f"They skipped {counted(history.skipped, 'more item')}."
    yield "These labels are taken as the truth."


def _overlap(snapshot: Snapshot) -> Iterator[str]:
    history, overlap = snapshot.history, snapshot.settings.overlap
    if overlap:
        yield (
            f"A random {100 * overlap:g}% of the questions were meant for two experts, neither of "
            "whom was shown the other's answer first."
        )
    for experts, items, same, kappa in snapshot.agreements:
        pair = " and ".join(map(showing.name, experts))
        cohen = "" if kappa is None else f", Cohen's kappa {kappa:z.2f}"
        yield f"{pair} agreed on {same:,} of {counted(items, 'item')} ({same / items:.0%}{cohen})."
    if snapshot.agreements:
        settled = sum(bool(history.ledger.settlement(item)) for item in history.ledger.shared())
        yield (
            f"Settling decided {counted(settled, 'item')} with two answers. That leaves "
            f"{counted(len(history.disputed()), 'disagreement')}, where the first answer counts."
        )


def _model(snapshot: Snapshot) -> Iterator[str]:
    items, settings = snapshot.items, snapshot.settings
    used = ["the weak labels"]
    if items.poll or len(items.annotators) > 1:
        used.append("each annotator's votes")
    if items.confidence is not None:
        used.append("their confidence")
    used.append("the words of the texts" if items.file.features is None else "the user's features")
    if settings.embed:
        used.append("sentence embeddings")
    yield (
        f"Using weakstrong {weakstrong.__version__}, a multinomial logistic model of the expert's "
        f"label was fitted on {', '.join(used[:-1])} and {used[-1]}."
    )
    changed = f"It changed {counted(changed_by_model(snapshot), 'weak label')} that no expert saw"
    if not settings.fewest_errors:
        changed += ", each only where that was expected to raise the classes' mean recall too"
    yield f"{changed}. No estimate uses those corrections."


def _estimation(snapshot: Snapshot, wanted: Wanted) -> Iterator[str]:
    yield (
        f"The estimates rest on {snapshot.sample.answered:,} answered draws. Each gives an "
        "unbiased label for every row: the known ones, plus the predictions of a model fitted to "
        "earlier answers only, plus the drawn item's residual divided by its probability. These "
        "are averaged over the draws. The other answers count as known, and never as a sample. "
        "A 95% interval is Student's t interval, with the variance raised by half the square of "
        "the largest error that one draw could add. It is widened by every class that a skipped "
        "item might have, and clipped to what the answers make certain. It is approximate, and is "
        "not adjusted for several comparisons or for looking repeatedly. "
        "Recall and F1 are ratios of two such estimates, whose intervals are joined by the method "
        "of Donner and Zou (2012)."
    )
    if len(snapshot.items.annotators) > 1:
        yield (
            "Two annotators are compared on the same draws, and on the rows that both labelled. "
            "One that was added or rewritten is judged only on the draws made since."
        )
    if wanted.regress or snapshot.settings.regress:
        cluster = wanted.cluster or snapshot.settings.cluster
        clustered = f", clustered by {cluster}," if cluster else ""
        yield (
            "The regression solves its estimating equation with those unbiased labels. Its "
            f"interval for the population adds the sandwich variance of the rows{clustered} "
            "to that of the draws."
        )


def _closing_check(snapshot: Snapshot) -> Iterator[str]:
    last = snapshot.verdicts[-1] if snapshot.verdicts else None
    if last is None or not last.found:
        return
    evenly = "within each label" if last.wanted.measure == RECALL else "uniformly"
    yield (
        f"For the last closing check, the labels were frozen, and {last.found.size:,} of the "
        f"unanswered rows were drawn at random, {evenly}, without replacement. Bounds are exact "
        "one-sided hypergeometric ones, with unanswered rows counted as wrong."
    )
    if last.found.recall is not None:
        yield "That on recall joins two such bounds at 97.5% each."
