from ransu.chance import Probability
from ransu.render.as_csv import as_csv
from ransu.render.blocks import Branch, Link, Report, Step, Steps, Tree
from ransu.render.text import as_text

DROPS = Link("ff4 drops", {"formation": 406, "item": "Pink Tail"})
BRANCHES = [
    Branch("Fire", Probability.counted(3, 4), branches=[Branch("Miss", 12, DROPS)]),
    Branch("Ice", 1, Link("ff4 drops", {"formation": 1}, "see")),
]


def test_a_link_prints_as_its_command():
    values = {"monster": ["Slime", "Red Slime"], "seeds": {"hp": 2}, "log": True, "hp": None}
    command = 'ransu dq1 simulate Slime "Red Slime" --seeds hp=2 --log'
    assert str(Link("dq1 simulate", values)) == command


def test_a_tree_prints_to_its_depth_and_csv_has_it_all():
    assert as_text(Report("Openings", [Tree(None, BRANCHES)])).splitlines()[2:] == [
        "  75.00%  Fire",
        f"      12  | Miss  {DROPS}",
        "       1  Ice     see",
    ]
    shallow = Report("Openings", [Tree(None, BRANCHES, depth=1)])
    assert "Miss" not in as_text(shallow)
    assert [row[:9] for row in as_csv(shallow).splitlines()[1:3]] == ["1,Fire,0.", "2,Miss,12"]


def test_steps_are_numbered():
    report = Report("Plan", [Steps(None, [Step("Defend"), Step("Steal", "Got Elixir")])])
    assert as_text(report).splitlines()[2:] == ["  1.  Defend", "  2.  Steal", "      Got Elixir"]
    assert as_csv(report) == "step,action,check\n1,Defend,\n2,Steal,Got Elixir\n"
