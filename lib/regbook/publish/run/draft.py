"""The whole book as its author wrote it, private parts and all, while its pages run."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from regbook.publish.messages.problems import Problem
from regbook.publish.messages.progress import progress
from regbook.publish.project.opening import Project
from regbook.publish.run.format_1 import is_our_deprecation
from regbook.publish.run.results import Result, Run
from regbook.publish.run.runner import Runner
from regbook.publish.source.model import Cell, Expression, Page, Step
from regbook.publish.source.pages import read_pages


@dataclass(frozen=True)
class Draft:
    project: Project
    pages: Mapping[str, Page]
    runs: Mapping[str, Future[Run]]

    def results(self, docname: str) -> dict[Step, Result]:
        """Waits for the page to finish running."""
        steps, run = self.pages[docname].steps, self.runs[docname].result()
        return dict(zip(steps, run.results, strict=False))

    def problems(self) -> Iterator[Problem]:
        """Every failed cell, value and claim, and every warning from Python."""
        for docname, page in self.pages.items():
            for step, result in self.results(docname).items():
                if result.error:
                    yield Problem(page.file, step.line + result.error_line, _failure(step, result))
                if result.refutation and isinstance(step, Expression):
                    message = f'the claim "{step.words}" does not hold\n{step.code}'
                    yield Problem(page.file, step.line, f"{message}\n{result.refutation}")
                for warning in result.warnings:
                    is_ours = is_our_deprecation(step.code, warning)
                    yield Problem(page.file, step.line, warning, "note" if is_ours else "warning")


def _failure(step: Step, result: Result) -> str:
    if isinstance(step, Cell):
        lines = step.code.splitlines() or [""]
        return f"{result.error}\n{lines[min(result.error_line, len(lines) - 1)].strip()}"
    subject = f'the claim "{step.words}"' if step.kind == "claim" else "the value"
    return f"{subject} cannot be computed: {result.error}\n{step.code}"


@contextmanager
def running(project: Project) -> Iterator[Draft]:
    """Sphinx is not imported by now, so the kernels start while it loads."""
    finished = count(1)

    def show_progress(page: Page, run: Run) -> None:
        progress(f"[{next(finished):>{len(str(total))}}/{total}] {describe_run(page, run)}")

    with Runner(project, show_progress) as runner:
        pages = read_pages(project)
        total = sum(1 for page in pages.values() if page.steps)
        runner.prepare(pages.values())
        yield Draft(project, pages, {name: runner.submit(page) for name, page in pages.items()})


def describe_run(page: Page, run: Run) -> str:
    if not run.was_run:
        return f"{page.file}: not run, as _config.yml asks; its stored outputs are shown"
    return f"{page.file}: {'FAILED after' if run.failed else 'ran in'} {run.seconds:.1f} s"
