"""A query's rows: those that have data, the gaps that are filled, and what its stages keep."""

from tests.language.naive import figures, reading
from tests.language.naive.cells import ANY_ROWS, ROWS, SPANS, Level, conjuncts
from tests.language.naive.days import ALL, GRAINS, Days
from tests.language.naive.tree import AMONG_ROWS, PERIODS, Query, key_name, walk

MAX_FILLED_SERIES = 12
CYCLES = ("weekday", "month_of_year")
DIMENSIONS = ("region", "channel", "category", "product", "customer")
GOODS = {"product", "category"}
# The dimensions that say which of a dimension's members are meant by `every`.
KIN = {"product": GOODS, "category": GOODS, "customer": {"customer", "region", "channel", "order"}}


def bare(key):
    return key[1] if key[0] == "every" else key


def measures_of(query):
    compared = (column for column in query.columns if figures.can_be_compared(column))
    found = [*query.columns, *(("change", column, shift) for column in compared for shift in query.against)]
    for kind, *parts in query.then:
        found += _tested(parts[0]) if kind == "keep" else [parts[0] if kind == "sort" else parts[1]]
    return found


def _tested(test):
    kind, *parts = test
    if kind in ("and", "or", "not"):
        return [measure for part in parts for measure in _tested(part)]
    return parts[:1] if kind == "falls in" else [part for part in parts if not isinstance(part, (int, float))]


def dated_tables(query):
    tables = (table for measure in measures_of(query) for table in figures.tables_in(measure))
    return [table for table in dict.fromkeys(tables) if table != "catalogue"]


def level_of(query, around, is_shown=False):
    around = around.during(PERIODS[query.period], query) if query.period else around
    keys = [key for key in map(bare, query.by) if key not in around.keys]
    return Level(query, around.under(query.where), keys, is_shown)


def picked(query, around, is_shown=False):
    """The cells of a query's rows, after its stages."""
    level = level_of(query, around, is_shown)
    level.rows = list(_filled(level, {row for row, *_ in _placed(level)})) if query.by else [()]
    cells = [level.cell(row) for row in level.rows]
    for stage in query.then:
        cells = _after(stage, cells, is_shown)
    return cells


def _days(level):
    """A row for each day of the query that any of its tables covers."""
    spans = [SPANS[table] for table in dated_tables(level.query) or ["lines"]]
    reach = Days(min(span.first for span in spans), max(span.last for span in spans))
    return [{"day": day} for day in level.around.days(reach).cut_to(reach).each()]


def _keeps_blanks(level):
    return level.is_shown and not (level.query.then or any(column[0] in AMONG_ROWS for column in level.query.columns))


def _parts_that_make_rows(level, cell):
    tables = dated_tables(level.query)
    parts = (part for measure in measures_of(level.query) for part in figures.parts_of(measure, cell))
    found = [(what, at) for what, at, makes_rows in parts if makes_rows and not (tables and what == "catalogue")]
    return found or [(ANY_ROWS.get(tables[0], tables[0]) if tables else "lines", cell)]


def _placed(level):
    """Each row of the data that a figure reads, after the row of the result that it is in, and before its days."""
    unwanted = {reading.LEFT_OUT} if _keeps_blanks(level) else {reading.LEFT_OUT, None}
    repeated = [key for key in map(bare, level.query.by) if key in DIMENSIONS and key not in level.keys]
    days = _days(level) if any(key in GRAINS for key in level.keys) else [None]
    periods = {
        tuple(reading.member_of(day, key) if key in GRAINS else reading.ANY for key in level.keys) for day in days
    }
    for period in periods:
        cell = level.cell(tuple(zip(level.keys, period, strict=True)))
        for what, at in _parts_that_make_rows(level, cell):
            if isinstance(what, Query):
                found = [rest for _, *rest in _placed(level_of(what, at))]
            else:
                found = [(data, reading.at(at, what).days(SPANS[what])) for data in reading.read(what, at)]
            for data, stretch in found:
                row = tuple(
                    (k, one if k in GRAINS else reading.place_of(data, k, level, stretch)) for k, one in cell.row
                )
                members = (*(member for _, member in row), *(reading.member_of(data, key) for key in repeated))
                if not any(member in unwanted for member in members):
                    yield row, data, stretch


def _filled(level, rows):
    query, some = level.query, level.cell(tuple((key, ALL if key in GRAINS else reading.ANY) for key in level.keys))
    inner = [level_of(what, at) for what, at in _parts_that_make_rows(level, some) if isinstance(what, Query)]
    for source in (*inner, level):
        for dimension in (key[1] for key in source.query.by if key[0] == "every" and key[1] not in GRAINS):
            rows = _with_members(level, rows, dimension, source)
    is_asked = any(key[0] == "every" and key[1] in GRAINS for key in query.by)
    if not (is_asked or _shows_gaps(level, rows)):
        return rows
    filled = _with_periods(level, rows)
    return filled if is_asked or query.then or _series(filled - rows) & _series(rows) else rows


def _series(rows):
    return {tuple(pair for pair in row if pair[0] not in GRAINS) for row in rows}


