"""What is the chance of recruiting this officer, and which way is best?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ransu.catalogue.names import Named
from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.errors import InputError
from ransu.forms.answer import Answer, Assumption
from ransu.forms.request import option
from ransu.i18n import Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Bullets, Cell, Chart, Column, Facts, Report, Table
from ransu.render.numbers import percent, shown
from ransu.rotk3 import data
from ransu.rotk3.approaches import METHODS, Approach, Method, Target, approaches
from ransu.rotk3.data import STATS, Officer
from ransu.rotk3.questions.chance import (
    Chance,
    Percent,
    assumptions,
    chance_of,
    kinship_untold,
    percent_of,
)
from ransu.rotk3.questions.people import (
    AGENTS,
    DIFFICULTIES,
    ForceRequest,
    TargetFigures,
    officer_called,
)
from ransu.rotk3.questions.words import CHANCE_COLUMNS, RULES, chance_cells, percent_cell
from ransu.rotk3.recruitment import DEVOTED, LOYAL, Difficulty, Rule, Working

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
class RecruitRequest(TargetFigures, ForceRequest):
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


_LIFTS: dict[Rule, Text] = {
    "diao_chan": _("Send an envoy without Diao Chan's portrait."),
    "other_agent": _("No offer works while they are another force's agent abroad."),
    "kin": _("No offer works until they serve a lord who is not their kin, or none."),
}


def report(answer: RecruitOdds) -> Report:
    approaches = Table(_("Every way"), CHANCE_COLUMNS, list(map(chance_cells, answer.approaches)))
    blocks: list[Block] = [Facts(None, list(_inputs(answer)))]
    if answer.remedy:
        blocks.append(Bullets(_("What would lift it"), list(_lifts(answer, answer.remedy))))
    if not answer.rules:
        blocks.append(Facts(_("Working"), list(_working(answer))))
    if len(answer.approaches) > 1:
        blocks.append(approaches)
    if answer.within:
        blocks.append(_within(answer))
    if len({each.percent_range for each in answer.by_loyalty.values()}) > 1:
        blocks.append(_by_loyalty_text(answer))
    return Report(_headline(answer), blocks, data=approaches)


def _headline(answer: RecruitOdds) -> Text:
    ways = {
        "persuade": _("{envoy} persuading", envoy=answer.envoy),
        "visit": _("{envoy} visiting", envoy=answer.envoy),
        "gold": _("{envoy} offering gold", envoy=answer.envoy),
        "item": _("{envoy} offering {item}", envoy=answer.envoy, item=answer.item),
    }
    values = {
        "target": _target(answer),
        "chance": shown(percent_cell(answer), brief=True),
        "way": ways[answer.by],
    }
    if len(answer.approaches) > 1:
        first = _("The best chance of recruiting {target} is {chance}, with {way}.", **values)
    else:
        first = _("The chance of recruiting {target} is {chance}, with {way}.", **values)
    why = None
    if answer.rules:
        why = _("Why: {rule}.", rule=RULES[answer.rules[0]])
    elif answer.percent == 0:
        why = _("Why: {rule}.", rule=_("the offer is too small, and the formula rounds down"))
    kin = _("It is 0 if they are kin to their lord.") if answer.kinship_untold else None
    return sentences(first, why, kin)


def _target(answer: RecruitOdds) -> Text:
    return answer.target.name if answer.target else _("a created officer")


def _with_figures(name: Text, **figures: int | None) -> Text:
    known = [f"{STATS[stat]} {value}" for stat, value in figures.items() if value is not None]
    return _("{name} ({figures})", name=name, figures=listed(known)) if known else name


def _inputs(answer: RecruitOdds) -> Iterator[tuple[Text, Cell]]:
    target = answer.figures
    stats = {
        stat: getattr(target, stat) for stat in ("charm", "compatibility", "honour", "ambition")
    }
    yield _("Target"), _with_figures(_target(answer), **stats)
    if target.loyalty is None:
        yield _("Lord"), _("none: unattached, in your land")
    else:
        lord = answer.lord.name if answer.lord else _("unnamed")
        yield _("Lord"), _with_figures(lord, compatibility=target.lord_compatibility)
        yield _("Loyalty"), target.loyalty
    if target.kin is not None:
        yield _("Kin to their lord"), target.kin
    yield _("Planted agent"), AGENTS[target.agent]
    yield _("Your ruler"), _with_figures(answer.ruler, compatibility=answer.ruler_compatibility)
    yield _("Envoy"), _with_figures(answer.envoy, charm=answer.envoy_charm)
    yield _("Difficulty"), DIFFICULTIES[answer.difficulty]


def _working(answer: RecruitOdds) -> Iterator[tuple[Text, Cell]]:
    step, target = answer.working, answer.figures
    offers = {
        "persuade": _(
            "envoy's charm {envoy} + charm {charm} / 2",
            envoy=answer.envoy_charm,
            charm=target.charm,
        ),
        "visit": _("charm {charm} + 50", charm=target.charm),
        "gold": _(
            "100 - honour {honour} + 10 x ambition {ambition}",
            honour=target.honour,
            ambition=target.ambition,
        ),
        "item": _("15 x the item's least gain")
        if answer.percent is None
        else _("15 x the item's gain"),
    }
    between = _(
        "from {ruler} to {target}", ruler=answer.ruler_compatibility, target=target.compatibility
    )
    factor = f"110 - {step.distance}" if target.loyalty is None else f"100 - {target.loyalty}"
    yield _("Compatibility gap"), f"{between} = {step.distance}"
    yield _("Offer"), f"{offers[answer.by]} = {step.offer}"
    yield _("Base"), f"max(0, {step.offer} - {step.distance} / 2) = {step.base}"
    yield _("Chance"), f"{step.base} x ({factor}) / {step.divisor} = {step.chance}"
    if step.with_bonus is not None:
        yield _("The ruler goes"), f"{step.chance} x 110 / 100 = {step.with_bonus}"
    if step.uncapped > 100:
        yield _("Cap"), "100"
    yield "", _("Every division drops its fraction.")


def _lifts(answer: RecruitOdds, remedy: Remedy) -> Iterator[Text]:
    yield from (_LIFTS[rule] for rule in answer.rules if rule in _LIFTS)
    if remedy.loyalty is not None:
        yield _("Their loyalty falling to {n} or less.", n=remedy.loyalty)
    if remedy.offer is not None:
        yield _("An offer of {n} or more: another method, envoy or item.", n=remedy.offer)
    elif remedy.loyalty is None and {"loyal", "devoted"} & set(answer.rules):
        yield _("Their loyalty falling, and a better offer as well.")


def _within(answer: RecruitOdds) -> Table:
    columns = [Column("tries", _("Tries")), Column("chance", _("Chance"))]
    rows: list[list[Cell]] = [
        [
            t.tries,
            t.chance if t.chance == t.at_most else f"{percent(t.chance)} - {percent(t.at_most)}",
        ]
        for t in answer.within
    ]
    return Table(_("Within several tries"), columns, rows)


def _by_loyalty_text(answer: RecruitOdds) -> Table:
    ranged = any(each.percent is None for each in answer.by_loyalty.values())
    ends = [Column("least", _("At least")), Column("most", _("At most"))]
    chances = ends if ranged else [Column("chance", _("Chance"))]
    telling = {*range(0, 100, 10), 85, 89, 94, 95, answer.figures.loyalty}
    rows: list[list[Cell]] = [
        [loyalty, *(Probability.counted(n, 100) for n in each.percent_range[: len(chances)])]
        for loyalty, each in answer.by_loyalty.items()
        if loyalty in telling
    ]
    chart = Chart("lines", "loyalty", [column.key for column in chances])
    return Table(_("By loyalty"), [Column("loyalty", _("Loyalty")), *chances], rows, chart)
