"""The odds of a formation's drops."""

from ransu.questions.ff5.drops import DropOdds
from ransu.report.blocks import Block, Cell, Facts, Report
from ransu.report.ff5.release import from_play_notes
from ransu.report.numbers import odds
from ransu.report.spoils import counts_table, defeated, drop_sentences, items_table
from ransu.wording import Text, Wording, sentences

_ = Wording("ff5_calculator")


def report(answer: DropOdds) -> Report:
    monsters = defeated(answer.monsters)
    inputs: list[tuple[Text, Cell]] = [(_("Monsters"), monsters)]
    if answer.formation is not None:
        inputs.insert(0, (_("Formation"), answer.formation))
    items = items_table(answer.items)
    blocks: list[Block] = [Facts(None, inputs)]
    if answer.at_least_one.p:
        blocks.append(counts_table(answer))
    if answer.items:
        blocks.append(items)
    headline = sentences(
        drop_sentences(answer, monsters), _most(answer), from_play_notes(answer.version)
    )
    return Report(headline, blocks, data=items)


def _most(answer: DropOdds) -> Text | None:
    most = max(answer.exactly.weights)
    if most < 2 or len(answer.exactly) == 1:
        return None
    return _("{n} at once: {chance}.", n=most, chance=odds(answer.exactly[most]))
