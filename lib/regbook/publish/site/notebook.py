"""A page and its results as the notebook that MyST-NB renders."""

import json
from typing import Any

import nbformat

from regbook.publish.audience.book import ExecutedPage
from regbook.publish.elements.output import showable
from regbook.publish.run.results import Output, Result
from regbook.publish.source.model import Cell, Expression
from regbook.publish.source.placeholders import seal

# After a failure the page is still parsed, so that its other faults are found in the same build.
_STAND_IN = Result(text="0", bundle={})
_IPYTHON = {"name": "python", "pygments_lexer": "ipython3"}
_NOT_FOR_SPHINX = ("source_map", "jupytext", "execution", "glossary", "checked", "widgets")


def from_json(text: str) -> nbformat.NotebookNode:
    return nbformat.from_dict(json.loads(text))


def as_json(executed: ExecutedPage, closing: str = "") -> str:
    """The filled prose, after the code cells, which `{code-cell} N` then places in it."""
    page = executed.page
    markup, glued = _markup(executed)
    cells = [_code_cell(executed, cell, markup) for cell in page.cells]
    cells.append(_hidden_cell("", glued, {}))
    lines = [cell.line for cell in page.cells] + [0]
    for text, line in (*((each.fill(markup), each.line) for each in page.passages), (closing, 2)):
        cells.append({"cell_type": "markdown", "metadata": {}, "source": text})
        lines.append(line)
    metadata = {k: v for k, v in page.metadata.items() if k not in _NOT_FOR_SPHINX}
    spec = metadata.pop("kernelspec", None) or {}
    language = str(spec.get("language", "python")).lower()
    metadata["mystnb"] = {**(page.metadata.get("mystnb") or {}), "execution_mode": "off"}
    metadata["language_info"] = _IPYTHON if "python" in language else {"name": language}
    # MyST-NB adds 2 to these before it reports a line.
    metadata |= {"widgets": executed.widgets, "source_map": [line - 2 for line in lines]}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}
    return json.dumps(notebook, default=str, skipkeys=True)  # front matter may hold dates


def _markup(executed: ExecutedPage) -> tuple[dict[Expression, str], list[Output]]:
    """What replaces each expression, and the rich values, which are pasted by `glue`."""
    markup, glued = {}, list[Output]()
    for step in executed.page.steps:
        if not isinstance(step, Expression):
            continue
        result = executed.results.get(step, _STAND_IN)
        if step.kind == "claim":
            markup[step] = ""
        elif step.kind == "block" or result.bundle:
            key = f"regbook-value-{len(glued)}"
            data = showable(result.bundle, executed.widgets) or {"text/plain": _STAND_IN.text}
            metadata = {"scrapbook": {"name": key, "mime_prefix": ""}}
            glued.append({"output_type": "display_data", "data": data, "metadata": metadata})
            markup[step] = key if step.kind == "block" else f"{{glue:any}}`{key}`"
        else:
            markup[step] = seal(result.text or _STAND_IN.text)
    return markup, glued


def _code_cell(executed: ExecutedPage, cell: Cell, markup: dict[Expression, str]) -> dict[str, Any]:
    prose = {name: " ".join(text.fill(markup).split()) for name, text in cell.prose.items()}
    outputs = [
        {**output, "data": showable(output["data"], executed.widgets)}
        if "data" in output
        else output
        for output in executed.results.get(cell, _STAND_IN).outputs
    ]
    return _hidden_cell(cell.code, outputs, {**cell.metadata, **prose})


def _hidden_cell(code: str, outputs: list[Output], options: dict[str, Any]) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "source": code,
        "outputs": outputs,
        "execution_count": None,
        "metadata": {"tags": ["remove-cell"], "regbook": options},
    }
