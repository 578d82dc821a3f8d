"""Magic, statuses, random commands and Mimic."""

import pytest

from ransu.ff5.data.constants import Attack, CommandId, Creature, Element, Status
from ransu.ff5.data.gba import gba_rulebook
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.engine.actions.field import lay_out
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.actions.perform import perform
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.notation import names

from .rig import (
    FOE,
    SAMPLE,
    SIREN,
    act,
    after,
    bitten,
    dummy,
    ends,
    hero,
    landed,
    odds,
    of_256,
    values,
)

# Magic and statuses


def test_ordinary_spells_add_up_to_an_eighth():
    assert values(bitten(hero(), "Cure", by=monster(SIREN)), "healing") == [60, 64]


def test_piercing_spells_go_by_a_32nd_of_magic_defence_and_of_their_power():
    runs = act(hero(), "Flare", dummy(magic_defence=255))
    assert (values(runs, "defence"), ends(runs, "attack")) == ([7], (254, 261))


def test_meteor_costs_mp_even_when_mimicked():
    meteor = after(Order(CommandId.MAGIC, FOE, 69))
    assert act(hero(mp=50), states=[0], **meteor)[0].unit(0).mp == 8
    assert not landed(act(hero(mp=41), states=[0], **meteor))


@pytest.mark.parametrize(("rules", "left"), [(rulebook(), 23), (gba_rulebook(), 58)])
def test_meteor_as_the_second_spell_pays_first(rules, left):
    [run] = act(hero(mp=100), "Quick + Meteor", at=1, rules=rules, states=[0])
    assert ([hit.landed for hit in run.hits], run.unit(0).mp) == ([False, *[True] * 4], left)


def test_a_spell_bounces_even_without_the_mp():
    [run] = act(hero(mp=0), "Fire", dummy(status=Status.REFLECT), states=[0])
    assert (run.hit.reflected, run.hit.landed, set(run.labels)) == (True, False, {"reflect"})


@pytest.mark.parametrize("spell", ["Teleport", "Return"])
def test_a_second_spell_does_nothing_after_leaving(spell):
    assert not any(run.hits[1].landed for run in act(hero(), f"{spell} + Fire", at=1))


def test_magic_shell_fails_under_silence_and_mute():
    def raises_shell(user, muted=False):
        field = lay_out(rulebook(), {0: user})
        field.muted = muted
        order = Order(CommandId.MAGIC, 1, Attack.MAGIC_SHELL)
        return perform(field, 0, order, TableDice(0)).hits[0].landed

    assert raises_shell(hero())
    assert not raises_shell(hero(statuses=["Silence"]))
    assert not raises_shell(hero(), muted=True)


def test_near_death_attacks_leave_1_to_9_and_spare_the_heavy():
    assert {run.unit().hp for run in landed(act(hero(), "Maelstrom"))} == set(range(1, 10))
    assert not landed(act(hero(), "Maelstrom", dummy(creature=Creature.HEAVY)))


def test_a_toad_has_no_magic_defence_or_magic_evade():
    toad = dummy(status=Status.TOAD, magic_defence=99, magic_evade=99)
    assert values(act(hero(), "Fire", toad), "defence") == [0]
    assert of_256(act(hero(), "Sleep", toad)) == of_256(act(hero(), "Sleep"))


def test_berserk_and_confusion_exclude_each_other():
    assert not landed(act(hero(), "Confuse", dummy(status=Status.BERSERK)))
    [run] = act(hero(), "Blessed Kiss", dummy(status=Status.CONFUSION))
    assert not run.unit().status & Status.BERSERK


def test_level_5_death_and_self_destruct_knock_out_a_zombie():
    zombie = hero(statuses=["Zombie"])
    assert bitten(zombie, "Level 5 Death")[0].unit(0).status & Status.DEAD
    assert act(zombie, "Self-Destruct")[0].unit(0).status & Status.DEAD


@pytest.mark.parametrize("status", ["Zombie", "Confusion"])
def test_the_twin_lance_strikes_once_for_a_zombie_or_the_confused(status):
    assert {len(run.hits) for run in act(hero("Twin Lance", statuses=[status]))} == {1}


# Random commands


@pytest.mark.parametrize(
    ("event", "counts"),
    [
        ("Dance", [64] * 4),
        ("Call", [18, *[17] * 14]),
        ("Chocobo", [232, 24]),
        ("Animals --level 99", [3, 12, 15, 30, 30, 30, 30, 26, 80]),
        ("Terrain --level 99 --background 0", [33, 30, 90, 103]),
        ("Finisher --version gba", [72, 64, 120]),
        ("Cannon --version gba", [104, 62, 60, 30]),
        ("Oath --version gba", [96, 64, 64, 32]),
        ("Curse --version gba", [*[20] * 9, *[19] * 4]),
    ],
)
def test_the_odds_of_a_random_command(event, counts, command):
    results = command.json(f"ff5 chance {event}")["results"]
    assert [result["chance"]["p"] * 256 for result in results] == counts


def test_dance_gear_wastes_a_draw_and_never_gives_the_tango():
    runs = act(hero("Lamia's Tiara", "Brave Blade"), "Dance")
    dances = odds(runs, lambda run: run.action.dance)
    assert dances == {Attack.SWORD_DANCE: 128, Attack.MYSTERY_WALTZ: 64, Attack.JITTERBUG_DUET: 64}
    assert {run.labels.count("command") for run in runs} == {2, 3}


def test_call_draws_again_until_it_finds_a_known_summon():
    runs = act(hero(), "Call", known_spells=1 << 86, states=SAMPLE)
    assert {run.action.attack_ids[0] for run in runs} == {86}
    assert max(run.labels.count("command") for run in runs) > 1


def test_a_confused_character_casts_150_times_in_256_and_never_quick(command):
    results = {r["name"]: r["chance"]["p"] for r in command.json("ff5 chance Confusion")["results"]}
    assert (results["Attack"], len(results), "Quick" in results) == (106 / 256, 54, False)


# Quirks of Mimic

HARP, FLAME_ROD = 71, 50


def test_mimicking_a_weapons_use_with_an_empty_hand_casts_fire_spellblade_on_its_targets():
    mimic = after(Order(CommandId.ITEM, FOE * 3, HARP))
    [run] = act(hero("Unarmed", "Dagger"), others={5: dummy()}, **mimic)
    assert [run.unit(slot).stats.blade for slot in (4, 5)] == [hero(blade="Fire").blade] * 2


def test_mimic_uses_its_own_weapon_from_the_same_hand():
    field = act(hero("Dagger", "Flame Rod"), "Flame Rod")[0].action.field
    mimic = after(field.last_order)
    assert act(hero("Dagger", "Frost Rod"), **mimic)[0].hit.move.element == Element.ICE
    assert act(hero("Frost Rod", "Iron Shield"), **mimic)[0].unit().stats.blade


def test_a_rod_breaks_when_used_through_mimic():
    run = act(hero("Flame Rod"), **after(Order(CommandId.ITEM, FOE, FLAME_ROD)))[0]
    assert run.unit(0).stats.right.blow.formula == "fists"


def test_mimic_can_aim_while_blind():
    assert (
        of_256(act(hero("Dagger", statuses=["Blind"]), **after(Order(CommandId.AIM, FOE)))) == 256
    )


def test_the_effect_rates_of_the_killer_bow_and_the_dark_bow():
    bows = (rulebook().weapons[names.weapons().find(bow).id] for bow in ("Killer Bow", "Dark Bow"))
    assert [bow.blow.chance for bow in bows] == [8, 66]
