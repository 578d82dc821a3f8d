"""The saved log of a tracked fight."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Self

from ransu.catalogue.documents import MOST_BYTES, Document
from ransu.catalogue.structure import PROSE, Between, structure
from ransu.errors import InputError, blaming
from ransu.ff5.identify.matching import USUAL_GAP, Gap
from ransu.ff5.plan.saved import MOST_STEPS, SavedStep
from ransu.ff5.scenario.file import HandsName, ScenarioFile
from ransu.ff5.scenario.formats import read_json
from ransu.ff5.scenario.limits import check_length
from ransu.ff5.survey.starts import Table
from ransu.i18n import Wording

_ = Wording("ff5_identify")

FORMAT = 2
MOST_LEGS = 100

# JSON leaves these as they are, and a file's reader takes them for the ends of lines.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of the same names, kept so that a log means the same when it is resumed."""

    hands: HandsName | None = None
    input_delay: str | None = None
    battle_speed: Annotated[int, Between(1, 6)] | None = None
    wait_mode: bool | None = None
    tables: tuple[Table, ...] = ()
    held: bool = False
    multiplier: str | None = None
    gap: Gap = USUAL_GAP
    all_noted: bool | None = None

    def changed(self, given: Mapping[str, Any]) -> Self:
        """Hands take the place of an input delay, and the other way round."""
        cleared: dict[str, Any] = {}
        if "hands" in given:
            cleared = {"input_delay": None, "held": False}
        elif "input_delay" in given or "held" in given:
            cleared = {"hands": None}
        return replace(self, **{**cleared, **given})


@dataclass(frozen=True, kw_only=True)
class LogSegment:
    """The entries made while following one `plan`, or else the scenario's own commands."""

    plan: tuple[SavedStep, ...] | None = None
    seen: tuple[Annotated[str, PROSE], ...] = ()


@dataclass(frozen=True, kw_only=True)
class TrackLog:
    format: int = FORMAT
    scenario: str
    settings: Settings = Settings()
    legs: tuple[LogSegment, ...] = (LogSegment(),)

    @staticmethod
    def read(document: Document) -> "TrackLog":
        stranger = _("This is not a log of `ff5 track`.")
        with document.at():
            raw = read_json(document.text, FORMAT, stranger)
            if "legs" not in raw:
                raise InputError(stranger)
            log = structure(raw, TrackLog)
            if not 0 < len(log.legs) <= MOST_LEGS or log.legs[0].plan is not None:
                message = _("A log has 1 to {n} legs, and the first has no plan.", n=MOST_LEGS)
                raise InputError(message, "legs")
            with blaming("legs"):
                check_length([step for leg in log.legs for step in leg.plan or ()], MOST_STEPS)
        return log

    def up_to_date(self, scenario: ScenarioFile) -> Self:
        """Format 1 knew no hands: its fight had the scenario's input delay, or else 1."""
        if self.format == FORMAT:
            return self
        settings = self.settings
        if settings.input_delay is None and settings.hands is None:
            settings = replace(settings, input_delay=str(scenario.input_delay or 1))
        return replace(self, format=FORMAT, settings=settings)

    def text(self) -> str:
        text = json.dumps(asdict(self), ensure_ascii=False, indent=2) + "\n"
        return text.translate(_LINE_BREAKS)

    def with_entry(self, entry: str) -> Self:
        *earlier, last = self.legs
        return self._with_legs(*earlier, replace(last, seen=(*last.seen, entry)))

    def with_plan(self, plan: tuple[SavedStep, ...] | None) -> Self:
        """Starts a new leg, in place of one that has no entry yet."""
        kept = self.legs if self.legs[-1].seen else self.legs[:-1] or self.legs
        return self._with_legs(*kept, LogSegment(plan=plan))

    def undone(self) -> Self:
        """Without the last entry, and any plan that it led to."""
        for n, leg in reversed(list(enumerate(self.legs))):
            if leg.seen:
                return replace(self, legs=(*self.legs[:n], replace(leg, seen=leg.seen[:-1])))
        raise InputError(_("There is nothing to undo."), "undo")

    def _with_legs(self, *legs: LogSegment) -> Self:
        """It never grows into a log that could not be opened again."""
        log = replace(self, legs=legs)
        steps = sum(len(leg.plan or ()) for leg in legs)
        size = len(log.text().replace("\n", "\r\n").encode())
        if len(legs) > MOST_LEGS or steps > MOST_STEPS or size > MOST_BYTES:
            raise InputError(_("The log is full. Start a new one."), "log")
        return log