def _shows_gaps(level, rows):
    query = level.query
    if not (level.is_shown and any(key in GRAINS for key in level.keys)):
        return False
    skips_days = "day" in level.keys and "weekday" in walk(query)
    if query.then:
        return len(level.keys) == 1 and all(stage[0] == "keep" for stage in query.then)
    return 0 < len(_series(rows)) <= MAX_FILLED_SERIES and "stock" not in walk(query) and not skips_days


def _crossed(level, rows, keys, universe):
    """With each of `universe`, for each combination of the other keys. Also gives the rows of each combination."""
    groups = {} if any(key not in keys for key in level.keys) else {(): []}
    for row in rows:
        groups.setdefault(tuple(pair for pair in row if pair[0] not in keys), []).append(row)
    for group, held in groups.items():
        for members in universe:
            found = dict(group) | {key: reading.member_of(members, key) for key in keys}
            yield tuple((key, found[key]) for key in level.keys), held


def passing(rows, cell, dimensions):
    """Those that pass the cell's conditions and have its members, as far as these are about `dimensions`."""
    tests = [(part, period) for whole, period in cell.where for part in conjuncts(whole) if is_about(part, dimensions)]
    pinned = [
        (key, member) for key, member, *_ in (*cell.outer, *cell.row) if key in dimensions and member != reading.ANY
    ]
    rows = (row for row in rows if all(reading.passes(row, *test, ALL) for test in tests))
    return [row for row in rows if all(key in GRAINS or reading.member_of(row, key) == one for key, one in pinned)]


def is_about(condition, dimensions):
    kind, subject, *_ = condition
    if kind in ("and", "or", "not"):
        return all(is_about(part, dimensions) for part in condition[1:])
    if kind in ("new", "has", "has during"):
        return False
    return ("date" if kind == "date in" else "product" if subject == "list_price" else subject) in dimensions


def _with_members(level, rows, dimension, source):
    table = "catalogue" if dimension in GOODS else next(iter(dated_tables(source.query)), "lines")
    kin = {
        name
        for name in KIN.get(dimension, {dimension})
        if name in ROWS[table][0] or (name, table) == ("order", "lines")
    }
    keys = [key for key in level.keys if key in kin]
    needed = [dimension, *(() if _keeps_blanks(level) else keys)]
    members = [
        row for row in passing(ROWS[table], source.around, kin) if all(reading.member_of(row, key) for key in needed)
    ]
    return rows | {row for row, _ in _crossed(level, rows, keys, members)} if keys else rows


def _with_periods(level, rows):
    """In the table that is shown, a member's series starts with its first rows."""
    keys = [key for key in level.keys if key in (*GRAINS, *CYCLES)]
    days = passing(_days(level), level.around, {"date", *GRAINS, *CYCLES})
    days = {tuple(reading.member_of(day, key) for key in keys): day for day in days}.values()
    finest = min((key for key in keys if key in GRAINS), key=GRAINS.index, default=None)
    starts_with_data = level.is_shown and (keys != level.keys or level.around.whole == ALL)
    return rows | {
        row
        for row, held in _crossed(level, rows, keys, days)
        if not starts_with_data or any(dict(one)[finest] <= dict(row)[finest] for one in held)
    }


def _after(stage, cells, is_shown):
    if stage[0] == "keep":
        return [cell for cell in cells if _holds(stage[1], cell)]
    if stage[0] == "sort":
        return ranked(cells, stage[1], stage[2] == "descending", with_blanks=True)
    kind, size, measure, (_, *within) = stage
    in_order, kept = ranked(cells, measure, kind != "bottom", is_shown and "%" not in kind), []
    for group in {tuple(part(cell.row, within)): None for cell in in_order}:
        peers = [cell for cell in in_order if tuple(part(cell.row, within)) == group]
        if kind == "top % of":
            values = [figures.figure(measure, peer) for peer in peers]
            shares = [figures.arithmetic(sum(values[:place]), "percent", sum(values)) for place in range(len(peers))]
            kept += [
                peer
                for peer, share in zip(peers, shares, strict=True)
                if share is not None and reading.near(share) < size
            ]
        else:
            kept += [
                peer for place, peer in enumerate(peers) if place < (len(peers) * size / 100 if "%" in kind else size)
            ]
    return kept


def _holds(test, cell):
    match test:
        case ("and" | "or" as link, *parts):
            return (all if link == "and" else any)(_holds(part, cell) for part in parts)
        case ("not", inner):
            return not _holds(inner, cell)
        case ("falls in", measure, period):
            return (day := figures.figure(measure, cell)) is not None and PERIODS[period].holds(day)
    left, right = (reading.near(figures.figure(side, cell)) for side in test[1:])
    return left is not None and right is not None and reading.SIGNS[test[0]](left, right)


def part(row, names):
    return [member for key, member in row if key_name(key) in names]


def ranked(cells, measure, is_descending, with_blanks=False):
    """Ties go by name, and blank figures come last."""
    by_name = sorted(cells, key=lambda cell: [member for _, member in cell.row])
    values = {cell: reading.near(figures.figure(measure, cell)) for cell in by_name}
    present = sorted((cell for cell in by_name if values[cell] is not None), key=values.get, reverse=is_descending)
    return present + [cell for cell in by_name if with_blanks and values[cell] is None]
