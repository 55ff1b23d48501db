import bz2
import tarfile

import pytest
from generated_trec import ARCHIVE, generate

from weakstrong.errors import InputError
from weakstrong.sources.archive import read_files


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT, tarfile.USTAR_FORMAT])
def test_it_reads_what_tarfile_wrote(tmp_path, form, threads):
    trec = generate(20)
    path = trec.write(tmp_path, tar_format=form) / ARCHIVE
    wanted = {f"{item}.txt" for item in list(trec.files)[::2]}
    expected = [
        (f"{item}.txt", len(content), content[:600] if f"{item}.txt" in wanted else None)
        for item, content in trec.files.items()
    ]
    assert list(read_files(path, wanted.__contains__, 600, threads)) == expected


DAMAGE = {
    "cut": lambda packed: packed[: len(packed) // 2],
    "flipped bit": lambda packed: packed[:900] + bytes([packed[900] ^ 4]) + packed[901:],
    "cut before packing": lambda packed: bz2.compress(bz2.decompress(packed)[:5120]),
    "no tar": lambda packed: bz2.compress(b"some text " * 500),
    "no bzip2": lambda packed: b"some text " * 500,
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_named(tmp_path, damage, threads):
    path = generate(20).write(tmp_path) / ARCHIVE
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with pytest.raises(InputError, match=f"{ARCHIVE} is damaged or truncated"):
        list(read_files(path, lambda name: True, 600, threads))
