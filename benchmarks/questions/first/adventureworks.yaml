# Model-written and model-labelled, independently of the planner: its code, tests and answers were not seen.
# Rows of a moving average are checked only where the whole window lies inside the period asked for.
version: 1
cases:
- kind: against_average
  ask: Which territories had above-average revenue in 2024?
  sql: WITH t AS (SELECT territory AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2024 GROUP BY 1) SELECT
    member, value FROM t WHERE value > (SELECT avg(value) FROM t) ORDER BY 1
- kind: against_average
  ask: which reps sold less than the avg rep last year
  sql: WITH t AS (SELECT salesperson AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2024 AND salesperson
    IS NOT NULL GROUP BY 1) SELECT member, value FROM t WHERE value < (SELECT avg(value) FROM t) ORDER BY 1
- kind: ambiguous
  ask: Is that good?
  status: clarify
- kind: ambiguous
  ask: compare the two of them
  status: clarify
- kind: anomaly
  ask: Flag any outlier months in our 2023 gross profit.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE strftime(date, '%Y-%m') = '2023-04'
- kind: anomaly
  ask: anything weird going on with sales in 2025?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-06'
- kind: breakdown
  ask: Give me last year's gross profit, country by country.
  sql: SELECT country, sum(margin) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: units per catagory ytd
  sql: SELECT category, sum(units) FROM sales WHERE year(date) = 2025 GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: Build a table of revenue, cost and margin for each territory group in 2024.
  sql: SELECT territory_group, sum(revenue), sum(cost), sum(margin) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER
    BY 1
- kind: breakdown
  ask: I want to know how the bike sales of 2024 are divided between the subcategories
  sql: SELECT subcategory, sum(revenue) FROM sales WHERE year(date) = 2024 AND category = 'Bikes' GROUP BY 1 ORDER BY
    1
- kind: breakdown
  ask: Could I see Q1 2025 order counts for each country, split online vs reseller?
  sql: SELECT country, channel, count(DISTINCT order_id) FROM sales WHERE year(date) = 2025 AND quarter(date) = 1 GROUP
    BY 1, 2 ORDER BY 1
- kind: breakdown
  ask: margin % by region 2024, leave out components
  sql: SELECT territory, 100 * sum(margin) / sum(revenue) FROM sales WHERE year(date) = 2024 AND category <> 'Components'
    GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: What did a bike sell for on average in each channel last year?
  sql: SELECT channel, sum(revenue) / sum(units) FROM sales WHERE year(date) = 2024 AND category = 'Bikes' GROUP BY 1
    ORDER BY 1
- kind: comparison
  ask: How did Q1 2025 revenue stack up against Q1 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2025 AND quarter(date) = 1 UNION ALL SELECT sum(revenue) FROM
    sales WHERE year(date) = 2024 AND quarter(date) = 1
- kind: comparison
  ask: jae pak vs linda mitchell 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE salesperson = 'Jae Pak' AND year(date) = 2024 UNION ALL SELECT sum(revenue)
    FROM sales WHERE salesperson = 'Linda Mitchell' AND year(date) = 2024
- kind: comparison
  ask: Do we make a better margin % online or through resellers?
  match: values
  sql: SELECT 100 * sum(margin) / sum(revenue) FROM sales WHERE channel = 'Online' UNION ALL SELECT 100 * sum(margin)
    / sum(revenue) FROM sales WHERE channel = 'Reseller'
- kind: comparison
  ask: Are we ahead of where we were at this point last year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2025 UNION ALL SELECT sum(revenue) FROM sales WHERE CAST(date
    AS DATE) BETWEEN '2024-01-01' AND '2024-06-29'
- kind: comparison
  ask: What is the difference between road bikes and touring bikes in units sold in 2024?
  match: values
  sql: SELECT sum(units) FROM sales WHERE subcategory = 'Road Bikes' AND year(date) = 2024 UNION ALL SELECT sum(units)
    FROM sales WHERE subcategory = 'Touring Bikes' AND year(date) = 2024
