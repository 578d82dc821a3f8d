"""One of a game's tables."""

from ransu.questions import GAMES
from ransu.questions.lookup import Record
from ransu.questions.lookup.listing import Listing
from ransu.report.blocks import Cell, Column, Facts, Link, Report, Table
from ransu.report.lookup import credits, value_of
from ransu.wording import Wording, listed

_ = Wording("core")


def report(answer: Listing) -> Report:
    game = GAMES[answer.game]
    if not answer.entries:
        headline = _("{game} has these tables: {kinds}.", game=game, kinds=listed(answer.kinds))
        tables = [
            (Link("list", {"game": answer.game, "kind": key}, key), title)
            for key, title in answer.kinds.items()
        ]
        return Report(headline, [Facts(None, tables)], computed=False)
    labels = {key: f.label for entry in answer.entries for key, f in entry.figures.items()}
    columns = [
        Column("id", "id"),
        Column("name_en", _("English")),
        Column("name_ja", _("Japanese")),
        *(Column(key, label) for key, label in labels.items()),
    ]
    rows: list[list[Cell]] = [
        [e.id, *_names(answer.game, e), *(value_of(e.figures.get(key)) for key in labels)]
        for e in answer.entries
    ]
    headline = _(
        "{game}, {kind} table: {n} entries. `ransu show {key} NAME` gives each figure's source.",
        game=game,
        kind=listed(answer.kinds.values()),
        n=len(rows),
        key=answer.game,
    )
    return Report(headline, [Table(None, columns, rows), credits(answer.sources)], computed=False)


def _names(game: str, entry: Record) -> list[Cell]:
    values = {"game": game, "name": entry.id, "kind": entry.kind}
    return [name and Link("show", values, name) for name in (entry.name_en, entry.name_ja)]
