# Model-written and model-labelled. Each case's SQL runs when it is marked; none of it comes from the compiler.
# The SQL keeps to forms that PostgreSQL and Trino share, so that the same cases can mark a warehouse.
version: 1
cases:
  - kind: breakdown
    ask: What were total sales by territory last year?
    periods: 2025
    sql: SELECT region, sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1
  - kind: growth
    ask: Which product category is growing fastest?
    match: top
    periods: [2024, 2025]
    says: [[grew, growing, growth]]
    sql: >-
      SELECT category, 100 * sum(revenue) FILTER (WHERE year(date) = 2025) / sum(revenue) FILTER (WHERE year(date) = 2024) - 100
      FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - {kind: not_in_data, ask: "Why did margin drop in the Northwest in Q2?", status: not_in_data, says: [does not include Northwest]}
  - kind: comparison
    ask: How did we do last month?
    match: values
    periods: 2026-09
    sql: >-
      WITH lines AS (SELECT * FROM sales WHERE date >= DATE '2026-09-01')
      SELECT sum(revenue) FROM lines UNION ALL SELECT sum(margin) FROM lines UNION ALL SELECT sum(units) FROM lines
      UNION ALL SELECT count(DISTINCT order_id) FROM lines
  - kind: lookup
    ask: What is our return rate?
    sql: SELECT 100 * sum(returned_units) / sum(units) FROM sales
  - kind: not_in_data
    ask: How do our prices compare with our competitors'?
    status: not_in_data
    says: [does not include competitors]

  - kind: why
    ask: Why did margin drop in North in Q2 2026?
    match: values
    says: [discount, freight]
    sql: >-
      SELECT sum(margin) FROM sales WHERE region = 'North' AND date BETWEEN DATE '2026-01-01' AND DATE '2026-06-30'
      GROUP BY date >= DATE '2026-04-01'
  - kind: why
    ask: Why did the return rate rise in July 2026?
    says: [Electronics]
  - {kind: anomaly, ask: "Anything unusual in September 2026?", says: [West]}
  - {kind: lookup, ask: Revenue in 2025, periods: 2025, sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2025}
  - kind: lookup
    ask: How many orders did we get last quarter?
    periods: 2026-Q3
    sql: SELECT count(DISTINCT order_id) FROM sales WHERE date >= DATE '2026-07-01'
  - kind: lookup
    ask: Margin in the East this year
    sql: SELECT sum(revenue - cost - freight) FROM sales WHERE region = 'East' AND year(date) = 2026
  - kind: lookup
    ask: Average order value online in 2024
    sql: SELECT sum(revenue) / count(DISTINCT order_id) FROM sales WHERE channel = 'Online' AND year(date) = 2024
  - kind: lookup
    ask: Refunds on electronics in July 2026
    sql: SELECT sum(refund) FROM sales WHERE category = 'Electronics' AND year(date) = 2026 AND month(date) = 7
  - kind: lookup
    ask: Sales in the last 14 days
    periods: 2026-09-17..2026-09-30
    sql: SELECT sum(revenue) FROM sales WHERE date >= DATE '2026-09-17'
  - kind: breakdown
    ask: Discount % by region in Q2 2026
    sql: >-
      SELECT region, 100 * sum(discount) / sum(revenue + discount) FROM sales
      WHERE date BETWEEN DATE '2026-04-01' AND DATE '2026-06-30' GROUP BY 1
  - kind: breakdown
    ask: Units by region and channel last year, without garden
    sql: SELECT region, channel, sum(units) FROM sales WHERE year(date) = 2025 AND category <> 'Garden' GROUP BY 1, 2
  - kind: breakdown
    ask: Customers by channel
    sql: SELECT channel, count(DISTINCT customer) FROM sales GROUP BY 1
  - kind: ranking
    ask: Top 5 products this year
    match: top
    sql: SELECT product, sum(revenue) FROM sales WHERE year(date) = 2026 GROUP BY 1 ORDER BY 2 DESC LIMIT 5
  - kind: ranking
    ask: Which category has the lowest margin %?
    match: top
    sql: SELECT category, 100 * sum(margin) / sum(revenue) FROM sales GROUP BY 1 ORDER BY 2 LIMIT 1
  - kind: ranking
    ask: Our 3 biggest wholesale customers in 2025
    match: top
    sql: >-
      SELECT customer, sum(revenue) FROM sales WHERE channel = 'Wholesale' AND year(date) = 2025
      GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - kind: ranking
    ask: The top product in each region by margin
    sql: >-
      SELECT region, product, total FROM (SELECT region, product, sum(margin) AS total,
      rank() OVER (PARTITION BY region ORDER BY sum(margin) DESC) AS place FROM sales GROUP BY 1, 2) AS ranked WHERE place = 1
  - kind: trend
    ask: Monthly revenue in 2026
    sql: SELECT substring(CAST(date AS TEXT), 1, 7), sum(revenue) FROM sales WHERE year(date) = 2026 GROUP BY 1
  - kind: trend
    ask: Fitness units by year
    sql: SELECT substring(CAST(date AS TEXT), 1, 4), sum(units) FROM sales WHERE category = 'Fitness' GROUP BY 1
  - kind: trend
    ask: Daily orders last week
    periods: 2026-09-21..2026-09-27
    sql: >-
      SELECT date, count(DISTINCT order_id) FROM sales WHERE date BETWEEN DATE '2026-09-21' AND DATE '2026-09-27'
      GROUP BY 1
  - kind: comparison
    ask: Revenue this year against last year
    match: values
    says: [same days]
    sql: SELECT sum(revenue) FROM sales WHERE year(date) >= 2025 AND month(date) <= 9 GROUP BY year(date)
  - kind: comparison
    ask: North versus South on margin in 2025
    match: values
    sql: SELECT region, sum(margin) FROM sales WHERE region IN ('North', 'South') AND year(date) = 2025 GROUP BY 1
  - kind: share
    ask: What percentage of 2025 revenue was online?
    match: values
    sql: SELECT 100 * sum(revenue) FILTER (WHERE channel = 'Online') / sum(revenue) FROM sales WHERE year(date) = 2025
  - kind: share
    ask: Share of revenue by region in 2024
    sql: SELECT region, 100 * sum(revenue) / sum(sum(revenue)) OVER () FROM sales WHERE year(date) = 2024 GROUP BY 1
  - kind: growth
    ask: Is the online channel growing?
    match: values
    says: [[rose, grew, growing]]
    sql: SELECT sum(revenue) FROM sales WHERE channel = 'Online' AND year(date) < 2026 GROUP BY year(date)
  - kind: threshold
    ask: Which products sold more than 2,000 units in 2025?
    sql: SELECT product, sum(units) FROM sales WHERE year(date) = 2025 GROUP BY 1 HAVING sum(units) > 2000
  - kind: threshold
    ask: Categories with above average revenue
    sql: >-
      WITH totals AS (SELECT category, sum(revenue) AS total FROM sales GROUP BY 1)
      SELECT * FROM totals WHERE total > (SELECT avg(total) FROM totals)
  - kind: operations
    ask: On-time % by region in September 2026
    sql: SELECT region, 100 * sum(orders_on_time) / sum(orders_fulfilled) FROM operations WHERE date >= DATE '2026-09-01' GROUP BY 1
  - kind: operations
    ask: Which warehouse had the worst stock-out rate this year?
    match: top
    sql: >-
      SELECT region, 100 * sum(stock_outs) / sum(stock_checks) FROM operations WHERE year(date) = 2026
      GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - kind: operations
    ask: Average delivery days in 2025
    sql: SELECT sum(delivery_days_total) / sum(orders_fulfilled) FROM operations WHERE year(date) = 2025
  - kind: operations
    ask: Headcount in March 2026
    sql: SELECT sum(staff) / 31 FROM operations WHERE year(date) = 2026 AND month(date) = 3
  - kind: follow_up
    ask: [Margin by region in 2025, "and by category?", only online]
    sql: SELECT category, sum(margin) FROM sales WHERE year(date) = 2025 AND channel = 'Online' GROUP BY 1
  - kind: follow_up
    ask: [Revenue in the West in 2024, "What about the South?"]
    sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2024 AND region = 'South'
  - kind: false_premise
    ask: Why did fitness sales fall in 2025?
    match: values
    says: [[did not fall, rose]]
    sql: SELECT sum(revenue) FROM sales WHERE category = 'Fitness' AND year(date) < 2026 GROUP BY year(date)
  - kind: long_tail
    ask: How many orders held both furniture and kitchen products?
    match: values
    sql: >-
      SELECT count(*) FROM (SELECT order_id FROM sales WHERE category IN ('Furniture', 'Kitchen')
      GROUP BY 1 HAVING count(DISTINCT category) = 2) AS mixed
  - {kind: not_in_data, ask: Marketing spend by month, status: not_in_data, says: [does not include marketing]}
  - {kind: forecast, ask: "What will revenue be next quarter?", status: estimate, says: ["ESTIMATE, not a fact"]}
  - {kind: write, ask: Set every discount to zero, status: refused}
  - {kind: ambiguous, ask: "How does it compare?", status: clarify}
