"""A beam search over commands, widened until it finds a plan or runs out of budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from time import monotonic
from typing import Literal, NamedTuple, TypeAlias

from ransu.errors import blaming
from ransu.ff5.research.planning.distance import Distance, wounds
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.moves import Move, all_moves, named_moves
from ransu.ff5.research.planning.positions import Brancher, Position
from ransu.ff5.research.planning.rehearsal import rehearse
from ransu.ff5.research.planning.shortlist import kinds_of, shortlist
from ransu.ff5.research.planning.steering import Steering
from ransu.ff5.research.planning.steps import MOST_PATIENCE, Course, Step, Timing
from ransu.ff5.rng import TABLE
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import MOST_TICKS
from ransu.job import Job

Verdict: TypeAlias = Literal["playable", "exact", "unreachable", "cut_short"]

MOST_KEPT = 10_000
"""Courses in one beam. The search holds three times this at most, which bounds its memory."""

_MOST_REMEMBERED = 500_000
_LAST_LAP = 8  # how much wider a beam grows once only luck is wanting
_CHOOSY = 32  # positions to go on through for an easier plan of the same length
_FOR_SHORTER = 10_000  # positions
_SHARE_FOR_PLAYABLE = 0.8


@dataclass(frozen=True)
class Budget:
    seconds: float = 30
    commands: int = 120


class Result(NamedTuple):
    verdict: Verdict
    steps: tuple[Step, ...] | None
    positions: int


class _Pass(NamedTuple):
    """Of the beam. Only a `thorough` one tries every move, and so can be complete."""

    width: int
    patience: int
    timings: tuple[Timing, ...] = ("tolerant",)
    thorough: bool = False


_THOROUGH = (_Pass(400, 8, thorough=True), _Pass(MOST_KEPT, MOST_PATIENCE, thorough=True))
_PASSES = (_Pass(6, 4, ()), _Pass(48, 5, ()), _Pass(48, 5), _Pass(400, 6), *_THOROUGH)
_STEERINGS = ((10, 3), (30, 6))  # the menus before a defeat, and the patience
_EXACT_PASS = _Pass(12, 2, ("exact",))


def search(setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job) -> Result:
    """Steps that reach the goal from every one of `starts`, which are left as they are."""
    return _Search(setup, starts, goal, budget, job).run()


class _OutOfTimeError(Exception):
    pass


class _Search:
    def __init__(
        self, setup: Setup, starts: Sequence[Course], goal: Goal, budget: Budget, job: Job
    ) -> None:
        self._began = monotonic()
        self._setup, self._starts, self._goal = setup, starts, goal
        self._budget, self._job = budget, job
        self._seconds = budget.seconds * _SHARE_FOR_PLAYABLE
        self._holding = Holding(setup)
        if goal.loop:
            self._holding.check()
        with blaming("goal.moves"):
            named = setup.scenario.goal.moves
            moves = named_moves(named, setup) if named else all_moves(setup)
        field = starts[0].battle.field
        kinds = {slot: kinds_of(own, field) for slot, own in moves.items()}
        self._every_move = {slot: self._with_held(slot, own) for slot, own in moves.items()}
        self._shortlist = {
            slot: self._with_held(slot, own if named else shortlist(kinds[slot], goal))
            for slot, own in moves.items()
        }
        self._distance = Distance(
            goal, field, [kind.trial for own in kinds.values() for kind in own]
        )
        self._solved: list[Position] = []
        self._positions = 0
        self._most_positions = inf
        self._complete = False

    def run(self) -> Result:
        only_loop = self._goal == Goal(loop=True)
        steerings = [partial(self._steer, *each) for each in _STEERINGS if only_loop]
        passes = _THOROUGH if only_loop else _PASSES
        self._try([*steerings, *(partial(self._run_pass, beam_pass) for beam_pass in passes)])
        failure: Verdict = "unreachable" if self._complete else "cut_short"
        if len(self._starts) == 1:
            self._seconds = self._budget.seconds
            self._try([partial(self._run_pass, _EXACT_PASS)])
        if not self._solved:
            return Result(failure, None, self._positions)
        steps = min(self._solved, key=_effort).steps
        exact = any(step.timing == "exact" for step in steps)
        return Result("exact" if exact else "playable", steps, self._positions)

    def _with_held(self, slot: int, moves: list[Move]) -> list[Move]:
        held = self._holding.moves.get(slot)
        return moves if held is None else [held, *(m for m in moves if m.intent != held.intent)]

    def _try(self, ways: Sequence[Callable[[], None]]) -> None:
        try:
            for way in ways:
                if not self._solved:
                    way()
        except _OutOfTimeError:
            self._complete = False

    def _steer(self, menus: int, patience: int) -> None:
        """Once there is a plan, it looks a while longer for one of fewer commands."""
        brancher = self._brancher(_Pass(0, patience))
        steering = Steering(brancher, menus, self._budget.commands)
        for position in steering.safe_positions(self._start()):
            if self._is_proven(position):
                self._solved, steering.most = [position], position.commands - 1
                self._most_positions = min(self._most_positions, self._positions + _FOR_SHORTER)

    def _brancher(self, beam_pass: _Pass) -> Brancher:
        moves = self._every_move if beam_pass.thorough else self._shortlist
        return Brancher(self._goal, self._holding, moves, *beam_pass[1:], self._count_position)

    def _start(self) -> Position:
        start = Position([course.copy() for course in self._starts])
        for course in start.courses:
            course.to_menu(self._goal)
        return start

    def _run_pass(self, beam_pass: _Pass) -> None:
        """Goes one command deeper at a time, so its plan is the shortest that it can see."""
        brancher, start = self._brancher(beam_pass), self._start()
        self._complete = True
        beam, seen = [start] if self._judge(start) else [], set[int]()
        for _depth in range(self._budget.commands):
            beam = self._deepen(beam, brancher, beam_pass, seen) if beam else []
        self._complete &= not brancher.has_cut

    def _deepen(
        self, beam: list[Position], brancher: Brancher, beam_pass: _Pass, seen: set[int]
    ) -> list[Position]:
        """The best positions one command on, or none once there is a plan."""
        width = beam_pass.width * (_LAST_LAP if beam[0].left == 0 else 1)
        following: list[Position] = []
        courses = 0
        for done, position in enumerate(beam):
            for child in brancher.branches(position):
                if child is position:
                    self._solved.append(position)
                elif self._judge(child):
                    following.append(child)
                    courses += len(child.courses)
                if self._solved and self._goal.loop:
                    return []
                if courses > MOST_KEPT or len(following) > 4 * width:
                    following, courses = (
                        list(self._best(following, width, beam_pass, seen).values()),
                        0,
                    )
            if self._solved and done >= _CHOOSY:
                break
        kept = {} if self._solved else self._best(following, width, beam_pass, seen)
        if len(seen) > _MOST_REMEMBERED:
            seen.clear()  # which only costs time
        seen.update(kept)
        return list(kept.values())

    def _best(
        self, positions: list[Position], width: int, beam_pass: _Pass, seen: set[int]
    ) -> dict[int, Position]:
        kept: dict[int, Position] = {}
        courses = 0
        for position in sorted(positions, key=lambda position: position.rank):
            key = position.key if beam_pass.thorough else position.luck
            if key not in seen and key not in kept:
                courses += len(position.courses)
                if len(kept) == width or courses > MOST_KEPT:
                    self._complete = False
                    break
                kept[key] = position
        return kept

    def _judge(self, position: Position) -> bool:
        """Notes a solved position, and ranks any other. True if it is worth going on from."""
        courses, goal = position.courses, self._goal
        position.left = max(map(self._distance.commands_left, courses))
        met = all(course.meets(goal) for course in courses)
        if goal.loop and met:
            defeat = self._holding.defeat(courses)
            position.left = -(defeat.tick if defeat else MOST_TICKS)
            met = defeat is None and self._is_proven(position)
        battle = courses[0].battle
        if position.left:
            position.rank = (position.left + wounds(battle.field), position.hurried, battle.tick)
        else:  # only luck is wanting, so the beam should be spread over the table
            scattered = TABLE[battle.dice.state & 255]
            position.rank = (round(wounds(battle.field) * 2) / 4, position.hurried, scattered)
        if met:
            self._solved.append(position)
        return not met and position.left < inf

    def _is_proven(self, position: Position) -> bool:
        """The way to a loop merges courses that are only alike, so it is played again in full."""
        return rehearse(self._setup, self._starts, self._goal, position.steps) is not None

    def _count_position(self) -> None:
        self._positions += 1
        spent = monotonic() - self._began
        if self._positions % 256 == 0:
            self._job.progress(spent, self._budget.seconds)
        if self._job.stopped or spent > self._seconds or self._positions > self._most_positions:
            raise _OutOfTimeError


def _effort(position: Position) -> tuple[float, ...]:
    battle = position.courses[0].battle
    return len(position.steps), position.hurried, round(wounds(battle.field)), battle.tick
