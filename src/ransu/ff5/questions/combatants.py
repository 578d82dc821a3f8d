"""The attacker and the target, as an answer shows them."""

from dataclasses import dataclass

from ransu.catalogue.names import Named
from ransu.ff5.data.constants import Element, Status
from ransu.ff5.engine.actions.unit import Unit
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.overrides import Row
from ransu.i18n import Name


@dataclass(frozen=True, kw_only=True)
class Combatant:
    """A monster has no `job`."""

    id: int
    name: Name
    job: Named | None = None
    gear: tuple[Named, ...] = ()
    abilities: tuple[Named, ...] = ()
    row: Row
    statuses: tuple[Name, ...]
    weak: tuple[Name, ...]
    level: int
    hp: int
    mp: int
    strength: int
    agility: int
    magic: int
    attack: int
    multiplier: int
    defence: int
    magic_defence: int
    evade: int
    magic_evade: int


def combatant_of(unit: Unit, member: Character | None) -> Combatant:
    stats = unit.stats
    plain = "level strength agility magic attack multiplier defence magic_defence evade magic_evade"
    figures = {name: getattr(stats, name) for name in plain.split()}
    if member and not unit.is_monster:
        build = member.build()
        figures |= {
            "name": names.characters()[stats.id].name,
            "job": Named.of(names.jobs()[build.job]),
            "gear": tuple(Named.of(names.gear()[id]) for id in build.gear),
            "abilities": tuple(Named.of(names.abilities()[id]) for id in build.abilities),
        }
    else:
        figures["name"] = gba.monsters()[stats.id].name
    return Combatant(
        id=stats.id,
        row="back" if unit.back_row else "front",
        statuses=tuple(names.names_in(Status, unit.status | stats.permanent)),
        weak=tuple(names.names_in(Element, stats.weak)),
        hp=unit.hp,
        mp=unit.mp,
        **figures,
    )
