"""A battle that is paused, with its controller: one way that a fight may be going."""

from collections.abc import Iterable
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


class PausedBattle(NamedTuple):
    """A paused battle and its controller, which are never changed: copy them to play on.

    `given` are the commands so far, which a replay needs.
    `open_rows` are the monsters whose row has made no difference yet, and who stand in front.
    `outcome_shown` is whether the random result that a goal asks for has come.
    `start` is the generator's state as the battle began, where a plan needs to know it.
    """

    battle: BattleState
    controller: Controller
    given: tuple[GivenCommand, ...] = ()
    open_rows: int = 0
    outcome_shown: bool = False
    start: int = 0

    def copy(self) -> "PausedBattle":
        return PausedBattle(self.battle.copy(), self.controller.copy(), *self[2:])

    def answered(self, order: Order, delay: int) -> "PausedBattle":
        """With the open menu given this order, which the game takes `delay` ticks from now."""
        battle = self.battle.copy()
        battle.answer(order, delay)
        given = (*self.given, GivenCommand(battle.menu, order, battle.tick, delay))
        return PausedBattle(battle, self.controller, given, *self[3:])

    def key(self) -> tuple[object, ...]:
        """Equal for two from which the same inputs will do the same."""
        controller = self.controller
        inputs = controller.key(), controller.cursors(), controller.hands.exact
        return self.battle.key(), inputs, self.open_rows, self.outcome_shown


def situations(battles: Iterable[PausedBattle]) -> list[list[PausedBattle]]:
    """The battles in groups that have reached the same state, and so need only one plan.

    A monster whose row has not shown yet is taken to stand in front.
    """
    groups: dict[object, list[PausedBattle]] = {}
    for each in (battle._replace(open_rows=0) for battle in battles):
        rows = tuple(unit.stats.back_row for unit in each.battle.field.present)
        groups.setdefault((each.key(), rows), []).append(each)
    return list(groups.values())
