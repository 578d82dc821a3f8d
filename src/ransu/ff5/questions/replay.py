"""What happens in this fight, from this state of the generator?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from ransu.catalogue.documents import Document
from ransu.catalogue.names import Named
from ransu.errors import InputError, blaming
from ransu.ff5.data.constants import MONSTERS, NONE, PARTY
from ransu.ff5.engine.battle.state import Ambush
from ransu.ff5.engine.draws import Draw
from ransu.ff5.engine.rng import Roll, indices_of
from ransu.ff5.engine.stream import table_of
from ransu.ff5.notation import names
from ransu.ff5.notation.state import read_state
from ransu.ff5.plan.saved import Followed, planned_state, with_plan
from ransu.ff5.questions.scenario import (
    ScenarioSummary,
    SeededRequest,
    assumptions_of,
    drift_text,
    ending_text,
    scenario_blocks,
    state_text,
)
from ransu.ff5.questions.sights import LabelledDraw, draws_text, effects_text
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import MOST_TICKS
from ransu.ff5.scenario.lines import read_span
from ransu.ff5.scenario.setup import PLAN_OVER
from ransu.ff5.scenario.timing import draws_delays
from ransu.ff5.screen import ScreenEvent, unit_names
from ransu.ff5.survey.loops import LoopSummary, loop_summary
from ransu.ff5.survey.replay import Recording, record
from ransu.ff5.survey.run import TICK_LIMIT
from ransu.forms.answer import Answer, Method
from ransu.forms.request import option
from ransu.i18n import Name, Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Bullets, Cell, Column, Facts, Note, Report, Table

_ = Wording("ff5_battles")

MOST_EVENTS = 20_000

_DRAWN = _(
    "This is one way that the fight can go: each command's delay was drawn from its range, and "
    "another --seed draws others. No loop is looked for, as hands do not repeat to the tick."
)


@dataclass(frozen=True, kw_only=True)
class Happened(ScreenEvent):
    """`draws` are all those since the event before, if they were asked for."""

    tick: int
    draws: tuple[LabelledDraw, ...] | None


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
class ReplayAnswer(Answer):
    scenario: ScenarioSummary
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
    loops: tuple[LoopSummary, ...]
    round_total: int
    rounds: tuple[PlayedRound, ...]
    first_draws: tuple[LabelledDraw, ...] | None
    last_draws: tuple[LabelledDraw, ...] | None


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(SeededRequest):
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

    def answer(self, job: Job) -> ReplayAnswer:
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
        rounds = list(_rounds(recording, state, _events(recording, wanted)))
        ranged = len(given.hands.exact) > 1 and setup.has_inputs and not self.plan
        shortest = _("Of the range of input delays, the shortest was played.")
        drawn = followed.plan.draws_delays if followed.plan else draws_delays(setup)
        return ReplayAnswer(
            scenario=ScenarioSummary.of(self.scenario.name, followed.setup),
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
            loops=tuple(loop_summary(loop, setup) for loop in run.rounds.loops),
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


def _events(recording: Recording, wanted: range) -> dict[int, list[Happened]]:
    """For each round that showed anything. Those that are not wanted are left empty."""
    if sum(sighting.round in wanted for sighting in recording.sightings) > MOST_EVENTS:
        message = _("That is over {n:,} actions to show. Ask for fewer rounds.", n=MOST_EVENTS)
        raise InputError(message, "rounds")
    drawn = recording.start_up
    events: dict[int, list[Happened]] = {}
    for number, tick, draws, sight in recording.sightings:
        of_round = events.setdefault(number, [])
        if number in wanted:
            rolls = _drawn(recording, drawn, draws)
            of_round.append(Happened(**vars(sight), tick=tick, draws=rolls))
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


def _drawn(recording: Recording, first: int, last: int | None) -> tuple[LabelledDraw, ...] | None:
    return tuple(_merged(recording.rolls[first:last])) if recording.rolls else None


def _merged(rolls: Sequence[Roll]) -> Iterator[LabelledDraw]:
    for label, run in groupby(rolls, lambda roll: roll.label):
        if label == Draw.TICK:
            yield LabelledDraw(label, len(list(run)))
        else:
            yield from (LabelledDraw(label, 1, roll.low, roll.high, roll.value) for roll in run)


_MOST_ROUNDS, _OPENING, _CLOSE = 100, 20, 3

_AMBUSHES: dict[str, Text] = {
    Ambush.BACK_ATTACK: _("back attack"),
    Ambush.PREEMPTIVE: _("pre-emptive strike"),
}


def report(answer: ReplayAnswer) -> Report:
    start = _("{state} (table {table})", state=state_text(answer.state), table=answer.table)
    inputs: list[tuple[Text, Cell]] = [(_("Start state"), start)]
    if answer.ambush:
        inputs.append((_("Opening"), _AMBUSHES[answer.ambush]))
    if answer.first_draws:
        inputs.append((_("Start-up draws"), draws_text(answer.first_draws)))
    columns = _columns(answer)
    blocks: list[Block] = [*scenario_blocks(answer.scenario, *inputs)]
    blocks += _rounds_text(answer.rounds, columns)
    blocks.append(Facts(_("The end"), list(_end(answer))))
    if answer.loops:
        blocks.append(Bullets(_("Loops"), list(map(_loop, answer.loops))))
    rows = [[each.number, *_row(event)] for each in answer.rounds for event in each.events]
    data = Table(None, [Column("round", _("Round")), *columns], rows)
    return Report(_headline(answer), blocks, data=data)


def _headline(answer: ReplayAnswer) -> Text:
    result = _(
        "{monsters} from {state}: {ending}, in round {round:,} at tick {ticks:,}.",
        monsters=answer.scenario.formation.name,
        state=state_text(answer.state),
        ending=ending_text(answer.outcome, answer.scenario),
        round=max(answer.round_total, 1),
        ticks=answer.ticks,
    )
    stolen = _("Stolen: {items}.", items=listed(item.name for item in answer.stolen))
    drops = _("Drops: {items}.", items=listed(item.name for item in answer.drops))
    loops = (_repeats(loop) for loop in answer.loops[:1])
    return sentences(
        result, stolen if answer.stolen else None, drops if answer.drops else None, *loops
    )


def _rounds_text(rounds: Sequence[PlayedRound], columns: list[Column]) -> Iterator[Block]:
    """Of a very long fight, the opening and the close."""
    cut = rounds[_OPENING:-_CLOSE] if len(rounds) > _MOST_ROUNDS else ()
    left_out = range(cut[0].number, cut[-1].number + 1) if cut else range(0)
    for each in rounds:
        if each.number not in left_out:
            yield Table(_title(each), columns, list(map(_row, each.events)))
        elif each.number == left_out[0]:
            yield Note(
                _(
                    "{n:,} rounds are left out here. --rounds shows any {most} of them, "
                    "and --csv all.",
                    n=len(left_out),
                    most=_MOST_ROUNDS,
                )
            )


def _title(played: PlayedRound) -> Text:
    return _(
        "Round {number} (from {state}, {draws:,} draws)",
        number=played.number,
        state=state_text(played.state),
        draws=played.draws,
    )


def _columns(answer: ReplayAnswer) -> list[Column]:
    columns = [
        Column("tick", _("Tick")),
        Column("actor", _("Who")),
        Column("name", _("What")),
        Column("effects", _("On whom")),
    ]
    return columns if answer.first_draws is None else [*columns, Column("draws", _("Draws"))]


def _row(event: Happened) -> list[Cell]:
    row: list[Cell] = [event.tick, event.actor, event.name, effects_text(event)]
    return row if event.draws is None else [*row, draws_text(event.draws)]


def _end(answer: ReplayAnswer) -> Iterator[tuple[Text, Cell]]:
    yield _("Ending"), ending_text(answer.outcome, answer.scenario)
    for left in answer.units:
        if left.hp:
            yield left.unit, _("{hp:,} HP, {mp:,} MP", hp=left.hp, mp=left.mp)
    if answer.outcome == "victory":
        yield _("Gil"), answer.gil
        yield _("Drops"), listed(item.name for item in answer.drops) if answer.drops else None
    if answer.last_draws:
        yield _("Last draws"), draws_text(answer.last_draws)
    yield _("Draws in all"), answer.draw_total
    yield _("State"), state_text(answer.state_after)


def _repeats(loop: LoopSummary) -> Text:
    return _(
        "From round {first:,} it runs in a {rounds:,}-round loop of {draws:,} draws.",
        first=loop.lead_in + 1,
        rounds=loop.rounds,
        draws=loop.draws,
    )


def _loop(loop: LoopSummary) -> Text:
    if loop.endless:
        return sentences(_repeats(loop), _("HP and MP repeat too, so it never ends."))
    drift = _("Each pass: {drift}.", drift=drift_text(loop.drift)) if loop.drift else None
    return sentences(_repeats(loop), drift)
