# Model-written and model-labelled, independently of the planner: its code, tests and answers were not seen.
# Rows of a moving average are checked only where the whole window lies inside the period asked for.
version: 1
cases:
- kind: against_average
  ask: Leaving the UK aside, which countries are above the average country in revenue?
  sql: WITH t AS (SELECT country AS member, sum(revenue) AS value FROM sales WHERE country <> 'United Kingdom' GROUP BY
    1) SELECT member, value FROM t WHERE value > (SELECT avg(value) FROM t) ORDER BY 1
- kind: ambiguous
  ask: Which one is better?
  status: clarify
- kind: breakdown
  ask: Count the invoices of each invoice type.
  sql: SELECT invoice_type, count(DISTINCT invoice) FROM sales GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: Give me customer numbers per country for Q3 2011.
  sql: SELECT country, count(DISTINCT customer) FROM sales WHERE year(date) = 2011 AND quarter(date) = 3 GROUP BY 1 ORDER
    BY 1
- kind: breakdown
  ask: units for sweden, norway and denmark in 2011, each
  sql: SELECT country, sum(units) FROM sales WHERE year(date) = 2011 AND country IN ('Sweden', 'Norway', 'Denmark') GROUP
    BY 1 ORDER BY 1
- kind: comparison
  ask: Did Spain or Switzerland generate more revenue in 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country = 'Spain' AND year(date) = 2010 UNION ALL SELECT sum(revenue) FROM
    sales WHERE country = 'Switzerland' AND year(date) = 2010
- kind: comparison
  ask: Compare average order value in the first half of 2011 to the first half of 2010.
  match: values
  sql: SELECT sum(revenue) / count(DISTINCT invoice) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2011-01' AND '2011-06'
    UNION ALL SELECT sum(revenue) / count(DISTINCT invoice) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2010-01'
    AND '2010-06'
- kind: comparison
  ask: customers in oct vs nov
  match: values
  sql: SELECT count(DISTINCT customer) FROM sales WHERE strftime(date, '%Y-%m') = '2011-10' UNION ALL SELECT count(DISTINCT
    customer) FROM sales WHERE strftime(date, '%Y-%m') = '2011-11'
- kind: false_premise
  ask: what's behind the sales slump in may 2011
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-04' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2011-05'
- kind: follow_up
  ask:
  - Who were the top 5 customers in 2010?
  - And if we look only at Germany?
  match: top
  sql: SELECT customer, sum(revenue) FROM sales WHERE year(date) = 2010 AND country = 'Germany' AND customer IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC LIMIT 5
- kind: follow_up
  ask:
  - orders in march 2011
  - and the month after
  match: values
  sql: SELECT count(DISTINCT invoice) FROM sales WHERE strftime(date, '%Y-%m') = '2011-04'
- kind: follow_up
  ask:
  - Show quarterly revenue for 2010
  - Could you do number of customers instead?
  sql: SELECT year(date) || '-Q' || quarter(date), count(DISTINCT customer) FROM sales WHERE year(date) = 2010 GROUP BY
    1 ORDER BY 1
- kind: forecast
  ask: Project our revenue three months ahead.
  status: estimate
- kind: growth
  ask: By what percentage were French sales up in Q3 2011 on the year before?
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE year(date) = 2011 AND quarter(date) = 3 AND country = 'France')
    / (SELECT sum(revenue) FROM sales WHERE year(date) = 2010 AND quarter(date) = 3 AND country = 'France') - 1)
- kind: growth
  ask: Find the growth rate of units sold from Q3 to Q4 2010.
  match: values
  sql: SELECT 100 * ((SELECT sum(units) FROM sales WHERE year(date) = 2010 AND quarter(date) = 4) / (SELECT sum(units)
    FROM sales WHERE year(date) = 2010 AND quarter(date) = 3) - 1)
- kind: long_tail
  ask: On average, how many different stock codes are there on an invoice?
  match: values
  sql: SELECT avg(n) FROM (SELECT count(DISTINCT stock_code) AS n FROM sales GROUP BY invoice) AS t
- kind: lookup
  ask: What were sales before cancellations in 2010?
  match: values
  sql: SELECT sum(revenue + cancelled) FROM sales WHERE year(date) = 2010
- kind: lookup
  ask: cancelled orders in oct, how many
  match: values
  sql: SELECT count(DISTINCT CASE WHEN invoice_type = 'Cancellation' THEN invoice END) FROM sales WHERE strftime(date,
    '%Y-%m') = '2011-10'
- kind: lookup
  ask: How much money has the Regency Cakestand 3 Tier made us overall?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE product = 'REGENCY CAKESTAND 3 TIER'
- kind: lookup
  ask: How many clients we have in Belgium?
  match: values
  sql: SELECT count(DISTINCT customer) FROM sales WHERE country = 'Belgium'
