"""The tracker's page, on a phone."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

DUEL = """
format = 1
formation = "Goblin"
monsters = [{ name = "Goblin", row = "front", set = { max_hp = 2500, attack = 250, agility = 60 } }]
goal = { win = true, moves = ["Fight"] }
party = [{ name = "Bartz", level = 50, gear = ["Titan's Axe"], set = { max_hp = 9999, evade = 0 } }]
"""


@pytest.fixture
def tap(visit):
    visit.page.set_viewport_size({"width": 360, "height": 700})

    def tap(*keys):
        for key in keys:
            visit.page.locator(".keypad").get_by_role("button", name=key, exact=True).click()

    return tap


def test_entries_are_keyed_in_undone_and_kept_through_a_reload(visit, server, command, tap):
    page, track = visit.page, "ff5 track curaga-probe --seen"
    visit.open(f"{server}en/ff5/track/#v1&scenario=curaga-probe&seen=2070+2070")
    expect(page.locator("#entries")).to_have_text("2070 2070")
    tap(*"2162", "space", *"229", "Erase", "?")
    page.reload()
    expect(page.locator("#draft")).to_have_value("2162 22?")
    tap("7", "Enter")
    longer = command.json(f"{track} '2070 2070 2162 22?7'")
    visit.says(longer)
    page.reload()
    visit.says(longer)

    tap("Undo")
    visit.says(command.json(f"{track} '2070 2070'"))
    page.go_back()
    visit.says(longer)

    page.locator("#draft").fill("Kuraaga 1")
    tap("Enter")
    visit.reaches("refused")
    expect(page.locator("#draft")).to_have_value("Kuraaga 1 ")
    expect(page.locator("#entries")).to_have_text("2070 2070 / 2162 22?7")


def test_the_log_follows_the_form(visit, server, tap):
    page = visit.page
    visit.open(f"{server}en/ff5/track/#v1&scenario=siren-2006&tables=0&held=yes&seen=Haste")
    tap("Haste", "gap")
    expect(page.locator("#draft")).to_have_value("Haste ... ")
    expect(page.locator("#names")).not_to_contain_text("(")
    visit.field("held").uncheck()
    visit.press("Edit")
    page.locator("[data-key=battle_speed] input").fill("2")
    expect(visit.field("scenario")).to_have_value("my-siren-2006.toml")
    visit.press("Work it out")
    visit.reaches("answered")
    log = json.loads(visit.download(page.locator("[data-field=log] [data-file=save]")))
    assert (log["settings"]["tables"], log["settings"]["held"]) == ([0], False)
    assert log["legs"][0]["seen"] == ["Haste"]

    visit.field("scenario").select_option("curaga-probe")
    expect(page.locator("#names")).to_contain_text("Curaga")


def test_the_sheet_ticks_itself_off_and_prints_on_one_page(visit, server, tap):
    page = visit.page
    fields = {"scenario": "duel.toml", "scenario.text": DUEL, "tables": 71}
    fields["seen"] = "Attack 266, Goblin Punch 250, Attack 267"
    visit.open(f"{server}en/ff5/track/#v1&{urlencode(fields)}")
    ticked = page.locator(".steps :checked")
    expect(page.locator(".steps li").first).to_contain_text("828")
    expect(ticked).to_have_count(0)
    tap("Attack", *"270", "Attack", *"828", "Enter")
    expect(ticked).to_have_count(1)
    expect(page.locator(".foreseen")).to_have_text(["Goblin Punch"])
    assert re.findall(rb"/Count (\d+)", page.pdf(format="Letter")) == [b"1"]


def test_targets_and_menus_have_keys_where_there_is_a_choice_of_them(visit, server, tap):
    pair = DUEL.replace("party = [", 'party = [{ name = "Lenna", level = 50 }, ')
    for scenario, keys in ((DUEL, []), (pair, ["Lenna", "Bartz"])):
        fields = {"scenario": "duel.toml", "scenario.text": scenario, "tables": 71}
        visit.open(f"{server}en/ff5/track/#v1&{urlencode(fields)}")
        members = visit.page.locator("#names button", has_text=re.compile("Lenna|Bartz"))
        expect(members).to_have_text([*keys, *(f"{key}'s menu" for key in keys)])
