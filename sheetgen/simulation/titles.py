"""Passing titles on. A reign that has begun is fact, for as long as the death behind it stands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sheetgen.language.values import Number
from sheetgen.simulation.succession import Grant, Succession
from sheetgen.world.campaign import Campaign
from sheetgen.world.events import Accession, TitleEnd, TitleEvent
from sheetgen.world.life import Life
from sheetgen.world.reigns import holder_in


@dataclass
class Line:
    """All of one title's events, past and forecast."""

    events: list[TitleEvent] = field(default_factory=list)
    # The stretches in which the law alone explains each succession, which formulas can follow.
    grants: list[Grant] = field(default_factory=list)

    def heirs(self, date: Number) -> list[int]:
        """Give those in line after that day's holder, first to last, as things then stand."""
        for grant in self.grants:
            if (holder := holder_in(list(grant.reigns()), date)) is not None:
                return [one.id for one in grant.in_line_after(holder) if one.is_alive(date)]
        return []


def forecast_titles(campaign: Campaign) -> Campaign:
    if not campaign.titles:
        return campaign
    new = {title: line.events for title, line in lines_of(campaign).items()}
    if new == campaign.title_events:
        return campaign
    return campaign.with_events(
        add=(event for events in new.values() for event in events),
        remove=(event for events in campaign.title_events.values() for event in events),
    )


def lines_of(campaign: Campaign) -> dict[str, Line]:
    if not campaign.titles:
        return {}
    heralds = Heralds(campaign.lives, campaign.recorded_to, campaign.shown_to)
    return {title: heralds.line(events) for title, events in campaign.title_events.items()}


def with_heir_of_the_removed(
    events: Sequence[TitleEvent], heirs: Sequence[int], lives: Mapping[int, Life], date: Number
) -> list[TitleEvent]:
    """Give the title to the first heir, if that day's holder has been removed."""
    past = [event for event in events if event.date <= date]
    last = past[-1] if past else None
    heir = next((id for id in heirs if id in lives), None)
    if not isinstance(last, Accession) or last.who[0] in lives or heir is None:
        return list(events)
    accession = Accession(date=date, who=(heir,), title=last.title, law=last.law, after=last.who[0])
    return [*past, accession, *(event for event in events[len(past) :] if event.by_gm)]


class Heralds:
    """Keeps what is recorded of a title, and works out the rest by its law."""

    def __init__(self, lives: Mapping[int, Life], recorded_to: Number, shown_to: Number) -> None:
        """Take as fact all up to `recorded_to`, and the heirs who were shown up to `shown_to`."""
        self.lives, self.recorded_to, self.shown_to = lives, recorded_to, shown_to
        self.succession = Succession(lives.values())

    def line(self, events: Sequence[TitleEvent]) -> Line:
        line = Line()
        facts = [event for event in events if not event.by_gm and self._is_fact(event)]
        decrees = sorted((event for event in events if event.by_gm), key=lambda event: event.date)
        stops = [*(decree.date for decree in decrees[1:]), None]
        for decree, stop in zip(decrees, stops, strict=False):
            line.events.append(decree)
            if isinstance(decree, Accession):
                line.events += self._successions(decree, stop, facts, line.grants)
        line.events = [replace(event, order=order) for order, event in enumerate(line.events)]
        return line

    def _is_fact(self, event: TitleEvent) -> bool:
        if event.date <= self.recorded_to:
            return True
        if not isinstance(event, Accession):
            return False
        are_both_here = event.who[0] in self.lives and event.after in self.lives
        return event.date <= self.shown_to and are_both_here

    def _successions(
        self, naming: Accession, stop: Number | None, facts: list[TitleEvent], grants: list[Grant]
    ) -> Iterator[TitleEvent]:
        """Give what follows a naming until the GM's next word. Adds to `grants` on the way."""
        current: TitleEvent = naming
        grant = self._grant_for(naming, stop, grants, keeps_order=False)
        while isinstance(current, Accession):
            by_law = self._by_law(current, grant)
            following = self._take_fact_after(current, facts) or by_law
            if following is None or (stop is not None and following.date >= stop):
                return
            if not self._formulas_follow(grant, following, by_law):
                if grant:
                    grants[-1] = replace(grant, stop=_vacated_on(following))
                grant = self._grant_for(following, stop, grants, keeps_order=True)
            yield following
            current = following

    def _grant_for(
        self, event: TitleEvent, stop: Number | None, grants: list[Grant], *, keeps_order: bool
    ) -> Grant | None:
        """Start a grant with this event's holder, and add it to the others."""
        if not isinstance(event, Accession) or event.who[0] not in self.lives:
            return None
        holder, last = self.lives[event.who[0]], grants[-1] if grants else None
        if keeps_order and last and holder in last.claimants:
            grant = replace(last, holder=holder, start=event.date, stop=stop)
        else:
            grant = self.succession.grant(holder, event.law, event.date, stop, last)
        grants.append(grant)
        return grant

    def _by_law(self, current: Accession, grant: Grant | None) -> TitleEvent | None:
        """Give what the law makes of the holder's death."""
        holder = self.lives.get(current.who[0])
        death = holder.first_death_from(current.date) if holder else None
        if holder is None or grant is None or death is None:
            return None
        heir = grant.heir(holder, death)
        if heir is None:
            return TitleEnd(date=death, who=current.who, title=current.title, why="no heir")
        return Accession(
            date=death if heir.born is None else max(death, heir.born),
            who=(heir.id,),
            title=current.title,
            law=current.law,
            after=holder.id,
            rests_on_death=death,
        )

    def _take_fact_after(self, current: Accession, facts: list[TitleEvent]) -> TitleEvent | None:
        """Find what is recorded of the end of this reign. No fact is used twice."""
        for fact in facts:
            if fact.date >= current.date and self._stands_after(current, fact):
                facts.remove(fact)
                return fact
        return None

    def _stands_after(self, current: Accession, fact: TitleEvent) -> bool:
        late = fact.after if isinstance(fact, Accession) else fact.who[0]
        if late != current.who[0]:
            return False
        holder = self.lives.get(current.who[0])
        if holder and holder.first_death_from(current.date) != _vacated_on(fact):
            return False
        heir = self.lives.get(fact.who[0]) if isinstance(fact, Accession) else None
        return heir is None or heir.is_alive(fact.date)

    def _formulas_follow(
        self, grant: Grant | None, following: TitleEvent, by_law: TitleEvent | None
    ) -> bool:
        """Tell whether formulas get this step right. They know only the law, and no return."""
        if grant is None or by_law is None or replace(following, order=0) != by_law:
            return False
        vacated = _vacated_on(following)
        return not any(one.awaits_return(vacated) for one in grant.claimants)


def _vacated_on(event: TitleEvent) -> Number:
    """Give the date on which the reign before this event ended."""
    if isinstance(event, Accession) and event.rests_on_death is not None:
        return event.rests_on_death
    return event.date
