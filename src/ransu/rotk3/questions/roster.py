"""A player's own list of officers, with their lords and loyalties."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from ransu.catalogue.documents import Document
from ransu.catalogue.sheets import read_sheet
from ransu.catalogue.spelling import fold, quoted
from ransu.errors import InputError, blaming
from ransu.i18n import Text, Wording
from ransu.rotk3 import data
from ransu.rotk3.approaches import Envoy, Target
from ransu.rotk3.data import Officer
from ransu.rotk3.questions.people import TargetFigures, envoy_of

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
_AT_HOME = tuple(map(fold, ("none", "home", "free", "unattached", "在野", "なし")))
_OWN = tuple(map(fold, ("own", "yours", "自軍")))


# An officer of the table, or the folded name of a created one.
_Who: TypeAlias = Officer | str


@dataclass(frozen=True, kw_only=True)
class _Row(TargetFigures):
    name: str
    diao_chan: bool = False


@dataclass(frozen=True)
class Prospect:
    name: Text
    officer: Officer | None
    lord: Text | None
    target: Target


@dataclass
class Roster:
    """Other forces' officers and the unattached are prospects. The player's own are the `staff`,
    the ruler among them."""

    prospects: list[Prospect] = field(default_factory=list)
    staff: list[Envoy] = field(default_factory=list)
    ruler_compatibility: int | None = None
    notes: list[Text] = field(default_factory=list)


def everybody() -> Roster:
    """The whole table, as if unattached."""
    figures = TargetFigures()
    return Roster([Prospect(o.name, o, None, figures.as_target(o, None)) for o in data.officers()])


def read_roster(document: Document, ruler: Officer | None) -> Roster:
    reader = _Reader(ruler)
    rows = read_sheet(document, _Row, _HEADINGS)
    # A lord's own row may come after his officers', so all are known before any is placed.
    for step in (reader.enrol, reader.find_lord, reader.place):
        for place, row in rows:
            with place.blamed():
                step(row)
    return reader.roster


class _Reader:
    def __init__(self, ruler: Officer | None) -> None:
        self.roster = Roster()
        self._ruler = ruler
        self._rows: dict[_Who, _Row] = {}
        self._who: dict[_Row, _Who] = {}
        self._lord: dict[_Row, _Who | None] = {}
        self._rulers: set[_Who | None] = set()

    def enrol(self, row: _Row) -> None:
        with blaming("name"):
            who = self._find(row.name, created=row.compatibility is not None)
            if who in self._rows:
                raise InputError(_("{name} is listed twice.", name=quoted(row.name)))
        self._rows[who], self._who[row] = row, who

    def find_lord(self, row: _Row) -> None:
        word, lord = fold(row.lord or ""), None
        if row.lord and word not in (*_AT_HOME, *_OWN):
            created = row.lord_compatibility is not None or word in self._rows
            with blaming("lord"):
                lord = self._find(row.lord, created)
        self._lord[row] = lord
        self._rulers.add(lord)

    def place(self, row: _Row) -> None:
        who, lord = self._who[row], self._lord[row]
        officer = who if isinstance(who, Officer) else None
        name = officer.name if officer else row.name
        if who is self._ruler:
            self.roster.ruler_compatibility = row.compatibility
        if (self._ruler and self._ruler in (who, lord)) or fold(row.lord or "") in _OWN:
            envoy = envoy_of(officer, row.charm, row.diao_chan)
            self.roster.staff.append(replace(envoy, name=name))
        elif who in self._rulers:
            self.roster.notes.append(_("{name} is a ruler, and is left out.", name=name))
        else:
            known = lord if isinstance(lord, Officer) else None
            served = known.name if known else row.lord if lord else None
            target = self._settled(row, lord).as_target(officer, known)
            self.roster.prospects.append(Prospect(name, officer, served, target))

    def _settled(self, row: _Row, lord: _Who | None) -> _Row:
        """The row with what its lord's row says, and with no loyalty if it is to nobody."""
        if row.lord_compatibility is None and lord in self._rows:
            return replace(row, lord_compatibility=self._rows[lord].compatibility)
        if row.lord is None and row.lord_compatibility is None and row.loyalty is not None:
            raise InputError(_("Name the lord, or write 'none' for an unattached officer."), "lord")
        return replace(row, loyalty=None) if row.lord and lord is None else row

    def _find(self, name: str, created: bool) -> _Who:
        """A name that is not in the table is a created officer's, if their figures are given."""
        if created and not data.officers().matches(name):
            return fold(name) or name
        self.roster.notes += filter(None, [data.officers().namesakes(name)])
        return data.officers().find(name)
