BEYOND_FIGURES = [
    *figure_files("gap_by_rate", "gap_by_rate", ONLINE_PAPER, "All data sets"),
    *figure_files("query_rules", "query_rules", ONLINE_PAPER, "All data sets"),
    *figure_files("comparison", "comparison", OUR_WORK),
    *figure_files("average_precision", "average_precision", OUR_WORK),
    *figure_files("detection", "detection", OUR_WORK),
    *figure_files("cost", "cost", OUR_WORK),
    *figure_files("cost_by_ratio", "cost", OUR_WORK),
    *figure_files("ablation", "ablation", OUR_WORK),
    *figure_files("two_papers", "two_papers", OUR_WORK),
]
BEYOND_OUTPUTS = [*BEYOND_FIGURES, "results/headline.csv"]


rule compare_costs:
    input:
        runs="results/runs.csv",
        cost_runs="results/studies/cost.csv",
        cards=available_cards,
    output:
        cost="results/cost.csv",
        gap="results/gap_by_rate.csv",
        recovered="results/headline.csv",
    log:
        "logs/compare_costs.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=400,
    params:
        step=step("experiments.collect:compare_costs"),
    shell:
        "{params.step} --runs {input.runs:q} --cost-runs {input.cost_runs:q}"
        " --cards {input.cards:q} --cost {output.cost:q} --gap {output.gap:q}"
        " --recovered {output.recovered:q} --log {log:q}"


rule draw_beyond:
    input:
        expand("results/{name}.csv", name=["summary", "cost", "gap_by_rate"]),
        expand(
            "results/studies/{study}_summary.csv",
            study=["threshold", "ablation", "query_rules", "batch"],
        ),
    output:
        BEYOND_FIGURES,
    log:
        "logs/draw_beyond.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
    params:
        step=step("reporting.beyond:draw"),
    shell:
        "{params.step} --tables {input:q} --out {output:q} --log {log:q}"
