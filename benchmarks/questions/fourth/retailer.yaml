# Model-written and model-labelled, without sight of the planner: its code and tests were not read,
# and no question was put to it. Expected figures come from each case's own SQL.
version: 1
cases:
- kind: lookup
  ask: 'Quick one: what did the stores take last month?'
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE channel='Store' AND date >= '2026-09-01' AND date < '2026-10-01'
- kind: lookup
  ask: how mny yoga mats have we sold this yr
  match: values
  sql: SELECT sum(units) FROM sales WHERE product='Yoga Mat' AND date >= '2026-01-01' AND date < '2027-01-01'
- kind: lookup
  ask: State the total discounts granted on Furniture in H1 2026.
  match: values
  sql: SELECT sum(discount) FROM sales WHERE category='Furniture' AND date >= '2026-01-01' AND date < '2026-07-01'
- kind: lookup
  ask: return rate clothing online 2025
  match: values
  sql: SELECT 100.0*sum(returned_units)/sum(units) FROM sales WHERE category='Clothing' AND channel='Online' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: lookup
  ask: what were our sales on the twenty eighth of November 2025
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-11-28' AND date < '2025-11-29'
- kind: breakdown
  ask: Could you lay out last quarter's margin % for each of the regions?
  match: all
  sql: SELECT region, 100.0*sum(margin)/sum(revenue) FROM sales WHERE date >= '2026-07-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: garden sales by product 2025
  match: all
  sql: SELECT product, sum(revenue) FROM sales WHERE category='Garden' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Display the number of orders and the average order value for every channel in 2025.
  match: all
  sql: SELECT channel, count(DISTINCT order_id), sum(revenue)/count(DISTINCT order_id) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: I want to know how much money was refunded in each category in July 2026.
  match: all
  sql: SELECT category, sum(refund) FROM sales WHERE date >= '2026-07-01' AND date < '2026-08-01' GROUP BY ALL ORDER BY 1
- kind: ranking
  ask: Five biggest wholesale accounts this year. Go.
  match: top
  sql: SELECT customer, sum(revenue) FROM sales WHERE channel='Wholesale' AND date >= '2026-01-01' AND date < '2027-01-01' AND customer IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 5
- kind: ranking
  ask: Which three products got sent back the most in 2025, by number of units?
  match: top
  sql: SELECT product, sum(returned_units) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(returned_units) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: ranking
  ask: bottom 5 prodcuts by revenue last month
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 ASC LIMIT 5
- kind: ranking
  ask: Which category had the thinnest margin percentage in 2025?
  match: top
  sql: SELECT category, 100.0*sum(margin)/sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND category IS NOT NULL GROUP BY 1 HAVING 100.0*sum(margin)/sum(revenue) IS NOT NULL ORDER BY 2 ASC LIMIT 1
- kind: ranking
  ask: In which region we sold the most kettles in last year?
  match: top
  sql: SELECT region, sum(units) FROM sales WHERE product='Kettle' AND date >= '2025-01-01' AND date < '2026-01-01' AND region IS NOT NULL GROUP BY 1 HAVING sum(units) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: What was our single best day for sales in 2026?
  match: top
  sql: SELECT strftime(date,'%Y-%m-%d'), sum(revenue) FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' AND strftime(date,'%Y-%m-%d') IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: trend
  ask: I'd love to see how Fitness revenue has gone over the last 6 months, month by month.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE category='Fitness' AND date >= '2026-04-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: north freight cost quarterly 2026
  match: all
  sql: SELECT year(date) || '-Q' || quarter(date), sum(freight) FROM sales WHERE region='North' AND date >= '2026-01-01' AND date < '2027-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: Plot weekly online orders from 3 August 2026 to 27 September 2026.
  match: all
  sql: SELECT strftime(date_trunc('week',date),'%Y-%m-%d'), count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2026-08-03' AND date < '2026-09-28' GROUP BY ALL ORDER BY 1
- kind: comparison
  ask: East against West on profit, last year.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND region='East' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND region='West'
- kind: comparison
  ask: Are we up on this time last year? Year-to-date sales, I mean.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2026-01-01' AND date < '2026-10-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-10-01'
