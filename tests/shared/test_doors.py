import json
import os
import subprocess
import sys

import pytest

import ransu

PINK_TAIL = [sys.executable, "-m", "ransu", "ff4", "drops", "--formation", "406", "--lang", "ja"]


def run(*flags, encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*PINK_TAIL, *flags], capture_output=True, env=environment, check=True)
    return done.stdout.decode(encoding)


def test_japanese_survives_any_terminal():
    assert "ピンクのしっぽ" in run(encoding="cp932")
    assert "0.56%" in run(encoding="ascii")
    assert json.loads(run("--json", encoding="ascii"))["monsters"][0]["name"] == "プリンプリンセス"


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen(PINK_TAIL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("ff6", "'ff6' is not known"),
        ("ff4 drops --formaton 1", "Did you mean --formation"),
        ("ff4 drops --formation", "--formation lacks its value"),
        ("ff4 drops --formation x --lang ja", "整数ではありません"),
        ("ff4 drops --lang fr", "en, ja"),
        ("ff4 drops --formation 1 --json --csv", "one of --json and --csv"),
        ("show rotk3 Lu Bu", "Put quotes around"),
        ("show rotk3", "NAME: This is required"),
        ("list ff4 spells", "monsters, items, formations"),
        ("rotk3 rank --ruler 1 --roster nowhere.csv", "no file or bundled example"),
        ("rotk3 rank --ruler 1 --roster .", "cannot be read"),
    ],
)
def test_bad_commands(line, complaint, command):
    assert complaint in command.error(line)


def test_an_example_prints_as_a_file_that_can_be_used(command, tmp_path):
    (tmp_path / "mine.csv").write_text(command.text("example roster"), "utf-8")
    mine, bundled = (
        ransu.ask("rotk3 rank", ruler="Cao Cao", roster=roster)
        for roster in (tmp_path / "mine.csv", "roster")
    )
    assert mine.officers == bundled.officers


def test_the_library_names_the_field_at_fault():
    with pytest.raises(ransu.InputError) as raised:
        ransu.ask("ff4 drops", formation=406, iten="Pink Tail")
    assert raised.value.field == "iten"
    with pytest.raises(ransu.InputError, match="Too many arguments"):
        ransu.ask("ff4 drops", 406)
