"""Every command, flag, keyword and JSON key."""

import shlex
import shutil
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

import ransu

HERE = Path(__file__).parent
RECORDS = {
    path.stem.replace("-", " "): tomllib.loads(path.read_text("utf-8"))
    for path in sorted((HERE / "questions").glob("*.toml"))
}
TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
}
# The members of these tables all have one shape, which is recorded once, under `*`.
TABLES = ("entries[].figures", "by_loyalty", "kill_within", "outcomes", "statuses")

every_question = pytest.mark.parametrize("question", RECORDS)
_answers = {}


@pytest.fixture
def answers(question, command):
    """The JSON of each of the question's lines. Several tests share one run."""
    if question not in _answers:
        lines = RECORDS[question]["lines"]
        _answers[question] = {line: command.json(f"{question} {line}") for line in lines}
        shutil.copytree(HERE / "files" / "logs", "logs", dirs_exist_ok=True)
    return _answers[question]


def typed_paths(value, path=""):
    if isinstance(value, list):
        for member in value:
            yield f"{path}[]", TYPES[type(member)]
            yield from typed_paths(member, f"{path}[]")
    elif isinstance(value, dict):
        for key, member in value.items():
            inner = f"{path}.{key}".lstrip(".")
            yield inner, TYPES[type(member)]
            yield from typed_paths(member, f"{path}.*" if path.endswith(TABLES) else inner)


def keyword(flag):
    return flag.removeprefix("--").replace("-", "_")


def as_call(line, record):
    """A command line as the arguments and keywords of `ransu.ask`."""
    arguments, keywords = [], {}
    words = iter(shlex.split(line))
    for word in words:
        name = keyword(word)
        if word in record["switches"]:
            keywords[name.removeprefix("no_")] = not name.startswith("no_")
        elif word in record["flags"]:
            keywords.setdefault(name, []).append(next(words))
        else:
            arguments.append(word)
    lone = {k: v[0] for k, v in keywords.items() if isinstance(v, list) and len(v) == 1}
    return arguments, keywords | lone


@every_question
def test_every_flag_is_taken(question, command):
    record = RECORDS[question]
    flags = [f"{flag} 1" for flag in (*record["flags"], *record["spellings"].values())]
    common = ["--json", "--csv", "--lang en", "--lang=ja"]
    line = " ".join([question, *flags, *record["switches"], *common])
    assert command.text(f"{line} --help") == command.text(f"{line} -h") != ""
    command.error(f"{line} --no-such-flag --help")  # so --help does not excuse a missing flag


@every_question
def test_every_choice_is_taken(question, answers):
    """Also that each positional argument keeps its place."""
    record = RECORDS[question]
    for flag, choices in record["choices"].items():
        taken = {answer["request"][keyword(flag)] for answer in answers.values()}
        assert taken >= set(choices), flag
    for line, answer in answers.items():
        assert answer["question"] == question
        for name, word in zip(record["arguments"], as_call(line, record)[0], strict=False):
            assert answer["request"][name] in (word, [word])


@every_question
def test_every_key_keeps_its_type(question, answers):
    found = defaultdict(set)
    for answer in answers.values():
        for path, kind in typed_paths(answer):
            found[path].add(kind)
    recorded = {path: set(kinds.split()) for path, kinds in RECORDS[question]["keys"].items()}
    assert [path for path in recorded if path not in found] == []
    changed = {
        path: found[path]
        for path, kinds in recorded.items()
        # A key that was only ever null promised no type, and no key promised to be null.
        if kinds != {"null"} and not kinds - {"null"} <= found[path] <= kinds
    }
    assert changed == {}


@every_question
def test_ask_takes_every_keyword_and_answers_as_the_command_does(question, answers):
    record = RECORDS[question]
    flags = [*record["flags"], *record["switches"]]
    untried = {*record["arguments"], *(keyword(flag).removeprefix("no_") for flag in flags)}
    for line, answer in answers.items():
        arguments, keywords = as_call(line, record)
        keywords |= zip(record["arguments"], arguments, strict=False)
        if untried & keywords.keys():
            untried -= keywords.keys()
            assert ransu.ask(question, **keywords).data() == answer, line
    assert untried == set()


@pytest.mark.parametrize("question", [name for name in RECORDS if RECORDS[name]["spellings"]])
def test_american_spellings_mean_the_same(question, answers, command):
    record = RECORDS[question]
    for british, american in record["spellings"].items():
        line = next(line for line in answers if british in shlex.split(line))
        arguments, keywords = as_call(line, record)
        keywords[keyword(american)] = keywords.pop(keyword(british))
        assert ransu.ask(question, *arguments, **keywords).data() == answers[line]
        assert command.json(f"{question} {line.replace(british, american)}") == answers[line]


@pytest.mark.parametrize("menu", ["", "dq1", "rotk3", "ff4", "ff5", "serve --port 0 --no-browser"])
def test_menus_and_serve_have_help(command, menu):
    assert command.text(f"{menu} --help") == command.text(f"{menu} -h") != ""


def test_the_version_is_told(command):
    assert command.text("--version").startswith("ransu ")


def test_a_list_may_be_repeated_or_have_commas(command):
    lines = (
        "Slime Drakee --seeds strength=1 --seeds hp=2",
        "Slime,Drakee --seeds strength=1,hp=2",
    )
    repeated, joined = (command.json(f"dq1 odds {line} --level 9 --no-ranges") for line in lines)
    assert repeated == joined
    assert (len(joined["fights"]), joined["hero"]["seeds"]) == (2, {"strength": 1, "hp": 2})


def test_keys_do_not_follow_the_language(command):
    english, japanese = (
        command.json(f"ff4 drops --formation 406 --lang {x}") for x in ("en", "ja")
    )
    assert english["summary"] != japanese["summary"]
    assert list(typed_paths(english)) == list(typed_paths(japanese))


def test_every_example_is_still_bundled(command):
    scenarios = """berserk-shinryu curaga-probe four-drops mini-berserkers rare-steal siren-2006
        siren-guard siren-guard-potion siren-rescue siren-solo siren-win skeleton tinker-bell"""
    names = {example["name"] for example in command.json("example")["examples"]}
    assert names >= {"dq1-data", "roster", *scenarios.split()}
