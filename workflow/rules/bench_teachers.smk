rule bench_teachers:
    output:
        "results/bench/teachers.csv",
    log:
        "logs/bench/teachers.log",
    conda:
        ENVIRONMENT
    threads: all_cores  # so that no other job disturbs the timing
    resources:
        mem_mb=800,
    params:
        step=step("bench.teachers:write_benchmark"),
    shell:
        "{params.step} --out {output:q} --log {log:q}"
