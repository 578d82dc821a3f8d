import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.perform import COMMANDS
from ransu.ff5.engine.actions.resolving import FORMULAS

SAMPLE = Path(__file__).parent / "vectors"
SCRIPT = Path(__file__).parents[2] / "scripts" / "check_vectors.py"


def check(*arguments):
    command = [sys.executable, SCRIPT, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=300)


def first_row(name):
    return json.loads(gzip.decompress((SAMPLE / name).read_bytes()).splitlines()[0])


def test_every_row_of_the_sample_matches():
    result = check(SAMPLE)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count("\n") == len([*SAMPLE.glob("*.jsonl.gz"), "rng_table.json"])


def test_a_wrong_row_fails_and_is_named(tmp_path):
    right, wrong = first_row("actions_weapons.jsonl.gz"), first_row("actions_weapons.jsonl.gz")
    wrong["expect"]["hits"][0]["target"] += 1
    (tmp_path / "mine.jsonl").write_text(f"{json.dumps(right)}\n{json.dumps(wrong)}\nnot json\n")
    result = check(tmp_path)
    assert result.returncode == 1
    assert result.stdout.startswith("mine.jsonl: 1 of 3\n  row 2: hits[0].target: expected")


@pytest.mark.parametrize("content", [b"", b"\x1f\x8b broken"])
def test_an_empty_or_broken_file_is_no_pass(tmp_path, content):
    (tmp_path / "mine.jsonl.gz").write_bytes(content)
    result = check(tmp_path)
    assert (result.returncode, result.stderr) == (1, "")


def test_a_folder_without_vectors_is_an_error(tmp_path):
    result = check(tmp_path)
    assert result.returncode == 2
    assert "no vector files" in result.stderr


def test_the_tables_name_only_formulas_and_commands_that_exist():
    rules = rulebook()
    moves = [*rules.attacks.values(), *rules.effects.values(), *rules.items.values()]
    moves += [weapon.blow for weapon in rules.weapons.values()]
    moves += [command.move for command in rules.commands.values()]
    assert {move.formula for move in moves} <= set(FORMULAS)
    assert {weapon.command for weapon in rules.weapons.values()} - {-1} <= set(COMMANDS)


def check_pressed(folder, row):
    shutil.copy(SAMPLE / "menu_scenarios.json", folder)
    (folder / "mine.jsonl").write_text(json.dumps(row))
    result = check(folder)
    assert result.returncode == 1
    return result.stdout


def test_a_pressed_row_with_a_wrong_tick_fails(tmp_path):
    row = first_row("menus_held.jsonl.gz")
    next(event for event in row["events"] if event["event"] == "action")["tick"] += 1
    assert "].tick: expected" in check_pressed(tmp_path, row)


def test_a_pressed_row_with_a_wrong_hit_fails(tmp_path):
    row = first_row("menus_held.jsonl.gz")
    hits = (hit for event in row["events"] for hit in event.get("hits", ()))
    next(hit for hit in hits if "hp_damage" in hit)["hp_damage"] += 1
    assert "].hp_damage: expected" in check_pressed(tmp_path, row)


def test_a_delay_outside_the_range_of_the_hands_fails(tmp_path):
    row = first_row("menus_by_hand.jsonl.gz")
    row["reaction"] += 60  # so that the recorded command comes too soon for these hands
    assert "a delay of" in check_pressed(tmp_path, row)
