"""The two sides of a fight with every figure settled, and the rules that nobody has published."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from ransu.catalogue.structure import Between
from ransu.dq1.tables import Move
from ransu.i18n import Name

ENDLESS_MP = 255


@dataclass(frozen=True)
class Hero:
    """Totals, as the status screen shows them. `wards` are the kinds of move that gear weakens."""

    level: int
    hp: int
    mp: int
    attack: int
    defence: int
    agility: int
    wards: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Monster:
    """`evade` is in 64ths and the resistances in sevenths. A `rotation` replaces the `slots`."""

    id: str
    name: Name
    boss: bool
    hp: int
    mp: int
    attack: int
    defence: int
    agility: int
    evade: int
    resist_damage: int
    resist_sleep: int
    resist_stopspell: int
    flee_level: int
    heals_at: int
    slots: tuple[Move, ...]
    rotation: tuple[Move, ...]
    actions: Mapping[str, Move]

    @property
    def repertoire(self) -> tuple[Move, ...]:
        return tuple(dict.fromkeys(self.rotation or self.slots))

    def does(self, kind: str) -> bool:
        return any(action.kind == kind for action in self.repertoire)


@dataclass(frozen=True)
class AssumedRules:
    """Each field settles one point on which the sources are silent."""

    start_hp: Literal["round_up", "round_down", "full"] = "round_up"
    surprise: bool = True
    scratch: Literal["even", "0", "1"] = "even"
    low_damage: Literal["even", "peaked"] = "even"
    critical_dodged: bool = True
    sleeper_dodges: bool = False
    hit_wakes: bool = False
    stopspell_fades: Annotated[int, Between(0, 100)] = 0
    monster_costs: Literal["hero", "dq2"] = "hero"
    failed_spell: Literal["wasted", "redrawn"] = "wasted"
    blocked_rotation: Literal["attack", "wasted"] = "attack"
    guard: Literal["at_once", "after_moving"] = "at_once"
    mirror_shield_wards: bool = False
    hero_spells: Literal["even", "dice"] = "even"
    escape: Literal["usual", "certain", "never", "always_allowed"] = "usual"
    sleep_resets_escapes: bool = False
