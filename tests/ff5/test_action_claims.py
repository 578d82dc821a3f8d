"""The findings of the 2006-07 field notes that one action can show, as the game's code has them."""

from collections import Counter
from dataclasses import dataclass, replace

import pytest

from ransu.ff5.actions.field import lay_out
from ransu.ff5.actions.order import Order
from ransu.ff5.actions.perform import perform
from ransu.ff5.battle.ending import roll_drops
from ransu.ff5.data.cells import rows
from ransu.ff5.data.gba import gba_rulebook, with_hyper_wrist
from ransu.ff5.data.records import Save, Stats
from ransu.ff5.data.tables import monster, rulebook
from ransu.ff5.data.vocabulary import (
    NONE,
    Aim,
    Attack,
    Command,
    Creature,
    Element,
    Status,
    Trait,
)
from ransu.ff5.research.odds import true_odds
from ransu.ff5.research.stream import distance, table_of
from ransu.ff5.rng import STATES, TABLE, RecordingDice, TableDice, state_of
from ransu.ff5.splitting import branches
from ransu.ff5.words import names
from ransu.ff5.words.choices import read_choice, read_monster_choice
from ransu.ff5.words.gba import gba_choice
from ransu.ff5.words.member import Member
from ransu.ff5.words.overrides import Overrides

FOE = 1 << 4
MINDFLAYER, CRYSTAL_DRAGON, MAGIC_POT, SIREN = 209, 213, 11, 260
HITS = ["hit", "evade", "damage"]
SAMPLE = range(0, STATES, 331)


def hero(*gear, level=20, abilities=(), statuses=(), blade=None, row="front", **overrides):
    figures = Overrides(**{"strength": 30, "agility": 32, "magic": 32, "max_mp": 999} | overrides)
    return Member(
        level=level,
        gear=gear,
        abilities=abilities,
        statuses=statuses,
        spellblade=blade,
        row=row,
        set=figures,
        unchecked=True,
    ).stats()


def strong(*gear, **overrides):
    """With a multiplier of 11 for a sword."""
    return hero(*gear, level=32, strength=36, **overrides)


def dummy(**figures):
    return Stats(**{"id": 0, "level": 20, "max_hp": 60_000, "max_mp": 9999} | figures)


@dataclass
class Run:
    """One way that an action can go, and the number of states that lead to it."""

    action: object
    rolls: list
    count: int

    @property
    def hits(self):
        return [hit for hit in self.action.hits if hit.formula not in ("nothing", "no_effect")]

    @property
    def hit(self):
        return self.hits[0]

    @property
    def labels(self):
        return [roll.label for roll in self.rolls]

    def unit(self, slot=4):
        return self.action.field.units[slot]


def act(user, command="Fight", foe=None, *, slot=0, at=FOE, second=FOE, states=None, **more):
    """Each way it can go. `more` may hold `others`, `rules`, `prepare` and a save's fields."""
    foe_slot = 4 if slot == 0 else 0
    units = {slot: user, foe_slot: foe or dummy()} | more.pop("others", {})
    rules, prepare = more.pop("rules", rulebook()), more.pop("prepare", None)
    field = lay_out(rules, units, save=Save(**more))
    if prepare:
        prepare(field)
    if slot:
        order = read_monster_choice(command, user.id).order(1 if at == FOE else at)
    else:
        order = (gba_choice(command) or read_choice(command)).order(at, second)

    def rule(dice):
        action = perform(field.copy(), slot, order, dice, trace=True)
        if action.continues:
            return perform(action.field, slot, action.actor.order, dice, trace=True)
        return action

    runs = []
    for action, branch in branches(rule, states):
        rule(dice := RecordingDice(branch.before()[0]))
        runs.append(Run(action, dice.rolls, branch.count))
    return runs


def bitten(victim, command="Fight", by=None, **more):
    return act(by or dummy(attack=128, multiplier=1), command, victim, slot=4, **more)


def landed(runs):
    return [run for run in runs if run.hit.landed]


def of_256(runs, event=lambda run: run.hit.landed):
    return sum(run.count for run in runs if event(run)) / 256


def odds(runs, result):
    counts = Counter()
    for run in runs:
        counts[result(run)] += run.count / 256
    return counts


def values(runs, name="damage"):
    return sorted({getattr(run.hit, name) for run in landed(runs)})


def ends(runs, name="damage"):
    found = values(runs, name)
    return found[0], found[-1]


def draws(runs):
    return {len(run.rolls) for run in runs}


def after(earlier):
    """Has the last order be `earlier`, for Mimic."""

    def prepare(field):
        field.last_order = earlier

    return {"command": "Mimic", "prepare": prepare}


def notes_state(first, second):
    """The notes write the index that is read next first."""
    return state_of(second, first)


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
    unmugged = [run for run in landed(runs) if run.action.command == Command.FIGHT]
    assert {tuple(run.labels) for run in unmugged} == {("weapon_effect", *HITS, *HITS)}


def test_a_right_hand_command_skips_the_left_hands_roll():
    runs = act(hero("Thief Knife", "Mage Masher"), states=SAMPLE)
    rolled = {(run.action.command, run.labels.count("weapon_effect")) for run in runs}
    assert rolled == {(Command.MUG, 1), (Command.FIGHT, 2)}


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
    assert rulebook().commands[Command.AIM].delay == 5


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


