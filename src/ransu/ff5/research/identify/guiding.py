"""Watching a fight in which the player follows a plan, and may have mistimed a step or two."""

from collections.abc import Iterator, Sequence

from ransu.ff5.battle.loop import Notice, advance
from ransu.ff5.battle.player import Player
from ransu.ff5.battle.state import Battle
from ransu.ff5.research.identify.watching import LONGEST_LULL, Cue, Moment, Pace, Watcher
from ransu.ff5.research.planning.steps import Course, Step, is_anchor


class Guide(Watcher):
    """Once the steps have run out, the scenario's own commands go on."""

    def __init__(self, pace: Pace, steps: Sequence[Step]) -> None:
        super().__init__(pace)
        self._steps = steps

    def begin(self, moment: Moment, slips: int) -> Iterator[Moment]:
        """The ways in which the plan can be taken up, with up to `slips` steps mistimed."""
        # A plan counts its anchors from after the animation that it was paused in.
        anchors = -is_anchor(moment.battle.action) if moment.battle.awaits_answer else 0
        return (moment._replace(cue=cue._replace(anchors=anchors)) for cue in self._cues(0, slips))

    def answers(self, moment: Moment, at_menu: bool) -> Iterator[Moment]:
        if not self._is_done(moment):
            return self._choices(moment, not at_menu and is_anchor(moment.battle.action))
        return super().answers(moment if self._steps else self._handed_back(moment), at_menu)

    def _as_intended(self, moment: Moment, at_menu: bool) -> Moment:
        return moment if at_menu and self._is_done(moment) else next(self.answers(moment, at_menu))

    def _run(self, moment: Moment, battle: Battle, player: Player, until: int) -> int:
        if self._is_done(moment):
            return super()._run(moment, battle, player, until)
        return advance(battle, until, Notice.MENU | Notice.ACTED)

    def _choices(self, moment: Moment, anchor: bool) -> Iterator[Moment]:
        """To give the next step's command after some delay, or to wait on."""
        battle, cue = moment.battle, moment.cue
        if not battle.awaits_answer:
            yield moment
            return
        step, cue = self._steps[cue.step], cue._replace(anchors=cue.anchors + anchor)
        order = step.move.order(battle.field) if battle.menu == step.move.slot else None
        delays = self._delays(moment, step, cue, anchor)
        if cue.mistimed or order is None or not delays:
            yield moment._replace(cue=cue)
        if order is None:
            return
        for delay in delays:
            answered = battle.copy()
            answered.answer(order, delay)
            for following in self._cues(cue.step + 1, cue.slips):
                yield moment._replace(battle=answered, cue=following)

    def _delays(self, moment: Moment, step: Step, cue: Cue, anchor: bool) -> range:
        if cue.mistimed:
            return range(1, _ticks_to_next_action(moment.battle) + 1)
        course = Course(moment.battle, moment.delay if moment.delay > 0 else self.pace.delays[0])
        due = anchor and cue.anchors == step.after
        if due if step.timing == "anchored" else course.menu_is_fresh:
            return course.delays(step)
        return range(0)

    def _cues(self, step: int, slips: int) -> Iterator[Cue]:
        yield Cue(step, slips=slips if step < len(self._steps) else 0)
        if slips and step < len(self._steps):
            yield Cue(step, slips=slips - 1, mistimed=True)

    def _is_done(self, moment: Moment) -> bool:
        return moment.cue.step == len(self._steps)

    def _handed_back(self, moment: Moment) -> Moment:
        """A menu that was left open for a plan gets the scenario's next command."""
        if not moment.battle.awaits_answer:
            return moment
        battle, player = moment.battle.copy(), moment.player.copy()
        player.answer(battle)
        return moment._replace(battle=battle, player=player)


def _ticks_to_next_action(battle: Battle) -> int:
    ahead = battle.copy()
    advance(ahead, battle.tick + LONGEST_LULL, Notice.MENU | Notice.ACTED)
    return ahead.tick - battle.tick
