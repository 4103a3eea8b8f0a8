"""docs/casino.md: its examples run, and it names every public call with the right defaults."""

import ast
import doctest
import inspect
import re

import pytest

import pokerlib as pk
from pokerlib.common import course

PAGE = (course.ROOT / "docs" / "casino.md").read_text("utf-8")
MODULES = {
    "Sessions": pk.sessions,
    "Card craps": pk.casino.craps,
    "The promotion": pk.casino.promotion,
    "Ultimate Texas Hold'em": pk.casino.ultimate,
    "Mississippi Stud": pk.casino.mississippi,
}


def code_under(heading):
    """What stands between backticks in one section. Games share names such as `values`, so each must have its own."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"`([^`\n]+)`", section)


def test_the_examples_give_what_the_page_shows():
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "casino.md", None, 0))
    assert (results.failed, results.attempted) == (0, PAGE.count(">>> "))


def test_every_game_has_a_section():
    assert {getattr(pk.casino, name) for name in pk.casino.__all__} < set(MODULES.values())


@pytest.mark.parametrize("heading", MODULES)
def test_every_public_name_is_in_its_section(heading):
    named = {code.partition("(")[0] for code in code_under(heading)}
    assert set(MODULES[heading].__all__) - named == set()


@pytest.mark.parametrize("heading", MODULES)
def test_the_defaults_shown_are_the_real_ones(heading):
    module = MODULES[heading]
    for code in code_under(heading):
        name, _, arguments = code.partition("(")
        if name not in module.__all__ or "=" not in arguments:
            continue
        real = inspect.signature(getattr(module, name)).parameters
        for argument, shown in re.findall(r"(\w+)=(\(\)|[^,)]+)", arguments):
            default = getattr(module, shown) if shown in module.__all__ else ast.literal_eval(shown)
            assert real[argument].default == default, code
