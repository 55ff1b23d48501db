"""Writing outputs so that an interrupted step leaves nothing that passes for finished."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def project_folder() -> Path:
    """The folder with the Snakefile: inside the wheel, or the root of a checkout."""
    package = Path(__file__).parent
    packaged = package / "project"
    return packaged if packaged.is_dir() else package.parents[1]


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next attempt overwrites what a kill left behind.
    scratch = path.with_name(f".partial-{path.name}")
    try:
        if private:
            scratch.unlink(missing_ok=True)
            scratch.touch(0o600)
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_text(text: str, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_json(value: Any, path: Path) -> None:
    write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", path)


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def write_table(table: "pd.DataFrame", path: Path) -> None:
    write_text(table.to_csv(index=False, float_format="%.10g", lineterminator="\n"), path)


def read_table(path: Path) -> "pd.DataFrame":
    """Only an empty cell is missing, and a data set's name is text, whatever it looks like."""
    import pandas as pd

    names = {"dataset": str, "title": str}
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
