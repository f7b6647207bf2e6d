# Model-written and model-labelled, independently of the planner: its code, tests and earlier cases were not read,
# bar 30 lines of dev.jsonl for the range of kinds, and no question was put to it.
version: 1
cases:
- kind: lookup
  ask: How much did we pay out in refunds last quarter?
  match: values
  sql: SELECT sum(refund) FROM sales WHERE date >= '2026-07-01' AND date < '2026-10-01'
- kind: lookup
  ask: air fryers sold last mnth?
  match: values
  sql: SELECT sum(units) FROM sales WHERE product='Air Fryer' AND date >= '2026-09-01' AND date < '2026-10-01'
- kind: lookup
  ask: What is the wholesale turnover of the South region for year 2025, please?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE channel='Wholesale' AND region='South' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: lookup
  ask: Sorry if this is a basic one, but what's the average basket size in our stores this year?
  match: values
  sql: SELECT sum(revenue)/count(DISTINCT order_id) FROM sales WHERE channel='Store' AND date >= '2026-01-01' AND date < '2027-01-01'
- kind: lookup
  ask: Find the return rate for Electronics in 2025.
  match: values
  sql: SELECT 100.0*sum(returned_units)/sum(units) FROM sales WHERE category='Electronics' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: breakdown
  ask: Year-to-date margin percentage for each region, if you would.
  match: all
  sql: SELECT region, 100*sum(margin)/sum(revenue) FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: garden sales by prodcut for july
  match: all
  sql: SELECT product, sum(revenue) FROM sales WHERE category='Garden' AND date >= '2026-07-01' AND date < '2026-08-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: How is the freight cost divided between the channels in 2025?
  match: all
  sql: SELECT channel, sum(freight) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Create a table of units sold by region and category for Q2 2026.
  match: all
  sql: SELECT region, category, sum(units) FROM sales WHERE date >= '2026-04-01' AND date < '2026-07-01' GROUP BY ALL ORDER BY 1
- kind: ranking
  ask: Which product gets sent back the most, by return rate?
  match: top
  sql: SELECT product AS k, 100.0*sum(returned_units)/sum(units) AS v FROM sales WHERE true AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: top 3 sellers in the west last qtr by revenue, products
  match: top
  sql: SELECT product AS k, sum(revenue) AS v FROM sales WHERE region='West' AND date >= '2026-07-01' AND date < '2026-10-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 3
- kind: ranking
  ask: Who were our five largest wholesale customers in 2025?
  match: top
  sql: SELECT customer AS k, sum(revenue) AS v FROM sales WHERE channel='Wholesale' AND date >= '2025-01-01' AND date < '2026-01-01' AND customer IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: ranking
  ask: Which category made us the least profit last year?
  match: top
  sql: SELECT category AS k, sum(margin) AS v FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND category IS NOT NULL GROUP BY 1 ORDER BY 2 ASC NULLS LAST LIMIT 1
- kind: ranking
  ask: In what month of 2025 was the furniture selling best?
  match: top
  sql: SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE category='Furniture' AND date >= '2025-01-01' AND date < '2026-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: Rank the regions by average discount in 2026, highest first.
  match: top
  sql: SELECT region AS k, 100*sum(discount)/sum(revenue+discount) AS v FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' AND region IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 4
- kind: trend
  ask: Chart the North's margin % for each of the last 6 months.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), 100*sum(margin)/sum(revenue) FROM sales WHERE region='North' AND date >= '2026-04-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: fitness rev by qtr since jan 2025
  match: all
  sql: SELECT year(date)||'-Q'||quarter(date), sum(revenue) FROM sales WHERE category='Fitness' AND date >= '2025-01-01' AND date < '2027-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: weekly orders from 3 August 2026 to 27 September 2026
  match: all
  sql: SELECT strftime(date_trunc('week',date),'%Y-%m-%d'), count(DISTINCT order_id) FROM sales WHERE date >= '2026-08-03' AND date < '2026-09-28' GROUP BY ALL ORDER BY 1
