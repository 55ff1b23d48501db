"""TREC 2010 Legal's relevance judgments, and the counts that are known about them."""

from collections import Counter
from pathlib import Path

from weakstrong.errors import InputError

Judgments = dict[int, dict[str, int]]  # topic -> id -> 1, 0, or negative for not assessable

TOPICS = (301, 302, 303, 304)
# From the track overview (Cormack, Grossman, Hedin and Oard), by the end of the file's name.
_DOCUMENTS, _MESSAGES = (11_166, 12_280, 11_376, 11_509), (5_842, 5_779, 7_120, 6_766)
OVERVIEW: dict[str, dict[str, tuple[int, ...]]] = {
    "doc_pre.txt": {"rows": _DOCUMENTS},
    "doc_post.txt": {"rows": _DOCUMENTS},
    "msg_pre.txt": {"rows": _MESSAGES, "relevant": (843, 192, 1_263)},
    "msg_post.txt": {"rows": _MESSAGES, "relevant": (826, 184, 1_090, 941)},
}
# One third party's tallies of the documents. A difference is reported, and stops nothing.
TALLIES = {
    "finally relevant": (1_714, 326, 1_809, 1_220),
    "finally not assessable": (580, 290, 594, 1_144),
    "changed between 0 and 1": (375, 208, 522, 276),
}


def read_judgments(path: Path) -> Judgments:
    judgments: Judgments = {}
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for number, line in enumerate(lines, 1):
        match line.split():
            case []:
                continue
            case [topic, _, item, "1" | "0" | "-1" | "-2" as label, _] if topic.isdecimal():
                if judgments.setdefault(int(topic), {}).setdefault(item, int(label)) != int(label):
                    raise InputError(f"line {number} contradicts an earlier judgment of {item}")
            case _:
                raise InputError(
                    f"line {number} is not 'topic, 0, id, judgment from -2 to 1, probability'"
                )
    if not judgments:
        raise InputError("it has no judgments")
    return judgments


def differences_from_overview(name: str, judgments: Judgments) -> list[str]:
    differences = []
    for what, known in OVERVIEW[name.removeprefix("qrel_leg_int_2010_")].items():
        for topic, expected in zip(TOPICS, known, strict=False):
            labels = Counter(judgments.get(topic, {}).values())
            found = labels.total() if what == "rows" else labels[1]
            if found != expected:
                differences.append(f"topic {topic} has {found:,} {what}, not {expected:,}")
    return differences


def differences_from_tallies(topic: int, first: dict[str, int], final: dict[str, int]) -> list[str]:
    ours = (
        sum(label == 1 for label in final.values()),
        sum(label < 0 for label in final.values()),
        sum({label, first.get(item)} == {0, 1} for item, label in final.items()),
    )
    theirs = {what: known[TOPICS.index(topic)] for what, known in TALLIES.items()}
    return [
        f"{found:,} {what}, not {expected:,}"
        for found, (what, expected) in zip(ours, theirs.items(), strict=True)
        if found != expected
    ]


def message_of(item: str) -> str:
    """The id of a message, from its own or an attachment's.

    >>> message_of("3.17.ABC.74")
    '3.17.ABC'
    """
    return ".".join(item.split(".", 3)[:3])
