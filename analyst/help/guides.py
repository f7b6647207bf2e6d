"""What each screen is for, and what the tour says at each stop. The words are in guides.yaml."""

from functools import cache
from importlib.resources import files

import yaml
from pydantic import BaseModel


class Guide(BaseModel):
    """Each view's text is a list of sentences, which are also its captions."""

    docs: str  # a page's name, with or without a #section
    stakeholder: list[str]
    developer: list[str]


class Narration(BaseModel):
    questions: list[str]
    traps: str
    anomaly: str
    briefing: str


class Guides(BaseModel):
    screens: dict[str, Guide]
    tour: Narration
    help_examples: list[str]


@cache
def guides() -> Guides:
    return Guides.model_validate(yaml.safe_load((files(__package__) / "guides.yaml").read_bytes()))
