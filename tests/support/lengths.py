"""Shares the cases of a parametrised test between `make test` and `make test-long`."""

import pytest


def long(*arguments):
    """Return a case that only `make test-long` runs."""
    return pytest.param(*arguments, marks=pytest.mark.long)


def long_after(few, values):
    """Return the values of one parameter, such as seeds, with all but the first few left to `make test-long`."""
    return [value if place < few else long(value) for place, value in enumerate(values)]
