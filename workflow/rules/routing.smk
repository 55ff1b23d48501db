# When does the paper's router pay? Real texts with simulated annotators, and the real tasks' places.

ROUTING_TABLES = expand(
    "results/routing/{name}.csv", name=["runs", "kinds", "pilots", "tasks", "forecast"]
)
ROUTING_FIGURE = figure_files("routing", "routing", OUR_WORK)


rule simulate_routing:
    input:
        "data/processed/{dataset}.npz",
    output:
        "results/parts/{dataset}/routing.csv",
    log:
        "logs/simulate_routing/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
    params:
        step=step(
            "experiments.routing.simulation:write", **pick("seed", "seed_set", "repeats", "preset")
        ),
    shell:
        "{params.step} --task {input:q} --out {output:q} --log {log:q}"


rule forecast_routing:
    input:
        parts=routing_parts,
        tasks=available_tasks,
        cards=available_cards,
        observed="results/baselines_summary.csv",
    output:
        ROUTING_TABLES,
    log:
        "logs/forecast_routing.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1000,
    params:
        step=step("experiments.routing.forecast:write", **pick("seed", "repeats")),
    shell:
        "{params.step} --parts {input.parts:q} --tasks {input.tasks:q} --cards {input.cards:q}"
        " --observed {input.observed:q} --out {output:q} --log {log:q}"


rule draw_routing:
    input:
        ROUTING_TABLES,
    output:
        ROUTING_FIGURE,
    log:
        "logs/draw_routing.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=400,
    params:
        step=step("reporting.routing:draw"),
    shell:
        "{params.step} --tables {input:q} --out {output:q} --log {log:q}"
