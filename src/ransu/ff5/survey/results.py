"""Playing a scenario from many starts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ransu.chance import Probability
from ransu.ff5.engine.actions.field import Outcome
from ransu.ff5.engine.rng import TableDice
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.setup import ENDINGS, UNDECIDED
from ransu.ff5.survey.replay import begin
from ransu.ff5.survey.rounds import Loop, Round
from ransu.ff5.survey.run import LOOP, Cause
from ransu.ff5.survey.starts import SEED
from ransu.results import Result
from ransu.workers import WorkerPool

_ROUNDS_IN_AN_OPENING = 2
_MOVES_IN_AN_OPENING = 8

FirstRounds = tuple[tuple[tuple[int, int], ...], ...]
"""The monsters' moves and the members who fell, as (slot, attack), in each of the first rounds."""


class StartResult(NamedTuple):
    """How one start went. `loop` is the endless one if there is one, or else the first."""

    state: int
    ending: str
    ticks: int
    opening: FirstRounds
    cause: Cause | None
    loop: Loop | None


@dataclass(frozen=True, kw_only=True)
class Endings(Result):
    """The share of starts that come to each ending, and that `win`.

    `win_at_most` adds the fights that were not decided to those that were won.
    """

    outcomes: dict[str, Probability]
    win: Probability
    win_at_most: Probability


def endings_of(counts: Counter[str], setup: Setup) -> Endings:
    def share(*endings: str) -> Probability:
        return Probability.counted(sum(counts[e] for e in set(endings)), counts.total())

    every = (*(stop.name for stop in setup.scenario.stop), *ENDINGS)
    return Endings(
        outcomes={ending: share(ending) for ending in every},
        win=share(*setup.wins),
        win_at_most=share(*setup.wins, *UNDECIDED),
    )


def survey(
    setup: Setup, starts: Sequence[int], pool: WorkerPool, seed: int = SEED
) -> list[StartResult]:
    """The result of each start, or of the first so many if the job is stopped."""
    shares = pool.spread(partial(results_of, setup, seed), starts)
    return [result for share in shares for result in share]


def count_endings(
    setup: Setup, starts: Sequence[int], pool: WorkerPool, seed: int = SEED
) -> Counter[str]:
    return sum(pool.spread(partial(_endings, setup, seed), starts), Counter())


def _endings(setup: Setup, seed: int, starts: Sequence[int]) -> Counter[str]:
    return Counter(begin(setup, TableDice(state), seed).play() for state in starts)


def results_of(setup: Setup, seed: int, starts: Sequence[int]) -> list[StartResult]:
    results, wins = [], setup.wins
    for state in starts:
        run = begin(setup, TableDice(state), seed)
        ending = run.play()
        rounds, loops = run.rounds.begun, run.rounds.loops
        # One who loses halfway through a round does not mistake it for a winner's.
        opening = _opening(rounds if ending in wins else rounds[:-1])
        cause = run.cause() if ending == Outcome.DEFEAT else None
        loop = loops[-1 if ending == LOOP else 0] if loops else None
        results.append(StartResult(state, ending, run.battle.tick, opening, cause, loop))
    return results


def _opening(rounds: list[Round]) -> FirstRounds:
    """Two rounds, or more where they are so short as to tell nothing."""
    shown: list[tuple[tuple[int, int], ...]] = []
    for each in rounds[:_MOVES_IN_AN_OPENING]:
        if len(shown) >= _ROUNDS_IN_AN_OPENING and sum(map(len, shown)) >= _MOVES_IN_AN_OPENING:
            break
        shown.append(tuple(each.moves))
    return tuple(shown)
