"""What the screen showed, and the draws behind it, in words."""

from collections.abc import Iterator
from itertools import groupby

from ransu.ff5.actions.hit import Block
from ransu.ff5.draws import Draw
from ransu.ff5.screen import Kind
from ransu.questions.ff5.replay import Drawn, Effect, Shown
from ransu.wording import Text, Wording, listed

_ = Wording("ff5_battles")

DRAWS: dict[str, Text] = {
    Draw.SPEED: _("speed"),
    Draw.TIE_ORDER: _("tie order"),
    Draw.BACK_ATTACK: _("back attack"),
    Draw.PREEMPTIVE: _("pre-emptive strike"),
    Draw.TICK: _("tick"),
    Draw.SCRIPT: _("choice"),
    Draw.CONFUSION: _("confusion"),
    Draw.LINE_UP: _("line-up"),
    Draw.COUNTER: _("counter"),
    Draw.FLEE: _("flee"),
    Draw.DROP: _("drop"),
    Draw.TARGET: _("target"),
    Draw.RETARGET: _("re-draw"),
    Draw.COMMAND: _("command"),
    Draw.WEAPON_EFFECT: _("weapon effect"),
    Draw.REFLECT: _("reflect"),
    Draw.BLOCK: _("block"),
    Draw.HIT: _("hit"),
    Draw.EVADE: _("evade"),
    Draw.DAMAGE: _("damage"),
    Draw.CRITICAL: _("critical"),
    Draw.STATUS: _("status"),
    Draw.STEAL: _("steal"),
    Draw.LEARNING: _("learning"),
}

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


def effects_text(shown: Shown) -> Text:
    """Who it fell on and how: "Galuf 48, Lenna blocked"."""
    if shown.kind == Kind.TIMER:
        return listed(result for effect in shown.effects for result in _results(effect))
    return listed(map(_effect, shown.effects))


def draws_text(draws: tuple[Drawn, ...]) -> Text:
    """Each label with its values: "42 ticks, choice 1, re-draw 2 2 0"."""
    runs = groupby(draws, lambda draw: (draw.label, draw.low == draw.high))
    return listed(_run(label, empty, list(run)) for (label, empty), run in runs)


def _run(label: str, empty: bool, draws: list[Drawn]) -> Text:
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
