import shutil
from pathlib import Path

import pytest


@pytest.fixture
def command(command):
    """The command, in a folder with a copy of the saved files, as `ff5 track` writes to its log."""
    shutil.copytree(Path(__file__).parent / "files", ".", dirs_exist_ok=True)
    return command


@pytest.fixture
def check():
    """Asserts that an answer has these values, each given by its path."""

    def check(answer, expected):
        found = {path: _at(answer, path.split(".")) for path in expected}
        assert found == {path: _roughly(value) for path, value in expected.items()}

    return check


def _at(value, keys):
    if not keys:
        return value
    key, *rest = keys
    if key.endswith("[]"):
        return [_at(member, rest) for member in value[key.removesuffix("[]")]]
    return _at(value[key], rest)


def _roughly(value):
    """An exact answer allows itself this much floating-point error."""
    return pytest.approx(value, rel=0, abs=1e-9) if isinstance(value, float) else value
