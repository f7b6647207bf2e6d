# Model-written and model-labelled, independently of the planner: its code, tests and answers were not seen.
# Rows of a moving average are checked only where the whole window lies inside the period asked for.
version: 1
cases:
- kind: against_average
  ask: Find the products whose 2025 revenue is higher than the average product's.
  sql: WITH t AS (SELECT product AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2025 GROUP BY 1) SELECT
    member, value FROM t WHERE value > (SELECT avg(value) FROM t) ORDER BY 1
- kind: against_average
  ask: Which months of 2025 came in below the monthly average for sales?
  sql: WITH t AS (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2025 GROUP
    BY 1) SELECT member, value FROM t WHERE value < (SELECT avg(value) FROM t) ORDER BY 1
- kind: ambiguous
  ask: show me the thing from before
  status: clarify
- kind: breakdown
  ask: Return rate for each category last year, please.
  sql: SELECT category, 100 * sum(returned_units) / sum(units) FROM sales WHERE year(date) = 2025 GROUP BY 1 ORDER BY
    1
- kind: breakdown
  ask: aov by chanel q3
  sql: SELECT channel, sum(revenue) / count(DISTINCT order_id) FROM sales WHERE year(date) = 2026 AND quarter(date) =
    3 GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: Create a matrix of 2025 revenue by region and channel.
  sql: SELECT region, channel, sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1, 2 ORDER BY 1
- kind: breakdown
  ask: How did each of the garden products sell this year, in units?
  sql: SELECT product, sum(units) FROM sales WHERE year(date) = 2026 AND category = 'Garden' GROUP BY 1 ORDER BY 1
- kind: comparison
  ask: East versus West on gross margin % this year
  match: values
  sql: SELECT 100 * sum(margin) / sum(revenue) FROM sales WHERE region = 'East' AND year(date) = 2026 UNION ALL SELECT
    100 * sum(margin) / sum(revenue) FROM sales WHERE region = 'West' AND year(date) = 2026
- kind: comparison
  ask: Was this September better than September last year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2026-09' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2025-09'
- kind: comparison
  ask: kettles or toasters, which shifted more units in 2025
  match: values
  sql: SELECT sum(units) FROM sales WHERE product = 'Kettle' AND year(date) = 2025 UNION ALL SELECT sum(units) FROM sales
    WHERE product = 'Toaster' AND year(date) = 2025
- kind: comparison
  ask: Compare the return rate of Online with that of Store.
  match: values
  sql: SELECT 100 * sum(returned_units) / sum(units) FROM sales WHERE channel = 'Online' UNION ALL SELECT 100 * sum(returned_units)
    / sum(units) FROM sales WHERE channel = 'Store'
- kind: false_premise
  ask: Why were South sales down in Q3 2026?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2026 AND quarter(date) = 2 AND region = 'South' UNION ALL SELECT
    sum(revenue) FROM sales WHERE year(date) = 2026 AND quarter(date) = 3 AND region = 'South'
- kind: false_premise
  ask: Explain the decline in gross profit in 2025.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2024 UNION ALL SELECT sum(margin) FROM sales WHERE year(date)
    = 2025
- kind: follow_up
  ask:
  - Margin by region last quarter
  - as a percentage?
  sql: SELECT region, 100 * sum(margin) / sum(revenue) FROM sales WHERE year(date) = 2026 AND quarter(date) = 3 GROUP
    BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - best 3 products in 2025
  - only in the west
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE year(date) = 2025 AND region = 'West' GROUP BY 1 ORDER BY 2 DESC
    LIMIT 3
- kind: follow_up
  ask:
  - How many returns did we have this year?
  - Which categories were they in?
  sql: SELECT category, sum(returned_units) FROM sales WHERE year(date) = 2026 GROUP BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - Fitness revenue in July 2026
  - and August?
  - same for kitchen
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2026-08' AND category = 'Kitchen'
- kind: forecast
  ask: What will December 2026 sales look like?
  status: estimate
- kind: forecast
  ask: Give the board a revenue projection for the next two quarters.
  status: estimate
- kind: growth
  ask: By how much, in percent, did online sales grow in 2025?
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE year(date) = 2025 AND channel = 'Online') / (SELECT sum(revenue)
    FROM sales WHERE year(date) = 2024 AND channel = 'Online') - 1)
- kind: growth
  ask: fastest growing region?
  match: top
  sql: SELECT a.member FROM (SELECT region AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2024 GROUP BY
    1) AS a JOIN (SELECT region AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2025 GROUP BY 1) AS b ON
    a.member = b.member ORDER BY b.value / a.value DESC LIMIT 1
- kind: long_tail
  ask: How many customers placed at least 10 orders in 2025?
  match: values
  sql: SELECT count(*) FROM (SELECT customer FROM sales WHERE year(date) = 2025 GROUP BY 1 HAVING count(DISTINCT order_id)
    >= 10) AS t
- kind: lookup
  ask: What did we pay out in refunds last quarter?
  match: values
  sql: SELECT sum(refund) FROM sales WHERE year(date) = 2026 AND quarter(date) = 3
- kind: lookup
  ask: air fryers sold last month?
  match: values
  sql: SELECT sum(units) FROM sales WHERE strftime(date, '%Y-%m') = '2026-09' AND product = 'Air Fryer'
- kind: lookup
  ask: Please, what is the margin of the wholesale channel in the South for 2025?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2025 AND channel = 'Wholesale' AND region = 'South'
- kind: lookup
  ask: Report total revenue, orders and units for 2025.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2025 UNION ALL SELECT count(DISTINCT order_id) FROM sales WHERE
    year(date) = 2025 UNION ALL SELECT sum(units) FROM sales WHERE year(date) = 2025
