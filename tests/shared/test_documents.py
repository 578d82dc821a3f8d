import pytest

from ransu import InputError
from ransu.catalogue.documents import MOST_BYTES, Document
from ransu.rotk3.data import officers


@pytest.mark.parametrize(
    "text", ["name\nSoë Müsü-Raçgölé\n", "name\n苛惑渤诞\n", "ｸｷｩ 鍾岐\n", "\n"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_a_legacy_encoding(text, encoding):
    assert Document.decode("file", text.encode(encoding)).text == text


def test_the_shortest_shift_jis_rosters_are_read():
    for officer in officers():
        saved = f"name,lord\n{officer.name.ja},董卓\n".encode("cp932", "replace")
        assert Document.decode("file", saved).text == saved.decode("cp932")


def test_an_oversized_file_is_refused():
    with pytest.raises(InputError, match="limit of 1,000,000 bytes"):
        Document.decode("file", b"a" * (MOST_BYTES + 1))
