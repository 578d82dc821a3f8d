"""Who does what to whom: the fields that `damage` and `rng` share, and the exchange they make."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Annotated, Literal

from ransu.catalogue.structure import Between, structure
from ransu.errors import InputError, blaming, within
from ransu.ff5.calculator.action_odds import ActionOdds, field_of
from ransu.ff5.data import gba
from ransu.ff5.data.constants import (
    FIRST_MONSTER,
    MONSTERS,
    NONE,
    PARTY,
    SLOTS,
    Aim,
    CommandId,
    FormationTrait,
    Stance,
    Status,
    Statuses,
    mask_of,
    slots_in,
)
from ransu.ff5.data.records import EVERY_SPELL, Formation, Save, Stats
from ransu.ff5.data.tables import formation, monster, rulebook
from ransu.ff5.engine.actions.order import uses_weapon
from ransu.ff5.notation import gba as gba_words
from ransu.ff5.notation import names
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.choices import Choice, read_choice, read_monster_choice
from ransu.ff5.notation.gba import Figures, Version, gba_choice, require_gba
from ransu.ff5.notation.monster import MonsterOverrides
from ransu.ff5.notation.overrides import ROWS, Byte, Overrides, Row
from ransu.ff5.questions.options import (
    Background,
    Level,
    background_option,
    monster_named,
    version_option,
)
from ransu.forms.request import Request, option
from ransu.i18n import Wording, listed

_ = Wording("ff5_calculator")

_AMPLE_GIL = 9_999_999
_HELPLESS = Statuses.FALLEN | Status.SLEEP | Status.PARALYSIS | Status.STOP
_STANCES = {"defending": Stance.DEFENDING, "guarding": Stance.GUARDING}
_SET_HELP = _("Raw figures, as in defence=0 or weak=fire.")


@dataclass(frozen=True)
class Duel:
    """An exchange, with the words that led to it. `member` is None where no character is in it."""

    exchange: ActionOdds
    choice: Choice
    member: Character | None
    targets: int


@dataclass(frozen=True, kw_only=True)
class Matchup(Request):
    """The character takes whichever side is not given a monster."""

    job: str | None = option(_("Job"), _("Freelancer if left out."), default=None, names=names.jobs)
    level: Level | None = option(_("Level"), default=None)
    weapon: str | None = option(_("Weapon"), default=None, names=names.weapons)
    left: str | None = option(
        _("Left hand"), _("A second weapon, or a shield."), default=None, names=names.gear
    )
    gear: tuple[str, ...] = option(_("Other gear"), default=(), names=gba_words.gear)
    abilities: tuple[str, ...] = option(
        _("Abilities"),
        _("One that the command needs is added if there is room."),
        default=(),
        names=names.abilities,
    )
    command: str | None = option(
        _("Command"),
        _('Or a spell, item or random result: Firaga, "Sword Dance", "Throw Shuriken".'),
        default=None,
    )
    target: str | None = option(
        _("Target"),
        _("A monster. Left out, it is a party member like the character."),
        default=None,
        names=gba_words.monsters,
    )
    attacker: str | None = option(
        _("Attacking monster"),
        _("Left out, the character attacks."),
        default=None,
        names=gba_words.monsters,
        rare=True,
    )
    character: str = option(_("Character"), default="Bartz", names=names.characters, rare=True)
    row: Row = option(_("Row"), default="front", choices=ROWS, rare=True)
    statuses: tuple[str, ...] = option(_("Statuses"), default=(), names=names.statuses, rare=True)
    spellblade: str | None = option(_("Spellblade"), default=None, rare=True)
    escapes: Byte | None = option(
        _("Escapes"), _("For the Chicken Knife and Brave Blade."), default=None, rare=True
    )
    mastered: tuple[str, ...] = option(
        _("Mastered jobs"), _("For a Freelancer or Mime. May be `all`."), default=(), rare=True
    )
    set: dict[str, str] = option(
        _("Character's overrides"), _("Raw figures, as in strength=99."), default={}, rare=True
    )
    spread: bool = option(_("Spread over all"), default=False, rare=True)
    targets: Annotated[int, Between(1, 8)] = option(
        _("Number of targets"), _("All alike. The odds are for the first."), default=1, rare=True
    )
    target_row: Row | None = option(_("Target's row"), default=None, choices=ROWS, rare=True)
    target_statuses: tuple[str, ...] = option(
        _("Target's statuses"), default=(), names=names.statuses, rare=True
    )
    target_stance: Literal["defending", "guarding"] | None = option(
        _("Target's stance"),
        default=None,
        choices={"defending": _("Defend"), "guarding": _("Guard")},
        rare=True,
    )
    target_set: dict[str, str] = option(_("Target's overrides"), _SET_HELP, default={}, rare=True)
    attacker_row: Row | None = option(_("Attacker's row"), default=None, choices=ROWS, rare=True)
    attacker_statuses: tuple[str, ...] = option(
        _("Attacker's statuses"), default=(), names=names.statuses, rare=True
    )
    attacker_set: dict[str, str] = option(
        _("Attacker's overrides"), _SET_HELP, default={}, rare=True
    )
    on_ally: bool = option(_("Aim at an ally"), default=False, rare=True)
    caught: str | None = option(
        _("Caught monster"), _("For Release."), default=None, names=names.monsters, rare=True
    )
    background: Background | None = background_option()
    uses: Annotated[int, Between(0, 35)] = option(
        _("Earlier uses"), _("Of the Wonder Wand or Magic Lamp."), default=0, rare=True
    )
    unchecked: bool = option(_("Allow what the menus forbid"), default=False, rare=True)
    version: Version = version_option()
    figures: dict[str, str] = option(
        _("GBA figures"), _("Those that a GBA command asks for."), default={}, rare=True
    )

    def scene(self) -> Duel:
        attacker = self._monster("attacker")
        if attacker:  # one that starts asleep has woken
            attacker = replace(attacker, status=attacker.status & ~Status.SLEEP)
        with blaming("command"):
            choice = self._choice(attacker)
        if not (self.target or self.attacker or self.on_ally) and choice.aim & Aim.ENEMY:
            raise InputError(_("Name a monster, or add --on-ally."), "target")
        target = self._monster("target")
        member = self._member(None if attacker else choice) if not (attacker and target) else None
        own = self._stats(member) if member else Stats()
        user = self._adjusted("attacker", attacker or own)
        exchange = self._exchange(choice, user, self._adjusted("target", target or own))
        return Duel(exchange, choice, member, self._count(choice))

    def given(self) -> list[str]:
        """Those of these fields that were not left as they were."""
        values = ((field, getattr(self, field.name)) for field in fields(Matchup))
        return [field.name for field, value in values if value not in (field.default, {})]

    def gba_figures(self) -> Figures:
        return structure(self.figures, Figures)

    def _choice(self, attacker: Stats | None) -> Choice:
        text = self.command or "Fight"
        if attacker:
            return read_monster_choice(text, attacker.id)
        if choice := gba_choice(text):
            require_gba(self.version, choice.name)
        choice = choice or read_choice(text)
        if fault := next(self._lacks(choice), None):
            raise fault
        return choice

    def _lacks(self, choice: Choice) -> Iterator[InputError]:
        if choice.command == CommandId.MIMIC:
            yield InputError(_("Name the command that is mimicked: it does the same for no MP."))
        if choice.command == CommandId.RELEASE:
            if not self.caught:
                yield InputError(_("Release needs a monster."), "caught")
            elif monster(names.monsters().find(self.caught).id).release_attack == NONE:
                yield InputError(_("What this monster does when released is not known."), "caught")
        if choice.first == NONE and choice.command == CommandId.TERRAIN and self.background is None:
            message = _("Terrain depends on the place. Give this, or name one of its results.")
            yield InputError(message, "background")
        if choice.first == NONE and choice.command == CommandId.OATH:
            yield InputError(_('Name one result, as in "Oath (Flare)".'))

    def _monster(self, side: str) -> Stats | None:
        name = getattr(self, side)
        with blaming(side):
            return monster_named(name, self.version) if name else None

    def _member(self, choice: Choice | None) -> Character:
        if self.level is None:
            raise InputError(_("Give the character's level."), "level")
        with within("set"):
            overrides = structure(self.set, Overrides)
        member = Character(
            name=self.character,
            job=self.job or "Freelancer",
            level=self.level,
            abilities=self.abilities,
            gear=self._gear(choice),
            mastered=self.mastered,
            row=self.row,
            statuses=self.statuses,
            spellblade=self.spellblade,
            caught=self.caught,
            set=overrides,
            unchecked=self.unchecked,
        )
        try:
            member.build()
        except InputError as error:
            alone = error.field == "gear" and not self.gear and not self.left
            raise InputError(error.message, "weapon" if alone else error.field) from None
        if choice:
            member = member.prepared_for(choice)
            with blaming("command"):
                member.check(choice)
        return member

    def _gear(self, choice: Choice | None) -> tuple[str, ...]:
        """A weapon must be in hand to be used as an item."""
        worn = [piece for piece in self.gear if not _is_hyper_wrist(piece)]
        right = self.weapon
        if choice and uses_weapon(choice.order(0)):
            held = {names.gear().find(piece).id for piece in (right, self.left, *worn) if piece}
            if choice.first not in held and right:
                raise InputError(_("The weapon that is used must be in hand."), "command")
            right = right if choice.first in held else str(choice.first)
        hands = (right or "Unarmed", self.left) if self.left else (right,)
        return tuple(filter(None, (*hands, *worn)))

    @property
    def wears_hyper_wrist(self) -> bool:
        return any(map(_is_hyper_wrist, self.gear))

    def _stats(self, member: Character) -> Stats:
        if not self.wears_hyper_wrist:
            return member.stats()
        with blaming("gear"):
            require_gba(self.version, gba_words.gear()[gba.HYPER_WRIST].name)
            if member.build().accessory != NONE:
                raise InputError(_("There is room for one accessory."))
        return gba.with_hyper_wrist(member.stats())

    def _adjusted(self, side: str, stats: Stats) -> Stats:
        row: Row | None = getattr(self, f"{side}_row") or ("back" if stats.back_row else None)
        statuses = getattr(self, f"{side}_statuses")
        try:
            with within("set"):
                overrides = structure(getattr(self, f"{side}_set"), Overrides)
            return MonsterOverrides(name="", row=row, statuses=statuses, set=overrides).applied_to(
                stats
            )
        except InputError as error:
            raise InputError(error.message, f"{side}_{error.field}") from None

    def _count(self, choice: Choice) -> int:
        if self.spread and not (choice.aim | choice.second_aim) & (Aim.SPREAD | Aim.ALL):
            raise InputError(_("{command} cannot be spread.", command=choice.name), "spread")
        return max(self.targets, 2) if self.spread else self.targets

    def _places(self, choice: Choice) -> tuple[int, list[int]]:
        """The user's slot and the targets'. In the party, the user is the last target."""
        user = 0 if not self.attacker else SLOTS - 2 if self.target else FIRST_MONSTER
        side = [slot for slot in slots_in(MONSTERS if self.target else PARTY) if slot != user]
        if not self.attacker and not self.target:
            side = [*side, user] if choice.aim else [user]
        if self._count(choice) > len(side):
            raise InputError(_("There is room for {n} on that side.", n=len(side)), "targets")
        return user, side[: self._count(choice)]

    def _exchange(self, choice: Choice, user: Stats, target: Stats) -> ActionOdds:
        at, slots = self._places(choice)
        with within("figures"):
            given = self.gba_figures().parameters(choice)
        rules = gba.gba_rulebook(given) if self.version == "gba" else rulebook()
        save = Save(
            background=self.background or 0,
            gil=_AMPLE_GIL,
            escapes=self.escapes or 0,
            wand_uses=self.uses,
            lamp_uses=self.uses,
            known_spells=EVERY_SPELL,
        )
        units = dict.fromkeys(slots, target) | ({} if at == slots[0] else {at: user})
        field = field_of(rules, units, _ground(target.id if self.target else NONE), save)
        for slot in slots:
            field.units[slot].stance = _STANCES.get(self.target_stance or "", 0)
        if helpless := names.names_in(Status, field.units[at].status & _HELPLESS):
            raise InputError(_("The attacker cannot act: {statuses}.", statuses=listed(helpless)))
        first, second = (self._aimed(aim, at, slots) for aim in (choice.aim, choice.second_aim))
        order = choice.order(first, second if choice.command == CommandId.DUALCAST else 0)
        return ActionOdds(field, at, order, slots[0])

    def _aimed(self, aim: int, user: int, slots: list[int]) -> int:
        """A move that cannot go to the target's side goes to its user."""
        opposed = (user < FIRST_MONSTER) != (slots[0] < FIRST_MONSTER)
        if not aim or (opposed and not aim & (Aim.ENEMY | Aim.EITHER_SIDE)):
            return 1 << user
        whole = aim & Aim.ALL or (self.spread and aim & Aim.SPREAD)
        return mask_of(slots if whole else slots[:1])


def _is_hyper_wrist(piece: str) -> bool:
    return gba_words.gear().find(piece).id == gba.HYPER_WRIST


def _ground(monster: int) -> Formation:
    """A boss's battle, or one with no escape, if the monster is met in no other kind."""
    met = [formation(id) for id in names.formations_with(monster)]
    cornered = met and all(each.flee_chance == NONE for each in met)
    boss = met and all(each.traits & FormationTrait.BOSS for each in met)
    return Formation(
        flee_chance=NONE if cornered else 100, traits=FormationTrait.BOSS if boss else 0
    )
