"""A saved plan, which is the JSON of `ff5 plan`, read back as a scenario's lists of commands."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from itertools import repeat
from typing import Annotated, Any, NamedTuple

from ransu.catalogue.documents import Document
from ransu.catalogue.structure import Between, structure
from ransu.errors import InputError, blaming, within
from ransu.ff5.data.vocabulary import FIRST_MONSTER
from ransu.ff5.research.planning.goal import Goal
from ransu.ff5.research.planning.holding import Holding
from ransu.ff5.research.planning.moves import read_move
from ransu.ff5.research.planning.rehearsal import Inputs, follow
from ransu.ff5.research.planning.steps import EXACT_DELAYS, TOLERATED, Course, Step, Timing
from ransu.ff5.rng import TableDice, indices_of
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import MOST_TICKS, Wish
from ransu.ff5.scenario.formats import read_json
from ransu.ff5.scenario.limits import check_length, check_lengths
from ransu.ff5.scenario.notation import MOST_DELAY
from ransu.ff5.words.overrides import Byte
from ransu.ff5.words.state import read_state
from ransu.wording import Text, Wording

_ = Wording("ff5_plans")

FORMAT = 1
MOST_STEPS = 2_000


@dataclass(frozen=True, kw_only=True)
class Start:
    """Where the steps begin: `tick` ticks into the battle, with the generator in `state_then`.

    Until then the scenario's own commands are given, each after `delay`. That is also the delay of
    a held button. `back_row` lists the monsters, from 1, that the notes showed to stand there.
    """

    tick: Annotated[int, Between(0, MOST_TICKS)] = 0
    state_then: tuple[Byte, ...]
    delay: Annotated[int, Between(1, MOST_DELAY)] | None = None
    back_row: tuple[Annotated[int, Between(1, 8)], ...] = ()


@dataclass(frozen=True, kw_only=True)
class OtherStart(Start):
    """The same for another start `state` that the steps were checked from."""

    state: tuple[Byte, ...]


@dataclass(frozen=True, kw_only=True)
class SavedStep:
    """`do` is a line of a scenario's lists, for the member in `slot`, from 1."""

    slot: Annotated[int, Between(1, FIRST_MONSTER)]
    do: str
    timing: Timing
    after: Annotated[int, Between(0, EXACT_DELAYS[-1])]

    @staticmethod
    def of(step: Step) -> "SavedStep":
        slot, line = step.move.slot + 1, step.move.line
        return SavedStep(slot=slot, do=line, timing=step.timing, after=step.after)

    def step(self, setup: Setup) -> Step:
        if self.slot - 1 not in setup.fighters:
            raise InputError(_("Nobody in this scenario has this slot."), "slot")
        with blaming("do"):
            return Step(read_move(self.do, setup, self.slot - 1), self.timing, self.after)


class Followed(NamedTuple):
    """The scenario with the plan in place of its commands. It ends where the plan does."""

    setup: Setup
    stops_short: bool
    notes: list[Text]


def planned_state(document: Document) -> int:
    """The start state that a saved plan was made for."""
    given = _read(document).get("state")
    with document.at(), blaming("state"):
        return read_state(str(given)).state


def with_plan(setup: Setup, state: int, document: Document, delay: int | None = None) -> Followed:
    """Tolerant and held steps take `delay`, if one is given."""
    raw = _read(document)
    with document.at():
        other = _other_start(raw, state)
        with within("start"):
            start = other or structure(raw.get("start"), Start)
        with within("goal"):
            wish = structure(raw.get("goal"), Wish)
            check_lengths(wish)
            goal = Goal.of(wish, setup)
        steps = [_step(each, number, setup) for number, each in enumerate(raw["steps"], 1)]
    rows = {FIRST_MONSTER + place - 1 for place in start.back_row}
    units = {at: replace(s, back_row=True) if at in rows else s for at, s in setup.units.items()}
    held = delay or start.delay or setup.delays[0]
    setup = replace(setup, units=units, delays=range(held, held + 1))

    course = Course(setup.encounter.start(TableDice(state)), held)
    inputs = Inputs(course.battle)
    setup.player().play(course.battle, start.tick)
    notes: list[Text] = []
    if not other and list(indices_of(state)) != raw.get("state"):
        notes.append(_("The plan was made for another start state."))
    elif indices_of(course.battle.dice.state) != start.state_then:
        notes.append(_("This scenario does not lead to where the plan begins."))
    given = follow(course, goal, steps, repeat(delay or TOLERATED[0]))
    if given < len(steps):
        notes.append(_("Step {n} could not be given, so the plan was dropped there.", n=given + 1))
    goes_on = goal.loop and given == len(steps)
    inputs.forget_open_menu(course.battle)
    tactics = inputs.tactics(Holding(setup).tactics if goes_on else {})
    if not goes_on:
        limited = replace(setup.scenario, max_ticks=max(course.battle.tick, 1))
        setup = replace(setup, scenario=limited, stops=())
    return Followed(replace(setup, tactics=tactics, flee=()), not goes_on, notes)


def _read(document: Document) -> Mapping[str, Any]:
    stranger = _("This is not a plan. Save one with `ff5 plan --json`.")
    with document.at():
        raw = read_json(document.text, FORMAT, stranger)
        if not isinstance(raw.get("steps"), list):
            raise InputError(stranger)
        if raw.get("start") is None:
            raise InputError(_("The search that wrote this found no plan."))
        with blaming("steps"):
            check_length(raw["steps"], MOST_STEPS)
    return raw


def _other_start(raw: Mapping[str, Any], state: int) -> OtherStart | None:
    others = raw.get("other_starts")
    for number, each in enumerate(others if isinstance(others, list) else (), 1):
        if isinstance(each, dict) and each.get("state") == list(indices_of(state)):
            with within(f"other_starts.{number}"):
                return structure(each, OtherStart)
    return None


def _step(raw: object, number: int, setup: Setup) -> Step:
    """The other keys of a step are for people to read."""
    keys = [field.name for field in fields(SavedStep)]
    kept = {key: raw[key] for key in keys if key in raw} if isinstance(raw, dict) else raw
    with within(f"steps.{number}"):
        return structure(kept, SavedStep).step(setup)
