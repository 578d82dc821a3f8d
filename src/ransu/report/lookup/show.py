"""Every figure of an entry, with its source and version."""

from collections.abc import Iterator

from ransu.questions import GAMES
from ransu.questions.lookup import Record
from ransu.questions.lookup.show import Shown
from ransu.report.blocks import Block, Cell, Column, Facts, Note, Report, Table
from ransu.report.lookup import credits, value_of
from ransu.wording import Text, Wording, listed

_ = Wording("core")

_COLUMNS = (
    Column("figure", _("Figure")),
    Column("value", _("Value")),
    Column("version", _("Version")),
    Column("sources", _("Sources")),
)


def report(answer: Shown) -> Report:
    titles = [_title(entry, answer.kinds[entry.kind]) for entry in answer.entries]
    blocks: list[Block] = []
    for title, entry in zip(titles, answer.entries, strict=True):
        blocks += _entry(entry, title if len(titles) > 1 else None)
    headline = _("{game}: {entries}", game=GAMES[answer.game], entries=listed(titles))
    return Report(headline, [*blocks, credits(answer.sources)], _data(answer), computed=False)


def _title(entry: Record, kind: Text) -> Text:
    names = " ".join(dict.fromkeys(filter(None, (str(entry.name), entry.name_en, entry.name_ja))))
    return _("{names} ({kind}, id {id})", names=names, kind=kind, id=entry.id)


def _entry(entry: Record, title: Text | None) -> Iterator[Block]:
    figures = entry.figures.values()
    rows: list[list[Cell]] = [
        [f.label, _("unknown") if f.value is None else value_of(f), f.version, listed(f.sources)]
        for f in figures
    ]
    yield Table(title, _COLUMNS, rows)
    if notes := [(figure.label, figure.note) for figure in figures if figure.note]:
        yield Facts(_("Notes"), notes)
    if entry.aliases:
        yield Note(_("Also found as: {names}", names=listed(entry.aliases)))


def _data(answer: Shown) -> Table:
    keys = ("kind", "id", "figure", "value", "estimated", "version", "sources")
    rows: list[list[Cell]] = [
        [entry.kind, entry.id, key, f.value, f.estimated, f.version, " ".join(f.sources)]
        for entry in answer.entries
        for key, f in entry.figures.items()
    ]
    return Table(None, [Column(key, key) for key in keys], rows)
