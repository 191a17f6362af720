"""Where the rows and fields of delimited text lie, found without parsing the cells.

pandas reads 007 as 7, reads 1.5 as 15 once a point separates thousands, and pads short rows, all in
silence. Looking at the bytes with NumPy finds those places at a fraction of the cost of parsing.
"""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import DataError

_NEWLINE, _QUOTE, _SPACE, _ZERO = b'\n" 0'
# Blocks that stay in the processor's cache are scanned several times faster than a whole file.
BLOCK_BYTES = 2**17
_Bytes = NDArray[np.uint8]
_Mask = NDArray[np.bool_]
_Positions = NDArray[np.intp]


class Grid:
    """Rows count from 0, and differ from lines only where a quoted cell has a line break."""

    def __init__(self, data: bytes, sep: str) -> None:
        """`data` is UTF-8 and ends in a line break."""
        self.data, self.sep, self._has_quotes = data, sep, _QUOTE in data
        if not self._index_rows():
            self.data = _requoted(data, sep)
            self._index_rows()

    def __len__(self) -> int:
        return len(self.widths)

    def section(self, rows: range) -> bytes:
        return self.data[self.starts[rows.start] : self.starts[rows.stop]]

    def cells(self, row: int) -> list[str]:
        line = self.section(range(row, row + 1)).decode()
        return [cell.strip() for cell in next(split(line, self.sep))]

    def line(self, row: int) -> int:
        return self.data.count(b"\n", 0, self.starts[row]) + 1

    def row(self, line: int) -> int:
        """The row on this line, which counts from 1."""
        line_ends = np.flatnonzero(np.frombuffer(self.data, np.uint8) == _NEWLINE)
        if line > len(line_ends):
            raise DataError(f"there is no line {line}; the last is {len(line_ends)}.")
        return int(self.starts.searchsorted(line_ends[line - 1], "right")) - 1

    def has_padding(self) -> bool:
        """Whether some cell starts with a space."""
        return self.has_space_after(f'{self.sep}\n"')

    def has_space_after(self, characters: str) -> bool:
        """Spaces between digits, as before a time of day, may not count."""
        return bool(self._before_space[list(characters.encode())].any())

    def columns_with(self, character: str, rows: range) -> set[int]:
        return self._columns(lambda block: self._find(character, block), rows)

    def columns_with_leading_zeros(self, rows: range) -> set[int]:
        def leading_zeros(block: _Bytes) -> _Mask:
            byte = _neighbours(block)
            # Line breaks, spaces and quotes all sort before the plus sign.
            opens = (byte(-1) < ord("+")) | (byte(-1) == ord(self.sep))
            found = opens & (block == _ZERO) & _is_digit(byte(1))
            found &= byte(2) != ord(":")  # Times of day, which would be slow to locate.
            if found.any():
                # The zeros of "1,050" and 1 050 lead nothing.
                ends_field = np.zeros_like(found)
                ends_field[self._field_ends(block)] = True
                found &= ~_is_digit(byte(-2)) | _neighbours(ends_field)(-1)
            return found

        return self._columns(leading_zeros, rows)

    def columns_badly_grouped(self, thousands: str, rows: range) -> set[int]:
        """The columns in which `thousands` does not always part groups of three digits."""

        def misplaced(block: _Bytes) -> _Mask:
            digit = _neighbours(_is_digit(block))
            grouped = digit(-1) & digit(1) & digit(2) & digit(3) & ~digit(4)
            too_many_before = digit(-2) & digit(-3) & digit(-4)
            only_zero_before = _neighbours(block == _ZERO)(-1) & ~digit(-2)
            return self._find(thousands, block) & (~grouped | too_many_before | only_zero_before)

        return self._columns(misplaced, rows)

    def _index_rows(self) -> bool:
        """Find each row's start and width. False if a stray quote makes that impossible."""
        starts, widths, start = [np.zeros(1, np.intp)], [], 0
        self._before_space, has_spaces = np.zeros(256, bool), _SPACE in self.data
        while start < len(self.data):
            block = self._block_of_rows(start)
            if self._has_quotes and not self._quotes_are_regular(block):
                return False
            ends = self._field_ends(block)
            last_fields = np.flatnonzero(block.take(ends) == _NEWLINE)
            starts.append(ends.take(last_fields) + (start + 1))
            widths.append(np.ediff1d(last_fields, to_begin=last_fields[0] + 1))
            if has_spaces:
                self._before_space[_before_spaces(block)] = True
            start += len(block)
        self.starts, self.widths = np.concatenate(starts), np.concatenate(widths)
        return True

    def _block_of_rows(self, start: int) -> _Bytes:
        """Whole lines from `start` on, as far as a line that does not end inside quotes."""
        size = BLOCK_BYTES
        while True:
            stop = self.data.find(b"\n", start + size) + 1 or len(self.data)
            block = np.frombuffer(self.data, np.uint8, stop - start, start)
            in_quotes = self._has_quotes and np.count_nonzero(block == _QUOTE) % 2
            if stop == len(self.data) or not in_quotes:
                return block
            size *= 2

    def _quotes_are_regular(self, block: _Bytes) -> bool:
        """Whether quotes come in pairs around cells, so that counting them shows what is quoted."""
        quotes = np.flatnonzero(block == _QUOTE)
        spaced = quotes[::2][~self._is_mark(block.take(quotes[::2] - 1))]
        opens = (block[spaced - 1] == _SPACE) & (block[spaced - 2] == ord(self.sep))
        after = block.take(quotes[1::2] + 1)
        closes = self._is_mark(after) | (after == _SPACE)
        return bool(len(quotes) % 2 == 0 and opens.all() and closes.all())

    def _is_mark(self, block: _Bytes) -> _Mask:
        ends_field = (block == ord(self.sep)) | (block == _NEWLINE)
        return ends_field | (block == _QUOTE) if self._has_quotes else ends_field

    def _field_ends(self, block: _Bytes) -> _Positions:
        marks = np.flatnonzero(self._is_mark(block))
        if not self._has_quotes:
            return marks
        quotes = block.take(marks) == _QUOTE
        return marks[~(quotes | np.logical_xor.accumulate(quotes))]

    def _find(self, character: str, block: _Bytes) -> _Mask:
        found = block == ord(character)
        if character == self.sep:
            found[self._field_ends(block)] = False
        return found

    def blocks(self, rows: range) -> Iterator[tuple[NDArray[np.intp], _Bytes]]:
        """The rows a block at a time: their widths and their bytes."""
        data = np.frombuffer(self.data, np.uint8)
        step = BLOCK_BYTES * len(self) // len(data) + 1
        for first in rows[::step]:
            stop = min(first + step, rows.stop)
            yield self.widths[first:stop], data[self.starts[first] : self.starts[stop]]

    def locate(
        self, places: _Positions, widths: _Positions, block: _Bytes
    ) -> tuple[_Positions, _Positions]:
        """The column of each place in a block, and where its cell ends."""
        ends = self._field_ends(block)
        fields = ends.searchsorted(places)
        firsts = widths.cumsum() - widths
        return fields - firsts[firsts.searchsorted(fields, "right") - 1], ends[fields]

    def _columns(self, find: Callable[[_Bytes], _Mask], rows: range) -> set[int]:
        columns: set[int] = set()
        for widths, block in self.blocks(rows):
            if (found := find(block)).any():
                column, _ = self.locate(np.flatnonzero(found), widths, block)
                columns.update(np.flatnonzero(np.bincount(column)).tolist())
        return columns


