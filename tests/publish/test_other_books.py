"""What other people's books hold builds, to a site and a PDF, and nothing vanishes silently."""

import base64
import io
import json
import re

import pypdf
import pytest
from nbformat import v4
from PIL import Image

from courses import Course, cell, messages, pdf_text, text_of


def picture(kind):
    Image.new("RGB", (30, 20), "red").save(content := io.BytesIO(), kind)
    return content.getvalue()


SVG = '<svg viewBox="0 0 60 20" width="120"><text x="5" y="15">Demand curve</text></svg>'
SHOW = "from IPython.display import *\n"
# A page, and words that both the site and the PDF must have. None of these is worth a message.
QUIET = {
    "anchor_twice": ('See [it](#sources).\n\n<a id="sources"></a>\n## Sources', "See it."),
    "html_anchor": ('See [below](#tip).\n\n<a name="tip"></a>\nA tip.', "See below."),
    "top": ('<a href="#top">Back to top</a> <a href="#">or here</a>', "Back to top or here"),
    "rules": ("---\n\n---\n\n:::{note}\nOver\n\n---\n\nunder\n:::\n\n---", "Over under"),
    "svg": (f"Before.\n\n{SVG}\n\nAfter.", "Demand curve"),
    "pictures": ('![a](png.jpg) ![b](old.bmp)\n\n<img src="raw/plain.png">\n\nThree.', "Three."),
    "theorem": ("```{prf:theorem}\n:label: t\nSquares are.\n```\n\nBy {prf:ref}`t`.", "By Theorem"),
    "gated": (
        ":::{exercise}\n:label: ex\nWork.\n:::\n\n```{solution-start} ex\n```\n\nFirst\n\n"
        "## Inner\n\nsecond\n\n```{solution-end}\n```\n\nOutside.",
        "First Inner second",
    ),
    "boxed": (
        ":::{exercise}\n:label: ex-b\n## Task\nWork.\n:::\n\n"
        ":::{solution} ex-b\nFirst\n\n## Inner\n\nsecond\n:::\n\nOutside.",
        "First Inner second",
    ),
    "bars": (
        ":::{question}\nWhich?\n\n- [x] $E[u | x] = 0$ | It averages zero.\n"
        "- [ ] $|u| < 1$ | No.\n:::",
        "It averages zero.",
    ),
    "markdown": (
        cell(SHOW + r"Markdown('Costs $5 or $6\n\n$\\beta$\n\n| a | b |\n|-|-|\n| 1 | 2 |')"),
        "Costs $5 or $6",
    ),
    "json": (cell(SHOW + "JSON({'key': 'val' + 'ue'})"), '"key": "value"'),
    "document": (
        cell(SHOW + "HTML('<html><body><div>In</div></div></body></html>')") + "And after.",
        "In And after.",
    ),
    "progress": (
        cell("for i in range(300): print(f'\\rstep {i}', end='', flush=True)"),
        "flush=True) step 299",
    ),
    "summary": (
        cell(
            "import regbook as rb, statsmodels.formula.api as smf\n"
            "smf.ols('income ~ education', rb.load('duncan')).fit().summary().tables[1]"
        ),
        "0.5949",
    ),
    "plot": (cell("import matplotlib.pyplot as plt\nplt.hist([1, 2])") + "Drawn.", "2]) Drawn."),
    "lists": ("<ul><li>One</li><ul><li>nested</li></ul></ul>\n\n- [x] done", "nested"),
    "spans": ('<table><tr><td rowspan="9" colspan="x">Tall</td></tr></table>', "Tall"),
    "dated": ("---\ndate: 2020-01-31\n---\n# Dated\n\nOn a day.", "On a day."),
}
# A page, the line of its warning, words of that warning, and what the reader sees.
WARNED = {
    "link": ("Words.\nSee [this](nowhere.md).", 4, "nowhere", "See this."),
    "label": ("See {ref}`no-label`.", 3, "no-label", "See no-label."),
    "href": ('See <a href="#gone">that</a>.', 3, "#gone", "See that."),
    "macro": ("So $\\nonesuch x$.", 3, "\\nonesuch", "\\nonesuch x"),
    "jump": ("#### Deep", 3, "H1 to H4", "Deep"),
    "directive": (":::{nonesuch} A\n:b: c\nIts body.\n:::", 3, "{nonesuch}", ":b: c Its body."),
    "role": ("A {nonesuch}`role`.", 3, "nonesuch", "A {nonesuch}`role`."),
    "open_table": ("<table>\n<tr><td>a</td></tr>\n\nThe rest.", 3, "never closed", "The rest."),
    "failed": ("```{list-table}\nNo list.\n```", 3, "list-table", "No list."),
    "missing": ("![Lost picture](lost.png)", 3, "lost.png", ""),
    "broken": ("![Broken](broken.png)", 3, "broken.png cannot be read as a picture", ""),
    "stray": (":::{solution} ex-none\nIts text.\n:::", 3, "ex-none", "Its text."),
    "letters": ("A rare \U00010d4a sign.", 3, "install Noto Sans Garay", "A rare"),
}
# A page that paper cannot show, and what the PDF calls it.
POINTED = {
    "plotly": (
        cell("import plotly.graph_objects as go\ngo.Figure(go.Bar(y=[3]))"),
        "interactive figure",
    ),
    "widget": (cell("import ipywidgets\nipywidgets.IntSlider()"), "interactive content"),
    "video": ('<video src="https://example.org/a.mp4"></video>', "video"),
    "frame": ('<iframe src="https://example.org/b"></iframe>', "embedded page or video"),
    "remote": ("![A chart](https://example.org/c.png)", "picture from the web (A chart)"),
    "mermaid": ("```{mermaid}\ngraph LR\n  Rain --> Mud\n```", "diagram"),
    "long": (cell("print(*range(1500), sep='\\n')"), "listing's end, after 1,000 lines"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    texts = {name: case[0] for name, case in (QUIET | WARNED | POINTED).items()}
    pages = {name: text if name == "dated" else f"\n{text}" for name, text in texts.items()}
    extensions = ["sphinx_proof", "sphinxcontrib.mermaid"]
    course = Course.of(
        tmp_path_factory.mktemp("others"),
        pages,
        html={"baseurl": "https://example.org/notes/"},
        sphinx={"extra_extensions": extensions, "config": {"myst_heading_anchors": 3}},
    )
    (course.root / "raw").mkdir()
    for name, kind in {"png.jpg": "png", "old.bmp": "bmp", "raw/plain.png": "png"}.items():
        (course.root / name).write_bytes(picture(kind))
    course.write("broken.png", "not a picture")
    return course, course.build("all").stderr


def printed(course, name):
    return pdf_text(course.site / f"{name}.pdf")


@pytest.mark.parametrize("name", QUIET)
def test_it_is_in_both_editions_without_a_message(built, name):
    course, said = built
    assert messages(said, f"{name}.md") == []
    assert QUIET[name][1] in course.text(name)
    assert QUIET[name][1] in printed(course, name)


@pytest.mark.parametrize("name", WARNED)
def test_what_jupyter_book_warns_of_is_a_warning_and_the_reader_sees_it(built, name):
    course, said = built
    _, line, cause, shown = WARNED[name]
    [message] = messages(said, f"{name}.md")
    assert message.startswith(f"{name}.md:{line}: warning: ")
    assert cause in message
    assert shown in course.text(name)
    assert (shown or "[Picture: ") in printed(course, name)


@pytest.mark.parametrize("name", POINTED)
def test_what_print_cannot_show_leaves_a_pointer_and_one_line(built, name):
    course, said = built
    [message] = messages(said, f"{name}.md")
    assert re.match(rf"{name}\.md:[345]: note: print cannot show this", message)
    assert f"For this {POINTED[name][1]}, see “{name}”" in printed(course, name)
    assert f"example.org/notes/{name}.html" in printed(course, name).replace(" ", "")


def test_pictures_are_printed_whatever_their_names_say(built):
    [page] = pypdf.PdfReader(built[0].site / "pictures.pdf").pages
    assert page.get_contents().get_data().count(b" Do") == 3
    assert (built[0].site / "raw/plain.png").is_file()


def test_the_parts_are_whole(built):
    course, _ = built
    options = course.article("bars").find_class("options")[0]
    assert options.xpath(".//@data-tex") == ["E[u | x] = 0", "|u| < 1"]
    for name in ("gated", "boxed"):
        assert text_of(course.article(name).find_class("solution")[0]).endswith("Inner second")
    assert course.article("html_anchor").xpath(".//p/a/@href") == ["#tip"]
    output = course.article("markdown").find_class("cell_output")[0]
    assert output.xpath(".//@data-tex") == [r"\beta"]
    assert [text_of(each) for each in output.iter("td")] == ["1", "2"]
    assert "step 298" not in course.text("progress")
    for text in (course.text("theorem"), printed(course, "theorem")):
        assert re.search(r"Theorem ([\d.]+) Squares are\. By Theorem \1", text)


def test_plotly_draws_without_an_outside_request(built, open_page):
    page = open_page(built[0].address("plotly"))
    page.locator(".plotly-figure .bars .point").wait_for()
    assert all(address.startswith("file:") for address in page.requested)


def test_a_page_that_is_not_run_may_lack_what_it_would_glue(tmp_path):
    page = cell("glue('mean', 1)") + "It is {glue}`mean`."
    course = Course.of(tmp_path, {"one": page}, execute={"execute_notebooks": "off"})
    assert course.build().stderr.startswith("one.md:7: warning: No key 'mean'")


def test_front_matter_that_is_no_yaml_is_shown_and_settings_are_read_as_meant(tmp_path):
    page = "---\nA rule: then: words\n\n---\n\n# One"
    config = {"author": ["A", "B"], "sphinx": {"config": {"language": False}}}
    course = Course.of(tmp_path, {"one": page}, **config)
    assert "one.md:2: warning: this is not valid YAML" in course.build("pdf").stderr
    assert "A rule: then: words" in course.text("one")
    assert pypdf.PdfReader(course.site / "book.pdf").metadata.author == "A, B"


def test_a_book_in_arabic_runs_from_right_to_left(tmp_path):
    course = Course.of(tmp_path, {"one": "الانحدار الخطي"}, sphinx={"config": {"language": "ar"}})
    assert course.build("pdf").stderr == ""
    assert course.article("one").getroottree().getroot().attrib["dir"] == "rtl"


def test_stored_outputs_show_neither_removed_code_nor_unshown_widgets(tmp_path):
    course = Course.of(tmp_path, {"one": ""}, execute={"execute_notebooks": "off"})
    (tmp_path / "one.md").unlink()
    error = v4.new_output("error", ename="KeyError", evalue="1", traceback=["--> hunter2[1]"])
    warned = v4.new_output("stream", name="stderr", text="Take care\n  hunter2[1]\n")
    address = f"data:image/png;base64,{base64.b64encode(picture('png')).decode()}"
    shown = v4.new_output("display_data", {"text/html": f'<img src="{address}">'})
    state = {"state": {"a": {"state": {"value": "hunter2"}}}}
    notebook = v4.new_notebook(
        cells=[
            v4.new_code_cell(
                "hunter2[1]", metadata={"tags": ["remove-input"]}, outputs=[error, warned, shown]
            )
        ],
        metadata={"widgets": {"application/vnd.jupyter.widget-state+json": state}},
    )
    course.write("one.ipynb", json.dumps(notebook))
    course.build("pdf")
    assert course.text("one") == "KeyError: 1 Take care"
    assert "hunter2" not in (course.site / "one.html").read_text(encoding="utf-8")
    assert sum(len(page.images) for page in pypdf.PdfReader(course.site / "book.pdf").pages) == 1
