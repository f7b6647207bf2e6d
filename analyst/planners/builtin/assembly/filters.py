"""Turn members into filters."""

from analyst.answers.reading import members_text
from analyst.language.phrases import dimension_label
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.planners.builtin.words.members import Choice, member_index
from analyst.semantic.query import WEEKDAY, Filter, merged

OTHER_READING = 5  # a list this many times longer holds other things of the same name, not the same thing again


def choose_members(draft: Draft) -> None:
    """Leave each member span with one Filter as its value."""
    sentence = draft.sentence
    spans = sentence.every("member")
    choices = {span: _possible(span, draft) for span in spans}
    excluded = _excluded(spans, draft)
    for span in spans:
        choice = min(choices[span], key=lambda choice: _unlikeliness(choice, choices, draft))
        _note(span, choice, choices[span], draft)
        span.value = Filter(choice.dimension, choice.members, span in excluded)


def read_filters(draft: Draft) -> None:
    spans = _without_rivals(draft.sentence.take("member"), draft)
    for span in spans:
        _require_one_kind(span, draft)
    filters = merged([span.value for span in spans])
    added = [item for item in filters if not (_is_let_back_in(item, draft) or _is_replaced(item, filters, draft))]
    draft.set(filters=merged([*_kept(filters, draft), *added]))
    if not draft.sentence.take("total", "together") and (draft.is_query or draft.tool == "forecast"):
        for item in draft.query.filters:
            if not item.exclude and len(item.members) > 1:
                _side_by_side(item.dimension, spans, draft)


def _side_by_side(dimension: str, spans: list[Span], draft: Draft) -> None:
    """Several members of one dimension get a row each, unless the question splits by something else."""
    sentence, query = draft.sentence, draft.query
    is_each = sentence.links[-1:] == ["each"] or (
        "each" in sentence.links[-3:] and not sentence.has("dimension", "unit")
    )
    is_added = draft.is_follow_up and bool(sentence.every("again", "add"))
    is_apart = is_each or is_added or sentence.has("versus", "more")
    named = sum(span.dimension == dimension for span in spans)
    if named == 1 and sentence.has("more") and dimension == WEEKDAY:
        return  # "more at weekends" does not set Saturday against Sunday
    is_list = named > 1 or (named and is_apart and not sentence.has("period", "earlier"))
    has_rows = query.splits or (query.grain and sentence.has("rank"))
    if is_list and (not has_rows or (is_apart and not sentence.has("rank"))):
        draft.set(splits=tuple(dict.fromkeys((*query.splits, dimension))))
        if len(sentence.every("period")) < 2 and not sentence.has("earlier"):
            sentence.take("versus")


def _possible(span: Span, draft: Draft) -> list[Choice]:
    return [choice for choice in span.value if draft.is_in(choice.dimension, draft.fact)] or list(span.value)


def _unlikeliness(choice: Choice, choices: dict[Span, list[Choice]], draft: Draft) -> tuple[int, ...]:
    """The dimension that most members share, then one in use, then the country, then the shortest list."""
    index = member_index(draft.dataset)
    shared = sum(any(other.dimension == choice.dimension for other in options) for options in choices.values())
    in_use = {*draft.query.splits, *(item.dimension for item in draft.query.filters)}
    in_use |= {span.value for span in draft.sentence.every("dimension")}
    is_used = choice.dimension in in_use and not choice.is_partial and index.is_familiar(choice)
    is_country = choice.dimension == draft.role("country") and not choice.is_partial
    return -shared, -is_used, -is_country, index.sizes[choice.dimension]


def _note(span: Span, choice: Choice, options: list[Choice], draft: Draft) -> None:
    model, sizes = draft.model, member_index(draft.dataset).sizes
    label = dimension_label(choice.dimension, model)
    others = [c.dimension for c in options if not c.is_partial and c.dimension != draft.role("customer")]
    others = [name for name in others if sizes[name] > OTHER_READING * sizes[choice.dimension]]
    if choice.is_partial:
        draft.notes.append(f"“{span.text}” is read as {members_text(Filter(choice.dimension, choice.members), model)}.")
    elif others and not draft.is_goods(choice.dimension):
        draft.notes.append(f"“{span.text}” is read as the {label}, not the {dimension_label(others[0], model)}.")


def _excluded(spans: list[Span], draft: Draft) -> set[Span]:
    """ "Excluding" reaches to the end of the list that follows it."""
    sentence = draft.sentence
    found = {span for span in spans if _is_left_out_too(span, draft)}
    for word in sentence.free("exclude"):
        first = sentence.next(word, "verb")
        if (first.kind != "member" and word.word.endswith(("ed", " out"))) or word.says("out", "aside"):
            first = _list_start(sentence.previous(word), sentence)
        if first.kind != "member":
            continue
        sentence.use(word)
        found.add(last := first)
        while (following := sentence.next(last)).kind == "member":
            is_kin = draft.root(following.dimension) == draft.root(first.dimension)
            is_kin = is_kin and not (word.says("not") and _is_kept_now(first, draft))  # "not France, Germany"
            if not following.before and not word.word.startswith(("non", "ex-")) and word.word != "ex":
                raise NotUnderstood(f"I could not tell how much of “{last.text} {following.text}” to leave out.")
            if not (following.follows("and", "or") or (following.before == ("comma",) and is_kin)):
                break
            found.add(last := following)
    return found


