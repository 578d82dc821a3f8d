from dataclasses import replace
from pathlib import Path

import pytest

import ransu
from ransu.rotk3 import Force, Officer, Roster

LU_BU = Officer("Lu Bu", lord="Dong Zhuo", loyalty=70)


def test_an_officer_is_a_value():
    assert Officer("呂布", lord=Officer("董卓"), loyalty=70) == LU_BU
    changed = replace(LU_BU, loyalty=80, charm=1)
    assert (changed.id, changed.lord, changed.charm) == (LU_BU.id, LU_BU.lord, 1)
    assert Force("曹操").recruit(changed) == Force("Cao Cao").recruit(changed)


def test_the_ruler_keeps_his_bonus_when_named_among_the_envoys():
    force = Force("Cao Cao", envoys=["Xun Yu", "曹操"])
    rows = force.recruit(LU_BU, method="gold").rows()
    assert [(row["envoy"], row["chance"]) for row in rows] == [("Cao Cao", 0.66), ("Xun Yu", 0.6)]


def test_an_items_unknown_gain_is_a_range_and_an_assumption():
    force = Force("Cao Cao", envoys=["Xun Yu"], items=["Yitian Sword"])
    odds = force.recruit(replace(LU_BU, loyalty=80), method="item")
    assert (odds.best.chance, odds.best.chance_at_most) == (0.26, 0.46)
    assert "11 to 19" in str(odds.assumptions["item_gain:Yitian Sword"])


def test_a_roster_is_ranked_as_the_command_ranks_it():
    roster = Roster.read("roster", ruler="Cao Cao")
    ranking = Force(roster.ruler, envoys=[roster.ruler, *roster.staff]).rank(roster)
    asked = ransu.ask("rotk3 rank", ruler="Cao Cao", roster="roster").officers
    found = [(row["name"], row["percent"], row["war"]) for row in ranking.rows()]
    assert found == [(each.name, each.percent, each.stats["war"]) for each in asked]


def test_a_roster_is_read_from_a_path(tmp_path: Path):
    (tmp_path / "mine.csv").write_text("name,lord,loyalty\n呂布,董卓,70\n", "utf-8")
    assert Roster.read(tmp_path / "mine.csv").targets == (LU_BU,)


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: Officer("Lu Buu"), None),
        (lambda: Officer("Lu Bu", loyalty=101), "loyalty"),
        (lambda: Officer("Lu Bu", lord="Nobody"), "lord"),
        (lambda: Force(Officer(charm=90)), "ruler"),
        (lambda: Force("Cao Cao", envoys=["Nobody"]), "envoys"),
        (lambda: Force("Cao Cao", difficulty="hard"), "difficulty"),
        (lambda: Force("Cao Cao").recruit(LU_BU, method="bribe"), "method"),
        (lambda: Force("Cao Cao").rank([Officer("Lu Bu", lord="Dong Zhuo")]), "loyalty"),
    ],
)
def test_bad_input_names_its_argument(call, field):
    with pytest.raises(ransu.InputError) as error:
        call()
    assert error.value.field == field
