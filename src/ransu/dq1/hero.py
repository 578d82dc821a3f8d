"""A hero in the player's words, and the totals that those come to."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ransu.dq1.corrections import Corrections
from ransu.dq1.estimates import Estimate
from ransu.dq1.fighters import Hero
from ransu.dq1.growth import Growth
from ransu.dq1.tables import Gear, Stat
from ransu.errors import InputError
from ransu.i18n import Wording

_ = Wording("dq1")

# Each total on the status screen, and the stat that it is built on.
TOTALS: Mapping[str, Stat] = {
    "hp": "hp",
    "mp": "mp",
    "attack": "strength",
    "defence": "resilience",
    "agility": "agility",
}
# The seeds and gear that add to each total.
FEEDS = {
    "hp": ("life_nut",),
    "mp": ("mystic_nut",),
    "attack": ("strength_seed", "weapon"),
    "defence": ("defence_seed", "armour", "shield"),
    "agility": ("agility_seed",),
}
_DOUBT = {"hp": 3, "resilience": 3, "agility": 1}


@dataclass(frozen=True)
class Build:
    """`seeds` are the points gained. A figure in `totals` stands in for tables, seeds and gear.

    `extra` points go on top of any total.
    """

    level: int
    growth: Growth
    gear: tuple[Gear, ...]
    seeds: Mapping[Stat, int]
    totals: Mapping[str, int]
    extra: Mapping[str, int] = field(default_factory=dict)

    def hero(self, corrections: Corrections, casts: bool) -> tuple[Hero, list[Estimate]]:
        """The hero, and the estimates that went into him. One who never `casts` needs no MP."""
        gear = [corrections.equipment.get(piece.id, piece) for piece in self.gear]
        worn = {"attack": sum(g.attack for g in gear), "defence": sum(g.defence for g in gear)}
        own = corrections.levels.get((self.growth.id, self.level), {})
        totals, estimated = dict(self.totals), []
        for total, stat in TOTALS.items():
            if total in totals:
                continue
            reading = self.growth.at(self.level, stat)
            if stat in own:
                value = own[stat]
            elif reading:
                value = reading.value
                if reading.estimated:
                    others = (max(0, value - _DOUBT[stat]), value + _DOUBT[stat])
                    estimated.append(Estimate("hero", stat, value, others, "nes_levels"))
            elif total == "mp" and not casts:
                value = 0
            else:
                raise self._unknown(total)
            totals[total] = value + self.seeds.get(stat, 0) + worn.get(total, 0)
        totals = {total: value + self.extra.get(total, 0) for total, value in totals.items()}
        wards = {kind for piece in gear for kind in piece.wards}
        if corrections.rules.mirror_shield_wards and self.carries("mirror_shield"):
            wards |= {"blast", "breath"}
        return Hero(level=self.level, wards=frozenset(wards), **totals), estimated

    def carries(self, gear: str) -> bool:
        return any(piece.id == gear for piece in self.gear)

    def _unknown(self, total: str) -> InputError:
        message = _(
            "This is not on record for the {growth} type at level {level}. "
            "Give the figure on your status screen.",
            growth=self.growth.name,
            level=self.level,
        )
        return InputError(message, total)
