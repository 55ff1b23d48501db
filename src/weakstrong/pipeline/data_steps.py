"""The commands of the steps that read raw files.

Each holds its files' hashes, so that another file reruns the step whatever its date.
"""

from weakstrong.files import sha256
from weakstrong.pipeline.digest import code_digest
from weakstrong.pipeline.step import step
from weakstrong.pipeline.supply import Supply
from weakstrong.sources.catalog import TREC_ARCHIVE, TREC_JUDGMENTS
from weakstrong.sources.task import EMBEDDED


def prepare_step(supply: Supply, name: str, both: bool = False) -> str:
    """`both` asks for the task on words and with embeddings, whatever `features` says."""
    dataset = supply.catalog[name]
    found = [supply.found[raw] for raw in supply.needs(name) if raw != TREC_ARCHIVE]
    paths = [*dataset.own_files, *(file.path for file in found)]
    if both or supply.embeds(name):
        paths += supply.model_paths()
    about = dataset.about(name) | {
        "status": "ok" if all(file.verified for file in found) else "unverified",
        "raw_files": {path.name: sha256(path) for path in paths},
    }
    options = dict(dataset.options)
    if supply.is_trec(name):
        options |= {key: supply.settings[key] for key in ("trec", "verify_sources")}
    return step(
        "pipeline.prepare:prepare" + "_both" * both,
        reader=dataset.module,
        reader_digest=code_digest(f"weakstrong.{dataset.module}"),
        options=options,
        about=about,
    )


def pool_step(supply: Supply, name: str, features: str) -> str:
    dataset = supply.catalog[name]
    found = [supply.found[raw] for raw in supply.needs(name) if raw != TREC_ARCHIVE]
    paths = [*dataset.own_files, *(file.path for file in found)]
    paths += supply.model_paths() if features == EMBEDDED else []
    reader = "sources.pools" if dataset.pool else dataset.module
    options = dict(dataset.pool or dataset.options)
    if supply.is_trec(name):
        options |= {key: supply.settings[key] for key in ("trec", "verify_sources")}
    about = {
        key: dataset.about(name)[key] for key in ("dataset", "title", "simulated", "design_task")
    }
    return step(
        "pipeline.prepare_pool:prepare",
        reader=reader,
        identity=[code_digest(f"weakstrong.{reader}"), *map(sha256, paths)],
        options=options,
        about=about | {"features": features},
        verified=all(file.verified for file in found),
    )


def extract_step(supply: Supply) -> str:
    files = supply.trec_files()
    identity = [files["archive"].stat().st_size, *map(sha256, files["judgments"])]
    return step("sources.extract:extract", identity=identity)


def count_step(supply: Supply) -> str:
    verified = {
        level: all(supply.found[raw].verified for raw in TREC_JUDGMENTS[level])
        for level in supply.trec_levels()
    }
    topics = [supply.catalog[name].options["topic"] for name in supply.trec_names()]
    trec = supply.settings["trec"]
    return step("sources.trec_counts:write_counts", topics=topics, trec=trec, verified=verified)
