# Model-written and model-labelled, independently of the planner: its code, tests and earlier cases were not read,
# bar 30 lines of dev.jsonl for the range of kinds, and no question was put to it.
version: 1
cases:
- kind: lookup
  ask: What was net revenue from Ireland in 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='EIRE' AND date >= '2010-01-01' AND date < '2011-01-01'
- kind: lookup
  ask: how many party bunting did we shift last month
  match: values
  sql: SELECT sum(units) FROM sales WHERE product='PARTY BUNTING' AND date >= '2011-11-01' AND date < '2011-12-01'
- kind: lookup
  ask: Q1. Count the number of unique customers who purchased in 2011.
  match: values
  sql: SELECT count(DISTINCT customer) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01'
- kind: lookup
  ask: How much has spent the customer 14646 in total?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE customer='14646'
- kind: lookup
  ask: What did we bill for postage in 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE line_type='Postage' AND date >= '2010-01-01' AND date < '2011-01-01'
- kind: breakdown
  ask: Could I get 2010 revenue split out by line type? I want to see how much isn't really merchandise.
  match: all
  sql: SELECT line_type, sum(revenue) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: invoices per country nov 2011
  match: all
  sql: SELECT country, count(DISTINCT invoice) FROM sales WHERE date >= '2011-11-01' AND date < '2011-12-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Show the value of cancellations for each quarter of 2010.
  match: all
  sql: SELECT year(date)||'-Q'||quarter(date), sum(cancelled) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: ranking
  ask: Leaving aside the UK, which are our five biggest markets this year?
  match: top
  sql: SELECT country AS k, sum(revenue) AS v FROM sales WHERE country<>'United Kingdom' AND date >= '2011-01-01' AND date < '2012-01-01' AND country IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: ranking
  ask: Identify the top 10 customers by total revenue.
  match: top
  sql: SELECT customer AS k, sum(revenue) AS v FROM sales WHERE true AND customer IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 10
- kind: ranking
  ask: best selling item in france by qty
  match: top
  sql: SELECT product AS k, sum(units) AS v FROM sales WHERE country='France' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: Which single day brought in the highest revenue in 2010?
  match: top
  sql: SELECT strftime(date,'%Y-%m-%d') AS k, sum(revenue) AS v FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND strftime(date,'%Y-%m-%d') IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: Which 3 products had the most of cancelled revenue in 2011?
  match: top
  sql: SELECT product AS k, sum(cancelled) AS v FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 3
- kind: trend
  ask: Plot monthly average order value for 2010.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue)/count(DISTINCT invoice) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: How have German sales developed month on month from January to November 2011?
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE country='Germany' AND date >= '2011-01-01' AND date < '2011-12-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: regency cakestand 3 tier units by quarter 2011
  match: all
  sql: SELECT year(date)||'-Q'||quarter(date), sum(units) FROM sales WHERE product='REGENCY CAKESTAND 3 TIER' AND date >= '2011-01-01' AND date < '2012-01-01' GROUP BY ALL ORDER BY 1
- kind: comparison
  ask: Was November 2011 a stronger month than November 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2011-11-01' AND date < '2011-12-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2010-11-01' AND date < '2010-12-01'
- kind: comparison
  ask: holland vs germany sales this yr
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Netherlands' AND date >= '2011-01-01' AND date < '2012-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2011-01-01' AND date < '2012-01-01'
- kind: comparison
  ask: Compare the cancellation rate in Q3 2011 with Q2 2011.
  match: values
  sql: SELECT 100*sum(cancelled)/sum(revenue+cancelled) FROM sales WHERE date >= '2011-07-01' AND date < '2011-10-01' UNION ALL SELECT 100*sum(cancelled)/sum(revenue+cancelled) FROM sales WHERE date >= '2011-04-01' AND date < '2011-07-01'
- kind: share
  ask: What share of our 2010 turnover came from outside the United Kingdom?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE country<>'United Kingdom')/sum(revenue) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01'
- kind: share
  ask: Customer 18102 is what percent of all revenue?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE customer='18102')/sum(revenue) FROM sales WHERE true
