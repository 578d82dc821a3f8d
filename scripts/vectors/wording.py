"""The vectors' words, where they are not the engine's."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from ransu.ff5.data import cells
from ransu.ff5.data.constants import CommandId, Creature, Element, Modifier, Option, Status, Trait

Row = dict[str, Any]

_OURS: dict[type, dict[str, str]] = {
    Status: {"confuse": "confusion", "paralyze": "paralysis", "countdown": "doom"},
    Creature: {"avis": "aevis", "toad_kind": "archeotoad"},
    Modifier: {"attack_x1_5": "attack_plus_half", "sure_hit_no_defense": "sure_hit no_defence"},
    Option: {
        "halve_defenses": "halve_defences",
        "add_defenses": "add_defences",
        "hp_drain": "drain_hp",
        "mp_drain": "drain_mp",
        **{stat: f"raise_{stat}" for stat in ("strength", "agility", "magic", "level")},
    },
    Trait: {
        "always_berserk": "berserk",
        "blade_grasp": "shirahadori",
        "brawl": "barehanded",
        "brawl_up": "better_fists",
        "cape_dodge": "dodge",
        "caution": "vigilance",
        "dance_up": "better_dance",
        "first_strike": "initiative",
        "magic_barrier": "magic_shell",
        "medicine": "pharmacology",
        "preemptive": "first_strike",
        "thief_glove": "better_steal",
        "undead_wearer": "undead",
        **{command: f"resists_{command}" for command in ("catch", "control", "scan")},
    },
    CommandId: {
        "change_row": "row",
        "flee": "scram",
        "flirted_skip": "flirted",
        "gil_toss": "zeninage",
        "lancet": "lance",
        "sword_slap": "mineuchi",
        "tame": "calm",
    },
}

# The unit fields that are plain numbers, and those that are sets, with the field of `Stats`.
NUMBERS = {
    **{name: name for name in ("level", "max_hp", "max_mp", "weight", "attack", "attack_left")},
    **{name: name for name in ("strength", "agility", "vitality", "magic", "evade", "magic_evade")},
    **{f"bonus_{stat}": f"bonus_{stat}" for stat in ("level", "strength", "agility", "magic")},
    "defense": "defence",
    "magic_defense": "magic_defence",
    "attack_multiplier": "multiplier",
}
SETS: dict[str, tuple[str, type]] = {
    **{name: (name, Element) for name in ("absorb", "immune", "half", "weak")},
    "element_boost": ("boost", Element),
    "permanent_status": ("permanent", Status),
    "status_immune": ("status_immune", Status),
    "creature": ("creature", Creature),
}
TIMERS = [
    *("stop", "poison", "reflect", "countdown", "silence"),
    *("sap", "old", "regen", "song", "paralyze"),
]


def mask(vocabulary: type, names: Iterable[str]) -> int:
    ours = _OURS.get(vocabulary, {})
    return cells.flags(vocabulary, " ".join(ours.get(name, name) for name in names))


def names(vocabulary: type, bits: int) -> list[str]:
    theirs = _theirs(vocabulary)
    return [theirs.get(word, word) for word in cells.words(vocabulary, bits)]


def command_id(name: str) -> int:
    return mask(CommandId, [name])


@cache
def command_name(id: int) -> str:
    word = next(word for word in vars(CommandId) if getattr(CommandId, word) == id).lower()
    return _theirs(CommandId).get(word, word)


def present(fields: Row) -> Row:
    """Without the fields that are 0, false or empty, as the vectors leave them out."""
    return {name: value for name, value in fields.items() if value}


@cache
def _theirs(vocabulary: type) -> dict[str, str]:
    return {ours: theirs for theirs, ours in _OURS.get(vocabulary, {}).items()}
