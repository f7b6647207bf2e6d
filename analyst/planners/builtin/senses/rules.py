"""The rules that settle a word's sense, in the order in which they run, each with the kind of span that it looks at."""

from collections.abc import Callable

from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.senses import comparisons, measures, nouns, operators, rates
from analyst.planners.builtin.sentence import Span

RULES: tuple[tuple[str, Callable[[Span, Draft], None]], ...] = (
    ("metric", measures.basis),
    ("member", operators.none_of),
    ("dimension", operators.none_of),
    ("again", operators.replaced),
    ("exclude", operators.replaced),
    ("exclude", operators.negation),
    ("unit", operators.silence),
    ("more", comparisons.more_than),
    ("more", comparisons.superlative),
    ("comparator", comparisons.own_period),
    ("earlier", comparisons.as_long_before),
    ("metric", measures.head_count),
    ("value", measures.head_count),
    ("metric", measures.joiners),
    ("move", measures.gained),
    ("again", measures.gained),
    ("unknown", measures.sort_of),
    ("sort", measures.sort_of),
    ("number", nouns.all_of),
    ("unit", nouns.day_of_week),
    ("dimension", nouns.working_days),
    ("metric", measures.duration),
    ("versus", comparisons.outdoing),
    ("comparator", comparisons.peers),
    ("comparator", comparisons.comparator),
    ("tool", operators.slipped),
    ("move", measures.moved_goods),
    ("versus", operators.behind),
    ("unknown", operators.elliptical),
    ("member", operators.but),
    ("metric", measures.verb),
    ("metric", measures.compound),
    ("metric", measures.on_sales),
    ("metric", measures.placed),
    ("dimension", nouns.whereabouts),
    ("tool", operators.cause),
    ("verb", measures.selling_price),
    ("share", operators.amount),
    ("dimension", nouns.attribute),
    ("dimension", nouns.qualifier),
    ("share", rates.percentage),
    ("ratio", rates.percentage),
    ("metric", rates.counted_part),
    ("lose", operators.losing),
    ("dimension", nouns.items),
    ("member", rates.per_item),
    ("metric", rates.ratio),
    ("dimension", rates.ratio),
    ("seller", nouns.seller),
    ("dimension", nouns.adjective),
    ("metric", measures.orders),
    ("dimension", nouns.split_or_not),
)


def settle_words(draft: Draft) -> None:
    for kind, rule in RULES:
        for span in draft.sentence.every(kind):
            if span in draft.sentence.spans:  # an earlier span's rule may have taken it
                rule(span, draft)
