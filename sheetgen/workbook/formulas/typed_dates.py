"""The formulas that read a typed date, as the steps of `campaign/calendar/typed_dates.py` do.

Each gives "" for blank, and has {0}, {1} and so on for its step's arguments.
"""

from functools import reduce
from string import digits

from sheetgen.campaign.calendar.model import DAY_FIRST, MONTH_FIRST, YEAR_FIRST
from sheetgen.campaign.calendar.typed_dates import (
    ENDS,
    FILLERS,
    LACKS,
    LONGEST_TEXT,
    MEND_IT,
    MONTH_MARK,
    NO_MONTH,
    NO_NAME,
    ORDINAL,
    PIECE_WIDTH,
    THE_ERA,
    TO_WORDS,
    UNCLEAR,
    Swaps,
)

# Columns of a hidden sheet, with a row for each name of a month or an era. The first is NO_NAME's.
KEYS, ERA_KEYS, MONTH_RANK, ERA_RANK, PLACE, LAST_DAY, ORIGIN, STEP, LEAST, MOST = (
    f"calendar_{what}"
    for what in (
        *("keys", "era_keys", "month_ranks", "era_ranks", "places", "last_days"),
        *("origins", "steps", "least_years", "most_years"),
    )
)
NUMBERED, MONTH_COUNT = "calendar_numbered", "calendar_month_count"
RANK_STEP = 10**5  # a rank is a name's length times this, plus its row
LACKS_YEAR_ZERO = 'calendar_year_zero="No"'
_PAST_ALL_WORDS = 3 * LONGEST_TEXT + 3


def words_of(text: str) -> str:
    spaced = f'" "&LOWER(LEFT({text},{LONGEST_TEXT}))&" "'
    return f"TRIM({_swapped(spaced, TO_WORDS)})"


def _swapped(text: str, swaps: Swaps) -> str:
    return reduce(lambda inner, swap: f'SUBSTITUTE({inner},"{swap[0]}","{swap[1]}")', swaps, text)


def _spaced(words: str) -> str:
    return f'" "&{words}&" "'


def _with(text: str, name: str, instead: str) -> str:
    return f'SUBSTITUTE({text},{_spaced(name)},"{instead}",1)'


def _longest(keys: str, ranks: str, text: str) -> str:
    """Each name follows the text, so that FIND never fails: IronCalc has no ISNUMBER for lists."""
    searched = f'{text}&REPT(" ",{_PAST_ALL_WORDS})&{KEYS}&" "'
    is_there = f"FIND({_spaced(KEYS)},{searched})<{_PAST_ALL_WORDS}"
    return f"INDEX({keys},MAX(1,MOD(SUMPRODUCT(MAX(({is_there})*{ranks})),{RANK_STEP})))"


def _of(column: str, name: str) -> str:
    return f"INDEX({column},MATCH({name},{KEYS},0))"


def _month_name(words: str) -> str:
    era = _longest(ERA_KEYS, f"({MONTH_RANK}+{ERA_RANK})", _spaced(words))
    return _longest(KEYS, MONTH_RANK, _with(_spaced(words), era, " / "))


def _era_name(words: str, month: str) -> str:
    return _longest(KEYS, ERA_RANK, _with(_spaced(words), month, " / "))


def _pieces(words: str, month: str, era: str) -> str:
    first_number = ",".join(f"FIND({digit},{words}&{digit})" for digit in digits)
    before = f"LEFT({words},MIN({first_number},FIND({_spaced(month)},{_spaced(words)})))"
    rest = _spaced(f'MID({words},IFERROR(FIND(",",{before}),0)+1,{_PAST_ALL_WORDS})')
    rest = _with(_with(rest, month, f" {MONTH_MARK} "), era, " ")
    return f'SUBSTITUTE(TRIM({_swapped(rest, FILLERS)})," ",REPT(" ",{PIECE_WIDTH}))'


