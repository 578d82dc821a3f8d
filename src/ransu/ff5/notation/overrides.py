"""Raw figures that replace a unit's own."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeAlias

from ransu.catalogue.spelling import pick
from ransu.catalogue.structure import Between
from ransu.errors import InputError, blaming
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
    """Each replaces the figure of that name, after job and gear. `traits` are added instead.

    A character's `attack` and `attack_left` are those of the weapons in hand. A list is emptied
    by `none`.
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
            message = _("This is over the maximum of {n:,}. Raise max_hp too.", n=stats.max_hp)
            raise InputError(message, "hp")
        return stats


def afflicted(stats: Stats, statuses: tuple[str, ...]) -> Stats:
    """With these statuses too. A zombie has no HP, like the fallen."""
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
