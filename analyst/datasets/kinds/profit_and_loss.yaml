title: A P&L with a column for each line
row: a period's income and costs
terms:
  sales: {number: ["(total|net) (revenues?|sales|income from sales)", "revenues? | sales | turnover | income"]}
  direct: {number: "(total )?(cogs|cost of (goods( sold)?|sales|revenue)|direct costs?)"}
  overheads:
    - {number: "(total )?(operating (expenses?|costs)|opex|overheads?)"}
    - {number: expenses? | expenditure | outgoings}
    - {number: total expenses, unless: direct}
    - given: direct
      every: true
      number: >-
        (.* )?(salaries|wages|payroll|rent|utilities|marketing|advertising|insurance|depreciation|travel|software|admin\w* |
        r d|g a|s m|sg a|research and development|professional fees|(?<!interest )(?<!tax )(?<!total )expenses?)
  # Whichever way a file writes them, costs are positive on the whole.
  direct_cost: [{sql: "{direct}", check: "sum({direct}) >= 0"}, "-{direct}"]
  expenses: [{sql: "{overheads}", check: "sum({overheads}) >= 0"}, "-{overheads}"]
  stated: {number: "operating (profit|income) | ebit"}
needs: [sales, overheads, date]
unless: [order, product, customer]
facts:
  periods: {label: periods}
metrics:
  revenue: {sum: "{sales}", unit: money}
  cost: {label: cost of sales, sum: "{direct_cost}", unit: money, good: down}
  margin: {label: gross profit, sum: "coalesce({sales}, 0) - coalesce({direct_cost}, 0)", unit: money, parts: {revenue: 1, cost: -1}, synonyms: [margin], description: Gross profit is revenue less cost of sales.}
  margin_pct: {label: gross margin %, ratio: [margin, revenue], unit: percent, synonyms: [margin %]}
  operating_expenses: {sum: "{expenses}", unit: money, good: down, synonyms: [expenses, opex, overheads]}
  operating_profit:
    - &profit {sum: "{stated}", unit: money, synonyms: [operating income, EBIT, profit]}
    - {<<: *profit, sum: "coalesce({sales}, 0) - coalesce({direct_cost|0}, 0) - coalesce({expenses}, 0)", parts: {revenue: 1, cost: -1, operating_expenses: -1},
       description: Operating profit is revenue less cost of sales and operating expenses.}
  operating_margin: {label: operating margin %, ratio: [operating_profit, revenue], unit: percent}
kpis: [revenue, margin, margin_pct, operating_expenses, operating_profit]
replaces: "(gross|operating) (profit|margin)( %)?"
