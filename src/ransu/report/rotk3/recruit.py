"""The chance of recruiting one officer."""

from collections.abc import Iterator

from ransu.chance import Probability
from ransu.questions.rotk3.people import AGENTS, DIFFICULTIES
from ransu.questions.rotk3.recruit import RecruitOdds, Remedy
from ransu.report.blocks import Block, Bullets, Cell, Chart, Column, Facts, Report, Table
from ransu.report.numbers import percent, shown
from ransu.report.rotk3.words import CHANCE_COLUMNS, RULES, chance_cells, percent_cell
from ransu.rotk3.data import STATS
from ransu.rotk3.recruitment import Rule
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("rotk3")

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
        blocks.append(_by_loyalty(answer))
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


def _by_loyalty(answer: RecruitOdds) -> Table:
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
