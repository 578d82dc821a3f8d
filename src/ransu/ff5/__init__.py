"""Final Fantasy V: the odds of an action, whole battles, the generator's state, and plans.

    scenario = ff5.Scenario.example("tinker-bell")
    scenario.identify("Ice Storm 680 745 680 690").plan(ff5.Goal(drop="Tinker Bell"))

See docs/library/ff5.md. Only the names in `__all__` are public.
"""

# ruff: noqa: F405
from importlib import import_module
from typing import TYPE_CHECKING

from ransu.exports import lazily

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

if TYPE_CHECKING:
    from ransu.ff5.library.public import *  # noqa: F403
else:
    __getattr__ = lazily("ransu.ff5.library.public", __all__)


def is_compiled() -> bool:
    """Whether the rules run as machine code. They give the same results either way."""
    return not str(import_module("ransu.ff5.engine.rng").__file__).endswith((".py", ".pyc"))
