"""How much one cell may show."""

MOST_OUTPUT = 25_000_000  # characters, of every kind
MOST_TEXT = 1_000_000  # of those, as plain text that stays on the page
LEAST_COUNTED = 2_500  # for each output, so that a flood of small ones meets the limit too

TOO_MUCH = (
    f"this shows more than a page can hold: the limit for one cell is {MOST_TEXT / 1e6:g} MB of "
    f"text, {MOST_OUTPUT / 1e6:g} MB of output in all, and {MOST_OUTPUT // LEAST_COUNTED:,} "
    "outputs; show a part, or write it to a file"
)


def size_of(content: object) -> int:
    """About the length of its JSON."""
    if isinstance(content, dict):
        content = list(content.values())
    if isinstance(content, list | tuple):
        return sum(map(size_of, content))
    return len(content) if isinstance(content, str | bytes) else 8
