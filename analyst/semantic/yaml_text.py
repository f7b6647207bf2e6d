"""Read YAML that a user wrote. A few lines of it can stand for gigabytes, or nest until the parser's stack ends."""

import re

import yaml

MAX_DEPTH = 30
MAX_EXPANDED = 1_000_000  # characters, with each alias written out
_ENDLESS_NUMBER = re.compile(r"[-+]?\d[\w:.]{200,}")  # the time to convert one grows with the square of its length


def read_yaml(text: str | bytes) -> object:
    """Raises ValueError, with the cause."""
    try:
        _check_size(text)
        return yaml.load(text, yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise ValueError(error) from None
    except (AttributeError, LookupError, TypeError):  # PyYAML's own, on such as `!!bool maybe`
        raise ValueError("a value does not fit its !! tag") from None


def _check_size(text: str | bytes) -> None:
    size = 0
    anchored: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            anchored[event.anchor] = MAX_EXPANDED  # until it ends, an alias to it would never end
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            anchored[anchor] = size - start
        elif isinstance(event, yaml.AliasEvent):
            size += anchored.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            if _ENDLESS_NUMBER.fullmatch(event.value):
                raise ValueError("it holds a number that is too long")
            anchored[event.anchor] = len(event.value) + 1
            size += len(event.value) + 1
        if len(opened) > MAX_DEPTH:
            raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
        if size > MAX_EXPANDED:
            raise ValueError("its aliases repeat too much")
