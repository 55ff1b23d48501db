import pytest

from weakstrong.common.jobs.data_steps import prepare_step
from weakstrong.common.jobs.settings import resolve
from weakstrong.common.jobs.supply import Supply
from weakstrong.errors import InputError


def supply(name, **entry):
    given = {"datasets": [name], "custom_datasets": {name: {"weak": "a", "strong": "b", **entry}}}
    return Supply(resolve(given), may_fetch=lambda: False)


@pytest.mark.parametrize(
    ("name", "entry", "cause"),
    [
        ("trec301", {"file": "a.csv"}, "built-in name"),
        ("<b>../mine", {"file": "a.csv"}, "does not match"),
        ("mine", {}, "'file' is a required"),
        ("mine", {"file": "a.csv", "txt": "c"}, "Did you mean 'text'"),
        ("mine", {"file": "absent.csv"}, "no file absent.csv"),
    ],
)
def test_mistakes_are_named(name, entry, cause):
    with pytest.raises(InputError, match=cause):
        supply(name, **entry).paths(name)


def test_another_file_reruns_the_step_whatever_its_date(tmp_path):
    commands = set()
    for content in ("one", "two"):
        (tmp_path / "a.csv").write_text(content)
        commands.add(prepare_step(supply("mine", file=str(tmp_path / "a.csv")), "mine"))
    assert len(commands) == 2


@pytest.mark.parametrize("name", ["stance", "passages", "digits"])
def test_a_users_data_set_may_take_a_built_in_name(name):
    own = supply(name, file="mine.csv", text="text").catalog[name]
    assert own.split == "your own data"
    assert [path.name for path in own.own_files] == ["mine.csv"]
