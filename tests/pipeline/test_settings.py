import pytest

from weakstrong.errors import InputError
from weakstrong.pipeline.settings import resolve


def test_explicit_keys_win_over_the_preset():
    settings = resolve({"preset": "quick", "repeats": 7})
    assert settings["repeats"] == 7
    assert settings["fractions"] != resolve({})["fractions"]


def test_values_as_the_command_line_gives_them():
    given = {"offline": "false", "fractions": ["0", "1e-1"], "routers": "paper, random"}
    settings = resolve(given | {"trec": {"drop_empty": "True"}, "mirror": 2024})
    assert settings["offline"] is False
    assert settings["fractions"] == [0, 0.1]
    assert settings["routers"] == ["paper", "random"]
    assert settings["mirror"] == "2024"
    assert settings["trec"] == resolve({})["trec"] | {"drop_empty": True}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"repeat": 3}, "Unknown setting 'repeat'. Did you mean 'repeats'"),
        ({"trec": {"levl": "message"}}, "Unknown setting 'trec.levl'"),
        ({"repeats": 2.5}, "'repeats' is wrong"),
        ({"fractions": [0, 25]}, "'fractions' is wrong: 25"),
        ({"fractions": ["nan"]}, "'fractions' is wrong"),
        ({"offline": "maybe"}, "'offline' is wrong"),
        ({"preset": "fast"}, "'preset' is wrong"),
    ],
)
def test_a_wrong_setting_is_named(given, message):
    with pytest.raises(InputError, match=message):
        resolve(given)
