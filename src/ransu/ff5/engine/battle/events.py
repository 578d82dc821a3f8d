"""What an observer is told as a battle runs."""

from typing import Final, NamedTuple

from ransu.ff5.data.constants import NONE
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.actions.order import IDLE, Order


class EventKind:
    MENU_OPENED: Final = "menu_opened"
    MENU_CLOSED: Final = "menu_closed"
    """By the game: its character can no longer act, or the battle is over."""
    COMMAND: Final = "command"
    PLAN: Final = "plan"
    COUNTER_QUEUED: Final = "counter_queued"
    ACTION: Final = "action"
    TIMER: Final = "timer"
    KNOCKED_OUT: Final = "knocked_out"
    BATTLE_OVER: Final = "battle_over"
    REWARDS: Final = "rewards"


class Event(NamedTuple):
    """`order` is what was chosen, planned or carried out. Poison and Regen show an `amount`."""

    kind: str
    slot: int = NONE
    order: Order = IDLE
    action: Action | None = None
    timer: int = NONE
    amount: int = NONE
