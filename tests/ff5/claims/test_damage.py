"""Damage by weapon, multipliers and overflow."""

from dataclasses import replace

import pytest

from ransu.ff5.data.constants import NONE, Creature, Element, Status, Trait
from ransu.ff5.data.gba import gba_rulebook, with_hyper_wrist
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.notation.character import Character

from .rig import (
    FOE,
    MAGIC_POT,
    MINDFLAYER,
    SAMPLE,
    act,
    bitten,
    dummy,
    ends,
    hero,
    landed,
    of_256,
    strong,
    values,
)

# Damage by weapon


def test_defence_and_protect_cut_a_blow():
    assert values(act(strong("Broadsword"), foe=dummy(defence=5, status=Status.PROTECT))) == [
        50,
        55,
    ]


def test_swords_add_up_to_an_eighth():
    assert values(act(hero("Broadsword", level=10, strength=28))) == [60, 64]


def test_knives_have_four_values_and_agility_adds_one_at_most():
    assert values(act(hero("Dagger", agility=40))) == [84, 90, 96, 102]
    assert {act(hero("Dagger", agility=n))[0].hit.multiplier for n in range(1, 99, 7)} == {6, 7}


def test_axes_spread_widely_and_quarter_defence():
    runs = act(hero("Titan's Axe"), foe=dummy(defence=40))
    assert (values(runs, "attack"), values(runs, "defence")) == (list(range(45, 137)), [10])
    assert values(act(hero("Rune Blade", mp=0)), "attack") == list(range(25, 76))


def test_the_chicken_knife_and_brave_blade_go_by_escapes_and_never_vary():
    [run] = act(hero("Chicken Knife", level=99, strength=99, agility=99), "Focus", escapes=255)
    assert (run.hit.trace[0][1:], run.labels) == ((127, 0, 154), ["hit", "evade"])
    assert values(act(hero("Brave Blade"), escapes=30), "attack") == [120]


def test_bare_hands():
    def plain(user):
        return [run for run in act(user) if not run.hit.critical]

    assert ends(plain(hero("Iron Shield"))) == (6, 16)
    brawls = plain(hero("Iron Shield", abilities=["Brawl"]))
    assert (ends(brawls, "attack"), values(brawls, "multiplier")) == ((43, 48), [4])


def test_the_twin_lance_has_eight_values_and_strikes_twice():
    runs = act(hero("Twin Lance"))
    assert values(runs, "attack") == list(range(61, 69))
    assert {len(run.hits) for run in runs} == {2}


def test_magic_weapons_go_by_magic_defence_and_shell_and_pass_blink_and_berserk():
    foe = dummy(defence=99, magic_defence=7, status=Status.SHELL | Status.IMAGE_1 | Status.PROTECT)
    user = hero("Diamond Bell", statuses=["Berserk"])
    for command in ("Fight", "Rapid Fire"):
        [run] = act(user, command, foe, states=[0])
        assert ([terms.stage for terms in run.hit.trace], run.hit.defence) == (["base", "shell"], 7)


def test_rods_double_their_roll_and_only_boosting_rods_bounce():
    runs = act(hero("Flame Rod"))
    assert (values(runs, "attack"), values(runs, "multiplier")) == (list(range(0, 33, 2)), [4])
    mirror = dummy(status=Status.REFLECT)
    bounces = [
        act(hero(rod), foe=mirror, states=[0])[0].hit.reflected for rod in ("Flame Rod", "Rod")
    ]
    assert bounces == [True, False]


def test_magic_staves():
    assert of_256(act(hero("Staff of Light"), foe=dummy(evade=99, magic_evade=99))) == 256
    assert of_256(act(hero("Staff of Light"), foe=dummy(traits=Trait.MAGIC_BLOCK))) == 256 - 99
    assert values(act(hero("Staff of Light", boost=("holy",)), "Focus"), "attack")[0] == 90
    undead = act(hero("Sage's Staff"), foe=dummy(creature=Creature.UNDEAD))
    assert (values(undead, "attack")[0], values(undead, "multiplier")) == (8 * 45, [6])


