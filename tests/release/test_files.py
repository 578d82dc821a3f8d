"""Files saved with the release still open, and mean the same."""

import codecs
import csv
import io
import json
import tomllib
from pathlib import Path

import pytest

RESULTS = tomllib.loads((Path(__file__).parent / "results.toml").read_text("utf-8"))

# A file of each kind, with Japanese in it, and a line of RESULTS that reads it.
SCENARIO = "scenarios/every-key.toml"
ROSTER = "rotk3/japanese.csv"
KINDS = (
    SCENARIO,
    "plans/steal-ja.json",
    "logs/bare.json",
    "notes.txt",
    "dq1/every-key.toml",
    "dq1/rules-ja.txt",
    ROSTER,
)
ENCODINGS = {
    "UTF-8 with BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Shift_JIS": lambda text: text.encode("cp932"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR, and no last line end": lambda text: text.strip().replace("\n", "\r").encode(),
}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@pytest.fixture
def means_the_same(command, check):
    """Asserts that a file keeps its recorded results when it is saved another way."""

    def means_the_same(name, save):
        before = Path(name).read_text("utf-8")
        after = save(before)
        after = after.encode() if isinstance(after, str) else after
        assert after != before.encode()
        Path(name).write_bytes(after)
        line = next(line for line in RESULTS if name in line.split())
        check(command.json(line), RESULTS[line])

    return means_the_same


@pytest.mark.parametrize("line", RESULTS)
def test_a_saved_file_gives_its_results(command, check, line):
    check(command.json(line), RESULTS[line])


@pytest.mark.parametrize("name", ["bare", "watched", "on-plan"])
def test_resuming_a_log_loses_none_of_its_entries(command, name):
    def entries():
        log = json.loads(Path(f"logs/{name}.json").read_text("utf-8"))
        return [entry for leg in log["legs"] for entry in leg["seen"]]

    before = entries()
    command.json(next(line for line in RESULTS if f"logs/{name}.json" in line))
    assert entries() == before


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_file_opens_in_every_encoding(means_the_same, name, encoding):
    means_the_same(name, ENCODINGS[encoding])


def test_windows_1252_opens(command):
    # An accent before a comma or a space is no Shift_JIS, which is tried first.
    text = "name,compatibility,charm,honour,ambition\nRené,40,50,50,5\n"
    Path("mine.csv").write_bytes(text.encode("cp1252"))
    [officer] = command.json("rotk3 rank --ruler 'Cao Cao' --roster mine.csv")["officers"]
    assert officer["name"] == "René"


def curled(text, marks):
    parts = text.split('"')
    return parts[0] + "".join(marks[n % 2] + part for n, part in enumerate(parts[1:]))


def swapped(*pairs):
    def swap(text):
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        return text

    return swap


TOML_QUIRKS = {
    "curled double quotes": lambda text: curled(text, "“”"),
    "curled single quotes": lambda text: curled(text, "‘’"),
    "full width": lambda text: text.translate(FULL_WIDTH),
    "keys in any case": swapped(
        ("formation =", "Formation ="), ("level =", "Level ="), ("max_ticks", "MAX-TICKS")
    ),
    "numbers and switches as text": swapped(
        ("format = 1", 'format = "1"'),
        ("gil = 50000", 'gil = "50,000"'),
        ("level = 45", "level = 45.0"),
        ("unchecked = true", 'unchecked = "yes"'),
    ),
    "a list as one text": swapped(('["Ninja", "Knight"]', '"Ninja, Knight"')),
    "names in Japanese or by id": swapped(
        ('"Goblin x3"', "2"),
        ('"Galuf"', '"ガラフ"'),
        ('"Broadsword"', '"ぶろーどそーど"'),
        ('"Phoenix Down"', '"phoenix-down"'),
        ('row = "back"', 'row = "後列"'),
    ),
    "other signs": swapped(
        ('"3-5"', '"3〜5"'),
        ('"40-42"', '"40..42"'),
        ("<= 7000", "≦7,000"),
        ("Attack x2", "Attack ×2"),
        ("Attack > enemy 1", "Attack -> enemy 1"),
    ),
}


@pytest.mark.parametrize("quirk", TOML_QUIRKS)
def test_a_scenario_may_be_typed_loosely(means_the_same, quirk):
    means_the_same(SCENARIO, TOML_QUIRKS[quirk])


@pytest.mark.parametrize("quirk", ["curled double quotes", "full width"])
def test_a_data_file_may_be_typed_loosely(means_the_same, quirk):
    means_the_same("dq1/every-key.toml", TOML_QUIRKS[quirk])


@pytest.mark.parametrize(
    "change", [str.upper, lambda text: text.translate(FULL_WIDTH)], ids=["capitals", "full width"]
)
def test_rules_may_be_typed_loosely(means_the_same, change):
    means_the_same("dq1/rules.txt", change)


def rewritten(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


SHEET_QUIRKS = {
    "semicolons": lambda text: rewritten(text, delimiter=";"),
    "tabs": lambda text: rewritten(text, delimiter="\t"),
    "bars": lambda text: rewritten(text, delimiter="|"),
    "Japanese commas": lambda text: rewritten(text, delimiter="、"),
    "every cell quoted": lambda text: rewritten(text, quoting=csv.QUOTE_ALL),
    "Excel's Unicode text": lambda text: rewritten(text, delimiter="\t").encode("utf-16"),
    "title rows": lambda text: f"My game,,\n\nSpring 190\n{text}",
    "blank rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "a blank first column": lambda text: "".join(f",{row}\n" for row in text.splitlines()),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "short rows": lambda text: "\n".join(row.rstrip(",") for row in text.splitlines()),
    "whole numbers with a point": swapped((",70,", ",70.0,")),
    "full width": lambda text: text.translate(FULL_WIDTH),
}


@pytest.mark.parametrize("quirk", SHEET_QUIRKS)
@pytest.mark.parametrize("name", [ROSTER, "rotk3/every-column.csv"])
def test_a_roster_opens_as_a_spreadsheet_saves_it(means_the_same, name, quirk):
    means_the_same(name, SHEET_QUIRKS[quirk])


HEADINGS = {
    "name": ("Officer", "名前", "武将名", "氏名"),
    "lord": ("Ruler", "Force", "主君", "所属", "勢力"),
    "loyalty": ("LOYALTY", "忠誠"),
    "kin": ("Kin of lord",),
    "diao_chan": ("Portrait", "貂蝉の顔"),
    "honour": ("Honor",),
    "note": ("Notes", "Memo", "Comment", "Remarks", "備考"),
}


@pytest.mark.parametrize(("usual", "other"), [(k, x) for k in HEADINGS for x in HEADINGS[k]])
def test_a_roster_may_use_other_headings(means_the_same, usual, other):
    means_the_same("rotk3/every-column.csv", lambda text: text.replace(f"{usual},", f"{other},", 1))
