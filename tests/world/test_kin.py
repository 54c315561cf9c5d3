import pytest

from sheetgen.story.relations import Relations
from sheetgen.world.kin_problems import kin_problems
from sheetgen.world.life import Marriage
from tests.simulation.households.families import HARROWS, STEPFAMILY, family, ids_of, read


def test_a_child_born_long_after_his_fathers_death_is_the_only_problem():
    people = family(HARROWS)
    assert people[6].parents == (4, 5)
    (problem,) = kin_problems(people)
    assert problem.ids == (8, 4)
    assert "Wat Harrow (row 9) cannot have Piers Harrow (row 5) as father" in problem.message


@pytest.mark.parametrize("typed", ["Odo Varn", " odo  varn", "Odo", "1", "#1", "Otto #1"])
def test_kin_are_found_by_name_or_id(typed):
    assert family(f"Odo Varn\nTam Varn,,,,{typed}")[1].father == 1


def test_a_son_may_have_his_fathers_name():
    assert family("Odo\nOdo,,,,Odo")[1].father == 1


def test_a_marriage_is_on_both_rows_with_its_years():
    odo, maud, joan = family("Odo,,,,,,Maud (m. 1316 to 1320); Joan (married 1322)\nMaud\nJoan")
    assert odo.marriages == (Marriage(2, 1316, 1320), Marriage(3, 1322))
    assert (maud.marriages, joan.marriages) == ((Marriage(1, 1316, 1320),), (Marriage(1, 1322),))


@pytest.mark.parametrize(
    ("table", "ids", "words"),
    [
        ("Odo\nOdo\nTam,,,,Odo", (3, 1, 2), "Odo (row 2) with ID 1, Odo (row 3) with ID 2"),
        ("Odon\nTam,,,,Odo", (2,), 'Did you mean "Odon"?'),
        ("Odo\nTam,,,,7", (2,), "is not in the roster"),
        ("Odo,,,,Tam\nTam,,,,Odo", (1, 2), "is their own ancestor, by way of"),
        ("Odo,,,,Odo", (1,), "is their own ancestor."),
        ("Odo,,,,,,Odo", (1,), "their own spouse"),
        ("Odo\nTam,,,,Odo,Odo", (2, 1), "the father too"),
        ("Odo,,1300\nTam,,1305,,Odo", (2, 1), "too young"),
        ("Maud,,1300,1330\nTam,,1331,,,Maud", (2, 1), "too long before"),
        ("Odo,,1300,1330,,,Maud\nMaud,,1340", (1, 2), "one dies in 1330"),
        ("Odo,,1300,1330,,,Maud (m. 1335)\nMaud,,1300", (1, 2), "after a death"),
    ],
)
def test_impossible_kin_name_their_rows(table, ids, words):
    people, unlinked = read(table)
    (problem,) = unlinked + kin_problems(people)
    assert sorted(problem.ids) == sorted(ids)
    assert words in problem.message


@pytest.mark.parametrize(
    "table",
    ["Odo,,1300,1330\nTam,,1331,,Odo", "Odo,,1300\nTam,,1295,,Odo (adopted)", "A,M,,,,,B\nB,M"],
)
def test_unusual_kin_are_no_problem(table):
    assert not kin_problems(family(table))


def test_a_stepfamily_is_told_apart():
    people = family(STEPFAMILY)
    id, relations = ids_of(people), Relations(people)
    assert relations.word(id["Tam"], id["Ralf"]) == "half-brother"
    assert relations.word(id["Tam"], id["Ilse"]) == "half-brother"
    assert relations.word(id["Ilse"], id["Odo"]) is None


@pytest.mark.parametrize(
    "claim",
    [
        "Maud wife Edric",
        "Edric grandfather Alys",
        "Bo great-grandchild Maud",
        "Hugh brother Joan",
        "Joan aunt Wat",
        "Hugh great-uncle Bo",
        "Alys niece Hugh",
        "Cy cousin Alys",
        "Cy adopted son Joan",
    ],
)
def test_relations_have_their_usual_words(claim):
    people = family(HARROWS + "Bo,,,,,Alys\nCy,M,,,,Joan (adopted)")
    who, *words, to = claim.split()
    assert Relations(people).word(ids_of(people)[who], ids_of(people)[to]) == " ".join(words)
