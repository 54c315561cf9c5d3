"""A formula's text: in XML, and without its references."""

import pytest

from sheetgen.workbook.package.markup import escape, unescape
from sheetgen.workbook.package.references import masked


@pytest.mark.parametrize("text", ["", 'A1&"<"', "&lt;", "&amp;gt; &#10; <&>"])
def test_text_comes_back_from_xml(text):
    assert unescape(escape(text)) == text


def test_other_programs_spellings_are_read():
    assert unescape("&quot;a&quot;&amp;lt;&#10;&lt;") == '"a"&lt;\n<'


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=IF(a1>1.50, $B$2:C3, TRUE())", "=IF(@>1.5,@,TRUE)"),
        ('=IF(A1,"B2,""C3,D4",E5)', '=IF(@,"B2,""C3,D4",@)'),
        ("=SUM('Bob''s, A1'!B2,C3)", "=SUM(@,@)"),
        ("=SUM(T[A1,B2],C3)", "=SUM(T[A1,B2],@)"),
    ],
)
def test_only_references_are_masked(formula, expected):
    assert masked(formula) == expected
