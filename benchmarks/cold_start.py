"""Wall time and peak memory of whole commands. Run it with an installed copy's Python.

python benchmarks/cold_start.py [WORD]      only the commands that contain WORD
"""

import os
import shlex
import statistics
import subprocess
import sys
import time

RUNS = 5
COMMANDS = [
    "dq1 odds hell_ghost --level 7 --hp 40 --attack 40 --defence 30 --agility 18 --plan flee",
    "dq1 simulate hell_ghost --level 7 --hp 40 --attack 40 --defence 30 --agility 18",
    "dq1 odds demon_knight --level 15 --weapon flame_sword --armour magic_armour",
    "dq1 odds dragonlord --level 18 --weapon roto_sword --armour roto_armour",
    "rotk3 recruit 凌操 --ruler 孫堅 --envoy 程普 --method persuade --lang ja",
    "rotk3 rank --ruler 'Cao Cao'",
    "ff4 drops --formation 406 --item 'Pink Tail'",
    "ff4 drops --formation 28 --frames 256",
    "ff5 damage --job Knight --level 40 --weapon Excalibur --target 'Crystal Dragon'",
    "ff5 damage --level 40 --command Meteor --target 'Crystal Dragon'",
    "ff5 steal 'Crystal Dragon'",
    "list rotk3 officers",
    "list ff4 monsters",
]


def measure(command: str) -> tuple[float, float]:
    """Seconds and megabytes. `wait4` is not on Windows."""
    start = time.perf_counter()
    words = [sys.executable, "-m", "ransu", *shlex.split(command)]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"ransu {command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


if __name__ == "__main__":
    print("| Command | Seconds | MB |\n|---|---|---|")
    for command in COMMANDS:
        if all(word in command for word in sys.argv[1:]):
            seconds, megabytes = zip(*(measure(command) for _run in range(RUNS)), strict=True)
            print(f"| `{command}` | {statistics.median(seconds):.2f} | {max(megabytes):.0f} |")
