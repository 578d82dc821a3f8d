"""What a player says about how a fight was played and noted, and the search that follows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeAlias

from ransu.catalogue.spelling import fold
from ransu.catalogue.structure import Between, as_list, structure
from ransu.errors import InputError, blaming
from ransu.ff5.engine.battle.hands import HELD
from ransu.ff5.identify.matching import USUAL_GAP, Gap
from ransu.ff5.identify.search import StateSearch
from ransu.ff5.notation.overrides import checked
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import HandsName
from ransu.ff5.scenario.lines import read_span
from ransu.ff5.survey.starts import Table, states_within
from ransu.i18n import Wording

_ = Wording("ff5_identify")

Seconds: TypeAlias = Annotated[float, Between(0.1, 86_400)]

_MULTIPLIERS = range(1, 1_000)
_UNKNOWN = ("?", "unknown", "不明")


@dataclass(frozen=True, kw_only=True)
class SearchSettings:
    """The options of the same names. A log keeps them, so that it means the same when resumed."""

    hands: HandsName | None = None
    input_delay: str | None = None
    battle_speed: Annotated[int, Between(1, 6)] | None = None
    wait_mode: bool | None = None
    tables: tuple[Table, ...] = ()
    held: bool = False
    multiplier: str | None = None
    gap: Gap = USUAL_GAP
    all_noted: bool | None = None

    @classmethod
    def for_tables(cls, tables: Iterable[int]) -> Self:
        """Checks a program's argument, as the command's is checked."""
        return structure({"tables": as_list(tables)}, cls)

    def overrides(self, setup: Setup) -> dict[str, Any]:
        """The keys of the scenario to replace.

        `held` is a name for the hands, unless there is a range of exact delays to hold to.
        """
        if self.held and self.hands not in (None, HELD.name):
            raise InputError(_("Give --held or --hands, but not both."), "held")
        keys = ("hands", "input_delay", "battle_speed", "wait_mode")
        given = {key: value for key in keys if (value := getattr(self, key)) is not None}
        exact = self.input_delay is not None or len(setup.hands.exact) > 1
        return given | ({"hands": HELD.name} if self.held and not exact else {})

    def search(self, setup: Setup, *, for_a_plan: bool = False) -> StateSearch:
        """`setup` already has the `overrides`. A plan for a loop needs the button to be held."""
        held = self.held or (for_a_plan and bool(setup.scenario.goal.loop))
        starts = states_within(self.tables)
        return StateSearch(setup, held, self._multipliers(), starts, self.gap, self.all_noted)

    def _multipliers(self) -> range | None:
        if self.multiplier is None:
            return None
        if fold(self.multiplier) in _UNKNOWN:
            return _MULTIPLIERS
        with blaming("multiplier"):
            return read_span(self.multiplier, _MULTIPLIERS[0], _MULTIPLIERS[-1])


def checked_seconds(seconds: float) -> float:
    return float(checked("seconds", seconds, Seconds))
