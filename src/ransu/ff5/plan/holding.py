"""What comes of holding the button, so that each member repeats one command."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ransu.errors import InputError
from ransu.ff5.data.constants import NONE
from ransu.ff5.engine.battle.loop import Notice
from ransu.ff5.engine.battle.tactics import Tactic
from ransu.ff5.paused import PausedBattle
from ransu.ff5.plan.objective import Objective
from ransu.ff5.plan.playing import play_to, to_menu
from ransu.ff5.plan.positions import confirmed, pick_at_once
from ransu.ff5.plan.steps import PlanStep
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.lines import read_line
from ransu.ff5.scenario.menu_commands import MenuCommand, read_move
from ransu.i18n import Wording

_ = Wording("ff5_plans")

_MOST_BATTLES = 20_000


class Holding:
    """The members whose `repeat` list is one command can have the button held for them."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.moves: dict[int, MenuCommand] = {}
        for slot, fighter in setup.fighters.items():
            lines = {replace(read_line(text), times=1) for text in set(fighter.repeat)}
            if len(lines) == 1 and (line := lines.pop()).delay == NONE:
                with suppress(InputError):  # a command that no plan may use
                    self.moves[slot] = read_move(str(line), setup, slot)
        self.tactics = {slot: Tactic(repeat=setup.tactics[slot].repeat[:1]) for slot in self.moves}

    def check(self) -> None:
        """Raises unless the scenario's tactic can be played by holding the button."""
        if any(f.repeat and slot not in self.moves for slot, f in self._setup.fighters.items()):
            raise InputError(
                _(
                    "You keep a safe loop going by holding A, which picks the same command every "
                    "turn. So list only one command under each member's `repeat`."
                ),
                "loop",
            )

    def is_usual(self, move: MenuCommand) -> bool:
        usual = self.moves.get(move.slot)
        return usual is not None and usual.intent == move.intent

    def is_safe(self, battles: Iterable[PausedBattle], goal: Objective) -> bool:
        """Whether, under every delay, it leads to the goal or round to where it has been before."""
        waiting, seen = list(battles), set()
        while waiting:
            paused = waiting.pop()
            if goal.is_met(paused) or (key := hash(paused.key())) in seen:
                continue
            seen.add(key)
            too_long = (
                len(seen) > _MOST_BATTLES or paused.battle.tick > self._setup.scenario.max_ticks
            )
            if too_long or goal.ending(paused.battle) or not goal.has_prize(paused):
                return False
            if not (following := self._following(paused, goal)):
                return False
            waiting += following
        return True

    def _following(self, paused: PausedBattle, goal: Objective) -> list[PausedBattle]:
        """None at all if the cursor is not on the usual command."""
        battle = paused.battle
        if battle.awaits_answer and battle.menu in self.moves:
            pick = pick_at_once(paused, PlanStep(self.moves[battle.menu], "held"))
            return [to_menu(each, goal) for each in confirmed(pick)] if pick else []
        return [play_to(paused.copy(), goal, Notice.MENU | Notice.ACTED)[0]]
