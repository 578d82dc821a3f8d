"""What the questions that start from a player's notes share: their options and assumptions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from ransu.catalogue.spelling import fold
from ransu.catalogue.structure import Between
from ransu.errors import InputError, blaming
from ransu.ff5.engine.battle.hands import HELD
from ransu.ff5.identify.fits import USUAL_SECONDS, Fits
from ransu.ff5.identify.matching import USUAL_GAP, Gap
from ransu.ff5.identify.notes import Clue
from ransu.ff5.identify.search import StateSearch
from ransu.ff5.questions.scenario import FightRequest, ScenarioSummary, assumptions_of
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.lines import read_span, span_text
from ransu.ff5.survey.starts import Table, states_within
from ransu.forms.answer import Assumption
from ransu.forms.request import option
from ransu.i18n import Text, Wording

_ = Wording("ff5_identify")

_MULTIPLIERS = range(1, 1_000)
_UNKNOWN = ("?", "unknown", "不明")


@dataclass(frozen=True, kw_only=True)
class NotesRequest(FightRequest):
    tables: tuple[Table, ...] = option(
        _("Tables"), _("Only these, if you know your save's. It is much quicker."), default=()
    )
    held: bool = option(
        _("Button held"),
        _("The same as --hands held. With an --input-delay range, all menus had one same delay."),
        default=False,
        rare=True,
    )
    multiplier: str | None = option(
        _("Multiplier"),
        _("For bare actions, where the stats are not known: unknown, or a range such as 40-90."),
        default=None,
        rare=True,
    )
    gap: Gap = option(
        _("Longest gap"), _("The most actions in a row not noted."), default=USUAL_GAP, rare=True
    )
    all_noted: bool | None = option(
        _("Every action noted"),
        _(
            "The notes have every action of both sides, and every number that the party's showed. "
            'By default, notes such as "Faris Attack 98" are read so. It is far quicker.'
        ),
        default=None,
        rare=True,
    )
    seconds: Annotated[int, Between(1, 86_400)] = option(
        _("Time limit"), _("In seconds."), default=USUAL_SECONDS, rare=True
    )

    def inquiry(self) -> StateSearch:
        starts = states_within(self.tables)
        setup, multipliers = self.setup(), self._multipliers()
        return StateSearch(setup, self.held, multipliers, starts, self.gap, self.all_noted)

    def settings(self) -> dict[str, Any]:
        """`held` is a name for the hands, unless there is a range of exact delays to hold to."""
        if self.held and self.hands not in (None, HELD.name):
            raise InputError(_("Give --held or --hands, but not both."), "held")
        exact = self.input_delay is not None or len(self._as_written.hands.exact) > 1
        return super().settings() | ({"hands": HELD.name} if self.held and not exact else {})

    def played(self, setup: Setup) -> ScenarioSummary:
        played = replace(ScenarioSummary.of(self.scenario.name, setup), max_ticks=None)
        return replace(played, battle_speed=None) if setup.scenario.bare else played

    def _multipliers(self) -> range | None:
        if self.multiplier is None:
            return None
        if fold(self.multiplier) in _UNKNOWN:
            return _MULTIPLIERS
        with blaming("multiplier"):
            return read_span(self.multiplier, _MULTIPLIERS[0], _MULTIPLIERS[-1])


def assumed(inquiry: StateSearch, clues: Sequence[Clue], finding: Fits) -> Iterator[Assumption]:
    def rule(key: str, about: Text, value: int | str | None = None, flag: str = "") -> Assumption:
        return Assumption(key, "rule", about, value, flag or None)

    setup, habit = inquiry.setup, replace(inquiry, all_noted=finding.thorough).habit(clues)
    if setup.scenario.bare:
        about = _(
            "Each action is made on the scenario as it is set up, and its misses are noted. Any "
            "number of draws may come between two, but none that changes the table."
        )
        yield rule("bare_actions", about)
        return
    if habit.thorough:
        about = _(
            "Every action of both sides is noted, except at a gap (...). If any number is noted, a "
            "member's action that has none showed none: put ? for one that you missed."
        )
        yield rule("notes", about, None, "--no-all-noted")
    elif habit.by_name:
        about = _("Every action that the monsters show is noted, except at a gap (...).")
        yield rule("notes", about)
    elif clues:
        yield rule(
            "notes", _("Nothing of the side noted first is left out, except at a gap (...).")
        )
    if any(clue.after_gap for clue in clues):
        about = _("A gap is at most {n} actions long.", n=inquiry.gap)
        yield rule("gap", about, inquiry.gap, "--gap")
    for assumption in assumptions_of(setup):
        if assumption.key == "monster_rows":
            about = _("Both rows were tried. A row that has not shown yet is taken as the front.")
            yield rule(assumption.key, about, None, assumption.replace or "")
        elif assumption.key == "input_delay" and len(setup.hands.exact) > 1:
            yield rule(assumption.key, _delays(inquiry), assumption.value, "--input-delay")
        else:
            yield assumption


def _delays(inquiry: StateSearch) -> Text:
    delays = span_text(inquiry.setup.hands.exact)
    if inquiry.same_delay:
        return _("Every menu was answered after one same delay, of {delays} ticks.", delays=delays)
    return _("Each menu was answered after {delays} ticks.", delays=delays)
