"""Labels in any of Excel's code pages come out right, or the message offers the right spelling."""

import random
import re

import pytest
from babel import Locale

from regbook import load
from regbook.data.errors import DataError

CODE_PAGES = {
    "cp1250": ["cs", "hu", "pl", "sk", "hr", "sl"],
    "cp1251": ["ru", "bg", "uk"],
    "cp1252": ["fr", "es", "pt", "de", "sv", "da", "is"],
    "cp1253": ["el"],
    "cp1254": ["tr"],
    "cp1255": ["he"],
    "cp1256": ["ar"],
    "cp1257": ["lt", "lv", "et"],
    "cp932": ["ja"],
    "cp949": ["ko"],
    "gbk": ["zh"],
    "mac-roman": ["fr", "es", "de"],
    "cp850": ["fr", "pt", "de"],
}


@pytest.fixture
def labels(tmp_path):
    def labels(words, saved_as, **keywords):
        path = tmp_path / "places.csv"
        path.write_bytes("".join(f"{word};1\r\n" for word in ["place", *words]).encode(saved_as))
        return load(path, header=1, **keywords).place.tolist()

    return labels


@pytest.mark.parametrize("encoding", ["cp1250", "cp1252", "cp1254", "cp1257"])
@pytest.mark.parametrize(
    "words", [["Türkiye"], ["in €"], ["Rent (€)"], ["Köln", "Gießen", "Österreich", "Café, 5 €"]]
)
def test_letters_that_windows_agrees_on_need_no_encoding(labels, encoding, words):
    assert labels(words, encoding) == words


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        *((word, "cp1252") for word in ("España", "Genève", "Åland", "Straße", "l’été", "£5")),
        *((word, "cp1252") for word in ("Tromsø", "Forlì", "Curaçao", "København")),
        *((word, "cp1250") for word in ("Třebíč", "Győr", "Łódź")),
        ("Nevşehir", "cp1254"),
        ("Argentīna", "cp1257"),
        ("Москва", "cp1251"),
        ("Θεσσαλονίκη", "cp1253"),
        *((word, "mac-roman") for word in ("Martín", "Großmugl", "Äthiopien")),
        *((word, "cp850") for word in ("Französisch", "Perdões")),
    ],
)
def test_other_letters_are_refused_with_their_right_spelling_on_offer(labels, word, encoding):
    with pytest.raises(DataError, match="line 3 is not UTF-8") as refusal:
        labels(["Rome", word], encoding)
    assert f'encoding="{encoding}" for {word!r}' in str(refusal.value)
    assert labels(["Rome", word], encoding, encoding=encoding) == ["Rome", word]


def test_thousands_spaces_need_no_encoding(labels):
    assert labels(["1\xa0234,5", "2"], "cp1252") == [1234.5, 2]


def test_the_words_shown_tell_the_code_pages_apart(labels):
    with pytest.raises(DataError) as refusal:
        labels(["Zürich", "Çanakkale", "Nevşehir"], "cp1254")
    spellings = dict(re.findall('encoding="(.*)" for (.*)', str(refusal.value)))
    assert "Nevşehir" in spellings["cp1254"]
    assert "Nevþehir" in spellings["cp1252"]
    assert "Zürich" not in str(refusal.value)


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_code_page_left_in_the_call_does_not_garble_a_file_saved_as_unicode(labels, saved_as):
    with pytest.raises(DataError, match=r"reads as Unicode.*Leave out encoding="):
        labels(["Genève"], saved_as, encoding="cp1252")
    assert labels(["Genève"], saved_as, encoding=saved_as) == ["Genève"]


def test_a_code_page_may_be_named_for_plain_letters(labels):
    assert labels(["Rome"], "ascii", encoding="cp1252") == ["Rome"]


def test_rows_from_files_in_two_encodings_are_refused(labels):
    with pytest.raises(DataError, match="some cells are UTF-8 and some are not"):
        labels(["Zürich".encode().decode("cp1252"), "Genève"], "cp1252")


def test_a_letter_far_down_the_file_counts(labels):
    with pytest.raises(DataError, match="Třebíč"):
        labels(["Zürich"] * 300_000 + ["Třebíč"], "cp1250")


@pytest.mark.parametrize(
    ("encoding", "language"), [(e, each) for e, spoken in CODE_PAGES.items() for each in spoken]
)
def test_lists_of_countries_are_never_garbled(labels, encoding, language):
    names = sorted(Locale(language).territories.values())
    names = [name for name in names if name.encode(encoding, "replace").decode(encoding) == name]
    accented, draw = [name for name in names if not name.isascii()], random.Random(0)
    lists = [random.Random(seed).sample(names, 30) for seed in range(5)]
    lists += [draw.sample(accented, size) for size in (1, 1, 1, 2, 3, 15)]
    for words in lists:
        clean = labels(words, "utf-8")
        assert labels(words, encoding, encoding=encoding) == clean
        try:
            read = labels(words, encoding)
        except DataError as refusal:
            offered = re.findall('encoding="(.*?)" for', str(refusal))
            text = "\n".join(words)
            assert text in [text.encode(encoding).decode(name, "replace") for name in offered]
        else:
            assert read == clean
