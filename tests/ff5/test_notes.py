import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransu.catalogue.documents import Document
from ransu.errors import InputError
from ransu.ff5.research.identify.lexicon import Lexicon
from ransu.ff5.research.identify.notes import attempts_in, read_notes, write_notes
from ransu.ff5.scenario import read_setup

SIREN = Lexicon(read_setup(Document.example("siren-2006")))


def read(text):
    return read_notes(text, SIREN)


def gist(text):
    return [
        (clue.meanings - {"Row", "Strong Attack"}, set(clue.values), clue.after_gap)
        for clue in read(text)
    ]


@pytest.mark.parametrize(
    "jotted",
    [
        "haste blizzard48 change attack bear hug blocked",
        "Haste; Blizzard: 48 -> Change / Fight > Hug (blocked).",
        "Haste-Blizzard-48-Change-Attack-Bear-Hug-blocked",
        "ヘイスト→ブリザド48→変身→攻撃→だきしめる(ガード)",
        "へいすと　ぶりざど４８へんしんたたかう抱きしめる（盾）",
        "Round 1: Haste # lucky\r\n2. Ice for 48 damage\nChange, Attack and Hug blocked\n",
    ],
)
def test_notes_read_alike_however_they_are_jotted(jotted):
    assert gist(jotted) == gist("Haste, Blizzard 48, Change, Attack, Bear Hug blocked")


@pytest.mark.parametrize(
    ("jotted", "values"),
    [
        ("2070-2070-2162", [{2070}, {2070}, {2162}]),
        ("2,070 2,162", [{2070}, {2162}]),
        ("48,52,120", [{48}, {52}, {120}]),
        ("60-48", [{60}, {48}]),
        ("48-50 7~8 1..2", [{48, 49, 50}, {7, 8}, {1, 2}]),
        ("4? 5x", [set(range(40, 50)), set(range(50, 60))]),
        ("？", [set(range(10_000))]),
    ],
)
def test_numbers(jotted, values):
    assert [set(clue.values) for clue in read(jotted)] == values


def test_a_gap_belongs_to_the_next_clue():
    for jotted in ("Haste ... Libra Sleep ...", "Haste…Libra, Sleep", "Haste * Libra Sleep"):
        assert [clue.after_gap for clue in read(jotted)] == [False, True, False]


def test_a_number_is_part_of_a_name_only_where_the_fight_does_not_explain_it():
    assert [clue.text for clue in read("Cure2, Fire3, 1000 Needles")] == [
        "Cure",
        "2",
        "Fire3",
        "1000 Needles",
    ]


WORDS = ["Haste", "Bear Hug", "ブリザド", "Cure", "Attack", "Galuf", "enemy 2", "miss", "ガード"]
NUMBERS = st.integers(0, 9999).map(str) | st.sampled_from(["?", "40-60", "2?5?", "..."])


@given(st.lists(st.sampled_from(WORDS) | NUMBERS, max_size=12))
def test_what_is_written_reads_back_the_same(entries):
    clues = read(" ; ".join(entries))
    assert len(clues) == len([entry for entry in entries if entry != "..."])
    assert read(write_notes(clues)) == clues


@given(st.text("0123456789?x.,-~ \nHaste攻撃ー→", max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        clues = read(text)
    except InputError:
        return
    assert all(clue.meanings or clue.values for clue in clues)


@pytest.mark.parametrize(
    ("jotted", "complaint"),
    [
        ("Haste, Blizard 48", "'Blizard' is not an action.*Did you mean Blizzard"),
        ("ヘイスト→ブリサド", "'ブリサド' is not an action.*ブリザド"),
        ("20702070", "Is a space missing"),
        ("1 " * 2001, "up to 2,000 entries"),
    ],
)
def test_what_cannot_be_read_is_named(jotted, complaint):
    with pytest.raises(InputError, match=complaint):
        read(jotted)


def test_a_line_of_dashes_parts_attempts():
    assert [part.split() for part in attempts_in("Haste\n---\nSlow --- Cure")] == [
        ["Haste"],
        ["Slow", "---", "Cure"],
    ]
