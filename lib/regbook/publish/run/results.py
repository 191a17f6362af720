"""What running a page gives. It is kept by step, so it outlives an edit to the prose around it."""

from dataclasses import dataclass, field
from typing import Any

type Output = dict[str, Any]  # as in a notebook


@dataclass
class Result:
    """The outcome of one cell or one expression."""

    outputs: list[Output] = field(default_factory=list)  # a cell's
    text: str = ""  # a value's, or else its
    bundle: dict[str, Any] = field(default_factory=dict)
    refutation: str = ""  # the values that make a claim false
    error: str = ""
    error_line: int = 0  # counted from the step's first line
    warnings: list[str] = field(default_factory=list)
    files_read: frozenset[str] = frozenset()  # by a cell


@dataclass
class Run:
    """One result for each step of a page, up to the first cell that failed."""

    results: list[Result] = field(default_factory=list)
    widgets: dict[str, Any] = field(default_factory=dict)  # as in a notebook's metadata
    seconds: float = 0.0
    files_read: frozenset[str] = frozenset()  # with the modules that it imported
    files_written: frozenset[str] = frozenset()
    was_run: bool = True  # false where the configuration asks for stored outputs

    @property
    def failed(self) -> bool:
        return any(result.error or result.refutation for result in self.results)
