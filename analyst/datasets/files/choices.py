"""What a file can leave open, and the user's answers."""

from typing import Literal

from analyst.errors import Ambiguous
from analyst.semantic.model import Part

DateOrder = Literal["day-first", "month-first", "year-first"]
DecimalMark = Literal["point", "comma"]


class Choices(Part):
    """Each is used only where the file itself does not settle the matter."""

    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    overlap: Literal["replace", "add"] | None = None  # for rows that may be corrections or may be other sales
    currency: str | None = None  # the one to keep where there are several, or "converted"
    unreadable: Literal["blank"] | None = None  # for figures behind revenue that cannot be read
    sheet: str | None = None  # the sheet that holds the sales

    def over(self, earlier: "Choices") -> "Choices":
        return earlier.model_copy(update=self.model_dump(exclude_none=True))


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
