"""The generator, the draws of each action, and targets."""

from collections import Counter
from dataclasses import replace

import pytest

from ransu.ff5.calculator.odds import true_odds
from ransu.ff5.data.constants import Aim, CommandId, Status
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.rng import STATES, TABLE, TableDice
from ransu.ff5.engine.stream import distance, table_of
from ransu.ff5.notation import names

from .rig import (
    HITS,
    SAMPLE,
    act,
    bitten,
    draws,
    dummy,
    hero,
    landed,
    notes_state,
    of_256,
)

# The generator


def test_the_stream_interleaves_two_readings_of_one_table():
    dice = TableDice(notes_state(0, 5))
    assert [dice.roll(0, 255, "") for _ in range(6)] == [7, 91, 182, 55, 240, 227]
    assert dice.state == notes_state(3, 8)


def test_there_are_128_tables_of_512_states():
    assert Counter(map(table_of, range(STATES))) == dict.fromkeys(range(128), 512)
    assert {distance(0, s) for s in range(STATES) if table_of(s) == 0} == set(range(512))


def test_the_value_two_draws_before_is_always_the_same():
    for other in range(256):
        dice = TableDice(notes_state(TABLE.index(134), other))
        assert [dice.roll(0, 255, "") for _ in range(3)][::2] == [134, 0]


def test_an_empty_draw_changes_the_table():
    dice = TableDice(notes_state(0, 5))
    dice.roll(0, 255, "")
    dice.roll(0, 0, "")
    assert [dice.roll(0, 255, "") for _ in range(3)] == [91, 240, 55]


@pytest.mark.parametrize("command", ["Mystery Waltz", "Osmose", "Lance"])
def test_mp_drains_make_an_empty_draw(command):
    assert {run.rolls[-1][1:3] for run in landed(act(hero(), command, dummy(mp=99)))} == {(0, 0)}


def test_weak_fists_and_weak_monsters_make_an_empty_draw():
    assert [act(hero(level=n), states=[0])[0].rolls[2].high for n in (3, 4)] == [0, 1]
    assert [bitten(hero(), by=dummy(attack=n))[0].rolls[2].high for n in (7, 8)] == [0, 1]


@pytest.mark.parametrize(
    ("percent", "count"), [(25, 75), (33, 99), (40, 120), (50, 150), (80, 216), (99, 254)]
)
def test_a_percentage_is_biased_by_the_modulo(percent, count):
    assert true_odds(lambda dice: dice.chance(percent, ""))[True].count == count


# Draws for each action


@pytest.mark.parametrize(
    "command", ["Defend", "Guard", "Row", "Potion", "Elixir", "Libra", "Haste", "Protect"]
)
def test_these_draw_nothing(command):
    assert draws(act(hero(), command, at=1)) == {0}


@pytest.mark.parametrize("spell", ["Cure", "Thunder"])
def test_cure_and_thunder_draw_once(spell):
    assert {tuple(roll[:3] for roll in run.rolls) for run in act(hero(), spell)} == {
        (("damage", 0, 1),)
    }


@pytest.mark.parametrize("spell", ["Slow", "Silence", "Sleep"])
def test_a_status_spell_stops_at_a_failed_hit_roll(spell):
    runs = act(hero(), spell, dummy(level=40, magic_evade=30))
    assert {(len(run.rolls), run.hit.landed) for run in runs} == {(1, False), (2, False), (2, True)}


def test_draws_of_a_dagger_a_fist_and_a_mage_masher():
    evasive = dummy(evade=40)
    assert draws(act(hero("Dagger"), foe=evasive)) == {2, 3}
    assert draws(act(hero("Iron Shield"), foe=evasive)) == {2, 4}
    assert draws(act(hero(), states=SAMPLE)) == {8}
    assert draws(act(hero("Mage Masher"), foe=evasive)) == {3, 4, 5, 6}


def test_attacking_yourself_draws_the_same():
    assert draws(act(hero("Dagger"), at=1)) == draws(act(hero("Dagger"))) == {3}


def test_a_monsters_blow_is_hit_evade_damage_and_a_shield_saves_the_last():
    runs = bitten(hero("Iron Shield"))
    assert {(tuple(run.labels), run.hit.blocked_by) for run in runs} == {
        (tuple(HITS), ""),
        (("hit", "evade"), "shield"),
    }


@pytest.mark.parametrize("status", [Status.SLEEP, Status.PARALYSIS, Status.CONFUSION])
def test_a_target_off_guard_cannot_evade_a_blow_and_costs_one_draw(status):
    runs = act(hero("Broadsword"), foe=dummy(status=status, evade=90))
    assert (draws(runs), of_256(runs)) == ({1}, 256)


def test_only_weapons_with_an_effect_roll_for_it_and_before_any_blow():
    runs = act(hero("Rune Blade", "Thief Knife"), states=SAMPLE)
    unmugged = [run for run in landed(runs) if run.action.command == CommandId.FIGHT]
    assert {tuple(run.labels) for run in unmugged} == {("weapon_effect", *HITS, *HITS)}


