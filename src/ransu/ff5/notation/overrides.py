"""Figures that replace a character's or a monster's own."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, TypeAlias

from ransu.catalogue.spelling import pick
from ransu.catalogue.structure import Between, structure
from ransu.errors import InputError, blaming, within
from ransu.ff5.data.constants import Category, Creature, Element, Status, Trait, words_of
from ransu.ff5.data.records import Stats
from ransu.ff5.notation.names import mask_named
from ransu.i18n import Text, Wording

_ = Wording("ff5_words")

Byte: TypeAlias = Annotated[int, Between(0, 255)]
Word: TypeAlias = Annotated[int, Between(0, 65_535)]
Row: TypeAlias = Literal["front", "back"]

MOST_LISTED = 100
ROWS: dict[Row, Text] = {"front": _("front"), "back": _("back")}

VOCABULARIES: dict[str, type] = {
    **dict.fromkeys(("weak", "half", "immune", "absorb", "boost"), Element),
    **dict.fromkeys(("status_immune", "permanent"), Status),
    "creature": Creature,
    "cannot_evade": Category,
}
_NOTHING = ("none", "なし")


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """Figures that replace those that job and gear, or a monster's table, would give.

    Each changes only itself: `level=99` leaves max HP as it was. A character's `attack` and
    `attack_left` are those of the weapons in hand. A list of names replaces the whole list, so
    `weak=()` or `weak=("none",)` empties it. Only `traits` are added to the unit's own instead.
    """

    level: Byte | None = None
    hp: Word | None = None
    max_hp: Annotated[int, Between(1, 65_535)] | None = None
    mp: Word | None = None
    max_mp: Word | None = None
    strength: Byte | None = None
    agility: Byte | None = None
    vitality: Byte | None = None
    magic: Byte | None = None
    attack: Byte | None = None
    attack_left: Byte | None = None
    multiplier: Byte | None = None
    defence: Byte | None = None
    magic_defence: Byte | None = None
    evade: Byte | None = None
    magic_evade: Byte | None = None
    weight: Byte | None = None
    bonus_level: Byte | None = None
    bonus_strength: Byte | None = None
    bonus_agility: Byte | None = None
    bonus_magic: Byte | None = None
    weak: tuple[str, ...] | None = None
    half: tuple[str, ...] | None = None
    immune: tuple[str, ...] | None = None
    absorb: tuple[str, ...] | None = None
    boost: tuple[str, ...] | None = None
    status_immune: tuple[str, ...] | None = None
    permanent: tuple[str, ...] | None = None
    creature: tuple[str, ...] | None = None
    cannot_evade: tuple[str, ...] | None = None
    traits: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        check_fields(self, Overrides)

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def applied_to(self, stats: Stats) -> Stats:
        changes: dict[str, Any] = {}
        for name, value in self.given().items():
            with blaming(name):
                changes[name] = _figure(name, value, stats)
        if stats.right and self.attack is not None:
            changes["right"] = replace(stats.right, attack=self.attack)
        if stats.left and self.attack_left is not None:
            changes["left"] = replace(stats.left, attack=self.attack_left)
        stats = replace(stats, **changes)
        if self.hp is not None and self.hp > stats.max_hp:
            message = _("This is more than the max HP of {n:,}. Raise max_hp too.", n=stats.max_hp)
            raise InputError(message, "hp")
        return stats


def checked(name: str, value: object, kind: Any) -> Any:
    """An argument from Python, checked as a `kind` just as a flag or a file's key would be."""
    with within(name):
        return structure(value, kind)


def check_fields(record: object, kind: type) -> None:
    """Checks each field of a new record. Its lists become tuples."""
    for field in fields(kind):
        if (value := getattr(record, field.name)) is not field.default:
            object.__setattr__(record, field.name, checked(field.name, value, field.type))


def adjusted(stats: Stats, row: Row | None, statuses: tuple[str, ...], set: Overrides) -> Stats:
    """The unit in this row, if one is given, with these statuses added and these figures."""
    stats = afflicted(stats, statuses)
    with within("set"):
        return set.applied_to(replace(stats, back_row=row == "back") if row else stats)


def afflicted(stats: Stats, statuses: tuple[str, ...]) -> Stats:
    """The unit with these statuses added. A zombie has 0 HP, as does one that is knocked out."""
    with blaming("statuses"):
        check_length(statuses)
        status = stats.status | mask_named(Status, statuses)
    return replace(
        stats, status=status, hp=0 if status & (Status.DEAD | Status.ZOMBIE) else stats.hp
    )


def check_length(words: tuple[str, ...]) -> None:
    if len(words) > MOST_LISTED:
        raise InputError(_("List at most {n}.", n=MOST_LISTED))


def _figure(name: str, value: Any, stats: Stats) -> int:
    if isinstance(value, int):
        return value
    check_length(value)
    names = [word for word in value if word.casefold() not in _NOTHING]
    if name == "traits":
        return stats.traits | sum({pick(word, words_of(Trait)) for word in names})
    return mask_named(VOCABULARIES[name], names)
