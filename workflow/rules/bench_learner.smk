rule bench_passes:
    input:
        bench_tasks,
    output:
        "results/bench/passes.csv",
    log:
        "logs/bench/passes.log",
    conda:
        ENVIRONMENT
    threads: all_cores  # so that no other job disturbs the timing, which uses one
    resources:
        mem_mb=2500,
    params:
        step=step("bench.passes:write_passes", **pick("preset")),
    shell:
        "{params.step} --tasks {input:q} --out {output:q} --log {log:q}"


rule bench_scale:
    output:
        "results/bench/scale.csv",
    log:
        "logs/bench/scale.log",
    conda:
        ENVIRONMENT
    threads: all_cores
    resources:
        mem_mb=4000,
    params:
        step=step("bench.scale:write_scale", **pick("preset")),
    shell:
        "{params.step} --out {output:q} --log {log:q}"


rule describe_machine:
    output:
        "results/bench/machine.txt",
    log:
        "logs/bench/machine.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=200,
    params:
        step=step("bench.machine:write_machine"),
    shell:
        "{params.step} --out {output:q} --log {log:q}"
