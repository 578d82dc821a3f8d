"""What the questions that start from a player's notes share: their options and assumptions."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from ransu.catalogue.structure import Between
from ransu.ff5.identify.candidates import Identification
from ransu.ff5.identify.fits import USUAL_SECONDS
from ransu.ff5.identify.matching import USUAL_GAP, Gap
from ransu.ff5.identify.search import StateSearch
from ransu.ff5.identify.settings import SearchSettings
from ransu.ff5.questions.scenario import FightRequest, ScenarioSummary, assumptions_of
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.lines import span_text
from ransu.ff5.survey.starts import Table
from ransu.forms.answer import Assumption
from ransu.forms.request import option
from ransu.i18n import Text, Wording

_ = Wording("ff5_identify")


@dataclass(frozen=True, kw_only=True)
class NotesRequest(FightRequest):
    tables: tuple[Table, ...] = option(
        _("Tables"),
        _(
            "Search only these RNG tables (0-127), which is much quicker. Each save uses only a "
            "few, and `identify` lists them after several attempts."
        ),
        default=(),
    )
    held: bool = option(
        _("Button held"),
        _(
            "You held A down through every menu: the same as --hands held. If you also give a "
            "range for --input-delay, every menu is taken to have had the same delay."
        ),
        default=False,
        rare=True,
    )
    multiplier: str | None = option(
        _("Multiplier"),
        _(
            "If you do not know the member's stats, the damage multipliers to try: unknown, or a "
            "range such as 40-90. Only for a scenario with `bare = true`."
        ),
        default=None,
        rare=True,
    )
    gap: Gap = option(
        _("Longest gap"),
        _(
            "The most actions in a row that your notes may leave out, such as where you wrote "
            "three dots (...)."
        ),
        default=USUAL_GAP,
        rare=True,
    )
    all_noted: bool | None = option(
        _("Every action noted"),
        _(
            "Your notes have every action of both sides, and every number from the party's "
            "actions. This makes the search far quicker. It is assumed if the notes say who did "
            'what, as in "Faris Attack 98".'
        ),
        default=None,
        rare=True,
    )
    seconds: Annotated[int, Between(1, 86_400)] = option(
        _("Time limit"),
        _("Stop searching after this many seconds, and show what was found so far."),
        default=USUAL_SECONDS,
        rare=True,
    )

    def search_settings(self) -> SearchSettings:
        given = {key.name: getattr(self, key.name) for key in fields(SearchSettings)}
        return SearchSettings(**given)

    def search(self, *, for_a_plan: bool = False) -> StateSearch:
        return self.search_settings().search(self.setup(), for_a_plan=for_a_plan)

    def settings(self) -> dict[str, Any]:
        return self.search_settings().overrides(self._as_written)

    def played(self, setup: Setup) -> ScenarioSummary:
        played = replace(ScenarioSummary.of(self.scenario.name, setup), max_ticks=None)
        return replace(played, battle_speed=None) if setup.scenario.bare else played


def assumed(found: Identification) -> Iterator[Assumption]:
    def rule(key: str, about: Text, value: int | str | None = None, flag: str = "") -> Assumption:
        return Assumption(key, "rule", about, value, flag or None)

    search, notes = found.search, found.notes
    setup, style = search.setup, replace(search, all_noted=found.fits.all_noted).style(notes)
    if setup.scenario.bare:
        about = _(
            "Each action starts from the HP and statuses that the scenario gives, and your notes "
            "include its misses. Any amount of random numbers may be drawn between two actions, "
            "but the RNG table stays the same."
        )
        yield rule("bare_actions", about)
        return
    if style.all_noted:
        about = _(
            "Every action of both sides is noted, except at a gap (...). If your notes have any "
            "numbers, a member's action without one is taken to have shown no number. Write ? for "
            "a number that you missed."
        )
        yield rule("notes", about, None, "--no-all-noted")
    elif style.by_name:
        about = _("Every action that the monsters show is noted, except at a gap (...).")
        yield rule("notes", about)
    elif notes:
        yield rule(
            "notes",
            _(
                "Whichever side your notes begin with, the party or the monsters, they are "
                "assumed to include every action of that side, except at a gap (...)."
            ),
        )
    if any(entry.after_gap for entry in notes):
        about = _("A gap is at most {n} actions long.", n=search.gap)
        yield rule("gap", about, search.gap, "--gap")
    for assumption in assumptions_of(setup):
        if assumption.key == "monster_rows":
            about = _(
                "Each monster was tried in the front row and in the back. Until a "
                "number shows which "
                "is right, it is taken to stand in front."
            )
            yield rule(assumption.key, about, None, assumption.replace or "")
        elif assumption.key == "input_delay" and len(setup.hands.exact) > 1:
            yield rule(assumption.key, _delays(search), assumption.value, "--input-delay")
        else:
            yield assumption


def _delays(search: StateSearch) -> Text:
    delays = span_text(search.setup.hands.exact)
    if search.same_delay:
        return _(
            "Every command is assumed to have had the same delay after its menu opened. "
            "Delays tried, in ticks: {delays}.",
            delays=delays,
        )
    return _("Each command was entered {delays} ticks after its menu opened.", delays=delays)
