# Model-written and model-labelled, independently of the planner: its code, tests and answers were not seen.
# Rows of a moving average are checked only where the whole window lies inside the period asked for.
version: 1
cases:
- kind: against_average
  ask: In which months of 2010 was revenue above average?
  sql: WITH t AS (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2010 GROUP
    BY 1) SELECT member, value FROM t WHERE value > (SELECT avg(value) FROM t) ORDER BY 1
- kind: ambiguous
  ask: and the rest of them?
  status: clarify
- kind: breakdown
  ask: Split 2010 revenue by line type.
  sql: SELECT line_type, sum(revenue) FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: sales by country last month
  sql: SELECT country, sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-11' GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: For Germany, France and Spain, what's the average order value in each?
  sql: SELECT country, sum(revenue) / count(DISTINCT invoice) FROM sales WHERE country IN ('Germany', 'France', 'Spain')
    GROUP BY 1 ORDER BY 1
- kind: comparison
  ask: How does November 2011 compare with November 2010?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-11' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2010-11'
- kind: comparison
  ask: germany v france orders this year
  match: values
  sql: SELECT count(DISTINCT invoice) FROM sales WHERE country = 'Germany' AND year(date) = 2011 UNION ALL SELECT count(DISTINCT
    invoice) FROM sales WHERE country = 'France' AND year(date) = 2011
- kind: comparison
  ask: Was the cancellation rate higher in Q1 2011 or Q2 2011?
  match: values
  sql: SELECT 100 * sum(cancelled) / sum(revenue + cancelled) FROM sales WHERE year(date) = 2011 AND quarter(date) = 1
    UNION ALL SELECT 100 * sum(cancelled) / sum(revenue + cancelled) FROM sales WHERE year(date) = 2011 AND quarter(date)
    = 2
- kind: false_premise
  ask: Why was revenue lower in November 2011 than in October?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-10' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2011-11'
- kind: follow_up
  ask:
  - Top 5 countries by revenue in 2010
  - excluding the UK
  match: top
  sql: SELECT country, sum(revenue) FROM sales WHERE year(date) = 2010 AND country <> 'United Kingdom' GROUP BY 1 ORDER
    BY 2 DESC LIMIT 5
- kind: follow_up
  ask:
  - revenue from germany in 2010
  - monthly pls
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales WHERE year(date) = 2010 AND country = 'Germany' GROUP BY
    1 ORDER BY 1
- kind: follow_up
  ask:
  - What was the average order value in October 2011?
  - What about just for Australia?
  match: values
  sql: SELECT sum(revenue) / count(DISTINCT invoice) FROM sales WHERE strftime(date, '%Y-%m') = '2011-10' AND country
    = 'Australia'
- kind: forecast
  ask: Can you estimate sales for January 2012?
  status: estimate
- kind: growth
  ask: What was the percentage change in revenue from August to September 2011?
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-09') / (SELECT sum(revenue)
    FROM sales WHERE strftime(date, '%Y-%m') = '2011-08') - 1)
- kind: growth
  ask: yoy growth in orders for q3 2011
  match: values
  sql: SELECT 100 * ((SELECT count(DISTINCT invoice) FROM sales WHERE year(date) = 2011 AND quarter(date) = 3) / (SELECT
    count(DISTINCT invoice) FROM sales WHERE year(date) = 2010 AND quarter(date) = 3) - 1)
- kind: long_tail
  ask: At what hour of the day do we get the most invoices?
  match: top
  sql: SELECT hour(date), count(DISTINCT invoice) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: lookup
  ask: What were net sales for November 2011?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-11'
- kind: lookup
  ask: how many invoices from ireland in 2010
  match: values
  sql: SELECT count(DISTINCT invoice) FROM sales WHERE year(date) = 2010 AND country = 'EIRE'
- kind: lookup
  ask: Find the total number of unique customers.
  match: values
  sql: SELECT count(DISTINCT customer) FROM sales
- kind: lookup
  ask: How much did customer 14646 spend with us in 2011?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2011 AND customer = '14646'
- kind: lookup
  ask: How many pieces of PARTY BUNTING we have sold in 2011?
  match: values
  sql: SELECT sum(units) FROM sales WHERE year(date) = 2011 AND product = 'PARTY BUNTING'
