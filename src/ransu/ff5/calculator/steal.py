"""The odds of stealing, with and without the Thief's Gloves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from ransu.catalogue.names import Named
from ransu.chance import Distribution, Probability
from ransu.drops import battles_for
from ransu.errors import InputError, blaming
from ransu.ff5.calculator.action_odds import ActionOdds, field_of
from ransu.ff5.calculator.assumptions import EVEN_STATES, Assumed, about_monster, about_version
from ransu.ff5.calculator.odds import true_odds
from ransu.ff5.data.constants import FIRST_MONSTER, NONE, CommandId
from ransu.ff5.data.records import Formation, Save, Stats
from ransu.ff5.data.tables import rulebook
from ransu.ff5.engine.actions.order import Order
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.gba import Version
from ransu.ff5.notation.overrides import checked
from ransu.i18n import Wording
from ransu.results import Result, Row, flat

_ = Wording("ff5_calculator")

StealCommand: TypeAlias = Literal["steal", "mug", "fight"]
Advice: TypeAlias = Literal["gloves_on", "gloves_off"]

_COMMANDS = {"steal": CommandId.STEAL, "mug": CommandId.MUG, "fight": CommandId.FIGHT}
# A monster's common and rare items may be the same, so these ids stand in for them.
_COMMON, _RARE = 0, 1


@dataclass(frozen=True)
class PerTry:
    fail: Probability
    common: Probability
    rare: Probability


@dataclass(frozen=True)
class Taken:
    common: Probability
    rare: Probability


@dataclass(frozen=True, kw_only=True)
class Thefts:
    """The odds with the gloves either on or off. A figure is None where the item never comes.

    `until_taken` is which item it is, once something is stolen, and `tries` is the mean number of
    tries until then. A monster can be robbed only once, so the rare item takes `battles_for_rare`
    battles or Returns on average, and `tries_for_rare` tries. `battles[90]` is how many battles
    give a 90% chance of it; 50 and 99 are there too.
    """

    gloves: bool
    per_try: PerTry
    until_taken: Taken | None
    tries: float | None
    tries_for_rare: float | None
    battles_for_rare: float | None
    battles: dict[int, int | None]


@dataclass(frozen=True, kw_only=True)
class StealFigures(Thefts):
    """What the library's result shares with the command's answer."""

    version: Version
    monster: Named
    command: Named
    common_item: Named | None
    rare_item: Named | None
    other: Thefts
    advice: Advice | None


@dataclass(frozen=True, kw_only=True)
class StealOdds(StealFigures, Result):
    """The exact odds of stealing from one monster.

    `other` has the same figures with the gloves the other way, and `advice` says which way is
    quicker, or is None if nothing can be stolen. `assumptions` says what was taken for granted.
    """

    assumptions: Assumed

    def rows(self) -> list[Row]:
        """One without the gloves, and one with them."""
        columns = ("gloves", "per_try", "tries", "tries_for_rare", "battles_for_rare")
        return [
            {key: cell for name in columns for key, cell in flat(getattr(way, name), name).items()}
            for way in sorted((self, self.other), key=lambda way: way.gloves)
        ]


def steal_odds(
    monster: str,
    *,
    gloves: bool = False,
    command: StealCommand = "steal",
    weapons: Sequence[str] = (),
    level: int = 50,
    full_inventory: bool = False,
    version: Version = "sfc",
) -> StealOdds:
    """The exact odds of stealing from `monster`, with or without the Thief's `gloves`.

    "fight" steals only with the Thief Knife, which is then the weapon if none is given. Mug rolls
    for its `weapons` before the theft, which can change the odds. A `full_inventory` already holds
    the rare item and has no room for a new kind. Raises InputError for an unknown name or value.
    """
    command, version = (
        checked("command", command, StealCommand),
        checked("version", version, Version),
    )
    weapons = checked("weapon", weapons or (), tuple[str, ...])
    weapons = weapons or (("Thief Knife",) if command == "fight" else ("Knife",))
    with blaming("monster"):
        victim = gba.find_monster(monster, version)
    thief = Character(level=level, abilities=("Dual-Wield",))
    bare, gloved = (
        _thefts(_theft(thief, gear, _COMMANDS[command], victim, full_inventory), worn)
        for worn, gear in ((False, weapons), (True, (*weapons, "Thief's Gloves")))
    )
    varied = _(
        "Your timing varies from try to try, so one try's result says nothing about the next."
    )
    assumed = EVEN_STATES | {"varied_timing": varied}
    return StealOdds(
        **vars(gloved if gloves else bare),
        version=version,
        monster=Named.of(gba.monsters()[victim.id]),
        command=Named.of(names.commands()[_COMMANDS[command]]),
        common_item=_item(victim.common_steal),
        rare_item=_item(victim.rare_steal),
        other=bare if gloves else gloved,
        advice=_advice(bare, gloved, victim.common_steal == victim.rare_steal),
        assumptions=assumed | about_monster(victim) | about_version(version),
    )


def _theft(
    thief: Character, gear: Sequence[str], command: int, victim: Stats, full_inventory: bool
) -> ActionOdds:
    try:
        stats = replace(thief, gear=tuple(gear)).stats()
    except InputError as error:
        raise InputError(error.message, "weapon") from None
    common, rare = victim.common_steal, victim.rare_steal
    marked = replace(
        victim,
        common_steal=NONE if common == NONE else _COMMON,
        rare_steal=NONE if rare == NONE else _RARE,
    )
    held = ((_RARE, 1), (_COMMON, 1)) if common == rare else ((_RARE, 1),)
    save = Save(inventory=held, inventory_full=full_inventory)
    field = field_of(rulebook(), {0: stats, FIRST_MONSTER: marked}, Formation(), save)
    return ActionOdds(field, 0, Order(command, 1 << FIRST_MONSTER), FIRST_MONSTER)


def _thefts(theft: ActionOdds, gloves: bool) -> Thefts:
    odds = true_odds(lambda dice: theft.play(dice).field.units[FIRST_MONSTER].stolen)
    taken = Distribution({item: n for item, n in odds.weights.items() if item != NONE})
    return Thefts(
        gloves=gloves,
        per_try=PerTry(odds[NONE], odds[_COMMON], odds[_RARE]),
        until_taken=Taken(taken[_COMMON], taken[_RARE]) if taken else None,
        tries=odds.total / taken.total if taken else None,
        tries_for_rare=_mean_wait(odds[_RARE]),
        battles_for_rare=_mean_wait(taken[_RARE]),
        battles=battles_for(taken[_RARE]),
    )


def _item(id: int) -> Named | None:
    return None if id == NONE else Named.of(gba.items()[id])


def _mean_wait(chance: Probability) -> float | None:
    return 1 / chance.p if chance.p else None


def _advice(bare: Thefts, gloved: Thefts, alike: bool) -> Advice | None:
    """Fewer battles for the rare item come first; then fewer tries."""
    if not gloved.tries:
        return None
    if not alike and bare.battles_for_rare and gloved.battles_for_rare:
        return "gloves_off" if bare.battles_for_rare < gloved.battles_for_rare else "gloves_on"
    return "gloves_on"