def _order(pieces: str, month: str, era: str, words: str, text: str) -> str:
    padded = [f"MID({pieces},{place * PIECE_WIDTH + 1},{PIECE_WIDTH})" for place in range(3)]
    one, two, three = (f"TRIM({piece})" for piece in padded)
    first, second, third = (f"VALUE({piece})" for piece in padded)
    has_dash = f'ISNUMBER(FIND({one}&"-",SUBSTITUTE({text},"/","-")))'

    def is_no_day(number: str) -> str:
        return f"{number}<1,{number}>{_of(LAST_DAY, month)}"

    era_at, month_at = (f"FIND({_spaced(name)},{_spaced(words)})" for name in (era, month))
    is_year = f"OR({is_no_day(first)},IFERROR({era_at}<{month_at},FALSE))"
    by_habit = f'AND(calendar_written="{YEAR_FIRST}",{era}="{NO_NAME}")'
    either = f'IF(OR({has_dash},LEN({one})>2,{by_habit}),"{UNCLEAR}","dmy")'
    named = f'IFERROR(IF(OR({is_no_day(third)}),"dmy",IF({is_year},"ymd",{either})),"dmy")'
    numbers = _chain(
        (f"ISERROR({first}+{second}+{third})", '""'),
        (f"LEN({one})>2", '"ymd"'),
        (f'calendar_numbers="{DAY_FIRST}"', '"dmy"'),
        (f'calendar_numbers="{MONTH_FIRST}"', '"mdy"'),
        (f"LEN({three})<=2", f'IF(calendar_numbers="{YEAR_FIRST}","ymd","{UNCLEAR}")'),
        (f"OR({first}>{MONTH_COUNT},{first}={second})", '"dmy"'),
        (f"{second}>{MONTH_COUNT}", '"mdy"'),
        otherwise=f'"{UNCLEAR}"',
    )
    return _chain(
        (f"LEN({pieces})>{3 * PIECE_WIDTH}", '""'),
        (f'{two}=""', '"y"'),
        (f'{one}="{MONTH_MARK}"', f'IF({three}="","my","mdy")'),
        (f'{two}="{MONTH_MARK}"', f'IF({three}="","ym",{named})'),
        (f'{three}<>""', numbers),
        (has_dash, f'IF(LEN({one})>2,"ym",IF(LEN({two})>2,"my",""))'),
        otherwise='""',
    )


def _chain(*cases: tuple[str, str], otherwise: str) -> str:
    return "".join(f"IF({test},{then}," for test, then in cases) + otherwise + ")" * len(cases)


def _piece(letter: str, pieces: str, order: str) -> str:
    return f'TRIM(MID({pieces},(FIND("{letter}",{order})-1)*{PIECE_WIDTH}+1,{PIECE_WIDTH}))'


def _month(pieces: str, order: str, name: str) -> str:
    number = f"VALUE({_piece('m', pieces, order)})"
    numbered = f"IFERROR(IF({number}<1,{NO_MONTH},INDEX({NUMBERED},{number})),{NO_MONTH})"
    return f'IF(LEN({order})=1,"",IF({name}="{NO_NAME}",{numbered},{_of(PLACE, name)}))'


def _day(pieces: str, order: str) -> str:
    number = f'VALUE(SUBSTITUTE({_piece("d", pieces, order)},"{ORDINAL}",""))'
    return f'IF(LEN({order})<3,"",IFERROR({number},0))'


def _is_plain(era: str, order: str) -> str:
    return f'AND({era}="{NO_NAME}",{order}="y")'


def _lack(year: str, era: str, order: str, label: str) -> str:
    is_zero = f"AND({year}=0,{LACKS_YEAR_ZERO},NOT({_is_plain(era, order)}))"
    is_late = f"{year}>{_of(MOST, era)}"
    why = f'IF({is_late},"{ENDS}"&{_of(MOST, era)},"{LACKS}"&({year}+0))'
    lacks_it = f"OR({is_late},{year}<{_of(LEAST, era)},{is_zero})"
    return f'IF({lacks_it},"{THE_ERA}"&{label}&{why}&"{MEND_IT}","")'


def _plain_year(year: str, era: str, order: str) -> str:
    passed = f"({year}-IF(AND({year}<0,{LACKS_YEAR_ZERO}),0,1))*{_of(STEP, era)}"
    return f"IF({_is_plain(era, order)},{year},{_of(ORIGIN, era)}+{passed})"


FORMULAS = {
    "words": words_of("{0}"),
    "month_name": _month_name("{0}"),
    "era_name": _era_name("{0}", "{1}"),
    "pieces": _pieces("{0}", "{1}", "{2}"),
    "order": _order("{0}", "{1}", "{2}", "{3}", "{4}"),
    "month": _month("{0}", "{1}", "{2}"),
    "day": _day("{0}", "{1}"),
    "year": f'IFERROR(VALUE({_piece("y", "{0}", "{1}")}),"")',
    "lack": _lack("{0}", "{1}", "{2}", "{3}"),
    "plain_year": _plain_year("{0}", "{1}", "{2}"),
}
