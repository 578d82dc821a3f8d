"""Where the draws of some rounds go."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ransu.ff5.engine.actions.field import frozen_ticks
from ransu.ff5.engine.battle.events import Event, EventKind
from ransu.ff5.engine.battle.state import BattleState
from ransu.ff5.engine.draws import Draw
from ransu.ff5.scenario import Setup
from ransu.ff5.survey.counting import CountingDice
from ransu.ff5.survey.replay import begin
from ransu.ff5.survey.starts import SEED
from ransu.workers import WorkerPool

_PICKS = (Draw.SCRIPT, Draw.TARGET, Draw.CONFUSION, Draw.LINE_UP)


class Spending(NamedTuple):
    """Draws by source. `waits` are the ticks in which an open menu froze the gauges."""

    ticks: int
    waits: int
    picks: int
    redraws: int
    effects: int


class RoundSpan(NamedTuple):
    """So many rounds from the `first`, counted from 1.

    Each of `showing` is a set of (slot, attack), one of which must be among their moves, in order.
    """

    first: int
    rounds: int
    showing: tuple[frozenset[tuple[int, int]], ...] = ()


@dataclass(frozen=True)
class Source:
    """The draws that one source takes, over the starts that were played."""

    least: int
    mean: float
    most: int


def sources_of(spent: Counter[Spending]) -> Iterator[tuple[str, Source]]:
    for place, source in enumerate(Spending._fields):
        draws = [spending[place] for spending in spent]
        mean = (
            sum(n * count for n, count in zip(draws, spent.values(), strict=True)) / spent.total()
        )
        yield source, Source(min(draws), mean, max(draws))


def spendings(
    setup: Setup, window: RoundSpan, starts: Sequence[int], pool: WorkerPool, seed: int = SEED
) -> Counter[Spending | None]:
    """How many starts spend so. None counts those that end sooner, or show other moves."""
    return sum(pool.spread(partial(_spendings, setup, window, seed), starts), Counter())


def _spendings(
    setup: Setup, window: RoundSpan, seed: int, starts: Sequence[int]
) -> Counter[Spending | None]:
    return Counter(_spending(setup, window, seed, state) for state in starts)


def _spending(setup: Setup, window: RoundSpan, seed: int, state: int) -> Spending | None:
    dice, waits = CountingDice(state), _Waits()
    run = begin(setup, dice, seed)
    run.seeks_loops = False
    for _ in range(window.first):
        run.play_round()
    dice.counts.clear()
    run.battle.observer = waits if setup.save.battle_speed > 1 else None
    for _ in range(window.rounds):
        run.play_round()
    used = (move for each in run.rounds.begun[window.first - 1 :] for move in each.moves)
    if run.ending or not all(any(move in wanted for move in used) for wanted in window.showing):
        return None
    counts = Counter(dice.counts)
    ticks, redraws = counts.pop(Draw.TICK, 0), counts.pop(Draw.RETARGET, 0)
    picks = sum(counts.pop(label, 0) for label in _PICKS)
    return Spending(ticks - waits.ticks, waits.ticks, picks, redraws, counts.total())


class _Waits:
    """An observer that counts frozen ticks. A command ends the wait early."""

    def __init__(self) -> None:
        self.ticks = 0

    def __call__(self, battle: BattleState, event: Event) -> None:
        if event.kind == EventKind.MENU_OPENED:
            self.ticks += frozen_ticks(battle.freeze)
        elif event.kind == EventKind.COMMAND:
            self.ticks -= frozen_ticks(battle.freeze)
