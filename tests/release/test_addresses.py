"""The page's addresses, and links saved with the release."""

import json
import re
import subprocess
import sys
import tomllib
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

HERE = Path(__file__).parent
LINKS = tomllib.loads((HERE / "links.toml").read_text("utf-8"))["link"]
PAGES = sorted(path.stem.replace("-", "/") for path in (HERE / "questions").glob("*.toml"))

pytestmark = pytest.mark.xdist_group("release_server")


@pytest.fixture(scope="module")
def fetch():
    serve = [sys.executable, "-u", "-m", "ransu", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen([*serve, "--lang", "en"], stdout=subprocess.PIPE, text=True) as server:

        def fetch(path, body=None):
            with closing(HTTPConnection(host, timeout=120)) as connection:
                connection.request("POST" if body else "GET", path, body)
                response = connection.getresponse()
                return response, response.read().decode()

        try:
            host = re.search(r"http://(\S+)/", server.stdout.readline())[1]
            yield fetch
        finally:
            server.terminate()


def answer_to(fetch, language, question, fragment):
    """What the page's JSON button gives. The message is the page's own affair, and may change."""
    message = {"action": "download", "format": "json", "question": question, "lang": language}
    _response, lines = fetch("/jobs/1", json.dumps(message | {"fragment": fragment}))
    reply = json.loads(lines.splitlines()[-1])["reply"]
    assert "text" in reply, reply
    return json.loads(reply["text"])


def test_the_root_opens_and_a_made_up_address_does_not(fetch):
    assert fetch("/")[0].status == 200
    assert fetch("/en/ff4/nothing/")[0].status == 404


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("page", ["", *PAGES])
def test_every_page_keeps_its_address(fetch, language, page):
    path = f"/{language}/{page}".rstrip("/")
    response, html = fetch(f"{path}/")
    assert response.status == 200
    assert f'<html lang="{language}"' in html
    assert fetch(f"{path}/index.html")[1] == html
    assert fetch(path)[0].getheader("Location") == f"{path}/"


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link["address"][:60])
def test_a_link_opens_as_the_same_question(fetch, check, link):
    path, _hash, fragment = link["address"].partition("#")
    language, *words = path.strip("/").split("/")
    # The browser puts a link into the form, so each of its fields needs a control.
    controls = set(re.findall(r' name="([^"]+)"', fetch(f"/{path}")[1]))
    assert controls >= dict(parse_qsl(fragment)).keys()
    check(answer_to(fetch, language, " ".join(words), fragment), link["means"])
