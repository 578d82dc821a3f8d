"""The tables that `list` and `show` offer for Final Fantasy IV."""

from ransu.catalogue.provenance import Figure, read_sources
from ransu.ff4 import data
from ransu.ff4.data import RELEASES, Formation, Item, Monster, Release
from ransu.ff4.questions.line_up import formations_with
from ransu.forms.lookup import LookupTable
from ransu.i18n import Text, Wording, listed

_ = Wording("ff4")

_SOURCES = read_sources(data.__name__)


def _figure(key: str, label: Text, release: Release, value: int | Text) -> Figure:
    label = _("{label} ({release})", label=label, release=release)
    return Figure(f"{key}_{release}", label, value, (_SOURCES["ff4kb"],), RELEASES[release])


def _or_none(parts: list[object]) -> Text:
    return listed(parts) if parts else _("none")


def _monster(monster: Monster) -> list[Figure]:
    figures = []
    for release, loot in monster.loot.items():
        drops: list[object] = [data.items()[id].name for id in loot.slots if loot.drop_class]
        met: list[object] = [formation.id for formation in formations_with([monster], release)]
        figures += [
            _figure("drop_class", _("Drop class"), release, loot.drop_class),
            _figure("drops", _("Drops, common to rare"), release, _or_none(drops)),
            _figure("formations", _("Formations"), release, _or_none(met)),
        ]
    return figures


def _item(item: Item) -> list[Figure]:
    carriers = {r: _or_none([m.name for m in data.carriers(item, r)]) for r in RELEASES}
    translation = _SOURCES["ransu"]
    return [
        Figure("translation", _("English name"), item.name.en, (translation,), translation.version),
        _figure("name", _("Name"), "us", item.name_us or _("none")),
        *(_figure("dropped_by", _("Dropped by"), r, names) for r, names in carriers.items()),
    ]


def _formation(formation: Formation) -> list[Figure]:
    figures = []
    for release, groups in formation.groups.items():
        members = [
            _("{name} x{count} (hidden)", name=g.monster.name, count=g.count)
            if g.hidden
            else _("{name} x{count}", name=g.monster.name, count=g.count)
            for g in groups
        ]
        figures += [
            _figure("monsters", _("Monsters, in drop order"), release, listed(members)),
            _figure("rewards", _("Gives rewards"), release, formation.gives_rewards),
        ]
    return figures


KINDS = (
    LookupTable("monsters", data.monsters, _monster, ("drop_class_jp", "drops_jp")),
    LookupTable("items", data.items, _item, ("name_us",)),
    LookupTable("formations", data.formations, _formation, ("rewards_jp",)),
)
