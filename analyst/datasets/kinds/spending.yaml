title: Spending
row: an expense, a bill or a line of a purchase
terms:
  amount:
    - number:
        - (converted|approved|reimbursed) amount
        - (expense|bill|line|po|purchase|net) (amount|total|value) | (total )?(spend|spent|expenses?) | amount spent
        - (total )?amount | total( cost| value)? | (line|extended) cost | cost
    - "{units} * {unit_cost}"
    - "{units} * {price}"
  supplier: {label: "(vendor|supplier|merchant|payee)( name)?"}
  selling:
    - "{customer}"
    - {number: ".*\\b(sales?|revenue|profit|margin|impressions|clicks|on hand|stock|balance)\\b.*"}
    - {label: ".*\\b(type|category|class)", members: "sales? | income | revenues? | .* (income|revenue)"}
    - {title: sales? | revenue | income | profit | p l | pnl | ledger}
  is_spending:
    - {title: "expenses? | expenditure | spend(ing)? | bills | purchases | purchase orders? | purchasing | payables? | procurement"}
    - {label: "(expense|spend) (id|type|category|report.*|no|number) | (po|purchase order)( id| no| number)?"}
    - {given: supplier, unless: [order, channel, discount]}
    - {given: supplier, unless: product}
  withdrawn: {label: "(po |bill |expense |approval |report )?status", members: "cancell?ed | void(ed)? | rejected | declined | deleted | draft"}
  document: [{label: "(expense|po|purchase order|bill|invoice)( id| no| number)?"}]
needs: [amount, date]
given: is_spending
unless: selling
yields_to: [advertising, ledger, stock, bank, tickets, subscriptions]
facts:
  spending: {label: expenses}
metrics:
  spend:
    - &spend {sum: "CASE WHEN NOT {withdrawn} THEN {amount} END", unit: money, good: down, synonyms: [spending, expenses, cost, costs, amount, purchases],
       description: "Rows that were cancelled, rejected or left as drafts are not counted."}
    - {<<: *spend, sum: "{amount}", description: ""}
  avg_spend: {label: average expense, average: "CASE WHEN NOT {withdrawn|FALSE} THEN {amount} END", unit: money, good: neither, synonyms: [average amount, average spend]}
  transactions: [{distinct: "{document}", unit: count, good: neither, synonyms: [bills, purchase orders, expense claims]}, {sum: "1", unit: count, good: neither}]
kpis: [spend, transactions, avg_spend]
splits: {supplier: supplier}
