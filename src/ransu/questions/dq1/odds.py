"""The exact odds of a fight."""

from dataclasses import dataclass
from typing import ClassVar

from ransu.chance import Distribution, Probability
from ransu.dq1 import flow
from ransu.dq1.scenario import Scenario
from ransu.dq1.state import Ending
from ransu.job import Job
from ransu.questions.answer import Answer
from ransu.questions.dq1 import guesses
from ransu.questions.dq1.setup import Setup
from ransu.questions.dq1.sheets import FightSheet, HeroSheet, chances, fight_sheets, hero_sheet
from ransu.wording import Wording

_ = Wording("dq1")

_RANGE_TOLERANCE = 1e-6


@dataclass(frozen=True, kw_only=True)
class FightOdds(Answer):
    """`chance` is that of the goal, and `range` is what the estimates could make of it."""

    plan: str
    goal: str
    chance: Probability
    range: guesses.Range | None
    odds: dict[str, Probability]
    error: float
    hero_first: Probability
    hero: HeroSheet
    fights: tuple[FightSheet, ...]
    mean_rounds: float
    rounds: Distribution[int] | None
    hp_left: Distribution[int]


@dataclass(frozen=True, kw_only=True)
class Odds(Setup):
    title = _("Fight odds")
    summary = _("The exact odds of a fight.")
    example: ClassVar = {
        "monster": "Demon Knight",
        "level": 17,
        "weapon": "Flame Sword",
        "armour": "Magic Armour",
        "shield": "Iron Shield",
    }

    def answer(self, job: Job) -> FightOdds:
        scenario, plan = self.scenario(), self.fixed_plan()
        goal = "survive" if self.plan == "flee" else "win"

        def reached(endings: Distribution[Ending]) -> Probability:
            return endings[Ending.WIN] if goal == "win" else endings.chance(Ending.LOSE.__ne__)

        def solve(variant: Scenario) -> Probability:
            return reached(flow.odds(variant.battle, plan, _RANGE_TOLERANCE).endings)

        outcome = flow.odds(scenario.battle, plan)
        spreads = guesses.spreads(scenario, reached(outcome.endings), solve)
        endless = Ending.ENDLESS in outcome.endings.weights
        return FightOdds(
            plan=self.plan,
            goal=goal,
            chance=reached(outcome.endings),
            range=guesses.overall(spreads),
            odds=chances(outcome.endings),
            error=outcome.error,
            hero_first=scenario.battle.fights[0].hero_first,
            hero=hero_sheet(scenario),
            fights=fight_sheets(scenario),
            mean_rounds=outcome.mean_rounds,
            rounds=None if endless else flow.rounds(scenario.battle, plan),
            hp_left=outcome.hp_left,
            assumptions=guesses.assumptions(scenario, spreads),
        )
