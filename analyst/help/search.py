"""Find the passages that answer a question: BM25 with stemming, from SQLite's full-text search."""

import math
import re
import sqlite3
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

import yaml

from analyst.help.docs import Passage, passages

FOUND = 4
MAX_WORDS = 60
NEAR_COVERAGE, SURE_COVERAGE = 0.25, 0.5  # the share of a question's words, weighted by rarity, that a passage holds
SYNONYM_WEIGHT, PAIR_WEIGHT = 0.7, 0.5
COMMON_PAGE, COMMON_WEIGHT = "common-questions", 4  # or long pages of reference would outscore its short answers
_RANKED = "SELECT rowid, -bm25(passages, 1.5, 3.0, 1.0) FROM passages WHERE passages MATCH ?"


@dataclass(frozen=True)
class Found:
    passages: list[Passage]  # the best first
    is_sure: bool = True  # otherwise they are near misses: none holds enough of the question


class Index:
    def __init__(self) -> None:
        words = yaml.safe_load((files(__package__) / "words.yaml").read_bytes())
        self.ignored = set(words["ignored"].split())
        self.synonyms = [group.split(", ") for group in words["synonyms"]]
        self.passages = list(passages())
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        for table in ("passages USING fts5(page, heading, text", "synonyms USING fts5(words"):
            self._database.execute(f"CREATE VIRTUAL TABLE {table}, tokenize='porter unicode61')")
        rows = [(found.page.title, found.section.heading, _without_targets(found.text)) for found in self.passages]
        self._database.executemany("INSERT INTO passages VALUES (?, ?, ?)", rows)
        self._database.executemany("INSERT INTO synonyms VALUES (?)", [[group] for group in words["synonyms"]])

    def words(self, question: str) -> list[str]:
        """Those that say what it is about."""
        return [word for word in dict.fromkeys(_split(question)) if word not in self.ignored and len(word) > 1]

    def search(self, question: str) -> Found:
        words = self.words(question) or _split(question)
        matches = [self._matches(word) for word in words]
        rarities = [math.log(1 + len(self.passages) / max(len(match), 1)) for match in matches]
        scores: dict[int, float] = defaultdict(float)
        coverage: dict[int, float] = defaultdict(float)
        for match, rarity in zip(matches, rarities, strict=True):
            for row, score in match.items():
                scores[row] += score
                coverage[row] += rarity / sum(rarities)
        for first, second in pairwise(words):  # words close together say more than each alone
            for row, score in self._select(_RANKED, f'NEAR("{first}" "{second}", 2)'):
                scores[row] += PAIR_WEIGHT * score
        for row, likeness in self._common_questions(question, words).items():
            scores[row] *= 1 + COMMON_WEIGHT * likeness**3
        ranked = sorted(scores, key=lambda row: -scores[row] * coverage[row])[:FOUND]
        near = [row for row in ranked if coverage[row] >= NEAR_COVERAGE]
        return Found([self.passages[row - 1] for row in near], any(coverage[row] > SURE_COVERAGE for row in near))

    def _common_questions(self, question: str, words: list[str]) -> dict[int, float]:
        """Those whose heading holds most of `words`, with how much of the whole question it holds, small words too."""
        asked = {word: self._matches(word, "heading: ").keys() for word in _split(question)}
        held = Counter(row for rows in asked.values() for row in rows)
        common = (row for row in held if self.passages[row - 1].page.name == COMMON_PAGE)
        alike = (row for row in common if 2 * sum(row in asked[word] for word in words) > len(words))
        return {row: held[row] / len(asked) for row in alike}

    def _matches(self, word: str, column: str = "") -> dict[int, float]:
        """Each passage's score for a word, or failing that for its best synonym."""
        groups = self._select("SELECT rowid FROM synonyms WHERE synonyms MATCH ?", f'"{word}"')
        weights = {other: SYNONYM_WEIGHT for (row,) in groups for other in self.synonyms[row - 1]}
        found: dict[int, float] = {}
        for wording, weight in (weights | {word: 1.0}).items():
            for row, score in self._select(_RANKED, f'{column}"{wording}"'):
                found[row] = max(found.get(row, 0), score * weight)
        return found

    def _select(self, query: str, match: str) -> list[Any]:
        with self._lock:
            return self._database.execute(query, [match]).fetchall()


@cache
def index() -> Index:
    return Index()


def _split(question: str) -> list[str]:
    """Letters and digits only, so that nothing in a question is search syntax."""
    return re.findall(r"[^\W_]+", question.lower())[:MAX_WORDS]


def _without_targets(markdown: str) -> str:
    return re.sub(r"\]\([^)]*\)", "]", markdown)
