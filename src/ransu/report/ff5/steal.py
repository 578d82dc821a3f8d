"""The odds of a steal, with the gloves and without."""

from ransu.catalogue.names import Named
from ransu.questions.ff5.steal import StealOdds, Thefts
from ransu.report.blocks import Block, Cell, Column, Facts, Report, Table
from ransu.report.ff5.provisos import provisos
from ransu.report.numbers import odds, percent
from ransu.wording import Text, Wording, sentences

_ = Wording("ff5_calculator")


def report(answer: StealOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [
        (_("Common steal"), _name(answer.common_item)),
        (_("Rare steal"), _name(answer.rare_item)),
        (_("Command"), answer.command.name),
        (_("Thief's Gloves"), answer.gloves),
    ]
    bare, gloved = sorted((answer, answer.other), key=lambda thefts: thefts.gloves)
    table = _table(bare, gloved)
    blocks: list[Block] = [Facts(None, inputs), *([table] if answer.advice else [])]
    headline = sentences(_odds(answer), _advice(answer, bare, gloved), provisos(answer))
    return Report(headline, blocks, data=table)


def _name(item: Named | None) -> Text:
    return item.name if item else _("none")


def _odds(answer: StealOdds) -> Text:
    monster, taken, per_try = answer.monster.name, answer.until_taken, answer.per_try
    if taken is None:
        return _("Nothing can be stolen from {monster} this way.", monster=monster)
    alike = answer.common_item == answer.rare_item
    if alike or not taken.common.p or not taken.rare.p:
        return _(
            "{item} from {monster}: {chance} a try, or {tries:.1f} tries on average.",
            item=_name(answer.common_item if taken.common.p else answer.rare_item),
            monster=monster,
            chance=percent(1 - per_try.fail.p),
            tries=answer.tries,
        )
    return _(
        "{item} from {monster}: {chance} a try, and 1 in {battles:.3g} of successful steals.",
        item=_name(answer.rare_item),
        monster=monster,
        chance=odds(per_try.rare),
        battles=answer.battles_for_rare,
    )


def _advice(answer: StealOdds, bare: Thefts, gloved: Thefts) -> Text | None:
    if answer.advice == "gloves_off":
        return _(
            "Leave the gloves off: {bare:.3g} battles on average, against {gloved:.3g}.",
            bare=bare.battles_for_rare,
            gloved=gloved.battles_for_rare,
        )
    if answer.advice == "gloves_on" and bare.tries:
        return _(
            "Wear the gloves: {gloved:.3g} tries on average, against {bare:.3g}.",
            bare=bare.tries,
            gloved=gloved.tries,
        )
    return None


def _table(bare: Thefts, gloved: Thefts) -> Table:
    labels = [
        _("A try fails"),
        _("A try takes the common item"),
        _("A try takes the rare item"),
        _("What is taken is the rare item"),
        _("Tries until something is taken"),
        _("Tries until the rare item"),
        _("Battles or Returns until the rare item"),
        *(_("Battles for a {n}% chance of it", n=n) for n in bare.battles),
    ]
    columns = (Column("figure", ""), Column("bare", _("No gloves")), Column("gloves", _("Gloves")))
    rows = zip(labels, _figures(bare), _figures(gloved), strict=True)
    return Table(None, columns, [row for row in rows if row[1:] != (None, None)])


def _figures(thefts: Thefts) -> list[Cell]:
    return [
        *vars(thefts.per_try).values(),
        thefts.until_taken.rare if thefts.until_taken else None,
        thefts.tries,
        thefts.tries_for_rare,
        thefts.battles_for_rare,
        *thefts.battles.values(),
    ]
