"""Fields that several of the calculator's questions have."""

from dataclasses import replace
from typing import Annotated

from ransu.catalogue.structure import Between
from ransu.ff5.data.constants import Status
from ransu.ff5.data.gba import FIRST_ID
from ransu.ff5.data.records import Stats
from ransu.ff5.data.tables import monster
from ransu.ff5.notation import gba
from ransu.ff5.notation.gba import VERSIONS, Version
from ransu.forms.request import option
from ransu.i18n import Wording

_ = Wording("ff5_calculator")

Level = Annotated[int, Between(1, 99)]
Background = Annotated[int, Between(0, 63)]


def version_option() -> Version:
    version: Version = option(_("Version"), default="sfc", choices=VERSIONS, rare=True)
    return version


def background_option() -> int | None:
    background: int | None = option(
        _("Terrain background"),
        _("`ransu list ff5 backgrounds` has them."),
        default=None,
        rare=True,
    )
    return background


def monster_named(name: str, version: Version) -> Stats:
    """One that only starts invulnerable is given as it is once that has ended."""
    entry = gba.monsters().find(name)
    if entry.id >= FIRST_ID:
        gba.require_gba(version, entry.name)
    stats = monster(entry.id)
    return replace(stats, status=stats.status & ~Status.INVULNERABLE)
