"""A search for a long fight that must be lived through, round after round.

It keeps the healthiest few positions at each point in the fight's time. A fight that is played
alike soon comes round to where it has been, so whenever a position is like one on the way to it,
the steps between the two are tried over and over. That ends the search early, and gives a sheet
that folds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ransu.ff5.data.constants import MONSTERS, PARTY
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.stream import PERIOD
from ransu.ff5.plan.holding import Holding
from ransu.ff5.plan.positions import Brancher, Position
from ransu.ff5.plan.steps import PlanStep

MOST_STEPS = 240
"""In a plan, once its repeats are written out. A longer one would be too large a file to replay."""

_TICKS_A_STAGE = 100
_MOST_RESTARTS = 3

# Positions with the same luck are of one kind if they differ by less than this.
_LIKE_TICKS = 50
_LIKE_HP = 25
_LIKE_GAUGE = 8


class _Path(NamedTuple):
    """A position, and the positions on the way to it, by what would repeat in a loop."""

    position: Position
    earlier: dict[int, Position]
    commands: int


class Survival:
    def __init__(self, brancher: Brancher, holding: Holding, width: int, most_ticks: int) -> None:
        self._brancher = brancher
        self._goal = brancher.goal
        self._holding = holding
        self._width = width
        self._most_ticks = most_ticks
        self._tried: set[int] = set()

    def search(self, start: Position, commands: int) -> Position | None:
        """`commands` limits those that are neither held nor repeated."""
        if self._is_safe(start):
            return start
        stages: defaultdict[int, list[_Path]] = defaultdict(list)
        stages[0].append(_Path(start, {}, commands))
        while stages:
            stage = min(stages)
            for path in self._best(stages.pop(stage)):
                pattern = self._pattern(path.position)
                if pattern in path.earlier and (found := self._repeated(path, pattern)):
                    return found
                earlier = path.earlier | {pattern: path.position}
                for child in self._brancher.children(path.position):
                    left = path.commands - (child.steps[-1].timing != "held")
                    if left >= 0 and self._is_solved(child):
                        return child
                    if left >= 0 and self._may_go_on(child):
                        later = max(child.tick // _TICKS_A_STAGE, stage + 1)
                        stages[later].append(_Path(child, earlier, left))
        return None

    def _best(self, paths: list[_Path]) -> Iterator[_Path]:
        """One of each kind, so that a way which is doomed does not fill the stage."""
        kinds = set()
        for path in sorted(paths, key=self._rank):
            position = path.position
            kind = (
                _luck(position),
                position.tick // _LIKE_TICKS,
                _hp(position, PARTY, min) // _LIKE_HP,
            )
            if kind not in kinds:
                kinds.add(kind)
                yield path
            if len(kinds) == self._width:
                return

    def _rank(self, path: _Path) -> tuple[float, ...]:
        position = path.position
        foes = _hp(position, MONSTERS, max) if self._goal.needs_victory else 0
        health = _hp(position, PARTY, min)
        return foes, len(position.battles), -health, -_items(position), -path.commands

    def _pattern(self, position: Position) -> int:
        """To win, a round that does damage is worth repeating whatever the generator's state."""
        if self._goal.needs_victory:
            shapes = (_turn_order(paused.battle) for paused in position.battles)
        else:
            shapes = (paused.battle.pattern() for paused in position.battles)
        return hash((frozenset(shapes), position.battles[0].controller.cursors()))

    def _repeated(self, path: _Path, pattern: int) -> Position | None:
        """Plays the steps since the like position again and again, and searches on from there."""
        position, before = path.position, path.earlier[pattern]
        steps = position.steps[len(before.steps) :]
        if self._goal.needs_victory and not _could_win_by_repeating(before, position):
            return None
        if all(step.timing == "held" for step in steps) and self._is_safe(before):
            return before
        passes = [position]
        while again := self._after(passes[-1], steps):
            if self._is_solved(again):
                return again
            if again.key == passes[-1].key:
                return None  # endless, but by hand
            passes.append(again)
        if len(passes) < 3 or passes[-2].key in self._tried or len(self._tried) >= _MOST_RESTARTS:
            return None
        self._tried.add(passes[-2].key)
        return self.search(passes[-2], path.commands)

    def _after(self, position: Position, steps: tuple[PlanStep, ...]) -> Position | None:
        for step in steps:
            following = self._brancher.after(position, step)
            if following is None or self._is_solved(following):
                return following
            position = following
        return position if self._may_go_on(position) else None

    def _is_solved(self, position: Position) -> bool:
        return all(map(self._goal.is_met, position.battles))

    def _is_safe(self, position: Position) -> bool:
        if not self._goal.loop:
            return self._is_solved(position)
        return self._holding.is_safe(position.battles, self._goal)

    def _may_go_on(self, position: Position) -> bool:
        return position.tick < self._most_ticks and len(position.steps) < MOST_STEPS


def _could_win_by_repeating(before: Position, after: Position) -> bool:
    """Whether the steps between the two do damage, and the items and a sheet's length will last."""
    left = _hp(after, MONSTERS, max)
    if (damage := _hp(before, MONSTERS, max) - left) <= 0:
        return False
    passes, steps = left / damage, len(after.steps)
    items_last = passes * (_items(before) - _items(after)) <= _items(after)
    return items_last and passes * (steps - len(before.steps)) <= MOST_STEPS - steps


def _items(position: Position) -> int:
    return sum(count for _item, count in position.battles[0].battle.field.save.inventory)


def _hp(position: Position, side: int, worst: Callable[[Iterator[int]], int]) -> int:
    fields = (paused.battle.field for paused in position.battles)
    return worst(sum(unit.hp for unit in field.occupants(side & field.in_play)) for field in fields)


def _turn_order(battle: BattleState) -> tuple[object, ...]:
    units = battle.field.occupants(battle.field.in_play)
    return battle.menu, *((unit.slot, unit.position, unit.gauge // _LIKE_GAUGE) for unit in units)


def _luck(position: Position) -> int:
    """The generator's state less the ticks, which only the draws of actions change."""
    battle = position.battles[0].battle
    dice = battle.dice.copy()
    dice.skip(-battle.tick % PERIOD)
    return dice.state
