"""A beam search over commands, widened until it finds a plan or runs out of budget.

A position holds every course that the fight may have taken: one for each candidate, and for each
delay of each tolerant step. A step counts only if it can be given in all of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from time import monotonic
from typing import Literal, NamedTuple, TypeAlias

from ransu.errors import blaming
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.moves import Move, all_moves, named_moves
from ransu.ff5.research.planning.outlook import Outlook, wounds
from ransu.ff5.research.planning.shortlist import kinds_of, shortlist
from ransu.ff5.research.planning.steps import MOST_PATIENCE, Course, Step, Timing, look_of
from ransu.ff5.scenario import Setup
from ransu.job import Job

Verdict: TypeAlias = Literal["playable", "exact", "unreachable", "cut_short"]

MOST_COURSES = 64
"""In one position. With the widths below, this bounds the memory."""

TICKS_TO_PICK = 45
"""The time allowed for finding one spell or item in its list. Each animation counts as that too."""

_MOST_KEPT = 20_000  # courses in one beam
_LAST_LAP = 8  # how much wider a beam grows once only luck is wanting
_CHOOSY = 32  # positions to go on through for an easier plan of the same length
_MOST_HELD = 500  # menus in a row
_MENUS_BEFORE_DEFEAT = 12
_FOR_EVER = 10**9
_EXACT_DELAYS = range(1, 33)
_SHARE_FOR_PLAYABLE = 0.8


@dataclass(frozen=True)
class Budget:
    seconds: float = 30
    commands: int = 120


class Sweep(NamedTuple):
    """One pass. `patience` is the most anchors that one step may wait for."""

    width: int
    patience: int
    every_move: bool = False
    timings: tuple[Timing, ...] = ("tolerant",)


SWEEPS = (
    Sweep(6, 4, timings=()),
    Sweep(48, 5),
    Sweep(400, 6),
    Sweep(400, 8, every_move=True),
    Sweep(_MOST_KEPT, MOST_PATIENCE, every_move=True),
)
_EXACT_SWEEP = Sweep(48, 2, timings=("exact",))


class Result(NamedTuple):
    verdict: Verdict
    steps: tuple[Step, ...] | None
    positions: int


def search(setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job) -> Result:
    """Steps that reach the goal from every one of `starts`, which are left as they are."""
    return _Search(setup, starts, goal, budget, job).run()


@dataclass
class _Position:
    courses: list[Course]
    steps: tuple[Step, ...] = ()
    hurried: int = 0  # the steps that are timed by a menu
    left: float = 0
    rank: tuple[float, ...] = ()

    @cached_property
    def key(self) -> int:
        return hash(frozenset(course.key() for course in self.courses))

    @property
    def luck(self) -> int:
        """Positions that share this meet much the same rolls, so a narrow beam needs only one."""
        battle = self.courses[0].battle
        return hash((battle.tick, battle.dice.state, battle.menu, self.left))


class _OutOfTimeError(Exception):
    pass


class _Search:
    def __init__(
        self, setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job
    ) -> None:
        self._began = monotonic()
        self._goal, self._budget, self._job = goal, budget, job
        self._seconds = budget.seconds * _SHARE_FOR_PLAYABLE
        self._holding = Holding(setup)
        if goal.loop:
            self._holding.check()
        self._starts = [course.copy() for course in starts]
        field = starts[0].battle.field
        with blaming("goal.moves"):
            named = setup.scenario.goal.moves
            self._every_move = named_moves(named, setup) if named else all_moves(setup)
        kinds = {slot: kinds_of(moves, field) for slot, moves in self._every_move.items()}
        self._shortlist = {
            slot: self._with_held(slot, moves if named else shortlist(kinds[slot], goal))
            for slot, moves in self._every_move.items()
        }
        self._outlook = Outlook(goal, field, [k.trial for each in kinds.values() for k in each])
        self._positions = 0
        self._complete = False

    def run(self) -> Result:
        for course in self._starts:
            course.to_menu(self._goal)
        steps = self._first_of(SWEEPS)
        if steps is not None:
            return Result("playable", steps, self._positions)
        verdict: Verdict = "unreachable" if self._complete else "cut_short"
        self._seconds = self._budget.seconds
        if steps := self._first_of([_EXACT_SWEEP]):
            verdict = "exact" if any(step.timing == "exact" for step in steps) else "playable"
        return Result(verdict, steps, self._positions)

    def _with_held(self, slot: int, moves: list[Move]) -> list[Move]:
        held = self._holding.moves.get(slot)
        return moves if held is None or held in moves else [held, *moves]

    def _first_of(self, sweeps: Sequence[Sweep]) -> tuple[Step, ...] | None:
        try:
            return next((s for s in map(self._sweep, sweeps) if s is not None), None)
        except _OutOfTimeError:
            self._complete = False
            return None

    def _sweep(self, sweep: Sweep) -> tuple[Step, ...] | None:
        """Goes one command deeper at a time, so the first plan is the shortest that it can see."""
        self._complete = True
        start = _Position(self._starts)
        if self._is_solved(start):
            return ()
        beam, seen = [start], set[int]()
        for _depth in range(self._budget.commands):
            solved, beam = self._deepen(beam, sweep, seen)
            if solved:
                return min(solved, key=_comfort).steps
            if not beam:
                break
        return None

    def _deepen(
        self, beam: list[_Position], sweep: Sweep, seen: set[int]
    ) -> tuple[list[_Position], list[_Position]]:
        """The positions one command on: some that are solved, or else the next beam."""
        solved: list[_Position] = []
        following: list[_Position] = []
        width = sweep.width * (_LAST_LAP if beam[0].left == 0 else 1)
        for done, position in enumerate(beam):
            for child in self._branches(position, sweep):
                if child is position or self._is_solved(child):
                    solved.append(child)
                elif child.left < inf:
                    following.append(child)
            if solved and (done >= _CHOOSY or self._goal.loop):
                break
            if len(following) > 2 * width:
                following = list(self._best(following, width, sweep, seen).values())
        kept = {} if solved else self._best(following, width, sweep, seen)
        seen.update(kept)
        return solved, list(kept.values())

    def _best(
        self, positions: list[_Position], width: int, sweep: Sweep, seen: set[int]
    ) -> dict[int, _Position]:
        kept: dict[int, _Position] = {}
        courses = 0
        for position in sorted(positions, key=lambda position: position.rank):
            key = position.key if sweep.every_move else position.luck
            if key not in seen and key not in kept:
                courses += len(position.courses)
                if len(kept) == width or courses > _MOST_KEPT:
                    self._complete = False
                    break
                kept[key] = position
        return kept

    def _is_solved(self, position: _Position) -> bool:
        """If not, the position is given its rank."""
        self._count_position()
        courses = position.courses
        met = all(course.meets(self._goal) for course in courses)
        left = position.left = max(map(self._outlook.commands_left, courses))
        if self._goal.loop and met:
            runs = map(self._holding.run, courses)
            lost = next((run.battle for run in runs if not self._holding.is_safe(run)), None)
            met = lost is None and all(map(self._holding.can_begin, courses))
            over = any(course.battle.over for course in courses)
            left = position.left = inf if over else -(lost.tick if lost else _FOR_EVER)
        battle = courses[0].battle
        position.rank = (left + wounds(battle.field), position.hurried, battle.tick)
        return met

    def _branches(self, position: _Position, sweep: Sweep) -> Iterator[_Position]:
        """On the way to a loop, holding the button is no command: a plan may let go anywhere."""
        if not self._goal.loop:
            yield from self._children(position, sweep)
            return
        along = [position]
        while held := self._held_step(along[-1].courses):
            self._count_position()
            following = list(self._after(along[-1], along[-1].courses, held))
            if not following or len(along) == _MOST_HELD:
                self._complete = self._complete and not following
                break
            along += following
        for each in along if sweep.every_move else along[-_MENUS_BEFORE_DEFEAT:]:
            yield from self._children(each, sweep)

    def _children(self, position: _Position, sweep: Sweep) -> Iterator[_Position]:
        """The position itself comes out if waiting is enough."""
        moves = self._every_move if sweep.every_move else self._shortlist
        courses = position.courses
        slot = _menu_of(courses)
        if slot is not None and all(course.menu_is_fresh for course in courses):
            for step in self._prompt_steps(courses, moves[slot], sweep):
                yield from self._after(position, courses, step)
        opened, first = max(course.battle.tick for course in courses), 1
        waiting = [course.copy() for course in courses]
        for count in range(1, sweep.patience + 1):
            anchors = {look_of(course.to_anchor(self._goal)) for course in waiting}
            if not self._goal.loop and all(course.meets(self._goal) for course in waiting):
                yield position
            if len(anchors) > 1 or None in anchors or (now := _menu_of(waiting)) is None:
                return
            tick = min(course.battle.tick for course in waiting)
            if now != slot:  # the game closed the menu, and another has opened since
                slot, opened, first = now, tick, count
            for move in moves[now]:
                if move.picks <= max(tick - opened, 0) // TICKS_TO_PICK + count - first:
                    yield from self._after(position, waiting, Step(move, "anchored", count))

    def _prompt_steps(
        self, courses: list[Course], moves: list[Move], sweep: Sweep
    ) -> Iterator[Step]:
        """Those timed from the menu's opening, which leaves no time to search a list."""
        if not self._goal.loop and (held := self._held_step(courses)):
            yield held
        if "tolerant" in sweep.timings:
            yield from (Step(move, "tolerant") for move in moves if not move.picks)
        if "exact" in sweep.timings:
            yield from (Step(move, "exact", delay) for delay in _EXACT_DELAYS for move in moves)

    def _held_step(self, courses: list[Course]) -> Step | None:
        slot = _menu_of(courses)
        if slot is None or not all(self._holding.can_hold(c, slot) for c in courses):
            return None
        return Step(self._holding.moves[slot], "held") if courses[0].menu_is_fresh else None

    def _after(self, position: _Position, courses: list[Course], step: Step) -> Iterator[_Position]:
        following = []
        for course in courses:
            if (order := step.move.order(course.battle.field)) is None:
                return
            for delay in course.delays(step):
                following.append(course.copy())
                following[-1].give(order, delay, self._goal)
        if len(following) > 1:
            following = list({course.key(): course for course in following}.values())
        if len(following) > MOST_COURSES:
            self._complete = False
        else:
            hurried = position.hurried + (step.timing in ("tolerant", "exact"))
            yield _Position(following, (*position.steps, step), hurried)

    def _count_position(self) -> None:
        self._positions += 1
        spent = monotonic() - self._began
        if self._positions % 256 == 0:
            self._job.progress(spent, self._budget.seconds)
        if self._job.stopped or spent > self._seconds:
            raise _OutOfTimeError


def _comfort(position: _Position) -> tuple[float, ...]:
    battle = position.courses[0].battle
    return len(position.steps), position.hurried, round(wounds(battle.field)), battle.tick


def _menu_of(courses: list[Course]) -> int | None:
    """The member whose own menu is open in every course."""
    menus = {c.battle.menu if c.battle.awaits_answer else None for c in courses}
    controlling = any(course.battle.controlling for course in courses)
    return menus.pop() if len(menus) == 1 and not controlling else None
