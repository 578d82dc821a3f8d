"""The part of a request that every Dragon Quest I question shares: who fights, and with what."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from ransu.catalogue.documents import Document
from ransu.catalogue.names import Index
from ransu.catalogue.structure import Between
from ransu.dq1 import tables
from ransu.dq1.battle import Always, Plan
from ransu.dq1.bestiary import Species, encounters
from ransu.dq1.corrections import Corrections, Hp, Level, Points
from ransu.dq1.growth import USUAL_GROWTH, Growth, growth_of, growth_types
from ransu.dq1.hero import TOTALS, Build
from ransu.dq1.scenario import Moment, Scenario
from ransu.dq1.tables import Gear, Slot, Stat
from ransu.errors import InputError, blaming
from ransu.questions.dq1.labels import FIGURES
from ransu.questions.request import Request, option
from ransu.wording import Wording

_ = Wording("dq1")

MOST_FIGHTS = 10
_TOTAL = _("The total on the status screen, in place of the tables.")


def _worn(slot: Slot) -> partial[Index[Gear]]:
    return partial(tables.equipment, slot)


@dataclass(frozen=True, kw_only=True)
class Setup(Request):
    monster: tuple[str, ...] = option(
        _("Monster"),
        _('Several are fought in a row. "Dragonlord" is both his forms.'),
        positional=True,
        names=encounters,
    )
    level: Level = option(FIGURES["level"])
    weapon: str | None = option(_("Weapon"), default=None, names=_worn("weapon"))
    armour: str | None = option(_("Armour"), default=None, names=_worn("armour"))
    shield: str | None = option(_("Shield"), default=None, names=_worn("shield"))
    accessory: tuple[str, ...] = option(_("Accessories"), default=(), names=_worn("accessory"))
    seeds: dict[str, Annotated[int, Between(0, 99)]] = option(
        _("Seeds"),
        _("Points gained, as in strength=5,agility=2. Also resilience, hp and mp."),
        default={},
    )
    plan: Literal["attack", "flee"] = option(_("Plan"), default="attack")
    name: str | None = option(
        _("Hero's name"), _("In kana. It decides the growth type."), default=None, rare=True
    )
    growth: str | None = option(
        _("Growth type"),
        _("strength_hp unless a name is given."),
        default=None,
        rare=True,
        names=growth_types,
    )
    hp: Hp | None = option(FIGURES["hp"], _TOTAL, default=None, rare=True)
    mp: Points | None = option(FIGURES["mp"], _TOTAL, default=None, rare=True)
    attack: Points | None = option(FIGURES["attack"], _TOTAL, default=None, rare=True)
    defence: Points | None = option(FIGURES["defence"], _TOTAL, default=None, rare=True)
    agility: Points | None = option(FIGURES["agility"], _TOTAL, default=None, rare=True)
    monster_hp: Hp | None = option(
        _("Monster's HP"), _("The HP that it has. Otherwise it is rolled."), default=None, rare=True
    )
    set: dict[str, str] = option(
        _("Settings"),
        _("Replace a figure of the monster or an assumed rule, as in evade=2."),
        default={},
        rare=True,
    )
    data: Document | None = option(
        _("Your own figures"),
        _("A TOML file. `ransu example dq1-data` prints one."),
        default=None,
        rare=True,
    )

    def scenario(self) -> Scenario:
        opponents = self._opponents()
        with blaming("data"):
            corrections = Corrections.read(self.data) if self.data else Corrections()
        try:
            corrections = corrections.with_settings(self.set, [one.id for one in opponents])
        except InputError as error:
            raise InputError(error.message, ".".join(filter(None, ("set", error.field)))) from None
        menu = (tables.moves()[self.plan],)
        moment = Moment(monster_hp=self.monster_hp)
        return Scenario(opponents, self._build(), corrections, menu, moment=moment)

    def fixed_plan(self) -> Plan:
        return Always(tables.moves()[self.plan])

    def _opponents(self) -> tuple[Species, ...]:
        forms = tuple(form for name in self.monster for form in encounters().find(name).forms)
        if not 1 <= len(forms) <= MOST_FIGHTS:
            raise InputError(_("Name 1 to {n} monsters.", n=MOST_FIGHTS), "monster")
        return forms

    def _build(self) -> Build:
        worn = filter(None, (self.weapon, self.armour, self.shield, *self.accessory))
        gear = tuple(dict.fromkeys(map(tables.equipment().find, worn)))
        totals = {key: value for key in TOTALS if (value := getattr(self, key)) is not None}
        return Build(self.level, self._growth(), gear, self._seeds(), totals)

    def _growth(self) -> Growth:
        if self.name is None:
            return growth_types().find(self.growth or USUAL_GROWTH)
        with blaming("name"):
            if self.growth:
                raise InputError(_("The name decides the growth type. Give only one of them."))
            return growth_of(self.name)

    def _seeds(self) -> dict[Stat, int]:
        with blaming("seeds"):
            gains = {tables.seeds().find(name).stat: points for name, points in self.seeds.items()}
            if len(gains) < len(self.seeds):
                raise InputError(_("One seed is given under two names."))
        return gains
