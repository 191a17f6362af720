"""What a terminal shows in the end, of text that goes back over itself, as a progress bar does."""

import re

# A move, or any other escape but a colour's.
_CONTROL = re.compile(r"(\r|\n|\x08+|\x1b\[[\d;?]*[A-Za-ln-z])")


def as_in_a_terminal(text: str) -> str:
    if "\r" not in text and "\b" not in text and "\x1b" not in text:
        return text
    lines: list[list[str]] = [[]]
    row, starts_again = 0, False
    for piece in filter(None, _CONTROL.split(text)):
        if piece == "\n":
            row, starts_again = row + 1, True
            lines += [[]] * (row == len(lines))
        elif piece == "\r":
            starts_again = True
        elif piece[0] == "\b":
            lines[row] = ["".join(lines[row])[: -len(piece)]]
        elif _CONTROL.fullmatch(piece):
            row = max(0, row - int(piece[2:-1] or 1)) if re.fullmatch(r"..\d*A", piece) else row
        elif starts_again:
            lines[row], starts_again = [piece], False
        else:
            lines[row].append(piece)
    return "\n".join(map("".join, lines))
