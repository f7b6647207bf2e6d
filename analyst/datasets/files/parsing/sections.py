"""The parts of a report, each under a heading such as Income or Expenses."""

import re
from collections.abc import Sequence
from typing import NamedTuple

TOTAL_OF = r"(?i)^(?:total|summe|totaal|totale)(?: for| of| -)? (?:less |plus )?(.+)"


class Section(NamedTuple):
    top: int  # a line
    bottom: int
    heading: str


def sections(marks: Sequence[tuple[int, str, bool]], first: int, last: int) -> list[Section]:
    """The outermost ones, from each heading's or total's line, its text and whether it is a heading.

    A section ends at the total that names it, and with none, at the next heading or total.

    >>> sections([(2, "Costs", True), (3, "Staff", True), (6, "Total Staff", False), (8, "Total Costs", False)], 2, 9)
    [Section(top=2, bottom=8, heading='Costs')]
    """
    closing: dict[str, int] = {}
    ends, following = {}, last + 1
    for line, text, is_heading in reversed(marks):
        if is_heading:
            name = re.sub(r"(?i)^(less|plus) ", "", text.rstrip(":"))
            ends[line] = (closing.pop(name.lower(), following - 1), name)
        elif total := re.fullmatch(TOTAL_OF, text.rstrip(":")):
            closing[total[1].lower()] = line
        following = line
    found: list[Section] = []
    for top, (bottom, name) in reversed(ends.items()):
        if top < bottom and (not found or top > found[-1].bottom):
            found.append(Section(top, bottom, name))
    totals = {line for line, _, is_heading in marks if not is_heading}
    # Remarks among the rows head nothing.
    is_report = any(part.bottom in totals for part in found) or (len(found) > 1 and found[0].top == first)
    return found if is_report else []
