"""Systematic reviews in ASReview's format: screening by abstract against final inclusion."""

from pathlib import Path

from weakstrong.sources.items import Items, distinct
from weakstrong.sources.parsing import read_labelled

WEAK, STRONG = "label_abstract_screening", "label_included"


def read(path: Path, first_of_each_text: bool = False) -> Items:
    table = read_labelled(path, ["record_id", "title", "abstract"], {WEAK: (0, 1), STRONG: (0, 1)})
    texts = table["title"] + "\n" + table["abstract"]
    columns = table["record_id"], texts, table[WEAK] == 1, table[STRONG] == 1
    return distinct(*columns) if first_of_each_text else Items(*columns)