def split(text: str, sep: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True, strict=strict)


def joined(rows: Iterable[Iterable[str]], sep: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=sep, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _neighbours(values: NDArray) -> Callable[[int], NDArray]:
    """A function from an offset of up to four to the values that far along; zero past the ends."""
    edge = np.zeros(4, values.dtype)
    padded = np.concatenate((edge, values, edge))
    return lambda offset: padded[4 + offset :][: len(values)]


def _is_digit(block: _Bytes) -> _Mask:
    return block - _ZERO < 10


def _before_spaces(block: _Bytes) -> _Bytes:
    spaces = block == _SPACE
    if np.count_nonzero(spaces) > len(block) // 100:  # Only then is it quicker to leave some out.
        digits = _is_digit(block)
        spaces[1:-1] &= ~(digits[:-2] & digits[2:])
    # Before a block's first byte comes its last, which is a line break.
    return block.take(np.flatnonzero(spaces) - 1)


def _requoted(data: bytes, sep: str) -> bytes:
    """Put a cell such as 5" pipe in proper quotes."""
    reader = split(data.decode(), sep, strict=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error:
        fix = "Close the quote at the end of its cell, or remove it."
        raise DataError(f'line {line} has a cell that starts with a stray ". {fix}') from None
    return joined(rows, sep).encode()
