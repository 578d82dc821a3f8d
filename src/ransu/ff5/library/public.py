"""Gathers the public names, which `ransu.ff5` loads when the first of them is used."""

from ransu.ff5.identify.candidates import Candidate
from ransu.ff5.library.battle import Battle, BattleView
from ransu.ff5.library.calculator import Monster, Overrides, damage_odds, drop_odds, steal_odds
from ransu.ff5.library.identify import Candidates
from ransu.ff5.library.scenario import Scenario
from ransu.ff5.library.tracker import Tracker
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.command import Command
from ransu.ff5.notation.state import RngState
from ransu.ff5.plan.sheet import Plan
from ransu.ff5.scenario.file import Goal
from ransu.ff5.screen import ScreenEvent
from ransu.ff5.survey.replay import Replay
from ransu.ff5.survey.summary import Survey

__all__ = [
    "Battle",
    "BattleView",
    "Candidate",
    "Candidates",
    "Character",
    "Command",
    "Goal",
    "Monster",
    "Overrides",
    "Plan",
    "Replay",
    "RngState",
    "Scenario",
    "ScreenEvent",
    "Survey",
    "Tracker",
    "damage_odds",
    "drop_odds",
    "steal_odds",
]
