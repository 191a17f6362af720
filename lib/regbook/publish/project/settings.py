"""The `regbook:` section of `_config.yml`."""

from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from typing import Any, Literal, get_args, get_origin

import yaml

from regbook.publish.messages.problems import BookError, Problem

CONFIG = "_config.yml"
Check = Literal["typed_numbers", "alt_text", "warnings"]
Paper = Literal["a4", "us-letter"]


@dataclass(frozen=True)
class Settings:
    subtitle: str = ""
    paper: Paper = "a4"
    checks: list[Check] = field(default_factory=list)
    withhold_solutions: list[str] = field(default_factory=list)
    instructor_only: list[str] = field(default_factory=list)
    workers: int = 0  # one for each core
    kernels: Literal["forked", "ordinary"] = "forked"


def read_settings(section: Any) -> Settings:
    if not isinstance(section, dict):
        raise BookError.at(CONFIG, "`regbook:` holds settings, each as `name: value`")
    kinds = {setting.name: setting.type for setting in fields(Settings)}
    given = {name: value for name, value in section.items() if value is not None}
    for name, value in given.items():
        if name not in kinds:
            raise _unknown_setting(f"regbook.{name}", [f"regbook.{known}" for known in kinds])
        if not _fits(value, kinds[name]):
            message = f"regbook.{name} must be {_in_words(kinds[name])}, not {value!r}"
            raise BookError.at(CONFIG, message)
    return Settings(**given)


def misplaced_settings(config: dict[str, Any]) -> list[Problem]:
    """Ours, outside `regbook:`. Another book may have a `subtitle` of its own there."""
    found = []
    for name in config:
        if name in {setting.name for setting in fields(Settings)}:
            found.append(
                Problem(CONFIG, 0, f"{name} belongs under `regbook:`, indented", "warning")
            )
        if name in ("checks", "withhold_solutions", "instructor_only"):
            raise BookError.at(CONFIG, found[-1].message)
        if name != "regbook" and get_close_matches(str(name).lower(), ["regbook"], cutoff=0.8):
            raise _unknown_setting(name, ["regbook"])
    return found


def refuse_repeated_settings(config: str) -> None:
    """YAML keeps the last of two, which could undo `withhold_solutions` without a word."""
    top = yaml.compose(config, yaml.SafeLoader)
    sections = [pair for pair in getattr(top, "value", ()) if pair[0].value == "regbook"]
    inside = [pair for _, node in sections if node.id == "mapping" for pair in node.value]
    seen = set()
    for key, _ in (*sections, *inside):
        if str(key.value) in seen:
            message = f"{key.value} is set twice; keep one"
            raise BookError.at(CONFIG, message, key.start_mark.line + 1)
        seen.add(str(key.value))


def _unknown_setting(name: str, known: list[str]) -> BookError:
    near = get_close_matches(name, known, n=1, cutoff=0.8)
    hint = f"did you mean {near[0]}?" if near else f"there are {', '.join(known)}"
    return BookError.at(CONFIG, f"unknown setting {name}; {hint}")


def _fits(value: Any, kind: Any) -> bool:
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_fits(item, get_args(kind)[0]) for item in value)
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    return type(value) is kind and (kind is not int or value >= 0)


def _in_words(kind: Any) -> str:
    if get_origin(kind) is list:
        return f"a list, each item {_in_words(get_args(kind)[0])}"
    if get_origin(kind) is Literal:
        return f"one of {', '.join(get_args(kind))}"
    return {str: "text", int: "a whole number, 0 or more"}[kind]