# Hit and evade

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
    stats = Member(job="Berserker", level=20, gear=("Titan's Gloves",)).stats()
    assert stats.magic > 250
    assert values(act(replace(stats, max_mp=99), "Fire"), "multiplier") == [20 * 99 // 256 + 4]


# Magic and statuses


def test_ordinary_spells_add_up_to_an_eighth():
    assert values(bitten(hero(), "Cure", by=monster(SIREN)), "healing") == [60, 64]


def test_piercing_spells_go_by_a_32nd_of_magic_defence_and_of_their_power():
    runs = act(hero(), "Flare", dummy(magic_defence=255))
    assert (values(runs, "defence"), ends(runs, "attack")) == ([7], (254, 261))


def test_meteor_costs_mp_even_when_mimicked():
    meteor = after(Order(Command.MAGIC, FOE, 69))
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
        order = Order(Command.MAGIC, 1, Attack.MAGIC_SHELL)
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


# Steal, drops and Catch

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
    assert of_256(act(hero("Thief Knife")), lambda run: run.action.command == Command.MUG) == 99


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
    mimic = after(Order(Command.ITEM, FOE * 3, HARP))
    [run] = act(hero("Unarmed", "Dagger"), others={5: dummy()}, **mimic)
    assert [run.unit(slot).stats.blade for slot in (4, 5)] == [hero(blade="Fire").blade] * 2


def test_mimic_uses_its_own_weapon_from_the_same_hand():
    field = act(hero("Dagger", "Flame Rod"), "Flame Rod")[0].action.field
    mimic = after(field.last_order)
    assert act(hero("Dagger", "Frost Rod"), **mimic)[0].hit.move.element == Element.ICE
    assert act(hero("Frost Rod", "Iron Shield"), **mimic)[0].unit().stats.blade


def test_a_rod_breaks_when_used_through_mimic():
    run = act(hero("Flame Rod"), **after(Order(Command.ITEM, FOE, FLAME_ROD)))[0]
    assert run.unit(0).stats.right.blow.formula == "fists"


def test_mimic_can_aim_while_blind():
    assert of_256(act(hero("Dagger", statuses=["Blind"]), **after(Order(Command.AIM, FOE)))) == 256


def test_the_effect_rates_of_the_killer_bow_and_the_dark_bow():
    bows = (rulebook().weapons[names.weapons().find(bow).id] for bow in ("Killer Bow", "Dark Bow"))
    assert [bow.blow.chance for bow in bows] == [8, 66]


# The GBA release

GBA = gba_rulebook({"multiplier": 10})


def test_a_finisher_critical_doubles_after_protect_and_skips_the_weapons_own():
    user, foe = hero("Ashura", level=60, strength=96), dummy(status=Status.PROTECT, evade=10)
    runs = act(user, "Finisher critical", foe, rules=GBA)
    assert (values(runs, "multiplier"), draws(runs)) == ([46], {2, 3})


def test_a_finisher_critical_covers_the_twin_lance_and_is_lost_to_other_commands():
    run = act(strong("Twin Lance"), "Finisher critical", rules=GBA)[0]
    assert [hit.multiplier for hit in run.hits] == [22, 22]
    runs = act(strong("Thief Knife"), "Finisher critical", rules=GBA)
    multipliers = {(run.action.command, run.hit.multiplier) for run in runs}
    assert multipliers == {(Command.MUG, 11), (Command.FINISHER, 22)}


def test_cannon_has_four_powers_and_shell_halves_it():
    runs = act(hero(), "Cannon", dummy(status=Status.SHELL), rules=GBA)
    assert values(runs) == [600, 900, 1100]


def test_curse_always_hits():
    assert of_256(act(hero(), "Curse", dummy(level=99, magic_evade=99), rules=GBA)) == 256


def test_combine_ignores_defences_and_takes_boosts_and_creature_types():
    given = {"power": 80, "multiplier": 10, "element": Element.FIRE, "creature": Creature.BEAST}
    foe = dummy(defence=99, magic_defence=99, creature=Creature.BEAST, status=Status.SHELL)
    runs = act(hero(boost=("fire",)), "Combine", foe, rules=gba_rulebook(given))
    assert ends(runs) == (120 * 10, 135 * 10)


def test_bladeblitz_is_three_quarters_rods_included():
    user = hero("Broadsword", level=60, strength=96)
    assert values(act(user, "Bladeblitz", rules=GBA), "multiplier") == [35]
    assert values(act(hero("Flame Rod"), "Bladeblitz", rules=GBA), "multiplier") == [3]
    assert any(run.hit.instant_death for run in act(hero("Killer Bow"), "Bladeblitz", rules=GBA))


def test_the_hyper_wrist_adds_10_before_the_spread_but_not_to_fists_or_magic_staves():
    assert ends(act(with_hyper_wrist(hero("Broadsword"))), "attack") == (25, 28)
    for user in (hero("Iron Shield"), hero("Judgement Staff")):
        assert values(act(with_hyper_wrist(user))) == values(act(user))


def test_only_shields_give_evade():
    assert {row["slot"] for row in rows("armour").values() if int(row["evade"])} == {"shield"}


def test_omega_mk_ii_has_evade_100_and_magic_defence_200():
    assert (monster(1642).evade, monster(1642).magic_defence) == (100, 200)
