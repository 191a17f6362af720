"""Citations in round brackets, and entries that begin as they do: the surname, then the year."""

from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import partial
from typing import Any

from pybtex.style.formatting import plain, toplevel
from pybtex.style.formatting.unsrt import pages
from pybtex.style.template import field, join, names, optional, optional_field, sentence, tag, words
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

_round = partial(BracketStyle, left="(", right=")", sep="; ")


@dataclass
class RoundBrackets(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = dataclass_field(default_factory=_round)
    bracket_textual: BracketStyle = dataclass_field(default_factory=_round)


class AuthorYear(plain.Style):
    default_name_style = "lastfirst"

    def _entry(self, entry: Any, *parts: Any) -> Any:
        role = "author" if "author" in entry.persons else "editor"
        people = names(role, sep=", ", sep2=" and ", last_sep=" and ")
        opening = sentence[words[optional[people], optional["(", field("year"), ")"]]]
        return toplevel[opening, *parts, self.format_web_refs(entry)]

    def get_article_template(self, e: Any) -> Any:
        volume = optional[join[field("volume"), optional["(", field("number"), ")"]]]
        place = sentence[tag("em")[field("journal")], volume, optional[pages]]
        return self._entry(e, sentence[field("title")], place)

    def get_book_template(self, e: Any) -> Any:
        edition = optional[words[field("edition"), "edition"]]
        title = sentence[tag("em")[field("title")], edition]
        return self._entry(e, title, sentence[optional_field("publisher")])

    def get_incollection_template(self, e: Any) -> Any:
        editors = optional[words["edited by", names("editor", sep=", ", last_sep=" and ")]]
        book = words["In", tag("em")[field("booktitle")]]
        place = sentence[book, editors, optional[pages], optional_field("publisher")]
        return self._entry(e, sentence[field("title")], place)

    def get_misc_template(self, e: Any) -> Any:
        place = sentence[optional_field("howpublished"), optional_field("note")]
        return self._entry(e, optional[sentence[tag("em")[field("title")]]], place)

    get_inproceedings_template = get_incollection_template