def test_bells_always_hit_but_fail_under_mute():
    runs = act(hero("Tinker Bell"), foe=dummy(evade=99))
    assert (of_256(runs), ends(runs, "attack"), values(runs, "multiplier")) == (256, (27, 54), [12])
    assert not landed(act(hero("Tinker Bell"), prepare=lambda field: setattr(field, "muted", True)))


@pytest.mark.parametrize(
    ("staff", "whole", "halved"),
    [("Judgement Staff", (90, 101), (45, 50)), ("Staff of Light", (60, 67), (30, 33))],
)
def test_plain_blows_halve_a_magic_staff(staff, whole, halved):
    for command in ("Mug", "Jump", "Focus", "Sword Dance"):
        assert ends(act(hero(staff), command), "attack") == whole
    for command in ("Fight", "Aim", "Mineuchi"):
        assert ends(act(hero(staff), command), "attack") == halved


@pytest.mark.parametrize(
    ("weapon", "count"),
    [("Healing Staff", 256), ("Power Staff", 254), ("Rune Bow", 99), ("Silver Harp", 256)],
)
def test_these_only_cast_their_spell_and_pass_blink(weapon, count):
    runs = act(hero(weapon), foe=dummy(evade=99, status=Status.IMAGE_1))
    assert all(run.action.hits[0].landed and run.action.hits[0].damage == NONE for run in runs)
    assert of_256(runs, lambda run: run.hits) == count


def test_the_lilith_rod_flirts_and_fails_on_the_heavy():
    assert all(run.unit().stance for run in landed(act(hero("Lilith Rod"))))
    assert not landed(act(hero("Lilith Rod"), foe=dummy(creature=Creature.HEAVY)))


def test_a_rune_critical_is_still_halved_by_row_and_protect():
    def multiplier(mp):
        user = hero("Rune Blade", level=32, strength=44, magic=48, row="back", mp=mp)
        return values(act(user, foe=dummy(status=Status.PROTECT)), "multiplier")

    assert (multiplier(0), multiplier(99)) == ([3], [6])


# Multipliers and overflow


def test_berserk_adds_half_after_the_roll():
    assert values(act(hero("Broadsword", statuses=["Berserk"])), "attack") == [22, 24]


def test_a_small_attacker_has_attack_3_and_reads_berserk_from_the_wrong_place():
    assert values(act(hero("Ragnarok", statuses=["Mini", "Berserk"]), "Sword Dance"), "attack") == [
        3
    ]
    assert values(act(hero("Ragnarok", statuses=["Toad"], bonus_strength=12)), "attack") == [4]


def test_rapid_fire_halves_the_multiplier_and_ignores_defence():
    [run] = act(strong("Brave Blade"), "Rapid Fire", dummy(defence=50), escapes=50, states=[0])
    assert [hit.damage for hit in run.hits] == [500] * 4


def test_sword_dance_doubles_both_and_always_hits():
    [run] = act(strong("Brave Blade"), "Sword Dance", dummy(evade=99), escapes=50)
    assert (run.hit.attack, run.hit.multiplier) == (200, 22)


@pytest.mark.parametrize(
    ("weapon", "command", "abilities"),
    [
        ("Broadsword", "Fight", ["Two-Handed"]),
        ("Broadsword", "Focus", []),
        ("Spear", "Jump", []),
        ("Broadsword", "Sword Dance", []),
    ],
)
def test_these_double_the_multiplier_before_protect(weapon, command, abilities):
    user = hero(weapon, level=60, strength=96, abilities=abilities)
    assert values(act(user, command, dummy(status=Status.PROTECT)), "multiplier") == [47]


@pytest.mark.parametrize("weapon", ["Ashura", "Dragon Lance"])
def test_criticals_double_after_protect_and_ignore_defence(weapon):
    foe = dummy(status=Status.PROTECT, defence=30, creature=Creature.DRAGON)
    hits = [run.hit for run in act(hero(weapon, level=60, strength=96), foe=foe)]
    assert {hit.damage / hit.trace[0].attack for hit in hits if hit.critical} == {46}


