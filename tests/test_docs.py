"""Every example in the docs runs, and every link leads somewhere."""

import doctest
import re
import shlex

import pytest

from tests.support import ROOT
from upcard.tables.values import KEYS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_examples_run(page, cli, tmp_path, monkeypatch, solved_once):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            (tmp_path / title).write_text(text, "utf-8")
        elif language == "python":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False)[:2] == (0, len(test.examples) or 1)
            names = test.globs
        elif language == "sh":
            for line in text.replace("\\\n", "").splitlines():
                words = shlex.split(line, comments=True)
                if words[:1] == ["upcard"]:
                    words, _, saved_as = shlex.join(words[1:]).partition(" '>' ")
                    status, out, err = cli(*shlex.split(words))
                    assert status == 0, f"{line}\n{err}"
                    if saved_as:
                        (tmp_path / saved_as).write_text(out, "utf-8")


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http|#)([^)#"]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_key_is_documented():
    page = (ROOT / "docs" / "tables.md").read_text("utf-8")
    assert [key for key in KEYS if f"| `{key}` |" not in page] == []
