"""How the gaps in the record of a monster are filled, and what else each figure might be."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from ransu.dq1.data.bestiary import ENDLESS_MP, SLOTS, Species
from ransu.dq1.data.growth import LEVELS, USUAL_GROWTH, growth_types
from ransu.dq1.data.tables import Row, actions, rows

Value: TypeAlias = int | tuple[str, ...]
Basis: TypeAlias = Literal["nes", "nes_pattern", "nes_levels", "dq2", "disputed", "inferred"]

RESISTANCES = ("resist_damage", "resist_sleep", "resist_stopspell")

_USUAL_EVADES = (0, 4)
_FEWEST_ATTACKS_ON_RECORD = 3
_SLOT_SPREAD = 2
_ARCHMAGE_MP = 16
_FLEE_LEVEL_SPREAD = 3
# An action stands in for its NES counterpart if they do the same job.
_JOBS = {"sleep": "ailment", "stopspell": "ailment", "blast": "harm", "breath": "harm"}


@dataclass(frozen=True)
class Estimate:
    """A figure that no source gives. `owner` is a monster's id, or "hero"."""

    owner: str
    key: str
    value: Value
    others: tuple[Value, ...]
    basis: Basis

    @property
    def full_key(self) -> str:
        return f"{self.owner}.{self.key}"


def estimates(species: Species, hp: int) -> dict[str, Estimate]:
    """An estimate for every figure that the monster lacks. `hp` is its full HP."""
    nes = _nes()[species.id]
    figures: dict[str, tuple[Basis, Value, tuple[Value, ...]]] = {
        "evade": ("nes", int(nes["evade"]), _USUAL_EVADES),
        "mp": ("nes", ENDLESS_MP, (_ARCHMAGE_MP,)),
        "heals_at": ("dq2", (hp - 1) // 2, (hp // 4, hp * 3 // 4)),
        "flee_level": ("nes", *_flee_levels(int(nes["flee_strength"]))),
    }
    for key in RESISTANCES:
        sevenths = round(int(nes[key]) * 7 / 15)
        figures[key] = ("nes", sevenths, (max(0, sevenths - 3), min(7, sevenths + 3)))
    figures = {key: figure for key, figure in figures.items() if not species.readings[key]}
    for key, readings in species.readings.items():
        if len(readings) > 1:
            figures[key] = ("disputed", readings[0], readings)
    if len(species.rotations) > 1:
        figures["rotation"] = ("inferred", species.rotations[0], species.rotations)
    if not species.slots and not species.rotations:
        for action, (count, counts) in _slot_counts(species, nes).items():
            figures[f"slots_{action}"] = ("nes_pattern", count, counts)
    return {
        key: Estimate(species.id, key, value, _besides(value, plausible), basis)
        for key, (basis, value, plausible) in figures.items()
    }


def _pattern_slots(known: tuple[str, ...], nes: Row) -> Counter[str]:
    """Slots for the known actions, weighted as the NES monster weights its counterparts.

    An action with no counterpart gets one slot. Attack gets the rest, and at least three.
    """
    first = int(nes["first_in_4"]) / 4
    second = (1 - first) * int(nes["second_in_4"]) / 4
    pattern = ((nes["first_action"], first), (nes["second_action"], second))
    shares = {_job(action): share for action, share in pattern if action}
    slots: Counter[str] = Counter()
    for action in known:
        if action != "attack":
            slots[action] = max(1, round(SLOTS * shares.pop(_job(action), 0)))
    while slots.total() > SLOTS - _FEWEST_ATTACKS_ON_RECORD:
        slots[slots.most_common(1)[0][0]] -= 1
    return slots


def _slot_counts(species: Species, nes: Row) -> dict[str, tuple[int, tuple[int, ...]]]:
    """Each action's slots, and the counts that it reaches by trading a few with attack."""
    slots = _pattern_slots(species.actions, nes)
    counts = {
        action: (n, tuple(range(max(1, n - _SLOT_SPREAD), n + _SLOT_SPREAD + 1)))
        for action, n in slots.items()
    }
    if "flee" not in counts and not species.boss:  # the sources often leave fleeing out
        counts["flee"] = (0, (1,))
    return counts


@cache
def _flee_levels(nes_strength: int) -> tuple[int, tuple[int, ...]]:
    """NES monsters flee from a strength, so this is the level at which the usual hero has it."""
    growth = growth_types()[USUAL_GROWTH]
    strengths = {level: growth.at(level, "strength") for level in LEVELS}
    strong = (level for level, known in strengths.items() if known and known.value >= nes_strength)
    level = next(strong, 99)
    return level, (max(1, level - _FLEE_LEVEL_SPREAD), min(99, level + _FLEE_LEVEL_SPREAD))


def _job(action: str) -> str:
    kind = actions()[action].kind
    return _JOBS.get(kind, kind)


def _besides(value: Value, plausible: tuple[Value, ...]) -> tuple[Value, ...]:
    return tuple(other for other in dict.fromkeys(plausible) if other != value)


@cache
def _nes() -> dict[str, Row]:
    return {row["id"]: row for row in rows("nes_monsters")}
