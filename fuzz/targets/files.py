"""What every game's input passes through."""

from ransu.catalogue.documents import Document
from targets import target


@target('level = 7\n[seeds]\nstrength = "５"\n')
def toml(text: str) -> None:
    Document.decode("fuzz.toml", text.encode()).toml()
