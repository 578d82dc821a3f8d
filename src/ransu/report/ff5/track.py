"""Where a tracked fight stands, and what to do next."""

from collections.abc import Iterator

from ransu.ff5.research.identify.lexicon import menu_name
from ransu.questions.ff5.track import Tracked
from ransu.report.blocks import Block, Facts, Note, Report
from ransu.report.ff5 import plan
from ransu.report.ff5.candidates import (
    conflict_blocks,
    left_blocks,
    left_table,
    outcome_text,
    watch_text,
)
from ransu.report.ff5.scenario import scenario_blocks
from ransu.wording import Text, Wording, sentences

_ = Wording("ff5_identify")

_ROWS_IN_BRIEF = 6


def report(answer: Tracked) -> Report:
    inputs = scenario_blocks(answer.scenario, (_("Seen"), answer.seen or None))
    blocks = [*inputs, *_standing(answer), *_sheet(answer), Note(advice(answer))]
    return Report(_headline(answer), blocks, data=left_table(answer, answer.bare))


def brief(answer: Tracked) -> Report:
    """Only what the last entry has changed, for use in mid-fight."""
    sheet = () if answer.log.legs[-1].seen else _sheet(answer)
    blocks = [*_standing(answer, _ROWS_IN_BRIEF), *sheet, Note(advice(answer))]
    return Report(_headline(answer), blocks)


def guide() -> Report:
    """What can be typed in the dialogue."""
    notes = _(
        "Names and numbers in order: ? for one that you missed, 2100-2199 for one half seen, "
        "... for a gap."
    )
    entries = [
        (_("What you saw"), notes),
        (_("Lenna's menu"), _("Whose menu is open, after all that you saw before it.")),
        (_("undo"), _("Take back the last entry.")),
        (_("plan"), _("Plan for the scenario's goal now.")),
        (_("quit"), _("Stop. The log is kept.")),
    ]
    return Report(_("Pause the game, then enter one of these."), [Facts(None, entries)])


def advice(answer: Tracked) -> Text:
    """When to pause, as the generator runs on while the player types."""
    if answer.conflict:
        return _("Stay paused. If that was a typo, undo it; if not, go on noting.")
    if answer.bare:
        return _("Enter the rest of this action, or the next one that you make.")
    if answer.given is not None:
        return _(
            "The sheet starts from the moment that you paused. Go on, and pause at once if the "
            "screen shows anything else: then enter all that happened since your last entry."
        )
    pause = _(
        "Press Start to pause during the last one, then enter them: time runs while you type."
    )
    if answer.watch == 0:
        held = _("This holds if you paused during your last entry. If not, enter what came after.")
        return sentences(held, watch_text(answer))
    return sentences(watch_text(answer), None if answer.watch else _("Watch a few actions."), pause)


def _headline(answer: Tracked) -> Text:
    if not answer.seen and len(answer.log.legs) == 1:
        return _("Nothing is noted yet: {n:,} starts are possible.", n=answer.candidates)
    if answer.plan and answer.given is not None and answer.log.legs[-1].seen:
        due = plan.step_due(answer.plan, answer.given)
        if due is None:
            return _doubt(answer) or _("On plan, and every command has been given.")
        number, step = due
        lead = _("Step {n}:", n=number) if answer.unserved else _("On plan. Step {n}:", n=number)
        return sentences(_doubt(answer), lead, step.action, step.check)
    return sentences(
        _("Off plan.") if answer.off_plan else None,
        outcome_text(answer, answer.conflict, answer.method.complete),
        plan.headline(answer.plan) if answer.plan else None,
        _doubt(answer),
    )


def _doubt(answer: Tracked) -> Text | None:
    if not (answer.plan and answer.unserved):
        return None
    doubt = _.plural(
        "The sheet may not hold: {n} start that it does not serve also fits.",
        "The sheet may not hold: {n:,} starts that it does not serve also fit.",
        answer.unserved,
    )
    for step in answer.plan.steps[answer.given or 0 :][:1]:
        check = _(
            'It needs {member}\'s menu next. Pause to enter whose menu does open, as in "{note}".',
            member=step.member,
            note=menu_name(step.member),
        )
        return sentences(doubt, check)
    return doubt


def _standing(answer: Tracked, rows: int | None = None) -> Iterator[Block]:
    if answer.conflict:
        yield from conflict_blocks(answer.conflict, answer.bare, rows)
    elif answer.given is None and answer.matches:
        yield from left_blocks(answer, answer.bare, rows=rows)


def _sheet(answer: Tracked) -> Iterator[Block]:
    if any(step.range is None for step in answer.log.legs[-1].plan or ()):
        warning = _(
            "This sheet was saved by an earlier ransu, which did not allow for the time that menus "
            "take. Enter plan for one that does."
        )
        yield Note(warning, warning=True)
    if answer.plan:
        yield from plan.blocks(answer.plan, tracking=True)
