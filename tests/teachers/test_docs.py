import pkgutil
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_paper_map_names_code_that_exists():
    names = re.findall(r"`(\w+\.[\w.]+:[\w.]+)`", (DOCS / "paper-map.md").read_text("utf-8"))
    assert len(names) > 40
    for name in names:
        pkgutil.resolve_name(f"weakstrong.{name}")


def test_the_manuals_examples_run(capsys):
    for code in re.findall(
        r"```python\n(.*?)```", (DOCS / "weak-teachers.md").read_text("utf-8"), re.S
    ):
        exec(code, {})
    printed = capsys.readouterr().out
    assert "[ True]" in printed and "uncertainty" in printed
