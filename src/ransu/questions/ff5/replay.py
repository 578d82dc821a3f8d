"""What happens in this fight, from this state of the generator?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from ransu.catalogue.documents import Document
from ransu.catalogue.names import Named
from ransu.errors import InputError, blaming
from ransu.ff5.data.vocabulary import MONSTERS, NONE, PARTY
from ransu.ff5.draws import Draw
from ransu.ff5.research.planning.saved import Followed, planned_state, with_plan
from ransu.ff5.research.replay import Recording, record
from ransu.ff5.research.run import TICK_LIMIT
from ransu.ff5.research.stream import table_of
from ransu.ff5.rng import Roll, indices_of
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import MOST_TICKS
from ransu.ff5.scenario.notation import read_span
from ransu.ff5.scenario.setup import PLAN_OVER
from ransu.ff5.scenario.timing import draws_delays
from ransu.ff5.screen import Mark, Sight, unit_names
from ransu.ff5.words import names
from ransu.ff5.words.state import read_state
from ransu.job import Job
from ransu.questions.answer import Answer, Method
from ransu.questions.ff5.scenario import (
    Played,
    Repeat,
    SeededRequest,
    assumptions_of,
    repeat_of,
)
from ransu.questions.request import option
from ransu.wording import Name, Wording

_ = Wording("ff5_battles")

MOST_EVENTS = 20_000

_DRAWN = _(
    "This is one way that the fight can go: each command's delay was drawn from its range, and "
    "another --seed draws others. No loop is looked for, as hands do not repeat to the tick."
)


@dataclass(frozen=True)
class Drawn:
    """One draw, or the `count` draws that so many ticks throw away."""

    label: str
    count: int = 1
    low: int | None = None
    high: int | None = None
    value: int | None = None


@dataclass(frozen=True, kw_only=True)
class Effect:
    """What shows on one unit."""

    target: Name
    missed: bool
    blocked_by: str | None
    damage: int | None
    healing: int | None
    mp_damage: int | None
    mp_healing: int | None
    critical: bool
    reflected: bool
    covered: bool
    stolen: Name | None


@dataclass(frozen=True, kw_only=True)
class Shown:
    """A sight, with its units by name."""

    kind: str
    actor: Name
    name: Name
    effects: tuple[Effect, ...]


@dataclass(frozen=True, kw_only=True)
class Happened(Shown):
    """`draws` are all those since the event before, if they were asked for."""

    tick: int
    draws: tuple[Drawn, ...] | None


@dataclass(frozen=True, kw_only=True)
class PlayedRound:
    """`state` is taken just before the round's first pick, and `draws` runs to the next round's."""

    number: int
    state: tuple[int, int]
    draws: int
    events: tuple[Happened, ...]


@dataclass(frozen=True)
class Vitals:
    unit: Name
    hp: int
    mp: int


@dataclass(frozen=True, kw_only=True)
class Replayed(Answer):
    scenario: Played
    state: tuple[int, int]
    table: int
    ambush: str | None
    outcome: str
    ticks: int
    draw_total: int
    state_after: tuple[int, int]
    gil: int
    drops: tuple[Named, ...]
    stolen: tuple[Named, ...]
    units: tuple[Vitals, ...]
    loops: tuple[Repeat, ...]
    round_total: int
    rounds: tuple[PlayedRound, ...]
    first_draws: tuple[Drawn, ...] | None
    last_draws: tuple[Drawn, ...] | None


@dataclass(frozen=True, kw_only=True)
class Replay(SeededRequest):
    title = _("Replay")
    summary = _("Play one fight from a state of the generator, as the player would see it.")
    example: ClassVar = {"scenario": "siren-2006", "state": "163,91"}

    state: str | None = option(
        _("Start state"),
        _("The generator as the battle begins, as in 163,91. A plan supplies its own."),
        default=None,
    )
    plan: Document | None = option(
        _("Plan"),
        _("Saved by `ff5 plan --json` or `ff5 track --json`. It replaces the scenario's commands."),
        default=None,
    )
    draws: bool = option(_("Label every draw"), default=False)
    rounds: str | None = option(
        _("Rounds to show"), _("Such as 4 or 100-120."), default=None, rare=True
    )

    def answer(self, job: Job) -> Replayed:
        state = self._state()
        with blaming("rounds"):
            wanted = read_span(self.rounds or ">= 1", 1, MOST_TICKS)
        given = self.setup()
        setup = given.with_shortest_delay()
        followed = self._followed(setup, state)
        begin_plan = followed.plan.begin if followed.plan else None
        recording = record(followed.setup, state, self.draws, self.seed, begin_plan)
        run, battle = recording.run, recording.run.battle
        who, last = unit_names(setup.units), recording.sightings[-1:]
        present = battle.field.occupants(battle.field.in_play | PARTY)
        taken = [monster.stolen for monster in battle.field.occupants(MONSTERS)]
        rounds = list(_rounds(recording, state, _events(setup, recording, wanted)))
        ranged = len(given.hands.exact) > 1 and setup.has_inputs and not self.plan
        shortest = _("Of the range of input delays, the shortest was played.")
        drawn = followed.plan.draws_delays if followed.plan else draws_delays(setup)
        return Replayed(
            scenario=Played.of(self.scenario.name, followed.setup),
            state=indices_of(state),
            table=table_of(state),
            ambush=battle.ambush or None,
            outcome=PLAN_OVER if followed.stops_short and run.ending == TICK_LIMIT else run.ending,
            ticks=battle.tick,
            draw_total=battle.dice.draws,
            state_after=indices_of(battle.dice.state),
            gil=battle.gil_won,
            drops=tuple(Named.of(names.items()[item]) for _slot, item in battle.drops),
            stolen=tuple(Named.of(names.items()[item]) for item in taken if item != NONE),
            units=tuple(Vitals(who[unit.slot], unit.hp, unit.mp) for unit in present),
            loops=tuple(repeat_of(loop, setup) for loop in run.rounds.loops),
            round_total=len(rounds),
            rounds=tuple(each for each in rounds if each.number in wanted),
            first_draws=_drawn(recording, 0, recording.start_up),
            last_draws=_drawn(recording, last[0].draws if last else recording.start_up, None),
            method=Method("sampled", True, 1, self.seed) if drawn else Method(),
            assumptions=tuple(assumptions_of(followed.setup)),
            notes=(
                *followed.notes,
                *([shortest] if ranged else []),
                *([_DRAWN] if drawn else []),
                *self.seed_remarks(drawn),
            ),
        )

    def _state(self) -> int:
        if self.state is not None:
            with blaming("state"):
                return read_state(self.state).state
        if self.plan is None:
            raise InputError(_("Give the start state, as in 163,91, or a --plan."), "state")
        with blaming("plan"):
            return planned_state(self.plan)

    def _followed(self, setup: Setup, state: int) -> Followed:
        if self.plan is None:
            return Followed(setup)
        with blaming("plan"):
            own_timing = bool(self.hands or self.input_delay)
            return with_plan(setup, state, self.plan, own_timing, self.seed)


def shown_of(sight: Sight, who: Mapping[int, Name]) -> Shown:
    """`who` is from `unit_names`."""
    effects = tuple(_effect(mark, who) for mark in sight.marks if mark.target in who)
    return Shown(kind=sight.kind, actor=who[sight.actor], name=sight.name, effects=effects)


def _effect(mark: Mark, who: Mapping[int, Name]) -> Effect:
    def amount(value: int) -> int | None:
        return None if value == NONE else value

    return Effect(
        target=who[mark.target],
        missed=mark.missed,
        blocked_by=mark.blocked_by or None,
        damage=amount(mark.damage),
        healing=amount(mark.healing),
        mp_damage=amount(mark.mp_damage),
        mp_healing=amount(mark.mp_healing),
        critical=mark.critical,
        reflected=mark.reflected,
        covered=mark.covered,
        stolen=None if mark.stolen == NONE else names.items()[mark.stolen].name,
    )


def _events(setup: Setup, recording: Recording, wanted: range) -> dict[int, list[Happened]]:
    """For each round that showed anything. Those that are not wanted are left empty."""
    if sum(sighting.round in wanted for sighting in recording.sightings) > MOST_EVENTS:
        message = _("That is over {n:,} actions to show. Ask for fewer rounds.", n=MOST_EVENTS)
        raise InputError(message, "rounds")
    who, drawn = unit_names(setup.units), recording.start_up
    events: dict[int, list[Happened]] = {}
    for number, tick, draws, sight in recording.sightings:
        of_round = events.setdefault(number, [])
        if number in wanted:
            shown, rolls = shown_of(sight, who), _drawn(recording, drawn, draws)
            of_round.append(Happened(**vars(shown), tick=tick, draws=rolls))
        drawn = draws
    return events


def _rounds(
    recording: Recording, state: int, events: Mapping[int, list[Happened]]
) -> Iterator[PlayedRound]:
    # A fight that ends before any monster moves is one round, from the start state.
    heads = [(each.state, each.draws) for each in recording.run.rounds.begun] or [(state, 0)]
    ends = [draws for _state, draws in heads[1:]] + [recording.run.battle.dice.draws]
    for number, ((at, first), last) in enumerate(zip(heads, ends, strict=True), 1):
        if number < len(heads) or number in events:
            seen = tuple(events.get(number, ()))
            yield PlayedRound(number=number, state=indices_of(at), draws=last - first, events=seen)


def _drawn(recording: Recording, first: int, last: int | None) -> tuple[Drawn, ...] | None:
    return tuple(_merged(recording.rolls[first:last])) if recording.rolls else None


def _merged(rolls: Sequence[Roll]) -> Iterator[Drawn]:
    for label, run in groupby(rolls, lambda roll: roll.label):
        if label == Draw.TICK:
            yield Drawn(label, len(list(run)))
        else:
            yield from (Drawn(label, 1, roll.low, roll.high, roll.value) for roll in run)
