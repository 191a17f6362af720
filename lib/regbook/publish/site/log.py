"""Turning Sphinx's warnings into problems."""

import logging
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.logging import get_node_location, is_suppressed_warning

from regbook.publish.site.context import Build

_FROM_ANOTHER_PAGE = ("mystnb", "glue_ref")
_MISSING_VALUE = {("mystnb", "glue"), _FROM_ANOTHER_PAGE, ("mystnb", "eval")}
# What a message quotes only narrows its place down from a paragraph to a line.
_QUOTED = re.compile(r"'([^']+)'|\"([^\"]+)\"|: (\S+)(?: \[[\w.]+\])?$")
_LOCATION = re.compile(r"(.*?)(?::(\d+))?:?", re.DOTALL)


class _Collector(logging.Handler):
    def __init__(self, build: Build, config: Config) -> None:
        super().__init__(logging.WARNING)
        self._build, self._config = build, config

    def emit(self, record: logging.LogRecord) -> None:
        kind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if is_suppressed_warning(*kind, self._config.suppress_warnings):
            return
        root = self._build.book.project.root
        # Not record.getMessage(): Sphinx's own handler makes that repeat the location.
        message = logging.LogRecord.getMessage(record).replace(f"{root}/", "").strip()
        name, line = _place(getattr(record, "location", None), root)
        quoted = ["".join(found) for found in _QUOTED.findall(message.partition("\n")[0])]
        self._build.findings.report(
            "error" if kind in _MISSING_VALUE and self._has_values(name, kind) else "warning",
            name,
            line,
            message.partition("\n\n")[0],  # docutils goes on to repeat the source
            quoted[-1].strip("'\"") if quoted else "",
        )

    def _has_values(self, name: str, kind: tuple[str, str]) -> bool:
        """A page that was not run, or not to its end, is not expected to."""
        book, anywhere = self._build.book, kind == _FROM_ANOTHER_PAGE
        pages = (p for p in book.pages.values() if anywhere or name in (p.docname, p.file))
        runs = (book.executed(page.docname) for page in pages)
        return all(run.was_run and not run.failed for run in runs)


def _place(location: object, root: Path) -> tuple[str, int]:
    if isinstance(location, tuple):
        location = f"{location[0] or ''}:{location[1] or ''}"
    elif isinstance(location, nodes.Node):
        location = get_node_location(location)
    parts = _LOCATION.fullmatch(str(location or ""))
    assert parts is not None
    path = Path(parts[1])
    name = path.relative_to(root).as_posix() if path.is_relative_to(root) else parts[1]
    return name, int(parts[2] or 0)


def install(app: Sphinx, build: Build) -> None:
    # The handler lasts until the next application starts and clears it.
    logging.getLogger("sphinx").addHandler(_Collector(build, app.config))
