"""What a file can leave open, and the user's answers."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from analyst.errors import Ambiguous
from analyst.semantic.model import Part

T = TypeVar("T")
DateOrder = Literal["day-first", "month-first", "year-first"]
DecimalMark = Literal["point", "comma"]
CONVERTED = "converted"  # the answer that the amounts are in one currency, whatever the rows name
PLAIN = "plain"  # the answer that a table is of none of the kinds of data
NO_REVENUE, AS_FOUND = "none", "auto"  # answers, beside a column's name, to what revenue is


class Choices(Part):
    """Each is used only where the file itself does not settle the matter."""

    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    overlap: Literal["replace", "merge", "add"] | None = None  # for a file that differs from rows that it covers
    currency: str | None = None  # the one to keep where there are several, or CONVERTED
    unreadable: Literal["blank"] | None = None  # for figures behind revenue that cannot be read
    rows: Literal["sales", "all"] | None = None  # for rows whose type or status says that they may be no sales
    repeats: Literal["once", "all"] | None = None  # for rows that seem to have been pasted twice
    short: Literal["skip", "keep"] | None = None  # for lines with fewer fields than the rest
    strays: Literal["blank", "keep"] | None = None  # for dates far from all the others
    swapped: Literal["mend", "keep"] | None = None  # for dates whose day and month a spreadsheet may have swapped
    cancelled: Literal["out", "keep"] | None = None  # for cancelled and voided orders; by default they are left out
    kind: str | None = None  # of data: the name of a file in kinds/, or PLAIN
    revenue: str | None = None  # its column, several joined by " + ", NO_REVENUE or AS_FOUND
    sheet: str | None = None  # the sheet that holds the sales

    def over(self, earlier: "Choices") -> "Choices":
        return earlier.model_copy(update=self.model_dump(exclude_none=True))

    def lasting(self) -> "Choices":
        """Without the answers about one file's faults, which say nothing of the next file."""
        faults = ("overlap", "unreadable", "repeats", "short", "strays", "swapped")
        return self.model_copy(update=dict.fromkeys(faults))


class Decision(Part):
    """A judgement that the import made, in business words. Giving `setting` another key of `options` changes it."""

    setting: str  # a field of Choices
    label: str  # such as "Cancelled orders"
    options: dict[str, str]
    chosen: str


def sole(found: Iterable[T | None]) -> T | None:
    """The value on which all those that are known agree.

    >>> sole(["EUR", None, "EUR"]), sole(["EUR", "USD"])
    ('EUR', None)
    """
    known = set(found) - {None}
    return known.pop() if len(known) == 1 else None


class Question(Ambiguous):
    """Answered by giving `setting`, a field of Choices, one of the keys of `options`."""

    def __init__(self, message: str, setting: str, options: dict[str, str]) -> None:
        first = next(iter(options))
        super().__init__(
            message,
            f"Say which: `analyst import FILE --{setting} {'|'.join(options)}`,"
            f' or `Analyst(open_files(FILE, {setting}="{first}"))` in Python.',
        )
        self.setting = setting
        self.options = options
