"""How a sentence model's token vectors become one, by its Sentence Transformers configuration."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from weakstrong.errors import InputError
from weakstrong.files import read_json, sha256

Pooling = Callable[[np.ndarray], np.ndarray]

CONFIGURATION, STEPS = "1_Pooling/config.json", "modules.json"
# The default model's ONNX copy has no configuration. Its original takes the mean.
DEFAULT_SHA256 = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"
KNOWN_STEPS = {"Transformer", "Pooling", "Normalize"}
# Each under its two spellings, in the order in which Sentence Transformers joins them.
MODES: dict[tuple[str, str], Pooling] = {
    ("cls", "cls_token"): lambda tokens: tokens[0],
    ("max", "max_tokens"): lambda tokens: tokens.max(axis=0),
    ("mean", "mean_tokens"): lambda tokens: tokens.mean(axis=0),
    ("mean_sqrt_len_tokens",) * 2: lambda tokens: tokens.sum(axis=0) / len(tokens) ** 0.5,
    ("weightedmean", "weightedmean_tokens"): lambda tokens: np.average(
        tokens, axis=0, weights=np.arange(1, len(tokens) + 1, dtype=tokens.dtype)
    ),
    ("lasttoken",) * 2: lambda tokens: tokens[-1],
}


def pooling_of(model: Path, folder: Path) -> Pooling:
    if sha256(model) == DEFAULT_SHA256:
        return MODES["mean", "mean_tokens"]
    try:
        settings = read_json(folder / CONFIGURATION)
        named = np.atleast_1d(settings.get("pooling_mode", [])).tolist()
        steps = read_json(folder / STEPS) if (folder / STEPS).exists() else []
        kinds = {step["type"].rpartition(".")[2] for step in steps}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        settings, named, kinds = {}, [], set()
    if others := sorted(kinds - KNOWN_STEPS):
        raise InputError(
            f"{folder / STEPS} lists the step {others[0]}, which {model} lacks. Choose another "
            "model, or export this one whole, with the output sentence_embedding."
        )
    modes = [
        mode
        for (name, flag), mode in MODES.items()
        if name in named or settings.get(f"pooling_mode_{flag}")
    ]
    if not modes:
        raise InputError(
            f"The model does not say how its tokens' vectors become one: {folder / CONFIGURATION} "
            "is missing or names no way. Copy it from the model's original, or write there "
            '{"pooling_mode": "mean"}, or "cls" for the first token, as its card says.'
        )
    return lambda tokens: np.concatenate([mode(tokens) for mode in modes])