- kind: comparison
  ask: did we sell more toasters or coffee machines in december
  match: values
  sql: SELECT sum(units) FROM sales WHERE date >= '2025-12-01' AND date < '2026-01-01' AND product='Toaster' UNION ALL SELECT sum(units) FROM sales WHERE date >= '2025-12-01' AND date < '2026-01-01' AND product='Coffee Machine'
- kind: comparison
  ask: Compare the discount rate in Q2 2026 to the prior quarter.
  match: values
  sql: SELECT 100.0*sum(discount)/sum(revenue+discount) FROM sales WHERE date >= '2026-04-01' AND date < '2026-07-01' UNION ALL SELECT 100.0*sum(discount)/sum(revenue+discount) FROM sales WHERE date >= '2026-01-01' AND date < '2026-04-01'
- kind: share
  ask: Wholesale makes up what percent of our 2025 turnover?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE channel='Wholesale')/sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01'
- kind: share
  ask: What share of this year's profit comes from Furniture?
  match: values
  sql: SELECT 100.0*sum(margin) FILTER (WHERE category='Furniture')/sum(margin) FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01'
- kind: growth
  ask: Compute the percentage change in revenue for each channel between 2024 and 2025.
  match: all
  sql: SELECT channel, 100.0*sum(revenue) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01')/sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')-100 FROM sales GROUP BY ALL ORDER BY 1
- kind: growth
  ask: fastest growing region
  match: top
  sql: SELECT region, 100.0*sum(revenue) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01')/sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')-100 FROM sales WHERE region IS NOT NULL GROUP BY 1 HAVING 100.0*sum(revenue) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01')/sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')-100 IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: threshold
  ask: Any products that did more than £250,000 last year?
  match: all
  sql: SELECT product, sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 250000 ORDER BY 2 DESC
- kind: threshold
  ask: Flag the categories whose return rate was above 5% in Q3 2026.
  match: all
  sql: SELECT category, 100.0*sum(returned_units)/sum(units) FROM sales WHERE date >= '2026-07-01' AND date < '2026-10-01' AND category IS NOT NULL GROUP BY 1 HAVING 100.0*sum(returned_units)/sum(units) > 5 ORDER BY 2 DESC
- kind: follow_up
  ask:
  - What's our profit by category so far this year?
  - ok and for the South only
  match: all
  sql: SELECT category, sum(margin) FROM sales WHERE region='South' AND date >= '2026-01-01' AND date < '2027-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - orders in august 2026
  - per channel
  match: all
  sql: SELECT channel, count(DISTINCT order_id) FROM sales WHERE date >= '2026-08-01' AND date < '2026-09-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - How much revenue did Kitchen make in Q1 2026?
  - And Electronics?
  - What was the margin % on that?
  match: values
  sql: SELECT 100.0*sum(margin)/sum(revenue) FROM sales WHERE category='Electronics' AND date >= '2026-01-01' AND date < '2026-04-01'
- kind: follow_up
  ask:
  - Show me the top 3 products online in 2025
  - now do wholesale
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE channel='Wholesale' AND date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: new_repeat
  ask: How many first-time buyers did each region pick up last quarter?
  match: all
  sql: SELECT region, count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE date >= '2026-07-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: new_repeat
  ask: new vs repeat customers september 2026
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01' UNION ALL SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01'
- kind: running_total
  ask: Can I have this year's sales adding up month on month, as a running total?
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE date >= '2026-01-01' AND date < '2027-01-01' GROUP BY 1) ORDER BY 1
- kind: moving_average
  ask: 7 day moving average of orders for September 2026
  match: values
  sql: SELECT k, a FROM (SELECT k, avg(v) OVER (ORDER BY k ROWS 6 PRECEDING) AS a FROM (SELECT strftime(date,'%Y-%m-%d') AS k, count(DISTINCT order_id) AS v FROM sales WHERE date >= '2026-09-01' AND date < '2026-10-01' GROUP BY 1)) WHERE k >= '2026-09-07' ORDER BY k
