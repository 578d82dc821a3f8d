"""One way that a fight may be going."""

from typing import NamedTuple

from ransu.ff5.engine.actions.order import Order
from ransu.ff5.engine.battle.controller import Controller
from ransu.ff5.engine.battle.state import BattleState


class GivenCommand(NamedTuple):
    """A command that was given to the member in `slot`, and taken `delay` ticks after `tick`."""

    slot: int
    order: Order
    tick: int
    delay: int


class Candidate(NamedTuple):
    """A paused battle and its controller, which are never changed: copy them to play on.

    `given` are the commands so far, which a replay needs.
    `open_rows` are the monsters whose row has made no difference yet, and who stand in front.
    `outcome_shown` is whether the random result that a goal asks for has come.
    """

    battle: BattleState
    controller: Controller
    given: tuple[GivenCommand, ...] = ()
    open_rows: int = 0
    outcome_shown: bool = False

    def copy(self) -> "Candidate":
        return Candidate(self.battle.copy(), self.controller.copy(), *self[2:])

    def answered(self, order: Order, delay: int) -> "Candidate":
        """With the open menu given this order, which the game takes `delay` ticks from now."""
        battle = self.battle.copy()
        battle.answer(order, delay)
        given = (*self.given, GivenCommand(battle.menu, order, battle.tick, delay))
        return Candidate(battle, self.controller, given, *self[3:])

    def key(self) -> tuple[object, ...]:
        """Equal for two moments from which the same inputs will do the same."""
        controller = self.controller
        inputs = controller.key(), controller.cursors(), controller.hands.exact
        return self.battle.key(), inputs, self.open_rows, self.outcome_shown
