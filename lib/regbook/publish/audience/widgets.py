"""The state of the widgets that a page shows, without that of any other."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
# How one widget names another, and how one is shown inside an Output widget.
_REFERENCE = re.compile(r'(?:IPY_MODEL_|"model_id": ")([\w-]+)')
_LINKS = ("LinkModel", "DirectionalLinkModel")  # these name widgets, and none names them


def shown_widgets(
    widgets: Mapping[str, Any], bundles: Iterable[Mapping[str, Any]]
) -> dict[str, Any]:
    """`widgets`, and what is returned, are as in a notebook's metadata."""
    models = widgets.get(WIDGET_STATE, {}).get("state", {})
    waiting = [bundle[WIDGET_VIEW].get("model_id") for bundle in bundles if WIDGET_VIEW in bundle]
    shown = {}
    while waiting:
        if (name := waiting.pop()) in models and name not in shown:
            shown[name] = models[name]
            waiting += _named_by(models[name])
    shown |= {
        name: model
        for name, model in models.items()
        if model.get("model_name") in _LINKS and shown.keys() >= set(_named_by(model))
    }
    return {WIDGET_STATE: {**widgets[WIDGET_STATE], "state": shown}} if shown else {}


def _named_by(model: Any) -> list[str]:
    return _REFERENCE.findall(json.dumps(model))
