"""A withheld box that ends early, or that Markdown does not see, is an error at its line."""

import pytest

from courses import Course
from regbook.publish.messages.problems import BookError
from regbook.publish.project.opening import open_project
from regbook.publish.source.pages import read_pages

# Each text starts on line 3 of its page. `!` marks the line of the slip.
SLIPS = {
    "equal colons": ":::{solution} ex\nA\n:::{note}\nB\n!:::\nC\n:::",
    "longer inside": ":::{solution} ex\nA\n::::{note}\nB\n!::::\nC\n:::",
    "equal backticks": "```{solution} ex\nA\n```python\nb\n!```\nC\n```",
    "a cell": "```{solution} ex\nA\n```{code-cell}\nb\n!```\nC\n```",
    "bare code": "```{solution} ex\nA\n!```\nb\n```\nC\n```",
    "closed twice": ":::{solution} ex\nA\n:::\n\nB\n\n!:::",
    "never closed": "!:::{solution} ex\nA",
    "out of its list": "!- :::{solution} ex\n  A\n\nB\n:::",
    "in a question": ":::{question}\nWhich?\n:::{note}\nB\n!:::\n- [x] A | B\n- [ ] C | D\n:::",
    "a stray div": ":::{solution} ex\nA\n\n!</div>\n\nB\n:::",
    "a stray tag in a sentence": ":::{solution} ex\nA\n!B </details> C\n:::",
    "no end": "!```{solution-start} ex\n```\nA",
    "no start": "A\n\n!```{solution-end}\n```",
    "inside HTML": "<div>\n!:::{solution} ex\nA\n:::\n</div>",
    "indented": "A\n\n!    :::{solution} ex\n    B\n    :::",
    "without braces": "!:::solution ex\nA\n:::",
    "without a space": "!:::{solution}ex\nA\n:::",
    "empty": "!```{solution} ex\n```\nA",
    "other brackets": "!:::(solution) ex\nA\n:::",
    "misspelt, in a list": "!1. ```{soluton}ex\n   A\n   ```",
    "a question unread": ":::{question}number\nHow many?\n\n!- [x] 3 | Why.\n:::",
    "an open comment": "!A <!-- B\n\nC -->",
    "after open code": "```python\na\n\n!:::{solution} ex\nB\n:::\n```",
}
SOUND = [
    "::::{solution} ex\n:::{note}\nA\n:::\n::::",
    ":::{solution} ex\n```\n</div>\n```\n\n`</div>` and <b>B</b>\n\n<div>\n\nC\n\n</div>\n:::",
    "```{solution} ex\nA\n```\n\n```\ncode\n```",
    ":::{solution} ex\nA\n:::\n\n```\ncode\n```\n\n``solution`` and ~~solution~~",
    ":::{Solution} ex\nA\n:::",
]


def read(root, text, **settings):
    Course.of(root, {"one": f"\n{text}\n"}, settings)
    return read_pages(open_project(root))["one"]


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_an_error_at_its_line(tmp_path, name):
    line = 3 + SLIPS[name].partition("!")[0].count("\n")
    with pytest.raises(BookError) as raised:
        read(tmp_path, SLIPS[name].replace("!", "", 1), withhold_solutions=["one"])
    assert f"one.md:{line}: error: " in str(raised.value)


@pytest.mark.parametrize("text", SOUND)
def test_a_sound_box_is_withheld_whole(tmp_path, text):
    [lines] = read(tmp_path, text, withhold_solutions=["one"]).withheld
    assert (lines.start, lines.stop) == (3, 4 + text.partition("\n\n```\ncode")[0].count("\n"))


def test_a_slip_in_an_included_file_is_an_error_there(tmp_path):
    Course(tmp_path).write("part.md", SLIPS["equal colons"].replace("!", "", 1))
    with pytest.raises(BookError, match=r"part\.md:5: error: this fence ends the box of line 1"):
        read(tmp_path, "```{include} part.md\n```", withhold_solutions=["one"])


@pytest.mark.parametrize(
    "option",
    [
        ":tags: [remove-input slide]",
        ":tags: [Remove_Inputs]",
        ":tag: remove input",
        ":Tags: [remove-cell]",
    ],
)
def test_a_misspelt_tag_still_removes(tmp_path, option):
    [cell] = read(tmp_path, f"```{{code-cell}}\n{option}\nx = 1\n```").cells
    assert not cell.publishes_code


def test_where_nothing_is_withheld_a_slip_is_a_warning(tmp_path):
    [warning] = read(tmp_path, SLIPS["equal colons"].replace("!", "", 1)).warnings
    assert str(warning).startswith("one.md:7: warning: this fence ends the box of line 3")
