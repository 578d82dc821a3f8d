"""What the games' drop reports share."""

from collections.abc import Callable, Iterable

from ransu.chance import Probability
from ransu.drops import CONFIDENCES, BattleOdds, Defeated, ItemOdds
from ransu.i18n import Text, Wording, listed, sentences
from ransu.render.blocks import Block, Cell, Chart, Column, Report, Table
from ransu.render.numbers import odds, one_in

_ = Wording("spoils")


def drops_report(answer: BattleOdds, headline: Text, inputs: Iterable[Block]) -> Report:
    blocks = list(inputs)
    if answer.at_least_one.p:
        blocks.append(_counts(answer))
    if answer.items:
        blocks.append(_items(answer.items, lambda chance: one_in(chance) or ""))
    return Report(headline, blocks, data=_items(answer.items, lambda chance: 1 / chance.p))


def defeated(monsters: Iterable[Defeated]) -> Text:
    return listed(
        _("{name} x{count}", name=m.name, count=m.count) if m.count > 1 else m.name
        for m in monsters
    )


def drop_sentences(answer: BattleOdds) -> Text:
    first = _(
        "{item} from {monsters}: {chance} a battle.",
        item=answer.item.name if answer.item else _("A drop"),
        monsters=defeated(answer.monsters),
        chance=odds(answer.at_least_one),
    )
    battles = None
    if answer.item and 0 < answer.at_least_one.p < 1:
        half, likely, sure = answer.battles.values()
        battles = _(
            "Battles for a 50, 90 and 99% chance: {half:,}, {likely:,} and {sure:,}.",
            half=half,
            likely=likely,
            sure=sure,
        )
    return sentences(first, battles)


def _counts(answer: ItemOdds) -> Table:
    linked, independent = answer.exactly, answer.independent.exactly
    # Independent rolls allow every count; show only the first that the game rules out.
    counts = range(min(max(linked.weights) + 1, max(independent.weights)) + 1)
    columns = [
        Column("drops", _("Drops")),
        Column("p", _("Chance")),
        Column("states", _("Cases out of {n:,}", n=linked.total)),
        Column("independent", _("If rolls were independent")),
    ]
    rows: list[list[Cell]] = [[n, linked[n], linked[n].count, independent[n]] for n in counts]
    title = _("How many drop in one battle")
    return Table(title, columns, rows, Chart("bars", "drops", ("p", "independent")))


def _items(items: tuple[ItemOdds, ...], rarity: Callable[[Probability], Cell]) -> Table:
    columns = [
        Column("item", _("Item")),
        Column("at_least_one", _("At least one")),
        Column("one_in", ""),
        Column("independent", _("If independent")),
        *(Column(f"battles_{n}", _("Battles for {n}%", n=n)) for n in CONFIDENCES),
    ]
    rows: list[list[Cell]] = [
        [
            each.item.name if each.item else None,
            each.at_least_one,
            rarity(each.at_least_one),
            each.independent.at_least_one,
            *each.battles.values(),
        ]
        for each in items
    ]
    return Table(_("Every item"), columns, rows)
