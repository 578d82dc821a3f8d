"""Every phrase in the source has its Japanese. `python scripts/wording.py` adds the new ones."""

import runpy
from pathlib import Path
from string import Formatter

import pytest

from ransu.i18n import Name, Wording, current_language, listed, speaking

SCRIPT = runpy.run_path(str(Path(__file__).parent.parent / "scripts" / "wording.py"))
PHRASES = SCRIPT["phrases"]()


def blanks(template):
    return {name for _text, name, _spec, _conversion in Formatter().parse(template) if name}


@pytest.mark.parametrize("domain", PHRASES)
def test_the_catalogue_translates_just_the_phrases_in_use(domain):
    catalogue = SCRIPT["catalogue"](domain)
    assert {message.id for message in catalogue if message.id} == set(PHRASES[domain])
    for phrase in PHRASES[domain]:
        english, japanese = phrase, catalogue[phrase].string
        if not isinstance(phrase, str):
            english, japanese = phrase[1], japanese[0]
        assert japanese, phrase
        assert blanks(japanese) == blanks(english), phrase
        assert japanese.encode("cp932").decode("cp932") == japanese  # Japanese Windows' console


def test_a_phrase_takes_its_language_when_shown():
    names = listed([Name("Slime", "スライム"), Name("Golem", "")])
    phrase = Wording("core")("Did you mean {names}?", names=names)
    assert str(phrase) == "Did you mean Slime, Golem?"
    with speaking("ja"):
        assert str(phrase) == "もしかして: スライム、Golem"


@pytest.mark.parametrize(("setting", "language"), [("ja_JP.UTF-8", "ja"), ("de_DE", "en")])
def test_the_language_follows_the_locale(setting, language, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", setting)
    assert current_language() == language
