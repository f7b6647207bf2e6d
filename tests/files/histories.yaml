# Thirty months of made-up rows for each kind of data, as DuckDB queries over `events` (i, day), `months` (m, month)
# and `things` (t). `draw` is a repeatable number below its last argument, and `pick` one of a list.
# `balance` gives a metric, and its figure at the end of a day, $day, from the rows. `sells` says that there is revenue.

recurring_revenue:
  rows: >-
    SELECT month AS "Month", 'Firm ' || t AS "Customer", pick(t, 'p', ['Solo', 'Team']) AS "Plan", 100 + t + m * draw(t, 'g', 5) AS "MRR"
    FROM months, things WHERE m >= draw(t, 's', 40) - 20 AND m < 15 + draw(t, 'e', 60)
  balance: [mrr, 'sum("MRR") FILTER (last_day("Month") = $day)']
mrr_movements:
  rows: >-
    SELECT day AS "Date", 'Firm ' || i % 90 AS "Customer", pick(i, 'p', ['Solo', 'Team']) AS "Plan",
    pick(i, 't', ['new', 'new', 'expansion', 'churn']) AS "Type", if("Type" = 'churn', -1, 1) * (20 + draw(i, 'a', 50)) AS "MRR Change" FROM events
  balance: [mrr, 'sum("MRR Change") FILTER ("Date" <= $day)']
subscriptions:
  rows: >-
    SELECT 'S' || i AS "Subscription ID", 'Firm ' || i AS "Customer", pick(i, 'p', ['Solo', 'Team']) AS "Plan", day AS "Start Date",
    past(day + 30 + draw(i, 'e', 900)) AS "End Date", 20 + draw(i, 'a', 50) AS "MRR" FROM events
  balance: [mrr, 'sum("MRR") FILTER ("Start Date" <= $day AND coalesce("End Date" > $day, true))']
stock:
  rows: >-
    SELECT last_day(month) AS "Snapshot Date", 'Part ' || t // 2 AS "Product", ['North', 'South'][t % 2 + 1] AS "Warehouse",
    draw(t * 100 + m, 'q', 40) AS "Qty On Hand", 2.5 + t // 2 AS "Unit Cost" FROM months, things
  balance: [stock_value, 'sum("Qty On Hand" * "Unit Cost") FILTER ("Snapshot Date" = $day)']
headcount:
  rows: >-
    SELECT month AS "Month", ['Support', 'Design', 'Finance'][t + 1] AS "Department", 20 + m + draw(t * 100 + m, 'h', 4) AS "Headcount",
    draw(t * 100 + m, 'n', 4) AS "Hires", draw(t * 100 + m, 'l', 3) AS "Leavers" FROM months, things WHERE t < 3
  balance: [headcount, 'sum("Headcount") FILTER (last_day("Month") = $day)']
staff:
  rows: >-
    SELECT 'E' || i AS "Employee ID", pick(i, 'd', ['Support', 'Design', 'Finance']) AS "Department", day AS "Hire Date",
    past(day + 60 + draw(i, 'e', 2000)) AS "Termination Date", 30000 + 100 * draw(i, 's', 300) AS "Salary" FROM events
  balance: [headcount, 'count(*) FILTER ("Hire Date" <= $day AND coalesce("Termination Date" > $day, true))']
balances:
  rows: >-
    SELECT last_day(month) AS "Date", ['Current', 'Savings', 'Reserve'][t + 1] AS "Account",
    5000.5 + 40 * m + draw(t * 100 + m, 'b', 400) AS "Closing Balance" FROM months, things WHERE t < 3
  balance: [balance, 'sum("Closing Balance") FILTER ("Date" = $day)']
bank:
  rows: >-
    SELECT day AS "Date", pick(i, 'c', ['Card', 'Transfer']) AS "Method", if(i % 2 = 0, 60 + draw(i, 'a', 90), NULL) AS "Money In",
    if(i % 2 = 1, 50 + draw(i, 'a', 90), NULL) AS "Money Out",
    900 + sum(coalesce("Money In", -"Money Out")) OVER (ORDER BY i) AS "Balance" FROM events ORDER BY i
  balance: [balance, '900 + sum(coalesce("Money In", -"Money Out")) FILTER ("Date" <= $day)']
