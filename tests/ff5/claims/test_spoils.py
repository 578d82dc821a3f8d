"""Steal, drops and Catch."""

import pytest

from ransu.ff5.data.constants import NONE, CommandId, Status
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.engine.actions.field import lay_out
from ransu.ff5.engine.battle.ending import roll_drops
from ransu.ff5.engine.rng import TABLE, TableDice, state_of
from ransu.ff5.engine.splitting import branches

from .rig import CRYSTAL_DRAGON, act, draws, dummy, hero, landed, odds, of_256

DRAGON = monster(CRYSTAL_DRAGON)
ELIXIR, LANCE = DRAGON.common_steal, DRAGON.rare_steal


def loot(run):
    return run.hits[-1].stolen


@pytest.mark.parametrize(
    ("gear", "counts"), [((), (136, 112, 8)), (("Thief's Gloves",), (40, 207, 9))]
)
def test_steal_is_40_or_80_with_the_gloves(gear, counts):
    expected = dict(zip((NONE, ELIXIR, LANCE), counts, strict=True))
    assert odds(act(hero(*gear), "Steal", DRAGON), loot) == expected


def test_the_thief_knife_mugs_at_33():
    assert of_256(act(hero("Thief Knife")), lambda run: run.action.command == CommandId.MUG) == 99


def test_a_steal_draws_three_a_failure_one_and_empty_pockets_none():
    labels = {tuple(run.labels) for run in act(hero(), "Steal", DRAGON)}
    assert labels == {("hit",), ("hit", "evade", "steal")}
    assert draws(act(hero(), "Steal")) == {0}


def test_the_rare_item_is_a_third_draw_below_10_and_follows_known_bytes():
    firsts = [134, 11, 204, 188, 38, 235, 14, 248, 238, 30, 131]
    assert [TABLE[(TABLE.index(first) + 1) % 256] for first in firsts] == list(range(11))

    def stolen(first, *gear):
        return loot(act(hero(*gear), "Steal", DRAGON, states=[TABLE.index(first)])[0])

    assert [stolen(first) for first in (30, 131, 188, 248)] == [LANCE, ELIXIR, NONE, NONE]
    assert [stolen(first, "Thief's Gloves") for first in (188, 248)] == [NONE, LANCE]


def test_a_full_inventory_can_leave_only_the_rare_item():
    runs = act(hero(), "Steal", DRAGON, inventory=((LANCE, 1),), inventory_full=True)
    assert odds(runs, loot) == {NONE: 248, LANCE: 8}


def test_stealing_from_an_ally_draws_two_and_yields_nothing():
    runs = act(hero(), "Steal", at=2, others={1: hero()})
    assert (draws(runs), set(map(loot, runs))) == ({1, 2}, {NONE})


def test_a_killer_bow_kill_prevents_mugs_steal():
    runs = act(hero("Killer Bow"), "Mug", dummy(common_steal=ELIXIR))
    assert {loot(run) for run in runs if run.hit.instant_death} == {NONE}
    assert ELIXIR in map(loot, runs)


def drops(*monsters):
    field = lay_out(rulebook(), dict(enumerate(monsters, 4)))
    field.spared = 0
    return lambda dice: roll_drops(field, dice)


def test_a_drop_is_a_byte_below_16_rolled_even_for_a_sure_drop():
    rare, sure = dummy(rare_drop=LANCE), dummy(rare_drop=LANCE, common_drop=ELIXIR)
    assert [bool(drops(rare)(TableDice(TABLE.index(n)))) for n in (15, 16)] == [True, False]
    dice = TableDice(TABLE.index(0))
    assert (drops(sure)(dice), dice.draws) == (((4, ELIXIR),), 1)


def test_four_drops_come_from_four_states():
    found = [b.before() for won, b in branches(drops(*[dummy(rare_drop=1)] * 4)) if len(won) == 4]
    assert sorted(*found) == [state_of(a, b) for a in (129, 179) for b in (129, 179)]


def test_catch_reads_the_near_death_flag_and_with_the_gourd_reads_hp():
    assert landed(act(hero(), "Catch", dummy(status=Status.NEAR_DEATH)))
    assert not landed(act(hero(), "Catch", dummy(hp=0)))
    assert [
        bool(landed(act(hero("Kornago Gourd"), "Catch", dummy(hp=n)))) for n in (30_000, 30_001)
    ] == [
        True,
        False,
    ]
