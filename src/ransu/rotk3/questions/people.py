"""The ruler, envoys and target of a request: from the officer table, or from raw figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias

from ransu.catalogue.structure import Between
from ransu.errors import InputError
from ransu.forms.request import Request, option
from ransu.i18n import Text, Wording
from ransu.rotk3 import data
from ransu.rotk3.approaches import Envoy, Force, Gift, Method, Target
from ransu.rotk3.data import Gain, Officer
from ransu.rotk3.recruitment import DEVOTED, LOYAL, Agent, Difficulty

_ = Wording("rotk3")

Loyalty: TypeAlias = Annotated[int, Between(0, 100)]
Charm: TypeAlias = Annotated[int, Between(0, 255)]  # an item can raise it
Compatibility: TypeAlias = Annotated[int, Between(0, 150)]
Honour: TypeAlias = Annotated[int, Between(0, 100)]
Ambition: TypeAlias = Annotated[int, Between(0, 15)]

METHOD_NAMES: dict[Method, Text] = {
    "persuade": _("persuade"),
    "visit": _("visit"),
    "gold": _("gold"),
    "item": _("item"),
}
DIFFICULTIES: dict[Difficulty, Text] = {"beginner": _("beginner"), "advanced": _("advanced")}
AGENTS: dict[Agent, Text] = {"none": _("none"), "own": _("yours"), "other": _("another force's")}


def officer_called(name: str | None) -> Officer | None:
    return data.officers().find(name) if name else None


def figure(given: int | None, officer: Officer | None, stat: str) -> int | None:
    """A raw figure overrides the table's."""
    return officer.stats.get(stat) if given is None and officer else given


@dataclass(frozen=True, kw_only=True)
class TargetFigures:
    """What the player knows of the officer to recruit, from flags or from a roster's row."""

    lord: str | None = option(
        _("Lord"), _("Whom they serve. Leave it out at home."), default=None, names=data.officers
    )
    loyalty: Loyalty | None = option(_("Loyalty"), default=None)
    kin: bool | None = option(_("Kin to their lord"), _("Leave it out if unsure."), default=None)
    agent: Agent = option(_("Planted agent"), default="none", choices=AGENTS, rare=True)
    charm: Charm | None = option(_("Charm"), default=None, rare=True)
    compatibility: Compatibility | None = option(_("Compatibility"), default=None, rare=True)
    honour: Honour | None = option(_("Honour"), default=None, rare=True)
    ambition: Ambition | None = option(_("Ambition"), default=None, rare=True)
    lord_compatibility: Compatibility | None = option(
        _("Lord's compatibility"), _("For a created lord."), default=None, rare=True
    )

    def as_target(self, officer: Officer | None, lord: Officer | None) -> Target:
        compatibility = figure(self.compatibility, officer, "compatibility")
        if compatibility is None:
            raise InputError(
                _("Name an officer, or give a created one's figures."), "compatibility"
            )
        lords = figure(self.lord_compatibility, lord, "compatibility")
        if self.loyalty is None and (lords is not None or self.kin):
            raise InputError(_("This is needed for an officer who has a lord."), "loyalty")
        if lords is None and DEVOTED <= (self.loyalty or 0) < LOYAL:
            raise InputError(_("At this loyalty, the chance depends on who the lord is."), "lord")
        return Target(
            compatibility,
            figure(self.charm, officer, "charm"),
            figure(self.honour, officer, "honour"),
            figure(self.ambition, officer, "ambition"),
            self.loyalty,
            lords,
            self.agent,
            self.kin,
        )


@dataclass(frozen=True, kw_only=True)
class ForceRequest(Request):
    """The player's side of a recruiting question."""

    ruler: str | None = option(_("Your ruler"), default=None, names=data.officers)
    envoy: tuple[str, ...] = option(
        _("Envoys"), _("Who may be sent. By default, the ruler."), default=(), names=data.officers
    )
    method: Method | None = option(
        _("Method"), _("Leave it out to compare them."), default=None, choices=METHOD_NAMES
    )
    items: tuple[str, ...] = option(_("Items held"), default=(), names=data.items)
    difficulty: Difficulty = option(_("Difficulty"), default="beginner", choices=DIFFICULTIES)
    diao_chan: bool = option(_("The envoy has Diao Chan's portrait"), default=False, rare=True)
    ruler_compatibility: Compatibility | None = option(
        _("Ruler's compatibility"), _("For a created ruler."), default=None, rare=True
    )
    ruler_charm: Charm | None = option(_("Ruler's charm"), default=None, rare=True)
    envoy_charm: Charm | None = option(
        _("Envoy's charm"), _("With no --envoy, a created officer goes."), default=None, rare=True
    )
    item_gain: Annotated[int, Between(0, 100)] | None = option(
        _("Item's loyalty gain"), _("What it adds as a reward."), default=None, rare=True
    )

    def force(self, staff: Sequence[Envoy] = ()) -> Force:
        """`staff` are the player's own officers as a roster has them. By default any may go."""
        officer = officer_called(self.ruler)
        compatibility = figure(self.ruler_compatibility, officer, "compatibility")
        if compatibility is None:
            raise InputError(_("Name your ruler, or give --ruler-compatibility."), "ruler")
        others = {envoy.name: envoy for envoy in staff}
        ruler = envoy_of(officer, None, False, is_ruler=True)
        ruler = replace(others.pop(ruler.name, ruler), is_ruler=True)
        if self.ruler_charm is not None:
            ruler = replace(ruler, charm=self.ruler_charm)
        envoys = self._envoys(ruler, others) or [ruler, *others.values()]
        ruler = next((envoy for envoy in envoys if envoy.is_ruler), ruler)
        return Force(ruler, compatibility, self.difficulty, envoys, self._gifts())

    def own_officers(self) -> set[Officer]:
        return set(filter(None, map(officer_called, (self.ruler, *self.envoy))))

    def _envoys(self, ruler: Envoy, others: Mapping[Text, Envoy]) -> list[Envoy]:
        named = list(dict.fromkeys(map(data.officers().find, self.envoy)))
        if len(named) > 1 and (self.diao_chan or self.envoy_charm is not None):
            raise InputError(_("--envoy-charm and --diao-chan describe a single envoy."), "envoy")
        if not named and self.envoy_charm is not None:
            return [envoy_of(None, self.envoy_charm, self.diao_chan)]
        if not named and self.diao_chan:
            return [replace(ruler, diao_chan=True)]
        envoys, known = [], {**others, ruler.name: ruler}
        for officer in named:
            envoy = known.get(officer.name) or envoy_of(officer, None, False)
            charm = envoy.charm if self.envoy_charm is None else self.envoy_charm
            envoys.append(replace(envoy, charm=charm, diao_chan=envoy.diao_chan or self.diao_chan))
        return envoys

    def _gifts(self) -> list[Gift]:
        held = list(dict.fromkeys(map(data.items().find, self.items)))
        if self.item_gain is None:
            if self.method == "item" and not held:
                raise InputError(_("Name the item to offer, or give --item-gain."), "items")
            return [Gift(item.name, item.gain) for item in held]
        if len(held) > 1:
            raise InputError(_("This describes a single item."), "item_gain")
        return [Gift(held[0].name if held else _("an item"), Gain(self.item_gain, self.item_gain))]


def envoy_of(
    officer: Officer | None, charm: int | None, portrait: bool, *, is_ruler: bool = False
) -> Envoy:
    name = officer.name if officer else _("your ruler") if is_ruler else _("your envoy")
    portrait = portrait or bool(officer and officer.is_diao_chan)
    return Envoy(name, figure(charm, officer, "charm"), is_ruler, portrait)
