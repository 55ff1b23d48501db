"""Which data sets can be built, and from which files."""

import hashlib
from pathlib import Path
from typing import Any

from weakstrong.pipeline.digest import code_digest
from weakstrong.pipeline.settings import Settings, refuse_unknown
from weakstrong.pipeline.step import step
from weakstrong.sources.catalog import DATASETS


class Supply:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.catalog = settings, dict(DATASETS)
        refuse_unknown("datasets", settings["datasets"], list(self.catalog))

    def paths(self, name: str) -> list[Path]:
        folders = [Path("data/raw"), Path(self.settings["mirror"] or "data/raw")]
        return [
            next((f / raw.name for f in folders if (f / raw.name).is_file()), folders[0] / raw.name)
            for raw in self.catalog[name].files
        ]

    def available(self, names: list[str]) -> list[str]:
        return [name for name in names if all(path.is_file() for path in self.paths(name))]

    def about(self, name: str) -> dict[str, Any]:
        keys = ("title", "simulated", "control", "query_rate", "c")
        return {"dataset": name} | {key: getattr(self.catalog[name], key) for key in keys}

    def prepare_step(self, name: str) -> str:
        dataset = self.catalog[name]
        hashes = {p.name: hashlib.sha256(p.read_bytes()).hexdigest() for p in self.paths(name)}
        same = all(hashes[raw.name] == raw.sha256 for raw in dataset.files)
        return step(
            "sources.prepare:prepare",
            reader=dataset.reader,
            reader_digest=code_digest(f"weakstrong.sources.{dataset.reader}"),
            options=dataset.options,
            about=self.about(name)
            | {"status": "ok" if same else "unverified", "raw_files": hashes},
        )
