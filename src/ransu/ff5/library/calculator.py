"""The calculator: the exact odds of one action, one theft, or one battle's drops."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from ransu.errors import warn
from ransu.ff5.calculator import damage, drops, steal
from ransu.ff5.calculator.damage import ActionCount, DamageOdds
from ransu.ff5.calculator.matchup import (
    Background,
    Matchup,
    Side,
    StanceName,
    TargetCount,
    UseCount,
)
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.gba import Figures, Version
from ransu.ff5.notation.monster import Monster
from ransu.ff5.notation.overrides import Byte, Overrides, checked

__all__ = ["Character", "Monster", "Overrides", "damage_odds", "drop_odds", "steal_odds"]


P = ParamSpec("P")
R = TypeVar("R")


def _warning_of_shared_names(function: Callable[P, R]) -> Callable[P, R]:
    """Some names, such as Garula, belong to more than one monster or formation."""
    parameters = signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        result = function(*args, **kwargs)
        for key, given in parameters.bind(*args, **kwargs).arguments.items():
            name = given.name if isinstance(given, Monster) else given
            if isinstance(name, str) and key in ("attacker", "target", "monster", "formation"):
                index = names.formations() if key == "formation" else gba.monsters()
                warn([index.namesakes(name)])
        return result

    return call


drop_odds = _warning_of_shared_names(drops.drop_odds)
steal_odds = _warning_of_shared_names(steal.steal_odds)


@_warning_of_shared_names
def damage_odds(
    attacker: Character | Monster | str,
    target: Character | Monster | str,
    command: str = "Fight",
    *,
    actions: int | None = None,
    spread: bool = False,
    targets: int = 1,
    target_stance: StanceName | None = None,
    escapes: int | None = None,
    background: int | None = None,
    uses: int = 0,
    version: Version = "sfc",
    figures: Mapping[str, int | str] | None = None,
) -> DamageOdds:
    """The exact odds of `attacker` using `command` on `target`. A bare name is a monster's.

    `command` is a command, a spell, an item or one result of a random command: "Firaga", "Throw
    Shuriken", "Sword Dance". An ability that it needs is put in a free slot, if there is one. For
    a command on oneself, give the same character twice.

    The chance of a kill is followed for `actions` repeats (1 to 99), or else until it reaches 99%.
    `spread` casts a spell on a whole side, and `targets` is how many like the target stand there;
    the odds are for the first. `escapes` is for the Chicken Knife and Brave Blade, `background`
    for Terrain, and `uses` for the Wonder Wand and Magic Lamp. `figures` are those that a GBA
    command asks for.

    Raises InputError for an unknown name, a number out of range, or an action that the game would
    not allow.
    """
    is_self = isinstance(attacker, Character) and target == attacker
    matchup = Matchup(
        attacker=_side(attacker),
        target=Side(None) if is_self else _side(target),
        command=checked("command", command, str),
        spread=spread,
        targets=checked("targets", targets, TargetCount),
        target_stance=checked("target_stance", target_stance, StanceName | None),
        escapes=checked("escapes", escapes, Byte | None),
        background=checked("background", background, Background | None),
        uses=checked("uses", uses, UseCount),
        version=checked("version", version, Version),
        figures=checked("figures", figures or {}, Figures),
    )
    return damage.damage_odds(matchup, checked("actions", actions, ActionCount | None))


def _side(unit: Character | Monster | str) -> Side:
    if isinstance(unit, Character):
        return Side(unit)
    monster = unit if isinstance(unit, Monster) else Monster(unit)
    return Side(monster.name, monster.row, monster.statuses, monster.set)
