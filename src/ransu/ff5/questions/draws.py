"""What each draw is for, in words."""

from ransu.ff5.engine.draws import Draw
from ransu.i18n import Text, Wording

_ = Wording("ff5_draws")

DRAWS: dict[str, Text] = {
    Draw.SPEED: _("Monster's speed"),
    Draw.TIE_ORDER: _("Tie order"),
    Draw.BACK_ATTACK: _("Back attack"),
    Draw.PREEMPTIVE: _("Pre-emptive strike"),
    Draw.TICK: _("Tick"),
    Draw.SCRIPT: _("Monster's pick"),
    Draw.CONFUSION: _("Confused pick"),
    Draw.LINE_UP: _("Line-up"),
    Draw.COUNTER: _("Counter"),
    Draw.FLEE: _("Flee"),
    Draw.DROP: _("Drop"),
    Draw.TARGET: _("Target"),
    Draw.RETARGET: _("New target"),
    Draw.COMMAND: _("Command's pick"),
    Draw.WEAPON_EFFECT: _("Weapon effect"),
    Draw.REFLECT: _("Reflect's target"),
    Draw.BLOCK: _("Block"),
    Draw.HIT: _("Hit"),
    Draw.EVADE: _("Evade"),
    Draw.DAMAGE: _("Damage"),
    Draw.CRITICAL: _("Critical"),
    Draw.STATUS: _("Status"),
    Draw.STEAL: _("Rare steal"),
    Draw.LEARNING: _("Learning"),
}
