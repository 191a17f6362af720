"""All that touches Jupyter Book's own API."""

from importlib.metadata import version
from typing import Any

lazy import jsonschema
lazy from jupyter_book.config import get_final_config, validate_yaml

from regbook.publish.messages.problems import BookError, Problem
from regbook.publish.project.contents import TOC
from regbook.publish.project.opening import Project
from regbook.publish.project.settings import CONFIG


def require_version_1() -> None:
    if not (installed := version("jupyter-book")).startswith("1."):
        found = f"Jupyter Book {installed} is installed, but regbook needs version 1"
        raise BookError.at("", f'{found}: pip install "jupyter-book<2"')


def schema_problems(project: Project) -> list[Problem]:
    try:
        validate_yaml(project.config, raise_on_errors=True)
    except jsonschema.ValidationError as error:
        return [Problem(CONFIG, 0, error.message.lstrip("- "), "note")]
    return []


def sphinx_settings(project: Project) -> dict[str, Any]:
    """What `jupyter-book build` would give Sphinx."""
    try:
        settings, _ = get_final_config(
            user_yaml=project.root / CONFIG if project.config else None,
            cli_config={
                "external_toc_path": (project.root / TOC).as_posix(),
                "latex_individualpages": False,
            },
            sourcedir=project.root,
            validate=False,
        )
    except (ValueError, TypeError, AttributeError) as error:
        empty = ", ".join(f"`{name}:`" for name, value in project.config.items() if value is None)
        cause = f"nothing stands under {empty}" if empty else error
        raise BookError.at(CONFIG, f"Jupyter Book cannot use these settings: {cause}") from error
    return settings | {"author": project.author, "language": project.language.replace("-", "_")}
