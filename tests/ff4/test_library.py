import pytest

import ransu
from ransu import ff4


def test_equal_questions_have_equal_results():
    by_id, by_name = ff4.Formation(406), ff4.Formation(monsters="Flan Princess x5")
    assert {by_id, by_name, ff4.Formation("PinkPuff")} == {by_id}
    assert by_id != ff4.Formation(406, release="us")
    assert by_id.drops("Pink Tail") == by_name.drops("ピンクのしっぽ") != by_id.drops()


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("440", "440"),
        ("5 PinkPuff", "406"),
        ("2 PinkPuff、imp", "PinkPuff x2, Imp x1"),
        ("176*3", "176 x3"),
    ],
)
def test_the_notation_round_trips(typed, written):
    formation = ff4.Formation.parse(typed)
    assert str(formation) == written
    assert ff4.Formation.parse(written) == formation


def test_rows_are_of_the_item_asked_about_or_of_each():
    formation = ff4.Formation(406)
    [tail] = formation.drops("Pink Tail").rows()
    assert (tail["item"], tail["at_least_one"], tail["battles_50"]) == (
        "Pink Tail",
        86 / 15360,
        124,
    )
    assert formation.drops().rows()[3:] == [tail]


def test_a_result_says_what_it_assumed():
    assert "hidden_monsters" in ff4.Formation(287).drops().assumptions
    assert "hidden_monsters" not in ff4.Formation(406).drops().assumptions


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (ff4.Formation, "formation"),
        (lambda: ff4.Formation(512), "formation"),
        (lambda: ff4.Formation(1, release="eu"), "release"),
        (lambda: ff4.Formation(monsters=["Imp x0"]), "monsters"),
        (lambda: ff4.Formation(1).drops("Pnik Tail"), "item"),
        (lambda: ff4.Formation(1).drops(frames=0), "frames"),
    ],
)
def test_bad_input_names_its_argument(call, field):
    with pytest.raises(ransu.InputError) as error:
        call()
    assert error.value.field == field
