"""The odds of a formation's drops."""

from ransu.questions.ff5.drops import DropOdds
from ransu.report.blocks import Cell, Facts, Report
from ransu.report.ff5.release import from_play_notes
from ransu.report.numbers import odds
from ransu.report.spoils import defeated, drop_sentences, drops_report
from ransu.wording import Text, Wording, sentences

_ = Wording("ff5_calculator")


def report(answer: DropOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [(_("Monsters"), defeated(answer.monsters))]
    if answer.formation is not None:
        inputs.insert(0, (_("Formation"), answer.formation))
    headline = sentences(drop_sentences(answer), _most(answer), from_play_notes(answer.version))
    return drops_report(answer, headline, [Facts(None, inputs)])


def _most(answer: DropOdds) -> Text | None:
    most = max(answer.exactly.weights)
    if most < 2 or len(answer.exactly) == 1:
        return None
    return _("{n} at once: {chance}.", n=most, chance=odds(answer.exactly[most]))
