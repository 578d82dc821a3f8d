"""How soon the page shows an answer, in headless Chromium: from an edit until it is painted.

python benchmarks/page.py [SITE]      SITE is a folder from scripts/build_site.py, to time that too
"""

import re
import shutil
import subprocess
import sys
import time
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

# No value comes twice, as the page remembers recent answers.
EDITS = {
    "ff4/drops": ("formation", range(400, 409)),
    "rotk3/recruit": ("loyalty", range(71, 80)),
    "dq1/odds": ("level", [12, 13, 14, 15, 16, 18, 19, 20, 21]),
    "ff5/damage": ("level", range(41, 50)),
}
EDIT = """([name, value]) => new Promise((resolve) => {
  const main = document.querySelector("main"), field = main.querySelector(`[name=${name}]`);
  const start = performance.now();
  const painted = () => new Promise((done) => {
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  let first;
  main.addEventListener("statechange", () => {
    const { state } = main.dataset;
    if (state === "stale") main.querySelector("form").requestSubmit();
    if (state === "drafted" || state === "answered") first ??= painted();
    if (state === "answered") resolve(Promise.all([first, painted()]));
  });
  field.value = value;
  const settled = field.matches("[role=combobox]") ? "change" : "input";
  field.dispatchEvent(new Event(settled, { bubbles: true }));
})"""


def measure(host: str, url: str, browser: Browser) -> None:
    for path, (field, values) in EDITS.items():
        page: Page = browser.new_page()
        start = time.perf_counter()
        page.goto(f"{url}en/{path}/", wait_until="commit")
        page.wait_for_selector("#verdict .lead")
        example = time.perf_counter() - start
        page.wait_for_load_state()
        first, *later = values
        page.evaluate(EDIT, [field, first])
        live = time.perf_counter() - start
        shown, whole = zip(*(page.evaluate(EDIT, [field, value]) for value in later), strict=True)
        later_ms = " | ".join(f"{ms:,.0f}" for ms in (median(shown), max(shown), median(whole)))
        print(f"| {host} | `{path}` | {example:.2f} | {live:.1f} | {later_ms} |")
        page.close()


def measure_host(host: str, browser: Browser, *words: str) -> None:
    command, quiet = [sys.executable, "-u", "-m", *words], subprocess.DEVNULL
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=quiet, text=True) as server:
        try:
            assert server.stdout
            measure(host, re.findall(r"http://\S+/", server.stdout.readline())[0], browser)
        finally:
            server.terminate()


if __name__ == "__main__":
    print("| Host | Page | Example, s | First live, s | Later, ms | Worst, ms | Whole, ms |")
    print("|---|---|---|---|---|---|---|")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        measure_host("served", chromium, "ransu", "serve", "--port=0", "--no-browser")
        for site in sys.argv[1:]:
            measure_host("static", chromium, "http.server", "0", "-b127.0.0.1", f"-d{site}")
