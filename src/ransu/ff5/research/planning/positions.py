"""Where some steps have led, and the steps that can follow.

A position holds every course that the fight may have taken: one for each candidate, and for each
delay of each tolerant step. A step counts only if it can be given in all of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ransu.ff5.data.vocabulary import MONSTERS, PARTY
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.moves import Move, Repertoire
from ransu.ff5.research.planning.steps import (
    EXACT_DELAYS,
    Course,
    Step,
    Timing,
    changes_line_up,
    look_of,
)

MOST_COURSES = 64

TICKS_TO_PICK = 45
"""The time allowed for finding one spell or item in its list. Each animation counts as that too."""

_MOST_HELD = 500  # menus in a row


@dataclass
class Position:
    """`hurried` counts the steps that are timed by a menu. The search sets `left` and `rank`."""

    courses: list[Course]
    steps: tuple[Step, ...] = ()
    hurried: int = 0
    left: float = 0
    rank: tuple[float, ...] = ()

    @cached_property
    def key(self) -> int:
        return hash(frozenset(course.key() for course in self.courses))

    @property
    def commands(self) -> int:
        """Those that are not held."""
        return sum(step.timing != "held" for step in self.steps)

    @property
    def luck(self) -> int:
        """Positions that share this meet much the same rolls, so a narrow beam needs only one."""
        battle = self.courses[0].battle
        return hash((battle.tick, battle.dice.state, self.left))


@dataclass
class Brancher:
    """`patience` is the most anchors to wait for, and `timings` are those tried besides.

    One that is not `thorough` takes short cuts. Any that must leave a step out sets `has_cut`.
    """

    goal: Goal
    holding: Holding
    moves: Repertoire
    patience: int
    timings: tuple[Timing, ...]
    thorough: bool
    on_step: Callable[[], None]
    has_cut: bool = False
    positions: int = 0

    def branches(self, position: Position) -> Iterator[Position]:
        """The position itself comes out if waiting is enough."""
        if self.goal.loop:
            for each in self.while_held(position):
                yield from self.children(each)
            return
        if held := self._held_step(position):
            yield from self._after(position, position.courses, held)
        yield from self.children(position)

    def while_held(self, position: Position) -> list[Position]:
        """On the way to a loop, holding the button is no command: a plan may let go anywhere."""
        along = [position]
        while held := self._held_step(along[-1]):
            following = list(self._after(along[-1], along[-1].courses, held))
            if not following or len(along) == _MOST_HELD:
                self.has_cut |= bool(following)
                break
            along += following
        return along

    def children(self, position: Position, closing: bool = False) -> Iterator[Position]:
        """After one command that is not held. If `closing`, it is the one that can be."""
        for step in self._prompt_steps(position, closing):
            yield from self._after(position, position.courses, step)
        slot = _menu_of(position.courses)
        opened, first = max(course.battle.tick for course in position.courses), 1
        waiting = [course.copy() for course in position.courses]
        for count in range(1, self.patience + 1):
            anchors = {look_of(course.to_anchor(self.goal)) for course in waiting}
            if not self.goal.loop and all(course.meets(self.goal) for course in waiting):
                yield position
            if len(anchors) > 1 or None in anchors or (now := _menu_of(waiting)) is None:
                return
            tick = min(course.battle.tick for course in waiting)
            if now != slot:  # the game closed the menu, and another has opened since
                slot, opened, first = now, tick, count
            picks = max(tick - opened, 0) // TICKS_TO_PICK + count - first
            barred = MONSTERS if changes_line_up(waiting[0].battle.action) else 0
            for move in self._moves_of(now, closing):
                if move.picks <= picks and not move.reach & barred:
                    yield from self._after(position, waiting, Step(move, "anchored", count))

    def _moves_of(self, slot: int, closing: bool) -> list[Move]:
        held = self.holding.moves.get(slot)
        return [held] if closing and held else self.moves[slot]

    def _prompt_steps(self, position: Position, closing: bool) -> Iterator[Step]:
        """Those timed from the menu's opening, which leaves no time to search a list."""
        if (slot := _fresh_menu(position)) is None:
            return
        if "tolerant" in self.timings:
            moves = self._hurried_moves(position, slot)
            yield from (Step(move, "tolerant") for move in moves if not move.picks)
        if "exact" in self.timings:
            moves = self._moves_of(slot, closing)
            yield from (Step(move, "exact", delay) for delay in EXACT_DELAYS for move in moves)

    def _hurried_moves(self, position: Position, slot: int) -> list[Move]:
        """Each splits the courses, so a short cut to a loop hurries only back to the held one."""
        if self.thorough or not self.goal.loop:
            return self.moves[slot]
        return [] if self._held_step(position) else self._moves_of(slot, closing=True)

    def _held_step(self, position: Position) -> Step | None:
        slot = _fresh_menu(position)
        if slot is None or not all(self.holding.can_hold(c, slot) for c in position.courses):
            return None
        return Step(self.holding.moves[slot], "held")

    def _after(self, position: Position, courses: list[Course], step: Step) -> Iterator[Position]:
        following = []
        for course in courses:
            if (order := step.move.order(course.battle.field)) is None:
                return
            for delay in course.delays(step):
                after = course.copy()
                after.give(order, delay, self.goal)
                if after.battle.over and not self._may_end(after):
                    return
                following.append(after)
        self.positions += 1
        self.on_step()
        following = self._merged(following) if step.timing != "held" else following
        if len(following) > MOST_COURSES:
            self.has_cut = True
        else:
            hurried = position.hurried + (step.timing in ("tolerant", "exact"))
            yield Position(following, (*position.steps, step), hurried)

    def _may_end(self, course: Course) -> bool:
        won = not self.goal.loop or self.holding.is_safe(course.battle.outcome)
        return won and course.meets(self.goal)

    def _merged(self, courses: list[Course]) -> list[Course]:
        if len(courses) == 1:
            return courses
        key = _outline if self.goal.loop and not self.thorough else Course.key
        return list({key(course): course for course in courses}.values())


def _outline(course: Course) -> tuple[object, ...]:
    """Leaves out the monsters' HP, which every tolerant blow makes less certain."""
    battle = course.battle
    return battle.pattern(), course.held, *[unit.hp for unit in battle.field.occupants(PARTY)]


def _menu_of(courses: list[Course]) -> int | None:
    """The member whose own menu is open in every course."""
    menus = {c.battle.menu if c.battle.awaits_answer else None for c in courses}
    controlling = any(course.battle.controlling for course in courses)
    return menus.pop() if len(menus) == 1 and not controlling else None


def _fresh_menu(position: Position) -> int | None:
    fresh = all(course.menu_is_fresh for course in position.courses)
    return _menu_of(position.courses) if fresh else None
