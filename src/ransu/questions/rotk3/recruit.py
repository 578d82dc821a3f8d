"""What is the chance of recruiting this officer, and which way is best?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.names import Named
from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.errors import InputError
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption
from ransu.questions.request import option
from ransu.questions.rotk3.chance import (
    Chance,
    Percent,
    assumptions,
    chance_of,
    kinship_untold,
    percent_of,
)
from ransu.questions.rotk3.people import ForceRequest, TargetFigures, officer_called
from ransu.rotk3 import data
from ransu.rotk3.approaches import METHODS, Approach, Method, Target, approaches
from ransu.rotk3.data import Officer
from ransu.rotk3.recruitment import DEVOTED, LOYAL, Difficulty, Working
from ransu.wording import Text, Wording

_ = Wording("rotk3")

_USUAL_TRIES = (1, 2, 3, 5, 10)
_NEEDS: dict[Method, Text] = {
    "persuade": _("Persuading needs the target's --charm, and the envoy's or --ruler-charm."),
    "visit": _("A visit needs the target's --charm."),
    "gold": _("Gold needs the target's --honour and --ambition."),
}


@dataclass(frozen=True)
class Tries:
    """The chance within some tries: `chance` at least, and `at_most` where there is a range."""

    tries: int
    chance: Probability
    at_most: Probability


@dataclass(frozen=True)
class Remedy:
    """What would lift a 0%: the loyalty falling to this, or the offer rising to this."""

    loyalty: int | None
    offer: int | None


@dataclass(frozen=True, kw_only=True)
class RecruitOdds(Answer, Chance):
    """The best approach, at the top level. `working` uses the least that an item can add."""

    target: Named | None
    figures: Target
    lord: Named | None
    ruler: Text
    ruler_compatibility: int
    envoy_charm: int | None
    difficulty: Difficulty
    kinship_untold: bool
    working: Working
    remedy: Remedy | None
    approaches: tuple[Chance, ...]
    by_loyalty: dict[int, Percent]
    within: tuple[Tries, ...]


@dataclass(frozen=True, kw_only=True)
class Recruit(TargetFigures, ForceRequest):
    title = _("Recruit")
    summary = _("The chance of recruiting an officer, at home or abroad, with the working.")
    example: ClassVar = {"target": "Lu Bu", "ruler": "Cao Cao", "lord": "Dong Zhuo", "loyalty": 70}

    target: str | None = option(
        _("Officer to recruit"),
        _("Leave it out for a created officer, and give the figures."),
        default=None,
        positional=True,
        names=data.officers,
    )
    tries: Annotated[int, Between(1, 1000)] | None = option(
        _("Tries"), _("Give the chance within this many."), default=None
    )

    def answer(self, job: Job) -> RecruitOdds:
        officer, lord = officer_called(self.target), officer_called(self.lord)
        self._check_sides(officer, lord)
        force, target = self.force(), self.as_target(officer, lord)
        methods = [self.method] if self.method else METHODS
        ranked = approaches(force, target, methods)
        left_out = [
            _NEEDS[m] for m in methods if m in _NEEDS and all(a.method != m for a in ranked)
        ]
        if not ranked:
            raise InputError(left_out[-1], "method")
        best = ranked[0]
        within = tuple(self._within(best))
        by_name = bool(officer or lord or self.own_officers())
        return RecruitOdds(
            **vars(chance_of(best)),
            target=Named.of(officer) if officer else None,
            figures=target,
            lord=Named.of(lord) if lord else None,
            ruler=force.ruler.name,
            ruler_compatibility=force.compatibility,
            envoy_charm=best.envoy.charm,
            difficulty=self.difficulty,
            kinship_untold=kinship_untold(target),
            working=best.least.working(),
            remedy=_remedy(best),
            approaches=tuple(map(chance_of, ranked)),
            by_loyalty=_by_loyalty(best) if target.loyalty is not None else {},
            within=within,
            assumptions=(*assumptions([(target, a) for a in ranked], by_name), *_retries(within)),
            notes=(*left_out, *self._notes(officer)),
        )

    def _check_sides(self, officer: Officer | None, lord: Officer | None) -> None:
        if officer in self.own_officers():
            raise InputError(_("This is your own ruler or envoy."), "target")
        if lord in self.own_officers():
            raise InputError(_("This is your own ruler or envoy."), "lord")
        if officer and officer is lord:
            raise InputError(
                _("A ruler cannot be the target: the formula is for officers."), "lord"
            )

    def _within(self, best: Approach) -> Iterator[Tries]:
        low, high = (Probability.counted(percent, 100) for percent in best.percents())
        usual = _USUAL_TRIES if high.p > 0 and low.p < 1 else ()
        for tries in (self.tries,) if self.tries else usual:
            yield Tries(tries, low.within(tries), high.within(tries))

    def _notes(self, officer: Officer | None) -> Iterator[Text]:
        if self.method == "visit" and (self.envoy or self.envoy_charm is not None):
            yield _("A visit is always made by the ruler.")
        if self.method not in (None, "item") and (self.items or self.item_gain is not None):
            yield _("Items play no part in this method.")
        if officer and officer.rules_in_scenarios:
            yield _(
                "{name} is a ruler in some scenarios. These odds hold only as an officer.",
                name=officer.name,
            )


def _remedy(best: Approach) -> Remedy | None:
    attempt = best.most
    if attempt.percent():
        return None
    held_by_loyalty = not any(attempt.rules()) or bool({"loyal", "devoted"} & set(attempt.rules()))
    loyalty = attempt.highest_loyalty_with_a_chance() if held_by_loyalty else None
    return Remedy(loyalty, attempt.least_offer_with_a_chance())


def _by_loyalty(best: Approach) -> dict[int, Percent]:
    # With no lord named, the chance at 90 to 94 is not known.
    unknown = range(DEVOTED, LOYAL) if best.least.lord_distance is None else ()
    return {n: percent_of(best.at_loyalty(n)) for n in range(101) if n not in unknown}


def _retries(within: tuple[Tries, ...]) -> Iterator[Assumption]:
    if within:
        yield Assumption(
            "independent_tries", "rule", _("Each try is rolled afresh, at the same chance.")
        )
