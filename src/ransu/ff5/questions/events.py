"""What the screen showed, and the draws behind it, in words."""

from collections.abc import Iterator
from itertools import groupby

from ransu.ff5.engine.actions.hit import Block
from ransu.ff5.engine.draws import Draw
from ransu.ff5.questions.draws import DRAWS
from ransu.ff5.screen import Effect, ScreenEvent, ScreenKind
from ransu.ff5.survey.replay import LabelledDraw
from ransu.i18n import Text, Wording, listed

_ = Wording("ff5_battles")

_BLOCKS: dict[str, Text] = {
    Block.SHIRAHADORI: _("caught the blade"),
    Block.SWORD_PARRY: _("parried"),
    Block.KNIFE_PARRY: _("parried"),
    Block.DODGE: _("dodged"),
    Block.SHIELD: _("blocked"),
    Block.MAGIC_BLOCK: _("blocked"),
    Block.IMAGE: _("image"),
    Block.EARTH_WALL: _("Golem"),
}


def effects_text(event: ScreenEvent) -> Text:
    """Who it fell on and how: "Galuf 48, Lenna blocked"."""
    if event.kind == ScreenKind.TIMER:
        return listed(result for effect in event.effects for result in _results(effect))
    return listed(map(_effect, event.effects))


def draws_text(draws: tuple[LabelledDraw, ...]) -> Text:
    """Each label with its values: "42 ticks, Target 1, New target 2 2 0"."""
    runs = groupby(draws, lambda draw: (draw.label, draw.low == draw.high))
    return listed(_run(label, empty, list(run)) for (label, empty), run in runs)


def _run(label: str, empty: bool, draws: list[LabelledDraw]) -> Text:
    if label == Draw.TICK:
        return _.plural("{n} tick", "{n:,} ticks", sum(draw.count for draw in draws))
    values = " ".join(str(draw.value) for draw in draws)
    text = _("{label} {values}", label=DRAWS[label], values=values)
    return _("{draw} (empty: changes table)", draw=text) if empty else text


def _effect(effect: Effect) -> Text:
    text: Text = effect.target
    for result in _results(effect):
        text = _("{target} {result}", target=text, result=result)
    return text


def _results(effect: Effect) -> Iterator[Text]:
    amounts = (
        ("{:,}", effect.damage),
        ("+{:,}", effect.healing),
        ("{:,} MP", effect.mp_damage),
        ("+{:,} MP", effect.mp_healing),
    )
    yield from (form.format(amount) for form, amount in amounts if amount is not None)
    yield from remarks_on(effect)


def remarks_on(effect: Effect) -> Iterator[Text]:
    """All that shows but the numbers."""
    if effect.blocked_by:
        yield _BLOCKS[effect.blocked_by]
    elif effect.missed:
        yield _("miss")
    if effect.stolen:
        yield _("(stole {item})", item=effect.stolen)
    remarks = (
        (_("(critical)"), effect.critical),
        (_("(reflected)"), effect.reflected),
        (_("(covering)"), effect.covered),
    )
    yield from (remark for remark, applies in remarks if applies)
