"""A player's own list of officers, with their lords and loyalties."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TypeAlias

from ransu.catalogue.documents import Document
from ransu.catalogue.sheets import read_sheet
from ransu.catalogue.spelling import fold, quoted
from ransu.errors import InputError, blaming
from ransu.i18n import Text, Wording
from ransu.rotk3 import data
from ransu.rotk3.officer import Compatibility, Figures, Officer, check_target

_ = Wording("rotk3")

_HEADINGS = {
    "name": ("officer", "名前", "武将", "武将名", "氏名"),
    "lord": ("ruler", "force", "君主", "主君", "所属", "勢力"),
    "loyalty": ("忠誠", "忠誠度"),
    "kin": ("kin_of_lord", "血縁"),
    "agent": ("埋伏",),
    "diao_chan": ("portrait", "貂蝉", "貂蝉の顔"),
    "charm": ("魅力",),
    "compatibility": ("相性",),
    "honour": ("honor", "義理"),
    "ambition": ("野望",),
    "lord_compatibility": ("君主の相性",),
    # Columns that players keep and recruiting does not use.
    "note": ("notes", "memo", "comment", "remarks", "メモ", "備考"),
    "city": ("都市",),
    "war": ("武力",),
    "intellect": ("知力",),
    "politics": ("政治",),
    "army": ("陸指",),
    "navy": ("水指",),
}
_FREE = tuple(map(fold, ("none", "home", "free", "unattached", "在野", "なし")))
_OWN = tuple(map(fold, ("own", "yours", "自軍")))

# The id of an officer of the table, or the folded name of a created one.
_Who: TypeAlias = int | str


@dataclass(frozen=True, kw_only=True)
class _Row(Figures):
    name: str
    lord: str | None = None
    lord_compatibility: Compatibility | None = None


@dataclass(frozen=True)
class Roster:
    """The officers of a game in progress: your `ruler` and `staff`, and the `targets` to recruit.

    Other rulers are left out. `notes` say so, and say how any doubtful name was read.
    """

    ruler: Officer
    staff: tuple[Officer, ...]
    targets: tuple[Officer, ...]
    notes: tuple[Text, ...]

    @staticmethod
    def read(file: str | Path | Document, *, ruler: str | int | None = None) -> "Roster":
        """Reads a CSV file, or the bundled example "roster". Leave out `ruler` for a created one.

        Raises InputError, naming the line and the column at fault.
        """
        with blaming("ruler"):
            reader = _Reader(Officer(ruler))
        document = file if isinstance(file, Document) else Document.open(file)
        rows = read_sheet(document, _Row, _HEADINGS)
        # A lord's own row may come after his officers', so all are known before any is placed.
        for step in (reader.enrol, reader.find_lord, reader.place):
            for place, row in rows:
                with place.blamed():
                    step(row)
        notes = tuple(dict.fromkeys(reader.notes))
        return Roster(reader.ruler, tuple(reader.staff), tuple(reader.targets), notes)


class _Reader:
    def __init__(self, ruler: Officer) -> None:
        self.ruler = ruler
        self.staff: list[Officer] = []
        self.targets: list[Officer] = []
        self.notes: list[Text] = []
        self._rows: dict[_Who, _Row] = {}
        self._who: dict[_Row, _Who] = {}
        self._lord: dict[_Row, _Who] = {}
        self._rulers: set[_Who] = set()

    def enrol(self, row: _Row) -> None:
        with blaming("name"):
            who = self._find(row.name, created=row.compatibility is not None)
            if who in self._rows:
                raise InputError(_("{name} is listed twice.", name=quoted(row.name)))
        self._rows[who], self._who[row] = row, who

    def find_lord(self, row: _Row) -> None:
        if row.lord and (word := fold(row.lord)) not in (*_FREE, *_OWN):
            created = row.lord_compatibility is not None or word in self._rows
            with blaming("lord"):
                self._lord[row] = self._find(row.lord, created)
            self._rulers.add(self._lord[row])

    def place(self, row: _Row) -> None:
        who, lord = self._who[row], self._lord.get(row)
        figures = {each.name: getattr(row, each.name) for each in fields(Figures)}
        if who == self.ruler.id:
            self.ruler = Officer(row.name, **figures)
        elif (lord is not None and lord == self.ruler.id) or fold(row.lord or "") in _OWN:
            self.staff.append(Officer(row.name, **figures))
        elif who in self._rulers:
            name = Officer(row.name, **figures).name
            self.notes.append(_("{name} is a ruler, and is left out.", name=name))
        else:
            if row.lord and lord is None:  # a free officer's loyalty plays no part
                figures["loyalty"] = None
            self.targets.append(Officer(row.name, lord=self._lord_of(row), **figures))
            check_target(self.targets[-1])

    def _lord_of(self, row: _Row) -> Officer | None:
        lord, compatibility = self._lord.get(row), row.lord_compatibility
        if compatibility is None and lord in self._rows:
            compatibility = self._rows[lord].compatibility
        if lord is not None or compatibility is not None:
            return Officer(None if lord is None else row.lord, compatibility=compatibility)
        if row.lord is None and row.loyalty is not None:
            raise InputError(_("Name the lord, or write 'none' for a free officer."), "lord")
        return None

    def _find(self, name: str, created: bool) -> _Who:
        """A name that is not in the table is a created officer's, if their figures are given."""
        if created and not data.officers().matches(name):
            return fold(name) or name
        self.notes += filter(None, [data.officers().namesakes(name)])
        return data.officers().find(name).id
