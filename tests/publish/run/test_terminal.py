import pytest

from regbook.publish.run.terminal import as_in_a_terminal


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("\r1%\r50%\r100%\nDone\n", "100%\nDone\n"),
        ("1%\r2%\r", "2%"),
        ("a\r\nb\r\n", "a\nb\n"),
        ("12\b\b34", "34"),
        ("outer 0\ninner 0\x1b[A\router 1\n\rinner 1\x1b[K", "outer 1\ninner 1"),
        ("\x1b[31mred\x1b[0m\n\n\rx\ny", "\x1b[31mred\x1b[0m\n\nx\ny"),
    ],
)
def test_text_that_goes_back_over_itself(written, seen):
    assert as_in_a_terminal(written) == seen
