"""A methods paragraph that says what this review did, and no more."""

from collections import Counter

import weakstrong
from weakstrong.pool.goals import UNIFORM_PART
from weakstrong.pool.questions import CHECK, GIVEN, OLD_DRAW, PICKED, PILOT, UNIFORM, WEIGHTED
from weakstrong.review.coverage import EARLIER
from weakstrong.review.standing import Standing

HOW_CHOSEN = {
    GIVEN: "existed beforehand",
    PILOT: "are of a random pilot",
    PICKED: "were picked by the model",
    UNIFORM: "were drawn uniformly from the rows not yet seen",
    OLD_DRAW: "were drawn uniformly from the unseen rows that have a weak label",
    WEIGHTED: f"were drawn with known chances, {UNIFORM_PART:.0%} uniform and the rest in "
    "proportion to the model's uncertainty",
    EARLIER: "were drawn before the file changed, and count only as known",
    CHECK: "belong to a closing check",
}


def methods(standing: Standing) -> str:
    review, session = standing.review, standing.session
    reasons = Counter(one.reason for one in session.method.questions if one.label >= 0)
    chosen = "; ".join(f"{n:,} {HOW_CHOSEN.get(why, why)}" for why, n in reasons.items())
    items, annotators = len(session.method.open), review.pool.annotators
    used = ["the weak labels", *["their confidence"] * (review.pool.confidence is not None)]
    used.append("the user's features" if review.encoder.own_columns else "the words of the texts")
    used += ["sentence embeddings"] * bool(review.settings["embed"])
    experts = sorted({one.expert for one in session.answers if one.expert})
    named = f" ({', '.join(experts)})" if experts else ""
    answered = sum(draw.label >= 0 for draw in standing.draws)
    sentences = [
        f"The file has {standing.rows:,} rows"
        + f", which are {items:,} distinct items" * (items < standing.rows)
        + f", with weak labels from {', '.join(annotators)}.",
        f"The expert{named} gave {reasons.total():,} labels" + f": {chosen}" * bool(chosen) + ".",
        f"Another {session.skipped:,} items were skipped." * bool(session.skipped),
        "These labels are taken as the truth.",
        f"Using weakstrong {weakstrong.__version__}, a multinomial logistic model of the expert's "
        f"label was fitted on {', '.join(used[:-1])} and {used[-1]}.",
        f"It changed {standing.changed_by_model:,} weak labels that the expert did not see"
        + ", each only where that was expected to raise the classes' mean recall too"
        * (not session.method.fewest_errors)
        + ".",
        f"Shares and error rates rest on {answered:,} answered draws. Each gives an unbiased "
        "estimate: the known labels, plus the predictions of a model fitted to earlier answers "
        "only, plus the drawn item's residual divided by its chance. The estimate is their "
        "weighted mean. The other answers count as known, and never as a sample.",
        "A 95% interval is Student's t interval, widened by one unseen error of the largest "
        "possible weight and by every class that a skipped item might have, and clipped to what "
        "the answers make certain. It is approximate, and is not adjusted for several comparisons "
        "or for looking repeatedly.",
    ]
    if found := standing.bounds:
        sentences.append(
            f"The labels were then frozen, and {found.size:,} of the unanswered rows were drawn "
            "uniformly without replacement. The bound on the errors is the exact one-sided "
            "hypergeometric bound, with unanswered rows counted as wrong."
            + " The bound on recall joins two such bounds at 97.5% each."
            * (found.recall is not None)
        )
    return " ".join(filter(None, sentences))
