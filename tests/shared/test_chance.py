from dataclasses import astuple
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransu.chance import Distribution, Probability
from ransu.render.numbers import odds, percent


def test_counts_stay_unreduced():
    die = Distribution.of(range(1, 7))
    assert astuple(die.chance(lambda n: n > 3)) == (0.5, 3, 6)
    assert astuple(die.map(lambda n: n // 6)[1]) == (1 / 6, 1, 6)
    assert die.mean() == pytest.approx(3.5)


def test_a_probability_compares_and_formats_as_its_number():
    half, third = Probability.counted(3, 6), Probability.counted(1, 3)
    assert half == 0.5 == Probability(0.5)
    assert half not in (third, 0.25, "0.5", None)
    assert 0.3 < third < half <= 0.5 <= half < 1
    assert not half > 0.5
    assert sorted([half, 0.4, third]) == [third, 0.4, half]
    assert len({half, 0.5, Probability(0.5)}) == 1
    assert (float(half), f"{third:.1%}") == (0.5, "33.3%")
    assert half == pytest.approx(0.5001, abs=1e-3)
    with pytest.raises(TypeError):
        _ = half < "1"


def test_distributions_with_the_same_chances_are_equal():
    coin = Distribution.of("HT")
    assert len({coin, Distribution.of("TTHH"), Distribution({"H": 0.5, "T": 0.5, "edge": 0})}) == 1
    assert coin != Distribution.of("HHT")


def test_a_distribution_has_a_row_for_each_outcome():
    class Blow(NamedTuple):
        damage: int
        critical: bool

    assert Distribution.of([5, 5, 5, 7]).rows() == [
        {"value": 5, "p": 0.75},
        {"value": 7, "p": 0.25},
    ]
    assert Distribution.of([Blow(9, True)]).rows() == [{"damage": 9, "critical": True, "p": 1}]


def test_a_second_roll():
    die = Distribution.of(range(1, 7))
    assert die.then(lambda first: die.map(first.__add__))[7].p == pytest.approx(1 / 6)


def test_near_certainty_is_not_certainty():
    assert Distribution({"win": 1.0, "lose": 1e-30})["win"].p < 1
    assert Probability(0.5).within(1000).p < 1
    assert Probability.share(1e-30, 0).p == 1


@pytest.mark.parametrize(
    ("p", "level", "tries"), [(0.5, 50, 1), (0.9, 99, 2), (0.5, 90, 4), (1, 99, 1), (0, 50, None)]
)
def test_tries_for_a_chance(p, level, tries):
    assert Probability(p).tries_for(level) == tries


def test_the_wilson_interval():
    assert Probability(0.5).interval(100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Probability(0.0).interval(100) == pytest.approx((0, 0.0370), abs=1e-4)


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_a_percentage_never_rounds_to_none_or_all(p):
    text = percent(p)
    assert text[0] in "<>" or 0 < float(text.rstrip("%")) < 100


def test_a_small_chance_reads_one_in_n():
    assert str(odds(Probability.counted(86, 15360))) == "0.56% (1 in 179, 86 of 15,360)"
    assert percent(4095 / 4096) == "99.976%"
    assert (percent(1 / 32), percent(0.00125)) == ("3.13%", "0.13%")
