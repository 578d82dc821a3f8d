"""The draws of some rounds, and how to pad them."""

from collections.abc import Iterator

from ransu.questions.ff5.budget import Budgeted, Remedy
from ransu.report.blocks import Block, Cell, Column, Histogram, Report, Table
from ransu.report.ff5.scenario import scenario_blocks, state_text
from ransu.report.numbers import percent, span
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_battles")

_SOURCES: dict[str, Text] = {
    "ticks": _("Ticks"),
    "waits": _("Menu waits"),
    "picks": _("Picks of moves and targets"),
    "redraws": _("Re-draws of targets"),
    "effects": _("Hits, damage and effects"),
}


def report(answer: Budgeted) -> Report:
    blocks: list[Block] = [*scenario_blocks(answer.scenario, *_inputs(answer))]
    if answer.totals is None or answer.total is None:
        return Report(_("No start that was played lasts through such rounds."), blocks)
    blocks.append(_sources(answer))
    if len(answer.totals.weights) > 1:
        blocks.append(Histogram(_("Draws in all"), Column("draws", _("Draws")), answer.totals))
    if answer.gap:
        blocks.append(_remedies(answer))
    totals = answer.totals.weights
    count = _("{rounds}: {total:,} draws.", rounds=_rounds(answer), total=answer.total)
    if len(totals) > 1:
        count = _(
            "{rounds}: {range} draws, most often {total:,} ({chance}).",
            rounds=_rounds(answer),
            range=span(min(totals), max(totals)),
            total=answer.total,
            chance=percent(answer.totals[answer.total]),
        )
    return Report(sentences(count, *_verdict(answer, answer.total)), blocks)


def _rounds(answer: Budgeted) -> Text:
    return _.plural(
        "{monsters}, round {span}",
        "{monsters}, rounds {span}",
        answer.rounds,
        monsters=answer.scenario.formation.name,
        span=span(answer.first_round, answer.first_round + answer.rounds - 1),
    )


def _verdict(answer: Budgeted, total: int) -> Iterator[Text]:
    if answer.gap:
        yield from _gap(answer, total, answer.gap)
    elif answer.timing_sampled:
        yield _("That is a multiple of 512.")
    else:
        yield _("That is a multiple of 512, so the generator comes back to the same place.")
    if answer.timing_sampled:
        yield _("The delays were drawn, and others may give another count: do not rely on a loop.")


def _gap(answer: Budgeted, total: int, gap: int) -> Iterator[Text]:
    yield _("That is {gap:,} short of {multiple:,}.", gap=gap, multiple=total + gap)
    best = answer.remedies[0]
    if best.off:
        yield _("No waits or fillers close the gap exactly.")
    else:
        waits = _.plural("{n} full menu wait", "{n} full menu waits", best.waits)
        speed = _("battle speed {n}", n=best.battle_speed)
        means = listed([speed, *([waits] if best.waits else []), *_fillers(best)])
        if answer.timing_sampled:
            yield _("This would close it, if the count stayed the same: {means}.", means=means)
        else:
            yield _("This closes it: {means}.", means=means)


def _inputs(answer: Budgeted) -> Iterator[tuple[Text, Cell]]:
    if answer.showing:
        yield _("Moves shown"), listed(answer.showing)
    if answer.state:
        yield _("Start state"), state_text(answer.state)
    else:
        yield _("Starts that fit"), answer.fitting


def _sources(answer: Budgeted) -> Table:
    rows: list[list[Cell]] = [
        [_SOURCES[name], source.least, source.mean, source.most]
        for name, source in answer.sources.items()
        if source.most or name != "waits"
    ]
    source = Column("source", _("Source"))
    if answer.state:
        return Table(None, [source, Column("draws", _("Draws"))], [row[:2] for row in rows])
    spread = Column("least", _("Least")), Column("mean", _("Mean")), Column("most", _("Most"))
    return Table(None, [source, *spread], rows)


def _remedies(answer: Budgeted) -> Table:
    columns = [
        Column("battle_speed", _("Battle speed")),
        Column("waits", _("Full waits")),
        Column("fillers", _("Fillers")),
        Column("total", _("Draws")),
        Column("off", _("Off by")),
    ]
    rows: list[list[Cell]] = [
        [each.battle_speed, each.waits, listed(_fillers(each)), each.total, each.off]
        for each in answer.remedies
    ]
    return Table(_("The nearest to a multiple of 512 at each battle speed"), columns, rows)


def _fillers(remedy: Remedy) -> list[Text]:
    return [_("{member}: {name} x{times}", **vars(fill)) for fill in remedy.fillers]
