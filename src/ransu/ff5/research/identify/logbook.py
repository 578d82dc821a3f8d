"""The saved log of a tracked fight."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Self

from ransu.catalogue.documents import Document
from ransu.catalogue.structure import PROSE, Between, structure
from ransu.errors import InputError
from ransu.ff5.research.identify.matching import USUAL_GAP
from ransu.ff5.research.planning.saved import SavedStep
from ransu.ff5.research.stream import TABLES
from ransu.wording import Wording

_ = Wording("ff5_identify")

FORMAT = 1
MOST_LEGS = 100


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of the same names, kept so that a log means the same when it is resumed."""

    input_delay: str | None = None
    battle_speed: Annotated[int, Between(1, 6)] | None = None
    tables: tuple[Annotated[int, Between(0, TABLES - 1)], ...] = ()
    held: bool = False
    multiplier: str | None = None
    gap: Annotated[int, Between(1, 500)] = USUAL_GAP


@dataclass(frozen=True, kw_only=True)
class Leg:
    """The entries made while following one `plan`, or else the scenario's own commands."""

    plan: tuple[SavedStep, ...] | None = None
    seen: tuple[Annotated[str, PROSE], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Logbook:
    format: int = FORMAT
    scenario: str
    settings: Settings = Settings()
    legs: tuple[Leg, ...] = (Leg(),)

    @staticmethod
    def read(document: Document) -> "Logbook":
        try:
            raw = json.loads(document.text)
        except (ValueError, RecursionError):
            raw = None
        with document.at():
            if not isinstance(raw, dict) or raw.get("format") != FORMAT or "legs" not in raw:
                raise InputError(_("This is not a log of `ff5 track` in format {n}.", n=FORMAT))
            log = structure(raw, Logbook)
            if not 0 < len(log.legs) <= MOST_LEGS or log.legs[0].plan is not None:
                message = _("A log has 1 to {n} legs, and the first has no plan.", n=MOST_LEGS)
                raise InputError(message, "legs")
        return log

    def text(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, indent=2) + "\n"

    def with_entry(self, entry: str) -> Self:
        *earlier, last = self.legs
        return replace(self, legs=(*earlier, replace(last, seen=(*last.seen, entry))))

    def with_plan(self, plan: tuple[SavedStep, ...] | None) -> Self:
        """Starts a new leg, in place of one that has no entry yet."""
        kept = self.legs if self.legs[-1].seen else self.legs[:-1] or self.legs
        if len(kept) == MOST_LEGS:
            raise InputError(_("The log is full. Start a new one."), "log")
        return replace(self, legs=(*kept, Leg(plan=plan)))

    def undone(self) -> Self:
        """Without the last entry, and any plan that it led to."""
        for n, leg in reversed(list(enumerate(self.legs))):
            if leg.seen:
                return replace(self, legs=(*self.legs[:n], replace(leg, seen=leg.seen[:-1])))
        raise InputError(_("There is nothing to undo."), "undo")
