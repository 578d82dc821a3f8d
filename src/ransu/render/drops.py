"""What the games' drop reports share."""

from collections.abc import Iterable

from ransu.drops import CONFIDENCES, Defeated, ItemOdds
from ransu.forms.drops import BattleDrops
from ransu.i18n import Text, Wording, listed, sentences
from ransu.render.blocks import Block, Cell, Chart, Column, Report, Table
from ransu.render.numbers import odds, one_in

_ = Wording("spoils")


def drops_report(answer: BattleDrops, headline: Text, inputs: Iterable[Block]) -> Report:
    blocks, items = list(inputs), _items(answer.items)
    if answer.at_least_one.p:
        blocks.append(_counts(answer))
    if answer.items:
        blocks.append(items)
    return Report(headline, blocks, data=items)


def defeated(monsters: Iterable[Defeated]) -> Text:
    return listed(
        _("{name} x{count}", name=m.name, count=m.count) if m.count > 1 else m.name
        for m in monsters
    )


def drop_sentences(answer: BattleDrops) -> Text:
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
    # Independent rolls allow every count; only the first that the game rules out is telling.
    counts = range(min(max(linked.weights) + 1, max(independent.weights)) + 1)
    columns = [
        Column("drops", _("Drops")),
        Column("p", _("Chance")),
        Column("states", _("States of {n:,}", n=linked.total)),
        Column("independent", _("If rolls were independent")),
    ]
    rows: list[list[Cell]] = [[n, linked[n], linked[n].count, independent[n]] for n in counts]
    title = _("Number in one battle")
    return Table(title, columns, rows, Chart("bars", "drops", ("p", "independent")))


def _items(items: tuple[ItemOdds, ...]) -> Table:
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
            one_in(each.at_least_one) or "",
            each.independent.at_least_one,
            *each.battles.values(),
        ]
        for each in items
    ]
    return Table(_("Every item"), columns, rows)
