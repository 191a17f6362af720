"""`{exercise}` and `{solution}`, which are sphinx-exercise's.

A withheld solution in a page's own Markdown is cut before Sphinx starts. One that stands in an
included file or in reStructuredText is met here, and is never parsed.
"""

from collections import Counter
from functools import partial
from typing import Any

from docutils import nodes
from lxml.html import HtmlElement
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.directive import ExerciseDirective, SolutionDirective, SolutionStartDirective
from sphinx_exercise.nodes import (
    depart_solution_node,
    exercise_end_node,
    solution_end_node,
    solution_node,
    solution_start_node,
)

from regbook.publish.articles.markup import leave_out, text_of
from regbook.publish.articles.parts import Part
from regbook.publish.articles.polish import fold
from regbook.publish.elements import box
from regbook.publish.elements.element import Element
from regbook.publish.site.context import LAST, BookDirective, Build, Mistake, Tree
from regbook.publish.site.upstream import exercise_page
lazy from regbook.publish.editions.pdf.typesetter import Typesetter

EMPTY_CELL = "empty"  # in a notebook, for the student's own answer


class _BoxedState:
    """sphinx-exercise parses into a section, from which a heading would take the rest outside."""

    def __init__(self, state: Any) -> None:
        self._state = state

    def __getattr__(self, name: str) -> Any:
        return getattr(self._state, name)

    def nested_parse(self, content: Any, offset: int, section: nodes.Element) -> None:
        self._state.nested_parse(content, offset, parsed := nodes.container())
        section.extend(parsed.children)


class _Boxed(BookDirective):
    state: Any

    def make(self) -> list[nodes.Node]:
        self.state = _BoxedState(self.state)
        return super(BookDirective, self).run()


class _Exercise(_Boxed, ExerciseDirective):
    pass


class _Solution(_Boxed, SolutionDirective):
    def make(self) -> list[nodes.Node]:
        book = self.build.book
        closed = book.project.withheld | book.project.instructor_only
        if closed & {self.env.docname, exercise_page(self.env, self.arguments[0])}:
            if not book.is_for_instructor:
                return self._withheld()
            self.options["class"] = [*self.options.get("class", ()), Part.WITHHELD.value]
        return super().make()

    def _withheld(self) -> list[nodes.Node]:
        if not self.content and self.name == "solution":
            raise Mistake("this withheld solution is empty; what follows it would be published")
        if self.name.endswith("-start") or "{code-cell}" in self.block_text:
            raise Mistake(
                "to be withheld, this solution and its exercise must stand in the pages' own "
                "Markdown, not in an included file or in reStructuredText"
            )
        return []


class _SolutionStart(_Solution, SolutionStartDirective):
    pass


def keep_headings_inside(tree: Tree) -> None:
    """Between `-start` and `-end`, a heading would open a section that the box cannot hold."""
    box_parent = None
    for node in tree.all(nodes.Element):
        if isinstance(node, solution_start_node) or getattr(node, "gated", False):
            box_parent = node.parent
        elif isinstance(node, solution_end_node | exercise_end_node):
            box_parent = None
        elif box_parent is not None and _is_titled_section(node):
            title, *content = node.children
            rubric = nodes.rubric("", "", *title.children, ids=node["ids"], names=node["names"])
            tree.document.ids |= dict.fromkeys(node["ids"], rubric)
            node.parent.remove(node)
            box_parent.extend([rubric, *content])


def _is_titled_section(node: nodes.Element) -> bool:
    return isinstance(node, nodes.section) and len(node) > 0 and isinstance(node[0], nodes.title)


def match_solutions(tree: Tree) -> None:
    """sphinx-exercise would report a stray solution without its file, and stop at it."""
    for solution in tree.all(solution_node):
        if exercise_page(tree.env, label := solution["target_label"]) is None:
            # Where solutions are withheld, a slip in the label would publish this one.
            message = f"no exercise has the label {label}"
            severity = "error" if tree.book.project.has_secrets else "warning"
            tree.build.findings.report(severity, tree.docname, 0, message, label)  # type: ignore[arg-type]
            title = nodes.title("", f"Solution to {label}")
            solution.replace_self(nodes.admonition("", title, *solution[1:]))


