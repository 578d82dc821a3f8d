"""An FF5 scenario as a form."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from ransu.catalogue.documents import Document, examples
from ransu.errors import InputError
from ransu.ff5.scenario import read_setup
from ransu.forms.questions import QUESTIONS
from ransu.i18n import speaking
from ransu.web.form import controls
from ransu.web.scenario import OUTLINE

PARTY = 'format = 1\nformation = "Goblin"\n[[party]]\nname = "Bartz"\nlevel = 5\n'


def rewritten(document):
    return Document(document.name, OUTLINE.write(OUTLINE.read(document)))


def every_key(keys):
    for key in keys:
        yield key
        yield from every_key(key.keys)


def translated(value, key):
    """As the form shows it."""
    if isinstance(value, dict):
        inner = {each.option.name: each for each in key.keys}
        return {name: translated(each, inner[name]) for name, each in value.items()}
    if isinstance(value, tuple):
        return key.spelt(value[0]), value[1]
    return key.spelt(value) if isinstance(value, str) else [translated(v, key) for v in value]


@pytest.mark.parametrize("name", examples("ff5"))
def test_every_bundled_scenario_comes_back_the_same(name):
    document = Document.example(name)
    setup = read_setup(document)
    assert OUTLINE.fault(document) is None
    assert read_setup(rewritten(document)).scenario == setup.scenario
    with speaking("ja"):
        text = OUTLINE.write(translated(OUTLINE.read(document), OUTLINE))
    japanese = read_setup(Document(name, text))
    assert japanese.scenario != setup.scenario
    for part in ("units", "formation", "save", "hands", "stops"):
        assert getattr(japanese, part) == getattr(setup, part)


def test_every_key_has_a_label():
    assert [k.option.name for k in every_key(OUTLINE.keys) if k.option.label == k.option.name] == []


def test_a_list_that_is_empty_on_purpose_stays_so():
    document = Document("mine", f'{PARTY}gear = ["Ribbon"]\nset = {{ status_immune = [] }}')
    assert read_setup(rewritten(document)).units[0].status_immune == 0


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (PARTY.replace("5", '"five"'), "party.1.level"),
        (f'{PARTY}repeat = ["Gaurd"]', "party.1.repeat"),
        (f'{PARTY}[goal]\nsteal = "Ribbon"', "goal.steal"),
    ],
)
def test_a_wrong_value_is_kept_and_blamed(text, key):
    document = Document("mine", text)
    assert rewritten(document).toml() == document.toml()
    assert OUTLINE.fault(document).field == key


@pytest.mark.parametrize("text", [f"{PARTY}levle = 3", f"{PARTY}set = 3", f"{PARTY}Level = 3", "["])
def test_a_file_that_the_form_would_lose_part_of_is_refused(text):
    with pytest.raises(InputError, match="mine"):
        OUTLINE.read(Document("mine", text))


def test_an_item_listed_twice_is_refused():
    with pytest.raises(InputError, match="twice"):
        OUTLINE.write({"inventory": [("Potion", "1"), ("Potion", "2")]})


def test_scenarios_are_not_offered_as_plans():
    files = {control.option.name: control for control in controls(QUESTIONS["ff5 replay"])}
    assert len(files["scenario"].examples) == len(examples("ff5"))
    assert files["plan"].examples == []


def test_a_scenario_is_opened_changed_and_saved(visit, server, command, tmp_path, monkeypatch):
    page, file = visit.page, tmp_path / "mine.toml"
    monkeypatch.chdir(tmp_path)
    file.write_text(f'{PARTY}repeat = ["Attack"]')
    before = read_setup(Document.open(file)).scenario
    visit.open(f"{server}en/ff5/replay/#v1&scenario=skeleton&state=1,2&rounds=1")
    field = page.locator("[data-field=scenario]")
    field.get_by_role("button", name="Edit").click()
    field.locator("[type=file]").set_input_files(file)
    expect(field.get_by_role("combobox", name="Formation")).to_have_value("Goblin")

    visit.press("Add to: Party")
    new = field.locator("[data-key=party] > * > .row").last
    new.get_by_role("combobox", name="Name").fill("len")
    page.get_by_role("option", name="Lenna").click()
    level = new.get_by_role("textbox", name="Level", exact=True)
    level.fill("100")
    expect(new.locator("[data-key=level] .fault").first).to_contain_text("1 to 99")
    page.reload()
    field.get_by_role("button", name="Edit").click()
    expect(level).to_have_value("100")
    level.fill("7")
    new.get_by_role("button", name="Add to: Then over and over").click()
    page.keyboard.type("Defend")

    file.write_text(visit.download(field.get_by_role("button", name="Save")), "utf-8")
    lenna = replace(before.party[0], name="Lenna", level=7, repeat=("Defend",))
    assert read_setup(Document.open(file)).scenario == replace(before, party=(*before.party, lenna))
    visit.says(command.json("ff5 replay mine.toml --state 1,2 --rounds 1"))

    new.get_by_role("button", name="Move up in: Party").click()
    file.write_text(visit.download(field.get_by_role("button", name="Save")), "utf-8")
    assert read_setup(Document.open(file)).scenario.party == (lenna, *before.party)

    field.get_by_role("button", name="Remove from: Party").first.click()
    file.write_text(visit.download(field.get_by_role("button", name="Save")), "utf-8")
    assert read_setup(Document.open(file)).scenario == before


def test_a_scenario_is_built_from_nothing(visit, server):
    page = visit.page
    visit.open(f"{server}en/ff5/replay/#v1&scenario=skeleton&state=1,2&rounds=1")
    field = page.locator("[data-field=scenario]")
    visit.field("scenario").select_option("")
    field.get_by_role("button", name="Edit").click()
    field.get_by_role("combobox", name="Formation").fill("Goblin")
    page.keyboard.press("Escape")
    visit.press("Add to: Party")
    field.get_by_role("textbox", name="Level", exact=True).fill("5")
    field.get_by_role("combobox", name="Name").fill("Bartz")
    page.keyboard.press("Tab")
    expect(visit.verdict).to_contain_text("Goblin from 1,2")
