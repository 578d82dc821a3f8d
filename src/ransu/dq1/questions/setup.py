"""What every Dragon Quest I question asks for: who fights, from where, and by what plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from ransu.catalogue.completion import index_of
from ransu.catalogue.documents import Document
from ransu.catalogue.names import Entry, Index
from ransu.catalogue.spelling import fold
from ransu.catalogue.structure import PROSE, Between
from ransu.dq1 import notation, tables
from ransu.dq1.bestiary import Species, encounters
from ransu.dq1.corrections import MOST_IN_A_ROTATION, Corrections, Hp, Points
from ransu.dq1.hero import Build
from ransu.dq1.policy import Policy
from ransu.dq1.questions.hero import HeroFields
from ransu.dq1.questions.labels import FIGURES
from ransu.dq1.scenario import Moment, Scenario
from ransu.dq1.state import Goal, Status
from ransu.dq1.tables import Move
from ransu.errors import InputError, blaming, within
from ransu.forms.request import option
from ransu.i18n import Name, Text, Wording, listed

_ = Wording("dq1")

MOST_FIGHTS = 10
_BEST = ("best", "最善", "最善手", "最適")
_MID_FIGHT = _("Asks from the middle of a fight.")
_SLEEP = _("Which try at waking comes next: 1, 2, or 3 for any later one.")
_Tries: TypeAlias = Annotated[int, Between(0, 3)]


def remarks(scenario: Scenario, unusable: Sequence[Name]) -> tuple[Text, ...]:
    notes = []
    if unusable:
        notes.append(
            _("Never used, for want of the level, MP or item: {moves}.", moves=listed(unusable))
        )
    has_flute = scenario.flute or any(move.id == "fairy_flute" for move in scenario.menu)
    if not has_flute and any(species.id == "golem" for species in scenario.opponents):
        notes.append(
            _("The Fairy Flute puts the Golem to sleep. If you have it, add --flute --plan best.")
        )
    return tuple(notes)


def _usual_plans(_form: object) -> list[Index[Entry]]:
    moves = (tables.moves()[id].name for id in ("attack", "flee"))
    return [index_of([Name(*_BEST[:2]), *moves])]


@dataclass(frozen=True, kw_only=True)
class Setup(HeroFields):
    monster: tuple[str, ...] = option(
        _("Monster"),
        _('Several are fought in a row. "Dragonlord" is both his forms.'),
        positional=True,
        names=encounters,
    )
    plan: Annotated[str, PROSE] = option(
        _("Plan"),
        _('attack, flee, best, or your own rules: "Heal at 30 HP or less; Hurt".'),
        default="attack",
        suggest=_usual_plans,
    )
    allow: tuple[str, ...] = option(
        _("Moves allowed"),
        _("Limits best play, as in attack,herb,healmore."),
        default=(),
        names=tables.moves,
    )
    goal: Literal["win", "survive"] | None = option(
        _("Goal"),
        _("To win, unless the plan is to flee."),
        default=None,
        choices={"win": _("win"), "survive": _("survive")},
    )
    current_hp: Hp | None = option(FIGURES["current_hp"], _MID_FIGHT, default=None, rare=True)
    current_mp: Points | None = option(FIGURES["current_mp"], _MID_FIGHT, default=None, rare=True)
    monster_hp: Hp | None = option(
        FIGURES["monster_hp"],
        _("The HP that it has. Otherwise it is rolled."),
        default=None,
        rare=True,
    )
    monster_mp: Points | None = option(FIGURES["monster_mp"], _MID_FIGHT, default=None, rare=True)
    round: Annotated[int, Between(1, MOST_IN_A_ROTATION)] | None = option(
        FIGURES["round"], _("The one that comes next."), default=None, rare=True
    )
    asleep: _Tries = option(FIGURES["asleep"], _SLEEP, default=0, rare=True)
    monster_asleep: _Tries = option(FIGURES["monster_asleep"], _SLEEP, default=0, rare=True)
    sealed: bool = option(FIGURES["sealed"], default=False, rare=True)
    monster_sealed: bool = option(FIGURES["monster_sealed"], default=False, rare=True)
    escapes: _Tries = option(FIGURES["escapes"], _("3 stands for more too."), default=0, rare=True)
    fresh: bool = option(
        _("Not yet begun"),
        _("The hero walks in with his current HP and MP, so a free round is still possible."),
        default=False,
        rare=True,
    )
    set: dict[str, str] = option(
        _("Settings"),
        _("Replace a figure of the monster or an assumed rule, as in evade=2."),
        default={},
        rare=True,
    )
    data: Document | None = option(
        _("Your own figures"),
        _("A TOML file. `ransu example dq1-data` prints one."),
        default=None,
        rare=True,
    )

    def scenario(self) -> Scenario:
        opponents, build = self._opponents(), self.build()
        corrections = self._corrections(opponents)
        policy = self._policy(corrections)
        # Settled before the level has its say, so that a sweep has one goal throughout.
        goal = self._goal(policy.moves if policy else self._allowed(corrections))
        if policy:
            lines = tuple(line for line in policy.lines if line.move.level <= self.level)
            policy = Policy(lines, policy.otherwise)
        menu = policy.moves if policy else self._menu(corrections, build)
        return Scenario(
            opponents,
            build,
            corrections,
            menu,
            policy,
            goal,
            self.bag(),
            self._moment(),
            flute=self.flute,
        )

    def unusable(self, scenario: Scenario) -> list[Name]:
        """The moves that were named, and that the hero cannot make."""
        written = self._policy(scenario.corrections)
        named = written.moves if written else self._allowed(scenario.corrections)
        supplies = scenario.battle.supplies
        return [move.name for move in named if move.level > self.level or not supplies.cover(move)]

    def _goal(self, named: Sequence[Move]) -> Goal:
        only_flees = any(m.kind == "flee" for m in named) and not any(m.harms for m in named)
        return Goal(self.goal or (Goal.SURVIVE if only_flees else Goal.WIN))

    def _opponents(self) -> tuple[Species, ...]:
        forms = tuple(form for name in self.monster for form in encounters().find(name).forms)
        if not 1 <= len(forms) <= MOST_FIGHTS:
            raise InputError(_("Name 1 to {n} monsters.", n=MOST_FIGHTS), "monster")
        return forms

    def _corrections(self, opponents: tuple[Species, ...]) -> Corrections:
        with blaming("data"):
            corrections = Corrections.read(self.data) if self.data else Corrections()
        with within("set"):
            return corrections.with_settings(self.set, [one.id for one in opponents])

    def _policy(self, corrections: Corrections) -> Policy | None:
        if fold(self.plan) in _BEST:
            return None
        with blaming("plan"):
            policy = notation.read(self.plan, corrections.menu())
        if self.allow and not set(policy.moves) <= set(self._allowed(corrections)):
            raise InputError(_("The plan makes a move that is not allowed."), "allow")
        return policy

    def _allowed(self, corrections: Corrections) -> list[Move]:
        named = {tables.moves().find(name).id for name in self.allow}
        return [move for move in corrections.menu().values() if move.id in named]

    def _menu(self, corrections: Corrections, build: Build) -> tuple[Move, ...]:
        """The moves of best play. To allow the flute or the sword is to say that he has it."""
        offered = {
            "flee": self.goal == "survive",
            "flame_sword": build.carries("flame_sword"),
            "fairy_flute": self.flute,
        }
        moves = self._allowed(corrections) or [
            move for move in corrections.menu().values() if offered.get(move.id, True)
        ]
        if not any(move.free and move.kind != "sleep" for move in moves):
            raise InputError(_("Allow attack or flee, for when all else has run out."), "allow")
        known = (move for move in moves if move.level <= self.level)
        return tuple(move for move in known if not move.stock or self.bag().cover(move))

    def _moment(self) -> Moment:
        status = Status(
            escapes=self.escapes,
            monster_sealed=self.monster_sealed,
            sealed=self.sealed,
            monster_asleep=self.monster_asleep,
            asleep=self.asleep,
            phase=(self.round or 1) - 1,
        )
        under_way = status != Status() or self.round or self.monster_mp is not None
        if under_way and self.fresh:
            raise InputError(_("Only the hero's HP and MP carry into a fresh fight."), "fresh")
        spent = (self.current_hp, self.current_mp) != (None, None)
        begun = under_way or (spent and not self.fresh)
        numbers = (self.current_hp, self.current_mp, self.monster_hp, self.monster_mp)
        return Moment(*numbers, status if begun else None)
