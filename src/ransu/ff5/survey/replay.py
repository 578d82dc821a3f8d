"""One fight as the player would see it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ransu.catalogue.names import Named
from ransu.errors import InputError
from ransu.ff5.data.constants import MONSTERS, NONE, PARTY
from ransu.ff5.engine.battle.events import Event
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.draws import Draw
from ransu.ff5.engine.rng import STATES, RecordingDice, Roll, TableDice, indices_of
from ransu.ff5.engine.stream import table_of
from ransu.ff5.notation import names
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import MOST_TICKS
from ransu.ff5.screen import ScreenEvent, screen_events, unit_names
from ransu.ff5.survey.loops import LoopSummary, loop_summary
from ransu.ff5.survey.run import Run
from ransu.ff5.survey.starts import SEED
from ransu.i18n import Name, Wording
from ransu.results import Result, Row

_ = Wording("ff5_battles")

MOST_EVENTS = 20_000
ALL_ROUNDS = range(1, MOST_TICKS + 1)


@dataclass(frozen=True)
class LabelledDraw:
    """One draw, or the `count` draws that so many ticks throw away."""

    label: str
    count: int = 1
    low: int | None = None
    high: int | None = None
    value: int | None = None


@dataclass(frozen=True, kw_only=True)
class TimedEvent(ScreenEvent):
    """`draws` are all those since the event before, if they were asked for."""

    tick: int
    draws: tuple[LabelledDraw, ...] | None


@dataclass(frozen=True, kw_only=True)
class PlayedRound:
    """`state` is taken just before the round's first pick, and `draws` runs to the next round's."""

    number: int
    state: tuple[int, int]
    draws: int
    events: tuple[TimedEvent, ...]


@dataclass(frozen=True)
class Vitals:
    unit: Name
    hp: int
    mp: int


@dataclass(frozen=True, kw_only=True)
class Replay(Result):
    """One fight, from its start `state` to its `outcome`, such as "victory" or "defeat".

    `units` is how everyone stands at the end, and `rounds` is what the screen showed.
    """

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

    @property
    def events(self) -> tuple[TimedEvent, ...]:
        """Those of all the `rounds`, in order."""
        return tuple(event for played in self.rounds for event in played.events)

    def rows(self) -> list[Row]:
        """One for each thing that showed on each unit."""
        events = ((played, event) for played in self.rounds for event in played.events)
        return [{"round": played.number} | row for played, event in events for row in event.rows()]


def begin(setup: Setup, dice: TableDice, seed: int = SEED) -> Run:
    """A run that is about to play its first tick. Each start draws its own delays from `seed`."""
    controller = setup.controller(seed * STATES + dice.state)
    return Run(setup.encounter.start(dice), controller, setup.stops, setup.scenario.max_ticks)


def replay(
    setup: Setup,
    state: int,
    seed: int = SEED,
    wanted: range = ALL_ROUNDS,
    with_draws: bool = False,
    begin_plan: Callable[[Run], None] | None = None,
) -> Replay:
    """Lists the `wanted` rounds. `begin_plan` plays the run to where a plan takes over."""
    run = begin(setup, RecordingDice(state) if with_draws else TableDice(state), seed)
    battle, recorder = run.battle, _Recorder(run, wanted)
    first_draws, battle.observer = recorder.new_draws(), recorder
    if begin_plan is not None:
        begin_plan(run)
    outcome = run.play()
    who, field, rounds = unit_names(setup.units), battle.field, list(recorder.rounds(state))
    stolen = [monster.stolen for monster in field.occupants(MONSTERS)]
    return Replay(
        state=indices_of(state),
        table=table_of(state),
        ambush=battle.ambush or None,
        outcome=outcome,
        ticks=battle.tick,
        draw_total=battle.dice.draws,
        state_after=indices_of(battle.dice.state),
        gil=battle.gil_won,
        drops=tuple(Named.of(names.items()[item]) for _slot, item in battle.drops),
        stolen=tuple(Named.of(names.items()[item]) for item in stolen if item != NONE),
        units=tuple(
            Vitals(who[u.slot], u.hp, u.mp) for u in field.occupants(field.in_play | PARTY)
        ),
        loops=tuple(loop_summary(loop, setup) for loop in run.rounds.loops),
        round_total=len(rounds),
        rounds=tuple(each for each in rounds if each.number in wanted),
        first_draws=first_draws,
        last_draws=recorder.new_draws(),
    )


class _Recorder:
    """An observer that keeps the events of the wanted rounds, and the draws between them."""

    def __init__(self, run: Run, wanted: range) -> None:
        self._run, self._wanted = run, wanted
        self._events: dict[int, list[TimedEvent]] = {}  # for each round that showed anything
        self._kept = 0

    def __call__(self, battle: BattleState, event: Event) -> None:
        number = max(len(self._run.rounds.begun), 1)
        for shown in screen_events(battle, event):
            of_round, draws = self._events.setdefault(number, []), self.new_draws()
            if number in self._wanted:
                of_round.append(TimedEvent(**vars(shown), tick=battle.tick, draws=draws))
                self._kept += 1
        if self._kept > MOST_EVENTS:
            message = _("That is over {n:,} actions to show. Ask for fewer rounds.", n=MOST_EVENTS)
            raise InputError(message)

    def new_draws(self) -> tuple[LabelledDraw, ...] | None:
        """Those since the last call, or None if they are not being recorded."""
        dice = self._run.battle.dice
        if not isinstance(dice, RecordingDice):
            return None
        rolls, dice.rolls = dice.rolls, []
        return tuple(_with_ticks_merged(rolls))

    def rounds(self, state: int) -> Iterator[PlayedRound]:
        # A fight that ends before any monster moves is one round, from the start state.
        heads = [(each.state, each.draws) for each in self._run.rounds.begun] or [(state, 0)]
        ends = [draws for _state, draws in heads[1:]] + [self._run.battle.dice.draws]
        for number, ((at, first), last) in enumerate(zip(heads, ends, strict=True), 1):
            if number < len(heads) or number in self._events:
                seen = tuple(self._events.get(number, ()))
                yield PlayedRound(
                    number=number, state=indices_of(at), draws=last - first, events=seen
                )


def _with_ticks_merged(rolls: Sequence[Roll]) -> Iterator[LabelledDraw]:
    for label, run in groupby(rolls, lambda roll: roll.label):
        if label == Draw.TICK:
            yield LabelledDraw(label, len(list(run)))
        else:
            yield from (LabelledDraw(label, 1, roll.low, roll.high, roll.value) for roll in run)
