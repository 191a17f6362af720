"""Matrices, arrays and aligned equations in Typst."""

from lxml.html import HtmlElement

from regbook.publish.maths.lines import is_aligned
from regbook.publish.maths.styles import size_at, style_of
from regbook.publish.typst_source import array

_ALIGNMENT_POINTS = {"left": "&{}", "center": "{}", "right": "{}&"}


def table(element: HtmlElement, rows: list[list[str]]) -> str:
    """The `<mtable>`, given the source of its cells."""
    size = size_at(element)
    if is_aligned(element):
        parent = element.getparent()
        if parent.get("display") == "block" and len(parent) == 1:
            return " \\\n".join(map(_aligned_row, rows))
        return _matrix([[_aligned_row([f"{size}({cell})" for cell in row])] for row in rows], [])
    if size != "inline":
        rows = [[f"{size}({cell})" for cell in row] for row in rows]
    columns = [style_of(cell) for cell in max(element, key=len)]
    sides = [column.get("text-align", "center") for column in columns]
    if any("border" in each.get("style", "") for each in (element, *element.iterfind("*/*"))):
        return _ruled(element, rows, columns, sides)
    return _matrix(rows, sides)


def _aligned_row(cells: list[str]) -> str:
    """Pairs of columns stand apart."""
    return " & ".join("#h(1em);" * (n > 0 and n % 2 == 0) + cell for n, cell in enumerate(cells))


def _matrix(rows: list[list[str]], sides: list[str], options: str = "") -> str:
    if len(set(sides)) > 1:
        rows = [[_ALIGNMENT_POINTS[sides[n]].format(c) for n, c in enumerate(row)] for row in rows]
    side = sides[0] if len(set(sides)) == 1 else "center"
    cells = "; ".join(map(", ".join, rows))
    return f"mat(delim: #none, align: #{side}, {options or 'column-gap: #0.9em'}, {cells})"


def _ruled(
    element: HtmlElement, rows: list[list[str]], columns: list[dict[str, str]], sides: list[str]
) -> str:
    """Typst misplaces a matrix's outer rules, so they are the sides of a box."""
    across = [style_of(row[0]).get("border-top") for row in element[1:]]
    *down, right = [column.get("border-right") for column in columns]
    hline, vline = (
        array([str(n) for n, rule in enumerate(rules, 1) if rule]) for rules in (across, down)
    )
    inner = _stroke([rule for rule in across + down if rule])
    # A column with padding of its own is the gap in a double bar.
    padded = [
        [
            "#h(2pt);" if "padding-left" in columns[n] else f"#ruled-cell(${cell}$);"
            for n, cell in enumerate(row)
        ]
        for row in rows
    ]
    augment = f"augment: #(hline: {hline}, vline: {vline}, stroke: {inner})"
    matrix = _matrix(padded, sides, f"column-gap: #0pt, row-gap: #0.3em, {augment}")
    frame = style_of(element) | {"border-right": right}
    outer = [
        f"{side}: {_stroke([rule])}"
        for side in ("top", "right", "bottom", "left")
        if (rule := frame.get(f"border-{side}"))
    ]
    return f"#boxed($display({matrix})$, stroke: {array(outer)}, inset: 0pt);" if outer else matrix


def _stroke(rules: list[str]) -> str:
    dash = "dashed" if all("dashed" in rule for rule in rules) else "solid"
    return f'(thickness: 0.4pt, dash: "{dash}")'