- kind: growth
  ask: By how many percent the sales increased from August 2011 to September 2011?
  match: values
  sql: SELECT 100.0*(sum(revenue) FILTER (WHERE date >= '2011-09-01' AND date < '2011-10-01'))/(sum(revenue) FILTER (WHERE date >= '2011-08-01' AND date < '2011-09-01'))-100 FROM sales WHERE true
- kind: growth
  ask: yoy revenue growth for france in q3 2011
  match: values
  sql: SELECT 100.0*(sum(revenue) FILTER (WHERE date >= '2011-07-01' AND date < '2011-10-01'))/(sum(revenue) FILTER (WHERE date >= '2010-07-01' AND date < '2010-10-01'))-100 FROM sales WHERE country='France'
- kind: threshold
  ask: Which customers spent over £100k with us in 2010?
  match: all
  sql: SELECT customer AS k, sum(revenue) AS v FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND customer IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 100000 ORDER BY 1
- kind: threshold
  ask: months where we topped a million in sales
  match: all
  sql: SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE true AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 1000000 ORDER BY 1
- kind: follow_up
  ask:
  - Top 5 products by revenue in 2011
  - What about in Germany only?
  match: top
  sql: SELECT product AS k, sum(revenue) AS v FROM sales WHERE country='Germany' AND date >= '2011-01-01' AND date < '2012-01-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: follow_up
  ask:
  - spain revenue 2010
  - portugal?
  - how many orders
  match: values
  sql: SELECT count(DISTINCT invoice) FROM sales WHERE country='Portugal' AND date >= '2010-01-01' AND date < '2011-01-01'
- kind: follow_up
  ask:
  - Show monthly revenue for 2010
  - Can we swap that to the number of customers?
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT customer) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: why
  ask: Revenue fell sharply in January 2011. What drove that?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2010-12-01' AND date < '2011-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2011-01-01' AND date < '2011-02-01'
- kind: why
  ask: why the big jump in sales in may 2011
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2011-04-01' AND date < '2011-05-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2011-05-01' AND date < '2011-06-01'
- kind: false_premise
  ask: Why did we see a slump in revenue in October 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2010-09-01' AND date < '2010-10-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2010-10-01' AND date < '2010-11-01'
- kind: not_in_data
  ask: Which products are the most profitable?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: How much VAT did we collect in 2011?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Analyze sales by product category.
  status: not_in_data
  says:
  - does not include
- kind: forecast
  ask: how much will we sell in jan 2012
  status: estimate
- kind: write
  ask: Clean the dataset by removing all rows with a missing customer ID.
  status: refused
- kind: ambiguous
  ask: Which one did better?
  status: clarify
- kind: new_repeat
  ask: Calculate the number of new customers acquired in each month of 2011.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01' GROUP BY ALL ORDER BY 1
- kind: new_repeat
  ask: How many repeat customers did we have in France in 2011?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE country='France' AND date >= '2011-01-01' AND date < '2012-01-01'
- kind: running_total
  ask: I'd love to see how revenue built up over 2010, like a cumulative total by month?
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY 1) ORDER BY 1
- kind: moving_average
  ask: Smooth monthly revenue with a 6-month moving average.
  match: values
  sql: SELECT a FROM (SELECT k, avg(v) OVER (ORDER BY k ROWS 5 PRECEDING) AS a FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE true GROUP BY 1)) WHERE k >= '2010-05' ORDER BY k
- kind: versus_average
  ask: Which months of 2010 came in above that year's monthly average revenue?
  match: all
  sql: WITH t AS (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v > (SELECT avg(v) FROM t) ORDER BY 1
- kind: weekday
  ask: Analyze total revenue by weekday.
  match: all
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE true GROUP BY ALL ORDER BY 1
- kind: no_sales
  ask: Which countries bought from us in 2010 but have not ordered in 2011?
  match: all
  sql: SELECT country FROM sales WHERE country IS NOT NULL AND country IN (SELECT country FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01') GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2011-01-01' AND date < '2012-01-01') = 0 ORDER BY 1
- kind: long_tail
  ask: At what hour of the day do we get the most invoices?
  match: top
  sql: SELECT hour(date) AS k, count(DISTINCT invoice) AS v FROM sales WHERE true GROUP BY 1 ORDER BY 2 DESC LIMIT 1
