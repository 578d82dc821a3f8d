"""What a headline adds when it is about the GBA release."""

from ransu.ff5.words.gba import Version
from ransu.wording import Text, Wording

_ = Wording("ff5_calculator")


def from_play_notes(version: Version) -> Text | None:
    return _("For the GBA, from play notes alone.") if version == "gba" else None
