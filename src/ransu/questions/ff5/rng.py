"""What comes next from this state, how far is that one, and what does an action draw?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from ransu.catalogue.structure import Between
from ransu.errors import blaming
from ransu.ff5.actions.hit import Hit
from ransu.ff5.data.vocabulary import NONE
from ransu.ff5.research.stream import PERIOD, distance, table_of
from ransu.ff5.rng import RecordingDice, Roll
from ransu.ff5.words import names
from ransu.ff5.words.state import Registers, read_state
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption
from ransu.questions.ff5.caveats import scene_caveats
from ransu.questions.ff5.matchup import Matchup
from ransu.questions.request import option
from ransu.wording import Text, Wording

_ = Wording("ff5_calculator")


@dataclass(frozen=True)
class Drawn:
    """One draw, and the state that it leaves. An empty draw reads no `byte`."""

    label: str | None
    low: int
    high: int
    byte: int | None
    value: int
    state: Registers


@dataclass(frozen=True)
class Shown:
    name: Text
    landed: bool
    amount: int | None


@dataclass(frozen=True, kw_only=True)
class Stream(Answer):
    """`end` is the state asked about, or else the one after the `draws`.

    `distance` is None where the table changed, and `unexplained` is what an action leaves of it.
    """

    state: Registers
    table: int
    end: Registers
    end_table: int
    table_change: int
    distance: int | None
    command: Text | None = None
    draws: tuple[Drawn, ...] = ()
    hits: tuple[Shown, ...] = ()
    unexplained: int | None = None


@dataclass(frozen=True, kw_only=True)
class Position:
    state: str = option(
        _("State"), _("As an emulator shows it: 163,91, and the selector if it is 1.")
    )
    to: str | None = option(_("Later state"), _("To find the distance to it."), default=None)
    count: Annotated[int, Between(1, PERIOD)] = option(_("Draws to list"), default=16)


@dataclass(frozen=True, kw_only=True)
class Rng(Matchup, Position):
    title = _("Generator")
    summary = _("The coming draws, the distance between two states, or an action's draws.")
    example: ClassVar = {"state": "163,91"}
    rare = ("job", "left", "gear", "abilities")

    def answer(self, job: Job) -> Stream:
        with blaming("state"):
            start = read_state(self.state)
        with blaming("to"):
            later = read_state(self.to) if self.to else None
        dice = RecordingDice(start.state, start.selector)
        if set(self.given()) - {"version"}:
            return self._action(start, later, dice)
        for _draw in range(0 if later else self.count):
            dice.roll(0, 255, "")
        return replace(_stream(start, later, dice), assumptions=tuple(_selectors(start, later)))

    def _action(self, start: Registers, later: Registers | None, dice: RecordingDice) -> Stream:
        scene = self.scene()
        action = scene.exchange.play(dice)
        monster = action.actor.stats.id if action.actor.is_monster else NONE
        shown = (hit for hit in action.hits if hit.move.table and hit.formula != "nothing")
        return replace(
            _stream(start, later, dice),
            command=scene.choice.name,
            hits=tuple(_shown(hit, monster) for hit in shown),
            unexplained=distance(dice.state, later.state) if later else None,
            assumptions=tuple(scene_caveats(self, scene)),
        )


def _stream(start: Registers, later: Registers | None, dice: RecordingDice) -> Stream:
    end = later or Registers(*dice.registers())
    return Stream(
        state=start,
        table=table_of(start.state),
        end=end,
        end_table=table_of(end.state),
        table_change=table_of(end.state) - table_of(start.state),
        distance=distance(start.state, end.state),
        draws=tuple(_drawn(start, dice.rolls)),
    )


def _selectors(start: Registers, later: Registers | None) -> Iterator[Assumption]:
    """A selector that was left out looks just like a change of table."""
    if later is None or distance(start.state, later.state) is not None:
        return
    for one, other in ((start, later._replace(selector=1)), (start._replace(selector=1), later)):
        if (draws := distance(one.state, other.state)) is not None:
            about = _(
                "Check the selector: from {state} to {end} is a distance of {n} on one table.",
                state=one,
                end=other,
                n=draws,
            )
            yield Assumption("selector", "rule", about)
            return


def _drawn(start: Registers, rolls: list[Roll]) -> list[Drawn]:
    dice, drawn = start.dice(), []
    for label, low, high, value in rolls:
        byte = None if low == high else dice.copy().roll(0, 255, label)
        dice.roll(low, high, label)
        drawn.append(Drawn(label or None, low, high, byte, value, Registers(*dice.registers())))
    return drawn


def _shown(hit: Hit, monster: int) -> Shown:
    amount = None if hit.amount == NONE else hit.amount
    return Shown(names.move_name(hit.move, monster), hit.landed, amount)
