"""The part of a request that describes the hero."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeAlias

from ransu.catalogue.names import Index
from ransu.catalogue.structure import Between
from ransu.dq1 import tables
from ransu.dq1.corrections import Hp, Level, Points
from ransu.dq1.growth import USUAL_GROWTH, Growth, growth_of, growth_types
from ransu.dq1.hero import TOTALS, Build
from ransu.dq1.questions.labels import FIGURES
from ransu.dq1.state import Supplies
from ransu.dq1.tables import Gear, Slot, Stat
from ransu.errors import InputError, blaming
from ransu.forms.request import Request, option
from ransu.i18n import Wording

_ = Wording("dq1")

MOST_OF_AN_ITEM = 6
_Count: TypeAlias = Annotated[int, Between(0, MOST_OF_AN_ITEM)]
_TOTAL = _("The total on the status screen, in place of the tables.")


def _worn(slot: Slot) -> partial[Index[Gear]]:
    return partial(tables.equipment, slot)


@dataclass(frozen=True, kw_only=True)
class HeroFields(Request):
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
    herbs: _Count = option(FIGURES["herbs"], default=0)
    torches: _Count = option(FIGURES["torches"], default=0, rare=True)
    holy_water: _Count = option(FIGURES["holy_water"], default=0, rare=True)
    flute: bool = option(FIGURES["flute"], _("The hero carries it."), default=False, rare=True)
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

    def bag(self) -> Supplies:
        return Supplies(0, self.herbs, self.torches, self.holy_water)

    def build(self) -> Build:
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
