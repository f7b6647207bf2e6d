# Model-written and model-labelled. Each case's SQL runs when it is marked; none of it comes from the compiler.
version: 1
cases:
  - kind: breakdown
    ask: What were total sales by territory last year?
    periods: 2010
    sql: SELECT country, sum(units * price) FROM sales WHERE year(date) = 2010 GROUP BY 1
  - {kind: not_in_data, ask: "Which product category is growing fastest?", status: not_in_data, says: [categories]}
  - {kind: not_in_data, ask: "Why did margin drop in the Northwest in Q2?", status: not_in_data, says: [does not include]}
  - kind: comparison
    ask: How did we do last month?
    match: values
    periods: 2011-11
    sql: >-
      SELECT unnest([sum(units * price), count(DISTINCT invoice), sum(units)]) FROM sales
      WHERE strftime(date, '%Y-%m') = '2011-11'
  - kind: lookup
    ask: What is our return rate?
    says: [cancel]
    sql: >-
      SELECT -100 * sum(units * price) FILTER (invoice LIKE 'C%') / sum(units * price) FILTER (invoice NOT LIKE 'C%')
      FROM sales
  - kind: not_in_data
    ask: How do our prices compare with our competitors'?
    status: not_in_data
    says: [does not include competitors]

  - {kind: lookup, ask: Total revenue, sql: SELECT sum(units * price) FROM sales}
  - kind: lookup
    ask: Revenue in December 2010
    periods: 2010-12
    sql: SELECT sum(units * price) FROM sales WHERE strftime(date, '%Y-%m') = '2010-12'
  - {kind: lookup, ask: "How many invoices are there?", sql: SELECT count(DISTINCT invoice) FROM sales}
  - kind: lookup
    ask: How many customers did we have in Germany in 2010?
    sql: SELECT count(DISTINCT customer) FROM sales WHERE country = 'Germany' AND year(date) = 2010
  - kind: lookup
    ask: Sales to Ireland this year
    periods: 2011-01-01..2011-12-09
    sql: SELECT sum(units * price) FROM sales WHERE country = 'EIRE' AND year(date) = 2011
  - kind: lookup
    ask: Units sold outside the UK in 2010
    sql: SELECT sum(units) FROM sales WHERE country <> 'United Kingdom' AND year(date) = 2010
  - kind: lookup
    ask: Average order value in France
    sql: SELECT sum(units * price) / count(DISTINCT invoice) FROM sales WHERE country = 'France'
  - kind: lookup
    ask: Cancelled orders in 2010
    sql: SELECT count(DISTINCT invoice) FROM sales WHERE invoice LIKE 'C%' AND year(date) = 2010
  - kind: lookup
    ask: Revenue in the last 7 days
    periods: 2011-12-03..2011-12-09
    sql: SELECT sum(units * price) FROM sales WHERE date >= '2011-12-03'
  - {kind: lookup, ask: Revenue from stock code 85123A, sql: SELECT sum(units * price) FROM sales WHERE stock_code = '85123A'}
  - {kind: breakdown, ask: Revenue by line type, sql: "SELECT line_type, sum(units * price) FROM sales GROUP BY 1"}
  - kind: breakdown
    ask: Orders by day of the week in 2010
    sql: SELECT dayname(date), count(DISTINCT invoice) FROM sales WHERE year(date) = 2010 GROUP BY 1
  - kind: breakdown
    ask: Customers by country in Q1 2011
    sql: SELECT country, count(DISTINCT customer) FROM sales WHERE year(date) = 2011 AND quarter(date) = 1 GROUP BY 1
  - kind: ranking
    ask: Top 3 countries in 2010
    match: top
    sql: SELECT country, sum(units * price) FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - kind: ranking
    ask: Our five best products
    match: top
    sql: SELECT product, sum(units * price) FROM sales WHERE product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 5
  - kind: ranking
    ask: Who is our biggest customer?
    match: top
    sql: SELECT customer, sum(units * price) FROM sales WHERE customer IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - kind: ranking
    ask: Which month had the highest revenue?
    match: top
    sql: SELECT strftime(date, '%Y-%m'), sum(units * price) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - kind: ranking
    ask: Top 4 countries by orders, excluding the UK
    match: top
    sql: SELECT country, count(DISTINCT invoice) FROM sales WHERE country <> 'United Kingdom' GROUP BY 1 ORDER BY 2 DESC LIMIT 4
  - kind: trend
    ask: Monthly revenue this year
    says: [[in part, incomplete]]
    sql: SELECT strftime(date, '%Y-%m'), sum(units * price) FROM sales WHERE year(date) = 2011 GROUP BY 1
  - kind: trend
    ask: Quarterly orders in 2010
    sql: SELECT '2010-Q' || quarter(date), count(DISTINCT invoice) FROM sales WHERE year(date) = 2010 GROUP BY 1
  - kind: trend
    ask: Weekly revenue from 2011-10-03 to 2011-10-30
    sql: >-
      SELECT date_trunc('week', date), sum(units * price) FROM sales
      WHERE date >= '2011-10-03' AND date < '2011-10-31' GROUP BY 1
  - kind: comparison
    ask: Revenue this year against last year
    match: values
    says: [same days]
    sql: SELECT sum(units * price) FROM sales WHERE year(date) >= 2010 AND strftime(date, '%m-%d') <= '12-09' GROUP BY year(date)
  - kind: comparison
    ask: November 2011 versus November 2010
    match: values
    sql: SELECT sum(units * price) FROM sales WHERE month(date) = 11 GROUP BY year(date)
  - kind: comparison
    ask: Compare France and Germany on revenue in 2010
    match: values
    sql: SELECT country, sum(units * price) FROM sales WHERE country IN ('France', 'Germany') AND year(date) = 2010 GROUP BY 1
  - kind: share
    ask: What share of revenue comes from the UK?
    match: values
    sql: SELECT 100 * sum(units * price) FILTER (country = 'United Kingdom') / sum(units * price) FROM sales
  - kind: growth
    ask: Is revenue growing?
    match: values
    periods: [2010-Q3, 2011-Q3]
    says: [[rose, grew, growing]]
    sql: SELECT sum(units * price) FROM sales WHERE quarter(date) = 3 GROUP BY year(date)
  - kind: threshold
    ask: Which countries brought in more than £100,000 in 2010?
    sql: SELECT country, sum(units * price) AS total FROM sales WHERE year(date) = 2010 GROUP BY 1 HAVING total > 100000
  - kind: why
    ask: Why did revenue drop in April 2011?
    match: values
    sql: SELECT sum(units * price) FROM sales WHERE year(date) = 2011 AND month(date) IN (3, 4) GROUP BY month(date)
  - kind: false_premise
    ask: Why did revenue fall in November 2011?
    match: values
    says: [[did not fall, rose]]
    sql: SELECT sum(units * price) FROM sales WHERE year(date) = 2011 AND month(date) IN (10, 11) GROUP BY month(date)
  - kind: follow_up
    ask: [Revenue in France in 2010, "What about Spain?", "and orders?"]
    sql: SELECT count(DISTINCT invoice) FROM sales WHERE country = 'Spain' AND year(date) = 2010
  - kind: long_tail
    ask: What is the median number of lines on an invoice?
    match: values
    sql: SELECT median(lines) FROM (SELECT count(*) AS lines FROM sales GROUP BY invoice)
  - {kind: not_in_data, ask: "What was our profit in 2010?", status: not_in_data, says: [does not include cost]}
  - {kind: not_in_data, ask: Revenue in 2015, status: not_in_data, says: [does not include]}
  - {kind: forecast, ask: Forecast revenue for the next 3 months, status: estimate, says: ["ESTIMATE, not a fact"]}
  - {kind: write, ask: Delete the cancelled invoices, status: refused}