- kind: comparison
  ask: How does September's revenue compare with the same month last year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2025-09-01' AND date < '2025-10-01'
- kind: comparison
  ask: east or west, who made more profit in 2025
  match: values
  sql: SELECT sum(margin) FROM sales WHERE region='East' AND date >= '2025-01-01' AND date < '2026-01-01' UNION ALL SELECT sum(margin) FROM sales WHERE region='West' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: comparison
  ask: Compare kettle and toaster unit sales for this year.
  match: values
  sql: SELECT sum(units) FROM sales WHERE product='Kettle' AND date >= '2026-01-01' AND date < '2027-01-01' UNION ALL SELECT sum(units) FROM sales WHERE product='Toaster' AND date >= '2026-01-01' AND date < '2027-01-01'
- kind: comparison
  ask: Are we ahead of this time last year on year-to-date revenue?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-10-01'
- kind: share
  ask: How much of our 2025 revenue came through the online channel, as a percentage?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE channel='Online')/sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01'
- kind: share
  ask: coffee machine share of kitchen sales this yr
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE product='Coffee Machine')/sum(revenue) FROM sales WHERE category='Kitchen' AND date >= '2026-01-01' AND date < '2027-01-01'
- kind: growth
  ask: What was our revenue growth rate in 2025?
  match: values
  sql: SELECT 100.0*(sum(revenue) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01'))/(sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01'))-100 FROM sales WHERE true
- kind: growth
  ask: Which region grew its sales fastest from 2024 to 2025?
  match: top
  sql: SELECT region AS k, 100.0*(sum(revenue) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01'))/(sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01'))-100 AS v FROM sales WHERE true AND region IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: threshold
  ask: List every product with more than £300,000 of revenue in 2025.
  match: all
  sql: SELECT product AS k, sum(revenue) AS v FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 300000 ORDER BY 1
- kind: threshold
  ask: any months this year where margin was under 37%?
  match: all
  sql: SELECT strftime(date,'%Y-%m') AS k, 100*sum(margin)/sum(revenue) AS v FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1 HAVING 100*sum(margin)/sum(revenue) < 37 ORDER BY 1
- kind: follow_up
  ask:
  - Return rate by category this year
  - and by channel instead?
  match: all
  sql: SELECT channel, 100.0*sum(returned_units)/sum(units) FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - south sales last month
  - n north?
  - profit
  match: values
  sql: SELECT sum(margin) FROM sales WHERE region='North' AND date >= '2026-09-01' AND date < '2026-10-01'
- kind: follow_up
  ask:
  - Revenue by product for Furniture in 2025
  - Thanks! Can you keep only the top two?
  match: top
  sql: SELECT product AS k, sum(revenue) AS v FROM sales WHERE category='Furniture' AND date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 2
- kind: follow_up
  ask:
  - How many orders did we take in Q3 2026?
  - Month by month, please.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT order_id) FROM sales WHERE date >= '2026-07-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: operations
  ask: Which warehouse had the worst on-time delivery last month?
  match: top
  sql: SELECT region AS k, 100.0*sum(orders_on_time)/sum(orders_fulfilled) AS v FROM operations WHERE date >= '2026-09-01' AND date < '2026-10-01' AND region IS NOT NULL GROUP BY 1 ORDER BY 2 ASC NULLS LAST LIMIT 1
- kind: operations
  ask: How many days it takes in average to deliver an order in the West in 2026?
  match: values
  sql: SELECT 1.0*sum(delivery_days_total)/sum(orders_fulfilled) FROM operations WHERE region='West' AND date >= '2026-01-01' AND date < '2027-01-01'
