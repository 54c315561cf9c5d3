import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from PIL import Image
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from sheetgen.errors import SheetgenError
from sheetgen.printing import PrintOptions, print_characters, print_document, print_handout
from tests.printing.printouts import html_text, named, read_pages, seen, squeezed

MARKUP = "<i>{{ 7+7 }}</i> &amp; </style>"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


@pytest.fixture
def with_front(folder, new_path):
    def with_front(template, suffix=".pdf"):
        (folder / "front.html").write_text(template)
        campaign, path = named("Ada"), new_path(suffix)
        campaign, view = seen(campaign)
        return path, print_characters(campaign, view, path, PrintOptions(templates=folder))

    return with_front


def text_in(path):
    return squeezed("".join(page.extract_text() for page in PdfReader(path).pages))


def test_markup_in_a_name_or_a_ruleset_stays_text(cards_for, homebrew, new_path):
    assert squeezed(MARKUP) in text_in(cards_for(named(MARKUP)))
    path = new_path()
    engine = homebrew(
        f"title: '{MARKUP}'\nreadings: ['A {MARKUP}']\ncategories: {{'B {MARKUP}': 0}}\n"
        f"rules: {{a: {{title: Rule, text: ['<u>C</u>: {MARKUP}']}}}}"
    )
    print_handout(engine, {}, path, PrintOptions())
    text = text_in(path)
    for before in ("", "A", "B", "<u>C</u>:"):
        assert squeezed(before + MARKUP) in text


def test_a_template_can_be_replaced_and_still_use_the_original(with_front):
    path, warnings = with_front(
        '{% include "built-in/front.html" %} Hail, {{ face.title }}', ".html"
    )
    assert warnings == []
    assert re.search("Ada Age 30.*Hail, Ada", html_text(path))


def test_a_template_that_is_edited_between_two_prints_is_read_again(with_front):
    for greeting in ("Hail", "Farewell"):
        assert greeting in html_text(with_front(greeting, ".html")[0])


def test_a_picture_in_the_folder_is_used(with_front, folder):
    Image.new("RGB", (4, 4), "red").save(folder / "my logo.png")
    template = """<img src="{{ asset('my logo.png') }}">"""
    pdf, warnings = with_front(template)
    assert (len(PdfReader(pdf).pages[0].images), warnings) == (1, [])
    assert 'src="data:image/png;base64,' in with_front(template, ".html")[0].read_text("utf-8")


def test_nothing_is_fetched_from_outside_the_folder(with_front, folder):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    outside = folder.parent / "outside.png"
    Image.new("RGB", (4, 4), "red").save(outside)
    (folder / "link.png").symlink_to(outside)
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        web = f"http://127.0.0.1:{server.server_port}/a.png"
        sources = [web, outside.as_uri(), "link.png"]
        path, warnings = with_front("".join(f'<img src="{source}">' for source in sources))
        server.shutdown()
    assert (requests, len(PdfReader(path).pages[0].images)) == ([], 0)
    assert sum("only files in the folder" in warning for warning in warnings) == 3


@pytest.mark.parametrize(
    "line",
    [
        "{% if %}",
        "{{ face.nonsense }}",
        "{{ 1 / 0 }}",
        "{{ face.__class__.__mro__ }}",
        "{{ asset.__self__.folders }}",
        "{{ asset('../0.html') }}",
        "{% include '../0.html' %}",
    ],
)
def test_a_faulty_or_prying_template_is_refused_with_its_line(with_front, folder, line):
    (folder.parent / "0.html").write_text("private")
    with pytest.raises(SheetgenError, match=r"front\.html:2: "):
        with_front(f"<p>\n{line}", ".html")


def test_a_folder_that_overrides_nothing_gets_a_warning(folder, new_path):
    campaign = named("Ada")
    (campaign, view), options = seen(campaign), PrintOptions(templates=folder)
    (warning,) = print_characters(campaign, view, new_path(".html"), options)
    assert "custom.css" in warning


def test_a_page_for_a_browser_carries_its_fonts(cards_for):
    html = cards_for(named("Ada"), ".html").read_text("utf-8")
    assert set(re.findall(r'url\("(\w+):', html)) == {"data"}


@pytest.mark.parametrize("theme", ["colour", "modern", "scifi"])
def test_the_manual_s_custom_css_colours_the_front_and_covers_the_back(cards_for, folder, theme):
    Image.new("RGB", (4, 4), "#00ff00").save(folder / "crest.png")
    (folder / "custom.css").write_text(
        ".character { --accent: #8a1c4a; --tint: #fbeaf1 }\n"
        """.back { background: url("{{ asset('crest.png') }}") center / cover }"""
    )
    path = cards_for(named("Ada"), templates=folder, theme=theme, sides="duplex", one_per_page=True)
    front, back = (page.render().to_pil().convert("RGB") for page in PdfDocument(path))
    assert (front.getpixel((100, 20)), back.getpixel((89, 100))) == ((138, 28, 74), (0, 255, 0))


def test_any_template_can_be_printed_as_a_themed_document(folder, new_path):
    (folder / "custom.css").write_text("")
    (folder / "saga.html").write_text(
        '{% extends "document.html" %}{% block content %}'
        "{% for line in lines %}<p>{{ line }}</p>{% endfor %}{% endblock %}"
    )
    path, lines = new_path(), [f"Verse{n:02}" for n in range(90)]
    options = PrintOptions(templates=folder)
    assert (
        print_document("saga.html", path, options, theme="scifi", title="Saga", lines=lines) == []
    )
    first, second = read_pages(path)
    assert [t for page in (first, second) for t, _ in page.words if "Verse" in t] == lines
    assert any("Chakra" in font for font, _ in first.letters)
