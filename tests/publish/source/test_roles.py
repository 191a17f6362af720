import pytest

from regbook.publish.source.inline import divided
from regbook.publish.source.roles import read_passage


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("a | b | c", "a", "b | c"),
        ("$E[u | x] = 0$ | why", "$E[u | x] = 0$", "why"),
        (r"\(P(a | b)\) | why $|u|$", r"\(P(a | b)\)", "why $|u|$"),
        ("`a | b` and {math}`c | d` | why", "`a | b` and {math}`c | d`", "why"),
        ("$5 | It costs $6", "$5", "It costs $6"),
        ("no bar, |x|", "no bar, |x|", ""),
    ],
)
def test_a_bar_in_maths_or_code_divides_nothing(text, before, after):
    assert divided(text) == (before, after)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("{eval}`a` and $x_{eval}`b`$", ["a", "b"]),
        ("`` {eval}`a` `` is how", []),
        (r"\{eval}`a`", []),
        ("<!-- {eval}`a` --> {eval}`b\n + c`", ["b + c"]),
        ("{claim}``$P(y | x)$ is {eval}`p` | p > q``", ["p", "p > q"]),
    ],
)
def test_roles_are_those_that_markdown_sees(text, codes):
    assert [each.code for each in read_passage("one.md", text, 1).expressions] == codes
