rule bench_review:
    output:
        "results/bench/review.csv",
    log:
        "logs/bench/review.log",
    conda:
        ENVIRONMENT
    threads: all_cores  # so that no other job disturbs the timing
    resources:
        mem_mb=2000,
    params:
        step=step(
            "bench.review:measure_review",
            rows=5_000 if settings["preset"] == "quick" else 100_000,
            answers=200 if settings["preset"] == "quick" else 2_000,
            kills=6 if settings["preset"] == "quick" else 200,
        ),
    shell:
        "{params.step} --out {output:q} --log {log:q}"
