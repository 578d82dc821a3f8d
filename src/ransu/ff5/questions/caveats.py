"""What the calculator's answers rest on."""

from collections.abc import Iterable, Iterator

from ransu.ff5.calculator.action_odds import ActionOdds
from ransu.ff5.data.cells import rows
from ransu.ff5.data.constants import NONE, Aim, CommandId, Status
from ransu.ff5.data.party import RESISTANCES, Build
from ransu.ff5.data.records import Stats
from ransu.ff5.data.tables import monster
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.choices import Choice
from ransu.ff5.notation.equipping import unconfirmed
from ransu.ff5.notation.gba import Version
from ransu.ff5.questions.matchup import Duel, Matchup
from ransu.forms.answer import Assumption
from ransu.i18n import Text, Wording, listed

_ = Wording("ff5_calculator")

EVEN_STATES = Assumption(
    "even_states", "rule", _("Every state of the generator is equally likely.")
)
FRONT_ROW = Assumption(
    "monster_row",
    "estimate",
    _("A monster's row is not in the public record. It was taken to be the front."),
    "front",
)

_GBA_COMMANDS: dict[int, Text] = {
    CommandId.FINISHER: _("Finisher's odds are those seen at job level 4."),
    CommandId.BLADEBLITZ: _(
        "Bladeblitz's three quarters come last, and no weapon casts its spell."
    ),
    CommandId.CANNON: _("Cannon goes by magic defence. Its added status is left out."),
    CommandId.OATH: _("Oath's result is worked out as a spell of the figures given."),
    CommandId.COMBINE: _("Combine's added status is left out."),
}


def release_caveats(version: Version, command: int = NONE) -> Iterator[Assumption]:
    if version == "gba":
        about = _(
            "The GBA release's own rules rest on play notes alone. "
            "Where those are silent, the Super Famicom's rules and figures are used."
        )
        yield Assumption("gba_play_notes", "rule", about)
    if command in _GBA_COMMANDS:
        yield Assumption("gba_command", "rule", _GBA_COMMANDS[command])


def monster_caveats(stats: Stats) -> Iterator[Assumption]:
    if monster(stats.id).status & ~stats.status & Status.INVULNERABLE:
        name = gba.monsters()[stats.id].name
        about = _("{monster} starts invulnerable: this is for after that.", monster=name)
        yield Assumption("vulnerable", "rule", about)


def scene_caveats(matchup: Matchup, scene: Duel) -> Iterator[Assumption]:
    yield from release_caveats(matchup.version, scene.choice.command)
    yield from _choice_caveats(scene.choice)
    if matchup.target:
        yield from monster_caveats(scene.exchange.victim.stats)
    if scene.member:
        yield from _gear_caveats(matchup, scene.member.build(), scene.exchange)


def unconfirmed_gear(builds: Iterable[Build]) -> Iterator[Assumption]:
    if pieces := sorted({piece for build in builds for piece in unconfirmed(build)}):
        about = _(
            "Which jobs can equip {gear} is not in the public record, so any job may.",
            gear=listed(names.gear()[piece].name for piece in pieces),
        )
        yield Assumption("equipping", "rule", about)


def _choice_caveats(choice: Choice) -> Iterator[Assumption]:
    if choice.command == CommandId.RELEASE:
        yield Assumption("release", "estimate", _("The released attack is the GBA release's."))
    if choice.command == CommandId.CALL and choice.first == NONE:
        yield Assumption("summons", "rule", _("Every summon is known."))
    if choice.aim & Aim.ROULETTE:
        about = _("That is if it stops on this target: it may stop on anyone, on either side.")
        yield Assumption("roulette", "rule", about)


def _gear_caveats(matchup: Matchup, build: Build, exchange: ActionOdds) -> Iterator[Assumption]:
    yield from unconfirmed_gear([build])
    if matchup.wears_hyper_wrist:
        about = _("The Hyper Wrist adds 10 attack. Its other figures are not known, and left out.")
        yield Assumption("hyper_wrist", "estimate", about, replace="--set strength=N")
    user = exchange.field.units[exchange.user].stats
    formulas = {weapon.blow.formula for weapon in (user.right, user.left) if weapon}
    if matchup.escapes is None and formulas & {"chicken_knife", "brave_blade"}:
        yield Assumption("escapes", "estimate", _("The party has never fled."), 0, "--escapes N")
    warded = [names.gear()[id].name for id in build.gear if _has_resistances(id)]
    if warded and not matchup.target:
        about = _(
            "The resistances of {gear} come from written descriptions, and may be incomplete.",
            gear=listed(warded),
        )
        yield Assumption("resistances", "estimate", about, replace="--target-set half=fire")


def _has_resistances(piece: int) -> bool:
    row = rows("armour").get(piece, {})
    return any(row.get(column) for column in (*RESISTANCES.split(), "unknown"))
