"""Labels in any of Excel's code pages come out right, or the message shows both readings."""

import random
from contextlib import suppress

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
}


@pytest.fixture
def labels(tmp_path):
    def labels(words, saved_as, **keywords):
        path = tmp_path / "places.csv"
        path.write_bytes("".join(f"{word};1\r\n" for word in ["place", *words]).encode(saved_as))
        return load(path, header=1, **keywords).place.tolist()

    return labels


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *(("cp1252", [word]) for word in ("España", "Genève", "Åland", "Straße", "l’été", "in £")),
        ("cp1252", ["Côte d’Ivoire", "Curaçao", "São Tomé and Príncipe", "Türkiye"]),
        ("cp1252", ["København", "Malmö", "Tromsø"]),
        ("cp1250", ["Łódź", "Wrocław", "Gdańsk", "Białystok"]),
        ("cp1251", ["Москва", "Казань", "Новосибирск"]),
        ("cp1253", ["Αθήνα", "Θεσσαλονίκη", "Πάτρα"]),
    ],
)
def test_a_clear_code_page_is_found(labels, encoding, words):
    assert labels(words, encoding) == words


@pytest.mark.parametrize(
    ("word", "encoding", "as_western"),
    [
        ("Třebíč", "cp1250", "Tøebíè"),
        ("Győr", "cp1250", "Gyõr"),
        ("Nevşehir", "cp1254", "Nevþehir"),
        ("Москва", "cp1251", "Ìîñêâà"),
    ],
)
def test_a_doubtful_one_is_refused_with_both_readings(labels, word, encoding, as_western):
    choice = f"""encoding="cp1252" for '{as_western}' or encoding="{encoding}" for '{word}'"""
    with pytest.raises(DataError, match=f"line 3 can be read in two ways.*{choice}"):
        labels(["Rome", word], encoding)
    assert labels(["Rome", word], encoding, encoding=encoding) == ["Rome", word]


@pytest.mark.parametrize("word", ["Tromsø", "Forlì"])
def test_a_lone_western_word_can_be_doubtful_too(labels, word):
    with pytest.raises(DataError, match=f"""encoding="cp1252" for '{word}' or"""):
        labels([word], "cp1252")
    assert labels([word], "cp1252", encoding="cp1252") == [word]


def test_rows_from_files_in_two_encodings_are_refused(labels):
    with pytest.raises(DataError, match="some cells are UTF-8 and some are not"):
        labels(["Zürich".encode().decode("cp1252"), "Genève"], "cp1252")


def test_a_letter_far_down_the_file_counts(labels):
    with pytest.raises(DataError, match=r"line 300002 .*Třebíč"):
        labels(["Kolín"] * 300_000 + ["Třebíč"], "cp1250")


@pytest.mark.parametrize(
    ("encoding", "language"), [(e, each) for e, spoken in CODE_PAGES.items() for each in spoken]
)
def test_lists_of_countries_are_never_garbled(labels, encoding, language):
    names = sorted(Locale(language).territories.values())
    names = [name for name in names if name.encode(encoding, "replace").decode(encoding) == name]
    for seed in range(5):
        words = random.Random(seed).sample(names, 30)
        assert labels(words, "utf-8") == labels(words, encoding, encoding=encoding)
        with suppress(DataError):
            assert labels(words, encoding) == labels(words, "utf-8")
