"""The Sphinx settings that the book's promises rest on, whatever `_config.yml` says."""

import glob
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from regbook.publish.audience.book import Book
from regbook.publish.project.contents import site_map
from regbook.publish.site import notebook
from regbook.publish.site.context import FIRST, LAST, Build

THEME = Path(__file__).parent.with_name("theme")
_NEVER_SOURCES = [".*", "**/.*", "**/site-packages", "**/node_modules", "_build"]


def _configure(book: Book, app: Sphinx, config: Config) -> None:
    config.include_patterns = [glob.escape(entry.file) for entry in book.project.entries]
    config.exclude_patterns = [*config.exclude_patterns, *_NEVER_SOURCES]
    config.external_toc_exclude_missing = False

    # Each page reaches MyST-NB as a notebook that has already run.
    suffixes = {".md", ".ipynb", *config.nb_custom_formats}
    config.nb_custom_formats = dict.fromkeys(sorted(suffixes), f"{notebook.__name__}.from_json")
    config.nb_execution_mode = "off"
    if book.project.option("sphinx", "config", "nb_render_markdown_format") is None:
        config.nb_render_markdown_format = "myst"

    config.html_theme, config.html_theme_options = "regbook", {}
    config.html_sidebars = {}
    config.html_math_renderer = "mathml"
    config.html_copy_source = False  # sources hold the solutions
    config.html_scaled_image_link = False
    config.html_permalinks_icon, config.html_secnumber_suffix = "#", " "
    config.numfig = config.math_numfig = True
    config.math_eqref_format = config.math_eqref_format or "({number})"
    config.numfig_format = {
        "figure": "Figure %s",
        "question": "Question %s",
        **config.numfig_format,
    }


def _after_the_extensions(book: Book, app: Sphinx, config: Config) -> None:
    project = book.project
    config.external_site_map = site_map(
        project.documents, project.instructor_only, keep=book.is_for_instructor
    )
    # The stock theme lengthens this list on every start, which would outdate every previewed page.
    config.templates_path = [
        path for path in config.templates_path if "sphinx_book_theme" not in path
    ]


def install(app: Sphinx, build: Build) -> None:
    app.add_html_theme("regbook", str(THEME))
    app.connect("config-inited", partial(_configure, build.book), priority=FIRST)
    app.connect("config-inited", partial(_after_the_extensions, build.book), priority=LAST)
