"""A player's own list of officers, with their lords and loyalties."""

from dataclasses import dataclass, field, replace

from ransu.catalogue.documents import Document
from ransu.catalogue.sheets import read_sheet
from ransu.catalogue.spelling import fold, quoted
from ransu.errors import InputError, blaming
from ransu.questions.rotk3.people import TargetFigures, envoy_of
from ransu.rotk3 import data
from ransu.rotk3.approaches import Envoy, Target
from ransu.rotk3.data import Officer
from ransu.wording import Text, Wording

_ = Wording("rotk3")

MOST_ROWS = 2000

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
    """Other forces' officers and the unattached are prospects; the player's own are envoys."""

    ruler: Officer | None
    prospects: list[Prospect] = field(default_factory=list)
    envoys: list[Envoy] = field(default_factory=list)
    ruler_has_portrait: bool = False
    notes: list[Text] = field(default_factory=list)

    def read(self, document: Document) -> None:
        rows = read_sheet(document, _Row, _HEADINGS)
        if len(rows) > MOST_ROWS:
            raise InputError(_("{file} has over {n:,} rows.", file=document.name, n=MOST_ROWS))
        seen: set[Text] = set()
        for place, row in rows:
            with document.at(place):
                with blaming("name"):
                    officer = self._officer(row.name, created=row.compatibility is not None)
                    name = officer.name if officer else row.name
                    if name in seen:
                        raise InputError(_("{name} is listed twice.", name=quoted(row.name)))
                    seen.add(name)
                self._add(name, officer, row)

    def _add(self, name: Text, officer: Officer | None, row: _Row) -> None:
        if officer and officer is self.ruler:
            self.ruler_has_portrait = row.diao_chan
            return
        if row.lord is None and row.lord_compatibility is None and row.loyalty is not None:
            raise InputError(_("Name the lord, or write 'none' for an unattached officer."), "lord")
        if row.lord is None or fold(row.lord) in _AT_HOME:
            loyalty = row.loyalty if row.lord is None else None
            row = replace(row, lord=None, loyalty=loyalty)
        with blaming("lord"):
            lord = self._officer(row.lord, created=row.lord_compatibility is not None)
        if lord and lord is self.ruler:
            self.envoys.append(replace(envoy_of(officer, row.charm, row.diao_chan), name=name))
        elif lord and lord is officer:
            self.notes.append(_("{name} is a ruler, and is left out.", name=name))
        else:
            target = row.as_target(officer, lord)
            self.prospects.append(Prospect(name, officer, lord.name if lord else row.lord, target))

    def _officer(self, name: str | None, *, created: bool) -> Officer | None:
        """A name that is not in the table is a created officer's, if their figures are given."""
        if name is None or (created and not data.officers().matches(name)):
            return None
        self.notes += filter(None, [data.officers().namesakes(name)])
        return data.officers().find(name)
