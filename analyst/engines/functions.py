"""Which functions free SQL may call: those that sqlglot knows, and a list of others that only compute.

Anything else is turned away, so a function that a new release or a warehouse's owner adds is never run unseen.
"""

import re

from sqlglot import Dialect, exp

from analyst.errors import BadCall, Refused, nearest

_REACH = re.compile(
    r"(read|write|pg|lo|duckdb|pragma|parquet|sniff|sqlite|postgres|mysql|http|ai|ml|st|inet|txid|enable|disable)_.*"
    r"|current_(?!date|time|local).*|.*_(scan|file|sql|plan|secret|config|to_xml|to_xmlschema)|dblink.*|(ts_)?stat"
    r"|getenv|getvariable|glob|query|query_table|(force_)?checkpoint|nextval|next_value_for|setval|setseed|sleep.*"
    r"|session_user|ts_rewrite|table"
)
_FAMILIES = re.compile(r"(list|array|map|struct|regexp|regr|approx|bitwise|url_extract|jsonb?)_\w+|to_[a-z]+s")
_OTHERS = frozenset(
    """
    add age ago arbitrary arg_max_nulls_last arg_min_nulls_last bar base64 bin bit_count btrim century count_star
    damerau_levenshtein date_part date_sub datepart datesub day_of_week days_in_month decade divide dow doy element_at
    entropy epoch_ns epoch_us equi_width_bins even every favg fdiv fill fmod format_datetime from_iso8601_date fsum
    gamma gcd generate_subscripts geomean geometric_mean get_current_timestamp hamming hash histogram histogram_exact
    isfinite isoyear jaccard jaro_similarity julian justify_days kahan_sum kurtosis_pop lcm lgamma mad make_date mean
    microsecond millennium millisecond multiply nfc_normalize now num_nonnulls num_nulls octet_length ord prefix
    product rank_dense reservoir_quantile round_even roundbankers row row_to_json sem signbit strip_accents strlen
    subtract suffix sumkahan timezone to_date try_strptime wavg weighted_avg yearweek
    """.split()  # noqa: SIM905
)


def is_reach(name: str) -> bool:
    return bool(_REACH.fullmatch(name.lower()))


def reach_refused(name: str) -> Refused:
    return Refused(
        f"{name} is not allowed: SQL cannot reach files, the network, extensions or settings.",
        "Select from the data set's tables.",
    )


def check_function(function: exp.Func, dialect: str) -> None:
    is_unknown = isinstance(function, (exp.Anonymous, exp.AnonymousAggFunc))
    name = (function.name if is_unknown else function.sql_name()).lower()
    if is_reach(name):
        raise reach_refused(name)
    # In DuckDB x.f() is f(x). In a warehouse it is some schema's own function, which could do anything.
    if dialect != "duckdb" and isinstance(function.parent, exp.Dot) and function.arg_key == "expression":
        raise reach_refused(function.parent.sql(dialect).partition("(")[0])
    if is_unknown and name not in _OTHERS and not _FAMILIES.fullmatch(name):
        parser = Dialect.get_or_raise(dialect).parser_class
        known = {*_OTHERS, *map(str.lower, (*parser.FUNCTIONS, *parser.FUNCTION_PARSERS))}
        if name not in known:  # sqlglot leaves even a function that it knows unread in x.f()
            close = ", ".join(nearest(name, sorted(other for other in known if not is_reach(other))))
            raise BadCall(f"There is no function called {name} that SQL may use.", f"The nearest are {close}.")
