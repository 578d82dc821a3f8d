"""Where a fight that a plan does not hold for first shows itself to be another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ransu.ff5.paused import GivenCommand, PausedBattle
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.playing import to_menu
from ransu.ff5.plan.positions import Pick, confirmed, pick_at_anchor, pick_at_once
from ransu.ff5.plan.steps import PlanStep
from ransu.ff5.plan.verify import ScreenLog, Sights, StepViews
from ransu.ff5.plan.waiting import Wait


class Divergence(NamedTuple):
    """After so many `steps`, the screen has shown `sights` since the last, and `menu` is open.

    If `waited`, the player was already waiting for the next step's anchor.
    """

    steps: int
    sights: Sights
    menu: int
    waited: bool


def divergences(
    start: PausedBattle,
    goal: Objective,
    steps: Sequence[PlanStep],
    scenes: Sequence[StepViews],
    backs_out: bool,
) -> list[tuple[Divergence, PausedBattle]] | None:
    """Each way that the start may leave the plan, paused there. None if one gives no warning."""
    follower = _Follower(goal, steps, scenes, backs_out)
    moments = [start.copy()]
    for given in range(len(steps) + 1):
        picks = [pick for moment in moments for pick in follower.to_step(moment, given)]
        answered = (moment for pick in picks for moment in follower.confirm(pick))
        moments = list({moment.key(): moment for moment in answered}.values())
    return None if follower.lost else follower.found


class _Follower:
    def __init__(
        self,
        goal: Objective,
        steps: Sequence[PlanStep],
        scenes: Sequence[StepViews],
        backs_out: bool,
    ) -> None:
        self.found: list[tuple[Divergence, PausedBattle]] = []
        self.lost = False
        self._goal, self._steps, self._scenes, self._backs_out = goal, steps, scenes, backs_out

    def to_step(self, moment: PausedBattle, given: int) -> Iterator[Pick]:
        """From the confirming of one step to that of the next, unless the fight turns off."""
        log = ScreenLog(moment.battle)
        moment = to_menu(moment, self._goal)
        if self._goal.is_met(moment):
            return
        if not moment.battle.awaits_answer:
            self.lost = True
        elif given == len(self._steps) or not self._opens_as_planned(moment, log.sights, given):
            self._turn(Divergence(given, log.sights, moment.battle.menu, False), moment)
        elif self._steps[given].timing == "anchored":
            yield from self._wait(moment, log, given)
        elif pick := pick_at_once(moment, self._steps[given]):
            yield pick
        else:
            self.lost = True

    def confirm(self, pick: Pick) -> Iterator[PausedBattle]:
        battle = pick.moment.battle
        for moment, delay in zip(confirmed(pick), pick.delays, strict=True):
            last = GivenCommand(battle.menu, pick.order, battle.tick, delay)
            yield moment._replace(given=(*pick.moment.given, last))

    def _opens_as_planned(self, moment: PausedBattle, sights: Sights, given: int) -> bool:
        scene = self._scenes[given]
        if moment.battle.menu != scene.first_menu:
            return False
        early = (way[: scene.early] for way in scene.before)
        return sights in (self._scenes[given - 1].then if given else early)

    def _wait(self, moment: PausedBattle, log: ScreenLog, given: int) -> Iterator[Pick]:
        step, scene = self._steps[given], self._scenes[given]
        wait = Wait(moment, self._goal, self._backs_out and not given)
        wait.moment.battle.observer = moment.battle.observer
        opened = len(log.sights)
        ways = [way[scene.early :] for way in scene.before]
        while wait.anchors < step.after:
            if not wait.to_anchor():
                self.lost = True
                return
            sights = log.sights[opened:]
            # The anchor is confirmed in before its numbers can be read.
            if wait.anchors == step.after and wait.looks == scene.cue.looks:
                break
            if not any(way[: len(sights)] == sights for way in ways):
                self._turn(Divergence(given, sights, wait.moment.battle.menu, True), wait.moment)
                return
        on_cue = wait.looks == scene.cue.looks and wait.moment.battle.menu == step.move.slot
        if on_cue and (pick := pick_at_anchor(wait, step)):
            yield pick
        else:
            self.lost = True

    def _turn(self, turning: Divergence, moment: PausedBattle) -> None:
        """Past the last step, only what differs from the plan's own ending is a warning."""
        moment.battle.observer = None
        ended = turning.steps == len(self._steps)
        if ended and (not self._steps or any(_begins(w, turning) for w in self._scenes[-1].then)):
            self.lost = True
        else:
            self.found.append((turning, moment))


def _begins(way: Sights, turning: Divergence) -> bool:
    return way[: len(turning.sights)] == turning.sights
