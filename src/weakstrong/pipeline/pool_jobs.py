"""Which tasks the review's experiments run on, and with which settings."""

from importlib.util import find_spec

from weakstrong.pipeline.step import step
from weakstrong.pipeline.supply import Supply
from weakstrong.sources.task import EMBEDDED, WORDS

IN_ALL = ("methods", "ablation", "safety", "recall", "given", "classifier")
SLOW = ("coverage", "declared", "errors_left", "forecast")
ON_WORDS_ALONE = ("ablation", "safety", "given", *SLOW)
# Each study's outside rival, which is an optional dependency.
RIVALS = {"methods": "cleanlab", "coverage": "ppi_py", "declared": "ppi_py"}
INSTALL = 'In the checkout, pip install ".[rivals]" adds it.'
COVERAGE_SEEDS, PILOTS = 300, 20
SAFETY_TIMES = 4  # as many seeds as the other studies have, since harm comes from rare reviews


def tasks_for(study: str, supply: Supply) -> list[str]:
    """As `features/dataset`. Simulated labels are used only where there are no real ones."""
    names = supply.available(supply.pool_names())
    names = [name for name in names if not supply.catalog[name].simulated] or names
    if study in SLOW:  # they are about the method, and would take hours on TREC
        names = [name for name in names if not supply.is_trec(name)]
    if study == "declared":  # its questions are about columns that only the built-in files have
        names = [name for name in names if not supply.catalog[name].own_files]
    with_text = [name for name in names if supply.catalog[name].has_text]
    tasks = [f"{WORDS}/{name}" for name in names]
    if with_text and study not in ON_WORDS_ALONE and supply.has_model():
        tasks += [f"{EMBEDDED}/{name}" for name in with_text]
    return tasks


def lacking_rivals() -> list[str]:
    return [name for name in dict.fromkeys(RIVALS.values()) if not find_spec(name)]


def rivals_notice(outputs: set[str]) -> str:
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
        more = dict.fromkeys(SLOW, COVERAGE_SEEDS) | {"forecast": PILOTS}
        more |= dict.fromkeys(("safety", "recall", "given"), SAFETY_TIMES * repeats)
        repeats = more.get(study, repeats)
    rival = {"with_rival": RIVALS[study] not in lacking_rivals()} if study in RIVALS else {}
    return step(f"experiments.pool.{study}:write", seed=settings["seed"], repeats=repeats, **rival)
