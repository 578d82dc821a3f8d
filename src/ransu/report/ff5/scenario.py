"""A scenario, its endings and its loops, in words."""

from collections.abc import Iterator, Sequence

from ransu.ff5.scenario.file import HANDS_NAMES
from ransu.questions.ff5.scenario import Drift, Listed, Played
from ransu.report.blocks import Block, Cell, Column, Facts, Note
from ransu.wording import Capitalised, Text, Wording, listed

_ = Wording("ff5_battles")

_ENDINGS: dict[str, Text] = {
    "victory": _("victory"),
    "defeat": _("defeat"),
    "escaped": _("escape"),
    "ended": _("ended by the script"),
    "restarted": _("restarted by Return"),
    "unmodelled": _("beyond the known rules"),
    "loop": _("endless loop"),
    "plan_over": _("end of the plan"),
    "tick_limit": _("undecided at the tick limit"),
}


def ending_text(ending: str, scenario: Played) -> Text:
    return _ENDINGS.get(ending) or scenario.stops[ending]


def ending_column(ending: str, scenario: Played) -> Column:
    return Column(ending, Capitalised(ending_text(ending, scenario)))


def state_text(state: tuple[int, int]) -> str:
    return f"{state[0]},{state[1]}"


def scenario_blocks(scenario: Played, *more: tuple[Text, Cell]) -> Iterator[Block]:
    """The inputs that an answer used, and what the scenario says about itself."""
    rows: list[tuple[Text, Cell]] = [
        (_("Scenario"), scenario.name),
        (_("Formation"), _("{name} (id {id})", **vars(scenario.formation))),
        *((_("Slot {n}", n=member.slot), _member(member)) for member in scenario.party),
    ]
    if scenario.battle_speed:
        rows.append((_("Battle speed"), scenario.battle_speed))
    if scenario.battle_speed and (scenario.hands or scenario.wait_mode):
        rows.append((_("Battle mode"), _("Wait") if scenario.wait_mode else _("Active")))
    if scenario.battle_speed and scenario.hands:
        rows.append((_("Hands"), HANDS_NAMES[scenario.hands]))
    if scenario.battle_speed and scenario.input_delay:
        rows.append((_("Input delay"), scenario.input_delay))
    if scenario.max_ticks:
        rows.append((_("Tick limit"), scenario.max_ticks))
    yield Facts(None, [*rows, *more])
    if scenario.note:
        yield Note(scenario.note)


def drift_text(drift: Sequence[Drift]) -> Text:
    return listed(
        _("{unit} {amount:+,} {pool}", unit=each.unit, amount=amount, pool=pool)
        for each in drift
        for pool, amount in (("HP", each.hp), ("MP", each.mp))
        if amount
    )


def _member(member: Listed) -> Text:
    if not member.hp:
        return listed((member.name, *member.statuses))
    figures = _("{name}, {job}, level {level}, {hp:,} HP", **vars(member))
    return listed((figures, *member.statuses))
