"""List one of a game's tables."""

from dataclasses import dataclass
from typing import ClassVar

from ransu.catalogue.provenance import Source
from ransu.job import Job
from ransu.questions.answer import Answer
from ransu.questions.games import GAMES
from ransu.questions.lookup import Citations, Record, game_key, kinds_of, table_names
from ransu.questions.request import Request, option
from ransu.wording import Text, Wording

_ = Wording("core")


@dataclass(frozen=True, kw_only=True)
class Listing(Answer):
    """One table's entries. With no kind asked for, just the kinds that there are."""

    game: str
    kinds: dict[str, Text]
    entries: tuple[Record, ...] = ()
    sources: tuple[Source, ...] = ()


@dataclass(frozen=True, kw_only=True)
class List(Request):
    title = _("Tables")
    summary = _("List a game's monsters, items, officers or other tables.")
    example: ClassVar = {"game": "ff4", "kind": "items"}

    game: str = option(_("Game"), positional=True, choices=GAMES)
    kind: str | None = option(
        _("Table"),
        _("Leave it out to see the tables."),
        default=None,
        positional=True,
        suggest=table_names,
    )

    def answer(self, job: Job) -> Listing:
        game = game_key(self.game)
        kinds = kinds_of(game, self.kind)
        titles = {kind.key: kind.index().kind for kind in kinds}
        if self.kind is None:
            return Listing(game=game, kinds=titles)
        [kind], citations = kinds, Citations()
        entries = tuple(citations.record(kind, entry, kind.columns) for entry in kind.index())
        return Listing(
            game=game, kinds=titles, entries=entries, sources=tuple(citations.sources.values())
        )
