"""What every Dragon Quest I question asks for: who fights, from where, and by what plan."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from ransu.catalogue.completion import index_of
from ransu.catalogue.documents import Document
from ransu.catalogue.names import Entry, Index
from ransu.catalogue.spelling import fold
from ransu.catalogue.structure import Between
from ransu.dq1 import notation, tables
from ransu.dq1.bestiary import Species, encounters
from ransu.dq1.corrections import Corrections, Hp, Points
from ransu.dq1.hero import Build
from ransu.dq1.playbook import Playbook
from ransu.dq1.scenario import Moment, Scenario
from ransu.dq1.state import Goal, Status
from ransu.dq1.tables import Move
from ransu.errors import InputError, blaming, within
from ransu.questions.dq1.hero import HeroFields
from ransu.questions.dq1.labels import FIGURES
from ransu.questions.request import option
from ransu.wording import Name, Text, Wording, listed

_ = Wording("dq1")

MOST_FIGHTS = 10
_BEST = ("best", "最善", "最善手", "最適")
_MID_FIGHT = _("Asks from the middle of a fight.")
_SLEEP = _("Which try at waking comes next: 1, 2, or 3 for any later one.")
_Tries: TypeAlias = Annotated[int, Between(0, 3)]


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
    plan: str = option(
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
    round: Annotated[int, Between(1, 8)] | None = option(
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
        playbook = self._playbook(corrections)
        if playbook:
            lines = tuple(line for line in playbook.lines if line.move.level <= self.level)
            playbook = Playbook(lines, playbook.otherwise)
        menu = playbook.moves if playbook else self._menu(corrections, build)
        goal = Goal(self.goal or ("survive" if [m.id for m in menu] == ["flee"] else "win"))
        return Scenario(
            opponents, build, corrections, menu, playbook, goal, self.bag(), self._moment()
        )

    def remarks(self, scenario: Scenario) -> tuple[Text, ...]:
        """Says so if a move was named that the hero cannot make."""
        written = self._playbook(scenario.corrections)
        named = written.moves if written else self._allowed(scenario.corrections)
        supplies = scenario.battle.supplies
        idle = [move.name for move in named if move.level > self.level or not supplies.cover(move)]
        if not idle:
            return ()
        return (_("Never used, for want of the level, MP or item: {moves}.", moves=listed(idle)),)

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

    def _playbook(self, corrections: Corrections) -> Playbook | None:
        if fold(self.plan) in _BEST:
            return None
        with blaming("plan"):
            playbook = notation.read(self.plan, corrections.menu())
        if self.allow and not set(playbook.moves) <= set(self._allowed(corrections)):
            raise InputError(_("The plan makes a move that is not allowed."), "allow")
        return playbook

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
