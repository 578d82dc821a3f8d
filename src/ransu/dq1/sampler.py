"""Fights played out with random numbers: many at once, or one told blow by blow."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ransu.chance import Distribution
from ransu.dq1.battle import Battle, Plan, choices
from ransu.dq1.fight import Effect, Roll
from ransu.dq1.matrices import Grid
from ransu.dq1.round import Branch, Turn, branches
from ransu.dq1.state import Ending, Place, Status
from ransu.dq1.tables import Move
from ransu.job import Job

MOST_SAMPLED_ROUNDS = 2_000
_BATCH = 100_000

# The fights that stand at one place: rows for the hero's HP, the monster's, and how much more HP
# the plan takes the monster to have.
_Crowd: TypeAlias = NDArray[np.int64]


class Blow(NamedTuple):
    """One turn of a told fight, with both HP values after it."""

    round: int
    place: Place
    turn: Turn
    roll: Roll | None
    hero_hp: int
    monster_hp: int


@dataclass(frozen=True)
class Sample:
    """Counts of fights. One that is still going after `MOST_SAMPLED_ROUNDS` is called endless."""

    endings: Distribution[Ending]
    rounds: Distribution[int]
    hp_left: Distribution[int]
    blows: list[Blow]


def sample(battle: Battle, plan: Plan, trials: int, seed: int, job: Job) -> Sample:
    """Plays `trials` fights, or as many as were done when the job stopped. One alone is told."""
    arena = _Arena(battle, plan, seed, tells=trials == 1)
    for done in range(0, trials, _BATCH):
        if done:
            job.progress(done, trials)
            if job.stopped:
                break
        arena.play(min(_BATCH, trials - done))
    hp_left = Distribution(dict(enumerate(arena.hp_left.tolist())))
    return Sample(Distribution(arena.endings), Distribution(arena.rounds), hp_left, arena.blows)


class _Arena:
    def __init__(self, battle: Battle, plan: Plan, seed: int, tells: bool) -> None:
        self.battle = battle
        self.plan = plan
        self.endings: Counter[Ending] = Counter()
        self.rounds: Counter[int] = Counter()
        self.hp_left = np.zeros(battle.fights[0].hero.hp + 1, dtype=np.int64)
        self.blows: list[Blow] = []
        self._tells = tells
        self._dice = np.random.default_rng(seed)
        self._round = 0
        self._next: defaultdict[Place, list[_Crowd]] = defaultdict(list)
        self._branches: dict[tuple[int, Status, Move | None], list[Branch]] = {}
        self._tables: dict[Effect, tuple[tuple[Roll, ...], Grid, NDArray[np.int64]]] = {}

    def play(self, trials: int) -> None:
        self._enter(self.battle.beginnings(), np.full(trials, self.battle.hp))
        self._round = 0
        while self._next and self._round < MOST_SAMPLED_ROUNDS:
            self._round += 1
            waiting, self._next = self._next, defaultdict(list)
            for place, crowds in waiting.items():
                self._play_round(place, np.concatenate(crowds, axis=1))
        while self._next:
            self._count(Ending.ENDLESS, np.hstack(self._next.popitem()[1])[0])

    def _play_round(self, place: Place, crowd: _Crowd) -> None:
        fight = self.battle.fights[place.fight]
        for move, cells in choices(self.plan, self.battle, place):
            key = (place.fight, place.status, move)
            if key not in self._branches:
                self._branches[key] = list(branches(fight, place.status, move))
            movers = crowd
            if cells is not None:
                movers = crowd[:, cells[crowd[0] - 1, crowd[1] + crowd[2] - 1]]
            low = movers[1] <= fight.monster.heals_at
            for side in dict.fromkeys(branch.low for branch in self._branches[key]):
                ways = [branch for branch in self._branches[key] if branch.low == side]
                here = movers if side is None else movers[:, low == side]
                for index, part in self._split(here, [branch.chance for branch in ways]):
                    self._follow(place, ways[index], part)

    def _follow(self, place: Place, branch: Branch, crowd: _Crowd) -> None:
        after = place
        for turn in branch.turns:
            if turn.by_hero and turn.move:
                after = place._replace(supplies=place.supplies.after(turn.move))
            roll = self._apply(place, turn.effect, crowd) if turn.effect else None
            if self._tells:
                self.blows.append(Blow(self._round, place, turn, roll, *crowd[:2, 0].tolist()))
            if turn.ending:
                self._end(after, turn.ending, crowd[0])
                return
            if roll and not (standing := crowd[int(turn.by_hero)] > 0).all():
                self._end(after, Ending.WIN if turn.by_hero else Ending.LOSE, crowd[0, ~standing])
                crowd = crowd.compress(standing, axis=1)
                if not crowd.size:
                    return
        self._next[after._replace(status=branch.after)].append(crowd)

    def _apply(self, place: Place, effect: Effect, crowd: _Crowd) -> Roll:
        """Rolls the effect for each fight of the crowd. Returns the first fight's roll."""
        if effect not in self._tables:
            rolls, chances = zip(*effect.rolls, strict=True)
            self._tables[effect] = rolls, np.array(chances), np.array([r.amount for r in rolls])
        rolls, odds, sizes = self._tables[effect]
        picks = self._pick(odds, crowd.shape[1])
        amounts = sizes.take(picks)
        side = 0 if effect.on_hero else 1
        most = self.battle.boards[place.fight].shape[side]
        hp = crowd[side]
        crowd[side] = (
            np.minimum(hp + amounts, most) if effect.heals else np.maximum(hp - amounts, 0)
        )
        return rolls[int(picks[0])]

    def _end(self, place: Place, ending: Ending, hp: _Crowd) -> None:
        if sequels := self.battle.sequels(place, ending, place.supplies):
            self._enter(sequels, hp)
        else:
            self._count(place.verdict(ending), hp)

    def _count(self, ending: Ending, hp: _Crowd) -> None:
        self.endings[ending] += len(hp)
        self.rounds[self._round] += len(hp)
        self.hp_left += np.bincount(hp, minlength=len(self.hp_left))

    def _enter(self, entries: list[tuple[float, Place]], hp: _Crowd) -> None:
        board = self.battle.boards[entries[0][1].fight]
        values, chances = zip(*board.fight.starting_hp, strict=True)
        rolled = np.array(values)[self._pick(np.array(chances), len(hp))]
        crowd = np.stack([hp, rolled, (board.fight.monster.hp - rolled) * board.hidden])
        for index, part in self._split(crowd, [chance for chance, _place in entries]):
            self._next[entries[index][1]].append(part)

    def _split(self, crowd: _Crowd, chances: list[float]) -> Iterator[tuple[int, _Crowd]]:
        """Shuffles the fights, and deals out as many to each outcome as the dice give it."""
        shuffled = crowd.take(self._dice.permutation(crowd.shape[1]), axis=1)
        dealt = 0
        for index, count in enumerate(self._dice.multinomial(crowd.shape[1], chances).tolist()):
            if count:
                yield index, shuffled[:, dealt : dealt + count]
                dealt += count

    def _pick(self, chances: Grid, count: int) -> NDArray[np.intp]:
        picks = np.arange(len(chances)).repeat(self._dice.multinomial(count, chances))
        self._dice.shuffle(picks)
        return picks
