"""Show every figure of one entry, with its source."""

from dataclasses import dataclass
from typing import ClassVar

from ransu.catalogue.names import unknown_name
from ransu.catalogue.provenance import Source
from ransu.errors import blaming
from ransu.job import Job
from ransu.questions.answer import Answer
from ransu.questions.games import GAMES
from ransu.questions.lookup import Citations, Record, entry_names, game_key, kinds_of, table_names
from ransu.questions.request import Request, option
from ransu.wording import Text, Wording

_ = Wording("core")


@dataclass(frozen=True, kw_only=True)
class Shown(Answer):
    """An entry from each table that knows the name: a sword can also be an item."""

    game: str
    kinds: dict[str, Text]
    entries: tuple[Record, ...]
    sources: tuple[Source, ...]


@dataclass(frozen=True, kw_only=True)
class Show(Request):
    title = _("Look up")
    summary = _("Show the figures of a monster, item or officer, each with its source and version.")
    example: ClassVar = {"game": "ff4", "name": "PinkPuff"}

    game: str = option(_("Game"), positional=True, choices=GAMES)
    name: str = option(
        _("Name"), _("In either language, or an id."), positional=True, suggest=entry_names
    )
    kind: str | None = option(
        _("Table"), _("Look in this table only."), default=None, rare=True, suggest=table_names
    )

    def answer(self, job: Job) -> Shown:
        game = game_key(self.game)
        searched = kinds_of(game, self.kind)
        kinds = [kind for kind in searched if kind.index().matches(self.name)]
        citations = Citations()
        with blaming("name"):
            if not kinds:
                raise unknown_name(self.name, _("entry"), (kind.index() for kind in searched))
            entries = tuple(citations.record(kind, kind.index().find(self.name)) for kind in kinds)
        return Shown(
            game=game,
            kinds={kind.key: kind.index().kind for kind in kinds},
            entries=entries,
            sources=tuple(citations.sources.values()),
            notes=tuple(filter(None, (kind.index().namesakes(self.name) for kind in kinds))),
        )
