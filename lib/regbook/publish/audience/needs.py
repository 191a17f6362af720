"""Published cells that need code which their notebook lacks."""

import ast
import builtins
import warnings
from collections.abc import Iterator

lazy from IPython.core.inputtransformer2 import TransformerManager

from regbook.publish.messages.problems import Problem, place
from regbook.publish.source.model import Cell, Page, within

_EVERYTHING = "*"  # what `from module import *` binds
_ALWAYS_THERE = {*dir(builtins), "display", "get_ipython"}
_REMOVED = "which is removed; tag that cell `in-notebook` to publish its code there"
_IN_SOLUTION = "which is in a solution; move that code out of it"


def unmet_needs(page: Page) -> Iterator[Problem]:
    """One note for each cell that is missed, at the first cell that misses it."""
    solutions = [*page.lines_of("solution"), *page.withheld, *page.removed]
    absent = {c for c in page.cells if within(c.line, solutions) or not c.publishes_code}
    bound: dict[str, Cell] = {}
    reported: set[Cell] = set()
    for cell in page.cells if absent else ():
        for statement in _statements(cell.code):
            for name in sorted(_read(statement)) if cell not in absent else ():
                source = bound.get(name) or (name not in _ALWAYS_THERE and bound.get(_EVERYTHING))
                if source and source in absent - reported:
                    reported.add(source)
                    why = _IN_SOLUTION if within(source.line, solutions) else _REMOVED
                    where = place(page.file, source.line).removeprefix(f"{page.file}: ")
                    message = f"in the notebook, this cell lacks `{name}` from {where}, {why}"
                    yield Problem(page.file, cell.line + statement.lineno - 1, message, "note")
            # To import something again adds nothing that the notebook would lack.
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            for name in _bound(statement):
                if not (is_import and cell in absent and name in bound):
                    bound[name] = cell


def _statements(code: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        for prepare in (str, lambda text: TransformerManager().transform_cell(text)):
            try:
                return ast.parse(prepare(code)).body
            except SyntaxError, ValueError:
                continue
    return []


def _read(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {(n.asname or n.name).partition(".")[0] for n in nodes if isinstance(n, ast.alias)}
    if isinstance(statement, ast.AugAssign):
        return (read - own) | set(_bound(statement))
    if isinstance(statement, ast.Assign):  # as in `x = x + 1`
        own -= {name for target in statement.targets for name in _bound(target)}
    return read - own


def _bound(node: ast.AST) -> Iterator[str]:
    """The global names that it sets, or whose contents it changes."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias():
            yield (node.asname or node.name).partition(".")[0]
        case ast.Name(ctx=ast.Store()):
            yield node.id
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from _owner(node)
        case ast.Call() if any(keyword.arg == "inplace" for keyword in node.keywords):
            yield from _owner(node.func)
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _owner(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
