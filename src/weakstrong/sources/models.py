"""The files of a pretrained sentence model, by its name at Hugging Face or in a folder."""

import re
from pathlib import Path

from weakstrong.errors import InputError
from weakstrong.sources.catalog import RawFile

# name -> its commit, and the sha256 of the model and of the tokenizer
PINNED: dict[str, tuple[str, str | None, str | None]] = {
    "Xenova/all-MiniLM-L6-v2": (
        "751bff37182d3f1213fa05d7196b954e230abad9",
        "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    )
}
MODEL, TOKENIZER = "onnx/model.onnx", "tokenizer.json"
# Weights too large for the model's file, and how its tokens' vectors become one.
OPTIONAL = ("onnx/model.onnx_data", "1_Pooling/config.json", "modules.json")
_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.-]*))?")


def in_folder(name: str) -> list[Path]:
    """The model, the tokenizer and any optional files, or nothing if `name` is no folder."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return []
    flat = folder / Path(MODEL).name
    files = [flat if flat.is_file() else folder / MODEL, folder / TOKENIZER]
    for file in files:
        if not file.is_file():
            raise InputError(f"The 'embedding_model' folder is wrong: there is no file {file}.")
    others = [folder / Path(OPTIONAL[0]).name, *(folder / other for other in OPTIONAL)]
    return files + list(filter(Path.is_file, others))


def folder_name(name: str) -> str:
    return name.replace("/", "--")


def to_fetch(name: str) -> tuple[RawFile, ...]:
    """The model and the tokenizer of `owner/name`, or of `owner/name@commit`."""
    if not (parts := _NAME.fullmatch(name)):
        raise InputError(
            f"The 'embedding_model' is wrong: {name!r} is neither a folder nor a name such as "
            f"{next(iter(PINNED))}."
        )
    commit, *hashes = PINNED.get(name, (parts[2] or "main", None, None))
    stem, place = folder_name(name), f"{parts[1]}/resolve/{commit}"
    # The pinned files stand among the raw data. Another model keeps its folder.
    homes = {
        file: f"{stem}--{Path(file).name}" if name in PINNED else f"{stem}/{file}"
        for file in (MODEL, TOKENIZER)
    }
    return tuple(
        RawFile(home, "models", sha256, f"{place}/{file}")
        for (file, home), sha256 in zip(homes.items(), hashes, strict=True)
    )
