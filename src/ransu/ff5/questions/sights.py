"""What the screen showed, and the draws behind it, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from ransu.ff5.engine.actions.hit import Block
from ransu.ff5.engine.draws import Draw
from ransu.ff5.questions.draws import DRAWS
from ransu.ff5.screen import Effect, ScreenEvent, ScreenKind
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


@dataclass(frozen=True)
class LabelledDraw:
    """One draw, or the `count` draws that so many ticks throw away."""

    label: str
    count: int = 1
    low: int | None = None
    high: int | None = None
    value: int | None = None


def effects_text(shown: ScreenEvent) -> Text:
    """Who it fell on and how: "Galuf 48, Lenna blocked"."""
    if shown.kind == ScreenKind.TIMER:
        return listed(result for effect in shown.effects for result in _results(effect))
    return listed(map(_effect, shown.effects))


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
