"""Making a cell's outputs the same on every run, and fit for a page."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from regbook.publish.run.results import Output
from regbook.publish.run.terminal import as_in_a_terminal

_ANSI = re.compile(r"\x1b\[[\d;]*m")
_ADDRESS = re.compile(
    r" at 0x[0-9a-fA-F]{6,}|^.{0,200}, id: 0x[0-9a-f]+$|\n?id: 0x[0-9a-f]+$", re.M
)
_SUMMARY_CLOCK = re.compile(
    r"\bDate: +\w{3}, (?:\d\d \w{3}|\w{3} \d\d) \d{4}(?: \d\d:\d\d)?"
    r"|\bDate: +\d{4}-\d\d-\d\d \d\d:\d\d|\bTime: +\d\d:\d\d:\d\d"
)
_SUMMARY_WRAPPER = re.compile(r"<class '[\w.]+Summary'>\n\"\"\"\n(.*)\n\"\"\"", re.DOTALL)
_RANDOM_ID = re.compile(
    r"(#|id=\")((?:[mph]|image|C[0-9a-f]+_[0-9a-f]+_|T_)[0-9a-f]{5,10})(?=\b|_)"
)
_NUMPY_SCALAR = re.compile(r"\Anp\.(?:float|int|uint|str_)\d*\((.*)\)\Z")
_SVG_METADATA = re.compile(r"<metadata>.*?</metadata>", re.DOTALL)


def steady_outputs(outputs: Iterable[Output]) -> list[Output]:
    """Fresh or stored alike. A traceback would show paths, and code that may be private."""
    steady = [output for output in _joined(outputs) if output.get("data", output.get("text", True))]
    for output in steady:
        if "text" in output:
            output["text"] = _steady_text(output["text"])
        if "data" in output:
            output["data"] = steady_bundle(output["data"])
        if "traceback" in output:
            output["traceback"] = [f"{output['ename']}: {output['evalue']}"]
    return steady


def text_length(outputs: Iterable[Output]) -> int:
    texts = (
        output.get("text") or output["data"]["text/plain"]
        for output in _joined(outputs)
        if output.get("text") or set(output.get("data", ())) == {"text/plain"}
    )
    return sum(map(len, texts))


def without_colours(text: str) -> str:
    return _ANSI.sub("", text)


def _joined(outputs: Iterable[Output]) -> Iterator[Output]:
    """Text arrives in pieces whose size and order depend on timing, so each stream is joined."""
    for is_stream, group in groupby(outputs, key=lambda each: each["output_type"] == "stream"):
        if not is_stream:
            yield from map(dict, group)
            continue
        pieces = defaultdict[str, list[str]](list)
        for output in group:
            pieces[output["name"]].append(output["text"])
        for name in sorted(pieces, reverse=True):
            text = as_in_a_terminal("".join(pieces[name]))
            yield {"output_type": "stream", "name": name, "text": text if text.strip() else ""}


def steady_bundle(bundle: dict[str, Any]) -> dict[str, Any]:
    text = bundle.get("text/plain", "")
    # A summary's HTML runs its columns together, and an estimator's is a widget with random names.
    if _SUMMARY_WRAPPER.match(text) or (text and "sk-top-container" in bundle.get("text/html", "")):
        bundle = {"text/plain": text}
    return {mime: _steady(mime, content) for mime, content in bundle.items()}


def _steady(mime: str, content: Any) -> Any:
    if mime.endswith("text/plain"):
        return _NUMPY_SCALAR.sub(r"\1", _steady_text(content))
    if mime.endswith("text/latex"):
        return _as_one_formula(content)
    if mime.endswith("image/svg+xml"):
        return _renumbered(_SVG_METADATA.sub("", content), "i")
    return (
        _renumbered(content, "T_")
        if mime.endswith("text/html") and 'id="T_' in content
        else content
    )


def _as_one_formula(latex: str) -> str:
    """Jupyter shows words with `$…$` among them, where MyST-NB expects maths alone."""
    pieces = re.split(r"(?<!\\)\$+", latex.strip())
    words = "".join(pieces[::2])
    if len(pieces) % 2 == 0 or len(pieces) == 1 or not words or re.search("[{}]", words):
        return latex
    pieces[::2] = [rf"\text{{{piece}}}" for piece in pieces[::2]]
    return f"${''.join(pieces)}$"


def _steady_text(text: str) -> str:
    text = _SUMMARY_WRAPPER.sub(r"\1", _ADDRESS.sub("", text) if "0x" in text else text)
    if "Dep. Variable:" in text or "Dependent Variable:" in text:
        text = _SUMMARY_CLOCK.sub(lambda clock: " " * len(clock[0]), text)
    return text


def _renumbered(markup: str, prefix: str) -> str:
    """Random ids, replaced by ones that depend only on the rest of the markup."""
    pieces = _RANDOM_ID.split(markup)  # other markup, what introduces an id, the id, and so on
    stem = prefix + f"{zlib.crc32(''.join(pieces[::3]).encode()):x}"
    numbers: dict[str, int] = {}
    pieces[2::3] = [f"{stem}{numbers.setdefault(id_, len(numbers))}" for id_ in pieces[2::3]]
    return "".join(pieces)