- kind: lookup
  ask: What did we bring in from postage last year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2010 AND line_type = 'Postage'
- kind: moving_average
  ask: 2 month moving avg of orders for 2010
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 1 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT strftime(date, '%Y-%m') AS member, count(DISTINCT invoice) AS value FROM sales WHERE
    year(date) = 2010 GROUP BY 1) AS t) AS u WHERE place >= 2
- kind: new_and_repeat
  ask: How many brand-new customers came on board last month?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales WHERE strftime(date, '%Y-%m')
    = '2011-11'
- kind: new_and_repeat
  ask: Show repeat customers for each quarter of 2010.
  sql: SELECT year(date) || '-Q' || quarter(date), count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END)
    FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY 1
- kind: no_sales
  ask: Which countries have gone quiet, with no sales in Q3 2011?
  sql: SELECT DISTINCT country FROM sales WHERE country IS NOT NULL EXCEPT SELECT country FROM sales WHERE year(date)
    = 2011 AND quarter(date) = 3
- kind: no_sales
  ask: Find countries that had orders in 2011 but none in 2010.
  sql: SELECT DISTINCT country FROM sales WHERE year(date) = 2011 AND country IS NOT NULL EXCEPT SELECT country FROM sales
    WHERE year(date) = 2010
- kind: not_in_data
  ask: What was our gross margin in Germany?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Which sales rep looks after the most customers?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: total sales in 2013
  status: not_in_data
- kind: ranking
  ask: List the 5 stock codes with the highest quantity sold in 2010.
  match: top
  sql: SELECT stock_code, sum(units) FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY 2 DESC LIMIT 5
- kind: ranking
  ask: Who orders from us most often? Top 3 customers by number of orders.
  match: top
  sql: SELECT customer, count(DISTINCT invoice) FROM sales WHERE customer IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT
    3
- kind: ranking
  ask: what do the dutch buy most, top 5 products in netherlands by revenue
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE country = 'Netherlands' AND product IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 5
- kind: ranking
  ask: Apart from Britain, which country cancelled the most by value in 2011?
  match: top
  sql: SELECT country, sum(cancelled) FROM sales WHERE year(date) = 2011 AND country <> 'United Kingdom' GROUP BY 1 ORDER
    BY 2 DESC LIMIT 1
- kind: ranking
  ask: Which was the peak sales month in 2010?
  match: top
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY 2 DESC LIMIT
    1
- kind: running_total
  ask: Build a cumulative revenue curve by month for France in 2010.
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value
    FROM sales WHERE year(date) = 2010 AND country = 'France' GROUP BY 1) AS t
- kind: share
  ask: What part of the 2011 revenue is coming from outside of United Kingdom, in %?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE country <> 'United Kingdom' AND year(date) = 2011) / (SELECT
    sum(revenue) FROM sales WHERE year(date) = 2011)
- kind: share
  ask: How much of total revenue does customer 18102 represent, as a percentage?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE customer = '18102') / (SELECT sum(revenue) FROM sales)
- kind: threshold
  ask: Which countries have at least 20 customers?
  sql: SELECT country, count(DISTINCT customer) FROM sales GROUP BY 1 HAVING count(DISTINCT customer) >= 20 ORDER BY 1
- kind: threshold
  ask: items that did over 50k in 2011
  sql: SELECT product, sum(revenue) FROM sales WHERE year(date) = 2011 AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue)
    > 50000 ORDER BY 1
- kind: trend
  ask: Visualise the monthly cancellation rate over 2010.
  sql: SELECT strftime(date, '%Y-%m'), 100 * sum(cancelled) / sum(revenue + cancelled) FROM sales WHERE year(date) = 2010
    GROUP BY 1 ORDER BY 1
- kind: trend
  ask: weekly sales from 3 oct to 27 nov 2011
  sql: SELECT CAST(date_trunc('week', date) AS DATE), sum(revenue) FROM sales WHERE CAST(date AS DATE) BETWEEN '2011-10-03'
    AND '2011-11-27' GROUP BY 1 ORDER BY 1
- kind: weekday
  ask: Analyse 2011 sales by day of week.
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE year(date) = 2011 GROUP BY 1 ORDER BY 1
- kind: why
  ask: April 2010 revenue came in well below March. What caused it?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2010-03' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2010-04'
- kind: why
  ask: Why the cancellations increased so much in January 2011?
  match: values
  sql: SELECT sum(cancelled) FROM sales WHERE strftime(date, '%Y-%m') = '2010-12' UNION ALL SELECT sum(cancelled) FROM
    sales WHERE strftime(date, '%Y-%m') = '2011-01'
- kind: write
  ask: Fill in the missing customer IDs with 99999 and save it.
  status: refused