- kind: operations
  ask: stockouts per warehouse q3
  match: all
  sql: SELECT region, sum(stock_outs) FROM operations WHERE date >= '2026-07-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: why
  ask: The North's profit took a hit in Q2 2026. What happened?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE region='North' AND date >= '2026-01-01' AND date < '2026-04-01' UNION ALL SELECT sum(margin) FROM sales WHERE region='North' AND date >= '2026-04-01' AND date < '2026-07-01'
  says:
  - freight
- kind: why
  ask: why did returns spike in july 2026
  match: values
  sql: SELECT sum(returned_units) FROM sales WHERE date >= '2026-06-01' AND date < '2026-07-01' UNION ALL SELECT sum(returned_units) FROM sales WHERE date >= '2026-07-01' AND date < '2026-08-01'
- kind: why
  ask: What explains the fall in on-time delivery in September 2026?
  match: values
  sql: SELECT 100.0*sum(orders_on_time)/sum(orders_fulfilled) FROM operations WHERE date >= '2026-08-01' AND date < '2026-09-01' UNION ALL SELECT 100.0*sum(orders_on_time)/sum(orders_fulfilled) FROM operations WHERE date >= '2026-09-01' AND date < '2026-10-01'
  says:
  - West
- kind: anomaly
  ask: Do you see any outliers in monthly returns in 2026?
  match: values
  sql: SELECT sum(returned_units) FROM sales WHERE date >= '2026-07-01' AND date < '2026-08-01'
- kind: false_premise
  ask: Why did the South's revenue decline last quarter?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE region='South' AND date >= '2026-04-01' AND date < '2026-07-01' UNION ALL SELECT sum(revenue) FROM sales WHERE region='South' AND date >= '2026-07-01' AND date < '2026-10-01'
- kind: false_premise
  ask: how come profit went up in feb 2026
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2026-01-01' AND date < '2026-02-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2026-02-01' AND date < '2026-03-01'
- kind: not_in_data
  ask: Which supplier gives us the best prices on furniture?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: what was footfall in the stores last week
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: How has our NPS moved since last year?
  status: not_in_data
  says:
  - does not include
- kind: forecast
  ask: What revenue should the board expect in the fourth quarter of 2026?
  status: estimate
- kind: write
  ask: set the discount on all barbecues to 20%
  status: refused
- kind: ambiguous
  ask: and the other ones?
  status: clarify
- kind: new_repeat
  ask: How many new customers did each region bring in last quarter?
  match: all
  sql: SELECT region, count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE date >= '2026-07-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: new_repeat
  ask: new vs returning customers in september
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01' UNION ALL SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01'
- kind: running_total
  ask: Give me a month-by-month running total of gross profit for this year.
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT strftime(date,'%Y-%m') AS k, sum(margin) AS v FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' GROUP BY 1) ORDER BY 1
- kind: moving_average
  ask: rolling 3 month avg of online sales, 2025
  match: values
  sql: SELECT a FROM (SELECT k, avg(v) OVER (ORDER BY k ROWS 2 PRECEDING) AS a FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE channel='Online' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY 1)) WHERE k >= '2025-03' ORDER BY k
- kind: versus_average
  ask: Which products sold fewer units than the average product in 2025?
  match: all
  sql: WITH t AS (SELECT product AS k, sum(units) AS v FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v < (SELECT avg(v) FROM t) ORDER BY 1
- kind: weekday
  ask: Which day of the week is quietest for store revenue?
  match: top
  sql: SELECT dayname(date) AS k, sum(revenue) AS v FROM sales WHERE channel='Store' AND dayname(date) IS NOT NULL GROUP BY 1 ORDER BY 2 ASC NULLS LAST LIMIT 1
- kind: weekday
  ask: How much revenue did we take on Saturdays in 2025?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE dayname(date)='Saturday' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: long_tail
  ask: What is the median order value for wholesale in 2025?
  match: values
  sql: SELECT median(r) FROM (SELECT sum(revenue)::double AS r FROM sales WHERE channel='Wholesale' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY order_id)