def test_resistance_halves_a_spellblades_multiplier_and_anything_elses_attack():
    foe = dummy(defence=20, half=Element.FIRE)
    assert values(act(strong("Broadsword", attack=100, blade="Fire"), foe=foe))[0] == 400
    assert values(act(strong("Flametongue", attack=100), foe=foe))[0] == 330


def test_spreading_halves_the_attack_and_not_the_defence():
    assert ends(act(hero(), "Curaga", at=0b11, others={1: hero()}), "attack") == (90, 101)
    two = {"foe": dummy(magic_defence=9), "others": {5: dummy()}, "at": FOE * 3}
    assert values(act(hero(), "Fira", **two), "defence") == [9]
    assert values(act(hero(), "Ifrit", **two), "attack") == values(act(hero(), "Ifrit"), "attack")


def test_spreading_comes_before_the_boost():
    runs = act(hero(boost=("fire",)), "Firaga", at=FOE * 3, others={5: dummy()}, states=SAMPLE)
    assert (187, 93, 139) in {tuple(terms.attack for terms in run.hit.trace) for run in runs}


def frenzied_dance(user, foe, **more):
    return act(replace(user, status=Status.BERSERK), "Sword Dance", foe, escapes=255, **more)[0].hit


BEST = hero("Chicken Knife", level=99, strength=99, agility=99, blade="Firaga")
BOSS = dummy(weak=Element.FIRE, creature=Creature.HEAVY)


def test_third_tier_spellblade_kills_all_but_the_heavy_who_take_24_times():
    assert frenzied_dance(BEST, dummy(weak=Element.FIRE)).instant_death
    assert frenzied_dance(BEST, BOSS).product == 24 * 127 * 154


def test_damage_wraps_before_it_is_capped():
    user = hero("Broadsword", level=60, strength=99, attack=171)
    [run] = act(user, "Goblin Punch", dummy(level=60, defence=50))
    assert (run.hit.product, run.hit.damage) == (65_664, 128)


def test_the_chicken_knife_dance_that_dealt_3260():
    user = hero("Chicken Knife", level=99, strength=99, agility=90)
    assert values(act(user, "Sword Dance", monster(MINDFLAYER), escapes=255)) == [3260]


def test_the_largest_single_hit_on_each_release():
    hits = [frenzied_dance(user, BOSS) for user in (BEST, with_hyper_wrist(BEST))]
    assert [(hit.product, hit.damage) for hit in hits] == [(469_392, 9999), (506_352, 9999)]


def test_absorbed_damage_wraps_too_and_a_wrap_to_0_does_not_hurt():
    biter = dummy(attack=128, multiplier=128, specialty_modifiers=0b110)
    zero = [run for run in bitten(hero(), "Specialty", by=biter) if run.hit.attack == 256]
    assert [(run.hit.damage, run.unit(0).first_provocation.hurt) for run in zero] == [(0, False)]
    user = replace(BEST, agility=90, blade=hero(blade="Fire").blade)
    [run] = act(user, "Sword Dance", dummy(absorb=Element.FIRE), escapes=255)
    assert run.hit.healing == 254 * 294 - 65_536


@pytest.mark.parametrize(("magic_defence", "times"), [(31, 4), (63, 3), (127, 1), (150, 0)])
def test_lance_drains_less_mp_for_each_32_of_magic_defence(magic_defence, times):
    runs = act(hero(), "Lance", dummy(magic_defence=magic_defence))
    assert {run.hits[1].mp_damage for run in runs} == {6 * times}


@pytest.mark.parametrize(("rules", "taken"), [(rulebook(), 0), (gba_rulebook(), 9999)])
def test_lance_on_a_magic_pot_underflows(rules, taken):
    runs = act(hero(), "Lance", monster(MAGIC_POT), rules=rules)
    assert {50_000 - run.unit().mp for run in runs} == {taken}


def test_magic_below_0_wraps_and_counts_as_99():
    stats = Character(job="Berserker", level=20, gear=("Titan's Gloves",)).stats()
    assert stats.magic > 250
    assert values(act(replace(stats, max_mp=99), "Fire"), "multiplier") == [20 * 99 // 256 + 4]
