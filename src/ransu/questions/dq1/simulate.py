"""A fight sampled with random numbers."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.names import Named
from ransu.catalogue.structure import Between
from ransu.chance import Distribution, Probability
from ransu.dq1 import sampler
from ransu.dq1.advice import ideal_play, is_upper_bound, refuse_if_stalled
from ransu.dq1.battle import Battle, Plan
from ransu.dq1.best import BestPlay, StoppedError
from ransu.dq1.scenario import Scenario
from ransu.dq1.state import Opening
from ransu.job import Job
from ransu.questions.answer import Answer, Method
from ransu.questions.dq1.assumptions import assumptions
from ransu.questions.dq1.odds import Odds
from ransu.questions.dq1.setup import Setup, remarks
from ransu.questions.dq1.sheets import (
    FightSheet,
    HeroSheet,
    PlanSheet,
    chances,
    fight_sheets,
    hero_sheet,
    plan_sheet,
)
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("dq1")

MOST_TRIALS = 10_000_000


@dataclass(frozen=True)
class LoggedTurn:
    """`result` is how the turn went, and the HP values are those after it."""

    round: int
    free_round: bool
    monster: Named
    by_hero: bool
    move: Named | None
    result: str
    amount: int | None
    hero_hp: int
    monster_hp: int


@dataclass(frozen=True, kw_only=True)
class Sampled(Answer):
    """`intervals` are the 95% intervals of the `odds`, and `interval` is that of the `chance`."""

    plan: PlanSheet
    goal: str
    upper_bound: bool
    chance: Probability
    interval: tuple[float, float]
    odds: dict[str, Probability]
    intervals: dict[str, tuple[float, float]]
    hero: HeroSheet
    fights: tuple[FightSheet, ...]
    rounds: Distribution[int]
    hp_left: Distribution[int]
    log: tuple[LoggedTurn, ...] | None


@dataclass(frozen=True, kw_only=True)
class Simulate(Setup):
    title = _("Simulate")
    summary = _("Sample a fight many times, or tell one blow by blow.")
    example: ClassVar = Odds.example

    trials: Annotated[int, Between(1, MOST_TRIALS)] = option(_("Trials"), default=100_000)
    seed: Annotated[int, Between(0, 2**32 - 1)] = option(
        _("Random seed"), _("The same seed gives the same fights."), default=1
    )
    log: bool = option(_("Log"), _("Tell one fight blow by blow."), default=False)

    def answer(self, job: Job) -> Sampled:
        scenario, battle, plan = _with_plan(self.scenario(), job)
        wanted = 1 if self.log else self.trials
        sample = sampler.sample(battle, plan, wanted, self.seed, job)
        trials, odds = int(sample.endings.total), chances(sample.endings)
        chance = sample.endings.chance(scenario.goal.is_met_by)
        if isinstance(plan, BestPlay) and odds["endless"].p:
            refuse_if_stalled(plan, chance.interval(trials)[1])
        return Sampled(
            plan=plan_sheet(scenario),
            goal=scenario.goal.value,
            upper_bound=is_upper_bound(scenario),
            chance=chance,
            interval=chance.interval(trials),
            odds=odds,
            intervals={ending: p.interval(trials) for ending, p in odds.items()},
            hero=hero_sheet(scenario),
            fights=fight_sheets(scenario),
            rounds=sample.rounds,
            hp_left=sample.hp_left,
            log=tuple(_logged(battle, blow) for blow in sample.blows) if self.log else None,
            method=Method("sampled", not job.stopped, trials, self.seed),
            assumptions=assumptions(scenario),
            notes=remarks(scenario, self.unusable(scenario)),
        )


def _with_plan(scenario: Scenario, job: Job) -> tuple[Scenario, Battle, Plan]:
    if scenario.policy:
        return scenario, scenario.battle, scenario.policy
    try:
        return scenario, *ideal_play(scenario, job)
    except StoppedError:
        return _with_plan(scenario.following(scenario.plain_play), job)


def _logged(battle: Battle, blow: sampler.Blow) -> LoggedTurn:
    monster, turn, roll = battle.fights[blow.place.fight].monster, blow.turn, blow.roll
    result: str = turn.result
    if roll and turn.effect:
        result = "heals" if turn.effect.heals else "hits" if roll.how == "plain" else roll.how
    return LoggedTurn(
        round=blow.round,
        free_round=blow.place.status.opening != Opening.NONE,
        monster=Named(monster.id, monster.name),
        by_hero=turn.by_hero,
        move=Named.of(turn.move) if turn.move else None,
        result=result,
        amount=roll.amount if roll else None,
        hero_hp=blow.hero_hp,
        monster_hp=blow.monster_hp,
    )
