"""What a run must be like for its figures and numbers to be published."""

from importlib.util import find_spec
from pathlib import Path

from weakstrong.errors import InputError
from weakstrong.pipeline.manifest import SUPPLY_SETTINGS
from weakstrong.pipeline.pool_jobs import INSTALL, lacking_rivals
from weakstrong.pipeline.settings import Settings, resolve
from weakstrong.pipeline.supply import Supply


def require_full_settings(settings: Settings, project: Path) -> None:
    if not (project / "README.md").is_file():
        raise InputError("`publish` rewrites the project's docs, so it needs a checkout.")
    for key, default in resolve({}, project).items():
        given = settings[key]
        if key == "datasets":
            given, default = _but_trec(given), _but_trec(default)
        if key not in SUPPLY_SETTINGS and given != default:
            raise InputError(
                f"`publish` needs a full run with the default settings, but '{key}' is "
                f"{settings[key]}. Only those that say where files are may be set, and TREC may be "
                "left out."
            )


def require_inputs(parts: list[str], supply: Supply) -> None:
    """Only what these parts need is looked for."""
    names = supply.pool_names() if "review" in parts else []
    names += supply.online_names() if {"replication", "router"} & set(parts) else []
    names += ["manifestos"] if "bench" in parts else []
    available = supply.available(list(dict.fromkeys(names)))
    if lacking := [name for name in dict.fromkeys(_but_trec(names)) if name not in available]:
        raise InputError(
            f"`publish` needs every data set but TREC, and lacks {', '.join(lacking)}."
        )
    if "review" in parts and (rivals := lacking_rivals()):
        raise InputError(f"`publish` needs {' and '.join(rivals)}. {INSTALL}")
    if "bench" in parts and not find_spec("river"):
        raise InputError('`publish_bench` needs river. In the checkout, pip install ".[bench]".')
    if {"router", "review"} & set(parts) and not supply.has_model():
        raise InputError("`publish` needs the sentence model, and it could not be had.")


def _but_trec(names: list[str]) -> list[str]:
    return [name for name in names if not name.startswith("trec")]
