"""The estimates and assumed rules behind an answer, in words."""

from collections.abc import Mapping

from ransu.chance import Probability
from ransu.dq1.data import tables
from ransu.dq1.data.bestiary import ENDLESS_MP, monsters
from ransu.dq1.data.estimates import Basis, Estimate, Value
from ransu.dq1.questions.labels import FIGURES
from ransu.dq1.rules.hero import TOTALS
from ransu.dq1.solve.scenario import Scenario
from ransu.dq1.solve.sensitivity import Range
from ransu.forms.answer import Assumption
from ransu.i18n import Text, Wording, listed

_ = Wording("dq1")

BASES: Mapping[Basis, Text] = {
    "nes": _("from the NES game"),
    "nes_pattern": _("from the NES pattern"),
    "nes_levels": _("from the NES level table"),
    "dq2": _("as in Dragon Quest II"),
    "disputed": _("the sources disagree"),
    "inferred": _("inferred from the HP at which speedrunners heal"),
}

# Each rule as it is assumed, and one other value that it can be set to, with what that means.
RULES: Mapping[str, tuple[Text, str, Text]] = {
    "start_hp": (
        _(
            "A monster starts with 80% (rounded up) to 100% of its listed HP, each value equally "
            "likely."
        ),
        "round_down",
        _("rounded down"),
    ),
    "surprise": (
        _("Either side can get a free first round against a boss, as in any other fight."),
        "no",
        _("no free rounds"),
    ),
    "scratch": (
        _("An attack too weak to do real damage does 0 or 1, each half the time."),
        "1",
        _("always 1"),
    ),
    "low_damage": (
        _("The three amounts of damage that a weak attack can do are equally likely."),
        "peaked",
        _("1:2:1"),
    ),
    "critical_dodged": (_("A critical hit can be dodged."), "no", _("it cannot")),
    "sleeper_dodges": (_("A sleeper cannot dodge."), "yes", _("it can")),
    "hit_wakes": (_("A hit does not wake a sleeper."), "yes", _("it does")),
    "stopspell_fades": (_("Stopspell never wears off."), "25", _("25% a round")),
    "monster_costs": (
        _("A spell costs a monster as much MP as it costs the hero."),
        "dq2",
        _("Dragon Quest II's"),
    ),
    "failed_spell": (
        _("A spell that a monster cannot cast wastes its turn."),
        "redrawn",
        _("it picks again"),
    ),
    "blocked_rotation": (
        _(
            "If the next action in a monster's rotation does not apply, such as Sleep on a "
            "hero who is already asleep, the monster attacks instead."
        ),
        "wasted",
        _("the turn is lost"),
    ),
    "guard": (
        _("Defending works from the start of the round."),
        "after_moving",
        _("only after its turn"),
    ),
    "mirror_shield_wards": (
        _("The Mirror Shield does not weaken spells or breath."),
        "yes",
        _("it does"),
    ),
    "hero_spells": (
        _("Every amount of damage that a spell of the hero's can do is equally likely."),
        "dice",
        _("like a monster's"),
    ),
    "escape": (
        _("A high level never makes escape certain, and only the Dragonlord cannot be fled from."),
        "certain",
        _("always certain"),
    ),
    "sleep_resets_escapes": (
        _("Sleep does not reset the count of escape attempts."),
        "yes",
        _("it does"),
    ),
}


def assumptions(
    scenario: Scenario, ranges: Mapping[Estimate, Range] | None = None
) -> tuple[Assumption, ...]:
    """The estimates first, with the one that matters most at their head."""
    ends = {estimate: (found.low, found.high) for estimate, found in (ranges or {}).items()}
    widths = {estimate: high.p - low.p for estimate, (low, high) in ends.items()}
    estimates = sorted(scenario.estimates, key=lambda estimate: -widths.get(estimate, 0))
    return (
        *(_estimate(scenario, estimate, ends.get(estimate)) for estimate in estimates),
        *(_rule(*rule) for rule in scenario.assumed_rules().items()),
    )


def in_words(key: str, value: Value) -> int | Text:
    if isinstance(value, tuple):
        return listed(tables.actions()[action].name for action in value)
    return _("unlimited") if (key, value) == ("mp", ENDLESS_MP) else value


def _estimate(
    scenario: Scenario, estimate: Estimate, ends: tuple[Probability, Probability] | None
) -> Assumption:
    key = estimate.key
    value = ",".join(estimate.value) if isinstance(estimate.value, tuple) else estimate.value
    if estimate.owner == "hero":
        claim: Text = _("The hero's base {stat} is {n}", stat=FIGURES[key], n=value)
        flag = next(f"--{total} N" for total, stat in TOTALS.items() if stat == key)
    else:
        claim = _claim(monsters()[estimate.owner].name, key, in_words(key, estimate.value))
        prefix = f"{estimate.owner}." if len(set(scenario.opponents)) > 1 else ""
        flag = f"--set {prefix}{key}={'N' if isinstance(value, int) else 'A,B,...'}"
    about = _("{claim} ({basis}).", claim=claim, basis=BASES[estimate.basis])
    return Assumption(estimate.full_key, "estimate", about, value, flag, ends)


def _claim(who: Text, key: str, n: int | Text) -> Text:
    if key.startswith("slots_"):
        action = tables.actions()[key.removeprefix("slots_")].name
        return _(
            "The {who} has {action} in {n} of the 8 slots that it picks its action from",
            who=who,
            action=action,
            n=n,
        )
    return {
        "mp": _("The {who} has {n} MP", who=who, n=n),
        "evade": _("The {who} dodges {n} in 64 attacks", who=who, n=n),
        "resist_damage": _("The {who} resists {n} in 7 damage spells", who=who, n=n),
        "resist_sleep": _("The {who} resists {n} in 7 casts of Sleep", who=who, n=n),
        "resist_stopspell": _("The {who} resists {n} in 7 casts of Stopspell", who=who, n=n),
        "flee_level": _("The {who} may flee from a hero of level {n} or more", who=who, n=n),
        "heals_at": _("The {who} heals at {n} HP or less", who=who, n=n),
        "rotation": _("The {who} repeats these actions in order: {n}", who=who, n=n),
    }[key]


def _rule(rule: str, value: int | str) -> Assumption:
    about, other, instead = RULES[rule]
    return Assumption(rule, "rule", about, value, f"--set {rule}={other}", instead=instead)
