title: A ledger or P&L
row: an amount on one account
terms:
  # Its accounts are classed by their type where a column gives it, and otherwise by their codes and their names.
  type_column:
    - {label: ["(gl )?(account|acct) (type|class|category|group|classification)", "(p l |pl |pnl |statement |report )?(section|class|classification|group|category|type|heading|line)", "column \\d+"],
       members: &sales '(total |trading |operating |sales )?(revenues?|income|sales|turnover)'}
    - {label: ".*\\b(line|level|section|class|type|group|category|heading)\\b.*", members: *sales}
  is_typed: {of: type_column, members: '.*\b(cogs|cos|cost of \w+.*|direct ?costs?|expenses?|expenditure|overheads?|opex)\b.*'}
  typed: {of: type_column, given: is_typed}
  named: {label: ["(gl |ledger |nominal |distribution )?(account|acct)( name| desc| description| full name| title)? | line item | (gl|nominal|ledger) (name|description)", "(p l |pl |pnl )?(line|item|category|description|particulars|name|metric|measure)", "column \\d+"], check: "count(DISTINCT {it}) > 1 AND min({it}::text) IS DISTINCT FROM min({typed|NULL}::text) AND NOT bool_and(try_cast({it} AS int) IS NOT NULL)"}
  name: ["{named}", "{typed}"]
  code: [{label: "(gl |ledger |nominal )?(account|acct) (code|no|number|id) | (gl|nominal)( code| account)? | code | account | acct | n c"}]
  number: [{sql: "try_cast(regexp_extract({code}::text, '^\\d+') AS int)", check: "bool_or(regexp_matches({code}::text, '^\\d{3}'))"}, {sql: "try_cast(regexp_extract({name}, '^\\d+') AS int)", check: "bool_or(regexp_matches({name}, '^\\d{4}'))"}]

  subtotal: {of: name, members: &subtotal '\W*((sub-?)?total\b.* | (gross|net|operating)( operating| ordinary| other)? (profit|margin|income|loss|earnings|result).* | ebit(da)? | (profit|income|earnings) (before|after).* | .*%)'}
  t_subtotal: {of: typed, members: *subtotal}
  t_other_income: {of: typed, members: '.*\b(other ?(income|revenue)|non.?operating (income|revenue)|interest (income|earned|received)|finance income)\b.*'}
  t_other_cost: {of: typed, members: '.*\b(other ?expenses?|non.?operating (expenses?|costs?)|interest( expense| paid)?|finance costs?|(income|corporation|corporate) tax(es)?( expense)?)|tax(es|ation)?'}
  t_held: {of: typed, members: '.*\b(assets?|liabilit\w+|equity|bank|receivable|payable|capital|credit card|inventory|prepayments?|balance sheet|(deferred|unearned) \w+)\b.* | current | fixed | currliab'}
  t_cost: {of: typed, members: '.*\b(cogs|cos|cost of (goods|sales|revenue|services)|direct ?costs?|direct (labou?r|materials?|wages|expenses?))\b.*'}
  t_expense: {of: typed, members: '.*\b(expenses?|expenditure|overheads?|opex|costs?|depreciation|payroll|admin\w*|marketing|s[g&]+a|g&a|r&d|s&m)\b.*'}
  t_revenue: {of: typed, members: '.*\b(revenues?|income|sales|turnover)\b.*'}

  n_other_income: {of: name, members: '(.*\W)?(other income|interest (income|earned|received)|gain on .*|dividend income)'}
  n_other_cost: {of: name, members: '(.*\W)?(interest (expense|paid)|(income|corporation|corporate) tax(es)?( expense)?|loss on .*) | interest | tax(es|ation)?'}
  n_held:
    of: name
    members: >-
      .*\b(receivables?|payables?|debtors|creditors|checking|savings|(business |current )?bank account|petty cash|undeposited|prepaid|prepayments|accrued|accruals |
      deferred|unearned|accumulated|retained|equity|capital|drawings|loans?|inventory asset|liabilit\w+|control|(sales|input|output) tax|vat|gst)\b.* |
      (\d+\W+)?(cash.* | bank | inventory | stock | credit card | (office |computer )?equipment | fixed assets | vehicles)
  n_cost: {of: name, members: '.*\b(cogs|cost of (goods|sales|revenue|services)|direct (costs?|labou?r|materials?|wages))\b.* | (\d+\W+)?(purchases|(raw )?materials( purchased)?|ingredients|(food|beverage|drink|product|materials?) costs?)'}
  n_expense:
    of: name
    members: >-
      .*\b(expenses?|opex|overheads?|rent|salar\w+|wages|labou?r|payroll|utilities|marketing|advertising|insurance|depreciation|commissions?|travel|team|staff|costs?)\b.*
  n_revenue: {of: name, members: '.*\b(sales|revenues?|income|turnover|takings|fees earned)\b.* | (\d+\W+)?services'}
  contra: {of: name, members: '.*\b(returns?|refunds?|discounts?|allowances?|rebates?)\b.*'}
  n_plan: {of: name, members: '.*\b(budget|forecast|target|plan|units|quantity|headcount|customers|orders)\b.*'}
  sold_code: [{value: "median({number}) FILTER ({is_earned})"}, {given: is_coded, sql: "4000"}]
  is_coded: {given: [debit, credit], check: "sum({amount}) FILTER ({number} // 1000 = 4) > 0 AND sum({amount}) FILTER ({number} // 1000 IN (5, 6, 7)) < 0"}
  by_code:
    - check: "min({sold_code}) BETWEEN 4000 AND 4999 OR min({sold_code}) BETWEEN 40000 AND 49999"
      sql: "CASE left({number}::text, 1) WHEN '4' THEN 'Revenue' WHEN '5' THEN 'Cost of sales' ELSE if(left({number}::text, 1) < '4', 'Balance sheet', 'Operating expenses') END"
    - check: "min({sold_code}) BETWEEN 200 AND 299"
      sql: "CASE {number} // 100 WHEN 2 THEN 'Revenue' WHEN 3 THEN 'Cost of sales' WHEN 4 THEN 'Operating expenses' WHEN 5 THEN 'Other expenses' ELSE 'Balance sheet' END"
  is_earned: "{n_revenue} AND NOT ({n_cost|FALSE} OR {n_expense|FALSE} OR {n_held|FALSE} OR {subtotal|FALSE})"
  # An account whose name says nothing is revenue if it stands among the revenue, or is on its side.
  heading: {of: name, members: sales | revenues? | income | turnover, check: "abs(2 * sum({amount}) FILTER ({it}) - sum({amount}) FILTER ({is_earned})) < 0.01"}
  is_listed: {regular: name}
  costs_start: {value: "min(rowid) FILTER ({n_cost} OR {subtotal|FALSE})", check: "min(rowid) FILTER ({n_cost}) < coalesce(min(rowid) FILTER ({n_expense|FALSE} AND NOT {n_cost}), 1e18)"}
  early:
    - {given: is_listed, value: "list(DISTINCT {name}) FILTER (rowid < {costs_start})"}
    - {given: is_listed, value: "list(DISTINCT {name}) FILTER (rowid < (SELECT max(first) FROM (SELECT min(rowid) AS first FROM {rows} WHERE {is_earned} GROUP BY {name})))"}
  side: {value: "sign(sum({amount}) FILTER ({is_earned}))", check: "sum({amount}) FILTER ({is_earned}) * sum({amount}) FILTER ({n_cost|FALSE} OR {n_expense|FALSE}) < 0"}
  alongside: {value: "list(DISTINCT {name}) FILTER ({name} IN (SELECT {name} FROM {rows} GROUP BY 1 HAVING sign(sum({amount})) = {side}))"}
  lumped: {of: name, members: expenses? | costs?, check: "count(DISTINCT {name}) FILTER ({n_cost|FALSE} OR {n_expense}) = 1"}
  looks_earned: ["{name} IN {alongside}", {given: lumped}, "{name} IN {early}"]
  class:
    keep: Account class
    given: is_ledger
    sql: >-
      CASE WHEN {subtotal|FALSE} OR {t_subtotal|FALSE} THEN NULL WHEN {t_held|FALSE} THEN 'Balance sheet'
      WHEN {t_other_income|FALSE} THEN 'Other income' WHEN {t_other_cost|FALSE} THEN 'Other expenses'
      WHEN {t_cost|FALSE} THEN 'Cost of sales' WHEN {t_expense|FALSE} THEN 'Operating expenses' WHEN {t_revenue|FALSE} THEN 'Revenue'
      WHEN {n_plan|FALSE} OR {heading|FALSE} THEN NULL WHEN {n_other_income|FALSE} THEN 'Other income' WHEN {n_other_cost|FALSE} THEN 'Other expenses'
      WHEN {number|NULL} IS NOT NULL AND {by_code|NULL} IS NOT NULL THEN {by_code|NULL}
      WHEN {n_held|FALSE} THEN 'Balance sheet' WHEN {n_cost|FALSE} THEN 'Cost of sales' WHEN {n_expense|FALSE} THEN 'Operating expenses'
      WHEN ({n_revenue|FALSE} AND {typed|NULL} IS NULL) OR {contra|FALSE} OR {looks_earned|FALSE} THEN 'Revenue' ELSE 'Operating expenses' END
  revenue_accounts: {value: "list_sort(list(DISTINCT {name}) FILTER ({class} = 'Revenue'))[:8]"}
  is_accounts: [{label: "(gl |ledger |nominal |distribution )?(account|acct)( name| code| full name)? | line item | (gl|nominal) (name|code|description)"}, {title: p l | pnl | pl | profit | income statement | ledger | gl}, "{n_cost}", "{subtotal}"]
  is_ledger: ["{typed}", "{is_coded}", {given: [n_revenue, is_accounts, n_cost]}, {given: [n_revenue, is_accounts, n_expense]}]

  debit: {number: "debits?( amount| source)? | dr | soll"}
  credit: {number: "credits?( amount| source)? | cr | haben"}
  debited: {label: "debit credit.* | credit debit.* | dr cr | d c | (entry |posting )?(side|type)", members: "d | dr | debit"}
  figure: {number: ["actuals?( amount| value)? | amount actual", "(net |total |signed |period |posted )?(amount|value|movement|activity|change) | net", "total | balance"]}
  amount:
    - "coalesce({credit}, 0) - abs(coalesce({debit}, 0))"
    - {sql: "CASE WHEN {debited} THEN -{figure} ELSE {figure} END", check: "min({figure}) >= 0"}
    - "{figure}"
  # Whichever way a file writes them, revenue and each class of cost are positive on the whole.
  earns: {value: "if(sum({amount}) FILTER ({class} = 'Revenue') < 0, -1, 1)"}
  spends: {value: "if(sum({amount}) FILTER ({class} IN ('Cost of sales', 'Operating expenses')) < 0, -1, 1)"}
  unsigned_contra: {sql: "{contra}", check: "{earns} * sum({amount}) FILTER ({contra} AND {class} = 'Revenue') > 0"}
  earned: ["{earns} * {amount} * CASE WHEN {unsigned_contra} THEN -1 ELSE 1 END", {sql: "{amount}", check: "{earns} = 1"}, "-{amount}"]
  spent: [{sql: "{amount}", check: "{spends} = 1"}, "-{amount}"]
  has_cost: {check: "bool_or({class} = 'Cost of sales')"}
  sold: [{given: [units, price]}, {of: name, members: "units( sold)? | quantity"}]
