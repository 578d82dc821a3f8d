"""Run ransu from this folder, with nothing but Python and pip.

    python run.py ff4 drops --formation 406     any ransu command
    python run.py test                          the tests; further words go to pytest

The first run installs ransu into `.venv-run`. A later one does so only if the source has changed.
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv-run"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint() -> str:
    sources = [
        *ROOT.glob("*.toml"),
        *ROOT.glob("*.txt"),
        ROOT / "setup.py",
        *(ROOT / "src" / "ransu").rglob("*"),
    ]
    digest = hashlib.sha256(sys.version.encode())
    for path in sorted(sources):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def install(testing: bool) -> None:
    stamp, current = HOME / "installed.txt", fingerprint()
    wanted = f"{current} test" if testing else current
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"Installing ransu into {HOME.name}. This can take a few minutes, once.", file=sys.stderr)
    shutil.rmtree(ROOT / "build", ignore_errors=True)  # setuptools would reuse deleted modules
    # Debian's Python cannot put pip into a new environment, but its own pip can install there.
    has_pip = importlib.util.find_spec("pip") is not None
    venv.create(HOME, clear=True, with_pip=not has_pip, symlinks=os.name != "nt")
    pip = [sys.executable if has_pip else PYTHON, "-m", "pip", "--python", PYTHON, "install", "-q"]
    what = [".[test]", "--constraint", "requirements.txt"] if testing else ["."]
    if subprocess.call([*pip, *what], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. pip's message is above.")
    stamp.write_text(wanted)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
        sys.exit("ransu needs Python 3.11 or later.")
    testing = words[:1] == ["test"]
    install(testing)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to answer
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *words[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "ransu", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