def _is_left_out_too(span: Span, draft: Draft) -> bool:
    """After "excluding Canada", "and France too" cannot add what is there already."""
    names = {name for choice in span.value for name in choice.members}
    dimensions = {choice.dimension for choice in span.value}
    earlier = [item for item in draft.query.filters if item.dimension in dimensions]
    are_others_out = bool(earlier) and all(item.exclude and names.isdisjoint(item.members) for item in earlier)
    is_further = span.follows("or") or (span.follows("and") and not dimensions.isdisjoint(draft.query.splits))
    is_bare = draft.sentence.small_words <= {"and", "or"}  # unlike "and in France?" and "show France too"
    return are_others_out and is_bare and (is_further or draft.sentence.says("too", "also", "as well"))


def _is_kept_now(span: Span, draft: Draft) -> bool:
    kept = {name for item in draft.query.filters if not item.exclude for name in item.members}
    return any(not kept.isdisjoint(choice.members) for choice in span.value)


def _list_start(span: Span, sentence: Sentence) -> Span:
    while span.kind == sentence.previous(span).kind == "member" and span.follows("and", "or"):
        span = sentence.previous(span)
    return span


def _without_rivals(spans: list[Span], draft: Draft) -> list[Span]:
    """Neither "bikes versus helmets" nor "weekdays versus weekends" is one split, so each side gets its own call."""
    sentence = draft.sentence
    for word in sentence.free("versus")[-1:]:
        pair = (sentence.previous(word, "metric"), sentence.next(word))
        if not all(span in spans and not span.value.exclude for span in pair) or not draft.is_query:
            continue
        one, other = (span.dimension for span in pair)
        is_alone = not any(draft.root(span.dimension) == draft.root(one) for span in spans if span not in pair)
        are_runs = one == other == WEEKDAY and all(len(span.value.members) > 1 for span in pair)
        are_levels = one != other and draft.root(one) == draft.root(other)
        if (are_runs or are_levels) and is_alone and not draft.is_follow_up:
            sentence.take("versus")
            draft.rivals = tuple(span.value for span in pair)
            return [span for span in spans if span not in pair]
    return spans


def _require_one_kind(span: Span, draft: Draft) -> None:
    """Filters narrow one another, so they cannot say "bikes and helmets" of a category and a subcategory."""
    sentence, dimension = draft.sentence, span.dimension
    earlier = sentence.previous(span, "versus", "exclude", "metric", "verb", "count", "amount", "total")
    is_against = sentence.previous(span).kind == "versus"
    noun = sentence.previous(span, "versus", "exclude", "metric", "verb", "more", "pronoun", "total")
    is_beside = is_against or (span.before == ("and",) and noun is sentence.previous(span))
    if is_beside and noun.is_a("dimension", dimension):
        raise NotUnderstood(f"I could not tell what to set against “{span.text}”.")
    if earlier.kind != "member" or earlier.dimension == dimension or earlier.value.exclude or span.value.exclude:
        return
    is_kin = draft.root(earlier.dimension) == draft.root(dimension)
    is_added = any(step.follows("and") for step in sentence.steps(earlier, span))
    is_added = is_added or (span.before == ("comma",) and draft.is_goods(dimension))
    if is_against or span.follows("or") or (is_kin and is_added):
        raise _unlike(earlier.text, span.text)


def _unlike(one: str, other: str) -> NotUnderstood:
    return NotUnderstood(f"“{one}” and “{other}” are different kinds of thing.", "Ask about each in turn.")


def _is_let_back_in(item: Filter, draft: Draft) -> bool:
    """After "without bikes", "include bikes" only undoes that."""
    left_out = (old for old in draft.query.filters if old.exclude and old.dimension == item.dimension)
    was_left_out = not item.exclude and any({*item.members} <= {*old.members} for old in left_out)
    return was_left_out and ("with" in draft.sentence.links or bool(draft.sentence.every("again", "add")))


def _is_replaced(item: Filter, new: tuple[Filter, ...], draft: Draft) -> bool:
    """In "not France, Germany" there is no need to leave France out."""
    has_successor = any(other.dimension == item.dimension and not other.exclude for other in new)
    return item.exclude and has_successor and Filter(item.dimension, item.members) in draft.query.filters


def _kept(new: tuple[Filter, ...], draft: Draft) -> list[Filter]:
    """A follow-up's member takes the place of any in its hierarchy, unless it is added or compared."""
    sentence = draft.sentence
    is_added = (
        sentence.has("versus")
        or sentence.every("again", "add")
        or any(span.before[-1:] == ("with",) for span in sentence.every("member"))
    )
    kept = []
    for old in draft.query.filters:
        rivals = [item for item in new if not item.exclude and draft.root(item.dimension) == draft.root(old.dimension)]
        if old.exclude:
            if members := tuple(name for name in old.members if not any(name in item.members for item in rivals)):
                kept.append(Filter(old.dimension, members, exclude=True))
        elif not rivals or (is_added and rivals[0].dimension == old.dimension):
            left_out = {name for item in new if item.exclude for name in item.members}
            if members := tuple(name for name in old.members if name not in left_out):
                kept.append(Filter(old.dimension, members))
        elif is_added:
            raise _unlike(old.members[0], rivals[0].members[0])
    return kept
