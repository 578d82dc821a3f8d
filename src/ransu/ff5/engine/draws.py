"""What each draw is for. Every call on the dice names one of these."""

from typing import Final


class Draw:
    # Start-up
    SPEED: Final = "speed"
    TIE_ORDER: Final = "tie_order"
    BACK_ATTACK: Final = "back_attack"
    PREEMPTIVE: Final = "preemptive"
    # Between actions
    TICK: Final = "tick"
    SCRIPT: Final = "script"
    CONFUSION: Final = "confusion"
    LINE_UP: Final = "line_up"
    COUNTER: Final = "counter"
    FLEE: Final = "flee"
    DROP: Final = "drop"
    # Building an action
    TARGET: Final = "target"
    RETARGET: Final = "retarget"
    COMMAND: Final = "command"
    WEAPON_EFFECT: Final = "weapon_effect"
    # Resolving it
    REFLECT: Final = "reflect"
    BLOCK: Final = "block"
    HIT: Final = "hit"
    EVADE: Final = "evade"
    DAMAGE: Final = "damage"
    CRITICAL: Final = "critical"
    STATUS: Final = "status"
    STEAL: Final = "steal"
    LEARNING: Final = "learning"
