"""What to tell a player who asks for best play."""

from dataclasses import dataclass, replace

from ransu.chance import Distribution, Probability
from ransu.dq1 import flow
from ransu.dq1.battle import Battle
from ransu.dq1.best import BestPlay, best_play
from ransu.dq1.distil import distil
from ransu.dq1.fight import Fight
from ransu.dq1.fighters import ENDLESS_MP
from ransu.dq1.policy import Policy
from ransu.dq1.scenario import Scenario
from ransu.dq1.space import spaces
from ransu.dq1.state import Ending, Goal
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
    play: BestPlay
    policy: Policy


def advise(scenario: Scenario, job: Job) -> Advice:
    battle = scenario.battle
    play = _best(scenario, battle, job)
    policy = distil(battle, play, scenario.plain_play, scenario.goal)
    hidden = any(board.hidden for board in battle.boards)
    battle, ideal = ideal_play(scenario, job) if hidden else (battle, play)
    if scenario.goal == Goal.WIN and ends_in_a_death(scenario):
        endings = Distribution({Ending.WIN: ideal.chance.p, Ending.LOSE: 1 - ideal.chance.p})
        return Advice(endings, ideal.error, play, policy)
    outcome = flow.odds(battle, ideal)
    refuse_if_stalled(ideal, outcome.chance(scenario.goal).p)
    return Advice(outcome.endings, ideal.error + outcome.error, play, policy)


def refuse_if_stalled(play: BestPlay, achieved: float) -> None:
    if achieved < play.chance.p - _STALLED:
        message = _("The hero could wait for ever at no risk, so no move is best. Give rules.")
        raise InputError(message, "plan")


def ideal_play(scenario: Scenario, job: Job, playable: bool = True) -> tuple[Battle, BestPlay]:
    """Best play for a hero who sees everything, and the battle as he sees it."""
    revealed = replace(scenario.battle, revealed=True)
    return revealed, _best(scenario, revealed, job, playable)


def ends_in_a_death(scenario: Scenario) -> bool:
    """Whether all that is not a win is a defeat."""
    flees = any(move.kind == "flee" for move in scenario.menu)
    return not flees and all(map(_stays_and_wears_down, scenario.battle.fights))


def is_upper_bound(scenario: Scenario) -> bool:
    """Whether it asks for best play that may lean on HP or MP that a player cannot know."""
    return not scenario.policy and any(
        not fight.hp_is_known or (fight.spell_costs and 0 < fight.monster.mp < ENDLESS_MP)
        for fight in scenario.battle.fights
    )


def chance_of(scenario: Scenario, job: Job, tolerance: float = flow.EXACT) -> Probability:
    """The chance of the scenario's goal, and nothing else."""
    if scenario.policy:
        return flow.odds(scenario.battle, scenario.policy, tolerance).chance(scenario.goal)
    return ideal_play(scenario, job, playable=False)[1].chance


def _best(scenario: Scenario, battle: Battle, job: Job, playable: bool = True) -> BestPlay:
    """No move can help where the plain one is all but certain to do."""
    to_solve = spaces(battle, scenario.menu)
    plain = flow.odds(battle, scenario.plain_play).chance(scenario.goal)
    if plain.p > _ALL_BUT_CERTAIN:
        to_solve = spaces(battle, scenario.plain_play.moves)
    play = best_play(battle, to_solve, scenario.goal, job, playable)
    play.chance = max(play.chance, plain, key=float)  # which alone can tell a certainty
    return play


def _stays_and_wears_down(fight: Fight) -> bool:
    monster = fight.monster
    blows = (fight.monster_effect(a) for a in monster.repertoire if a.harms and a.free)
    return not monster.does("flee") and any(any(blow.amounts.weights) for blow in blows)
