"""The odds of a formation's drops."""

from ransu.ff4.data import RELEASES
from ransu.ff4.drops import GAME_FRAMES
from ransu.questions.ff4.drops import DropOdds
from ransu.report.blocks import Block, Cell, Facts, Note, Report
from ransu.report.spoils import counts_table, defeated, drop_sentences, items_table
from ransu.wording import Text, Wording, sentences

_ = Wording("ff4")


def report(answer: DropOdds) -> Report:
    monsters = defeated(answer.monsters)
    inputs: list[tuple[Text, Cell]] = [
        (_("Formation id"), answer.formation),
        (_("Monsters, in drop order"), monsters),
        (_("Release"), RELEASES[answer.release]),
    ]
    blocks: list[Block] = [Facts(None, inputs)]
    if answer.frames != GAME_FRAMES:
        blocks.append(Note(_("The game's clock has 60 frame values, not 256."), warning=True))
    items = items_table(answer.items)
    if answer.at_least_one.p:
        blocks.append(counts_table(answer))
    if answer.items:
        blocks.append(items)
    return Report(_headline(answer, monsters), blocks, data=items)


def _headline(answer: DropOdds, monsters: Text) -> Text:
    model = _("This is the 2006 model, not the game.") if answer.frames != GAME_FRAMES else None
    hidden = (a.about for a in answer.assumptions if a.key == "hidden_monsters")
    return sentences(drop_sentences(answer, monsters), model, *hidden)
