"""The formulas against published figures."""

from fractions import Fraction

import pytest

from ransu.chance import Distribution
from ransu.dq1.data.corrections import AssumedRules
from ransu.dq1.data.growth import growth_of
from ransu.dq1.rules import formulas

HELL_GHOST = ["attack"] * 3 + ["hurt"] * 2 + ["stopspell", "sleep", "flee"]


@pytest.mark.parametrize(
    ("agility", "first"),
    [(77, "4561/11264"), (78, "4773/11264"), (79, "1245/2816"), (80, "1295/2816")],
)
def test_initiative_against_the_dragonlord(agility, first):
    chance = formulas.hero_first(agility, 90)
    assert Fraction(chance.count, chance.of) == Fraction(first)


def test_initiative_against_the_dragon():
    percents = [round(100 * formulas.hero_first(51 + seed, 47).p, 2) for seed in range(4)]
    assert percents == [76.35, 78.74, 81.12, 83.37]


@pytest.mark.parametrize(
    ("blocked", "attack", "hurt"),
    [
        ((), 37.5, 25),
        (("flee",), 42.8571, 28.5714),
        (("flee", "sleep"), 50.0008, 33.3328),
        (("flee", "sleep", "stopspell"), 60.0156, 39.9844),
        (HELL_GHOST, 100, 0),
    ],
)
def test_eight_draws(blocked, attack, hurt):
    mix = formulas.action_mix(HELL_GHOST, blocked.__contains__, "attack")
    assert [round(100 * mix.get(action, 0), 4) for action in ("attack", "hurt")] == [attack, hurt]
    assert sum(mix.values()) == pytest.approx(1)


def test_a_monsters_hurt_is_a_mean_of_dice():
    percents = [round(100 * p, 4) for _damage, p in formulas.mean_of_dice(6, 12)]
    assert percents == [5.4943, 11.8259, 27.0415, 29.9735, 14.6763, 6.8964, 4.0920]


@pytest.mark.parametrize(
    ("attack", "defence", "least", "most"),
    [
        (130, 254, 0, 1),
        (131, 254, 0, 2),
        (258, 255, 0, 1),
        (17, 0, 6, 8),
        (18, 0, 7, 9),
        (50, 16, 18, 23),
    ],
)
def test_the_three_damage_branches(attack, defence, least, most):
    damage = formulas.blow(formulas.base_damage(attack, defence), AssumedRules())
    assert sorted(damage.weights) == list(range(least, most + 1))


def test_a_critical_stops_at_254():
    assert (min(formulas.critical_blow(64).weights), max(formulas.critical_blow(255).weights)) == (
        55,
        254,
    )


def test_starting_hp():
    assert formulas.starting_hp(3, AssumedRules()).weights == {3: 7, 2: 1}
    assert list(formulas.starting_hp(33, AssumedRules()).weights) == list(range(27, 34))
    assert min(formulas.starting_hp(33, AssumedRules(start_hp="round_down")).weights) == 26
    assert list(formulas.starting_hp(225, AssumedRules()).weights) == [225]


@pytest.mark.parametrize(
    ("name", "growth", "hp"),
    [
        ("ロト", "strength_agility", 15),
        ("ああああ", "hp_mp", 15),
        ("ああああい", "hp_mp", 15),
        ("かかかき", "strength_hp", 15),
        ("がかく", "strength_hp", 15),
        ("か゛かく", "strength_hp", 15),
        ("ｶｶｶｴ", "agility_mp", 13),
    ],
)
def test_a_name_decides_the_growth_type(name, growth, hp):
    assert (growth_of(name).id, growth_of(name).start["hp"]) == (growth, hp)


def test_hits_needed():
    assert dict(formulas.hits_needed(Distribution.of([4]), Distribution.of([1, 3]))) == {
        2: 0.75,
        3: 0.125,
        4: 0.125,
    }
    assert formulas.hits_needed(Distribution.of([4]), Distribution.of([0])) is None
