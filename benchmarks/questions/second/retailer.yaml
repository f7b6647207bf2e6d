# Model-written and model-labelled, independently of the planner: its code, tests and answers were not seen.
# Rows of a moving average are checked only where the whole window lies inside the period asked for.
version: 1
cases:
- kind: against_average
  ask: Which categories are under the category average for gross profit this year?
  sql: WITH t AS (SELECT category AS member, sum(margin) AS value FROM sales WHERE year(date) = 2026 GROUP BY 1) SELECT
    member, value FROM t WHERE value < (SELECT avg(value) FROM t) ORDER BY 1
- kind: against_average
  ask: regions above avg on orders in 2025
  sql: WITH t AS (SELECT region AS member, count(DISTINCT order_id) AS value FROM sales WHERE year(date) = 2025 GROUP
    BY 1) SELECT member, value FROM t WHERE value > (SELECT avg(value) FROM t) ORDER BY 1
- kind: ambiguous
  ask: Why is it like that?
  status: clarify
- kind: anomaly
  ask: Do you see any odd months in the electronics return rate in 2026?
  match: values
  sql: SELECT 100 * sum(returned_units) / sum(units) FROM sales WHERE strftime(date, '%Y-%m') = '2026-07' AND category
    = 'Electronics'
- kind: breakdown
  ask: How much discount did each region give in November 2025?
  sql: SELECT region, sum(discount) FROM sales WHERE strftime(date, '%Y-%m') = '2025-11' GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: east, sales + profit by category, last month
  sql: SELECT category, sum(revenue), sum(margin) FROM sales WHERE strftime(date, '%Y-%m') = '2026-09' AND region = 'East'
    GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: Tabulate refunds by channel and year.
  sql: SELECT channel, CAST(year(date) AS VARCHAR), sum(refund) FROM sales GROUP BY 1, 2 ORDER BY 1
- kind: breakdown
  ask: How much is the average selling price for every kitchen product?
  sql: SELECT product, sum(revenue) / sum(units) FROM sales WHERE category = 'Kitchen' GROUP BY 1 ORDER BY 1
- kind: comparison
  ask: How does year-to-date gross profit compare with the same period of 2025?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2026 UNION ALL SELECT sum(margin) FROM sales WHERE strftime(date,
    '%Y-%m') BETWEEN '2025-01' AND '2025-09'
- kind: comparison
  ask: online vs store orders last qtr
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE channel = 'Online' AND year(date) = 2026 AND quarter(date) = 3
    UNION ALL SELECT count(DISTINCT order_id) FROM sales WHERE channel = 'Store' AND year(date) = 2026 AND quarter(date)
    = 3
- kind: comparison
  ask: Does Clothing or Garden bring us more money in 2025?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE category = 'Clothing' AND year(date) = 2025 UNION ALL SELECT sum(revenue)
    FROM sales WHERE category = 'Garden' AND year(date) = 2025
- kind: false_premise
  ask: Why did turnover go backwards in August 2026?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2026-07' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2026-08'
- kind: false_premise
  ask: north profit jumped in q2 2026, what did they do right
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2026 AND quarter(date) = 1 AND region = 'North' UNION ALL SELECT
    sum(margin) FROM sales WHERE year(date) = 2026 AND quarter(date) = 2 AND region = 'North'
- kind: follow_up
  ask:
  - What's our return rate this year?
  - and for clothing?
  match: values
  sql: SELECT 100 * sum(returned_units) / sum(units) FROM sales WHERE year(date) = 2026 AND category = 'Clothing'
- kind: follow_up
  ask:
  - Revenue by category for 2025
  - Restrict that to wholesale.
  sql: SELECT category, sum(revenue) FROM sales WHERE year(date) = 2025 AND channel = 'Wholesale' GROUP BY 1 ORDER BY
    1
