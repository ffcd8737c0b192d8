"""The examples in the source's docstrings run."""

import doctest
from importlib import import_module

import pytest

from tests.support.service import ROOT
from tjueen.engine.table.cards import cards_of

SOURCE = ROOT / "service"
MODULES = [
    ".".join(file.relative_to(SOURCE).with_suffix("").parts)
    for file in sorted(SOURCE.rglob("*.py"))
    if ">>> " in file.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_run(name):
    results = doctest.testmod(import_module(name), extraglobs={"cards_of": cards_of})
    assert results.attempted > results.failed == 0
