"""One fight as the player would see it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ransu.ff5.engine.battle.events import Event
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.rng import STATES, RecordingDice, Roll, TableDice
from ransu.ff5.scenario import Setup
from ransu.ff5.screen import ScreenEvent, screen_events
from ransu.ff5.survey.run import Run
from ransu.ff5.survey.starts import SEED


class TimedEvent(NamedTuple):
    """A sight, in which round and tick it came, and the count of draws once it had."""

    round: int
    tick: int
    draws: int
    sight: ScreenEvent


@dataclass(frozen=True)
class Recording:
    """`rolls` holds every draw, if they were asked for. The first `start_up` precede tick 1."""

    run: Run
    sightings: list[TimedEvent]
    start_up: int
    rolls: list[Roll]


def begin(setup: Setup, dice: TableDice, seed: int = SEED) -> Run:
    """A run that is about to play its first tick. Each start draws its own delays from `seed`."""
    controller = setup.controller(seed * STATES + dice.state)
    return Run(setup.encounter.start(dice), controller, setup.stops, setup.scenario.max_ticks)


def record(
    setup: Setup,
    state: int,
    with_rolls: bool = False,
    seed: int = SEED,
    begin_plan: Callable[[Run], None] | None = None,
) -> Recording:
    """`begin_plan` plays the run to where a plan takes over from the scenario's commands."""
    dice = RecordingDice(state) if with_rolls else TableDice(state)
    run, sightings = begin(setup, dice, seed), list[TimedEvent]()
    start_up = dice.draws

    def watch(battle: BattleState, event: Event) -> None:
        number = max(len(run.rounds.begun), 1)
        sightings.extend(
            TimedEvent(number, battle.tick, dice.draws, s) for s in screen_events(battle, event)
        )

    run.battle.observer = watch
    if begin_plan is not None:
        begin_plan(run)
    run.play()
    return Recording(
        run, sightings, start_up, dice.rolls if isinstance(dice, RecordingDice) else []
    )
