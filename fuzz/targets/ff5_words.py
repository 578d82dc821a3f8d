"""Final Fantasy V in the players' words, and the calculator's own arguments."""

from ransu.catalogue.structure import structure
from ransu.ff5.data.party import Build
from ransu.ff5.data.tables import monster
from ransu.ff5.notation import gba, names
from ransu.ff5.notation.character import Character
from ransu.ff5.notation.choices import read_choice, read_monster_choice
from ransu.ff5.notation.command import Command
from ransu.ff5.notation.state import read_state
from ransu.ff5.questions.chance import ChanceRequest
from ransu.ff5.questions.damage import DamageRequest
from ransu.ff5.questions.drops import DropsRequest
from ransu.forms.request import Request, read_request
from ransu.job import Job
from targets import target

_SIREN = 261
_UNITS = {0: Build(0, 0, 1).stats(), 2: Build(2, 0, 1).stats(), 5: monster(_SIREN)}


def _ask(question: type[Request], **raw: object) -> None:
    """Stopped at once, so that a long list is read but not all of it is worked out."""
    job = Job(on_progress=lambda _done: job.stop())
    read_request(question, raw)[0].answer(job)


@target("163,91", "($A3, 0x5b, 1)", "１６３、９１")
def state(text: str) -> None:
    registers = read_state(text)
    assert read_state(str(registers)) == registers


@target("Mix Potion + Ether", "Flare + Holy", "なげる　手裏剣", "Black 1: Fire", "Oath")
def command(text: str) -> None:
    choice = gba.gba_choice(text) or read_choice(text)
    assert choice.name.en


@target("Hug", "Mega Flare", "129")
def monster_command(text: str) -> None:
    read_monster_choice(text, _SIREN)


@target("self", "ally 3", "敵2", "Siren", "all enemies", "ガラフ")
def aim(text: str) -> None:
    slots = Command(command="Cure", target=text).intent(0, _UNITS).cursor.slots
    assert slots
    assert all(slot in _UNITS for slot in range(12) if slots >> slot & 1)


@target("strength=99,weak=fire,ice", "hp=1、max_hp＝9", "traits=counter,permanent=none")
def overrides(text: str) -> None:
    raw = {"level": 9, "set": structure(text, dict[str, str])}
    stats = structure(raw, Character).stats()
    assert stats.hp <= stats.max_hp


@target("Siren (2nd form)", "ｺﾞﾌﾞﾘﾝ", "Omega Mk.II (1)", "3")
def name(text: str) -> None:
    for index in (gba.monsters(), names.formations(), names.items(), names.abilities()):
        for entry in index.matches(text):
            assert index.find(entry.id) == entry


@target("33%", "16/256", "Sword Dance", "こんらん", "Cannon (red)", "13=yes,21=no")
def chance(text: str) -> None:
    given = {"seen" if "=" in text else "event": text}
    _ask(ChanceRequest, level=20, background=3, version="gba", **given)


@target("Dagger,Fire", "Firaga、Throw Shuriken", "コマンド")
def compare(text: str) -> None:
    _ask(DamageRequest, level=20, weapon="Dagger", target="Goblin", actions=1, compare=text)


@target("Skull Eater x2, Goblin", "3 Bomb", "ゴブリン２体")
def defeated(text: str) -> None:
    _ask(DropsRequest, monsters=text)
