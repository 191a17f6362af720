"""Courses copied in format 1 hold cells that we wrote, and that a library has since deprecated."""

import zlib

# The checksums of their code. Each passes a dict to a formula.
_SHIPPED_CELLS = {
    0xCF9AF012,
    0xD4034764,
    0x433D40A8,
    0xB4B39C75,
    0x491627EB,
    0xBBC937C5,
    0x754E94DB,
    0xEDC1827F,
}


def is_our_deprecation(code: str, warning: str) -> bool:
    """Such a course must still build, so this is a note even under the `warnings` check."""
    return warning.startswith("DeprecationWarning") and zlib.crc32(code.encode()) in _SHIPPED_CELLS
