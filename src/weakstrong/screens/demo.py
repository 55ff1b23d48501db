"""`weakstrong demo`: a review of made-up messages, for someone with no file at hand."""

import csv
import io
from itertools import product
from pathlib import Path

from weakstrong.files import write_text
from weakstrong.screens.commands import review
from weakstrong.seeds import rng_for

FOLDER = Path("weakstrong-demo")
BUDGET = 60
WRONG = 0.15  # of the made-up weak labels
GOODS = ["kettle", "desk lamp", "rucksack", "radio", "toaster", "tent", "bicycle pump", "blender"]
OPENINGS = ["Hello.", "Good morning.", "I am writing for the second time.", "A quick question."]
CLOSINGS = [
    "Please let me know what to do next.",
    "Thank you for your help.",
    "I need it by Friday.",
]
MESSAGES = {
    "billing": [
        "My card was charged twice for the {}.",
        "The invoice for the {} shows a higher price than your website did.",
        "I sent the {} back three weeks ago, and the refund has still not arrived.",
        "The discount code was not taken off when I paid for the {}.",
    ],
    "delivery": [
        "The tracking page says that my {} was delivered, but nothing came.",
        "Could you send the {} to my office instead of my home?",
        "I paid for next-day shipping, and the {} has not left your warehouse.",
        "The courier left the {} with a neighbour whom I cannot find.",
    ],
    "fault": [
        "The {} stopped working after two days.",
        "The parcel came on time, but the {} inside it is cracked.",
        "A part of the {} came loose the first time that I used it.",
        "For that price I expected better: the {} already has a split seam.",
    ],
}
CODEBOOK = """\
These messages and their weak labels are made up, to try the review.

billing: charges, invoices and refunds.

delivery: where a parcel is, and when it will come.

fault: the product is broken, or does not work.
"""


def demo(budget: int | None = None) -> None:
    file, codebook = FOLDER / "made-up-messages.csv", FOLDER / "codebook.txt"
    for path, content in ((file, _messages()), (codebook, CODEBOOK)):
        if not path.exists():
            write_text(content, path)
    print(f"The messages and their weak labels are made up. All is kept in {FOLDER}.")
    state = FOLDER / "review.sqlite"
    review(
        file, state, browser=True, codebook=codebook, text=["message"], weak=["weak"],
        budget=BUDGET if budget is None and not state.exists() else budget,
        question="What is this made-up message to a shop about?",
    )  # fmt: skip


def _messages() -> str:
    rng, names, rows = rng_for("demo"), list(MESSAGES), []
    for name, goods, opening, closing in product(names, GOODS, OPENINGS, CLOSINGS):
        for body in rng.choice(MESSAGES[name], 2, replace=False):
            weak = (
                rng.choice([one for one in names if one != name]) if rng.random() < WRONG else name
            )
            rows.append((f"{opening} {body.format(goods)} {closing}", weak))
    lines = io.StringIO()
    shuffled = (rows[place] for place in rng.permutation(len(rows)))
    csv.writer(lines, lineterminator="\n").writerows([("message", "weak"), *shuffled])
    return lines.getvalue()
