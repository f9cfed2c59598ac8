"""Every example in the docs prints what it shows, links work, and the site leaves nothing out."""

import doctest
import inspect
import pkgutil
import re
import shlex
from importlib import import_module

import pytest

import puzzlecore
from tests.released.record import public_modules
from tests.support import ROOT, cli

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
MODULES = [module.name for module in pkgutil.walk_packages(puzzlecore.__path__, "puzzlecore.")]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=name_of)


def test_docstrings(folder):
    results = [doctest.testmod(import_module(name)) for name in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 40


@pages_with("python")
def test_python_examples(folder, page):
    source = "\n".join(blocks(page, "python"))
    test = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(test) == (0, source.count(">>> "))


@pages_with("console")
def test_commands(folder, page):
    for example in "".join(blocks(page, "console")).split("$ puzzlecore ")[1:]:
        command, shown = example.split("\n", 1)
        printed = cli(*shlex.split(command)).stdout  # which checks that it succeeds
        assert printed == shown or not shown


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(
            r"^#+ (.*)", (page.parent / path if path else page).read_text("utf-8"), re.M
        )
        assert not anchor or anchor in [anchor_of(heading) for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_pictures_exist(page):
    # MkDocs does not look into HTML tags.
    for path in re.findall(r'<img[^>]* src="([^"]*)"', page.read_text("utf-8")):
        assert (page.parent / path).is_file()


def test_the_site_lists_every_page():
    listed = re.findall(r"^ *- (?:.*: )?(\S+\.md)$", (ROOT / "mkdocs.yml").read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(map(name_of, [*PAGES, *ROOT.glob("bench_results/*.md")]))


def test_the_reference_has_every_public_name():
    text = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/reference/*.md"))
    shown = []
    for thing in map(pkgutil.resolve_name, re.findall(r"^::: (\S+)", text, re.M)):
        shown.append(thing)
        if inspect.ismodule(thing):  # which brings its classes and functions, but no constants
            shown += filter(callable, (getattr(thing, name) for name in thing.__all__))
    missing = [
        f"{module.__name__}.{name}"
        for module in public_modules().values()
        for name in module.__all__
        if getattr(module, name) not in shown
    ]
    assert not missing