pipeline:
  sells: true
  rows: >-
    SELECT 'D' || i AS "Deal ID", pick(i, 'o', ['Ida', 'Bo', 'Cy']) AS "Owner", pick(i, 's', ['Web', 'Event']) AS "Source", day AS "Created Date",
    day + 10 + draw(i, 'c', 90) AS "Close Date", 500 + 10 * draw(i, 'a', 90) AS "Amount",
    if(past("Close Date") IS NULL, pick(i, 'w', ['Proposal', 'Negotiation']), pick(i, 'w', ['Closed Won', 'Closed Lost'])) AS "Stage",
    CASE "Stage" WHEN 'Closed Won' THEN 100 WHEN 'Closed Lost' THEN 0 ELSE 40 END AS "Probability" FROM events
  balance: [closing_pipeline, 'sum("Amount") FILTER ("Created Date" <= $day AND "Close Date" > $day)']
advertising:
  rows: >-
    SELECT day AS "Day", pick(i, 'c', ['Brand', 'Generic', 'Video']) AS "Campaign", 1000 + draw(i, 'i', 500) AS "Impressions",
    30 + draw(i, 'k', 30) AS "Clicks", 20.5 + draw(i, 's', 20) AS "Cost", draw(i, 'v', 5) AS "Conversions" FROM events
tickets:
  rows: >-
    SELECT 'T' || i AS "Ticket ID", day AS "Created At", past(day + draw(i, 'r', 30)) AS "Resolved At", pick(i, 'p', ['High', 'Low']) AS "Priority",
    pick(i, 'a', ['Ida', 'Bo', 'Cy']) AS "Agent", 1 + draw(i, 's', 5) AS "CSAT" FROM events
  balance: [backlog, 'count(*) FILTER ("Created At" <= $day AND coalesce("Resolved At" > $day, true))']
calls:
  rows: >-
    SELECT 'K' || i AS "Call ID", day AS "Date", pick(i, 'a', ['Ida', 'Bo', 'Cy']) AS "Agent", pick(i, 'y', ['Y', 'Y', 'N']) AS "Answered",
    60 + draw(i, 'd', 300) AS "Duration Seconds" FROM events
ledger:
  sells: true
  rows: >-
    SELECT month AS "Period", ['Products', 'Services', 'Materials', 'Rent', 'Utilities'][t % 5 + 1] AS "Account",
    ['Revenue', 'Revenue', 'COGS', 'Expense', 'Expense'][t % 5 + 1] AS "Account Type", ['North', 'South'][t // 5 + 1] AS "Location",
    if(t % 5 < 2, 3000, 900) + draw(t * 100 + m, 'a', 300) AS "Amount" FROM months, things WHERE t < 10
profit_and_loss:
  sells: true
  rows: >-
    SELECT month AS "Month", 9000 + 50 * m + draw(m, 'r', 900) AS "Revenue", 4000 + draw(m, 'c', 400) AS "COGS",
    3000 + draw(m, 'o', 300) AS "Operating Expenses" FROM months
spending:
  rows: >-
    SELECT 'X' || i AS "Expense ID", day AS "Date", pick(i, 'v', ['Rail Co', 'Cafe', 'Hotel']) AS "Vendor",
    pick(i, 'd', ['Support', 'Design']) AS "Department", 10.5 + draw(i, 'a', 90) AS "Amount" FROM events
shop:
  sells: true
  rows: >-
    SELECT day AS "Date", 'O' || i AS "Order ID", pick(i, 'p', ['Mug', 'Tea', 'Pot']) AS "Item", 20 + draw(i, 'g', 40) AS "Gross Sales",
    draw(i, 'd', 4) AS "Discounts", "Gross Sales" - "Discounts" AS "Net Sales" FROM events
payments:
  sells: true
  rows: >-
    SELECT 'txn_' || i AS "id", day AS "Created", pick(i, 't', ['charge', 'charge', 'charge', 'charge', 'refund', 'payout']) AS "Type",
    pick(i, 'b', ['Visa', 'Amex']) AS "Card Brand", if("Type" = 'charge', 1, -1) * (20 + draw(i, 'a', 60)) AS "Amount",
    if("Type" = 'charge', 1.5, 0) AS "Fee", "Amount" - "Fee" AS "Net" FROM events
marketplace:
  sells: true
  rows: >-
    SELECT day AS "date/time", pick(i, 't', ['Order', 'Order', 'Order', 'Order', 'Refund']) AS "type", 'A-' || i AS "order id",
    pick(i, 'p', ['MUG', 'TEA']) AS "sku", 1 AS "quantity", if("type" = 'Order', 1, -1) * (20 + draw(i, 'a', 60)) AS "product sales",
    -0.15 * "product sales" AS "selling fees", "product sales" + "selling fees" AS "total" FROM events
plain:
  rows: >-
    SELECT 'S' || i AS "Shipment ID", day AS "Ship Date", pick(i, 'c', ['Fast', 'Slow']) AS "Carrier", 1.5 + draw(i, 'w', 20) AS "Weight" FROM events
