"""The table of data sets and their raw files. A new one is a reader module and a line here."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from weakstrong.errors import InputError
from weakstrong.sources.dataset import Annotator, Dataset, RawFile, Split
from weakstrong.sources.held_out import HELD_OUT

_APPENDICITIS = (
    RawFile(
        "appendicitis_texts.csv",
        "appendicitis",
        "f52ef0328be09b7d17f951915afa42c80ad79bcafed3dde118bf4c15b6d23b0f",
        "Data/appendicitis.csv",
    ),
    RawFile(
        "appendicitis_votes.csv",
        "appendicitis",
        "5a9c885fe85085299a03c4d3cc90efbde1c297eb076a3451121aedff610f14ee",
        "Results/Appendicitis.csv",
    ),
)
_NEUROPATHY = RawFile(
    "explanations_gpt-4o-2024-05-13.xlsx",
    "neuropathy",
    "1029c78010ffb274d0341b90c076842f540f5641cb7615440054432e1f8982a3",
)
_PASSAGES = (
    RawFile(
        "gpt-4o_prompt_simple_dl21-seeds.csv",
        "passages",
        "9562cfe4715be54fa0a585aad43e0fb4a23f7a45e256e922322a2f0e4ca2fb1e",
    ),
    RawFile(
        "gpt-4o_prompt_simple_dl22-seeds.csv",
        "passages",
        "2f68cae78a77e9c9c8d6d34080cbdc86b2c0c49e52f9cb04d91008b0a83201b0",
    ),
)
_CALCIUM = RawFile(
    "CalciumChannelBlockers.csv",
    "calcium",
    "478098f4b66b459971d9f3db203a30b35ccd26de32112a91f0b2ecf66f778e41",
)
_MANIFESTOS = (
    RawFile(
        "coding_all_wide.zip",
        "manifestos",
        "b19a325248edc3e59c2cc1c3e8597cea40ea9b35b42ee4f178cae2077e3bee57",
    ),
    RawFile(
        "master.sentences.Rdata",
        "manifestos",
        "01c8fc32b2a1542f3ac78d6d4a071d6f8a4ec56120fc12d48422a5cd631349e7",
    ),
)
_NEWS = RawFile(
    "samples10000valMed.csv",
    "news",
    "b8d073074344b16bcf53357ba236bc832abe125fe4ce9dea4e5a72371f6265f7",
)
_NUDGING = RawFile(
    "Nagtegaal_2019.csv",
    "nudging",
    "abfbdb973aa125f26ce872a5193c931d0690f7fe2e1fb75551de9c0acecd200f",
)
_BANKING = RawFile(
    "banking77_test.csv",
    "banking77",
    "a11f6bc990121b19f55b8cba0d0f3dcf54fa8bb962b16ee3b97342b580bf74c3",
    "test.csv",
)
_BABE_MODELS = """gpt_4 gpt_3_5 falcon_7b flan_t5_base flan_t5_large flan_t5_xl flan_ul2 llama_7b
    llama_13b mistral_7b mixtral_8x7b openchat zephyr"""
# No hash of these five is known for sure, so they are checked by what they hold.
TREC_ARCHIVE = RawFile("edrmv2txt-v2.tar.bz2", "trec_archive")
TREC_JUDGMENTS = {
    level: tuple(
        RawFile(f"qrel_leg_int_2010_{short}_{stage}.txt", "trec_judgments")
        for stage in ("pre", "post")
    )
    for level, short in (("document", "doc"), ("message", "msg"))
}


def _trec(topic: int, query_rate: float = 0.2) -> Dataset:
    """Its judgments depend on a setting, and it has rules of its own in data.smk."""
    title, options = f"TREC topic {topic}", {"topic": topic}
    return Dataset(
        title,
        "trec",
        (TREC_ARCHIVE,),
        options,
        Annotator.EARLIER_PASS,
        Split.ORIGINAL,
        query_rate=query_rate,
        c=3,
        source="TREC",
    )


def _model_labelled(
    title: str, file: str, source: str, sha256: str, pool: dict[str, Any], **columns: Any
) -> Dataset:
    same = columns | {"gold": columns["strong"][0], "weak": columns["weak"][:1]}
    del same["strong"]
    return Dataset(
        title,
        "model_labels",
        (RawFile(file, source, sha256),),
        columns | {"confidence": pool.get("confidence")},
        Annotator.LANGUAGE_MODEL,
        pool=same | pool,
    )


def _for_review(
    title: str, file: RawFile, annotator: Annotator, source: str = "", **pool: Any
) -> Dataset:
    return Dataset(
        title, "pools", (file,), annotator=annotator, source=source, pool=pool, is_online=False
    )


def _news(name: str, category: int, control: bool = False) -> Dataset:
    """Business is the one on which our method does worst, so narrowing to it flatters nothing."""
    shared: dict[str, Any] = {"source": "News", "stand_in": "news-business", "control": control}
    return Dataset(
        f"News: {name}",
        "news",
        (_NEWS,),
        {"category": category},
        Annotator.CROWD,
        is_large=True,
        **shared,
    )


_DEVELOPMENT_SET = {
    "appendicitis": Dataset(
        "Appendicitis (crowd)",
        "appendicitis",
        _APPENDICITIS,
        annotator=Annotator.CROWD,
        has_rare_positives=True,
    ),
    "neuropathy": Dataset(
        "Neuropathy (GPT-4o)",
        "neuropathy",
        (_NEUROPATHY,),
        annotator=Annotator.LANGUAGE_MODEL,
        has_rare_positives=True,
    ),
    "passages": Dataset(
        "Passages (GPT-4o)", "passages", _PASSAGES, annotator=Annotator.LANGUAGE_MODEL
    ),
    "calcium": Dataset(
        "Calcium",
        "screening",
        (_CALCIUM,),
        {"first_of_each_text": True},
        Annotator.EARLIER_PASS,
        has_rare_positives=True,
    ),
    "manifestos": Dataset(
        "Manifestos", "manifestos", _MANIFESTOS, annotator=Annotator.CROWD, is_large=True
    ),
    "news-world": _news("World", 0),
    "news-sports": _news("Sports", 1, control=True),
    "news-business": _news("Business", 2),
    "news-scitech": _news("Sci/Tech", 3),
    "nudging": Dataset(
        "Nudging",
        "screening",
        (_NUDGING,),
        annotator=Annotator.EARLIER_PASS,
        control=True,
        has_rare_positives=True,
    ),
    "politeness": _model_labelled(
        "Politeness (GPT-4o)",
        "politeness_dataset.csv",
        "politeness",
        "559d6d5446946e4bd99900c730dd2c4c14f3ae26346f092cf0e4e2d9232e961c",
        {"confidence": "Confidence_gpt-4o", "spellings": {"1": "polite", "0": "impolite"}}
        | {"others": ["Feature_1", "Feature_3", "Feature_10"]},
        text="Text",
        weak=["Prediction_gpt-4o", "polite", "impolite"],
        strong=["Prediction_human", "1", "0"],
    ),
    "stance": _model_labelled(
        "Stance (GPT-4o)",
        "stance.csv",
        "pac_labels",
        "7c748b5668df93c70b06d3b8c68142c31ee3694a9ecd7373decc3a9c3832703d",
        {"confidence": "confidence"},
        text="text",
        weak=["Yhat (GPT4o)", "agrees", "neutral", "disagrees"],
        strong=["Y", "agrees", "neutral", "disagrees"],
        first_of_each_text=True,
    ),
    "misinfo": _model_labelled(
        "Misinformation (GPT-4o)",
        "misinfo.csv",
        "pac_labels",
        "da054954a0525b03ed9d187294f4d8cba6d001ad343455f5444c675e5598b75e",
        {"confidence": "confidence", "others": ["topic"]},
        text="headline",
        weak=["Yhat (GPT4o)", "misinfo", "real"],
        strong=["Y", "misinfo", "real"],
    ),
    "babe": _model_labelled(
        "Media bias (GPT-4)",
        "all_runs_with_errors.csv",
        "babe",
        "910d37b8156bf09a88a3cc8ef187e63bfb5c1fbb436950a786fb5d042dcff214",
        {"weak": [f"{model}_label" for model in _BABE_MODELS.split()], "others": ["type"]},
        text="text",
        weak=["gpt_4_label", "1", "0"],
        strong=["label", "1", "0"],
    ),
    "news": _for_review(
        "News, four classes", _NEWS, Annotator.CROWD, "News", text="text", gold="gt", weak=["label"]
    ),
    "banking77": _for_review(
        "Banking77 (GPT models)",
        _BANKING,
        Annotator.LANGUAGE_MODEL,
        text="text",
        gold="label",
        weak=["gpt-label", "gpt4-label_nonrep", "gpt35-label_rep"],
    ),
    "digits": Dataset(
        "Digits (simulated novice)",
        "digits",
        annotator=Annotator.SIMULATED,
        simulated=True,
        has_text=False,
    ),
}
DATASETS = {
    "trec301": _trec(301, query_rate=0.19),
    "trec302": _trec(302),
    "trec303": _trec(303, query_rate=0.24),
    "trec304": _trec(304),
    **{name: replace(dataset, split=Split.TEST) for name, dataset in HELD_OUT.items()},
    **{
        name: replace(dataset, split=Split.DEVELOPMENT)
        for name, dataset in _DEVELOPMENT_SET.items()
    },
}


def custom_datasets(entries: Mapping[str, Mapping[str, Any]]) -> dict[str, Dataset]:
    """From the `custom_datasets` setting. They may take any built-in name but TREC's."""
    datasets = {}
    for name, entry in entries.items():
        if name.lower() in DATASETS and DATASETS[name.lower()].reader == "trec":
            raise InputError(
                f"Setting 'custom_datasets' has the built-in name '{name}'. Rename it."
            )
        if "reader" in entry:
            datasets[name] = Dataset(name, "own_items", options=entry)
            continue
        options = {"text": [], **entry}
        paths = [options.pop(key) for key in ("file", "features") if key in options]
        files = tuple(Path(path).expanduser() for path in paths)
        datasets[name] = Dataset(
            name,
            "custom",
            options=options,
            own_files=files,
            has_text="features" not in entry,
            is_online=len(entry.get("classes", [])) == 0,
        )
    return datasets
