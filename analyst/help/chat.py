"""A conversation about the product. Its answers come from the docs, and it never sees the data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from analyst.help.docs import Passage
from analyst.help.guides import guides
from analyst.help.markup import plain
from analyst.help.search import Found, index
from analyst.llm import Models, NoModel
from analyst.llm.messages import Message

MAX_QUESTION_LENGTH = 500
EXCHANGES_KEPT = 30
NO_ANSWER = (
    "I found no answer to that in the docs. Try other words or, for a question about your figures, the Ask screen."
)
DECLINED = "NOT IN THE DOCS"
INSTRUCTIONS = (
    "You answer questions about Business Analyst, an app, from the numbered passages of its docs and nothing else. "
    "Write at most four short sentences of plain text, no links. After each fact put its passage's number, as [1]. "
    f"If the passages do not answer the question, reply only: {DECLINED}"
)
_THIS_SCREEN = re.compile(r"\bthis (?:page|screen|tab)\b", re.IGNORECASE)
_REFERS_BACK = re.compile(r"^\W*(?:and|what about|how about)\b|\b(?:it|that|them|those|one|more)\W*$", re.IGNORECASE)
_CITATION = re.compile(r" *[\[【](\d{1,3})(?:†[^\]】]*)?[\]】]")


@dataclass
class Exchange:
    question: str
    sources: list[Passage]
    text: str = ""  # plain; empty where the passages themselves are the answer
    by_model: bool = False
    note: str = ""  # why no model answered


@dataclass
class HelpChat:
    exchanges: list[Exchange] = field(default_factory=list)

    def ask(self, question: str, screen: str = "") -> Exchange:
        """Find the passages. `screen` is what "this page" means."""
        question = question.strip()[:MAX_QUESTION_LENGTH]
        found = self._search(question, screen)
        exchange = Exchange(question, found.passages, "" if found.is_sure else NO_ANSWER)
        self.exchanges = [*self.exchanges, exchange][-EXCHANGES_KEPT:]
        return exchange

    def write(self, models: Models) -> Iterator[str]:
        """Have a model answer the last question from its passages. Yields the whole text so far."""
        exchange, written = self.exchanges[-1], ""
        if not exchange.sources:
            return
        try:
            for piece in models.stream(self._messages()):
                written += piece
                if not DECLINED.startswith(written.strip(" \n.")):
                    yield _cleaned(written, len(exchange.sources))
        except NoModel as error:
            exchange.note = error.message
            return
        text = _cleaned(written, len(exchange.sources))
        if DECLINED in text:
            exchange.text, exchange.sources = NO_ANSWER, []
        elif _CITATION.search(text):
            exchange.text, exchange.by_model = text, True
        else:
            exchange.note = "The model's answer named no source, so it is not shown."

    def _search(self, question: str, screen: str) -> Found:
        words = index().words(_THIS_SCREEN.sub("", question))
        if _THIS_SCREEN.search(question) and screen and set(words) <= {"explain", "work", "show"}:
            return Found(_introduction(screen))
        question = _THIS_SCREEN.sub(screen, question)
        if self.exchanges and _REFERS_BACK.search(question) and len(words) < 3:
            found = index().search(f"{self.exchanges[-1].question} {question}")
            if found.is_sure:
                return found
        return index().search(question)

    def _messages(self) -> list[Message]:
        *earlier, last = self.exchanges
        passages = "\n\n".join(f"[{n}] {source.title}\n{source.text}" for n, source in enumerate(last.sources, 1))
        before = "".join(f"Earlier question: {exchange.question}\n" for exchange in earlier[-2:])
        asked = f"{passages}\n\n{before}Question: {last.question}"
        return [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": asked}]


def _introduction(screen: str) -> list[Passage]:
    page, _, anchor = guides().screens[screen].docs.partition("#")
    return [found for found in index().passages if found.page.name == page and anchor in ("", found.section.anchor)][:2]


def _cleaned(text: str, sources: int) -> str:
    """Plain text, citing only sources that exist. Citations are spaced, or two together would pass for a link.

    >>> _cleaned("See **Data**[1][2][7] or [here](https://example.com).", 2)
    'See Data [1] [2] or here.'
    """
    text = re.sub(r"\[(\d+(?:, ?\d+)+)\]", lambda listed: re.sub(r"\D*(\d+)", r"[\1]", listed[1]), text)
    return plain(_CITATION.sub(lambda cited: f" [{cited[1]}]" if 0 < int(cited[1]) <= sources else "", text))
