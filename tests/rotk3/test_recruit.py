"""`cases.csv` has the three worked examples of the original write-up, and thirty computed cases."""

import csv
from pathlib import Path

import pytest

import ransu
from ransu import rotk3

with (Path(__file__).parent / "cases.csv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file))

LU_BU = "rotk3 recruit 'Lu Bu' --ruler 'Cao Cao' --lord 'Dong Zhuo'"


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_cases(case):
    def number(column):
        return int(case[column]) if case[column] else None

    envoy = {"charm": number("envoy_charm") or 0, "diao_chan": case["envoy_is_diao_chan"] == "yes"}
    ruler_goes = case["envoy_is_ruler"] == "yes"
    force = rotk3.Force(
        rotk3.Officer(compatibility=number("ruler_compatibility"), **(envoy if ruler_goes else {})),
        envoys=[] if ruler_goes else [rotk3.Officer(**envoy)],
        item_gain=number("item_gain"),
        difficulty=case["difficulty"],
    )
    lord = number("lord_compatibility")
    target = rotk3.Officer(
        lord=None if lord is None else rotk3.Officer(compatibility=lord),
        loyalty=number("loyalty"),
        kin=case["kin_of_lord"] == "yes",
        agent=case["agent"] or "none",
        **{key[7:]: number(key) for key in case if key.startswith("target_")},
    )
    assert force.recruit(target, method=case["method"]).best.percent == int(case["percent"])


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_cases_through_the_flags(case):
    same = ("method", "difficulty", "ruler_compatibility", "item_gain", "loyalty", "agent")
    flags = {key: case[key] or None for key in (*same, "lord_compatibility")}
    flags |= {key[7:]: value for key, value in case.items() if key.startswith("target_")}
    flags["ruler_charm" if case["envoy_is_ruler"] == "yes" else "envoy_charm"] = (
        case["envoy_charm"] or 0
    )
    answer = ransu.ask(
        "rotk3 recruit", kin=case["kin_of_lord"], diao_chan=case["envoy_is_diao_chan"], **flags
    )
    assert answer.percent == int(case["percent"])


def test_methods_rank_over_the_envoys_with_their_cost(command):
    answer = command.json("rotk3 recruit 凌操 --ruler 孫堅 --envoy 程普,こうがい")
    assert [(a["by"], a["envoy"], a["gold"], a["percent"]) for a in answer["approaches"]] == [
        ("persuade", "Cheng Pu", 0, 94),
        ("gold", "Cheng Pu", 100, 93),
        ("gold", "Huang Gai", 100, 93),
        ("persuade", "Huang Gai", 0, 91),
        ("visit", "Sun Jian", 0, 86),
    ]
    assert "DOS" in answer["assumptions"][0]["about"]


def test_a_method_may_be_named_in_japanese(command):
    assert command.json("rotk3 recruit 凌操 --ruler 孫堅 --method 赴く")["percent"] == 86


def test_the_first_line_warns_of_kinship_unless_told(command):
    assert "kin" in command.json(f"{LU_BU} --loyalty 70")["summary"]
    assert "kin" not in command.json(f"{LU_BU} --loyalty 70 --no-kin")["summary"]


def test_a_bounded_item_gives_a_range(command):
    answer = command.json(f"{LU_BU} --loyalty 80 --envoy 荀彧 --method item --items 倚天剣")
    assert (answer["percent"], answer["percent_range"]) == (None, [26, 46])
    assert "estimated" in answer["summary"]


def test_csv_gives_a_range_and_a_cost_as_numbers(command):
    text = command.text(f"{LU_BU} --loyalty 80 --envoy 荀彧 --items 倚天剣 --csv")
    rows = {row["method"]: row for row in csv.DictReader(text.splitlines())}
    assert [rows["item"][key] for key in ("chance", "chance_at_most", "cost", "item")] == [
        "0.26",
        "0.46",
        "",
        "Yitian Sword",
    ]
    assert rows["gold"]["cost"] == "100"


def test_zero_names_its_rules_and_the_loyalty_that_lifts_it(command):
    line = "rotk3 recruit 'Li Ru' --ruler 'Cao Cao' --lord 'Dong Zhuo' --method gold"
    answer = command.json(f"{line} --loyalty 96 --envoy 'Diao Chan'")
    assert (answer["rules"], answer["remedy"]["loyalty"]) == (["diao_chan", "loyal"], 89)
    assert command.json(f"{line} --loyalty 89")["percent"] > 0


def test_a_worthless_offer_says_how_much_would_do(command):
    answer = command.json("rotk3 recruit 凌操 --ruler 孫堅 --method item --items 玉璽")
    assert (answer["percent"], answer["remedy"]["offer"]) == (0, 4)


def test_by_loyalty_and_within_tries(command):
    answer = command.json(f"{LU_BU} --loyalty 80 --envoy 荀彧 --method gold --tries 3")
    assert [answer["by_loyalty"][n]["percent"] for n in ("0", "80", "95")] == [100, 40, 0]
    assert answer["within"][0]["chance"]["p"] == pytest.approx(1 - 0.6**3)


def test_an_unknown_figure_rules_out_only_the_method_that_needs_it(command):
    answer = command.json("rotk3 recruit 'Diao Chan' --ruler 'Cao Cao'")
    assert {a["by"] for a in answer["approaches"]} == {"persuade", "visit"}
    assert "--honour" in answer["notes"][0]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (f"{LU_BU} --loyalty 101", "--loyalty: 101 is out of range"),
        (LU_BU, "--loyalty: This is needed"),
        (f"{LU_BU} --loyalty 5 --method item", "--items"),
        ("rotk3 recruit 'Zhang Yi' --ruler 曹操", "張嶷 (id 489), Zhang Yi 張翼 (id 490)"),
        ("rotk3 recruit 'Lu Buu' --ruler 曹操", "Did you mean Lu Bu"),
        ("rotk3 recruit 呂布 --ruler 曹操 --loyalty 92", "--lord"),
        ("rotk3 recruit 呂布", "--ruler"),
        ("rotk3 recruit 曹操 --ruler 曹操", "your own ruler"),
    ],
)
def test_bad_input(line, complaint, command):
    assert complaint in command.error(line)
