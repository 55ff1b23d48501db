# weakstrong: from raw data to figures. docs/workflow.md lists the targets.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/online.smk"
include: "workflow/rules/summaries.smk"
include: "workflow/rules/figure1.smk"
include: "workflow/rules/routing.smk"
include: "workflow/rules/router.smk"
include: "workflow/rules/pool.smk"
include: "workflow/rules/teachers.smk"
include: "workflow/rules/theory.smk"
include: "workflow/rules/stress.smk"
include: "workflow/rules/audit.smk"
include: "workflow/rules/bench_learner.smk"
include: "workflow/rules/bench_teachers.smk"
include: "workflow/rules/bench_review.smk"


report: "workflow/report/front.rst"


REPLICATION_FIGURES = [
    *rules.draw_figure1.output,
    *rules.draw_differences.output,
    *rules.draw_query_rules.output,
    *TEACHER_FIGURES,
    *THEORY_FIGURES,
]


rule paper:
    input:
        "results/datasets.csv",
        runs_if_no_others,
        rules.draw_figure1.output,
        trec_figure,


rule figure1:
    input:
        rules.paper.input,
        "results/runs.csv",
        rules.draw_differences.output,
        rules.draw_sensitivity.output,
        trec_tables,


rule trec:
    input:
        trec_tasks,
        tables_if_all_trec,
        "results/trec_counts.csv",
        rules.collect_trec.output,
        rules.draw_trec.output,


rule bench:
    input:
        expand("results/bench/{name}.csv", name=["passes", "scale", "teachers", "review"]),
        "results/bench/machine.txt",


rule replication:
    default_target: True
    input:
        rules.paper.input,
        runs_if_routers_named,
        REPLICATION_FIGURES,
        rules.audit.input,


rule all:
    input:
        rules.replication.input,
        rules.figure1.input,
        rules.router.input,
        rules.pool.input,


include: "workflow/rules/publish.smk"