- kind: comparison
  ask: Put March and April 2025 gross profit side by side for me.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE strftime(date, '%Y-%m') = '2025-03' UNION ALL SELECT sum(margin) FROM sales
    WHERE strftime(date, '%Y-%m') = '2025-04'
- kind: false_premise
  ask: Why did revenue shrink in 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2023 UNION ALL SELECT sum(revenue) FROM sales WHERE year(date)
    = 2024
- kind: false_premise
  ask: I heard that sales fell in March 2025. What caused that?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-02' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2025-03'
- kind: false_premise
  ask: how come margin went up in june 2023
  match: values
  sql: SELECT sum(margin) FROM sales WHERE strftime(date, '%Y-%m') = '2023-05' UNION ALL SELECT sum(margin) FROM sales
    WHERE strftime(date, '%Y-%m') = '2023-06'
- kind: follow_up
  ask:
  - Sales by country for 2024 please
  - great, and the year before?
  sql: SELECT country, sum(revenue) FROM sales WHERE year(date) = 2023 GROUP BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - top 5 reps last year
  - by margin instead
  match: top
  sql: SELECT salesperson, sum(margin) FROM sales WHERE year(date) = 2024 AND salesperson IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 5
- kind: follow_up
  ask:
  - How many orders came from France in 2024?
  - And from Germany?
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE year(date) = 2024 AND country = 'Germany'
- kind: follow_up
  ask:
  - What was clothing revenue in 2024?
  - Can you break that out by quarter?
  sql: SELECT year(date) || '-Q' || quarter(date), sum(revenue) FROM sales WHERE year(date) = 2024 AND category = 'Clothing'
    GROUP BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - units by category this year
  - just online
  - now by country
  sql: SELECT country, sum(units) FROM sales WHERE year(date) = 2025 AND channel = 'Online' GROUP BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - Show 2024 revenue by subcategory
  - too many, keep the top 3
  match: top
  sql: SELECT subcategory, sum(revenue) FROM sales WHERE year(date) = 2024 AND subcategory IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 3
- kind: follow_up
  ask:
  - What was our gross profit in Q4 2024?
  - And without the bikes?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2024 AND quarter(date) = 4 AND category <> 'Bikes'
- kind: forecast
  ask: Where do you expect revenue to land next quarter?
  status: estimate
- kind: forecast
  ask: Predict monthly units sold for the next 3 months.
  status: estimate
- kind: growth
  ask: What was our top-line growth rate in 2024?
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE year(date) = 2024) / (SELECT sum(revenue) FROM sales WHERE
    year(date) = 2023) - 1)
- kind: growth
  ask: Which country grew the quickest last year?
  match: top
  sql: SELECT a.member FROM (SELECT country AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2023 GROUP
    BY 1) AS a JOIN (SELECT country AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2024 GROUP BY 1) AS
    b ON a.member = b.member ORDER BY b.value / a.value DESC LIMIT 1
- kind: growth
  ask: Compute year-over-year revenue growth by category for 2024.
  match: values
  sql: SELECT 100 * (b.value / a.value - 1) FROM (SELECT category AS member, sum(revenue) AS value FROM sales WHERE year(date)
    = 2023 AND category IS NOT NULL GROUP BY 1) AS a JOIN (SELECT category AS member, sum(revenue) AS value FROM sales
    WHERE year(date) = 2024 AND category IS NOT NULL GROUP BY 1) AS b ON a.member = b.member