def test_a_right_hand_command_skips_the_left_hands_roll():
    runs = act(hero("Thief Knife", "Mage Masher"), states=SAMPLE)
    rolled = {(run.action.command, run.labels.count("weapon_effect")) for run in runs}
    assert rolled == {(CommandId.MUG, 1), (CommandId.FIGHT, 2)}


def test_the_critical_roll_follows_the_damage_roll():
    assert act(hero("Ashura"))[0].labels == [*HITS, "critical"]


@pytest.mark.parametrize(("bow", "n"), [("Killer Bow", 4), ("Flame Bow", 4), ("Artemis Bow", 3)])
def test_status_and_element_bows_roll_once_more(bow, n):
    assert draws(landed(act(hero(bow)))) == {n}


def test_two_healing_staves_roll_both_effects_first():
    runs = act(hero("Healing Staff", "Healing Staff"))
    assert {tuple(run.labels) for run in runs} == {("weapon_effect",) * 2 + ("damage",) * 2}


def test_aim_skips_the_hit_and_evade_rolls_and_waits_five_ticks():
    assert draws(act(hero("Broadsword"), "Aim")) == {1}
    assert rulebook().commands[CommandId.AIM].delay == 5


# Targets

FALLEN = hero(statuses=["KO"])


def test_a_potion_on_a_fallen_ally_draws_for_another():
    runs = act(hero(), "Potion", at=2, others={1: FALLEN}, states=SAMPLE)
    assert min(draws(runs)) == 1
    assert {run.hit.target for run in runs} == {0}
    assert draws(act(hero(), "Phoenix Down", at=2, others={1: FALLEN})) == {0}


def test_reflect_only_finds_the_living():
    runs = act(hero(), "Raise", dummy(status=Status.REFLECT), others={1: FALLEN}, states=SAMPLE)
    assert {(run.hit.reflected, run.hit.target) for run in runs} == {(True, 0)}


def test_reflect_with_nobody_to_find_falls_on_the_first_slot_without_a_draw():
    mirror = hero(statuses=["Reflect"])
    [run] = act(hero(), "Protect", dummy(status=Status.DEAD), at=2, others={1: mirror})
    assert (run.hit.target, run.rolls) == (0, [])


def test_meteor_picks_its_targets_before_anything_is_cast():
    [run] = act(hero(), "Curaga + Meteor", at=0b11, others={1: hero()}, states=[0])
    assert set(run.labels[:-6]) == {"target", "retarget"}
    assert run.labels[-6:] == ["damage"] * 6


def test_rapid_fire_wastes_blows_on_a_target_that_it_has_petrified():
    [run] = act(hero("Broadsword", blade="Break"), "Rapid Fire", states=[0])
    assert [(hit.target, hit.landed) for hit in run.hits] == [(4, True), *[(4, False)] * 3]


@pytest.mark.parametrize(("spell", "status"), [("Raise", "KO"), ("Esuna", "Stone")])
def test_a_second_spell_stays_on_the_ally_that_the_first_restores(spell, status):
    down = {1: hero(statuses=[status])}
    runs = act(hero(), f"{spell} + Cure", at=2, second=2, others=down)
    assert {(run.hits[1].target, run.hits[1].landed) for run in runs} == {(1, True)}


@pytest.mark.parametrize(("others", "slot"), [({1: hero(), 2: FALLEN, 3: FALLEN}, 2), ({}, 0)])
def test_phoenix_from_call_takes_the_topmost_fallen_ally(others, slot):
    assert act(hero(), "Call Phoenix", others=others)[0].hits[-1].target == slot


@pytest.mark.parametrize("status", ["KO", "Stone", "Hidden"])
def test_zombie_powder_reaches_the_fallen_and_the_hidden(status):
    victim = replace(hero(statuses=[status]), hp=0 if status == "KO" else 5)
    results = {
        (bool(run.unit(0).status & Status.ZOMBIE), run.unit(0).hp)
        for run in bitten(victim, "Zombie Powder")
    }
    assert ((False, 6) if status == "Stone" else (True, 0)) in results


@pytest.mark.parametrize(
    ("weapon", "aim"),
    [("Dagger", 0), ("Healing Staff", Aim.ONE), ("Silver Harp", Aim.ENEMY | Aim.ONE | Aim.ALL)]
    + [(weapon, Aim.ENEMY | Aim.ONE) for weapon in ("Flail", "Whip", "Chicken Knife", "Spear")],
)
def test_a_weapon_with_no_use_has_its_own_aim(weapon, aim):
    blow = rulebook().weapons[names.weapons().find(weapon).id].blow
    assert blow.aim & (Aim.ENEMY | Aim.ONE | Aim.ALL) == aim
