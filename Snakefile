"""weakstrong: from raw data to figures. docs/workflow.md lists the targets."""

from snakemake.utils import min_version

min_version("9.10")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/bench_extraction.smk"


rule all:
    default_target: True
    input:
        [],


rule trec:
    input:
        trec_tasks,
        "results/trec_counts.csv",
