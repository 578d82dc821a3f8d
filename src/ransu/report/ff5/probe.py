"""A party's actions, ranked as probes."""

from ransu.questions.ff5.probe import Probed, Ranked
from ransu.report.blocks import Cell, Column, Report, Table
from ransu.report.ff5.scenario import scenario_blocks
from ransu.report.numbers import span
from ransu.wording import Text, Wording, listed

_ = Wording("ff5_identify")

_ROWS_SHOWN = 15


def report(answer: Probed) -> Report:
    inputs: list[tuple[Text, Cell]] = [(_("Seen"), answer.seen)] if answer.seen else []
    blocks = scenario_blocks(answer.scenario, *inputs, (_("Candidates"), answer.candidates))
    return Report(_headline(answer), [*blocks, _table(answer)])


def _headline(answer: Probed) -> Text:
    if not answer.probes or answer.probes[0].worst == answer.candidates:
        if not answer.method.complete:
            return _("No probe was found before the search was cut short.")
        if answer.candidates == 1:
            return _("One candidate is left, so no probe is needed.")
        return _("None of this party's actions tells the candidates apart.")
    best = answer.probes[0]
    return _(
        "Best probe: {member}'s {action}. Of {n:,} candidates it leaves {expected:,.2f} on "
        "average, and {worst:,} at worst.",
        member=best.member,
        action=_action(best),
        n=answer.candidates,
        expected=best.expected,
        worst=best.worst,
    )


def _table(answer: Probed) -> Table:
    columns = [
        Column("member", _("Member")),
        Column("action", _("Action")),
        Column("expected", _("Expected")),
        Column("worst", _("Worst")),
        Column("certain", _("Leaves one")),
        Column("expected_if_all_hit", _("If all hit")),
        Column("draws", _("Draws")),
        Column("side_effects", _("Side effects")),
    ]
    rows: list[list[Cell]] = [
        [
            probe.member,
            _action(probe),
            probe.expected,
            probe.worst,
            probe.certain,
            probe.expected_if_all_hit,
            span(*probe.draws),
            _side_effects(probe),
        ]
        for probe in answer.probes
    ]
    telling = sum(probe.worst < answer.candidates for probe in answer.probes)
    return Table(_("Candidates left"), columns, rows, shown=min(telling, _ROWS_SHOWN))


def _action(probe: Ranked) -> Text:
    if probe.target is None:
        return probe.action
    return _("{action} on {target}", action=probe.action, target=probe.target)


def _side_effects(probe: Ranked) -> Text:
    effects = (
        (f"{probe.mp} MP", probe.mp),
        (_("changes table"), probe.changes_table),
        (_("may kill"), probe.may_kill),
        (_("may end the battle"), probe.ends_battle),
    )
    return listed(effect for effect, applies in effects if applies)
