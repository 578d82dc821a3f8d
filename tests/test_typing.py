"""mypy passes a user's correct script, and catches a misspelling in each game's library."""

import re
import subprocess
import sys

import pytest

pytestmark = pytest.mark.xdist_group("typing")  # so that mypy runs once

CORRECT = """\
from ransu import Probability, dq1, ff4, ff5, rotk3

fight = dq1.Fight(dq1.Hero(level=18, hp=130, attack=125, defence=89, agility=77), "Golem")
win: Probability = fight.odds().win
likely: bool = win > 0.5 and float(win) <= 1

force = rotk3.Force("Cao Cao", difficulty="advanced")
chance: Probability = force.recruit(rotk3.Officer("Lu Bu")).best.chance

tail: Probability = ff4.Formation(406).drops(item="Pink Tail").at_least_one

scenario = ff5.Scenario.example("tinker-bell")
battle = scenario.start(ff5.RngState(17, 203))
battle.run_to_menu()
commands: list[ff5.Command] = list(battle.legal_commands())
goal = ff5.Goal(drop="Tinker Bell")
hit: Probability = ff5.damage_odds(ff5.Character(job="Knight", level=40), "Iron Giant").hit
"""

# What is written in CORRECT, a misspelling of it, and the code of the error that mypy must give.
MISSPELT = {
    "dq1 name": ("dq1.Hero", "dq1.Heor", "attr-defined"),
    "dq1 argument": ("level=18", "level=18, levle=18", "call-arg"),
    "dq1 attribute": ("odds().win", "odds().wins", "attr-defined"),
    "dq1 type": ("level=18", "level='x'", "arg-type"),
    "rotk3 name": ("rotk3.Officer", "rotk3.Oficer", "attr-defined"),
    "rotk3 argument": ("difficulty=", "dificulty=", "call-arg"),
    "rotk3 attribute": ("best.chance", "best.chanse", "attr-defined"),
    "ff4 name": ("ff4.Formation", "ff4.Formaton", "attr-defined"),
    "ff4 argument": ("item=", "iten=", "call-arg"),
    "ff4 attribute": ("at_least_one", "at_least_once", "attr-defined"),
    "ff5 name": ("ff5.RngState", "ff5.RNGState", "attr-defined"),
    "ff5 argument": ("drop=", "dorp=", "call-arg"),
    "ff5 attribute": ("run_to_menu", "run_to_menus", "attr-defined"),
    "ff5 calculator name": ("ff5.damage_odds", "ff5.damage_odd", "attr-defined"),
    "ff5 calculator argument": ("job=", "jbo=", "call-arg"),
    "ff5 calculator attribute": (").hit", ").hti", "attr-defined"),
}


def file_for(case):
    return case.replace(" ", "_") + ".py"


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """The file, line and code of each error that mypy finds in the scripts."""
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "correct.py").write_text(CORRECT)
    for case, (right, wrong, _code) in MISSPELT.items():
        (folder / file_for(case)).write_text(CORRECT.replace(right, wrong))
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "."]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 1, done.stdout + done.stderr
    return re.findall(r"^(\S+):(\d+): error: .*\[([a-z-]+)\]$", done.stdout, re.MULTILINE)


def test_a_correct_script_passes_and_runs(errors):
    assert [error for error in errors if error[0] == "correct.py"] == []
    exec(CORRECT, {})


@pytest.mark.parametrize("case", MISSPELT)
def test_a_misspelling_is_caught(case, errors):
    right, _wrong, code = MISSPELT[case]
    line = 1 + CORRECT[: CORRECT.index(right)].count("\n")
    assert (file_for(case), str(line), code) in errors
