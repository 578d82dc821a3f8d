"""What the rules read. Records never change: `dataclasses.replace` gives a variant."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Final

from ransu.ff5.data.constants import NONE

FULL: Final = -1
"""Starting HP or MP that is the maximum, whatever that is."""

EVERY_SPELL: Final = -1
"""As a save's `known_spells`."""


class Record:
    """Lets a compiled, frozen dataclass be pickled, and so sent to another process."""

    def __reduce__(self) -> tuple[Any, ...]:
        record: Any = self
        return type(self), tuple(getattr(self, field.name) for field in fields(record))


@dataclass(frozen=True)
class Move(Record):
    """A formula with its parameters: a spell, a skill, an item's effect or a weapon's blow.

    `table` and `id` say where its name is listed. A `hit` of 128 or more never misses, and adding
    128 to a `duration` makes it ignore the target's level. `amount` is whichever plain number the
    formula needs: fixed damage, a change to a stat, a divisor or a price.
    """

    formula: str
    table: str = ""
    id: int = NONE
    aim: int = 0
    category: int = 0
    options: int = 0
    mp: int = 0
    hits: int = 1
    hit: int = 0
    power: int = 0
    multiplier: int = 0
    amount: int = 0
    sixteenths: int = 0
    chance: int = 0
    duration: int = 0
    element: int = 0
    status: int = 0
    cures: int = 0
    creature: int = 0
    absorb: int = 0
    immune: int = 0
    weak: int = 0


@dataclass(frozen=True)
class Weapon(Record):
    """A hand's weapon. At `chance` per cent it casts `spell` too, or does `command` instead."""

    blow: Move
    attack: int
    chance: int = 0
    spell: int = NONE
    command: int = NONE
    wonder_wand: bool = False
    use: int = NONE
    breaks: bool = False


@dataclass(frozen=True)
class Blade(Record):
    """A Spellblade enchantment. Its elements are listed by tier."""

    first: int = 0
    second: int = 0
    third: int = 0
    status: int = 0
    options: int = 0


@dataclass(frozen=True)
class CommandRule(Record):
    """A command's delay in ticks, what it sets, and its move if it has one of its own."""

    delay: int
    aim: int
    stance: int
    modifiers: int
    move: Move
    results: tuple[int, ...] = ()  # by roll, for the GBA release's random commands


@dataclass(frozen=True)
class ScriptOp(Record):
    """A test or an operation of a monster's script. `subject` is the selector's argument."""

    kind: str
    value: int = 0
    select: str = ""
    subject: int = 0
    attacks: tuple[int, ...] = ()


@dataclass(frozen=True)
class ScriptRule(Record):
    tests: tuple[ScriptOp, ...]
    steps: tuple[tuple[ScriptOp, ...], ...]


@dataclass(frozen=True)
class Stats(Record):
    """A character with gear on, or a monster. `hp`, `mp`, `status` and the row are at the start.

    `id` is the monster's or the character's. `attack`, `attack_left` and `multiplier` serve
    monsters' attacks and Goblin Punch. `spells` has a bit for each attack id that a confused
    character's abilities allow.
    """

    id: int = NONE
    level: int = 0
    max_hp: int = 0
    max_mp: int = 0
    hp: int = FULL
    mp: int = FULL
    status: int = 0
    back_row: bool = False
    strength: int = 0
    agility: int = 0
    vitality: int = 0
    magic: int = 0
    evade: int = 0
    defence: int = 0
    magic_evade: int = 0
    magic_defence: int = 0
    weight: int = 0
    attack: int = 0
    attack_left: int = 0
    multiplier: int = 0
    bonus_level: int = 0
    bonus_strength: int = 0
    bonus_agility: int = 0
    bonus_magic: int = 0
    absorb: int = 0
    immune: int = 0
    half: int = 0
    weak: int = 0
    boost: int = 0
    permanent: int = 0
    status_immune: int = 0
    cannot_evade: int = 0
    creature: int = 0
    traits: int = 0
    right: Weapon | None = None
    left: Weapon | None = None
    blade: Blade | None = None
    spells: int = 0
    caught: int = NONE
    specialty_modifiers: int = 0
    specialty_status: int = 0
    common_steal: int = NONE
    rare_steal: int = NONE
    common_drop: int = NONE
    rare_drop: int = NONE
    gil: int = 0
    control_attacks: tuple[int, ...] = ()
    release_attack: int = NONE
    turn_rules: tuple[ScriptRule, ...] = ()
    counter_rules: tuple[ScriptRule, ...] = ()

    def key(self) -> tuple[object, ...]:
        """Everything that a battle can change."""
        return (
            (self.level, self.max_hp, self.strength, self.agility, self.vitality, self.magic),
            (self.defence, self.magic_defence, self.attack, self.attack_left),
            (self.bonus_level, self.bonus_strength, self.bonus_agility, self.bonus_magic),
            (self.absorb, self.immune, self.weak, self.boost, self.creature),
            (self.permanent, self.status_immune, self.blade, self.caught),
            (self.right is None, self.left is None),
        )


