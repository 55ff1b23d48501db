from types import SimpleNamespace

from weakstrong.pipeline.manifest import recorded_settings
from weakstrong.pipeline.digest import code_digest, package_digest
from weakstrong.pipeline.full_run import require_all_data, require_full_settings

REPLAYABLE_STUDIES = ["sensitivity", "cost", "ablation", "query_rules", "grid"]
RUN_TABLES = ["results/runs.csv", *expand("results/studies/{s}.csv", s=REPLAYABLE_STUDIES)]
RUN_SUMMARIES = [
    "results/summary.csv",
    *expand("results/studies/{s}_summary.csv", s=REPLAYABLE_STUDIES),
]
CLAIM_TABLES = ["results/datasets.csv", *RUN_TABLES, *TEACHER_TABLES, *THEORY_TABLES]
PUBLISHED_TABLES = expand("results/{name}.csv", name=["headline", "cost", "grid", "embeddings"])
PUBLISHED_TABLES += POOL_TABLES
NOTEBOOKS = ["1-data", "2-one-run", "3-claims", "4-weak-teachers", "5-errors"]
NOTEBOOK_IMPORTS = [
    "experiments.replay",
    "experiments.teachers.methods",
    "reporting.teachers.worlds",
]


def in_audit(path, caption, label, category=VERDICTS_CATEGORY):
    return report(path, caption_file(caption), category, labels={"page": label})


def all_run_parts(wildcards):
    lists = [study_parts(SimpleNamespace(study=study)) for study in REPLAYABLE_STUDIES]
    return available_runs(wildcards) + [part for parts in lists for part in parts]


def available_tasks(wildcards):
    return expand("data/processed/{dataset}.npz", dataset=available_datasets())


def traced_table(wildcards):
    return f"results/{'' if wildcards.table == 'runs' else 'studies/'}{wildcards.table}.csv"


def manifest_step(wildcards):
    chosen = {"settings": recorded_settings(settings), "code": package_digest()}
    orders = {name: studies.orders_for(name, supply) for name in supply.online_names()}
    return step("pipeline.manifest:write_manifest", orders=orders, **chosen)


def notebooks_step(wildcards):
    digests = [code_digest(f"weakstrong.{module}") for module in NOTEBOOK_IMPORTS]
    return step("reporting.notebooks:run_notebooks", imported=digests)


def full_run(wildcards):
    """Refuses while the jobs are being planned, before any of them has run."""
    with stopping():
        require_full_settings(settings, PROJECT)
        require_all_data(settings, supply.available(settings["datasets"]), supply.has_model())
    return []
