"""What the calculator's answers rest on."""

from collections.abc import Iterable, Iterator

from ransu.ff5.data.cells import rows
from ransu.ff5.data.party import FREELANCER
from ransu.ff5.data.vocabulary import NONE, Command
from ransu.ff5.words import names
from ransu.ff5.words.equipping import is_unrecorded
from ransu.ff5.words.gba import Version
from ransu.questions.answer import Assumption
from ransu.questions.ff5.matchup import Matchup, Scene
from ransu.wording import Text, Wording, listed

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

_RESISTANCES = ("absorb", "immune", "half", "weak", "status_immune", "status", "permanent")
_GBA_COMMANDS: dict[int, Text] = {
    Command.FINISHER: _("Finisher's odds are those seen at job level 4."),
    Command.BLADEBLITZ: _("Bladeblitz's three quarters come last, and no weapon casts its spell."),
    Command.CANNON: _("Cannon goes by magic defence. Its added status is left out."),
    Command.OATH: _("Oath's result is worked out as a spell of the figures given."),
    Command.COMBINE: _("Combine's added status is left out."),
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


def scene_caveats(matchup: Matchup, scene: Scene) -> Iterator[Assumption]:
    yield from release_caveats(matchup.version, scene.choice.command)
    if matchup.wears_hyper_wrist:
        about = _("The Hyper Wrist adds 10 attack. Its other figures are not known, and left out.")
        yield Assumption("hyper_wrist", "estimate", about, replace="--set strength=N")
    user = scene.exchange.field.units[scene.exchange.user].stats
    formulas = {weapon.blow.formula for weapon in (user.right, user.left) if weapon}
    if matchup.escapes is None and formulas & {"chicken_knife", "brave_blade"}:
        yield Assumption("escapes", "estimate", _("The party has never fled."), 0, "--escapes N")
    if scene.choice.command == Command.RELEASE:
        yield Assumption("release", "estimate", _("The released attack is the GBA release's."))
    if scene.choice.command == Command.CALL and scene.choice.first == NONE:
        yield Assumption("summons", "rule", _("Every summon is known."))
    if scene.member and not matchup.target:
        build = scene.member.build()
        worn = (build.right, build.left, build.head, build.body, build.accessory)
        if warded := [names.gear()[id].name for id in worn if _has_resistances(id)]:
            about = _(
                "The resistances of {gear} come from written descriptions, and may be incomplete.",
                gear=listed(warded),
            )
            yield Assumption("resistances", "estimate", about, replace="--target-set half=fire")


def unrecorded_gear(scenes: Iterable[Scene]) -> Iterator[Text]:
    """A ranking must not suggest that a job can hold these."""
    builds = (scene.member.build() for scene in scenes if scene.member)
    held = {build.right for build in builds if build.job != FREELANCER}
    if unsure := [w.name for w in names.weapons() if w.id in held and is_unrecorded(w.id)]:
        yield _(
            "Which jobs can hold {weapons} is not in the public record.", weapons=listed(unsure)
        )


def _has_resistances(piece: int) -> bool:
    row = rows("armour").get(piece, {})
    return any(row.get(column) for column in (*_RESISTANCES, "unknown"))