def refuse_uncut_solutions(build: Build, docname: str, article: HtmlElement) -> None:
    """A box can get the class `solution` in more ways than the source's reader knows."""
    book = build.book
    if docname in book.project.withheld and not book.is_for_instructor:
        for part in Part.SOLUTION.within(article):
            message = "this solution cannot be withheld as it is written; use :::{solution} label"
            build.findings.error(docname, 0, message, text_of(part)[-20:])


def _number_secrets_apart(build: Build, app: Sphinx, env: BuildEnvironment) -> list[str]:
    """So that Figure 2.3 is the same figure for the instructor as for the students."""
    counts, skipped = Counter[object](), Counter[str]()
    for entry in build.book.project.entries if build.book.is_for_instructor else ():
        numbers = env.toc_fignumbers.get(entry.docname, {})
        secret = _withheld_ids(env.get_doctree(entry.docname)) if numbers else set()
        for kind, by_id in numbers.items():
            for id_, (*chapter, last) in by_id.items():
                if id_ in secret or entry.docname in build.book.project.instructor_only:
                    skipped[kind] += 1
                    by_id[id_] = (f"S{skipped[kind]}",)  # type: ignore[assignment]
                    counts[kind, *chapter] += 1
                else:
                    by_id[id_] = (*chapter, last - counts[kind, *chapter])
    return []


def _withheld_ids(document: nodes.document) -> set[str]:
    boxes = (each for each in document.findall(solution_node) if Part.WITHHELD in each["classes"])
    return {id_ for each in boxes for node in each.findall(nodes.Element) for id_ in node["ids"]}


def _visit_solution(translator: HTML5Translator, node: solution_node) -> None:
    """Print needs to know which exercise a solution belongs to."""
    exercise = {"data-exercise": node["target_label"]}
    translator.body.append(translator.starttag(node, "div", CLASS=Part.BOX.value, **exercise))


def _install(app: Sphinx, build: Build) -> None:
    app.add_node(solution_node, override=True, html=(_visit_solution, depart_solution_node))
    app.connect("env-get-updated", partial(_number_secrets_apart, build), priority=LAST)


def _without_inner_section(part: HtmlElement) -> None:
    """It has the same id in every box."""
    for section in part.xpath("section[@id='exercise-content' or @id='solution-content']"):
        section.drop_tag()


def _folded(solution: HtmlElement) -> None:
    _without_inner_section(solution)
    if Part.BOX.marks(solution):
        fold(solution)


def _with_an_empty_cell(exercise: HtmlElement) -> None:
    exercise.append(exercise.makeelement("div", {"class": Part.CELL, "data-cell": EMPTY_CELL}))


def _printed_exercise(typesetter: Typesetter, exercise: HtmlElement) -> str:
    name = "".join(map(text_of, exercise.xpath(f"p/span[{Part.CAPTION_NUMBER.test}]")))
    title = box.printed_title(typesetter, exercise)
    for solution in exercise.xpath("//details[@data-exercise=$id]", id=exercise.get("id", ""))[-1:]:
        title += f"#see-page({typesetter.name_of(solution.get('id', ''))})[Solution]"
        # Far from its exercise, a solution that is headed only "Solution" must say whose it is.
        if name and name not in text_of(solution[0]):
            solution[0].text = f"{name}: {solution[0].text or ''}"
    return box.callout(typesetter, exercise, "exercise", title)


def _printed_solution(typesetter: Typesetter, solution: HtmlElement) -> str:
    """Solutions leave the chapter for the appendix."""
    if (exercise := solution.get("data-exercise")) is None:
        return box.printed(typesetter, solution)
    title = box.printed_title(typesetter, solution)
    title += f"#see-page({typesetter.name_of(exercise)})[Exercise]"
    typesetter.solutions.append(f"#solution[{title}]\n{typesetter.content(solution)}\n\n")
    return ""


ELEMENT = Element(
    directives={"exercise": _Exercise, "solution": _Solution, "solution-start": _SolutionStart},
    install=_install,
    on_site={Part.EXERCISE: _without_inner_section, Part.SOLUTION: _folded},
    in_notebook={Part.SOLUTION: leave_out, Part.EXERCISE: _with_an_empty_cell},
    on_slides={Part.SOLUTION: leave_out},
    in_print={Part.EXERCISE: _printed_exercise, Part.SOLUTION: _printed_solution},
)
