"""The odds of a formation's drops."""

from ransu.ff4.data import RELEASES
from ransu.ff4.drops import GAME_FRAMES
from ransu.questions.ff4.drops import DropOdds
from ransu.report.blocks import Block, Cell, Facts, Note, Report
from ransu.report.spoils import defeated, drop_sentences, drops_report
from ransu.wording import Text, Wording, sentences

_ = Wording("ff4")


def report(answer: DropOdds) -> Report:
    inputs: list[tuple[Text, Cell]] = [
        (_("Formation id"), answer.formation),
        (_("Monsters, in drop order"), defeated(answer.monsters)),
        (_("Release"), RELEASES[answer.release]),
    ]
    blocks: list[Block] = [Facts(None, inputs)]
    if answer.frames != GAME_FRAMES:
        blocks.append(Note(_("The game's clock has 60 frame values, not 256."), warning=True))
    return drops_report(answer, _headline(answer), blocks)


def _headline(answer: DropOdds) -> Text:
    model = _("This is the 2006 model, not the game.") if answer.frames != GAME_FRAMES else None
    hidden = (a.about for a in answer.assumptions if a.key == "hidden_monsters")
    return sentences(drop_sentences(answer), model, *hidden)
