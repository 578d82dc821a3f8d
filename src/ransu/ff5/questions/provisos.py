"""What a headline must not be pasted without."""

from ransu.forms.answer import Answer
from ransu.i18n import Text, Wording, sentences

_ = Wording("ff5_calculator")

_IN_FULL = ("roulette", "vulnerable", "selector")


def provisos(answer: Answer) -> Text | None:
    assumed = {assumption.key: assumption.about for assumption in answer.assumptions}
    said = [assumed[key] for key in _IN_FULL if key in assumed]
    if "gba_play_notes" in assumed:
        said.append(_("For the GBA, from play notes alone."))
    return sentences(*said) if said else None
