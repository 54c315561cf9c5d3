"""Finding a title by what the GM calls it."""

from sheetgen.errors import SheetgenError, suggest
from sheetgen.world.campaign import Campaign
from sheetgen.world.title_forms import forms_of

_LONGEST_NAME = 100


def title_called(campaign: Campaign, written: str) -> str | None:
    """Find a title by its name, or by what a man or a woman who holds it is called."""
    alike = [title for title in campaign.titles if _plain_forms(title) & _plain_forms(written)]
    return spelling_of(campaign, written) or (alike[0] if len(alike) == 1 else None)


def find_title(campaign: Campaign, written: str) -> str:
    if title := title_called(campaign, written):
        return title
    raise SheetgenError(f'"{written}" is not a title. {suggest(written, campaign.titles)}'.strip())


def title_meant(campaign: Campaign, written: str) -> str:
    """Give the title that someone is being named to, which may be a new one.

    "Queen" beside "King" is a new one, since it may be the king's wife's. It is not beside
    "King/Queen".
    """
    name = spelling_of(campaign, written) or checked_name(written)
    if name in campaign.titles:
        return name
    for title in campaign.titles:
        if "/" in title + name and _plain_forms(title) & _plain_forms(name):
            return title
    return name


def _plain_forms(title: str) -> set[str]:
    return {" ".join(form.split()).casefold() for form in forms_of(title)}


def spelling_of(campaign: Campaign, written: str) -> str | None:
    """Give the title that has this very name, in any letter case."""
    wanted = " ".join(written.split()).casefold()
    return next((title for title in campaign.titles if title.casefold() == wanted), None)


def checked_name(written: str) -> str:
    name = " ".join(written.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise SheetgenError(
            f'Give a title of up to {_LONGEST_NAME} letters, such as "Earl of Varn".'
        )
    return name
