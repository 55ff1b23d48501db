rule generate_archive:
    output:
        archive=temp("data/processed/bench/archive.tar.bz2"),
        judgments=temp("data/processed/bench/judgments.txt"),
    log:
        "logs/bench/generate_archive.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=400,
    params:
        step=step(
            "bench.extraction:generate_archive", scale=0.03 if settings["preset"] == "quick" else 1
        ),
    shell:
        "{params.step} --archive {output.archive:q} --judgments {output.judgments:q} --log {log:q}"


rule bench_extraction:
    input:
        archive="data/processed/bench/archive.tar.bz2",
        judgments="data/processed/bench/judgments.txt",
    output:
        "results/bench/extraction.csv",
    log:
        "logs/bench/extraction.log",
    conda:
        ENVIRONMENT
    threads: all_cores  # so that no other job disturbs the timing
    resources:
        mem_mb=1000,
    params:
        step=step("bench.extraction:measure_extraction"),
    shell:
        "{params.step} --archive {input.archive:q} --judgments {input.judgments:q}"
        " --threads {threads} --out {output:q} --log {log:q}"
