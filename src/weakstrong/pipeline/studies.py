"""Which data sets each side study runs on, and with which settings."""

from weakstrong.online.routers.table import ROUTERS
from weakstrong.pipeline.settings import Settings
from weakstrong.pipeline.step import step
from weakstrong.pipeline.supply import Supply

STUDIES = ("sensitivity", "cost", "ablation", "threshold", "query_rules", "batch", "grid", "choice")
ON_EVERY_TASK = ("threshold", "embeddings", "choice")  # the others take one for each source
ON_CONTROLS = ("cost", "threshold", "embeddings")  # the others need a gap to show anything
REUSING = ("sensitivity", "cost", "ablation", "batch", "grid")  # share arms with the main runs
# Two stand beside the main experiment's runs, and `choice` sets a limit of its own.
ON_EVERY_ORDER = ("threshold", "embeddings", "choice")


def datasets_for(study: str, names: list[str], supply: Supply) -> list[str]:
    catalog = supply.catalog
    if study not in ON_CONTROLS:
        names = [name for name in names if not catalog[name].control] or names
    if study not in ON_EVERY_TASK:
        names = [n for n in names if catalog[n].stand_in not in set(names) - {n}]
    if supply.settings["preset"] == "quick" and study != "threshold":
        names = names[-1:]
    if study == "embeddings":
        names = [name for name in names if catalog[name].has_text]
        return names if names and supply.has_model() else []
    return names


def orders_for(name: str, supply: Supply) -> int:
    """How many stream orders a data set has. Large ones cost most, and vary least between them."""
    usual, large = supply.settings["repeats"], supply.settings["large_repeats"]
    return min(usual, large) if supply.catalog[name].is_large else usual


def study_step(study: str, name: str, supply: Supply) -> str:
    settings = supply.settings
    chosen = {key: settings[key] for key in ("seed", "seed_set")}
    chosen["repeats"] = orders_for(name, supply)
    if study not in ON_EVERY_ORDER:
        chosen["repeats"] = min(chosen["repeats"], settings["study_repeats"])
    if study in STUDIES:
        chosen["preset"] = settings["preset"]
    return step(f"experiments.studies.{study}:write", **chosen)


def collect_step(study: str) -> str:
    """Two studies have columns of their own."""
    return step(
        f"experiments.collect:collect_{study if study in ('batch', 'embeddings') else 'runs'}"
    )


def drawing_step(name: str, studies: list[str], names: list[str], supply: Supply) -> str:
    """A step that draws, told which rows its tables must have."""
    datasets = {"main": names} | {study: datasets_for(study, names, supply) for study in studies}
    return step(name, datasets=datasets, arms=asked_arms(supply.settings))


def asked_arms(settings: Settings) -> dict[str, list]:
    """The main experiment's arms, as two columns."""
    arms = [
        (router, share)
        for router in settings["routers"]
        for share in (settings["fractions"] if ROUTERS[router].takes_share else [None])
    ]
    return {"router": [arm[0] for arm in arms], "target_fraction": [arm[1] for arm in arms]}