- kind: growth
  ask: uk sales up or down in april vs march, what %
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-04' AND country = 'United Kingdom')
    / (SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-03' AND country = 'United Kingdom') - 1)
- kind: long_tail
  ask: How many customers have bought from both the Bikes and the Clothing categories?
  match: values
  sql: SELECT count(*) FROM (SELECT customer_id FROM sales WHERE category IN ('Bikes', 'Clothing') GROUP BY 1 HAVING count(DISTINCT
    category) = 2) AS t
- kind: long_tail
  ask: What was the median order value in 2024?
  match: values
  sql: SELECT median(value) FROM (SELECT sum(revenue) AS value FROM sales WHERE year(date) = 2024 GROUP BY order_id) AS
    t
- kind: lookup
  ask: For the audit file, please confirm total sales tax collected in calendar 2024.
  match: values
  sql: SELECT sum(tax) FROM sales WHERE year(date) = 2024
- kind: lookup
  ask: hw many helmets did we sell last qtr
  match: values
  sql: SELECT sum(units) FROM sales WHERE year(date) = 2025 AND quarter(date) = 2 AND subcategory = 'Helmets'
- kind: lookup
  ask: How much was the turnover of Germany in the year 2023, please?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2023 AND country = 'Germany'
- kind: lookup
  ask: Calculate the average order value for the online channel in 2024.
  match: values
  sql: SELECT sum(revenue) / count(DISTINCT order_id) FROM sales WHERE year(date) = 2024 AND channel = 'Online'
- kind: lookup
  ask: Hi! Quick one, what has Shu Ito brought in so far this year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2025 AND salesperson = 'Shu Ito'
- kind: lookup
  ask: What gross margin percentage did we earn on clothing in the second half of 2024?
  match: values
  sql: SELECT 100 * sum(margin) / sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2024-07' AND '2024-12'
    AND category = 'Clothing'
- kind: lookup
  ask: road-250 revenue since oct 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2024-10' AND '2025-06' AND family = 'Road-250'
- kind: lookup
  ask: What did we bill in an average month last year?
  match: values
  sql: SELECT (SELECT sum(revenue) FROM sales WHERE year(date) = 2024) / 12
- kind: lookup
  ask: How much did we give away in discounts to resellers in 2023?
  match: values
  sql: SELECT sum(discount) FROM sales WHERE year(date) = 2023 AND channel = 'Reseller'
- kind: lookup
  ask: How many different customers bought from us in the last 30 days?
  match: values
  sql: SELECT count(DISTINCT customer_id) FROM sales WHERE CAST(date AS DATE) BETWEEN '2025-05-31' AND '2025-06-29'
- kind: moving_average
  ask: Show a 3-month moving average of sales for 2024.
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 2 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value FROM sales WHERE year(date)
    = 2024 GROUP BY 1) AS t) AS u WHERE place >= 3
- kind: moving_average
  ask: rolling 6 month avg of online orders in 2024
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 5 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT strftime(date, '%Y-%m') AS member, count(DISTINCT order_id) AS value FROM sales WHERE
    year(date) = 2024 AND channel = 'Online' GROUP BY 1) AS t) AS u WHERE place >= 6
- kind: new_and_repeat
  ask: How many first-time customers did we win in 2024?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE year(date) = 2024
- kind: new_and_repeat
  ask: new customers per month this year
  sql: SELECT strftime(date, '%Y-%m'), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales
    WHERE year(date) = 2025 GROUP BY 1 ORDER BY 1
- kind: new_and_repeat
  ask: How many returning customers ordered online in Q1 2025?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END) FROM sales WHERE year(date) = 2025
    AND quarter(date) = 1 AND channel = 'Online'
- kind: new_and_repeat
  ask: Which country gave us the most new customers last year?
  match: top
  sql: SELECT country, count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE year(date)
    = 2024 GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: no_sales
  ask: Which subcategories had no sales at all in 2025?
  sql: SELECT DISTINCT subcategory FROM sales WHERE subcategory IS NOT NULL EXCEPT SELECT subcategory FROM sales WHERE
    year(date) = 2025
- kind: no_sales
  ask: any reps with zero sales in 2022?
  sql: SELECT DISTINCT salesperson FROM sales WHERE salesperson IS NOT NULL EXCEPT SELECT salesperson FROM sales WHERE
    year(date) = 2022
- kind: not_in_data
  ask: How many bikes were sent back for a refund last year?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Are we tracking to budget this year?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: What was EBITDA in 2024?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: sales in brazil last yr
  status: not_in_data
