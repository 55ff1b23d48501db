# The replication's targets. docs/replication/workflow.md lists them.


include: "online.smk"
include: "summaries.smk"
include: "figure1.smk"
include: "teachers.smk"
include: "real_teachers.smk"
include: "answers.smk"
include: "theory.smk"
include: "stress.smk"
include: "audit.smk"


REPLICATION_FIGURES = [
    *rules.draw_figure1.output,
    *rules.draw_four_panels.output,
    *ANSWER_FIGURES["forest"],
    *rules.draw_differences.output,
    *rules.draw_query_rules.output,
    *TEACHER_FIGURES,
    *ANSWER_FIGURES["real_teachers"],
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
        rules.draw_forest.output,
        rules.draw_comparison.output,
        rules.draw_sensitivity.output,
        trec_tables,


rule real_teachers:
    input:
        rules.draw_real_teachers.output,


rule router:
    input:
        rules.draw_ablation.output,
        rules.draw_equal_cost.output,
        rules.check_router_runs.output,
        rules.join_answers.output,


rule trec:
    input:
        trec_tasks,
        tables_if_all_trec,
        "results/trec_counts.csv",
        rules.collect_trec.output,
        rules.draw_trec.output,


include: "publish.smk"


IN_ALL += [*rules.figure1.input, *rules.router.input]
MANIFESTS["stress"] = STRESS_TABLES
MANIFESTS["sensitivity"] = SENSITIVITY_TABLES
ending.say(jobs.found, watching=[jobs.FINDINGS])
ending.recommend(
    {
        "figures/figure1_trec.png": "Figure 1, on the paper's data",
        "figures/figure1.png": "Figure 1, on other data",
        "figures/forest.png": "the paper's router against random checks, on every source",
        "figures/equal_cost.png": "what a budget should buy",
        "results/claims.html": "each claim of the papers, with its verdict",
    }
)