needs: [date, amount, revenue_accounts]
unless: sold
facts:
  entries: {label: ledger lines}
metrics:
  revenue:
    {sum: "CASE WHEN {class} = 'Revenue' THEN {earned} END", unit: money, synonyms: [income, total income],
     description: The accounts of income from sales., caveat: "Revenue is the income accounts alone, such as {revenue_accounts}."}
  cost: {label: cost of sales, sum: "CASE WHEN {class} = 'Cost of sales' THEN {spent} END", unit: money, good: down, synonyms: [direct costs]}
  margin:
    {label: gross profit, sum: "CASE {class} WHEN 'Revenue' THEN {earned} WHEN 'Cost of sales' THEN -{spent} END", given: has_cost, unit: money,
     parts: {revenue: 1, cost: -1}, synonyms: [margin], description: Gross profit is revenue less cost of sales.}
  margin_pct: {label: gross margin %, ratio: [margin, revenue], unit: percent, synonyms: [margin %], description: Gross margin % is revenue less cost of sales over revenue.}
  operating_expenses:
    {sum: "CASE WHEN {class} = 'Operating expenses' THEN {spent} END", unit: money, good: down,
     synonyms: [expenses, opex, overheads, operating costs], description: Operating expenses do not include cost of sales.}
  operating_profit:
    {sum: "CASE WHEN {class} = 'Revenue' THEN {earned} WHEN {class} IN ('Cost of sales', 'Operating expenses') THEN -{spent} END", unit: money,
     parts: {revenue: 1, cost: -1, operating_expenses: -1}, synonyms: [operating income, EBIT],
     description: Operating profit is revenue less cost of sales and operating expenses.}
  operating_margin: {label: operating margin %, ratio: [operating_profit, revenue], unit: percent}
  other_income: {sum: "CASE WHEN {class} = 'Other income' THEN {earned} END", unit: money}
  other_expenses: {sum: "CASE WHEN {class} = 'Other expenses' THEN {spent} END", unit: money, good: down}
  net_profit:
    {sum: "CASE WHEN {class} IN ('Revenue', 'Other income') THEN {earned} WHEN {class} <> 'Balance sheet' THEN -{spent} END", unit: money,
     synonyms: [profit, net income, bottom line], description: Net profit is all the income less all the costs that the file holds.}
  total_costs:
    {sum: "CASE WHEN {class} IN ('Cost of sales', 'Operating expenses', 'Other expenses') THEN {spent} END", unit: money, good: down,
     synonyms: [spend, spending, costs, cost], description: Total costs are cost of sales and every expense.}
kpis: [revenue, margin, margin_pct, operating_expenses, operating_profit]
splits: {account: name}
replaces: "net( amount)? | amount | (running |ytd |opening |closing )?balance | gross | variance.* | var"