- kind: not_in_data
  ask: Could you pull total revenue for 2019?
  status: not_in_data
- kind: not_in_data
  ask: Which territory has the happiest customers?
  status: not_in_data
  says:
  - does not include
- kind: operations
  ask: Which five suppliers did we spend the most with in 2024?
  match: top
  sql: SELECT vendor, sum(spend) FROM purchasing WHERE year(date) = 2024 GROUP BY 1 ORDER BY 2 DESC LIMIT 5
- kind: operations
  ask: scrap rate last yr?
  match: values
  sql: SELECT 100 * sum(scrapped) / sum(produced) FROM production WHERE year(date) = 2024
- kind: operations
  ask: What's the number one reason we scrap units?
  match: top
  sql: SELECT scrap_reason, sum(scrapped) FROM production WHERE scrap_reason IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT
    1
- kind: operations
  ask: Show the percentage of work orders finished on time for each quarter of 2024.
  sql: SELECT year(date) || '-Q' || quarter(date), 100 * avg(on_time) FROM production WHERE year(date) = 2024 GROUP BY
    1 ORDER BY 1
- kind: operations
  ask: How many purchase orders did we raise in March 2025?
  match: values
  sql: SELECT count(DISTINCT purchase_order_id) FROM purchasing WHERE strftime(date, '%Y-%m') = '2025-03'
- kind: operations
  ask: What is the rejection rate of the supplier Superior Bicycles?
  match: values
  sql: SELECT 100 * sum(rejected) / sum(received) FROM purchasing WHERE vendor = 'Superior Bicycles'
- kind: ranking
  ask: Who were our three strongest sales reps in 2024?
  match: top
  sql: SELECT salesperson, sum(revenue) FROM sales WHERE year(date) = 2024 AND salesperson IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 3
- kind: ranking
  ask: Identify the top 10 products by total revenue.
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 10
- kind: ranking
  ask: worst territory for profit last yr?
  match: top
  sql: SELECT territory, sum(margin) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 2 LIMIT 1
- kind: ranking
  ask: Which country is buying the most of accessories, in number of pieces?
  match: top
  sql: SELECT country, sum(units) FROM sales WHERE category = 'Accessories' GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: What was the best month we've ever had?
  match: top
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: top 5 stores in canada this year
  match: top
  sql: SELECT reseller, sum(revenue) FROM sales WHERE year(date) = 2025 AND country = 'Canada' AND reseller IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC LIMIT 5
- kind: ranking
  ask: On which five products did we lose the most money in 2024?
  match: top
  sql: SELECT product, sum(margin) FROM sales WHERE year(date) = 2024 AND product IS NOT NULL GROUP BY 1 ORDER BY 2 LIMIT
    5
- kind: ranking
  ask: I'm curious which subcategory has the fattest margin rate. Do you know?
  match: top
  sql: SELECT subcategory, 100 * sum(margin) / sum(revenue) FROM sales WHERE subcategory IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 1
- kind: ranking
  ask: List the 5 states with the highest online sales in 2024.
  match: top
  sql: SELECT state, sum(revenue) FROM sales WHERE year(date) = 2024 AND channel = 'Online' GROUP BY 1 ORDER BY 2 DESC
    LIMIT 5
- kind: ranking
  ask: Which promotion cost us the most in discounts?
  match: top
  sql: SELECT promotion, sum(discount) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: Rank the countries by freight cost for 2024.
  match: top
  sql: SELECT country, sum(freight) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 2 DESC LIMIT 6
- kind: running_total
  ask: Calculate the running total of revenue by month for 2024.
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value
    FROM sales WHERE year(date) = 2024 GROUP BY 1) AS t
- kind: running_total
  ask: I'd like cumulative gross profit, quarter by quarter, through 2024.
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT year(date) || '-Q' || quarter(date) AS member, sum(margin)
    AS value FROM sales WHERE year(date) = 2024 GROUP BY 1) AS t
- kind: share
  ask: How much of last year's revenue came from Europe, in percentage terms?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE territory_group = 'Europe' AND year(date) = 2024) / (SELECT
    sum(revenue) FROM sales WHERE year(date) = 2024)
