"""`{slide}` marks lecture material. The page shows its content as if it were not marked."""

from docutils import nodes

from regbook.publish.articles.markup import leave_out
from regbook.publish.articles.parts import Part
from regbook.publish.elements.box import Titled
from regbook.publish.elements.element import Element, not_printed
from regbook.publish.site.nodes import element


class _Slide(Titled):
    def make(self) -> list[nodes.Node]:
        heading = [element("div", Part.SLIDE_TITLE, nodes.inline("", "", *self.title()))]
        return self.filled(element("div", Part.SLIDE, *(heading if self.arguments else [])))


ELEMENT = Element(
    directives={"slide": _Slide},
    in_search={Part.SLIDE_TITLE: leave_out},
    in_notebook={Part.SLIDE_TITLE: leave_out},
    in_print={Part.SLIDE_TITLE: not_printed},
)
