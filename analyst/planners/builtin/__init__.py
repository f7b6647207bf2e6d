"""The built-in planner. Each stage is a package, and imports only those before it.

words       what is known: the lexicon, and the data set's own words and members
tagging     the question as tagged spans
clauses     which clauses ask something, and whether they follow on from the last answer
senses      what each span with two meanings means here
assembly    the tool call, with each span that went into it marked as used
account     whether every span was used and nothing asked is missing; if not, why, and the nearest reading
"""

from contextlib import suppress

from analyst.answers.answer import Finding
from analyst.answers.joining import joined
from analyst.datasets.binding import bind
from analyst.datasets.namesakes import Namesakes
from analyst.errors import Ambiguous, AnalystError, BadCall, Refused
from analyst.language.shapes import Shape
from analyst.planners.builtin.account.declining import declined
from analyst.planners.builtin.account.doubts import require_plain_logic
from analyst.planners.builtin.account.missing import require_in_data, require_known_places
from analyst.planners.builtin.account.omissions import require_nothing_omitted
from analyst.planners.builtin.assembly.plans import with_plans_read
from analyst.planners.builtin.assembly.routing import without_implied
from analyst.planners.builtin.assembly.steps import assemble
from analyst.planners.builtin.clauses.background import without_background
from analyst.planners.builtin.clauses.follow_ups import for_other_period, require_not_orphaned, start_draft
from analyst.planners.builtin.clauses.formulas import without_formulas
from analyst.planners.builtin.clauses.numbering import without_number
from analyst.planners.builtin.clauses.parts import parts_of
from analyst.planners.builtin.clauses.writes import edits_answer, write_request
from analyst.planners.builtin.definitions import asks_about_data, definition
from analyst.planners.builtin.draft import Draft
from analyst.planners.builtin.running import ANSWERS, noted, run
from analyst.planners.builtin.senses.rules import settle_words
from analyst.planners.builtin.sentence import NotUnderstood, Sentence, Span
from analyst.planners.builtin.tagging.tagger import tag
from analyst.tools.querying import lowered
from analyst.tools.toolbox import Toolbox, Turn

READ_ONLY = Refused(
    "I can't change the data: it is opened read-only.", "I can show you the figures that a change would touch."
)


def answer(question: str, toolbox: Toolbox, turn: Turn) -> Finding:
    question, label = without_number(question)
    write = write_request(question)
    if write == "certain" or (write and toolbox.state is None):
        return Finding.of_error(READ_ONLY)
    tagged = tag(without_formulas(question, toolbox.dataset), toolbox.dataset)
    spans, background = without_background(without_implied(with_plans_read(tagged, toolbox.dataset.model)))
    if any(span.is_a("greeting", "restart") for span in spans):
        toolbox.state, toolbox.has_declined = None, False
    state = toolbox.state
    findings: list[Finding] = []
    for part in parts_of(spans):
        findings.append(_answer_part(part, toolbox, turn, is_continued=bool(findings)))
        if findings[-1].status not in ANSWERS:
            toolbox.state, toolbox.has_declined = state, True
            return Finding.of_error(READ_ONLY) if write and not edits_answer(spans) else findings[-1]
    notes = [span.note for span in spans if span.note]
    notes += [f"“{clause}” is taken as background." for clause in background]
    notes += [f"“{label}” is taken as the question's number."] if label else []
    return noted(joined(findings), notes)


def _answer_part(spans: list[Span], toolbox: Toolbox, turn: Turn, is_continued: bool) -> Finding:
    sentence, dataset = Sentence(spans), toolbox.dataset
    try:
        require_in_data(sentence)
        if sentence.spans and all(span.is_a("greeting", "thanks") for span in sentence.spans):
            raise Ambiguous("You are welcome. What else would you like to know?")
        if asks_about_data(sentence):
            return toolbox.call("get_schema", {}, turn)
        if defined := definition(sentence, dataset):
            return defined
        if edited := for_other_period(sentence, toolbox.state):
            return toolbox.call(edited.tool, edited.arguments, turn)
        require_known_places(spans, dataset)
        if toolbox.state is None and toolbox.has_declined:
            require_not_orphaned(sentence)
        draft = start_draft(sentence, dataset, toolbox.state, is_continued)
    except AnalystError as error:
        return Finding.of_error(error)
    return _complete(draft) or run(draft, toolbox, turn)


def _complete(draft: Draft) -> Finding | None:
    """Make the draft ready to run, or return the finding that says why it cannot be."""
    try:
        settle_words(draft)
        assemble(draft)
        require_plain_logic(draft)
        require_nothing_omitted(draft)
        if draft.is_query and not draft.sentence.leftovers:
            with suppress(Namesakes):  # the call will ask, and offer each of them
                Shape(lowered(bind(draft.query, draft.dataset), draft.dataset), draft.model).check()
    except BadCall as error:
        return declined(draft, NotUnderstood(f"I could not turn that into a query. {error.message}"))
    except AnalystError as error:
        return declined(draft, error)
    return declined(draft, None) if draft.sentence.leftovers else None
