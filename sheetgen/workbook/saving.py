"""Saving a campaign as a workbook."""

from pathlib import Path

from sheetgen.workbook.loading import Loaded
from sheetgen.workbook.rows.campaign_rows import CampaignRows
from sheetgen.workbook.rows.write_campaign import write_campaign
from sheetgen.workbook.sheets import chronicle
from sheetgen.workbook.write import Written, rewrite_workbook, write_workbook
from sheetgen.world.campaign import Campaign


def save(
    campaign: Campaign, path: Path, *, into: Loaded | None = None, open_at: str = "Roster"
) -> Written:
    """Write a campaign to `path`. With `into`, all else that that workbook holds goes along."""
    lines = chronicle.lines_of(campaign)
    if into:
        write_campaign(campaign, into.book.campaign, into.as_saved)
        return rewrite_workbook(into.book, path, lines)
    rows = CampaignRows(campaign.rules, campaign.seed, campaign.today, progress=campaign.progress)
    write_campaign(campaign, rows, None)
    return write_workbook(rows, path, lines, open_at=open_at)
