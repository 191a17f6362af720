"""A Jupyter Book 1 project, as its `_config.yml` and `_toc.yml` describe it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sphinx_external_toc.api import Document
lazy from babel import Locale, UnknownLocaleError

from regbook.publish.messages.problems import BookError, Problem
from regbook.publish.project.contents import TOC, Contents, Entry, pages_under
from regbook.publish.project.files import nested, parse_yaml, read_source
from regbook.publish.project.settings import (
    CONFIG,
    Settings,
    misplaced_settings,
    read_settings,
    refuse_repeated_settings,
)

_SUFFIXES = (".md", ".ipynb", ".rst")


@dataclass(frozen=True)
class Project:
    root: Path
    config: dict[str, Any]
    settings: Settings
    entries: tuple[Entry, ...]
    documents: tuple[Document, ...] = ()  # the same contents, as Sphinx wants them
    withheld: frozenset[str] = frozenset()  # the pages whose solutions and answers are private
    instructor_only: frozenset[str] = frozenset()
    problems: tuple[Problem, ...] = ()

    @property
    def title(self) -> str:
        return str(self.config.get("title") or self.root.name)

    @property
    def author(self) -> str:
        given = self.config.get("author") or ""
        return ", ".join(map(str, given)) if isinstance(given, list) else str(given)

    @property
    def language(self) -> str:
        """As a tag such as `en` or `pt-BR`."""
        given = self.option("sphinx", "config", "language")
        return "no" if given is False else str(given or "en").replace("_", "-")  # YAML's `no`

    @property
    def direction(self) -> str:
        """`ltr` or `rtl`."""
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse(self.language, sep="-").text_direction
        return "ltr"

    @property
    def has_secrets(self) -> bool:
        return bool(self.withheld or self.instructor_only)

    def option(self, *keys: str) -> Any:
        return nested(self.config, *keys)


def open_project(folder: Path) -> Project:
    root = folder.resolve()
    if not (root / TOC).is_file():
        raise BookError.at("", f"{folder} is not a book: it has no {TOC}")
    config_text = read_source(root, CONFIG) if (root / CONFIG).is_file() else ""
    config = parse_yaml(config_text, CONFIG)
    refuse_repeated_settings(config_text)
    misplaced = misplaced_settings(config)
    settings = read_settings(config.get("regbook") or {})
    suffixes = (*_SUFFIXES, *(nested(config, "sphinx", "config", "nb_custom_formats") or ()))
    contents = Contents(root, suffixes)
    entries = contents.entries
    instructor_only = pages_under(settings.instructor_only, entries, "instructor_only")
    if entries[0].docname in instructor_only:
        raise BookError.at(CONFIG, "instructor_only cannot name the front page")
    return Project(
        root,
        config,
        settings,
        entries,
        tuple(contents.documents.values()),
        pages_under(settings.withhold_solutions, entries, "withhold_solutions"),
        instructor_only,
        (*misplaced, *contents.problems),
    )
