"""Every phrase that means something for one data set: the lexicon's, overlaid with the semantic model's."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from analyst.datasets.dataset import Dataset, per_dataset
from analyst.planners.builtin.sentence import Tag
from analyst.planners.builtin.words.lexicon import Key, key_of, keys_of, lexicon, phrases, stems
from analyst.semantic.model import Dimension, Metric, SemanticModel
from analyst.semantic.query import WEEKDAY
from analyst.tools.toolbox import tool_names


@dataclass(frozen=True)
class Vocabulary:
    general: dict[Key, Tag]
    own: dict[Key, Tag]  # the model's, which win
    twins: dict[Key, Tag]  # second meanings
    roles: dict[str, str]  # the model's metric or dimension for each role that it has
    words: frozenset[str]
    longest: int

    def get(self, key: Key) -> Tag | None:
        return self.own.get(key) or self.general.get(key)


@per_dataset
def vocabulary(dataset: Dataset) -> Vocabulary:
    model = dataset.model
    metrics, dimensions = _names(model.metrics), _names(model.dimensions)
    metric_roles = _roles(lexicon()["metrics"], model.metrics, metrics)
    dimension_roles = _roles(lexicon()["dimensions"], model.dimensions, dimensions)
    own = {
        **_tagged(_gaps(model)),
        **_tagged((words, Tag("fact", name)) for name, fact in model.facts.items() for words in fact.synonyms),
        **{key: Tag("metric", name) for key, name in metrics.items()},
        **{key: Tag("dimension", name) for key, name in dimensions.items()},
    }
    general = {
        **_english(),
        **_tagged(_topics(own)),
        **_tagged(_role_phrases("dimension", dimension_roles, own)),
        **_tagged(_role_phrases("metric", metric_roles, own)),
        **_tagged((words, Tag("tool", name)) for name in tool_names() for words in _tool_words(name, dataset)),
    }
    twins = {key: tag for key, tag in _english().items() if tag.kind == "verb"}
    words = frozenset(word for key in (*general, *own) for word in key)
    return Vocabulary(general, own, twins, metric_roles | dimension_roles, words, max(map(len, (*general, *own))))


@per_dataset
def may_hold(dataset: Dataset, topic: str) -> bool:
    """Whether a table's name, columns or description point to one of the lexicon's topics."""
    signs = lexicon()["topics"].get(topic, {}).get("held_as")
    if not signs or topic in dataset.model.lacks:
        return False
    names = [name for table, columns in dataset.engine.tables().items() for name in (table, *columns)]
    names += [table.description for table in dataset.model.raw_tables.values()]
    held = [f" {' '.join(key_of(re.sub('(?<=[a-z])(?=[A-Z])', ' ', name)))} " for name in names]
    return any(f" {' '.join(key_of(sign))} " in name for sign in phrases(signs) for name in held)


def is_as_written(words: Sequence[str], tag: Tag) -> bool:
    """A set phrase has no plural: "orders by" is not "order by"."""
    is_set = tag.kind in ("sort", "filler") or stems(words) in keys_of("literal")
    return len(words) == 1 or not is_set or " ".join(words).replace(" - ", " ") in _set_phrases()


@cache
def _set_phrases() -> frozenset[str]:
    lists = (*_fillers(), lexicon()["literal"], *lexicon()["words"]["sort"].values())
    return frozenset(phrase for entry in lists for phrase in phrases(entry))


def _fillers() -> list[str]:
    content = lexicon()
    return [
        *(content[name] for name in ("fillers", "habits", "winning", "joining")),
        *content["fillers_beside"].values(),
    ]


def _tagged(entries: Iterable[tuple[str, Tag]]) -> dict[Key, Tag]:
    return {key_of(phrase): tag for phrase, tag in entries}


@cache
def _english() -> dict[Key, Tag]:
    content = lexicon()
    lists = [(content[name], Tag("aside")) for name in ("occasions", "asides")]
    lists += [(entry, Tag("filler")) for entry in _fillers()]
    lists += [(entry, Tag("link", name)) for name, entry in content["links"].items()]
    lists += [(verb["words"], Tag("verb", name)) for name, verb in content["verbs"].items()]
    for kind, values in content["words"].items():
        lists += [
            (entry, Tag("dimension", WEEKDAY) if kind == WEEKDAY else Tag(kind, v)) for v, entry in values.items()
        ]
    return _tagged((phrase, tag) for entry, tag in lists for phrase in phrases(entry))


def _tool_words(name: str, dataset: Dataset) -> list[str]:
    tool = lexicon()["tools"].get(name)
    return phrases(tool["words"]) if tool and tool.get("side_table") in (None, *dataset.comparable) else []


def _names(parts: Mapping[str, Metric] | Mapping[str, Dimension]) -> dict[Key, str]:
    """A part's own name wins over another's synonym. A hidden part answers only to its synonyms."""
    shown = {name: part for name, part in parts.items() if not part.hidden}
    # "Product" for "product name", and "on-time" for "on-time %".
    short = {key[:-1]: name for name in shown if (key := key_of(name))[1:] and key[-1] == "name"}
    short |= {key[:-1]: name for name, part in shown.items() if (key := key_of(part.label))[2:] and key[-1] == "%"}
    synonyms = {key_of(words): name for name, part in parts.items() for words in part.synonyms}
    plurals = {key_of(part.plural): name for name, part in shown.items() if isinstance(part, Dimension) and part.plural}
    labels = {key_of(words): name for name, part in shown.items() for words in (name, part.label)}
    return {key: name for key, name in (short | synonyms | plurals | labels).items() if key}


def _roles(entry: Mapping[str, str], parts: Mapping[str, object], names: Mapping[Key, str]) -> dict[str, str]:
    found = {}
    for role, words in entry.items():
        called = (names[key] for phrase in phrases(words) if (key := key_of(phrase)) in names)
        if " " not in role and (name := role if role in parts else next(called, None)):
            found[role] = name
    return found


def _role_phrases(kind: str, roles: Mapping[str, str], own: Mapping[Key, Tag]) -> Iterable[tuple[str, Tag]]:
    for role, entry in lexicon()[f"{kind}s"].items():
        words = phrases(entry)
        names = [roles[part] for part in role.split() if part in roles]
        if tag := Tag(kind, " ".join(names)) if names else _lacking(kind, role, words, own):
            yield from ((phrase, tag) for phrase in words)


def _lacking(kind: str, role: str, words: list[str], own: Mapping[Key, Tag]) -> Tag | None:
    """A role that no part has is not in the data, unless a raw table or a part's name leaves a doubt."""
    keys = list(map(key_of, words))
    tables = (tag for key in keys if (tag := own.get(key[-1:])) and tag.kind == "subject")
    if kind == "dimension" and _model_words(own) & {key[0] for key in keys if len(key) == 1}:
        return None
    return next(tables, Tag("topic", (words[0], needed_for(role.split()[0], words[0]))))


def needed_for(role: str, label: str) -> str:
    return str(lexicon()["needs"].get(role, f"a column for {label}"))


def _model_words(own: Mapping[Key, Tag]) -> set[str]:
    return {word for key, tag in own.items() if tag.kind in ("metric", "dimension") for word in key}


def _gaps(model: SemanticModel) -> Iterable[tuple[str, Tag]]:
    for name, topic in model.lacks.items():
        yield from ((words, Tag("topic", (name, topic.needs))) for words in topic.words)
    for name, table in model.raw_tables.items():
        yield from ((words, Tag("subject", name)) for words in table.subjects)


def _topics(own: Mapping[Key, Tag]) -> Iterable[tuple[str, Tag]]:
    in_model = _model_words(own)
    for name, topic in lexicon()["topics"].items():
        words = phrases(topic["words"])
        if not any(key in own or set(key) <= in_model for key in map(key_of, words)):
            yield from ((phrase, Tag("topic", (name, topic["needs"]))) for phrase in words)
