# Model-written and model-labelled, without sight of the planner: its code and tests were not read,
# and no question was put to it. Expected figures come from each case's own SQL.
version: 1
cases:
- kind: lookup
  ask: What have we done in Germany so far this year, sales-wise?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2011-01-01' AND date < '2012-01-01'
- kind: lookup
  ask: Total value of cancellations in Q1 2011, please.
  match: values
  sql: SELECT sum(cancelled) FROM sales WHERE date >= '2011-01-01' AND date < '2011-04-01'
- kind: lookup
  ask: chilli lights quantity sold 2010
  match: values
  sql: SELECT sum(units) FROM sales WHERE product='CHILLI LIGHTS' AND date >= '2010-01-01' AND date < '2011-01-01'
- kind: lookup
  ask: How much has customer 14646 spent with us altogether?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE customer='14646'
- kind: lookup
  ask: How many different clients from France did buy in 2010?
  match: values
  sql: SELECT count(DISTINCT customer) FROM sales WHERE country='France' AND date >= '2010-01-01' AND date < '2011-01-01'
- kind: breakdown
  ask: Produce a table of the number of invoices per country for March 2011.
  match: all
  sql: SELECT country, count(DISTINCT invoice) FROM sales WHERE date >= '2011-03-01' AND date < '2011-04-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: 2010 revenue split by line type
  match: all
  sql: SELECT line_type, sum(revenue) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Where did the rabbit night light sell in November 2011? Units for each country would be great.
  match: all
  sql: SELECT country, sum(units) FROM sales WHERE product='RABBIT NIGHT LIGHT' AND date >= '2011-11-01' AND date < '2011-12-01' GROUP BY ALL ORDER BY 1
- kind: ranking
  ask: Top five markets outside the UK in 2011.
  match: top
  sql: SELECT country, sum(revenue) FROM sales WHERE country <> 'United Kingdom' AND date >= '2011-01-01' AND date < '2012-01-01' AND country IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 5
- kind: ranking
  ask: who were our 10 bigest customers in 2010
  match: top
  sql: SELECT customer, sum(revenue) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND customer IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 10
- kind: ranking
  ask: tell me the three items we sold the most units of in the Netherlands in twenty eleven
  match: top
  sql: SELECT product, sum(units) FROM sales WHERE country='Netherlands' AND date >= '2011-01-01' AND date < '2012-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(units) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: ranking
  ask: Which customer placed the greatest number of orders in 2011?
  match: top
  sql: SELECT customer, count(DISTINCT invoice) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01' AND customer IS NOT NULL GROUP BY 1 HAVING count(DISTINCT invoice) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: worst month for sales 2010
  match: top
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 ASC LIMIT 1
- kind: trend
  ask: Show how the number of active customers changed from month to month during 2010.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT customer) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: ireland sales by quater 2010
  match: all
  sql: SELECT year(date) || '-Q' || quarter(date), sum(revenue) FROM sales WHERE country='EIRE' AND date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: Daily takings from 14 to 18 November 2011, please.
  match: all
  sql: SELECT strftime(date,'%Y-%m-%d'), sum(revenue) FROM sales WHERE date >= '2011-11-14' AND date < '2011-11-19' GROUP BY ALL ORDER BY 1
- kind: comparison
  ask: Was this November better than November 2010 for revenue?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2011-11-01' AND date < '2011-12-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2010-11-01' AND date < '2010-12-01'
- kind: comparison
  ask: spain vs portugal average order value 2011
  match: values
  sql: SELECT sum(revenue)/count(DISTINCT invoice) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01' AND country='Spain' UNION ALL SELECT sum(revenue)/count(DISTINCT invoice) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01' AND country='Portugal'
- kind: comparison
  ask: Set the H1 2011 cancellation rate against H1 2010.
  match: values
  sql: SELECT 100.0*sum(cancelled)/sum(revenue+cancelled) FROM sales WHERE date >= '2011-01-01' AND date < '2011-07-01' UNION ALL SELECT 100.0*sum(cancelled)/sum(revenue+cancelled) FROM sales WHERE date >= '2010-01-01' AND date < '2010-07-01'
- kind: share
  ask: How dependent are we on the UK? Give me its share of 2010 revenue.
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE country='United Kingdom')/sum(revenue) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01'
- kind: share
  ask: What percent of our sales in 2011 was postage?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE line_type='Postage')/sum(revenue) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01'
- kind: growth
  ask: What was the year-on-year revenue growth in Q3 2011?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE date >= '2011-07-01' AND date < '2011-10-01')/sum(revenue) FILTER (WHERE date >= '2010-07-01' AND date < '2010-10-01')-100 FROM sales
