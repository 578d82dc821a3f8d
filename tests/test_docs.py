"""The examples in the README and the manual are real.

In a `console` block, each `$ ransu` command is run, and the lines under it must appear in its
output, in order. `...` stands for what is left out, and line breaks may differ. A page with a
`console slow` block is run a second time, whole, by a test that is marked `slow`.
`pycon` blocks are doctests.
"""

import doctest
import re
from pathlib import Path
from urllib.parse import unquote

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


@pages_with("console")
def test_commands_print_what_is_shown(page, command):
    check_commands(blocks(page, "console"), command)


@pytest.mark.slow
@pages_with("console slow")
def test_slow_commands_print_what_is_shown(page, command):
    # With the quick ones, as those may write the files that these read.
    check_commands(blocks(page, "console(?: slow)?"), command)


def check_commands(consoles, command):
    for block in consoles:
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
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and unquote(anchor) not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The page's headings, as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
