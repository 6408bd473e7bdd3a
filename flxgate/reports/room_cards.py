"""The rooms of the HTML report, each with its own findings, and the pictures that go beside a finding."""

from collections import Counter
from typing import NamedTuple

from flxgate.checks.findings import DrawnRoom
from flxgate.reports.drawing import Drawing
from flxgate.reports.finding_index import Entry, Tally
from flxgate.reports.geometry_drawing import draw_misfit
from flxgate.reports.plan_drawing import draw_fault, draw_floors
from flxgate.reports.plan_parts import Doors, door_problem
from flxgate.rooms.grid import Room, hull
from flxgate.rooms.plan_axes import floors_of

# A plan draws all the doors of its floor, so one for each of many findings would grow as their square.
_MOST_PLANS_OF_A_ROOM = 16


class RoomCard(NamedTuple):
    """A room as the page shows it. Its tally's tag is also its id."""

    view: DrawnRoom
    tally: Tally

    @property
    def door_entries(self) -> dict[int, Entry]:
        """The first finding on each of its doors that has one."""
        return {fault.door: entry for entry in reversed(self._own) if (fault := entry.finding.fault)}

    @property
    def _own(self) -> list[Entry]:
        """Not those on a file that has other doors than the asset, whose numbers would mean nothing here."""
        faulty = {entry.finding.fault.room for entry in self.tally.entries if entry.finding.fault}
        others = {room for room in faulty if not _is_alike(room, self.view.room)}
        return [
            entry for entry in self.tally.entries if not (entry.finding.fault and entry.finding.fault.room in others)
        ]

    @property
    def door_problems(self) -> list[str]:
        room = self.view.room
        doors = Doors({index: entry.finding.fault for index, entry in self.door_entries.items() if entry.finding.fault})
        return [door_problem(room, index, doors) for index in range(len(room.doors))]

    @property
    def drawings(self) -> list[Drawing]:
        findings = [entry.finding for entry in self._own]
        return draw_floors(
            self.view.room,
            self.view.footprint,
            faults=[finding.fault for finding in findings if finding.fault],
            verdicts=[finding.misfit.verdict for finding in findings if finding.misfit],
            anchor=f"{self.tally.tag}-door-",
        )

    @property
    def size(self) -> str:
        room = self.view.room
        if not room.solid_boxes:
            return "no volume"
        size = hull(room.solid_boxes).size
        cells, metres = (
            " \N{MULTIPLICATION SIGN} ".join(f"{number:,.10g}" for number in numbers)
            for numbers in (size, (n / 100 for n in size.scaled(room.unit)))
        )
        return f"{cells} cells, {metres} m"


class Gallery:
    """Every room's card, those with findings first, and the way from a finding to its room."""

    def __init__(self, rooms: list[DrawnRoom], entries: list[Entry]) -> None:
        self.cards: list[RoomCard] = []
        self._cards_of_file: dict[str, list[RoomCard]] = {}
        self._cards_of_entry: dict[int, list[RoomCard]] = {}
        self._door_cards: dict[Room, tuple[RoomCard, set[int]]] = {}
        """For a room whose faulty doors share its plans, its card and the floors that those show."""
        self._plan_counts = Counter(filter(None, map(_plan_key, entries)))
        for view in sorted(rooms, key=lambda view: view.path):
            card = self._add_card(view)
            for path in {view.path, view.source, *view.geometry_files} - {""}:
                self._cards_of_file.setdefault(path, []).append(card)
        for entry in entries:
            self._cards_of_entry[entry.number] = self._cards_for(entry)
            for card in self._cards_of_entry[entry.number]:
                card.tally.entries.append(entry)
        self.cards.sort(key=lambda card: card.tally.entries[0].number if card.tally.entries else len(entries) + 1)

    def rooms_of(self, entry: Entry) -> list[RoomCard]:
        return self._cards_of_entry[entry.number]

    def door_link(self, entry: Entry) -> str:
        """The id of a finding's door on its room's plan, if it has no plan of its own."""
        fault = entry.finding.fault
        if not (fault and self._shares(entry)):
            return ""
        card, floors = self._door_cards[fault.room]
        # Of a very tall room, only so many floors are drawn.
        is_drawn = int(fault.room.doors[fault.door].place.cell.z) in floors
        return f"{card.tally.tag}-door-{fault.door}" if is_drawn else ""

    def drawings_of(self, entry: Entry) -> list[Drawing]:
        fault, misfit = entry.finding.fault, entry.finding.misfit
        if misfit:
            return draw_misfit(misfit, with_plan=not (misfit.verdict.blockages and self._shares(entry)))
        return draw_fault(fault) if fault and not self._shares(entry) else []

    def _shares(self, entry: Entry) -> bool:
        return self._plan_counts[_plan_key(entry)] > _MOST_PLANS_OF_A_ROOM

    def _add_card(self, view: DrawnRoom) -> RoomCard:
        self.cards.append(RoomCard(view, Tally(view.room.name, f"room-{len(self.cards) + 1}", [])))
        return self.cards[-1]

    def _cards_for(self, entry: Entry) -> list[RoomCard]:
        finding = entry.finding
        by_tag = {card.tally.tag: card for path in sorted(finding.files) for card in self._cards_of_file.get(path, ())}
        cards = list(by_tag.values())
        if finding.misfit:  # Several rooms may use one file of geometry.
            return [card for card in cards if card.view.room.name == finding.misfit.room.name]
        if finding.fault and self._shares(entry):
            room = finding.fault.room
            if room not in self._door_cards:
                alike = next((card for card in cards if _is_alike(card.view.room, room)), None)
                floors = {low for low, _ in floors_of(room, (door.place for door in room.doors))}
                self._door_cards[room] = alike or self._add_card(DrawnRoom(finding.path, "", room)), floors
            card, _ = self._door_cards[room]
            return list((by_tag | {card.tally.tag: card}).values())
        return cards


def _plan_key(entry: Entry) -> tuple[str, ...]:
    """Alike for the findings that would each draw the same room."""
    finding = entry.finding
    drawn = finding.fault or finding.misfit
    return (finding.path, drawn.room.name) if drawn else ()


def _is_alike(first: Room, second: Room) -> bool:
    return first.boxes == second.boxes and [door.place for door in first.doors] == [door.place for door in second.doors]
