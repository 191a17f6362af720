"""`{data-cards}`: a section for each data set that the published pages use, with its file."""

from docutils import nodes
from sphinx import addnodes

from regbook.data.catalogue import CATALOGUE, Column
from regbook.data.errors import DataError
from regbook.publish.articles.parts import Part
from regbook.publish.audience.data import UsedSet, public_data
from regbook.publish.elements.element import Element
from regbook.publish.site.context import BookDirective, Mistake
lazy from regbook.present.table import Table

_HEADER = ("Column", "Meaning", "Unit or values")


class _DataCards(BookDirective):
    def make(self) -> list[nodes.Node]:
        catalogue = self.build.book.project.root / "data" / CATALOGUE
        self.env.note_dependency(str(catalogue))
        if not catalogue.is_file():
            raise Mistake(f"data cards are made from data/{CATALOGUE}, which this book lacks")
        try:
            return [self._card(used) for used in public_data(self.build.book).sets]
        except DataError as error:
            raise Mistake(str(error)) from error

    def _card(self, used: UsedSet) -> nodes.section:
        data_set = used.data_set
        title = nodes.title("", data_set.title)
        card = nodes.section(
            "", title, ids=[nodes.make_id(f"data-{data_set.name}")], classes=[Part.GENERATED.value]
        )
        card += nodes.paragraph(
            "", f"{data_set.description} Unit of observation: {data_set.row}.".strip()
        )
        facts = {
            "Load it": [nodes.literal("", f'rb.load("{data_set.name}")'), *self._file(used)],
            "Used in": self.inline("; ".join(f"{{doc}}`/{page}`" for page in used.pages)),
            "Source": [nodes.Text(data_set.source)],
            "Credit": [nodes.Text(data_set.credit)],
            "Terms": [nodes.Text(data_set.terms)],
        }
        lines = (
            nodes.paragraph("", "", nodes.strong("", f"{name}: "), *fact)
            for name, fact in facts.items()
            if fact
        )
        card += nodes.bullet_list("", *(nodes.list_item("", line) for line in lines))
        if rows := tuple(_row(name, column) for name, column in data_set.columns.items()):
            card += nodes.raw("", _table(rows)._repr_html_(), format="html")
        return card

    def _file(self, used: UsedSet) -> list[nodes.Node]:
        if used.file is None:
            return []
        name = nodes.literal("", used.data_set.path.name)
        link = addnodes.download_reference("", "", name, reftarget=f"/data/{used.file}")
        self.set_source_info(link)
        return [nodes.Text(", from the file "), link]


def _table(rows: tuple[tuple[str, ...], ...]) -> Table:
    width = len(_HEADER) if any(row[-1] for row in rows) else len(_HEADER) - 1
    return Table((_HEADER[:width],), tuple(row[:width] for row in rows), (False,) * width)


def _row(name: str, column: Column) -> tuple[str, ...]:
    named = [f"{value} = {words}" for value, words in column.names.items()]
    values = ", ".join(named or column.categories) or column.unit
    return name, f"{column.label} ({column.note})" if column.note else column.label, values


ELEMENT = Element(directives={"data-cards": _DataCards}, gathers=True)
