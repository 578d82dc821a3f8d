"""Rows of a character's stats."""

from ransu.ff5.data.constants import Element, Item, Trait
from ransu.ff5.data.party import Build
from vectors.wording import NUMBERS, Row, names, present

_ABILITIES = Trait.SHIELD - 1
# The vectors do not list the shield itself, nor the Hypno Crown, which the game tests by its id.
_GEAR_EFFECTS = (Trait.BERSERKER - 1) & ~_ABILITIES & ~(Trait.SHIELD | Trait.BETTER_CONTROL)
_PLACES = ("right_hand", "left_hand", "head", "body", "accessory")


def build_of(row: Row) -> Build:
    gear = (row["equipment"].get(place, Item.EMPTY) for place in _PLACES)
    abilities, mastered = tuple(row.get("ability_ids", [])), tuple(row.get("mastered_jobs", []))
    return Build(row["character"], row["job"], row["level"], abilities, *gear, mastered)


def run(row: Row) -> Row:
    build = build_of(row)
    stats = build.stats()
    return present(
        {
            **{theirs: getattr(stats, ours) for theirs, ours in NUMBERS.items() if ours != "level"},
            "base_stats": list(build.base_stats().values()),
            "element_boost": names(Element, stats.boost),
            "abilities": names(Trait, stats.traits & _ABILITIES),
            "gear_effects": names(Trait, stats.traits & _GEAR_EFFECTS),
            "commands": build.commands(),
            "spell_levels": build.spell_levels(),
        }
    )
