from types import SimpleNamespace

from weakstrong.pipeline.digest import code_digest, package_digest
from weakstrong.pipeline.manifest import recorded_settings

STUDY_TABLES = expand("results/studies/{study}.csv", study=studies.OF_THE_REPLICATION)
CLAIM_TABLES = [
    "results/datasets.csv",
    "results/paper/runs.csv",
    *STUDY_TABLES,
    *TEACHER_TABLES,
    *THEORY_TABLES,
]
# Each of these targets has a manifest of its own.
OTHER_TABLES = {
    "router": ROUTER_TABLES + expand("results/studies/{study}.csv", study=ROUTER_STUDIES),
    "stress": STRESS_TABLES,
    "pool": POOL_TABLES,
    "estimates": ESTIMATE_SUMMARIES,
}
TRACED_TABLES = {"runs": "runs", "paper": "paper/runs"} | {
    study: f"studies/{study}" for study in (*studies.OF_THE_REPLICATION, *ROUTER_STUDIES)
}
NOTEBOOKS = ["1-data", "2-one-run", "3-claims", "4-weak-teachers", "5-errors"]
NOTEBOOK_IMPORTS = [
    "experiments.replay",
    "experiments.teachers.methods",
    "pipeline.at_hand",
    "reporting.teachers.worlds",
]


def in_audit(path, caption, label, category=VERDICTS_CATEGORY):
    return report(path, caption_file(caption), category, labels={"page": label})


def runs_to_check(folder, main_parts, side_studies):
    """The main experiment's table in that folder, and those of the studies."""

    def files(wildcards):
        stems = [f"results/studies/{study}" for study in side_studies]
        parts = [study_parts(SimpleNamespace(study=study)) for study in side_studies]
        return {
            "tables": [f"results/{folder}runs.csv", *(f"{stem}.csv" for stem in stems)],
            "summaries": [f"results/{folder}summary.csv", *(f"{s}_summary.csv" for s in stems)],
            "parts": sum(parts, main_parts(wildcards)),
        }

    return files


def replication_tables(wildcards):
    return [
        *CLAIM_TABLES,
        *available_trec_counts(wildcards),
        "results/paper/summary.csv",
        *(table.replace(".csv", "_summary.csv") for table in STUDY_TABLES),
        *rules.check_runs.output,
        *rules.judge_claims.output,
    ]


def traced_table(wildcards):
    return f"results/{TRACED_TABLES[wildcards.table]}.csv"


def manifest_cards(wildcards):
    return available_cards(wildcards) if wildcards.target == "router" else []


def manifest_tables(wildcards):
    return OTHER_TABLES[wildcards.target]


def manifest_step(wildcards):
    chosen = {"settings": recorded_settings(settings), "code": package_digest()}
    orders = {name: studies.orders_for(name, supply) for name in supply.online_names()}
    return step("pipeline.manifest:write_manifest", orders=orders, **chosen)


def notebooks_step(wildcards):
    digests = [code_digest(f"weakstrong.{module}") for module in NOTEBOOK_IMPORTS]
    return step("reporting.notebooks:run_notebooks", imported=digests)
