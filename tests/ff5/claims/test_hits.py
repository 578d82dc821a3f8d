"""Hit and evade."""

from dataclasses import replace

import pytest

from ransu.ff5.data.constants import Status

from .rig import HITS, SAMPLE, act, bitten, draws, dummy, ends, hero, landed, of_256

GUARDED = hero("Defender", "Main Gauche", "Elven Mantle", abilities=["Shirahadori"])


def test_the_order_of_evasion_rolls():
    runs = bitten(replace(GUARDED, status=Status.IMAGE_1, evade=10))
    order = ["shirahadori", "sword_parry", "knife_parry", "dodge"]
    assert {(len(run.rolls), run.hit.blocked_by) for run in runs} == {
        *enumerate(order, 1),
        (6, ""),
        (6, "image"),
    }


@pytest.mark.parametrize(
    ("victim", "count"),
    [
        (hero(abilities=["Shirahadori"]), 75),
        (hero("Main Gauche"), 75),
        (hero("Elven Mantle"), 99),
        (hero("Defender", "Sasuke's Katana"), 75),
    ],
)
def test_parries_are_25_the_mantle_33_and_two_swords_parry_once(victim, count):
    assert of_256(bitten(victim), lambda run: run.hit.blocked_by) == count


def test_evade_is_rolled_even_at_0():
    assert of_256(bitten(hero(evade=10))) == 256 - 30
    assert bitten(hero(evade=0))[0].labels == HITS


def test_a_monster_always_aims_true_spreads_an_eighth_and_can_carry_spellblade():
    runs = bitten(hero())
    assert (of_256(runs), ends(runs, "attack")) == (256, (128, 144))
    enchanted = dummy(attack=128, multiplier=1, blade=hero(blade="Fire").blade)
    assert ends(bitten(hero("Flame Ring"), by=enchanted), "healing") == (128, 144)


def test_blindness_quarters_the_hit_rate():
    runs = act(hero("Broadsword", statuses=["Blind"]))
    assert (of_256(runs), draws(landed(runs))) == (75, {3})


@pytest.mark.parametrize("weapon", ["Dagger", "Kunai", "Artemis Bow", "Beast Killer"])
def test_these_halve_evade(weapon):
    assert of_256(act(hero(weapon), foe=dummy(evade=100))) == 256 - 150
    assert of_256(act(hero(weapon), foe=dummy(evade=95))) == 256 - 3 * 47


@pytest.mark.parametrize("weapon", ["Rising Sun", "Whip", "Hayate Bow"])
def test_these_do_not_halve_evade(weapon):
    assert not landed(act(hero(weapon), "Focus", dummy(evade=100)))


def test_mini_doubles_evade_up_to_99_and_toad_voids_it():
    assert of_256(bitten(hero("Genji Shield", statuses=["Mini"]))) == 2
    assert of_256(bitten(hero("Genji Shield", statuses=["Toad"]))) == 256


def test_magic_evade_still_works_when_confused():
    assert not landed(act(hero(), "Slow", dummy(status=Status.CONFUSION, magic_evade=100)))


def test_attacking_yourself_voids_parries_and_shields_though_they_roll():
    runs = act(hero("Main Gauche", "Genji Shield", "Elven Mantle"), at=1)
    assert (of_256(runs), draws(runs)) == (256, {5})


def test_shell_halves_a_spells_hit_rate():
    assert of_256(act(hero(), "Sleep")) == 2 * 90 + 56
    assert of_256(act(hero(), "Sleep", dummy(status=Status.SHELL))) == 3 * 45


def test_only_the_casters_level_is_capped_for_a_spells_hit_rate():
    assert of_256(act(replace(hero(), level=255), "Sleep", dummy(level=255))) == 3


@pytest.mark.parametrize("command", ["Aim", "Rapid Fire"])
def test_aim_and_rapid_fire_always_hit_but_for_blink(command):
    runs = act(hero("Broadsword"), command, dummy(evade=99), states=SAMPLE)
    assert all(run.hit.landed for run in runs)
    assert not landed(act(hero("Broadsword"), command, dummy(status=Status.IMAGE_1), states=SAMPLE))


def test_rods_roll_against_magic_evade_even_when_aimed():
    assert of_256(act(hero("Flame Rod"), "Aim")) == 216
    assert not landed(act(hero("Flame Rod"), "Aim", dummy(magic_evade=100)))


def test_the_blood_sword_hits_like_a_spread_spell_unless_aimed():
    assert [of_256(act(hero("Blood Sword"), command)) for command in ("Fight", "Aim")] == [36, 256]


def test_the_hit_rates_of_the_rune_blade_and_the_titans_axe():
    assert [of_256(act(hero(weapon))) for weapon in ("Rune Blade", "Titan's Axe")] == [254, 236]
