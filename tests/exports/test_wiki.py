"""Notes for Obsidian, and a journal for Foundry."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path, PureWindowsPath

import pytest
import yaml
from markdown_it import MarkdownIt

import sheetgen
from sheetgen import verbs
from sheetgen.calendar import load_calendar
from sheetgen.errors import SheetgenError
from sheetgen.importer import import_table
from sheetgen.world.view import view_of
from tests import campaigns

pytestmark = pytest.mark.usefixtures("here")

FAMILY = """\
Name,Sex,Born,Died,Father,Mother,Spouse,House,Plot
Odo Varn,M,1300,1361,,,Maud (m. 1322),Varn,
Maud,F,1302,,,,,Varn,
Tam Varn,M,1330,,Odo Varn,Maud,,Varn,poisoned his father
Wat,M,1340,,Odo Varn (illegitimate),,,,
"""
ODD_NAMES = [
    *("../../up", "CON", "nul.txt", 'a<b>:"c"|d?*', "dot. ", ".hidden", "[[x]] #1 ^2", "é" * 300),
    *("ODO", "odo", "Odo", "<script>alert(1)</script>", "`= this.x` %%", "[[/r 1d6]] @UUID[a]{b}"),
]


def imported(path, year=1372, calendar=None):
    empty = campaigns.new_campaign("d20", year=year, calendar=calendar)
    return import_table(empty, Path(path), year_given=True)


@pytest.fixture
def varns(here):
    Path("varns.csv").write_text(FAMILY)
    return verbs.bestow_title(imported("varns.csv").campaign, "Earl", "Tam Varn", "eldest")


def oddly_named():
    return campaigns.campaign_of("d20", *({"name": name, "born": 970} for name in ODD_NAMES))


def notes(campaign, folder="vault", players=None, force=False, **options):
    out = sheetgen.Output(folder, players=players, force=force)
    return sheetgen.export(campaign, out, app="obsidian", **options)


def journal(campaign, players=None):
    sheetgen.export(campaign, sheetgen.Output("j.json", players, force=True), app="foundry")
    return json.loads(Path("j.json").read_text("utf-8"))


def files_in(folder="vault"):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def properties_of(path):
    return yaml.safe_load(Path(path).read_text("utf-8").split("---")[1])


def test_a_note_has_properties_and_links_that_all_lead_somewhere(varns):
    notes(verbs.advance(varns, 10))
    tam = properties_of("vault/People/Tam Varn.md")
    assert (tam["age"], tam["father"]) == (52, "[[People/Odo Varn|Odo Varn]]")
    assert (tam["house"], tam["title"]) == ("[[Houses/Varn|Varn]]", "[[Titles/Earl|Earl]]")
    written = files_in()
    assert b"Held by [[People/Tam Varn|Tam Varn]]" in written["Titles/Earl.md"]
    assert b"[[People/Tam Varn|Tam Varn]]: Is named Earl" in written["Chronicle.md"]
    targets = re.findall(r"\[\[([^|\]]+)", b"".join(written.values()).decode())
    assert {f"{target}.md" for target in targets} <= written.keys()


@pytest.mark.parametrize("calendar", [None, "gregorian"])
def test_a_village_comes_back_as_the_same_people(calendar):
    days = calendar and load_calendar(calendar)
    village = verbs.advance(campaigns.village("d20", 30, kind="households", calendar=days), 40)
    notes(village)
    again = imported("vault", 1040, days)
    keys = "id name race sex born status str_now height house trade father mother spouse left"
    keys += " died_on" if calendar else " died"
    before, after = (
        {row["id"]: [row[key] for key in keys.split()] for row in view_of(one).rows}
        for one in (village, again.campaign)
    )
    assert (after, again.problems) == (before, [])
    for id, life in again.campaign.lives.items():
        past = [m for m in village.lives[id].marriages if m.made_by(1040)]
        assert [(m.spouse, m.year // 1) for m in life.marriages] == [
            (m.spouse, m.year // 1) for m in past
        ]


def test_what_only_the_gm_knows_comes_back_too(varns):
    varns = verbs.edit_person(varns, "Maud", {"fate": 90, "hidden": "yes"})
    notes(varns)
    again = imported("vault").campaign
    maud, wat, tam = map(again.find, ("Maud", "Wat", "Tam Varn"))
    assert (maud.fate, maud.hidden, wat.legitimacy) == (90, True, "illegitimate")
    assert tam.own["Plot"] == "poisoned his father"
    before = files_in().keys()
    notes(again)
    assert {name for name in files_in() if "People" in name} <= before


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_exporting_again_keeps_every_byte_that_the_gm_wrote(varns, line_end):
    notes(varns)
    note = Path("vault/People/Tam Varn.md")
    mine = [
        b"mood:   grim # since the feast\ntags:\n  - villain\n",
        b"Above, in Latin-1: \xe9  \n",
        b"Inside.\n\nStill inside.\n",
        b"## Family\nBelow, with no line end",
    ]
    text = note.read_bytes().replace(b"---\n", b"---\n" + mine[0], 1)
    text = text.replace(b"<!-- sheetgen keeps", mine[1] + b"<!-- sheetgen keeps")
    text = text.replace(b"## Family\n", mine[2] + b"## Family\n").replace(b"Male", b"Unsure")
    note.write_bytes((text + mine[3]).replace(b"\n", line_end))
    for years in (5, 10):
        said = notes(verbs.advance(varns, years)).notes
        assert all(part.replace(b"\n", line_end) in note.read_bytes() for part in mine)
        assert f"age: {42 + years}".encode() in note.read_bytes()
        assert re.findall(rb"Human, aged (\d+)", note.read_bytes()) == [b"%d" % (42 + years)]
        assert b"sex: Unsure" in note.read_bytes()
        assert "sex in People/Tam Varn.md" in " ".join(said)


def test_properties_that_obsidian_wrote_anew_are_still_ours(varns):
    notes(varns)
    note = Path("vault/People/Odo Varn.md")
    rewritten = yaml.safe_dump(properties_of(note))
    note.write_text(f"---\n{rewritten}---{note.read_text().split('---', 2)[2]}")
    assert notes(verbs.edit_person(varns, "Tam Varn", {"name": "Tom"})).notes == []
    assert "[[People/Tam Varn|Tom]]" in properties_of(note)["children"]


def test_notes_that_are_not_ours_stay_and_ours_may_be_moved_or_copied(varns):
    Path("vault/People").mkdir(parents=True)
    Path("vault/People/maud.md").write_text("My own Maud")
    notes(varns)
    Path("vault/People/Wat.md").rename("vault/The bastard.md")
    Path("vault/People/Tam Varn 1.md").write_bytes(Path("vault/People/Tam Varn.md").read_bytes())
    before = files_in()
    notes(verbs.advance(varns, 1))
    after = files_in()
    assert after.keys() == before.keys()
    assert [after[name] == before[name] for name in ("People/maud.md", "People/Tam Varn 1.md")] == [
        *(True, True)
    ]
    assert properties_of("vault/The bastard.md")["age"] == 33
    assert b"[[The bastard|Wat]]" in after["People/Odo Varn.md"]


def test_someone_who_is_hidden_later_leaves_the_players_notes_but_for_their_own_words(varns):
    notes(varns, players=True)
    with Path("vault/People/Maud.md").open("a") as note:
        note.write("We trust her.\n")
    for name in ("Maud", "Wat"):
        varns = verbs.edit_person(varns, name, {"hidden": "yes"})
    notes(varns, players=True)
    written = files_in()
    assert written.pop("People/Maud.md").strip() == b"We trust her."
    assert not re.search(r"Maud|Wat\b|poisoned", repr(written))


def test_no_secret_changes_a_byte_for_players(varns):
    other = verbs.add_person(varns, {"name": "Spy", "aged": 30, "hidden": "yes", "father": "Odo"})
    other = verbs.edit_person(other, "Tam Varn", {"fate": 60, "spared": "yes"})
    notes(varns, "one", players=True)
    notes(other, "two", players=True)
    assert files_in("one") == files_in("two")
    assert journal(varns, players=True) == journal(other, players=True)
    assert "Spy" in repr(journal(other))


def test_the_two_copies_and_two_campaigns_never_share_a_folder(varns):
    notes(varns, "all/gm")
    notes(varns, "public", players=True)
    before = files_in(".")
    with pytest.raises(SheetgenError, match="holds the GM's copy"):
        notes(varns, "all", players=True, force=True)
    with pytest.raises(SheetgenError, match="holds the players' copy"):
        notes(varns, "public", force=True)
    with pytest.raises(SheetgenError, match="another campaign"):
        notes(campaigns.village("d20", 3), "all/gm")
    assert files_in(".") == before


def test_a_failure_midway_loses_nothing_and_the_next_export_finishes(varns, monkeypatch):
    notes(varns)
    notes(varns, "whole")
    before, later, real, done = files_in(), verbs.advance(varns, 5), Path.write_bytes, []

    def fill_the_disk(path, content):
        done.append(path)
        if len(done) == 3:
            real(path, content[:10])
            raise OSError(28, "No space left on device")
        return real(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_the_disk)
        with pytest.raises(SheetgenError, match=r"No space left.*export again"):
            notes(later)
    notes(later, "whole")
    whole = files_in("whole")
    assert files_in().keys() == before.keys()
    assert all(text in (before[name], whole[name]) for name, text in files_in().items())
    notes(later)
    assert files_in() == whole


def test_choosing_people_adds_their_notes_and_takes_none_away(varns):
    notes(varns, who="Wat")
    notes(varns, who="Maud")
    assert [name for name in sorted(files_in()) if "People" in name] == [
        *("People/Maud.md", "People/Wat.md")
    ]


def test_any_name_makes_a_safe_file_and_comes_back():
    notes(oddly_named())
    names = [name for name in files_in(".") if "People" in name]
    assert len({name.casefold() for name in names}) == len(ODD_NAMES)
    for name in names:
        assert re.fullmatch(
            r'vault/People/[^.<>:"/\\|?*#^\[\]][^<>:"/\\|?*#^\[\]]*(?<![. ])\.md', name
        )
        assert len(name.encode()) < 120
        assert PureWindowsPath(name).name.split(".")[0].upper() not in ("CON", "NUL")
        assert "<script" not in MarkdownIt().render(Path(name).read_text("utf-8").split("-->")[1])
    again = imported("vault", 1000).campaign
    assert [person.name for person in again.people] == [name.strip() for name in ODD_NAMES]


def test_a_link_out_of_the_folder_is_not_followed(varns):
    Path("vault").mkdir()
    Path("elsewhere").mkdir()
    Path("vault/People").symlink_to(Path("elsewhere").resolve())
    with pytest.raises(SheetgenError, match="not a folder inside"):
        notes(varns)
    assert files_in("elsewhere") == {}


def test_a_journal_has_a_page_for_each_household_and_anyone_without_one(varns):
    written = journal(varns)
    assert [page["name"] for page in written["pages"]] == ["Earl", "Chronicle", "Varn", "Wat"]
    ids = [page["_id"] for page in written["pages"]]
    assert all(re.fullmatch("[a-zA-Z0-9]{16}", id) for id in ids)
    assert f"Father: @UUID[.{ids[2]}]{{Odo Varn}}" in written["pages"][3]["text"]["content"]
    assert ids == [page["_id"] for page in journal(verbs.advance(varns, 1))["pages"]]


def test_a_name_in_a_journal_is_no_markup_roll_or_link():
    pages, tags = journal(oddly_named())["pages"], set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(content := "".join(page["text"]["content"] for page in pages))
    assert tags <= {"p", "strong", "h2", "ul", "li"}
    assert not re.search(r"\[\[|@UUID\[[^.]", content)
    assert len({page["_id"] for page in pages}) == len(pages)


def test_a_markdown_table_has_the_main_columns_and_the_gms_links(here):
    links = "[[Dray|the town]] [map](maps/a_b.png) https://a.example/x_y"
    Path("a.csv").write_text(f"Name,Age,See\nAda,30,{links} *[x](javascript:go) <b> #tag\n")
    sheetgen.export(imported("a.csv").campaign, "a.md")
    header, _, row = Path("a.md").read_text().splitlines()[2:]
    assert "Str now" in header
    assert not re.search("Fate|roll|ID|Hidden", header)
    assert links.replace("|", r"\|") + r" \*\[x\](javascript:go) \<b\> \#tag |" in row


def test_places_have_notes_and_pages_and_come_back(here):
    Path("a.csv").write_text("Name,Age,Place,House\nAda,30,Dray,Mill\nBo,40,Fen,Mill\nCy,50,Fen,\n")
    campaign = imported("a.csv").campaign
    notes(campaign)
    assert properties_of("vault/People/Ada.md")["house"] == "[[Houses/Mill (Dray)|Mill]]"
    assert b"[[People/Cy|Cy]]: Human, aged 50" in files_in()["Places/Fen.md"]
    again = imported("vault").campaign
    homes = {one.name: (one.place, one.home.house) for one in again.on(1372).people}
    assert homes == {"Ada": ("Dray", "Mill"), "Bo": ("Fen", "Mill"), "Cy": ("Fen", None)}
    assert [page["name"] for page in journal(campaign)["pages"]] == [
        *("Dray", "Fen", "Chronicle", "Mill, Dray", "Mill, Fen", "Cy")
    ]


@pytest.mark.parametrize("link", ["[[Tam the Bad|Tam Varn]]", "[[Fen/Foes/Tam the Bad]]"])
def test_links_that_obsidian_rewrote_for_a_renamed_note_are_still_ours(varns, link):
    notes(varns)
    Path("vault/Foes").mkdir()
    Path("vault/People/Tam Varn.md").rename("vault/Foes/Tam the Bad.md")
    for path in Path("vault").rglob("*.md"):
        text = path.read_text("utf-8").replace("[[People/Tam Varn|Tam Varn]]", link)
        if path.stem == "Earl":
            text = text.replace(f"Held by {link}", "Held by [[Tam the Bad|that rat]]")
        path.write_text(text, "utf-8")
    notes(verbs.advance(varns, 10))
    written = files_in()
    assert [name for name, text in written.items() if link.encode() in text] == []
    assert properties_of("vault/People/Maud.md")["children"] == ["[[Foes/Tam the Bad|Tam Varn]]"]
    assert b"Held by [[Tam the Bad|that rat]]" in written["Titles/Earl.md"]


@pytest.mark.parametrize("game", ["d20", "srd5", "fullplate", "cphera"])
def test_stasis_magic_and_returns_come_back_with_the_notes(game):
    names = ("Sleeper", "Woken", "Vlad", "Haunted", "Raised", "Staked")
    campaign = campaigns.campaign_of(game, *({"name": name, "born": 975} for name in names))
    for who, what, given, on in [
        ("Sleeper", "stasis", {}, 1000),
        ("Woken", "stasis", {"until": 1090}, 1000),
        ("Vlad", "stops_aging", {}, 1000),
        ("Haunted", "stasis", {"until": 1095}, 1000),
        ("Haunted", "magical_aging", {"years": 15}, 1096),
        ("Raised", "dies", {}, 1001),
        ("Raised", "returns", {}, 1095),
        ("Staked", "stops_aging", {}, 1000),
        ("Staked", "dies", {}, 1098),
    ]:
        campaign = verbs.apply_event(campaign, who, what, given, on=on)
    campaign = verbs.advance(campaign, 100)
    notes(campaign)
    empty = campaigns.new_campaign(game, year=1100)
    again = import_table(empty, Path("vault"), year_given=True)
    keys = ("name", "status", "age", "body_age", "category", "died", "str_now")
    before, after = (
        [[row.get(key) for key in keys] for row in view_of(one).rows]
        for one in (campaign, again.campaign)
    )
    assert (sorted(after), again.problems) == (sorted(before), [])
    notes(campaign, "players", players=True)
    assert not re.search(rb"stasis|stops.aging|returns", b"".join(files_in("players").values()))


def test_a_village_comes_back_with_no_column_of_ours_as_the_gms():
    notes(campaigns.village("d20", 10, kind="households"))
    assert imported("vault", 1000).campaign.own_columns == ()


def test_the_gms_own_links_in_the_chronicle_stay_links(varns):
    notes(verbs.add_note(varns, "The [[Red Comet|comet]] is *seen*"))
    assert rb"- The [[Red Comet|comet]] is \*seen\*" in files_in()["Chronicle.md"]


def test_a_child_who_holds_a_title_is_told_with_her_rank_and_regent():
    Path("a.csv").write_text("Name,Sex,Age,Mother\nIda,F,6,Una\nUna,F,30,\n")
    notes(verbs.bestow_title(imported("a.csv").campaign, "Duke of Varn", "Ida", "eldest"))
    written = files_in()
    assert b"aged 6, Duchess of Varn." in written["People/Ida.md"]
    assert b"with [[People/Una|Una]] as regent" in written["Titles/Duke of Varn.md"]