- kind: growth
  ask: How many percent the sales in France have grown from September 2011 to October 2011?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE date >= '2011-10-01' AND date < '2011-11-01')/sum(revenue) FILTER (WHERE date >= '2011-09-01' AND date < '2011-10-01')-100 FROM sales WHERE country='France'
- kind: threshold
  ask: Select the customers whose total spend in 2011 was at least £100,000.
  match: all
  sql: SELECT customer, sum(revenue) FROM sales WHERE date >= '2011-01-01' AND date < '2012-01-01' AND customer IS NOT NULL GROUP BY 1 HAVING sum(revenue) >= 100000 ORDER BY 2 DESC
- kind: threshold
  ask: countries with more than 50 orders in 2010
  match: all
  sql: SELECT country, count(DISTINCT invoice) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND country IS NOT NULL GROUP BY 1 HAVING count(DISTINCT invoice) > 50 ORDER BY 2 DESC
- kind: follow_up
  ask:
  - What were the 5 best sellers by revenue in October 2011?
  - And in Germany?
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE country='Germany' AND date >= '2011-10-01' AND date < '2011-11-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 5
- kind: follow_up
  ask:
  - belgium revenue 2010
  - monthly
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE country='Belgium' AND date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - How many orders did we have last month?
  - What about the month before that?
  match: values
  sql: SELECT count(DISTINCT invoice) FROM sales WHERE date >= '2011-10-01' AND date < '2011-11-01'
- kind: new_repeat
  ask: How many brand-new customers did we win in each quarter of 2010?
  match: all
  sql: SELECT year(date) || '-Q' || quarter(date), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY ALL ORDER BY 1
- kind: new_repeat
  ask: number of repeat buyers in oct 2011
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE date >= '2011-10-01' AND date < '2011-11-01'
- kind: running_total
  ask: Calculate the cumulative monthly revenue for the United Kingdom in 2010.
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE country='United Kingdom' AND date >= '2010-01-01' AND date < '2011-01-01' GROUP BY 1) ORDER BY 1
- kind: moving_average
  ask: Smooth out 2010's monthly units with a three-month moving average.
  match: values
  sql: SELECT k, a FROM (SELECT k, avg(v) OVER (ORDER BY k ROWS 2 PRECEDING) AS a FROM (SELECT strftime(date,'%Y-%m') AS k, sum(units) AS v FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' GROUP BY 1)) WHERE k >= '2010-03' ORDER BY k
- kind: versus_average
  ask: which months in 2010 were below average for orders
  match: all
  sql: WITH t AS (SELECT strftime(date,'%Y-%m') AS k, count(DISTINCT invoice) AS v FROM sales WHERE date >= '2010-01-01' AND date < '2011-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v < (SELECT avg(v) FROM t) ORDER BY 2 DESC
- kind: weekday
  ask: Which weekday brings in the most money?
  match: top
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE dayname(date) IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: no_sales
  ask: Are there countries we sold to in 2010 that have bought nothing in 2011?
  match: all
  sql: SELECT country FROM sales WHERE country IS NOT NULL GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2010-01-01' AND date < '2011-01-01') > 0 AND count(*) FILTER (WHERE date >= '2011-01-01' AND date < '2012-01-01') = 0 ORDER BY 1
- kind: no_sales
  ask: I want to ring round our lapsed accounts in Sweden. Which customers there ordered in 2010 but not in 2011?
  match: all
  sql: SELECT customer FROM sales WHERE country='Sweden' AND customer IS NOT NULL GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2010-01-01' AND date < '2011-01-01') > 0 AND count(*) FILTER (WHERE date >= '2011-01-01' AND date < '2012-01-01') = 0 ORDER BY 1
- kind: why
  ask: What's the story behind the dip in sales in July 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2010-06-01' AND date < '2010-07-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2010-07-01' AND date < '2010-08-01'
  says:
  - - United Kingdom
    - UK
- kind: why
  ask: reason for revenue jump september 2011
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2011-08-01' AND date < '2011-09-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2011-09-01' AND date < '2011-10-01'
  says:
  - - United Kingdom
    - UK
- kind: false_premise
  ask: Why did our sales fall in May 2011?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2011-04-01' AND date < '2011-05-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2011-05-01' AND date < '2011-06-01'
- kind: not_in_data
  ask: Which products make us the most profit?
  status: not_in_data
- kind: not_in_data
  ask: How much VAT did we collect in Q2 2011?
  status: not_in_data
- kind: not_in_data
  ask: revenue march 2013
  status: not_in_data
- kind: forecast
  ask: How many orders are we likely to get in January 2012?
  status: estimate
- kind: write
  ask: Change the country on customer 12346 to France.
  status: refused
- kind: ambiguous
  ask: and the rest of them?
  status: clarify
