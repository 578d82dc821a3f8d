"""What changes during a fight, as a player describes it and as the solvers keep it."""

from dataclasses import dataclass, fields
from enum import IntEnum, StrEnum
from typing import Annotated, Any, NamedTuple, TypeAlias

from ransu.catalogue.structure import Between, structure
from ransu.dq1.data.corrections import MOST_IN_A_ROTATION, Hp, Points
from ransu.dq1.data.tables import Move
from ransu.errors import InputError, within
from ransu.i18n import Wording

_ = Wording("dq1")

Tries: TypeAlias = Annotated[int, Between(0, 3)]
RoundNumber: TypeAlias = Annotated[int, Between(1, MOST_IN_A_ROTATION)]


class Ending(StrEnum):
    WIN = "win"
    LOSE = "lose"
    MONSTER_FLED = "monster_fled"
    HERO_FLED = "hero_fled"
    ENDLESS = "endless"


class Goal(StrEnum):
    WIN = "win"
    SURVIVE = "survive"

    def is_met_by(self, ending: Ending) -> bool:
        return ending == Ending.WIN if self == Goal.WIN else ending != Ending.LOSE


class Opening(IntEnum):
    """Whose free round this is."""

    NONE = 0
    HERO = 1
    MONSTER = 2


class FightState(NamedTuple):
    """All but the two HP values and the hero's supplies.

    A sleeper's field counts its next try at waking, from 1. `phase` indexes the rotation.
    """

    opening: Opening = Opening.NONE
    monster_mp: int = 0
    escapes: int = 0
    monster_sealed: bool = False
    sealed: bool = False
    monster_asleep: int = 0
    asleep: int = 0
    phase: int = 0

    @property
    def hero_chooses(self) -> bool:
        return not self.asleep and self.opening != Opening.MONSTER


class Supplies(NamedTuple):
    """What the hero can use up. It carries over from one fight to the next."""

    mp: int = 0
    herbs: int = 0
    torches: int = 0
    holy_water: int = 0

    def cover(self, move: Move) -> bool:
        return self.mp >= move.mp and (not move.stock or getattr(self, move.stock) > 0)

    def after(self, move: Move) -> "Supplies":
        if move.stock:
            return self._replace(**{move.stock: getattr(self, move.stock) - 1})
        return self._replace(mp=self.mp - move.mp) if move.mp else self


def allows(supplies: Supplies, state: FightState, move: Move) -> bool:
    return supplies.cover(move) and not (move.mp and state.sealed)


class RoundState(NamedTuple):
    """The start of a round. `fight` counts from 0, and `so_far` is how the earlier ones ended."""

    fight: int
    so_far: Ending
    supplies: Supplies
    state: FightState

    def verdict(self, ending: Ending) -> Ending:
        """How things stand if this fight ends so. Only winning every fight is a win."""
        return ending if ending == Ending.LOSE or self.so_far == Ending.WIN else self.so_far


def check_fields(record: Any, **kinds: Any) -> None:
    """Checks and converts a dataclass's fields as the command does. `kinds` replace their types."""
    for field in fields(record):
        if (value := getattr(record, field.name)) is not field.default:
            with within(field.name):
                vars(record)[field.name] = structure(value, kinds.get(field.name, field.type))


@dataclass(frozen=True, kw_only=True)
class Situation:
    """How things stand in the first fight. HP and MP that are not given are full, or rolled.

    `asleep` and `monster_asleep` are the try at waking that comes next: 1, 2, or 3 for any later
    one. `escapes` counts failed tries at fleeing, and `round` is the next in a monster's rotation.

    Anything but `monster_hp` means that the fight is under way, so nobody gets a free round.
    With `fresh`, the hero starts a new fight with his current HP and MP instead.
    """

    current_hp: Hp | None = None
    current_mp: Points | None = None
    monster_hp: Hp | None = None
    monster_mp: Points | None = None
    escapes: Tries = 0
    monster_sealed: bool = False
    sealed: bool = False
    monster_asleep: Tries = 0
    asleep: Tries = 0
    round: RoundNumber | None = None
    fresh: bool = False

    def __post_init__(self) -> None:
        check_fields(self)
        if self.fresh and state_in(self, 0):
            raise InputError(
                _(
                    "With --fresh the fight has not begun, so you can lower only the hero's HP and "
                    "MP. Remove sleep, Stopspell and any other mid-fight setting, or leave out "
                    "--fresh."
                ),
                "fresh",
            )


def state_in(now: Situation, full_mp: int) -> FightState | None:
    """The state against a monster that has `full_mp` at most. None if the fight is yet to begin."""
    state = FightState(
        escapes=now.escapes,
        monster_sealed=now.monster_sealed,
        sealed=now.sealed,
        monster_asleep=now.monster_asleep,
        asleep=now.asleep,
        phase=(now.round or 1) - 1,
    )
    spent = (now.current_hp, now.current_mp) != (None, None) and not now.fresh
    if not (spent or state != FightState() or now.round or now.monster_mp is not None):
        return None
    mp = full_mp if now.monster_mp is None else now.monster_mp
    return state._replace(monster_mp=0 if now.monster_sealed else mp)
