"""Reading a book's text and YAML files."""

from pathlib import Path
from typing import Any

import yaml

from regbook.publish.messages.problems import BookError


def read_source(root: Path, file: str) -> str:
    try:
        return (root / file).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BookError.at(file, "this file is not UTF-8; save it as UTF-8", line) from error


def parse_yaml(text: str, file: str, first_line: int = 1) -> dict[str, Any]:
    try:
        content = yaml.safe_load(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        message = f"this is not valid YAML: {getattr(error, 'problem', error)}"
        raise BookError.at(file, message, first_line + (mark.line if mark else 0)) from error
    if not isinstance(content, dict | None):
        raise BookError.at(file, "expected settings, each as `name: value`", first_line)
    return content or {}


def nested(mapping: Any, *keys: str) -> Any:
    """`mapping[a][b]…`, or None where a level is absent."""
    for key in keys:
        mapping = mapping.get(key) if isinstance(mapping, dict) else None
    return mapping
