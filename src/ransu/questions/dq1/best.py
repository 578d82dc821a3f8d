"""What an answer says about best play."""

from dataclasses import dataclass

import numpy as np

from ransu.catalogue.names import Named
from ransu.chance import Probability
from ransu.dq1 import flow, notation
from ransu.dq1.advice import Advice
from ransu.dq1.scenario import Scenario
from ransu.questions.dq1.sheets import chances
from ransu.wording import Text

_DIGITS = np.array(list("0123456789abcdef"))


@dataclass(frozen=True)
class Alternative:
    """The chance of the goal after this move now, and best play from then on."""

    move: Named
    chance: Probability


@dataclass(frozen=True)
class MoveMap:
    """The best move now at each pair of HP values. There is a row for each HP of the hero's and a
    character for each of the monster's, from 1: a hexadecimal index into `moves`."""

    moves: tuple[Named, ...]
    rows: tuple[str, ...]


@dataclass(frozen=True)
class BestSheet:
    """`rules` are for a player to follow. `chance` and `odds` are theirs, and `gap` is how far the
    chance falls below the best. `now` has the best move first."""

    rules: tuple[Text, ...]
    proviso: Text | None
    chance: Probability
    gap: float
    odds: dict[str, Probability]
    now: tuple[Alternative, ...]
    map: MoveMap | None


def best_sheet(scenario: Scenario, advice: Advice, followed: flow.Outcome) -> BestSheet:
    chance = followed.chance(scenario.goal)
    now = sorted(advice.play.now.items(), key=lambda option: -round(option[1].p, 12))
    return BestSheet(
        rules=tuple(notation.write(advice.policy)),
        proviso=notation.proviso(advice.policy),
        chance=chance,
        gap=max(0.0, advice.endings.chance(scenario.goal.is_met_by).p - chance.p),
        odds=chances(followed.endings),
        now=tuple(Alternative(Named.of(move), after) for move, after in now),
        map=_move_map(scenario, advice) if now else None,
    )


def _move_map(scenario: Scenario, advice: Advice) -> MoveMap:
    battle = scenario.battle
    _chance, place = battle.beginnings()[0]
    choices = advice.play.choose(battle, place)
    grid = np.zeros(battle.boards[0].shape, dtype=int)
    for index, (_move, cells) in enumerate(choices):
        grid[... if cells is None else cells] = index
    moves = tuple(Named.of(move) for move, _cells in choices if move)
    return MoveMap(moves, tuple(map("".join, _DIGITS[grid].tolist())))
