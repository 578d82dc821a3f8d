"""What a sheet asks of the player: its anchors, its branches and its repeats."""

import json
from pathlib import Path

import pytest

from ransu.catalogue.documents import Document
from ransu.ff5.engine.battle.animations import changes_form
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.paused import PausedBattle
from ransu.ff5.plan.folding import Fold, folds_in
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.playing import to_menu
from ransu.ff5.plan.positions import pick_at_anchor
from ransu.ff5.plan.steps import PlanStep
from ransu.ff5.plan.waiting import Wait
from ransu.ff5.scenario import read_setup
from ransu.ff5.scenario.menu_commands import read_move

PATIENT = "--seconds 600 --positions 150000"
TINKER_BELL_NOTES = (
    "tinker-bell --tables 69 --seen "
    '"Ice Storm 680 745 680 690, Attack 952, Mind Blast, Wind Slash 215 215 215 235"'
)
ON_SIREN = {"Attack > enemy 1", "Attack > enemy 2"}
ON_THE_PARTY = {"Potion", "Guard"}


def saved(command, line):
    plan = command.json(f"ff5 plan {line} {PATIENT}")
    Path("plan.json").write_text(json.dumps(plan), "utf-8")
    return plan


def anchored_on_siren(*, on_change, may_be_late, wait_mode=False):
    """The commands that can be confirmed during her early changes of form, or her other actions."""
    setup = read_setup(Document.example("siren-rescue")).with_settings(wait_mode=wait_mode)
    moves = [read_move(line, setup, 0) for line in ON_SIREN | ON_THE_PARTY]
    goal, found = Objective(win=True), set()
    for state in range(0, 65_536, 4_099):
        start = PausedBattle(setup.encounter.start(TableDice(state)), setup.controller())
        wait = Wait(to_menu(start, goal), goal)
        while wait.anchors < 8 and wait.to_anchor():
            if changes_form(wait.paused.battle.action) == on_change:
                steps = (PlanStep(move, "anchored", wait.anchors) for move in moves)
                found |= {s.move.line for s in steps if pick_at_anchor(wait, s, may_be_late)}
    return found


def test_a_change_of_form_is_no_sure_anchor_for_an_item():
    assert "Potion" in anchored_on_siren(on_change=False, may_be_late=False)
    sure = anchored_on_siren(on_change=True, may_be_late=False)
    assert "Guard" in sure
    assert "Potion" not in sure


def test_a_cursor_on_a_monster_is_not_confirmed_during_a_change_of_form():
    assert ON_SIREN & anchored_on_siren(on_change=False, may_be_late=True)
    assert not ON_SIREN & anchored_on_siren(on_change=True, may_be_late=True)


def test_in_wait_mode_no_list_or_cursor_on_the_party_is_anchored():
    assert anchored_on_siren(on_change=False, may_be_late=True) >= ON_THE_PARTY
    waiting = anchored_on_siren(on_change=False, may_be_late=True, wait_mode=True)
    assert ON_SIREN & waiting
    assert not ON_THE_PARTY & waiting


def test_given_positions_the_seconds_do_not_change_the_plan(command):
    line = "ff5 plan rare-steal --state 200,9 --positions 20000 --seconds"
    short, long = (command.json(f"{line} {seconds}") for seconds in (600, 3600))
    assert (short["found"], short["limits"]["positions"]) == (True, 20_000)
    for key in ("steps", "positions"):
        assert short[key] == long[key]


def test_a_sheet_from_a_known_state_has_no_probe(command):
    Path("byblos.toml").write_bytes((Path(__file__).parent / "byblos.toml").read_bytes())
    line = 'byblos.toml --state 8,8 --steal "Dark Matter"'
    sheet = command.text(f"ff5 plan {line} {PATIENT}")
    assert "As the battle begins" in sheet
    assert "Probe" not in sheet
    assert [outfit["probe"] for outfit in saved(command, line)["outfits"]] == [[]] * 4


def test_nobody_falls_where_a_plan_of_like_length_spares_them(command):
    plan = saved(command, "rare-steal --state 17,203")
    assert plan["found"]
    assert [unit["fallen"] for unit in plan["left"]] == [[]] * 5


def test_the_trackers_answer_replays(command):
    notes = TINKER_BELL_NOTES.replace("tinker-bell", "tinker-bell --log log.json")
    tracked = command.json(f"ff5 track {notes}")
    Path("tracked.json").write_text(json.dumps(tracked), "utf-8")
    replay = command.json("ff5 replay tinker-bell --plan tracked.json")
    assert ([drop["name"] for drop in replay["drops"]], replay["notes"]) == (["Tinker Bell"], [])


def test_the_branches_of_a_sheet_serve_every_start_that_fits(command):
    plan = saved(command, TINKER_BELL_NOTES)
    assert plan["branches"]
    assert plan["covered"] < plan["served"] == plan["candidates"]
    starts = command.json(f"ff5 identify {TINKER_BELL_NOTES}")["start_states"]
    assert len(starts) > 1
    for first, second in starts:
        replay = command.json(f"ff5 replay tinker-bell --plan plan.json --state {first},{second}")
        assert ([d["name"] for d in replay["drops"]], replay["notes"]) == (["Tinker Bell"], [])


@pytest.mark.parametrize(
    ("steps", "start", "folds"),
    [
        ("", 0, []),
        ("abcdefgh", 0, []),
        ("aaaa", 0, []),
        ("aaaaa", 0, [Fold(1, 1, 5)]),
        ("abcdeabcd", 0, []),
        ("xabababay", 0, [Fold(2, 3, 8)]),
        ("aaaaabcbcbcbc", 0, [Fold(1, 1, 5), Fold(6, 7, 13)]),
        ("aaaaaaa", 2, [Fold(3, 3, 7)]),
    ],
)
def test_a_stretch_folds_if_it_repeats_whole_and_saves_four_steps(steps, start, folds):
    assert folds_in(steps, start) == folds


def test_a_long_rescue_folds_and_outlasts_siren(command):
    plan = saved(command, "siren-rescue --state 56,16")
    steps = [(step["do"], step["timing"], step["anchor"]) for step in plan["steps"]]
    folded = 0
    for fold in plan["repeats"]:
        first, last, until = fold["first"] - 1, fold["last"], fold["until"]
        assert steps[last:until] == steps[first : first + until - last]
        folded += until - last
    assert folded > len(steps) / 2
    assert "Repeat steps" in command.text(f"ff5 plan siren-rescue --state 56,16 {PATIENT}")
    for seed in range(2):
        replay = command.json(f"ff5 replay siren-rescue --plan plan.json --seed {seed}")
        assert replay["outcome"] == "outlasted"
