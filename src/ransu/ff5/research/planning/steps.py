"""The ways in which a person can time a command, and a battle that is played by them.

Time stands still during an animation, so a command that is confirmed during one is taken on the
very next tick, however slow the player. That is an anchor. Nothing else on the screen marks a tick.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ransu.ff5.actions.action import Action
from ransu.ff5.actions.order import Order
from ransu.ff5.battle.loop import Notice, advance
from ransu.ff5.battle.state import Battle, Phase
from ransu.ff5.data.vocabulary import NONE
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.moves import Move

Timing: TypeAlias = Literal["anchored", "held", "tolerant", "exact"]

TOLERATED = range(1, 9)
"""The delays, in ticks, for all of which a tolerant step must work."""

EXACT_DELAYS = range(1, 33)

MOST_PATIENCE = 12
"""The most anchors that any one step may wait for."""

_LONGEST_WAIT = 5_000  # ticks with no menu, or no anchor, after which none is expected
_LONGEST_COAST = _LONGEST_WAIT * (MOST_PATIENCE + 2)

# Turns that show nothing, or too little to confirm a command in.
_FLEETING = ("nothing", "no_effect", "forced_miss", "move_row")


@dataclass(frozen=True)
class Step:
    """`after` counts from the menu's opening: anchors if anchored, and ticks if exact."""

    move: Move
    timing: Timing
    after: int = 0


class Course:
    """One way that the fight may be going. `held` is the delay of a held button, if it is known."""

    def __init__(self, battle: Battle, held: int = NONE, outcome_shown: bool = False) -> None:
        self.battle = battle
        self.held = held
        self.outcome_shown = outcome_shown

    def copy(self) -> "Course":
        return Course(self.battle.copy(), self.held, self.outcome_shown)

    def key(self) -> tuple[object, ...]:
        field = self.battle.field
        cursors = () if self.held == NONE else tuple(field.units[s].order for s in field.slots)
        return self.battle.key(), self.held, self.outcome_shown, cursors

    def meets(self, goal: Goal) -> bool:
        return goal.is_met(self.battle, self.outcome_shown)

    @property
    def menu_is_fresh(self) -> bool:
        """Whether a menu has opened this very tick, so that a delay can be counted from it."""
        return self.battle.awaits_answer and self.battle.phase == Phase.BEFORE_TIMERS

    def to_menu(self, goal: Goal) -> None:
        """Runs until a menu awaits a command, or there is nothing more to do."""
        if not self.battle.awaits_answer:
            for notice in self._notices(goal):
                if notice == Notice.MENU:
                    return

    def to_anchor(self, goal: Goal) -> Action | None:
        """Gives no command, and stops in the next animation that plays while a menu is open."""
        for notice in self._notices(goal):
            action = self.battle.action
            if notice == Notice.ACTED and self.battle.awaits_answer and is_anchor(action):
                return action
        return None

    def to_goal(self, goal: Goal) -> bool:
        """Gives no more commands, and says whether the goal comes all the same."""
        if not self.meets(goal):
            for _notice in self._notices(goal, _LONGEST_COAST):
                pass
        return self.meets(goal)

    def give(self, order: Order, delay: int, goal: Goal) -> None:
        self.battle.answer(order, delay)
        self.to_menu(goal)

    def note(self, action: Action | None, goal: Goal) -> None:
        self.outcome_shown = self.outcome_shown or (action is not None and goal.is_shown_by(action))

    def delays(self, step: Step) -> range:
        """The ticks from now at which a step's command may be taken, once its anchor is playing."""
        delay = {"held": self.held, "exact": step.after}.get(step.timing, 1)
        return TOLERATED if step.timing == "tolerant" else range(delay, delay + 1)

    def _notices(self, goal: Goal, ticks: int = _LONGEST_WAIT) -> Iterator[int]:
        battle = self.battle
        until = battle.tick + ticks
        while (notice := advance(battle, until, Notice.MENU | Notice.ACTED)) < Notice.OVER:
            if notice == Notice.ACTED:
                self.note(battle.action, goal)
                if not goal.loop and self.meets(goal):
                    return
            yield notice


def look_of(anchor: Action | None) -> tuple[int, ...] | None:
    """What the player tells an anchor by."""
    return None if anchor is None else (anchor.actor.slot, anchor.command, *anchor.attack_ids)


def changes_line_up(anchor: Action | None) -> bool:
    """Where a cursor on a monster ends up after such an animation is not known."""
    return anchor is not None and any(hit.formula == "swap_monsters" for hit in anchor.hits)


def is_anchor(action: Action | None) -> bool:
    return action is not None and any(hit.formula not in _FLEETING for hit in action.hits)
