"""The examples in the README and the manual are real.

In a `console` block, each `$ ransu` command is run, and the lines under it must appear in its
output, in order. `...` stands for what is left out, and line breaks may differ. A `console slow`
block runs only where RANSU_SLOW_TESTS is set. `pycon` blocks are doctests.
"""

import doctest
import os
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=[str(p.relative_to(ROOT)) for p in found])


def squeezed(text):
    return "".join(text.split())


@pages_with("console(?: slow)?")
def test_commands_print_what_is_shown(page, command):
    language = "console(?: slow)?" if os.environ.get("RANSU_SLOW_TESTS") else "console"
    for block in blocks(page, language):
        for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
            line, _newline, shown = example.partition("\n")
            line, _redirect, file = line.removeprefix("ransu").partition(" > ")
            output = command.error(line) if shown.startswith("ransu: ") else command.text(line)
            if file:
                Path(file).write_text(output, "utf-8")
            rest = squeezed(output)
            for piece in filter(str.strip, re.split(r"\n|\.\.\.", shown)):
                _before, found, rest = rest.partition(squeezed(piece))
                assert found, f"`ransu{line}` does not print {piece!r}:\n{output}"


@pages_with("pycon")
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", PAGES, ids=[str(p.relative_to(ROOT)) for p in PAGES])
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
