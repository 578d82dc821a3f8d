"""Playing a plan's steps: to see what each shows, and to prove it on the ordinary engine."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ransu.ff5.actions.order import IDLE, Order
from ransu.ff5.battle.events import Event, Happening
from ransu.ff5.battle.player import Entry, Player, Tactic
from ransu.ff5.battle.state import Battle
from ransu.ff5.data.vocabulary import FIRST_MONSTER
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.steps import Course, Step, look_of
from ransu.ff5.research.run import Run
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import MOST_TICKS
from ransu.ff5.screen import Sight, sights_of

_UNANSWERED = Entry(IDLE, MOST_TICKS)


@dataclass
class Scene:
    """One step: each way that the screen may look up to its confirming, and from then on.

    `cue` is what the player tells its anchors by.
    """

    cue: tuple[object, ...] = ()
    order: Order = IDLE
    before: list[list[Sight]] = field(default_factory=list)
    then: list[list[Sight]] = field(default_factory=list)


class _Camera:
    def __init__(self, course: Course) -> None:
        self.sights: list[Sight] = []
        course.battle.observer = self._record

    def _record(self, battle: Battle, event: Event) -> None:
        self.sights += sights_of(battle, event)


def rehearse(
    setup: Setup, starts: Sequence[Course], goal: Goal, steps: Sequence[Step]
) -> list[Scene] | None:
    """None unless the steps reach the goal from every start, under every delay that they allow."""
    courses, scenes = [start.copy() for start in starts], [Scene() for _step in steps]
    for step, scene in zip(steps, scenes, strict=True):
        following: dict[object, Course] = {}
        cues = set()
        for course in courses:
            camera = _Camera(course)
            cue, order = _cue(course, step, goal)
            scene.before.append(camera.sights)
            cues.add(cue)
            if order is None or len(cues) > 1:
                return None
            scene.cue, scene.order = cue, order
            for delay in course.delays(step):
                after = course.copy()
                camera = _Camera(after)
                after.give(order, delay, goal)
                if scene is scenes[-1] and not goal.loop:
                    after.to_goal(goal)
                scene.then.append(camera.sights)
                following[after.key()] = after
        courses = list(following.values())
    if not goal.loop:
        return scenes if all(course.to_goal(goal) for course in courses) else None
    holding = Holding(setup)
    return scenes if all(_arrives(holding, course, goal) for course in courses) else None


def _arrives(holding: Holding, course: Course, goal: Goal) -> bool:
    return course.meets(goal) and holding.can_begin(course) and not holding.defeat([course])


def _cue(course: Course, step: Step, goal: Goal) -> tuple[tuple[object, ...], Order | None]:
    """Runs to where the step is given. Gives the anchors on the way, and the order if it can be."""
    course.to_menu(goal)
    waits = step.after if step.timing == "anchored" else 0
    anchors = tuple(look_of(course.to_anchor(goal)) for _anchor in range(waits))
    battle = course.battle
    ready = battle.awaits_answer and battle.menu == step.move.slot and None not in anchors
    timed = bool(waits) or (course.menu_is_fresh and course.delays(step)[0] > 0)
    return anchors, step.move.order(battle.field) if ready and timed else None


class Inputs:
    """Watches a battle, and notes each menu's command and delay as a scenario's lists would."""

    def __init__(self, battle: Battle) -> None:
        self._entries: list[list[Entry]] = [[] for _slot in range(FIRST_MONSTER)]
        self._opened = battle.tick
        self._is_open = battle.awaits_answer
        if self._is_open:
            self._entries[battle.menu].append(_UNANSWERED)
        battle.observer = self._note

    def tactics(self, then: Mapping[int, Tactic]) -> dict[int, Tactic]:
        """The inputs so far, followed by the `repeat` lists of `then`."""
        return {
            slot: Tactic(tuple(entries), then.get(slot, Tactic()).repeat)
            for slot, entries in enumerate(self._entries)
        }

    def forget_open_menu(self, battle: Battle) -> None:
        if battle.awaits_answer:
            self._entries[battle.menu].pop()

    def _note(self, battle: Battle, event: Event) -> None:
        if event.kind == Happening.MENU_OPENED:
            self._entries[event.slot].append(_UNANSWERED)
            self._opened, self._is_open = battle.tick, True
        elif event.kind == Happening.COMMAND and self._is_open:
            self._entries[event.slot][-1] = Entry(event.order, battle.tick - self._opened)


def follow(course: Course, goal: Goal, steps: Sequence[Step], delays: Iterator[int]) -> int:
    """Gives as many of the steps as fit, and says how many. Tolerant ones take the next delay."""
    for given, step in enumerate(steps):
        _anchors, order = _cue(course, step, goal)
        if order is None:
            return given
        delay = next(delays) if step.timing == "tolerant" else course.delays(step)[0]
        course.give(order, delay, goal)
    if not goal.loop:
        course.to_goal(goal)
    return len(steps)


def perform_on_engine(
    setup: Setup, start: Course, goal: Goal, steps: Sequence[Step], delays: Iterator[int]
) -> Run | None:
    """Turns the steps into plain lists of commands and delays, and plays those as `replay` does.

    None if that misses the goal.
    """
    course, holding = start.copy(), Holding(setup)
    inputs = Inputs(course.battle)
    follow(course, goal, steps, delays)
    inputs.forget_open_menu(course.battle)
    judge = start.copy()
    player = Player(inputs.tactics(holding.tactics if goal.loop else {}), start.held)
    if judge.battle.awaits_answer:
        player.answer(judge.battle)
    judge.battle.observer = lambda _battle, event: judge.note(event.action, goal)
    limit = setup.scenario.max_ticks if goal.loop else course.battle.tick
    run = Run(judge.battle, player, setup.stops if goal.loop else (), limit)
    run.seeks_loops = goal.loop
    run.play()
    return run if judge.meets(goal) and (not goal.loop or holding.is_safe(run.ending)) else None
