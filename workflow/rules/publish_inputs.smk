from weakstrong.pipeline.full_run import require_full_settings, require_inputs

# Of the simulations, the tables on which a verdict or a number in the manual rests.
EVIDENCE = {
    "teachers": """methods definition4 mildness lemma1 lemma2 lemma3 lemma5
        theorem1 theorem2 corollary1 any_teacher budgets budgets_summary""",
    "theory": "runs gain disagreement bias equation8",
}


def replication_files(wildcards):
    return [
        "results/manifest.json",
        "results/datasets.csv",
        *available_trec_counts(wildcards),
        *rules.collect_paper.output,
        *STUDY_TABLES,
        *(f"results/{paper}/{n}.csv" for paper, names in EVIDENCE.items() for n in names.split()),
        *rules.check_runs.output,
        *rules.judge_claims.output,
        *REPLICATION_FIGURES,
        *trec_figure(wildcards),
    ]


PARTS = {
    "replication": replication_files,
    "router": lambda _: [*rules.router.input, STRESS_TABLES[1], "results/stress_manifest.json"],
    "review": lambda _: [*rules.pool.input, *rules.estimates.input],
    "bench": lambda _: rules.bench.input,
    "times": lambda _: rules.sum_times.output,
}


def to_publish(*parts):
    """Refuses while the jobs are being planned, before any of them has run."""

    @stopping()
    def files(wildcards):
        require_full_settings(settings, PROJECT)
        require_inputs(parts, supply)
        needed = [path for part in parts for path in PARTS[part](wildcards)]
        return needed + ["results/paper/runs.csv"] * ("router" in parts)

    return files


def publish_step(*parts):
    def command(wildcards):
        files = {part: list(map(str, PARTS[part](wildcards))) for part in parts}
        return step("reporting.publish:publish", parts=files)

    return command