@dataclass(frozen=True)
class Formation(Record):
    """`monsters` holds the ids for slots 4 to 11; those in `waiting` are not shown at first."""

    id: int = NONE
    monsters: tuple[int, ...] = ()
    waiting: int = 0
    flee_chance: int = 100
    traits: int = 0


@dataclass(frozen=True)
class Save(Record):
    """What the party brings to a battle besides itself.

    `inventory` holds (item, count) pairs in the menu's order, which decides an item's delay; a
    count of 0 is an empty place. With `inventory_full` there are no more places than those.
    `known_spells` has a bit for each attack id.
    """

    battle_speed: int = 1
    wait_mode: bool = False
    cursor_memory: bool = True
    background: int = 0
    gil: int = 0
    escapes: int = 0
    wand_uses: int = 0
    lamp_uses: int = 0
    event_bits: int = 0
    known_spells: int = 0
    inventory: tuple[tuple[int, int], ...] = ()
    inventory_full: bool = False

    def stock(self, item: int) -> int:
        return sum([count for held, count in self.inventory if held == item])

    def place_for(self, item: int) -> int:
        """Where the item is, or else where it would go. NONE if there is no room."""
        kinds = [held if count else NONE for held, count in self.inventory]
        for wanted in (item, NONE):
            if wanted in kinds:
                return kinds.index(wanted)
        return NONE if self.inventory_full else len(kinds)

    def key(self) -> tuple[object, ...]:
        """Everything that a battle can change."""
        return self.gil, self.wand_uses, self.lamp_uses, self.event_bits, self.inventory


@dataclass(frozen=True)
class Menu(Record):
    """A member's four lines of commands, of which a blank one is 0, and the line of the cursor.

    `spells` gives the line of each spell, and its place in that line's list. The place is NONE
    where the list's layout has not been measured. `greyed_by` are statuses that grey out a line.
    """

    lines: tuple[int, ...]
    spells: dict[int, tuple[int, int]]
    cursor: int = 0
    greyed_by: int = 0


@dataclass(frozen=True)
class Rulebook(Record):
    """The tables that an action looks things up in.

    `animals` and each background's `terrain` give the effect for every roll from 0 to 99, and
    `lamp` the attack for every number of earlier uses. `item_delays` is by place in the
    inventory. `unequip` takes a weapon away. `attack_frames` and `command_frames` are the least
    that the animation of a monster's attack, and of a member's command, can last.
    """

    attacks: dict[int, Move]
    effects: dict[int, Move]
    items: dict[int, Move]
    weapons: dict[int, Weapon]
    commands: dict[int, CommandRule]
    mixes: dict[tuple[int, int], int]
    animals: list[int]
    terrain: list[list[int]]
    lamp: list[int]
    item_delays: dict[int, int]
    attack_frames: dict[int, int]
    command_frames: dict[int, int]
    monster: Callable[[int], Stats]
    unequip: Callable[[Stats, int], Stats]
