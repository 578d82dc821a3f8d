"""What comes of holding the button: each member repeats one command, at a steady delay."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ransu.errors import InputError
from ransu.ff5.actions.order import IDLE
from ransu.ff5.battle.player import Player, Tactic
from ransu.ff5.data.vocabulary import NONE
from ransu.ff5.research.planning.moves import Move, read_move
from ransu.ff5.research.planning.steps import Course
from ransu.ff5.research.run import LOOP, Run
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.notation import read_line, write_deed
from ransu.wording import Wording

_ = Wording("ff5_plans")


class Defeat(NamedTuple):
    """Or any other ending that is not safe, with the generator's state at it."""

    tick: int
    state: int


class Holding:
    """The members whose `repeat` list is one command can have the button held for them."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.moves: dict[int, Move] = {}
        for slot, fighter in setup.fighters.items():
            lines = {read_line(text)._replace(times=1) for text in set(fighter.repeat)}
            if len(lines) == 1 and (line := lines.pop()).delay == NONE:
                with suppress(InputError):  # a command that no plan may use
                    self.moves[slot] = read_move(write_deed(line.deed), setup, slot)
        self.tactics = {slot: Tactic(repeat=setup.tactics[slot].repeat[:1]) for slot in self.moves}

    def check(self) -> None:
        """Raises unless the scenario's tactic can be played by holding the button."""
        if any(f.repeat and slot not in self.moves for slot, f in self._setup.fighters.items()):
            raise InputError(
                _("A loop is kept by holding the button, so each `repeat` must be one command."),
                "loop",
            )

    def can_hold(self, course: Course, slot: int) -> bool:
        """The cursor remembers only the last command. Before any, it is taken to be in place."""
        move, last = self.moves.get(slot), course.battle.field.units[slot].order
        if move is None or course.held == NONE:
            return False
        same = (last.command, last.choice) == (move.choice.command, move.choice.first)
        return same or last == IDLE

    def can_begin(self, course: Course) -> bool:
        menu_waits = course.battle.awaits_answer and not course.menu_is_fresh
        held = all(self.can_hold(course, slot) for slot in self.moves)
        return course.battle.over or not self.moves or (held and not menu_waits)

    def defeat(self, courses: Iterable[Course]) -> Defeat | None:
        """The soonest that comes of holding the button from any of these."""
        lost = (run.battle for run in map(self._run, courses) if not self.is_safe(run.ending))
        return min((Defeat(battle.tick, battle.dice.state) for battle in lost), default=None)

    def _run(self, course: Course) -> Run:
        battle, player = course.battle.copy(), Player(self.tactics, course.held)
        if battle.awaits_answer:
            player.answer(battle)
        run = Run(battle, player, self._setup.stops, self._setup.scenario.max_ticks)
        run.play()
        return run

    def is_safe(self, ending: str) -> bool:
        return ending in (LOOP, *self._setup.wins)
