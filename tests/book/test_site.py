"""Every page of the site, in Chromium."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import lxml.html
import pytest

from courses import CHAPTERS, PAGES

EVERY_PAGE = [*PAGES, "genindex"]
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
UNFOLD = """async () => {
    document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await new Promise(requestAnimationFrame);
}"""
VIOLATIONS = """async (options) => (await axe.run({
    ...options, preload: false, resultTypes: ["violations"],
})).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)"""
CLIPPED = """() => [...document.querySelectorAll("main *")].filter((each) => {
    if (each.getBoundingClientRect().right <= 375.5) return false;
    for (let box = each.parentElement; box; box = box.parentElement)
        if (getComputedStyle(box).overflowX === "auto") return false;
    return true;
}).map((each) => each.outerHTML.slice(0, 120))"""
ANSWER_EACH = r"""(questions) => questions.map((question) => {
    const right = question.querySelector(".outcome.right");
    const { letter } = right.dataset, printed = right.querySelector(".lead").textContent;
    if (letter) question.querySelector(`[value=${letter}]`).click();
    else question.querySelector("input").value = printed.match(/[−+]?\$?[\d,.]*\d%?/)[0];
    question.querySelector("button:not(.copy)").click();
    return question.querySelector(".feedback strong").textContent;
})"""


def file_of(address):
    return Path(url2pathname(urlsplit(address).path))


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_PAGE)
def test_a_page_is_light_accessible_and_self_contained(book, open_page, name):
    page = open_page(book.address(name))
    page.evaluate("document.fonts.ready")
    assert all(address.startswith(book.site.as_uri()) for address in page.requested)
    loaded = {file_of(address) for address in page.requested if "/_images/" not in address}
    assert sum(file.stat().st_size for file in loaded) <= 800_000
    assert page.locator("article img:not([width][height])").count() == 0
    assert page.locator("article img:not([loading=lazy], .state img)").count() == 0

    page.evaluate(UNFOLD)
    page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    assert page.evaluate(VIOLATIONS, {"runOnly": WCAG_22_AA}) == []
    page.get_by_role("button", name="Dark colours").click()
    # Dark mode changes colours alone, and these are the rules that read them.
    assert page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast", "link-in-text-block"]}) == []
    assert page.faults == []


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_PAGE)
def test_a_page_fits_a_phone(book, open_page, name):
    page = open_page(book.address(name), **PHONE)
    page.evaluate(UNFOLD)
    assert page.evaluate(CLIPPED) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.get_by_role("button", name="Contents").tap()
    assert page.locator("#contents a").first.is_visible()


def test_every_link_leads_somewhere(book):
    pages = {file: lxml.html.parse(file).getroot() for file in book.site.rglob("*.html")}
    ids = {file: set(page.xpath("//@id")) for file, page in pages.items()}
    broken = []
    for file, page in pages.items():
        for link in map(urlsplit, page.xpath("//@href | //@src")):
            target = (file.parent / unquote(link.path)).resolve() if link.path else file
            has_anchor = not link.fragment or unquote(link.fragment) in ids.get(target, ())
            if not link.scheme and not (target.is_file() and has_anchor):
                broken.append((file.name, link.geturl()))
    assert len(pages) > len(PAGES)
    assert broken == []


def test_the_site_works_under_a_sub_path(book, open_page):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=book.root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}/_build/html/"
        page = open_page(base)
        page.wait_for_url("**/book/index.html")
        page.get_by_role("button", name="Search").click()
        page.keyboard.type("odds ratio")
        page.locator(".search li a").first.click()
        page.wait_for_url("**/logit.html#*")
        server.shutdown()
    assert all(address.startswith(base) for address in page.requested)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_question_takes_its_own_right_answer(book, open_page, chapter):
    verdicts = open_page(book.address(chapter)).locator(".question").evaluate_all(ANSWER_EACH)
    assert set(verdicts) == {"Right."}


def test_figures_move_by_keyboard_and_touch(book, open_page):
    moved = 0
    for chapter in (each for each in CHAPTERS if book.article(each).find_class("explorer")):
        page = open_page(book.address(chapter), **PHONE)
        for explorer in page.locator(".explorer").all():
            slider, states = explorer.get_by_role("slider"), explorer.locator(".state")
            slider.press("End")
            assert states.last.is_visible()
            assert not states.first.is_visible()
            slider.tap(position={"x": 3, "y": 16})
            assert states.first.is_visible()
            assert states.first.locator("img").evaluate("(image) => image.decode().then(() => 1)")
            assert len(set(states.locator("img").evaluate_all("all => all.map(i => i.src)"))) > 2
            moved += 1
        page.context.close()
    assert moved >= 10


def test_without_scripts_a_figure_is_static_and_an_answer_unfolds(book, open_page):
    page = open_page(book.address(CHAPTERS[0]), java_script_enabled=False)
    assert page.locator(".explorer").first.locator("img:visible").count() == 1
    page.locator(".answer summary").first.click()
    assert page.locator(".outcome.right").first.is_visible()


def test_code_can_be_copied(book, open_page):
    page = open_page(book.address(CHAPTERS[0]), permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").first.click()
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").startswith("import numpy as np\n")
