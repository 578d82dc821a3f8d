import re

import pytest

import ransu
from ransu.chance import Probability
from ransu.forms.answer import Assumption
from ransu.forms.questions import QUESTIONS
from ransu.forms.request import options
from ransu.render.blocks import Branch, Chart, Column, Report, Table, Tree
from ransu.render.charts import plot
from ransu.render.html import as_html
from ransu.render.prose import Prose

COLUMNS = [Column(key, key) for key in "xyz"]


def test_a_notebook_shows_the_answer_with_nothing_to_press():
    html = ransu.ask("dq1 odds", "Golem", level=13)._repr_html_()
    assert "<svg" in html
    assert "Change with: --set" in html
    assert "<button" not in html


def test_flags_read_as_the_fields_of_the_form():
    prose = Prose(options(QUESTIONS["rotk3 recruit"].request_type))
    marked = prose("--no-kin、--ruler-charmか--json")
    assert marked.striptags() == "Kin to their lord: no、Ruler's charmか--json"
    assert 'data-shows="ruler_charm"' in marked


@pytest.mark.parametrize(
    ("headline", "lead", "rest"),
    [
        ("Wins 5.5% (or 6%). Or not.", "Wins <strong>5.5%</strong> (or 6%).", "Or not."),
        ("勝率は<0.01%。推定。", "勝率は<strong>&lt;0.01%</strong>。", "推定。"),
        ("Deals 1,200-1,300, (5-6).", "Deals <strong>1,200-1,300</strong>, (5-6).", ""),
        ("Beat Q. Eblan", "Beat Q. Eblan", ""),
    ],
)
def test_a_headline_leads_with_its_first_sentence(headline, lead, rest):
    assert Prose().headline(headline) == (lead, rest)


def test_bars_keep_their_distances_and_heights():
    rows = [[1, Probability(0.25)], [2, Probability(0.5)], [4, Probability(0.25)]]
    drawn = plot(Table(None, COLUMNS[:2], rows, Chart("bars", "x", ["y"])))
    assert [bar.x + bar.width / 2 for bar in drawn.boxes] == [12.5, 37.5, 87.5]
    assert [bar.height for bar in drawn.boxes] == [50, 100, 50]
    assert (drawn.y_ticks[0], drawn.y_ticks[-1]) == ((100, "0%"), (0, "50%"))


def test_a_line_breaks_where_a_value_is_missing():
    rows = [[3, 1], [1, 0], [2, None], [4, 5]]
    drawn = plot(Table(None, COLUMNS[:2], rows, Chart("lines", "x", ["y"])))
    assert [line.points for line in drawn.lines] == [[(12.5, 100)], [(62.5, 80), (87.5, 0)]]


def test_a_map_merges_neighbours_but_not_across_a_hole():
    rows = [[1, 1, "Heal"], [1, 2, "Heal"], [1, 4, "Heal"], [2, 3, "Run"]]
    drawn = plot(Table(None, COLUMNS, rows, Chart("map", "x", ["y", "z"])))
    assert [(b.x, b.y, b.height) for b in drawn.boxes] == [(0, 50, 50), (0, 0, 25), (50, 25, 25)]
    assert [label for _colour, label in drawn.legend] == ["Heal", "Run"]


def test_named_bars_lie_on_their_sides():
    rows = [["Dance", Probability(0.25), Probability(0.5)], ["Call", Probability(0.125), None]]
    drawn = plot(Table(None, COLUMNS, rows, Chart("bars", "x", ["y", "z"])))
    bars = {name: [bar[1:] for bar in bars] for name, bars in drawn.rows}
    assert bars == {"Dance": [(50, "25.00%"), (100, "50.00%")], "Call": [(25, "12.50%"), (0, "-")]}


def test_a_tree_draws_chances_as_they_are_and_counts_as_parts_of_their_sum():
    def bars(*shares):
        tree = Tree(None, [Branch("", share) for share in shares])
        return re.findall('<rect width="(.*?)"', as_html(Report("", [tree])))

    assert bars(Probability(1.0), Probability(0.5)) == ["100%", "50%"]
    assert bars(30, 10) == ["75%", "25%"]


def test_a_file_cannot_be_typed_into_a_box():
    prose = Prose(options(QUESTIONS["rotk3 rank"].request_type))
    assert prose.edit(Assumption("kin", "rule", "", replace="--ruler NAME"))
    assert not prose.edit(Assumption("kin", "rule", "", replace="--roster FILE"))
