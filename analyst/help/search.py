"""Find the passages that answer a question: BM25 with stemming, from SQLite's full-text search."""

import math
import re
import sqlite3
import threading
from collections import Counter
from functools import cache
from importlib.resources import files

import yaml

from analyst.help.docs import Passage, passages

FOUND = 3
MAX_WORDS = 30
LEAST_COVERAGE = 0.5  # of a question's words, weighted by their rarity, that a passage must hold
SYNONYM_WEIGHT = 0.7
_RANKED = "SELECT rowid, -bm25(passages, 1.5, 3.0, 1.0) FROM passages WHERE passages MATCH ?"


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
        found = dict.fromkeys(re.findall(r"[^\W_]+", question.lower()))
        return [word for word in found if word not in self.ignored and len(word) > 1][:MAX_WORDS]

    def search(self, question: str) -> list[Passage]:
        """The best first. Empty if no passage holds enough of the question."""
        matches = [self._matches(word) for word in self.words(question)]
        rarities = [math.log(1 + len(self.passages) / max(len(match), 2)) for match in matches]
        scores: dict[int, float] = Counter()
        coverage: dict[int, float] = Counter()
        for match, rarity in zip(matches, rarities, strict=True):
            for row, score in match.items():
                scores[row] += score
                coverage[row] += rarity / sum(rarities)
        if max(coverage.values(), default=0) < LEAST_COVERAGE:
            return []
        ranked = sorted(scores, key=lambda row: -scores[row] * coverage[row])[:FOUND]
        return [self.passages[row - 1] for row in ranked if coverage[row] >= LEAST_COVERAGE / 2]

    def _matches(self, word: str) -> dict[int, float]:
        """Each passage's score for a word, or failing that for its best synonym."""
        with self._lock:
            groups = self._database.execute("SELECT rowid FROM synonyms WHERE synonyms MATCH ?", [f'"{word}"'])
            weights = {other: SYNONYM_WEIGHT for (row,) in groups.fetchall() for other in self.synonyms[row - 1]}
            found: dict[int, float] = {}
            for wording, weight in (weights | {word: 1.0}).items():
                for row, score in self._database.execute(_RANKED, [f'"{wording}"']):
                    found[row] = max(found.get(row, 0), score * weight)
            return found


@cache
def index() -> Index:
    return Index()


def _without_targets(markdown: str) -> str:
    return re.sub(r"\]\([^)]*\)", "]", markdown)