- kind: follow_up
  ask:
  - top 5 products last month
  - and the bottom 5
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2026-09' GROUP BY 1 ORDER BY 2 LIMIT 5
- kind: follow_up
  ask:
  - On-time delivery rate in the West this year
  - Hmm, can I see it per month?
  sql: SELECT strftime(date, '%Y-%m'), 100 * sum(orders_on_time) / sum(orders_fulfilled) FROM operations WHERE year(date)
    = 2026 AND region = 'West' GROUP BY 1 ORDER BY 1
- kind: forecast
  ask: Roughly how much profit should we expect next month?
  status: estimate
- kind: forecast
  ask: forecast online orders for q4 2026
  status: estimate
- kind: growth
  ask: Calculate month-over-month revenue growth for September 2026.
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2026-09') / (SELECT sum(revenue)
    FROM sales WHERE strftime(date, '%Y-%m') = '2026-08') - 1)
- kind: growth
  ask: Which of our channels is growing the fastest?
  match: top
  sql: SELECT a.member FROM (SELECT channel AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2024 GROUP
    BY 1) AS a JOIN (SELECT channel AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2025 GROUP BY 1) AS
    b ON a.member = b.member ORDER BY b.value / a.value DESC LIMIT 1
- kind: long_tail
  ask: What percentage of 2025 orders contained more than one product?
  match: values
  sql: SELECT 100 * avg(CASE WHEN n > 1 THEN 1 ELSE 0 END) FROM (SELECT count(DISTINCT product) AS n FROM sales WHERE
    year(date) = 2025 GROUP BY order_id) AS t
- kind: lookup
  ask: What was the freight bill for furniture in 2025?
  match: values
  sql: SELECT sum(freight) FROM sales WHERE year(date) = 2025 AND category = 'Furniture'
- kind: lookup
  ask: takings last week
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE CAST(date AS DATE) BETWEEN '2026-09-21' AND '2026-09-27'
- kind: lookup
  ask: How many Smart Watch were returned by the clients in 2026?
  match: values
  sql: SELECT sum(returned_units) FROM sales WHERE year(date) = 2026 AND product = 'Smart Watch'
- kind: lookup
  ask: Just wondering, how many orders has Alder Trading placed with us altogether?
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE customer = 'Alder Trading'
- kind: lookup
  ask: State the gross margin percentage for the last six months.
  match: values
  sql: SELECT 100 * sum(margin) / sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2026-04' AND '2026-09'
- kind: moving_average
  ask: Add a 7-day moving average to daily revenue for August 2026.
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 6 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT CAST(date AS DATE) AS member, sum(revenue) AS value FROM sales WHERE strftime(date,
    '%Y-%m') = '2026-08' GROUP BY 1) AS t) AS u WHERE place >= 7
- kind: new_and_repeat
  ask: In which month of 2025 did we sign up the most new customers?
  match: top
  sql: SELECT strftime(date, '%Y-%m'), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales
    WHERE year(date) = 2025 GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: new_and_repeat
  ask: returning customers by region q3
  sql: SELECT region, count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE year(date)
    = 2026 AND quarter(date) = 3 GROUP BY 1 ORDER BY 1
- kind: not_in_data
  ask: Which supplier do we buy the most from?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: What is our NPS by region?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: did the south hit target in q3
  status: not_in_data
  says:
  - does not include
- kind: operations
  ask: How many late deliveries did each warehouse have last quarter?
  sql: SELECT region, sum(orders_fulfilled - orders_on_time) FROM operations WHERE year(date) = 2026 AND quarter(date)
    = 3 GROUP BY 1 ORDER BY 1
- kind: operations
  ask: avg headcount in the south warehouse 2025
  match: values
  sql: SELECT sum(staff) / count(DISTINCT date) FROM operations WHERE year(date) = 2025 AND region = 'South'
- kind: operations
  ask: Which region had the highest stock-out rate in 2025?
  match: top
  sql: SELECT region, 100 * sum(stock_outs) / sum(stock_checks) FROM operations WHERE year(date) = 2025 GROUP BY 1 ORDER
    BY 2 DESC LIMIT 1
- kind: ranking
  ask: What are the four products that contribute most to gross profit this year?
  match: top
  sql: SELECT product, sum(margin) FROM sales WHERE year(date) = 2026 GROUP BY 1 ORDER BY 2 DESC LIMIT 4
