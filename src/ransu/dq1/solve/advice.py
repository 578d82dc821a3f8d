"""Best play for a scenario: its odds, the move to make now, and short rules to follow."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ransu.chance import Distribution, Probability
from ransu.dq1.data.bestiary import ENDLESS_MP
from ransu.dq1.data.tables import Move
from ransu.dq1.rules.single_fight import SingleFight
from ransu.dq1.rules.state import Ending, Goal
from ransu.dq1.rules.strategy import Strategy
from ransu.dq1.solve import evaluate
from ransu.dq1.solve.battle import Battle
from ransu.dq1.solve.best import Solution, solve_best
from ransu.dq1.solve.scenario import Scenario
from ransu.dq1.solve.simple_rules import fit_rules
from ransu.dq1.solve.space import spaces
from ransu.errors import InputError
from ransu.i18n import Wording
from ransu.job import Job

_ = Wording("dq1")

_ALL_BUT_CERTAIN = 1 - 1e-11
# Moves that tie can lose this much only by going round for ever.
_STALLED = 1e-6


@dataclass(frozen=True)
class Advice:
    """`endings` are those of a hero who sees everything, to within `error`. `play` goes only by
    the damage dealt, wherever that is all there is to know about the monster's HP."""

    endings: Distribution[Ending]
    error: float
    play: Solution
    strategy: Strategy

    def first_moves(self) -> list[tuple[Move, Probability]]:
        """The chance after each move in the first ordinary round, with the best move first."""
        return sorted(self.play.now.items(), key=lambda option: -round(option[1].p, 12))

    def move_map(self, battle: Battle) -> tuple[list[Move], NDArray[np.int_]]:
        """The best moves in that round, and an index into them for each cell of the grid."""
        _chance, start = battle.beginnings()[0]
        choices = self.play.choose(start) if self.play.now else []
        grid = np.zeros(battle.tables[0].shape, dtype=int)
        for index, (_move, cells) in enumerate(choices):
            grid[... if cells is None else cells] = index
        return [move for move, _cells in choices if move], grid


def advise(scenario: Scenario, job: Job) -> Advice:
    battle = scenario.battle
    play = _best(scenario, battle, job)
    strategy = fit_rules(battle, play, scenario.plain_play, scenario.goal)
    hidden = any(table.hidden for table in battle.tables)
    battle, ideal = ideal_play(scenario, job) if hidden else (battle, play)
    if scenario.goal == Goal.WIN and ends_in_a_death(scenario):
        endings = Distribution({Ending.WIN: ideal.chance.p, Ending.LOSE: 1 - ideal.chance.p})
        return Advice(endings, ideal.error, play, strategy)
    outcome = evaluate.odds(battle, ideal)
    refuse_if_stalled(ideal, outcome.chance(scenario.goal).p)
    return Advice(outcome.endings, ideal.error + outcome.error, play, strategy)


def refuse_if_stalled(play: Solution, achieved: float) -> None:
    if achieved < play.chance.p - _STALLED:
        message = _(
            "The hero could wait for ever at no risk, so no move is best. Give your own rules as "
            "the plan instead."
        )
        raise InputError(message, "plan")


def ideal_play(scenario: Scenario, job: Job, playable: bool = True) -> tuple[Battle, Solution]:
    """Best play for a hero who sees everything, and the battle as he sees it."""
    revealed = replace(scenario.battle, revealed=True)
    return revealed, _best(scenario, revealed, job, playable)


def ends_in_a_death(scenario: Scenario) -> bool:
    """Whether the battle can only be won or lost: nobody flees, and it cannot go on for ever."""
    flees = any(move.kind == "flee" for move in scenario.menu)
    return not flees and all(map(_stays_and_wears_down, scenario.battle.fights))


def is_upper_bound(scenario: Scenario) -> bool:
    """Whether it asks for best play that may depend on HP or MP that a player cannot know."""
    return not scenario.strategy and any(
        not fight.hp_is_known or (fight.spell_costs and 0 < fight.monster.mp < ENDLESS_MP)
        for fight in scenario.battle.fights
    )


def chance_of(scenario: Scenario, job: Job, tolerance: float = evaluate.EXACT) -> Probability:
    """The chance of the scenario's goal, and nothing else."""
    if scenario.strategy:
        return evaluate.odds(scenario.battle, scenario.strategy, tolerance).chance(scenario.goal)
    return ideal_play(scenario, job, playable=False)[1].chance


def _best(scenario: Scenario, battle: Battle, job: Job, playable: bool = True) -> Solution:
    """No move can help where the plain one is all but certain to do."""
    to_solve = spaces(battle, scenario.menu)
    plain = evaluate.odds(battle, scenario.plain_play).chance(scenario.goal)
    if plain.p > _ALL_BUT_CERTAIN:
        to_solve = spaces(battle, scenario.plain_play.moves)
    play = solve_best(battle, to_solve, scenario.goal, job, playable)
    play.chance = max(play.chance, plain, key=float)  # which alone can tell a certainty
    return play


def _stays_and_wears_down(fight: SingleFight) -> bool:
    monster = fight.monster
    blows = (fight.monster_effect(a) for a in monster.repertoire if a.harms and a.free)
    return not monster.does("flee") and any(any(blow.amounts.weights) for blow in blows)
