"""The ways in which a person can time a command.

Time stands still during an animation, so a command whose windows have closed by the animation's
end is taken on the very next tick, however slow the player. That is an anchor. Nothing else on the
screen marks a tick, so a command that is held or picked at once is taken somewhere in a range.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ransu.ff5.engine.battle.tactics import NO_DELAYS, Entry, exactly
from ransu.ff5.scenario.menu_commands import MenuCommand

Timing: TypeAlias = Literal["anchored", "held", "tolerant", "exact"]

EXACT_DELAYS = range(1, 33)

MOST_PATIENCE = 12
"""The most anchors that any one step may wait for."""


@dataclass(frozen=True)
class PlanStep:
    """`after` counts from the menu's opening: anchors if anchored, and ticks if exact.

    A held or tolerant step takes its delays from the hands, unless it has `delays` of its own.
    An `unchecked` step comes from format 1, which took every anchor to leave time enough.
    """

    move: MenuCommand
    timing: Timing
    after: int = 0
    delays: range = NO_DELAYS
    unchecked: bool = False

    @property
    def own_delays(self) -> range:
        return exactly(max(self.after, 1)) if self.timing == "exact" else self.delays

    def entry(self) -> Entry:
        """The step as a controller follows it."""
        return Entry(
            self.move.choice.order(0),
            self.own_delays,
            self.move.order,
            self.move.slot,
            self.timing == "held",
            self.after if self.timing == "anchored" else 0,
        )
