"""Which data sets can be built, from which files, and what to say about the others."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from weakstrong.errors import InputError
from weakstrong.files import sha256
from weakstrong.pipeline.digest import code_digest
from weakstrong.pipeline.raw_store import RAW, RawStore
from weakstrong.pipeline.settings import Settings, refuse_unknown
from weakstrong.pipeline.step import step
from weakstrong.sources.catalog import (
    DATASETS,
    TREC_ARCHIVE,
    TREC_JUDGMENTS,
    Dataset,
    RawFile,
    custom_datasets,
)


@contextmanager
def stopping() -> Iterator[None]:
    """End the run on an InputError in an input function, with its message alone.

    Snakemake would add a traceback or, if an earlier run left the job's output, go on with that.
    """
    try:
        yield
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit("Interrupted. The next run fetches what is still missing.") from None


class Supply:
    """The data sets of one run. Files are looked for only when a method needs them."""

    def __init__(
        self,
        settings: Settings,
        may_fetch: Callable[[], bool],
        catalog: dict[str, Dataset] = DATASETS,
    ) -> None:
        catalog = catalog | custom_datasets(settings["custom_datasets"])
        refuse_unknown("datasets", settings["datasets"], list(catalog))
        self.settings, self.catalog = settings, catalog
        self._store = RawStore(settings, may_fetch)
        self._left_out: list[str] = []

    def available(self, names: list[str] | None = None) -> list[str]:
        """Those of `names`, or of the `datasets` setting, that can be built."""
        names = names or self.settings["datasets"]
        self._left_out = self._lacking(names)
        return [name for name in names if name not in self._left_out]

    def require(self, names: list[str]) -> list[str]:
        if lacking := self._lacking(names):
            self._left_out = []  # the error says it all
            raise InputError(f"Raw files are missing.\n{self._explain(lacking)}")
        return names

    def notice(self) -> str:
        """What `available` left out, if anything, and how to supply it."""
        if not self._left_out:
            return ""
        return f"\nLeft out: {', '.join(self._left_out)}.\n{self._explain(self._left_out)}\n"

    def is_trec(self, name: str) -> bool:
        return self.catalog[name].reader == "trec"

    def trec_names(self) -> list[str]:
        return list(filter(self.is_trec, self.settings["datasets"])) or ["trec301", "trec303"]

    def pattern(self, trec: bool) -> str:
        """A wildcard constraint for TREC's names, or for the others."""
        return "|".join(re.escape(name) for name in self.catalog if self.is_trec(name) == trec)

    def paths(self, name: str) -> list[Path]:
        self.require([name])
        own = self.catalog[name].own_files
        for path in own:
            if not path.is_file():
                raise InputError(f"Setting 'custom_datasets.{name}': there is no file {path}.")
        return [*own, *(self._store.found[raw].path for raw in self._needs(name))]

    def trec_files(self) -> dict[str, Any]:
        """The archive, and the judgments of each level that has both of its files."""
        archive = self.paths(self.trec_names()[0])[0]
        files = [raw for level in self._trec_levels() for raw in TREC_JUDGMENTS[level]]
        return {"archive": archive, "judgments": [self._store.found[raw].path for raw in files]}

    def about(self, name: str) -> dict[str, Any]:
        keys = ("title", "simulated", "control", "query_rate", "c")
        return {"dataset": name} | {key: getattr(self.catalog[name], key) for key in keys}

    def prepare_step(self, name: str) -> str:
        """The command has the files' hashes, so that another file reruns it whatever its date."""
        dataset = self.catalog[name]
        found = [self._store.found[raw] for raw in self._needs(name) if raw != TREC_ARCHIVE]
        paths = [*dataset.own_files, *(file.path for file in found)]
        about = self.about(name) | {
            "status": "ok" if all(file.verified for file in found) else "unverified",
            "raw_files": {path.name: sha256(path) for path in paths},
        }
        if self.is_trec(name):
            chosen = {key: self.settings[key] for key in ("trec", "verify_sources")}
            return step("sources.trec:prepare_topic", about=about, **dataset.options, **chosen)
        return step(
            "sources.prepare:prepare",
            reader=dataset.reader,
            reader_digest=code_digest(f"weakstrong.sources.{dataset.reader}"),
            options=dataset.options,
            about=about,
        )

    def extract_step(self) -> str:
        files = self.trec_files()
        identity = [files["archive"].stat().st_size, *map(sha256, files["judgments"])]
        return step("sources.extract:extract", identity=identity)

    def count_step(self) -> str:
        verified = {
            level: all(self._store.found[raw].verified for raw in TREC_JUDGMENTS[level])
            for level in self._trec_levels()
        }
        topics = [self.catalog[name].options["topic"] for name in self.trec_names()]
        trec = self.settings["trec"]
        return step("sources.trec_counts:write_counts", topics=topics, trec=trec, verified=verified)

    def _trec_levels(self) -> list[str]:
        found = self._store.found.keys()
        return sorted(level for level, pair in TREC_JUDGMENTS.items() if found >= set(pair))

    def _needs(self, name: str) -> tuple[RawFile, ...]:
        judgments = TREC_JUDGMENTS[self.settings["trec"]["level"]] if self.is_trec(name) else ()
        return self.catalog[name].files + judgments

    def _lacking(self, names: list[str]) -> list[str]:
        files = [raw for name in names for raw in self._needs(name)]
        if any(map(self.is_trec, names)):
            # The other level only adds rows to the table of counts, so TREC can do without it.
            files += [raw for pair in TREC_JUDGMENTS.values() for raw in pair]
        self._store.acquire(files)
        return [name for name in names if self._store.missing.keys() & self._needs(name)]

    def _explain(self, names: list[str]) -> str:
        groups: dict[tuple[RawFile, ...], list[str]] = {}
        for name in names:
            missing = tuple(raw for raw in self._needs(name) if raw in self._store.missing)
            groups.setdefault(missing, []).append(name)
        lines = []
        for missing, group in groups.items():
            lines.append(f"  Missing for {', '.join(group)}:")
            for raw in missing:
                lines.append(f"    {raw.name}: {self._store.missing[raw]}")
                lines.append(f"      {self._store.url(raw)}")
        lines.append(
            f"To supply these files, put them in {RAW}/, or in a folder that you name with "
            "--config mirror=FOLDER. The next run looks for them again."
        )
        return "\n".join(lines)