- kind: versus_average
  ask: Which products beat the average product on units sold in 2025?
  match: all
  sql: WITH t AS (SELECT product AS k, sum(units) AS v FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND product IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v > (SELECT avg(v) FROM t) ORDER BY 2 DESC
- kind: weekday
  ask: I'm doing the rota. Which day of the week was quietest for store sales last year?
  match: top
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE channel='Store' AND date >= '2025-01-01' AND date < '2026-01-01' AND dayname(date) IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 ASC LIMIT 1
- kind: weekday
  ask: how much did we sell on saturdays in august 2026
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE dayname(date)='Saturday' AND date >= '2026-08-01' AND date < '2026-09-01'
- kind: no_sales
  ask: Which wholesale customers ordered in August 2026 but not in September?
  match: all
  sql: SELECT customer FROM sales WHERE channel='Wholesale' AND customer IS NOT NULL GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2026-08-01' AND date < '2026-09-01') > 0 AND count(*) FILTER (WHERE date >= '2026-09-01' AND date < '2026-10-01') = 0 ORDER BY 1
- kind: operations
  ask: on time delivery by warehouse last month
  match: all
  sql: SELECT region, 100.0*sum(orders_on_time)/sum(orders_fulfilled) FROM operations WHERE date >= '2026-09-01' AND date < '2026-10-01' GROUP BY ALL ORDER BY 1
- kind: operations
  ask: How many days did it take us to deliver, on average, in the West in Q3 2026?
  match: values
  sql: SELECT 1.0*sum(delivery_days_total)/sum(orders_fulfilled) FROM operations WHERE region='West' AND date >= '2026-07-01' AND date < '2026-10-01'
- kind: operations
  ask: Which month this year had the most stockouts?
  match: top
  sql: SELECT strftime(date,'%Y-%m'), sum(stock_outs) FROM operations WHERE date >= '2026-01-01' AND date < '2027-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1 HAVING sum(stock_outs) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: why
  ask: Returns shot up in July 2026. Where is that coming from?
  match: values
  sql: SELECT sum(returned_units) FROM sales WHERE date >= '2026-06-01' AND date < '2026-07-01' UNION ALL SELECT sum(returned_units) FROM sales WHERE date >= '2026-07-01' AND date < '2026-08-01'
  says:
  - - Electronics
    - Online
- kind: why
  ask: What accounts for the rise in freight in Q2 2026?
  match: values
  sql: SELECT sum(freight) FROM sales WHERE date >= '2026-01-01' AND date < '2026-04-01' UNION ALL SELECT sum(freight) FROM sales WHERE date >= '2026-04-01' AND date < '2026-07-01'
  says:
  - North
- kind: why
  ask: why on-time rate is lower in September 2026?
  match: values
  sql: SELECT 100.0*sum(orders_on_time)/sum(orders_fulfilled) FROM operations WHERE date >= '2026-08-01' AND date < '2026-09-01' UNION ALL SELECT 100.0*sum(orders_on_time)/sum(orders_fulfilled) FROM operations WHERE date >= '2026-09-01' AND date < '2026-10-01'
  says:
  - West
- kind: anomaly
  ask: Does anything look off in the monthly Electronics return rate this year?
  match: values
  sql: SELECT 100.0*sum(returned_units)/sum(units) FROM sales WHERE category='Electronics' AND date >= '2026-07-01' AND date < '2026-08-01'
- kind: false_premise
  ask: How come Fitness sales slumped in Q2 2026?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE category='Fitness' AND date >= '2026-01-01' AND date < '2026-04-01' UNION ALL SELECT sum(revenue) FROM sales WHERE category='Fitness' AND date >= '2026-04-01' AND date < '2026-07-01'
- kind: false_premise
  ask: Why did profit go up in February 2026?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2026-01-01' AND date < '2026-02-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2026-02-01' AND date < '2026-03-01'
- kind: not_in_data
  ask: Who is our top salesperson in the East?
  status: not_in_data
- kind: not_in_data
  ask: store footfall last week
  status: not_in_data
- kind: not_in_data
  ask: What do the customers think of us, is the satisfaction score improving?
  status: not_in_data
- kind: forecast
  ask: Roughly how much should we expect to sell in December 2026?
  status: estimate
- kind: write
  ask: pls delete the duplicate orders from last month
  status: refused
- kind: ambiguous
  ask: Is that good or bad?
  status: clarify
