"""The GBA release, as its play notes have it."""

from ransu.ff5.data.cells import rows
from ransu.ff5.data.constants import CommandId, Creature, Element, Status
from ransu.ff5.data.gba import gba_rulebook, with_hyper_wrist
from ransu.ff5.data.tables import monster

from .rig import act, draws, dummy, ends, hero, of_256, strong, values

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
    assert multipliers == {(CommandId.MUG, 11), (CommandId.FINISHER, 22)}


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
