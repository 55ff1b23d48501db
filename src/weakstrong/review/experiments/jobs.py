"""Which tasks the review's experiments run on, and with which settings."""

from importlib.util import find_spec
from typing import Any

from weakstrong.common.jobs.data_steps import files_of, options_of
from weakstrong.common.jobs.digest import code_digest
from weakstrong.common.jobs.ending import Made
from weakstrong.common.jobs.step import step
from weakstrong.common.jobs.supply import Supply
from weakstrong.errors import InputError
from weakstrong.files import sha256
from weakstrong.sources.dataset import Split
from weakstrong.sources.task import EMBEDDED, WORDS

IN_ALL = ("methods", "safety", "recall")
SLOW = ("coverage", "declared", "errors_left")
ON_WORDS_ALONE = ("safety", *SLOW)
# Each study's outside rival, which is an optional dependency.
RIVALS = {"methods": "cleanlab", "coverage": "ppi_py", "declared": "ppi_py"}
INSTALL = 'In the checkout, pip install ".[rivals]" adds it.'
# 200 seeds tell a coverage of 95% from one of 91%. Under skips and growth, intervals are so wide
# that half as many do.
SEEDS = {"coverage": 200, "declared": 200, "errors_left": 100}
SAFETY_TIMES = 4  # as many seeds as the other studies have, since harm comes from rare reviews


def pool_names(supply: Supply) -> list[str]:
    """Four-class news stands for the news tasks."""
    catalog, names = supply.catalog, supply.settings["datasets"]
    whole = {catalog[name].source for name in names if not catalog[name].is_online}
    names = [n for n in names if not (catalog[n].stand_in and catalog[n].source in whole)]
    return names[-1:] if supply.settings["preset"] == "quick" else names


def prepare_step(supply: Supply, name: str, features: str) -> str:
    dataset = supply.catalog[name]
    paths, verified = files_of(supply, name, with_model=features == EMBEDDED)
    reader, options = dataset.module, options_of(supply, name)
    if dataset.own_files:
        reader = "weakstrong.review.experiments.custom"
    elif dataset.pool:
        reader, options = "weakstrong.sources.pools", dict(dataset.pool)
    about = {key: dataset.about(name)[key] for key in ("dataset", "title", "simulated", "split")}
    return step(
        "weakstrong.review.experiments.prepare:prepare",
        reader=reader,
        identity=[code_digest(reader), *map(sha256, paths)],
        options=options,
        about=about | {"features": features},
        verified=verified,
    )


def require_inputs(supply: Supply) -> None:
    """For `publish`."""
    supply.require_all(pool_names(supply))
    if rivals := lacking_rivals():
        raise InputError(f"`publish` needs {' and '.join(rivals)}. {INSTALL}")
    supply.model_paths()


def tasks_for(study: str, supply: Supply) -> list[str]:
    """As `features/dataset`. Simulated labels are used only where there are no real ones."""
    names = supply.available(pool_names(supply))
    names = [name for name in names if not supply.catalog[name].simulated] or names
    if study in SLOW:  # they are about the method, and would take hours on TREC
        names = [name for name in names if not supply.is_trec(name)]
    if study == "declared":  # its questions are about columns that only the built-in files have
        names = [name for name in names if not supply.catalog[name].own_files]
    with_text = [name for name in names if supply.catalog[name].has_text]
    # The sentence model is English, and a third of the test set is not.
    with_text = [name for name in with_text if supply.catalog[name].split != Split.TEST]
    tasks = [f"{WORDS}/{name}" for name in names]
    if with_text and study not in ON_WORDS_ALONE and supply.has_model():
        tasks += [f"{EMBEDDED}/{name}" for name in with_text]
    return tasks


def lacking_rivals() -> list[str]:
    return [name for name in dict.fromkeys(RIVALS.values()) if not find_spec(name)]


def rivals_notice(outputs: Made) -> str:
    lacking = {
        name: None
        for study, name in RIVALS.items()
        if f"results/pool/{study}_summary.csv" in outputs and name in lacking_rivals()
    }
    return f"\nLeft out: the rival {' and '.join(lacking)}. {INSTALL}\n" if lacking else ""


def study_step(study: str, supply: Supply) -> str:
    settings = supply.settings
    repeats = min(settings["repeats"], settings["pool_repeats"])
    if settings["preset"] != "quick":
        if study in SLOW:
            repeats = SEEDS[study]
        elif study in ("safety", "recall"):
            repeats *= SAFETY_TIMES
    arguments: dict[str, Any] = {"seed": settings["seed"], "repeats": repeats}
    if study in RIVALS:
        arguments["with_rival"] = RIVALS[study] not in lacking_rivals()
    return step(f"weakstrong.review.experiments.{study}:write", **arguments)
