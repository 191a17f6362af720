"""Blanking Eurostat's flags, as in `12.5 p`, so that pandas can parse the column as numbers."""

import copy
import re

import numpy as np

from .grid import Grid
from .numerals import FLAG

LONGEST_FLAG = 8  # bytes, with the space before it: what one integer holds
_SPACE, _QUOTE = b' "'
_BEFORE_FLAG = "0123456789:"
_REST_OF_CELL = re.compile(f'{FLAG} *"?'.encode())


def without_flags(grid: Grid, columns: set[int], rows: range) -> Grid:
    """Whatever is left, such as a longer flag, makes pandas give up on its column."""
    if not grid.has_space_after(_BEFORE_FLAG):
        return grid
    blanks, start = [], grid.starts[rows.start]
    for widths, block in grid.blocks(rows):
        starts_flag = (block[1:] >= ord("a")) | (block[1:] == ord("("))
        spaces = np.flatnonzero((block[:-1] == _SPACE) & starts_flag)
        spaces = spaces[np.isin(block.take(spaces - 1), list(_BEFORE_FLAG.encode()))]
        if len(spaces):
            column, end = grid.locate(spaces, widths, block)
            wanted = np.isin(column, list(columns)) & (end - spaces <= LONGEST_FLAG)
            places = spaces[wanted, None] + np.arange(LONGEST_FLAG)
            tails = block.take(places, mode="clip") * (places < end[wanted, None])
            distinct, which = np.unique(tails.view("u8").ravel(), return_inverse=True)
            is_flag = np.fromiter(map(_REST_OF_CELL.fullmatch, distinct.view("S8")), bool)
            blanks.append(places[is_flag[which, None] & (tails > _QUOTE)] + start)
        start += len(block)
    if not any(map(len, blanks)):
        return grid
    data = np.frombuffer(grid.data, np.uint8).copy()
    data[np.concatenate(blanks)] = _SPACE
    blanked = copy.copy(grid)
    blanked.data = data.tobytes()
    return blanked