- kind: lookup
  ask: How much have we taken in our stores year to date?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2026 AND channel = 'Store'
- kind: moving_average
  ask: Smooth out 2025 monthly units with a three-month moving average.
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 2 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT strftime(date, '%Y-%m') AS member, sum(units) AS value FROM sales WHERE year(date) =
    2025 GROUP BY 1) AS t) AS u WHERE place >= 3
- kind: new_and_repeat
  ask: How many new customers did each channel bring in during 2026?
  sql: SELECT channel, count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE year(date)
    = 2026 GROUP BY 1 ORDER BY 1
- kind: new_and_repeat
  ask: repeat customers last month
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE strftime(date, '%Y-%m')
    = '2026-09'
- kind: not_in_data
  ask: Who's our best salesperson?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: What return did we get on our marketing spend in 2025?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: footfall in stores last month
  status: not_in_data
  says:
  - does not include
- kind: operations
  ask: Which warehouse had the worst on-time delivery rate this year?
  match: top
  sql: SELECT region, 100 * sum(orders_on_time) / sum(orders_fulfilled) FROM operations WHERE year(date) = 2026 GROUP
    BY 1 ORDER BY 2 LIMIT 1
- kind: operations
  ask: How many days did delivery take on average in 2025?
  match: values
  sql: SELECT sum(delivery_days_total) / sum(orders_fulfilled) FROM operations WHERE year(date) = 2025
- kind: operations
  ask: stockouts by month 2026
  sql: SELECT strftime(date, '%Y-%m'), sum(stock_outs) FROM operations WHERE year(date) = 2026 GROUP BY 1 ORDER BY 1
- kind: ranking
  ask: Which product gets returned the most, as a percentage of what we sell?
  match: top
  sql: SELECT product, 100 * sum(returned_units) / sum(units) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: 5 slowest sellers by units this yr
  match: top
  sql: SELECT product, sum(units) FROM sales WHERE year(date) = 2026 GROUP BY 1 ORDER BY 2 LIMIT 5
- kind: ranking
  ask: Who are our ten biggest wholesale accounts?
  match: top
  sql: SELECT customer, sum(revenue) FROM sales WHERE channel = 'Wholesale' GROUP BY 1 ORDER BY 2 DESC LIMIT 10
- kind: ranking
  ask: Which category earned us the most profit in the first half of 2026?
  match: top
  sql: SELECT category, sum(margin) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2026-01' AND '2026-06' GROUP BY
    1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: In which month of 2025 the discounts were the highest?
  match: top
  sql: SELECT strftime(date, '%Y-%m'), sum(discount) FROM sales WHERE year(date) = 2025 GROUP BY 1 ORDER BY 2 DESC LIMIT
    1
- kind: running_total
  ask: Show cumulative sales month by month for this year.
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value
    FROM sales WHERE year(date) = 2026 GROUP BY 1) AS t
- kind: share
  ask: What slice of 2025 turnover was furniture?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE category = 'Furniture' AND year(date) = 2025) / (SELECT sum(revenue)
    FROM sales WHERE year(date) = 2025)
- kind: share
  ask: Show the channel mix of revenue last quarter as percentages.
  match: values
  sql: SELECT 100 * value / sum(value) OVER () FROM (SELECT channel AS member, sum(revenue) AS value FROM sales WHERE
    year(date) = 2026 AND quarter(date) = 3 GROUP BY 1) AS t
- kind: threshold
  ask: Which products have a return rate above 8%?
  sql: SELECT product, 100 * sum(returned_units) / sum(units) FROM sales GROUP BY 1 HAVING 100 * sum(returned_units) /
    sum(units) > 8 ORDER BY 1
- kind: threshold
  ask: List the months in which revenue exceeded £550,000.
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales GROUP BY 1 HAVING sum(revenue) > 550000 ORDER BY 1
- kind: trend
  ask: Chart electronics revenue over the last 12 months, monthly.
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2025-10' AND '2026-09'
    AND category = 'Electronics' GROUP BY 1 ORDER BY 1
- kind: trend
  ask: north freight by qtr 2026
  sql: SELECT year(date) || '-Q' || quarter(date), sum(freight) FROM sales WHERE year(date) = 2026 AND region = 'North'
    GROUP BY 1 ORDER BY 1
- kind: trend
  ask: I'd love to see daily orders for September 2026, if that's possible!
  sql: SELECT CAST(date AS DATE), count(DISTINCT order_id) FROM sales WHERE strftime(date, '%Y-%m') = '2026-09' GROUP
    BY 1 ORDER BY 1
- kind: weekday
  ask: whats our busiest day of the week in store, by orders
  match: top
  sql: SELECT dayname(date), count(DISTINCT order_id) FROM sales WHERE channel = 'Store' GROUP BY 1 ORDER BY 2 DESC LIMIT
    1
- kind: weekday
  ask: Revenue for each day of the week in 2025
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE year(date) = 2025 GROUP BY 1 ORDER BY 1
- kind: why
  ask: The North's profit took a hit in Q2 2026. What's the explanation?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2026 AND quarter(date) = 1 AND region = 'North' UNION ALL SELECT
    sum(margin) FROM sales WHERE year(date) = 2026 AND quarter(date) = 2 AND region = 'North'
- kind: why
  ask: why did sales dip in feb 2026
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2026-01' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2026-02'
- kind: why
  ask: What accounts for the increase in revenue last quarter?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2026 AND quarter(date) = 2 UNION ALL SELECT sum(revenue) FROM
    sales WHERE year(date) = 2026 AND quarter(date) = 3
- kind: write
  ask: Set the discount on every wholesale order to zero.
  status: refused
