"""The exact odds of a fight, by a given plan or by the best one."""

from dataclasses import dataclass, replace
from typing import ClassVar

from ransu.chance import Distribution, Probability
from ransu.dq1.questions import best, fight_report, sheets
from ransu.dq1.questions.assumptions import assumptions
from ransu.dq1.questions.best import BestSheet, best_sheet
from ransu.dq1.questions.setup import FightRequest
from ransu.dq1.rules.state import Ending
from ransu.dq1.rules.strategy import Strategy
from ransu.dq1.solve import evaluate
from ransu.dq1.solve.advice import Advice, advise
from ransu.dq1.solve.best import StoppedError
from ransu.dq1.solve.scenario import Scenario
from ransu.dq1.solve.sensitivity import Range, by_estimate, overall, vary
from ransu.forms.answer import Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Report, Table
from ransu.render.numbers import odds, one_in, percent

_ = Wording("dq1")

# Past this much work, the extras would take longer than anyone asked for.
_MOST_WORK_FOR_ROUNDS = 2_000_000
_MOST_WORK_FOR_RANGES = 100_000_000
# Below this, "1 in N" would show more digits than the solver can vouch for.
_FINEST = 1e-8


@dataclass(frozen=True, kw_only=True)
class OddsAnswer(sheets.FightAnswer):
    """`chance` is that of the goal, and `range` is what the estimates could make of it.

    For best play, the range, the rounds and the HP left are those of its rules.
    """

    chance: Probability
    range: Range | None
    odds: dict[str, Probability]
    error: float
    best: BestSheet | None
    hero_first: Probability
    mean_rounds: float
    rounds: Distribution[int] | None
    hp_left: Distribution[int]


@dataclass(frozen=True, kw_only=True)
class OddsRequest(FightRequest):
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
        _(
            "Show how far the odds could be out if an estimated figure is wrong. This is on "
            "unless the fight is very large."
        ),
        default=None,
        rare=True,
    )

    def answer(self, job: Job) -> OddsAnswer:
        scenario = self.scenario()
        if scenario.strategy:
            return self._odds(scenario, scenario.strategy, None, job)
        try:
            advice = advise(scenario, job)
        except StoppedError:
            plain = scenario.plain_play
            return self._odds(scenario.following(plain), plain, None, job)
        return self._odds(scenario, advice.strategy, advice, job)

    def _odds(
        self, scenario: Scenario, strategy: Strategy, advice: Advice | None, job: Job
    ) -> OddsAnswer:
        battle, goal = scenario.battle, scenario.goal
        outcome = evaluate.odds(battle, strategy)
        endings = advice.endings if advice else outcome.endings
        answer = OddsAnswer(
            **sheets.described(scenario),
            chance=endings.chance(goal.is_met_by),
            range=None,
            odds=sheets.chances(endings),
            error=max(outcome.error, advice.error if advice else 0),
            best=best_sheet(scenario, advice, outcome) if advice else None,
            hero_first=battle.fights[0].hero_first,
            mean_rounds=outcome.mean_rounds,
            rounds=None,
            hp_left=Distribution({}),
            method=Method(complete=not job.stopped),
            assumptions=assumptions(scenario),
        )
        return self._with_extras(answer, scenario, strategy, outcome, job)

    def _with_extras(
        self,
        answer: OddsAnswer,
        scenario: Scenario,
        strategy: Strategy,
        outcome: evaluate.Evaluation,
        job: Job,
    ) -> OddsAnswer:
        """The histograms and the range, which take longer than the odds themselves."""
        followed, chance = scenario.following(strategy), outcome.chance(scenario.goal)
        work = outcome.work * sum(len(estimate.others) for estimate in followed.estimates)
        wanted = work <= _MOST_WORK_FOR_RANGES if self.ranges is None else self.ranges
        if wanted and scenario.estimates:
            answer = replace(answer, range=Range(chance, chance))  # nothing is varied yet
        job.draft(answer)
        brief = outcome.work <= _MOST_WORK_FOR_ROUNDS
        ends = Ending.ENDLESS not in outcome.endings.weights
        rounds = evaluate.rounds(scenario.battle, strategy) if brief and ends else None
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


def report(answer: OddsAnswer) -> Report:
    blocks: list[Block] = [fight_report.inputs(answer), _endings(answer)]
    if answer.best:
        blocks += best.blocks(answer.best, answer.hero.mid_fight)
    blocks += fight_report.exchanges(answer)
    blocks += fight_report.damage_charts(answer.fights)
    blocks += fight_report.histograms(answer.rounds, answer.hp_left)
    columns = (Column("ending", ""), Column("p", ""))
    return Report(_headline(answer), blocks, Table(None, columns, list(answer.odds.items())))


def _headline(answer: OddsAnswer) -> Text:
    chance, endless = answer.chance, answer.odds["endless"]
    if endless.p == 1:
        never = _(
            "This fight with the {monster} cannot end.",
            monster=fight_report.opponents(answer.fights),
        )
        return sentences(never, fight_report.caveat(answer), fight_report.unused(answer.plan))
    return sentences(
        fight_report.verdict(answer, odds(chance) if chance.p > _FINEST else percent(chance)),
        fight_report.bound(answer.upper_bound),
        _("The rules below get {p}.", p=percent(answer.best.chance)) if answer.best else None,
        fight_report.spread(answer, answer.range),
        _("The chance that it never ends is {p}.", p=percent(endless)) if endless.p else None,
        fight_report.unused(answer.plan),
    )


def _endings(answer: OddsAnswer) -> Table:
    columns = (Column("ending", _("Ending")), Column("p", _("Chance")), Column("one_in", ""))
    rows: list[list[Cell]] = [
        [fight_report.ENDINGS[ending], chance, (chance.p > _FINEST and one_in(chance)) or ""]
        for ending, chance in answer.odds.items()
        if chance.p or ending in ("win", "lose")
    ]
    width = len(columns) if any(row[-1] for row in rows) else -1
    return Table(None, columns[:width], [row[:width] for row in rows])
