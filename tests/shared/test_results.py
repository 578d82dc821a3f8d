from dataclasses import dataclass

import pytest

from ransu import Distribution, Probability
from ransu.exports import lazily
from ransu.i18n import Name, speaking
from ransu.results import Result


@dataclass(frozen=True)
class Bounds:
    low: int
    high: int | None


@dataclass(frozen=True)
class Odds(Result):
    monster: Name | str
    win: Probability = Probability.counted(1, 4)
    damage: Bounds = Bounds(3, None)
    rolls: tuple[int, ...] = (1, 2)
    rounds: Distribution[int] = Distribution.of([1, 2])
    _working: int = 7


SLIME = Odds(Name("Slime", "スライム"))


def test_a_row_holds_only_plain_numbers_and_names():
    [row] = SLIME.rows()
    assert row == {"monster": "Slime", "win": 0.25, "damage_low": 3, "damage_high": None}
    assert [type(cell) for cell in row.values()] == [str, float, int, type(None)]


def test_names_in_a_row_follow_the_language():
    with speaking("ja"):
        assert SLIME.rows()[0]["monster"] == "スライム"


def test_results_are_equal_when_their_figures_are():
    assert len({SLIME, Odds(Name("Slime", "スライム")), Odds("Golem")}) == 2


def test_a_notebook_shows_the_rows_with_markup_escaped():
    shown = Odds("<b>")._repr_html_()
    assert "<th>monster</th><th>win</th>" in shown
    assert "<td>&lt;b&gt;</td><td>0.25</td><td>3</td><td></td>" in shown


def test_a_notebook_shows_the_start_of_a_long_table_and_its_length():
    shown = Distribution.of(range(1000))._repr_html_()
    assert shown.count("<tr>") == 1 + 60
    assert "1,000" in shown


def test_a_package_gives_only_the_names_that_it_lists():
    find = lazily(["Probability"], "ransu.chance.distribution", "ransu.chance.probability")
    assert find("Probability") is Probability
    with pytest.raises(AttributeError, match=r"'ransu\.chance' has no attribute 'math'"):
        find("math")
