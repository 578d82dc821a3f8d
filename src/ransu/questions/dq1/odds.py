"""The exact odds of a fight, by a given plan or by the best one."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ransu.chance import Distribution, Probability
from ransu.dq1 import flow
from ransu.dq1.advice import Advice, advise
from ransu.dq1.best import StoppedError, sees_too_much
from ransu.dq1.playbook import Playbook
from ransu.dq1.scenario import Scenario
from ransu.dq1.state import Ending
from ransu.job import Job
from ransu.questions.answer import Answer, Method
from ransu.questions.dq1 import guesses, sheets
from ransu.questions.dq1.best import BestSheet, best_sheet
from ransu.questions.dq1.setup import Setup
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("dq1")

# Past this much work, the extras would take longer than anyone asked for.
_MOST_WORK_FOR_ROUNDS = 2_000_000
_MOST_WORK_FOR_RANGES = 100_000_000


@dataclass(frozen=True, kw_only=True)
class FightOdds(Answer):
    """`chance` is that of the goal, and `range` is what the estimates could make of it.

    For best play, the range, the rounds and the HP left are those of its rules.
    """

    plan: sheets.PlanSheet
    goal: str
    chance: Probability
    upper_bound: bool
    range: guesses.Range | None
    odds: dict[str, Probability]
    error: float
    best: BestSheet | None
    hero_first: Probability
    hero: sheets.HeroSheet
    fights: tuple[sheets.FightSheet, ...]
    mean_rounds: float
    rounds: Distribution[int] | None
    hp_left: Distribution[int]


@dataclass(frozen=True, kw_only=True)
class Odds(Setup):
    title = _("Fight odds")
    summary = _("The exact odds of a fight, and the best way to play it.")
    example: ClassVar = {
        "monster": "Demon Knight",
        "level": 17,
        "weapon": "Flame Sword",
        "armour": "Magic Armour",
        "shield": "Iron Shield",
    }

    ranges: bool | None = option(
        _("Ranges"),
        _("Solve again for each other value of each estimate. Done unless the fight is large."),
        default=None,
        rare=True,
    )

    def answer(self, job: Job) -> FightOdds:
        scenario = self.scenario()
        if scenario.playbook:
            return self._odds(scenario, scenario.playbook, None, job)
        try:
            advice = advise(scenario, job)
        except StoppedError:
            plain = scenario.plain_play
            return self._odds(scenario.following(plain), plain, None, job)
        return self._odds(scenario, advice.playbook, advice, job)

    def _odds(
        self, scenario: Scenario, playbook: Playbook, advice: Advice | None, job: Job
    ) -> FightOdds:
        battle, goal = scenario.battle, scenario.goal
        outcome = flow.odds(battle, playbook)
        endings = advice.endings if advice else outcome.endings
        brief = outcome.work <= _MOST_WORK_FOR_ROUNDS
        ends = Ending.ENDLESS not in outcome.endings.weights
        answer = FightOdds(
            plan=sheets.plan_sheet(scenario),
            goal=goal.value,
            chance=endings.chance(goal.is_met_by),
            upper_bound=advice is not None and sees_too_much(battle),
            range=None,
            odds=sheets.chances(endings),
            error=max(outcome.error, advice.error if advice else 0),
            best=best_sheet(scenario, advice, outcome) if advice else None,
            hero_first=battle.fights[0].hero_first,
            hero=sheets.hero_sheet(scenario),
            fights=sheets.fight_sheets(scenario),
            mean_rounds=outcome.mean_rounds,
            rounds=flow.rounds(battle, playbook) if brief and ends else None,
            hp_left=outcome.hp_left,
            method=Method(complete=not job.stopped),
            assumptions=guesses.assumptions(scenario),
            notes=self.remarks(scenario),
        )
        return self._with_range(answer, scenario.following(playbook), outcome, job)

    def _with_range(
        self, answer: FightOdds, scenario: Scenario, outcome: flow.Outcome, job: Job
    ) -> FightOdds:
        work = outcome.work * sum(len(guess.others) for guess in scenario.estimates)
        wanted = work <= _MOST_WORK_FOR_RANGES if self.ranges is None else self.ranges
        if not (wanted and scenario.estimates):
            return answer
        chance = outcome.chance(scenario.goal)
        job.draft(replace(answer, range=guesses.Range(chance, chance)))  # nothing is varied yet
        spreads = guesses.spreads(scenario, chance, job)
        return replace(
            answer,
            range=guesses.overall(spreads),
            method=Method(complete=not job.stopped),
            assumptions=guesses.assumptions(scenario, spreads),
        )
