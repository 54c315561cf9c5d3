"""A family with a title, whose years are all typed."""

from dataclasses import replace

from sheetgen import verbs
from sheetgen.simulation.forecast import forecast
from sheetgen.world.events import Accession
from tests.campaigns import campaign_in, typed_rows

OF_PIERS = {"father": "Piers Harrow", "mother": "Isolde Harrow"}


def person(name, sex, born, died=None, **more):
    fate = {"died": died} if died else {"spared": True}
    return {"name": name, "race": "Human", "sex": sex, "born": born, **fate, **more}


def harrows(*others, year=1372):
    rows = typed_rows(
        "d20",
        person("Edric Harrow", "Male", 1290, 1361, spouse="Maud Harrow (m. 1316)", cause="poison"),
        person("Maud Harrow", "Female", 1295, 1380),
        person("Piers Harrow", "Male", 1321, 1358, father="Edric Harrow", mother="Maud Harrow"),
        person("Isolde Harrow", "Female", 1325, spouse="Piers Harrow (m. 1347); Tom (m. 1365)"),
        person("Alys Harrow", "Female", 1349, **OF_PIERS),
        person("Wat Harrow", "Male", 1352, **OF_PIERS),
        person("Nan Harrow", "Female", 1352, **OF_PIERS),
        person("Tom Reed", "Male", 1330),
        *others,
        year=year,
    )
    rows.stored = replace(rows.stored, has_kin=True)
    naming = Accession(date=1320, who=(1,), by_gm=True, title="Earl of Fen", law="eldest")
    return forecast(replace(campaign_in(rows), titles=(naming.title,)).with_events([naming]))


def raised_king(*others, wife_dies=1012):
    """Odo is king from 1000, dies in 1010 and is raised in 1018. It is 1020, and Tam reigns."""
    rows = typed_rows(
        "yagura",
        person("Odo", "Male", 950, 1010, spouse="Maud (m. 975)"),
        person("Maud", "Female", 952, wife_dies),
        person("Tam", "Male", 980, father="Odo", mother="Maud"),
        *others,
    )
    rows.stored = replace(rows.stored, has_kin=True)
    campaign = verbs.advance(verbs.bestow_title(campaign_in(rows), "King", "Odo"), 18)
    return verbs.advance(verbs.apply_event(campaign, "Odo", "resurrection"), 2)
