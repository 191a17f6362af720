"""Evaluating the prose's values and claims."""

from numbers import Real
from typing import Any

from IPython import get_ipython
from IPython.display import DisplayObject, display

from regbook.present.format import IN_PROSE, show
from regbook.publish.run.agent import FACTS_TYPE
from regbook.publish.run.agent.cautions import gathered_warnings
from regbook.publish.run.claims import check_claim

_RICH_TYPES = ("image/", "text/markdown", "text/latex")


def evaluate(requests: list[tuple[str, str]]) -> None:
    """Publish one result for each (kind, code), in order."""
    names = IN_PROSE | get_ipython().user_ns
    results = []
    with gathered_warnings() as raised:
        for kind, code in requests:
            try:
                result = _result(kind, code, names)
            except Exception as error:
                result = {"error": f"{type(error).__name__}: {error}"}
            results.append({**result, "warnings": raised.copy()})
            raised.clear()
    display({FACTS_TYPE: {"results": results}}, raw=True)


def _result(kind: str, code: str, names: dict[str, Any]) -> dict[str, Any]:
    if kind == "claim":
        return {"refutation": check_claim(code, names)}
    value = eval(code, names)
    if not isinstance(value, str | Real | list | tuple | None):
        bundle, _ = get_ipython().display_formatter.format(value)
        is_rich = any(mime.startswith(_RICH_TYPES) for mime in bundle)
        if kind == "block" or is_rich or isinstance(value, DisplayObject):
            return {"bundle": bundle}
        if getattr(value, "ndim", 0) > 1 or " at 0x" in str(value):
            raise TypeError(f"a {type(value).__name__} cannot stand in a sentence")
    text = show(value)
    return {"bundle": {"text/plain": text}} if kind == "block" else {"text": text}
