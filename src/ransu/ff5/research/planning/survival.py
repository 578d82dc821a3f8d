"""A search for a long fight that must be lived through, round after round.

It keeps the healthiest few positions at each point in the fight's time. A fight that is played
alike soon comes round to where it has been, so whenever a position is like one on the way to it,
the steps between the two are tried over and over. That ends the search early, and gives a sheet
that folds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ransu.ff5.data.vocabulary import MONSTERS, PARTY
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.positions import Brancher, Position
from ransu.ff5.research.planning.steps import Step
from ransu.ff5.research.stream import PERIOD

MOST_STEPS = 240
"""In a plan, once its repeats are written out. A longer one would be too large a file to replay."""

_TICKS_A_STAGE = 100
_ALIKE_IN_A_STAGE = 3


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
        self._tried: set[tuple[int, int]] = set()

    def search(self, start: Position, commands: int) -> Position | None:
        """`commands` limits those that are neither held nor repeated."""
        if self._is_safe(start):
            return start
        stages: defaultdict[int, list[_Path]] = defaultdict(list)
        stages[0].append(_Path(start, {}, commands))
        while stages:
            stage = min(stages)
            for path in self._best(stages.pop(stage)):
                pattern = _pattern(path.position)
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
        """A few of each run of luck, so that one which is doomed does not fill the stage."""
        keys, lucks = set(), defaultdict[int, int](int)
        for path in sorted(paths, key=self._rank):
            luck = _luck(path.position)
            if lucks[luck] < _ALIKE_IN_A_STAGE and path.position.key not in keys:
                keys.add(path.position.key)
                lucks[luck] += 1
                yield path
            if len(keys) == self._width:
                return

    def _rank(self, path: _Path) -> tuple[float, ...]:
        position = path.position
        foes = _hp(position, MONSTERS, max) if self._goal.needs_victory else 0
        health = -_hp(position, PARTY, min)
        return foes, position.hurried, health, len(position.moments), -path.commands

    def _repeated(self, path: _Path, pattern: int) -> Position | None:
        """Plays the steps since the like position again and again, and searches on from there."""
        position, before = path.position, path.earlier[pattern]
        steps = position.steps[len(before.steps) :]
        if self._goal.needs_victory and _hp(position, MONSTERS, max) >= _hp(before, MONSTERS, max):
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
        if len(passes) < 3 or (pattern, len(passes)) in self._tried:
            return None
        self._tried.add((pattern, len(passes)))
        return self.search(passes[-1], path.commands)

    def _after(self, position: Position, steps: tuple[Step, ...]) -> Position | None:
        for step in steps:
            following = self._brancher.after(position, step)
            if following is None or self._is_solved(following):
                return following
            position = following
        return position if self._may_go_on(position) else None

    def _is_solved(self, position: Position) -> bool:
        return all(map(self._goal.is_met, position.moments))

    def _is_safe(self, position: Position) -> bool:
        if not self._goal.loop:
            return self._is_solved(position)
        return self._holding.is_safe(position.moments, self._goal)

    def _may_go_on(self, position: Position) -> bool:
        return position.tick < self._most_ticks and len(position.steps) < MOST_STEPS


def _hp(position: Position, side: int, worst: Callable[[Iterator[int]], int]) -> int:
    fields = (moment.battle.field for moment in position.moments)
    return worst(sum(unit.hp for unit in field.occupants(side & field.in_play)) for field in fields)


def _pattern(position: Position) -> int:
    return hash(frozenset((m.battle.pattern(), m.controller.cursors()) for m in position.moments))


def _luck(position: Position) -> int:
    """The generator's state less the ticks, which only the draws of actions change."""
    battle = position.moments[0].battle
    dice = battle.dice.copy()
    dice.skip(-battle.tick % PERIOD)
    return dice.state