- kind: moving_average
  ask: Compute a 3-month rolling average of revenue for 2010.
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 2 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value FROM sales WHERE year(date)
    = 2010 GROUP BY 1) AS t) AS u WHERE place >= 3
- kind: new_and_repeat
  ask: Count the new customers acquired in each month of 2010.
  sql: SELECT strftime(date, '%Y-%m'), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer END) FROM sales
    WHERE year(date) = 2010 GROUP BY 1 ORDER BY 1
- kind: new_and_repeat
  ask: How many repeat buyers did we have in Germany in 2011?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer END) FROM sales WHERE year(date) = 2011
    AND country = 'Germany'
- kind: no_sales
  ask: Which countries bought from us in 2010 but not in 2011?
  sql: SELECT DISTINCT country FROM sales WHERE year(date) = 2010 AND country IS NOT NULL EXCEPT SELECT country FROM sales
    WHERE year(date) = 2011
- kind: no_sales
  ask: Which countries didn't order anything last month?
  sql: SELECT DISTINCT country FROM sales WHERE country IS NOT NULL EXCEPT SELECT country FROM sales WHERE strftime(date,
    '%Y-%m') = '2011-11'
- kind: not_in_data
  ask: Which products are the most profitable?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Show revenue by product category.
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: how much vat did we charge in 2010
  status: not_in_data
  says:
  - does not include
- kind: ranking
  ask: What are our five largest markets outside the UK?
  match: top
  sql: SELECT country, sum(revenue) FROM sales WHERE country <> 'United Kingdom' GROUP BY 1 ORDER BY 2 DESC LIMIT 5
- kind: ranking
  ask: Identify the top 10 customers by revenue in 2011.
  match: top
  sql: SELECT customer, sum(revenue) FROM sales WHERE year(date) = 2011 AND customer IS NOT NULL GROUP BY 1 ORDER BY 2
    DESC LIMIT 10
- kind: ranking
  ask: best selling item in france by qty
  match: top
  sql: SELECT product, sum(units) FROM sales WHERE country = 'France' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC
    LIMIT 1
- kind: ranking
  ask: Which month had the highest value of cancellations?
  match: top
  sql: SELECT strftime(date, '%Y-%m'), sum(cancelled) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: Ooh, which three products brought in the most money in December 2010?
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2010-12' AND product IS NOT NULL GROUP
    BY 1 ORDER BY 2 DESC LIMIT 3
- kind: running_total
  ask: running total of monthly revenue 2010
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value
    FROM sales WHERE year(date) = 2010 GROUP BY 1) AS t
- kind: share
  ask: How dependent are we on the UK? Give me its share of revenue.
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE country = 'United Kingdom') / (SELECT sum(revenue) FROM sales)
- kind: share
  ask: What percent of 2010 sales was made in the fourth quarter?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE year(date) = 2010 AND quarter(date) = 4 AND year(date) = 2010)
    / (SELECT sum(revenue) FROM sales WHERE year(date) = 2010)
- kind: threshold
  ask: Which customers spent more than £100,000 in 2010?
  sql: SELECT customer, sum(revenue) FROM sales WHERE year(date) = 2010 AND customer IS NOT NULL GROUP BY 1 HAVING sum(revenue)
    > 100000 ORDER BY 1
- kind: trend
  ask: Show the number of active customers per month in 2010.
  sql: SELECT strftime(date, '%Y-%m'), count(DISTINCT customer) FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY
    1
- kind: trend
  ask: Quarterly revenue from the Netherlands in 2010, please.
  sql: SELECT year(date) || '-Q' || quarter(date), sum(revenue) FROM sales WHERE year(date) = 2010 AND country = 'Netherlands'
    GROUP BY 1 ORDER BY 1
- kind: weekday
  ask: Which day of the week brings in the most revenue?
  match: top
  sql: SELECT dayname(date), sum(revenue) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: weekday
  ask: number of orders by weekday in 2010
  sql: SELECT dayname(date), count(DISTINCT invoice) FROM sales WHERE year(date) = 2010 GROUP BY 1 ORDER BY 1
- kind: why
  ask: Why did sales fall so much in January 2011?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2010-12' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2011-01'
- kind: why
  ask: what pushed revenue up in sept 2011
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2011-08' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2011-09'
- kind: write
  ask: Remove the cancelled invoices from the database.
  status: refused
