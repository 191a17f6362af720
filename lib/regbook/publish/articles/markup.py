"""Reading and changing an article's HTML."""

import re

from lxml import html
from lxml.html import HtmlElement

# A cell may show a whole HTML document, whose end would be taken for the article's.
_DOCUMENT_TAGS = re.compile(r"<(?:/?(?:html|head|body)|!doctype)(?:\s[^<>]*)?>", re.IGNORECASE)
_SCRIPT = re.compile(r"(<script\b.*?</script\s*>)", re.IGNORECASE | re.DOTALL)


def parse_foreign(markup: str) -> HtmlElement:
    """For HTML that an author or a cell had a hand in."""
    pieces = _SCRIPT.split(markup)
    pieces[::2] = [_DOCUMENT_TAGS.sub("", piece) for piece in pieces[::2]]
    return parse("".join(pieces))


def parse(markup: str) -> HtmlElement:
    """The markup's elements, inside one `<article>`. Comments are the author's own, and go."""
    parser = html.HTMLParser(huge_tree=True, remove_comments=True)
    root = html.document_fromstring(f"<body>{markup}</body>", parser=parser).body
    root.tag = "article"
    return root


def leave_out(element: HtmlElement) -> None:
    element.drop_tree()


def inner_html(element: HtmlElement) -> str:
    outer = html.tostring(element, encoding="unicode", with_tail=False)
    return outer[outer.index(">") + 1 : outer.rindex("<")]


def wrap(element: HtmlElement, tag: str, **attributes: str) -> HtmlElement:
    wrapper = element.makeelement(tag, attributes)
    wrapper.tail, element.tail = element.tail, None
    element.getparent().replace(element, wrapper)
    wrapper.append(element)
    return wrapper


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())