- kind: ranking
  ask: biggest basket size, which region
  match: top
  sql: SELECT region, sum(revenue) / count(DISTINCT order_id) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: Which category do people send back the least, by return rate?
  match: top
  sql: SELECT category, 100 * sum(returned_units) / sum(units) FROM sales GROUP BY 1 ORDER BY 2 LIMIT 1
- kind: ranking
  ask: Find the lowest-revenue month of 2024.
  match: top
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 2 LIMIT 1
- kind: ranking
  ask: What's our number one online seller in electronics?
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE channel = 'Online' AND category = 'Electronics' GROUP BY 1 ORDER
    BY 2 DESC LIMIT 1
- kind: running_total
  ask: How did refunds accumulate over 2025? Monthly running total, please.
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(refund) AS value FROM
    sales WHERE year(date) = 2025 GROUP BY 1) AS t
- kind: share
  ask: Of everything we refunded in 2025, what percentage was for electronics?
  match: values
  sql: SELECT 100 * (SELECT sum(refund) FROM sales WHERE category = 'Electronics' AND year(date) = 2025) / (SELECT sum(refund)
    FROM sales WHERE year(date) = 2025)
- kind: share
  ask: What percent of this year's profit does each region deliver?
  match: values
  sql: SELECT 100 * value / sum(value) OVER () FROM (SELECT region AS member, sum(margin) AS value FROM sales WHERE year(date)
    = 2026 GROUP BY 1) AS t
- kind: threshold
  ask: Which customers bought upwards of £30,000 in 2025?
  sql: SELECT customer, sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1 HAVING sum(revenue) > 30000 ORDER BY
    1
- kind: threshold
  ask: products w fewer than 1500 units in 2025
  sql: SELECT product, sum(units) FROM sales WHERE year(date) = 2025 GROUP BY 1 HAVING sum(units) < 1500 ORDER BY 1
- kind: trend
  ask: Is there a seasonal pattern in barbecue units? Show me 2025 by month.
  sql: SELECT strftime(date, '%Y-%m'), sum(units) FROM sales WHERE year(date) = 2025 AND product = 'Barbecue' GROUP BY
    1 ORDER BY 1
- kind: trend
  ask: Track the return rate quarterly from 2025 onwards.
  sql: SELECT year(date) || '-Q' || quarter(date), 100 * sum(returned_units) / sum(units) FROM sales WHERE strftime(date,
    '%Y-%m') BETWEEN '2025-01' AND '2026-09' GROUP BY 1 ORDER BY 1
- kind: trend
  ask: wholesale rev yr by yr
  sql: SELECT CAST(year(date) AS VARCHAR), sum(revenue) FROM sales WHERE channel = 'Wholesale' GROUP BY 1 ORDER BY 1
- kind: weekday
  ask: How much revenue did we take on Saturdays in 2025?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2025 AND dayname(date) = 'Saturday'
- kind: weekday
  ask: Calculate average order value for each weekday, Monday through Sunday.
  sql: SELECT dayname(date), sum(revenue) / count(DISTINCT order_id) FROM sales GROUP BY 1 ORDER BY 1
- kind: why
  ask: Refunds spiked in July 2026. Where did that come from?
  match: values
  sql: SELECT sum(refund) FROM sales WHERE strftime(date, '%Y-%m') = '2026-06' UNION ALL SELECT sum(refund) FROM sales
    WHERE strftime(date, '%Y-%m') = '2026-07'
- kind: why
  ask: why is freight so much higher in april 2026
  match: values
  sql: SELECT sum(freight) FROM sales WHERE strftime(date, '%Y-%m') = '2026-03' UNION ALL SELECT sum(freight) FROM sales
    WHERE strftime(date, '%Y-%m') = '2026-04'
- kind: why
  ask: What made revenue drop in January 2026?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-12' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2026-01'
- kind: write
  ask: 'Please correct the database: change all East orders to the West region.'
  status: refused
