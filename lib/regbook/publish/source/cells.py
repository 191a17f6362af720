"""A `{code-cell}`: its options, then its code."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from textwrap import dedent
from typing import Any

from regbook.publish.messages.problems import BookError
from regbook.publish.project.files import parse_yaml, read_source
from regbook.publish.source.blocks import OPTIONS
from regbook.publish.source.model import Cell
from regbook.publish.source.roles import read_passage

_REMOVING = ("remove-cell", "remove-input", "remove-output")
PROSE_OPTIONS = ("caption", "alt")
# A caption is prose, so its colons and braces are not read as YAML.
_PROSE_OPTION = re.compile(rf"^:({'|'.join(PROSE_OPTIONS)}):(.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)


def read_cell(root: Path, file: str, content: str, line: int) -> Cell:
    # As in Jupyter Book, blank lines may stand above the options.
    blank = len(content) - len(content.lstrip("\n"))
    content, line = content[blank:], line + blank
    head = next(OPTIONS.finditer(content))
    if head["yaml"] is not None:
        metadata = parse_yaml(head["yaml"], file, line + 1)
        texts = {
            name: (str(metadata.pop(name)), line) for name in PROSE_OPTIONS if name in metadata
        }
    else:
        options = dedent(head[0])
        texts = {
            option[1]: (option[2].strip(), line + options.count("\n", 0, option.start()))
            for option in _PROSE_OPTION.finditer(options)
        }
        metadata = parse_yaml(re.sub("(?m)^:", "", _PROSE_OPTION.sub("", options)), file, line)
    code = content[head.end() :].lstrip("\n")
    code_line = line + content.count("\n", 0, len(content) - len(code))
    if "load" in metadata:
        code = _loaded(root, file, str(metadata["load"]), line)
    prose = {name: read_passage(file, text, at) for name, (text, at) in texts.items()}
    return Cell(code.rstrip(), code_line, {**metadata, "tags": tags_of(metadata)}, prose)


def tags_of(metadata: Mapping[str, Any]) -> list[str]:
    """As a list. However a tag that removes something is spelt, nothing is published by it."""
    given = next((v for k, v in metadata.items() if str(k).lower() in ("tags", "tag")), None) or []
    words = re.findall(
        r"[\w-]+", re.sub(r"(?i)\bremove (?=cell|input|output)", "remove-", str(given))
    )
    return [
        next(iter(get_close_matches(w.lower().replace("_", "-"), _REMOVING, cutoff=0.9)), w)
        for w in words
    ]


def _loaded(root: Path, file: str, name: str, line: int) -> str:
    path = Path(file).parent / name
    if not (root / path).is_file():
        raise BookError.at(file, f"the cell loads {name}, but there is no such file", line)
    return read_source(root, str(path))
