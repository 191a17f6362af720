"""`help` on anything that regbook exports names its options and gives an example that works."""

import doctest
import inspect
import re

import matplotlib.pyplot as plt
import pytest

import regbook

FUNCTIONS = [name for name in regbook.__all__ if inspect.isfunction(getattr(regbook, name))]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", regbook.__all__)
def test_the_example_gives_what_it_shows(name):
    text = getattr(regbook, name).__doc__
    test = doctest.DocTestParser().get_doctest(text, {"rb": regbook}, name, None, None)
    assert any(f"rb.{name}" in example.source for example in test.examples)
    assert any(example.want for example in test.examples)
    with plt.rc_context():
        results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    plt.close("all")
    assert results.failed == 0


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_explained(name):
    function = getattr(regbook, name)
    prose = function.__doc__.partition(">>>")[0]
    assert set(inspect.signature(function).parameters) <= set(re.findall(r"\w+", prose))
