"""Install ransu as a stranger would, and try it.

    python scripts/check_install.py [wheel] [sdist] [git] [--no-compiler]

Each install goes into a clean environment outside the checkout, and is asked a question about
each game, for a bundled example and for the page. The wheel is built from the sdist, and the git
URL gives the last commit. With no source named, it tries all three. It needs `pip install build`.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
import venv
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("wheel", "sdist", "git")
# Each command, with something that its answer must say.
COMMANDS = {
    "dq1 odds Slime --level 1": "beats the Slime",
    "rotk3 recruit 凌操 --ruler 孫堅 --envoy 程普 --method persuade --lang ja": "成功率は 94%",
    "ff4 drops --formation 406 --item ピンクのしっぽ": "86 of 15,360",
    "ff5 replay siren-2006 --state 163,91": "at tick 4,030",
    "ff5 survey siren-guard --tables 6 --json": '"complete": true',
    "example roster": "name,lord",
}
QUESTION = {"action": "ask", "question": "ff4 drops", "lang": "ja", "fragment": "v1&formation=406"}


def run(*words: str | Path) -> str:
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        sys.exit(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(wanted: str, text: str) -> None:
    if wanted not in text:
        sys.exit(f"Expected {wanted!r} in:\n{text}")


def requirement(source: str, scratch: Path) -> str:
    if source == "git":
        return f"git+{ROOT.as_uri()}@{run('git', '-C', ROOT, 'rev-parse', 'HEAD').strip()}"
    only = ["--sdist"] if source == "sdist" else []
    run(sys.executable, "-m", "build", *only, "--outdir", scratch, ROOT)
    [built] = scratch.glob("*.tar.gz" if only else "*.whl")
    return str(built)


def try_page(ransu: Path) -> None:
    command = [str(ransu), "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            page = HTTPConnection(re.findall(r"http://(\S+)/", server.stdout.readline())[0])
            for path, body, wanted in (
                ("/ja/ff5/track/", None, "keypad"),
                ("/static/hosts/server.js", None, "export"),
                ("/static/report.css", None, ".verdict"),
                ("/jobs/1", json.dumps(QUESTION), '"verdict"'),
            ):
                page.request("POST" if body else "GET", path, body)
                expect(wanted, page.getresponse().read().decode())
        finally:
            server.terminate()


def check(source: str, compiled: bool) -> None:
    with TemporaryDirectory() as temporary:
        scratch, start = Path(temporary), time.perf_counter()
        os.chdir(scratch)
        venv.create(scratch / "env", with_pip=True)
        programs = scratch / "env" / ("Scripts" if os.name == "nt" else "bin")
        run(
            programs / "python",
            "-m",
            "pip",
            "install",
            "--no-cache-dir",
            requirement(source, scratch),
        )
        seconds = time.perf_counter() - start
        version = run(programs / "ransu", "--version").strip()
        expect(": compiled" if compiled else ": uncompiled", version)
        for command, wanted in COMMANDS.items():
            expect(wanted, run(programs / "ransu", *command.split()))
        try_page(programs / "ransu")
        os.chdir(ROOT)
    print(f"{source}: {version} was installed in {seconds:.0f} s, and works.", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=", ".join(SOURCES))
    parser.add_argument("--no-compiler", action="store_true", help="hide the C compiler")
    arguments = parser.parse_args()
    if set(arguments.sources) - set(SOURCES):
        parser.error(f"a source is one of: {', '.join(SOURCES)}")
    os.environ |= {"LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}
    if arguments.no_compiler:
        os.environ["CC"] = "no-such-compiler"
    for each in arguments.sources or SOURCES:
        check(each, compiled=not arguments.no_compiler)
