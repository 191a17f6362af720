"""The printed book has all that the site has, and is fit to print."""

import copy
import re
import shutil
import unicodedata
from bisect import bisect
from collections import Counter

import lxml.etree
import pypdf
import pytest

from courses import CHAPTERS, PAGES, run, text_of

A4, LETTER = (595, 842), (612, 792)
NOT_PRINTED = (
    "//a[@class='headerlink'] | //*[@class='slide-title' or @class='state' or self::summary]"
    " | //details[contains(@class, 'hide')] | //*[contains(@class, 'toctree-wrapper')]"
)


def letters(text):
    """What survives line breaks, hyphenation and ligatures."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def tagged(node):
    """Each element of a PDF's structure tree."""
    node = node.get_object()
    if isinstance(node, list):
        for child in node:
            yield from tagged(child)
    elif isinstance(node, dict):
        yield node
        yield from tagged(node["/K"]) if "/K" in node else ()


@pytest.fixture(scope="module")
def pdf(book):
    return pypdf.PdfReader(book.site / "book.pdf")


@pytest.fixture(scope="module")
def pages(pdf):
    return [page.extract_text() for page in pdf.pages]


@pytest.fixture(scope="module")
def printed(pages):
    return letters("".join(pages))


@pytest.fixture(scope="module")
def articles(book):
    articles = {name: book.article(name) for name in PAGES}
    for article in articles.values():
        for element in article.xpath(NOT_PRINTED):
            element.drop_tree()
    return articles


@pytest.mark.parametrize("name", PAGES)
def test_no_paragraph_caption_or_table_row_is_missing(articles, printed, name):
    def is_printed(text):
        # A page may break inside it, once, with footnotes or a figure between the halves.
        missing_from = bisect(range(len(text) + 1), False, key=lambda n: text[:n] not in printed)
        return text[missing_from - 1 :] in printed

    article = copy.deepcopy(articles[name])
    for formula in article.xpath(".//*[@data-tex]"):
        formula.text = "¶"
        formula[:] = []
    blocks = article.xpath(".//p | .//td | .//th | .//li[not(p)] | .//dt | .//pre | .//h1 | .//h2")
    pieces = {letters(piece) for block in blocks for piece in block.text_content().split("¶")}
    assert pieces
    assert [piece for piece in pieces if not is_printed(piece)] == []


def test_no_equation_table_or_figure_is_missing(pdf, articles):
    elements = list(tagged(pdf.trailer["/Root"]["/StructTreeRoot"]))
    kinds = Counter(element.get("/S") for element in elements)

    def on_site(path):
        return [found for article in articles.values() for found in article.xpath(path)]

    in_headings = len(on_site(".//h1//math | .//h2//math"))  # the contents repeat these
    assert kinds["/Formula"] == len(on_site(".//math")) + in_headings
    assert kinds["/Table"] >= len(on_site(".//table"))  # a wide one is printed in parts
    descriptions = [element.get("/Alt") for element in elements if element.get("/S") == "/Figure"]
    assert Counter(on_site(".//img/@alt")) - Counter(descriptions) == Counter()


def test_equations_have_the_numbers_of_the_site(articles, pages):
    numbers = [text_of(each) for page in articles.values() for each in page.find_class("eqno")]
    assert numbers
    assert [number for number in numbers if number not in "".join(pages)] == []


def test_print_does_not_speak_of_a_screen(pages):
    assert re.findall(r"(?i)\b(?:click|drag|hover|scroll)\b", " ".join(pages)) == []


def test_bookmarks_and_page_references(pdf, pages):
    top = [item.title for item in pdf.outline if not isinstance(item, list)]
    assert top[0] == "Contents"
    assert top[-2:] == ["Solutions to the exercises", "Index"]
    pointers = re.findall(r"Exercise (\d+\.\d+)\s*Solution on page (\d+)", " ".join(pages))
    assert len(pointers) >= 6 * len(CHAPTERS)
    for number, page in pointers:
        assert f"Solution to Exercise {number}" in " ".join(pages[int(page) - 1].split())


def test_both_paper_sizes_and_a_handout_for_each_chapter(book):
    def size(name):
        box = pypdf.PdfReader(book.site / name).pages[0].mediabox
        return round(box.width), round(box.height)

    assert (size("book.pdf"), size("book-us-letter.pdf")) == (A4, LETTER)
    for chapter in CHAPTERS:
        first = pypdf.PdfReader(book.site / f"{chapter}.pdf").pages[0].extract_text()
        assert letters(text_of(book.article(chapter).find(".//h1"))) in letters(first)


@pytest.mark.parametrize("name", ["book.pdf", "book-us-letter.pdf"])
def test_nothing_runs_into_the_margin_and_no_heading_is_stranded(book, need, name):
    poppler = need(shutil.which("pdftotext"), "pdftotext on PATH")
    layout = run(poppler, "-bbox-layout", book.site / name, "-").stdout
    tree = lxml.etree.fromstring(layout.encode(), lxml.etree.XMLParser(recover=True))
    headings = {letters(text_of(h)) for page in PAGES for h in book.article(page).iter("h2", "h3")}
    for number, page in enumerate(tree.iter("{*}page"), 1):
        lines = sorted(page.iter("{*}line"), key=lambda line: float(line.get("yMax")))
        for line in lines:
            assert float(line.get("xMin")) > 50, number
            assert float(line.get("xMax")) < float(page.get("width")) - 50, number
        is_contents = any(" . . . " in " ".join("".join(e.itertext()).split()) for e in lines)
        if len(lines) > 2 and not is_contents:  # a part's page has its title alone
            assert letters("".join(lines[-1].itertext())) not in headings, number


@pytest.mark.slow
def test_verapdf_passes_pdf_ua_1(book, need):
    verapdf = need(shutil.which("verapdf"), "verapdf on PATH")
    files = [book.site / name for name in ("book.pdf", "book-us-letter.pdf", f"{CHAPTERS[2]}.pdf")]
    verdicts = run(verapdf, "--flavour", "ua1", "--format", "text", "-v", *files).stdout
    assert [line.split()[0] for line in verdicts.splitlines()] == ["PASS"] * 3, verdicts
