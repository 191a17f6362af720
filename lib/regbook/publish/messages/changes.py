"""Which numbers have moved since the last good build."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from regbook.publish.messages.problems import place
from regbook.publish.run.draft import Draft
from regbook.publish.run.results import Result
from regbook.publish.source.model import Cell, Expression, Page, Step
from regbook.publish.source.placeholders import unsealed

RECORD, REPORT = "values.json", "changes.txt"
_MOST_PRINTED = 12
_HERE = "\ue003"
_SENTENCE_END = re.compile(
    r"(?<=[.?!])\s+(?=[A-Z{$])|\n\s*\n|\n(?=[:`$]{2,}|\s*[-*|] )|(?<=\n):{3,}.*\n"
)
_ROLE = re.compile(r"\{[\w:]+\}`([^`<]*)[^`]*`")

Record = dict[str, dict[str, str]]


def record_of(draft: Draft) -> Record:
    return {
        name: {key: text for key, _, text in _shown(draft.results(name))} for name in draft.pages
    }


def _shown(results: Mapping[Step, Result]) -> Iterator[tuple[str, Step, str]]:
    """What each step printed, under a key that survives edits elsewhere on the page."""
    uses = Counter[str]()
    for step, result in results.items():
        uses[step.code] += 1
        if text := result.text or _output_digest(result):
            yield f"{uses[step.code]} {step.code}", step, text


def _output_digest(result: Result) -> str:
    outputs = [output.get("text") or output.get("data") for output in result.outputs]
    return f"{zlib.crc32(json.dumps(outputs, sort_keys=True).encode()):x}" if outputs else ""


def changes_since(last: Record, draft: Draft) -> list[str]:
    found = []
    for name, page in draft.pages.items():
        results, before = draft.results(name), last.get(name, {})
        for key, step, text in _shown(results):
            if before.get(key, text) == text:
                continue
            where = place(page.file, step.line)
            if isinstance(step, Cell):
                found.append(f"{where}: the figure or output of this cell changed")
            else:
                sentence = _sentence(page, results, step)
                context = "" if sentence == text else f"\n    {sentence}"
                found.append(f"{where}: {before[key]} → {text}{context}")
    return found


def _sentence(page: Page, results: Mapping[Step, Result], value: Expression) -> str:
    passages = [*page.passages, *(text for cell in page.cells for text in cell.prose.values())]
    passage = next(each for each in passages if value in each.expressions)
    texts = {step: results.get(step, Result()).text for step in passage.expressions}
    before, after = passage.fill({**texts, value: _HERE}).split(_HERE)
    sentence = _SENTENCE_END.split(before)[-1] + texts[value] + _SENTENCE_END.split(after)[0]
    return " ".join(_ROLE.sub(r"\1", unsealed(sentence)).split())


def report_changes(draft: Draft, build_folder: Path, *, is_faulty: bool) -> str:
    """Write the whole list to a file, and give as much of it as suits a terminal."""
    (build_folder / REPORT).unlink(missing_ok=True)
    if not (build_folder / RECORD).is_file():
        return ""
    found = changes_since(json.loads((build_folder / RECORD).read_bytes()), draft)
    if not found:
        return "" if is_faulty else "No number has moved since the last good build."
    (build_folder / REPORT).write_text("\n".join(found) + "\n", encoding="utf-8")
    heading = (
        f"Changed since the last good build: {len(found)}, all listed in {build_folder / REPORT}"
    )
    # Beside errors, which matter more, only a short list is worth its room.
    is_too_long = is_faulty and len(found) > _MOST_PRINTED
    return "\n".join([heading, *([] if is_too_long else found[:_MOST_PRINTED])])


def write_record(draft: Draft, workspace: Path) -> None:
    (workspace / RECORD).write_text(json.dumps(record_of(draft), indent=1), encoding="utf-8")
