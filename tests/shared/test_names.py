from types import SimpleNamespace

import pytest

from ransu import InputError
from ransu.catalogue.names import Index
from ransu.i18n import Name


def entry(id, en, ja, *aliases):
    return SimpleNamespace(id=id, name=Name(en, ja), aliases=aliases)


INDEX = Index(
    "monster",
    [
        entry(1, "Demon Knight", "あくまのきし", "Axe Knight"),
        entry(2, "Shadow Knight", "かげのきし", "Demon Knight"),
        entry(3, "Golem", "ゴーレム"),
        entry(4, "Zhang Yi", "張嶷", "Zhāng Yí"),
        entry(5, "Zhang Yi", "張翼", "Zhāng Yì"),
    ],
)


@pytest.mark.parametrize(
    "typed", ["demon-knight", "ＤＥＭＯＮ　ＫＮＩＧＨＴ", "ｱｸﾏﾉｷｼ", "axe_knight", 1, "１"]
)
def test_any_spelling_finds_the_entry(typed):
    assert INDEX.find(typed).id == 1


def test_kana_and_long_vowels():
    assert INDEX.find("ごーれむ").id == INDEX.find("ゴ-レム").id == 3


def test_a_main_name_beats_an_alias_and_the_other_is_mentioned():
    assert "also a name of Shadow Knight" in str(INDEX.namesakes("Demon Knight"))
    assert INDEX.namesakes("Golem") is None


def test_a_tie_lists_the_choices_unless_tone_marks_settle_it():
    with pytest.raises(InputError, match=r"張嶷.*張翼"):
        INDEX.find("Zhang Yi")
    assert INDEX.find("zhāng yì").id == 5


@pytest.mark.parametrize("typed", ["-1", "", "コーレム"])
def test_near_misses_are_not_taken(typed):
    with pytest.raises(InputError, match="No monster is called"):
        INDEX.find(typed)


@pytest.mark.parametrize("typed", ["3.0", "3-0", "3 0", "3/0", "-30", "−30", ".30"])
def test_marks_among_digits_never_make_another_id(typed):
    index = Index("thing", [entry(30, "Imp", "")])
    assert index.matches("３０")
    assert not index.matches(typed)
