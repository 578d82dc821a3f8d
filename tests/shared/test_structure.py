from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

from ransu import InputError
from ransu.catalogue.documents import Document
from ransu.catalogue.structure import Between, structure, structure_toml


@dataclass
class Member:
    level: Annotated[int, Between(1, 99)]
    row: Literal["front", "back"] = "front"
    berserk: bool = False


@dataclass
class Party:
    members: tuple[Member, ...] = ()
    seeds: dict[str, int] = field(default_factory=dict)


def test_text_becomes_values():
    raw = {"members": [{"Level": "４０", "row": "BACK", "berserk": "はい"}], "seeds": "a=1、b＝2"}
    assert structure(raw, Party) == Party((Member(40, "back", True),), {"a": 1, "b": 2})


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("[[members]]\nlevel = 1\n[[members]]\nlevel = 0", "members.2.level: 0 is out of range"),
        ("[[members]]\nlevel = 1.5", "not a whole number"),
        ("[[members]]\nlevel = true", "not a whole number"),
        ("[[members]]\nlevle = 1", "members.1.levle: 'levle' is not known"),
        ("[[members]]", "members.1.level: This is required"),
        ("members = 3", "not a table"),
        ("seeds = 'a=1,a=2'", "given twice"),
        ("seeds = 'a'", "KEY=VALUE"),
        ("seeds = ", "Line 1"),
    ],
)
def test_an_error_names_the_file_and_the_key(toml, complaint):
    with pytest.raises(InputError, match=rf"^party\.toml.*{complaint}"):
        structure_toml(Document("party.toml", toml), Party)
