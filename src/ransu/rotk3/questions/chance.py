"""What every recruiting answer says of an approach, and of what it rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ransu.forms.answer import Assumption
from ransu.i18n import Text, Wording
from ransu.rotk3.approaches import Approach, Method, Target
from ransu.rotk3.data import Gain
from ransu.rotk3.recruitment import GOLD_COST, Rule

_ = Wording("rotk3")


@dataclass(frozen=True, kw_only=True)
class Percent:
    """`percent` is None where an item's bounds leave a range."""

    percent: int | None
    percent_range: tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Chance(Percent):
    """One way to recruit. `rules` are the exceptions that apply; the first one decides."""

    by: Method
    envoy: Text
    item: Text | None
    gold: int
    rules: tuple[Rule, ...]


def percent_of(approach: Approach) -> Percent:
    low, high = approach.percents()
    return Percent(percent=low if low == high else None, percent_range=(low, high))


def chance_of(approach: Approach) -> Chance:
    return Chance(
        **vars(percent_of(approach)),
        by=approach.method,
        envoy=approach.envoy.name,
        item=approach.gift.name if approach.gift else None,
        gold=GOLD_COST if approach.method == "gold" else 0,
        rules=tuple(approach.least.rules()),
    )


def assumptions(chosen: Sequence[tuple[Target, Approach]], by_name: bool) -> Iterator[Assumption]:
    """What these approaches rest on. `by_name` is whether the officer table was read."""
    if by_name:
        about = _("Officer figures come from the DOS release; the SFC's are taken to be the same.")
        yield Assumption("officer_figures", "rule", about, replace="--charm, --compatibility, ...")
    if any(kinship_untold(target) for target, _approach in chosen):
        about = _("No table of blood ties exists, so no officer is taken to be kin to their lord.")
        yield Assumption("kin", "rule", about, replace="--kin, --no-kin")
    if any({"diao_chan", "own_agent"} <= set(a.least.rules()) for _target, a in chosen):
        about = _("Diao Chan's rule is taken to come before the agent's; it may be the reverse.")
        yield Assumption("diao_chan_first", "rule", about)
    for gift in dict.fromkeys(approach.gift for _target, approach in chosen if approach.gift):
        if not gift.gain.known:
            about = _(
                "{item} adds {gain} loyalty; the figure itself is unknown.",
                item=gift.name,
                gain=bounds(gift.gain),
            )
            yield Assumption("item_gain", "estimate", about, replace="--item-gain N")


def kinship_untold(target: Target) -> bool:
    return target.loyalty is not None and target.kin is None and target.agent != "own"


def bounds(gain: Gain) -> Text:
    if gain.high is None:
        return _("{low} or more", low=gain.low)
    return _("{low} to {high}", low=gain.low, high=gain.high)
