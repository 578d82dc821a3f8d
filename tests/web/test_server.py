"""What the local server refuses."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from ransu.web.server import MOST_BODY_BYTES

ASK = {"action": "ask", "question": "ff4 drops", "lang": "en", "fragment": "v1&formation=1"}


def fetch(server, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(server).netloc)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_it_listens_on_loopback_and_answers_its_own_pages(server):
    assert urlsplit(server).hostname == "127.0.0.1"
    status, lines = fetch(server, "/jobs/1", json.dumps(ASK), Origin=server.rstrip("/"))
    assert status == 200
    assert "a battle" in json.loads(lines.splitlines()[-1])["reply"]["verdict"]
    assert fetch(server, "/en/ff4/drops")[0] == 307


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}],
    ids=str,
)
def test_other_sites_are_refused(server, headers):
    assert fetch(server, "/en/", **headers)[0] == 403
    assert fetch(server, "/jobs/1", json.dumps(ASK), **headers)[0] == 403


def test_an_oversized_body_is_refused(server):
    assert fetch(server, "/jobs/1", " " * (MOST_BODY_BYTES + 1))[0] == 413


@pytest.mark.parametrize(
    "body", ["", "[]", "null", "[" * 9999, json.dumps(ASK | {"question": "?"}), '{"lang": "fr"}']
)
def test_a_message_that_the_page_would_not_send_is_refused(server, body):
    assert fetch(server, "/jobs/1", body)[0] == 400


def test_no_path_is_opened(server, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name\nLu Bu\n")
    fragment = "v1&" + urlencode({"ruler": "Cao Cao", "roster": roster})
    message = ASK | {"question": "rotk3 rank", "fragment": fragment}
    _status, lines = fetch(server, "/jobs/1", json.dumps(message))
    assert json.loads(lines.splitlines()[-1])["reply"]["error"]["field"] == "roster"
    assert fetch(server, "/static/../core.py")[0] == 404


def test_a_bad_port_is_named(command):
    assert "--port: 70000 is out of range" in command.error("serve --port 70000")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in command.error(f"serve --port {taken.getsockname()[1]}")
    assert "--no-browser" in command.text("serve --help")
