"""The exact odds of a fight, by a given plan or by the best one."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ransu.chance import Distribution, Probability
from ransu.dq1 import flow
from ransu.dq1.advice import Advice, advise, is_upper_bound
from ransu.dq1.best import StoppedError
from ransu.dq1.policy import Policy
from ransu.dq1.questions import best, fight, sheets
from ransu.dq1.questions.assumptions import assumptions
from ransu.dq1.questions.best import BestSheet, best_sheet
from ransu.dq1.questions.ranges import Range, by_estimate, overall, vary
from ransu.dq1.questions.setup import Setup, remarks
from ransu.dq1.scenario import Scenario
from ransu.dq1.state import Ending
from ransu.forms.answer import Answer, Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Report, Table
from ransu.render.numbers import odds, one_in, percent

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
    range: Range | None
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
class OddsRequest(Setup):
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
        if scenario.policy:
            return self._odds(scenario, scenario.policy, None, job)
        try:
            advice = advise(scenario, job)
        except StoppedError:
            plain = scenario.plain_play
            return self._odds(scenario.following(plain), plain, None, job)
        return self._odds(scenario, advice.policy, advice, job)

    def _odds(
        self, scenario: Scenario, policy: Policy, advice: Advice | None, job: Job
    ) -> FightOdds:
        battle, goal = scenario.battle, scenario.goal
        outcome = flow.odds(battle, policy)
        endings = advice.endings if advice else outcome.endings
        answer = FightOdds(
            plan=sheets.plan_sheet(scenario),
            goal=goal.value,
            chance=endings.chance(goal.is_met_by),
            upper_bound=is_upper_bound(scenario),
            range=None,
            odds=sheets.chances(endings),
            error=max(outcome.error, advice.error if advice else 0),
            best=best_sheet(scenario, advice, outcome) if advice else None,
            hero_first=battle.fights[0].hero_first,
            hero=sheets.hero_sheet(scenario),
            fights=sheets.fight_sheets(scenario),
            mean_rounds=outcome.mean_rounds,
            rounds=None,
            hp_left=Distribution({}),
            method=Method(complete=not job.stopped),
            assumptions=assumptions(scenario),
            notes=remarks(scenario, self.unusable(scenario)),
        )
        return self._with_extras(answer, scenario, policy, outcome, job)

    def _with_extras(
        self, answer: FightOdds, scenario: Scenario, policy: Policy, outcome: flow.Outcome, job: Job
    ) -> FightOdds:
        """The histograms and the range, which take longer than the odds themselves."""
        followed, chance = scenario.following(policy), outcome.chance(scenario.goal)
        work = outcome.work * sum(len(estimate.others) for estimate in followed.estimates)
        wanted = work <= _MOST_WORK_FOR_RANGES if self.ranges is None else self.ranges
        if wanted and scenario.estimates:
            answer = replace(answer, range=Range(chance, chance))  # nothing is varied yet
        job.draft(answer)
        brief = outcome.work <= _MOST_WORK_FOR_ROUNDS
        ends = Ending.ENDLESS not in outcome.endings.weights
        rounds = flow.rounds(scenario.battle, policy) if brief and ends else None
        answer = replace(answer, rounds=rounds, hp_left=outcome.hp_left)
        if not answer.range:
            return answer
        variations = vary(followed, job)
        return replace(
            answer,
            range=overall(chance, variations) if followed.estimates else answer.range,
            method=Method(complete=not job.stopped),
            assumptions=assumptions(scenario, by_estimate(chance, variations)),
        )


# Below this, "1 in N" would show more digits than the solver can vouch for.
_FINEST = 1e-8


def report(answer: FightOdds) -> Report:
    blocks: list[Block] = [fight.inputs(answer), _endings(answer)]
    if answer.best:
        blocks += best.blocks(answer.best, answer.hero.mid_fight)
    blocks += fight.exchanges(answer)
    blocks += fight.damage_charts(answer.fights)
    blocks += fight.histograms(answer.rounds, answer.hp_left)
    columns = (Column("ending", ""), Column("p", ""))
    return Report(_headline(answer), blocks, Table(None, columns, list(answer.odds.items())))


def _headline(answer: FightOdds) -> Text:
    chance, endless = answer.chance, answer.odds["endless"]
    if endless.p == 1:
        never = _(
            "This fight with the {monster} cannot end.", monster=fight.opponents(answer.fights)
        )
        return sentences(never, fight.caveat(answer), fight.unused(answer.plan))
    return sentences(
        fight.verdict(answer, odds(chance) if chance.p > _FINEST else percent(chance)),
        fight.bound(answer.upper_bound),
        _("The rules below get {p}.", p=percent(answer.best.chance)) if answer.best else None,
        fight.spread(answer, answer.range),
        _("The chance that it never ends is {p}.", p=percent(endless)) if endless.p else None,
        fight.unused(answer.plan),
    )


def _endings(answer: FightOdds) -> Table:
    columns = (Column("ending", _("Ending")), Column("p", _("Chance")), Column("one_in", ""))
    rows: list[list[Cell]] = [
        [fight.ENDINGS[ending], chance, (chance.p > _FINEST and one_in(chance)) or ""]
        for ending, chance in answer.odds.items()
        if chance.p or ending in ("win", "lose")
    ]
    width = len(columns) if any(row[-1] for row in rows) else -1
    return Table(None, columns[:width], [row[:width] for row in rows])
