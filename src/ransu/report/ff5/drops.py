"""The odds of a formation's drops."""

from ransu.questions.ff5.drops import DropOdds
from ransu.report.blocks import Cell, Facts, Report
from ransu.report.ff5.provisos import provisos
from ransu.report.numbers import odds
from ransu.report.spoils import defeated, drop_sentences, drops_report
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_calculator")


def report(answer: DropOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [(_("Monsters"), defeated(answer.monsters))]
    if answer.formation is not None:
        inputs.insert(0, (_("Formation"), answer.formation))
    headline = sentences(drop_sentences(answer), _most(answer), _later(answer), provisos(answer))
    return drops_report(answer, headline, [Facts(None, inputs)])


def _later(answer: DropOdds) -> Text | None:
    if not answer.uncounted:
        return None
    return _(
        "That leaves out {monsters}, who may appear later: count them with --monsters.",
        monsters=listed(monster.name for monster in answer.uncounted),
    )


def _most(answer: DropOdds) -> Text | None:
    most = max(answer.exactly.weights)
    if most < 2 or len(answer.exactly) == 1:
        return None
    return _("{n} at once: {chance}.", n=most, chance=odds(answer.exactly[most]))
