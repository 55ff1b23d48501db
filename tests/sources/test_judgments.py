import pytest

from weakstrong.errors import InputError
from weakstrong.sources.catalog import TREC_JUDGMENTS
from weakstrong.sources.checks import check
from weakstrong.sources.judgments import differences_from_tallies, read_judgments

FINAL_MESSAGES = TREC_JUDGMENTS["message"][1]


def test_the_real_file_has_the_overviews_counts_with_either_line_end(mirror, tmp_path):
    real, copy = mirror / FINAL_MESSAGES.name, tmp_path / FINAL_MESSAGES.name
    assert [len(topic) for topic in read_judgments(real).values()] == [5842, 5779, 7120, 6766]
    assert check(FINAL_MESSAGES, real, verify=True)
    lines = real.read_bytes().splitlines()
    copy.write_bytes(b"\n".join(lines))
    assert check(FINAL_MESSAGES, copy, verify=True)
    copy.write_bytes(b"\n".join(lines[1:]))
    with pytest.raises(InputError, match="topic 301 has 5,841 rows, not 5,842"):
        check(FINAL_MESSAGES, copy, verify=True)


def test_spaces_blank_lines_and_a_byte_order_mark_change_nothing(tmp_path):
    path = tmp_path / "judgments"
    path.write_bytes(b"\xef\xbb\xbf301\t0\ta\t1\t0.5\r\n\r\n301 0 b -2 1\n303\t0\ta\t0\t1")
    assert read_judgments(path) == {301: {"a": 1, "b": -2}, 303: {"a": 0}}


@pytest.mark.parametrize("line", ["301 0 b", "301 0 b 7 1", "topic 0 b 1 1", "301 0 a 0 1"])
def test_a_bad_line_is_named(tmp_path, line):
    path = tmp_path / "judgments"
    path.write_text(f"301 0 a 1 1\n{line}\n")
    with pytest.raises(InputError, match="line 2"):
        read_judgments(path)


def test_only_the_tallies_that_differ_are_reported():
    final = dict(enumerate([1] * 1714 + [-1] * 300 + [-2] * 280))
    first = final | {0: 0, 1: -1}
    assert differences_from_tallies(301, first, final) == ["1 changed between 0 and 1, not 375"]
