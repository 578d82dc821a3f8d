import json
import os
import shlex
from dataclasses import dataclass

import pytest
from hypothesis import settings

from ransu.cli import main
from ransu.ff5 import is_compiled

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("every_start") and not is_compiled():
        pytest.skip("plays all 65,536 starts, which needs the compiled engine")
    if item.get_closest_marker("slow") and not os.environ.get("RANSU_SLOW_TESTS"):
        pytest.skip("takes long: set RANSU_SLOW_TESTS=1 to run it")


@pytest.fixture(autouse=True)
def _english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@dataclass
class Command:
    """Runs `ransu` in this process, from a line as a user would type it."""

    capture: pytest.CaptureFixture

    def text(self, line):
        status, out, err = self._run(line)
        assert (status, err) == (0, "")
        return out

    def json(self, line):
        return json.loads(self.text(f"{line} --json"))

    def error(self, line):
        """The complaint, which must be one line, with exit status 2 and no other output."""
        status, out, err = self._run(line)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    def _run(self, line):
        status = main(shlex.split(line))
        return status, *self.capture.readouterr()


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """The `ransu` command, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Command(capsys)