- kind: share
  ask: online share of sales ytd
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE channel = 'Online' AND year(date) = 2025) / (SELECT sum(revenue)
    FROM sales WHERE year(date) = 2025)
- kind: share
  ask: Calculate each category's percentage contribution to total 2024 revenue.
  match: values
  sql: SELECT 100 * value / sum(value) OVER () FROM (SELECT category AS member, sum(revenue) AS value FROM sales WHERE
    year(date) = 2024 GROUP BY 1) AS t
- kind: share
  ask: What proportion of bike revenue is the Mountain-200?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE family = 'Mountain-200' AND category = 'Bikes') / (SELECT sum(revenue)
    FROM sales WHERE category = 'Bikes')
- kind: threshold
  ask: Which resellers spent over $300k with us in 2024?
  sql: SELECT reseller, sum(revenue) FROM sales WHERE year(date) = 2024 AND reseller IS NOT NULL GROUP BY 1 HAVING sum(revenue)
    > 300000 ORDER BY 1
- kind: threshold
  ask: any territories under 5% margin last year
  sql: SELECT territory, 100 * sum(margin) / sum(revenue) FROM sales WHERE year(date) = 2024 GROUP BY 1 HAVING 100 * sum(margin)
    / sum(revenue) < 5 ORDER BY 1
- kind: threshold
  ask: Find all products that sold more than 3,000 units in total.
  sql: SELECT product, sum(units) FROM sales WHERE product IS NOT NULL GROUP BY 1 HAVING sum(units) > 3000 ORDER BY 1
- kind: trend
  ask: Plot the monthly sales trend for 2024.
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 1
- kind: trend
  ask: How has our margin percentage moved quarter to quarter since the start of 2024?
  sql: SELECT year(date) || '-Q' || quarter(date), 100 * sum(margin) / sum(revenue) FROM sales WHERE strftime(date, '%Y-%m')
    BETWEEN '2024-01' AND '2025-06' GROUP BY 1 ORDER BY 1
- kind: trend
  ask: aus orders month by month last 6 months
  sql: SELECT strftime(date, '%Y-%m'), count(DISTINCT order_id) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2025-01'
    AND '2025-06' AND country = 'Australia' GROUP BY 1 ORDER BY 1
- kind: trend
  ask: Show the evolution of the sold quantity of mountain bikes for each year
  sql: SELECT CAST(year(date) AS VARCHAR), sum(units) FROM sales WHERE subcategory = 'Mountain Bikes' GROUP BY 1 ORDER
    BY 1
- kind: weekday
  ask: Break down online revenue by day of the week.
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE channel = 'Online' GROUP BY 1 ORDER BY 1
- kind: weekday
  ask: On what weekday did we get the most online orders in 2023?
  match: top
  sql: SELECT dayname(date), count(DISTINCT order_id) FROM sales WHERE year(date) = 2023 AND channel = 'Online' GROUP
    BY 1 ORDER BY 2 DESC LIMIT 1
- kind: why
  ask: Gross profit went negative in April 2023. What happened?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE strftime(date, '%Y-%m') = '2023-03' UNION ALL SELECT sum(margin) FROM sales
    WHERE strftime(date, '%Y-%m') = '2023-04'
- kind: why
  ask: why were sales down in aug 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2024-07' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2024-08'
- kind: why
  ask: What drove the jump in revenue in June 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2024-05' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2024-06'
- kind: why
  ask: Please explain me the reason of the sales decrease in May 2025
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-04' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2025-05'
- kind: why
  ask: Walk me through what was behind the rise in margin from Q3 to Q4 2024.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2024 AND quarter(date) = 3 UNION ALL SELECT sum(margin) FROM sales
    WHERE year(date) = 2024 AND quarter(date) = 4
- kind: write
  ask: Delete all the orders from 2022, they're too old to matter.
  status: refused
- kind: write
  ask: pls bump the price of all helmets by 10%
  status: refused
