"""What a form needs of an import: each column's meaning, and who is there already."""

import pytest

from sheetgen.importer import import_table
from sheetgen.importer.questions import QuestionsError
from tests.campaigns import new_campaign

TABLE = "Name,Race,Age,Debt\nOrla,Human,30,4\nWat,Elf,120,9\n"


def imported(campaign, folder, text, **options):
    (folder / "list.csv").write_text(text)
    return import_table(campaign, folder / "list.csv", year_given=True, **options)


def test_every_column_is_told_in_words_and_every_offered_meaning_is_an_answer(tmp_path):
    campaign = new_campaign("d20")
    survey = imported(campaign, tmp_path, TABLE).survey
    assert survey.read_as == {
        "Name": "Name",
        "Race": "Race",
        "Age": "Age",
        "Debt": "Your own notes, kept as they are",
    }
    for answer in ("str_now", "known_height (cm)", "alive", "dead", "surname", "father"):
        try:
            told = imported(campaign, tmp_path, TABLE, columns={"Debt": answer}).survey
        except QuestionsError as error:
            told = error.survey
        assert told.read_as["Debt"] == survey.meanings[answer]


@pytest.mark.parametrize(
    ("skip_known", "names"),
    [(True, ["Orla", "Wat", "Ann"]), (False, ["Orla", "Wat", "Orla", "Wat", "Ann"])],
)
def test_those_who_are_there_already_can_be_left_out(tmp_path, skip_known, names):
    once = imported(new_campaign("d20"), tmp_path, TABLE).campaign
    again = imported(once, tmp_path, f"{TABLE}Ann,Human,20,\n", skip_known=skip_known)
    assert [person.name for person in again.campaign.people] == names
    assert again.known == ["Orla", "Wat"]
