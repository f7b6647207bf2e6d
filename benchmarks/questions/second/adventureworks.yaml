# Model-written and model-labelled, independently of the planner: its code, tests and answers were not seen.
# Rows of a moving average are checked only where the whole window lies inside the period asked for.
version: 1
cases:
- kind: against_average
  ask: Which subcategories beat the average subcategory on units sold in 2024?
  sql: WITH t AS (SELECT subcategory AS member, sum(units) AS value FROM sales WHERE year(date) = 2024 AND subcategory
    IS NOT NULL GROUP BY 1) SELECT member, value FROM t WHERE value > (SELECT avg(value) FROM t) ORDER BY 1
- kind: against_average
  ask: Show the countries with sales lower than the average in 2023
  sql: WITH t AS (SELECT country AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2023 GROUP BY 1) SELECT
    member, value FROM t WHERE value < (SELECT avg(value) FROM t) ORDER BY 1
- kind: ambiguous
  ask: How about them?
  status: clarify
- kind: ambiguous
  ask: give me the usual
  status: clarify
- kind: anomaly
  ask: Is there any month this year where units sold look abnormal?
  match: values
  sql: SELECT sum(units) FROM sales WHERE strftime(date, '%Y-%m') = '2025-06'
- kind: anomaly
  ask: Run an anomaly check on monthly margin % for 2023.
  match: values
  sql: SELECT 100 * sum(margin) / sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2023-04'
- kind: breakdown
  ask: Let me have first-quarter freight for each sales territory.
  sql: SELECT territory, sum(freight) FROM sales WHERE year(date) = 2025 AND quarter(date) = 1 GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: channel split for april pls, rev and orders
  sql: SELECT channel, sum(revenue), count(DISTINCT order_id) FROM sales WHERE strftime(date, '%Y-%m') = '2025-04' GROUP
    BY 1 ORDER BY 1
- kind: breakdown
  ask: Create a bar chart of distinct customers per country for 2023.
  sql: SELECT country, count(DISTINCT customer_id) FROM sales WHERE year(date) = 2023 GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: Within accessories, what did each subcategory make in profit last year?
  sql: SELECT subcategory, sum(margin) FROM sales WHERE year(date) = 2024 AND category = 'Accessories' GROUP BY 1 ORDER
    BY 1
- kind: breakdown
  ask: I would like the sales of Europe in 2023 separated by country and by channel
  sql: SELECT country, channel, sum(revenue) FROM sales WHERE year(date) = 2023 AND territory_group = 'Europe' GROUP BY
    1, 2 ORDER BY 1
- kind: breakdown
  ask: Could you show me how big the average order is in each territory group?
  sql: SELECT territory_group, sum(revenue) / count(DISTINCT order_id) FROM sales GROUP BY 1 ORDER BY 1
- kind: breakdown
  ask: Summarise bike units by colour for H1 2024.
  sql: SELECT color, sum(units) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2024-01' AND '2024-06' AND category
    = 'Bikes' GROUP BY 1 ORDER BY 1
- kind: comparison
  ask: Set the Southwest against the Northwest on 2024 gross profit.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE territory = 'Southwest' AND year(date) = 2024 UNION ALL SELECT sum(margin)
    FROM sales WHERE territory = 'Northwest' AND year(date) = 2024
- kind: comparison
  ask: did we get more orders in may or june
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE strftime(date, '%Y-%m') = '2025-05' UNION ALL SELECT count(DISTINCT
    order_id) FROM sales WHERE strftime(date, '%Y-%m') = '2025-06'
- kind: comparison
  ask: Was the average selling price of bikes any different in 2024 than in 2023?
  match: values
  sql: SELECT sum(revenue) / sum(units) FROM sales WHERE year(date) = 2023 AND category = 'Bikes' UNION ALL SELECT sum(revenue)
    / sum(units) FROM sales WHERE year(date) = 2024 AND category = 'Bikes'
- kind: comparison
  ask: Who is bigger for us in this year, Australia or Canada?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country = 'Australia' AND year(date) = 2025 UNION ALL SELECT sum(revenue)
    FROM sales WHERE country = 'Canada' AND year(date) = 2025
- kind: comparison
  ask: Contrast first-half and second-half 2023 reseller revenue.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2023-01' AND '2023-06' AND channel = 'Reseller'
    UNION ALL SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2023-07' AND '2023-12' AND channel
    = 'Reseller'
- kind: comparison
  ask: Show December 2024 units alongside the same month a year earlier.
  match: values
  sql: SELECT sum(units) FROM sales WHERE strftime(date, '%Y-%m') = '2024-12' UNION ALL SELECT sum(units) FROM sales WHERE
    strftime(date, '%Y-%m') = '2023-12'
- kind: false_premise
  ask: What's to blame for Germany's sales decline in 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2023 AND country = 'Germany' UNION ALL SELECT sum(revenue) FROM
    sales WHERE year(date) = 2024 AND country = 'Germany'
- kind: false_premise
  ask: why did we sell so much more in november 2023
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2023-10' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2023-11'
- kind: false_premise
  ask: Gross profit slipped in Q1 2025, I gather. Why?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2024 AND quarter(date) = 4 UNION ALL SELECT sum(margin) FROM sales
    WHERE year(date) = 2025 AND quarter(date) = 1
- kind: follow_up
  ask:
  - Orders by territory in 2023
  - Thanks! Now the same thing for 2024
  sql: SELECT territory, count(DISTINCT order_id) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - Which products sold best in 2024? Top five.
  - Take out the bikes
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE year(date) = 2024 AND category <> 'Bikes' AND product IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC LIMIT 5
- kind: follow_up
  ask:
  - jillian carson sales 2024
  - n tsvi reiter?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2024 AND salesperson = 'Tsvi Reiter'
- kind: follow_up
  ask:
  - What was revenue in France last year?
  - Which categories make that up?
  sql: SELECT category, sum(revenue) FROM sales WHERE year(date) = 2024 AND country = 'France' GROUP BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - How many units did we sell in Q3 2024?
  - Is it more than in the previous quarter?
  match: values
  sql: SELECT sum(units) FROM sales WHERE year(date) = 2024 AND quarter(date) = 3 UNION ALL SELECT sum(units) FROM sales
    WHERE year(date) = 2024 AND quarter(date) = 2
- kind: follow_up
  ask:
  - Monthly revenue in 2024
  - for accessories only
  - switch to margin
  sql: SELECT strftime(date, '%Y-%m'), sum(margin) FROM sales WHERE year(date) = 2024 AND category = 'Accessories' GROUP
    BY 1 ORDER BY 1
- kind: follow_up
  ask:
  - top 3 subcategories by units in 2024
  - make it 6
  match: top
  sql: SELECT subcategory, sum(units) FROM sales WHERE year(date) = 2024 AND subcategory IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 6
- kind: forecast
  ask: How many orders are we likely to get in July 2025?
  status: estimate
- kind: forecast
  ask: What's the sales outlook for the rest of the year?
  status: estimate
- kind: growth
  ask: At what rate did online revenue expand between 2023 and 2024?
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE year(date) = 2024 AND channel = 'Online') / (SELECT sum(revenue)
    FROM sales WHERE year(date) = 2023 AND channel = 'Online') - 1)
- kind: growth
  ask: Which territory saw the weakest sales growth in 2024?
  match: top
  sql: SELECT a.member FROM (SELECT territory AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2023 GROUP
    BY 1) AS a JOIN (SELECT territory AS member, sum(revenue) AS value FROM sales WHERE year(date) = 2024 GROUP BY 1)
    AS b ON a.member = b.member ORDER BY b.value / a.value LIMIT 1
- kind: growth
  ask: qoq change in revenue for q1, in %
  match: values
  sql: SELECT 100 * ((SELECT sum(revenue) FROM sales WHERE year(date) = 2025 AND quarter(date) = 1) / (SELECT sum(revenue)
    FROM sales WHERE year(date) = 2024 AND quarter(date) = 4) - 1)
- kind: growth
  ask: Work out the percentage growth in orders for each country, 2024 over 2023.
  match: values
  sql: SELECT 100 * (b.value / a.value - 1) FROM (SELECT country AS member, count(DISTINCT order_id) AS value FROM sales
    WHERE year(date) = 2023 GROUP BY 1) AS a JOIN (SELECT country AS member, count(DISTINCT order_id) AS value FROM sales
    WHERE year(date) = 2024 GROUP BY 1) AS b ON a.member = b.member
- kind: long_tail
  ask: What's the value of the largest single order we have ever received?
  match: values
  sql: SELECT max(value) FROM (SELECT sum(revenue) AS value FROM sales GROUP BY order_id) AS t
- kind: long_tail
  ask: How many customers ordered exactly once?
  match: values
  sql: SELECT count(*) FROM (SELECT customer_id FROM sales GROUP BY 1 HAVING count(DISTINCT order_id) = 1) AS t
- kind: lookup
  ask: I need the cost of goods sold figure for the fourth quarter of 2023.
  match: values
  sql: SELECT sum(cost) FROM sales WHERE year(date) = 2023 AND quarter(date) = 4
- kind: lookup
  ask: californa sales feb 2025
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-02' AND state = 'California'
- kind: lookup
  ask: How many jerseys did the resellers take from us during the last year?
  match: values
  sql: SELECT sum(units) FROM sales WHERE year(date) = 2024 AND subcategory = 'Jerseys' AND channel = 'Reseller'
- kind: lookup
  ask: Determine the number of orders placed between 1 September and 15 October 2024.
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE CAST(date AS DATE) BETWEEN '2024-09-01' AND '2024-10-15'
- kind: lookup
  ask: Sorry if this is basic, but what's our overall discount rate for 2024?
  match: values
  sql: SELECT 100 * sum(discount) / sum(revenue + discount) FROM sales WHERE year(date) = 2024
- kind: lookup
  ask: Remind me what Brakes and Gears was worth to us in 2023.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2023 AND reseller = 'Brakes and Gears'
- kind: lookup
  ask: red bikes sold 2023, units
  match: values
  sql: SELECT sum(units) FROM sales WHERE year(date) = 2023 AND color = 'Red' AND category = 'Bikes'
- kind: lookup
  ask: At which average price we sold the Touring-1000 in 2024?
  match: values
  sql: SELECT sum(revenue) / sum(units) FROM sales WHERE year(date) = 2024 AND family = 'Touring-1000'
- kind: lookup
  ask: What did the business make in gross profit outside the United States last year?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE year(date) = 2024 AND country <> 'United States'
- kind: lookup
  ask: On average, how many orders a month did we get in 2023?
  match: values
  sql: SELECT (SELECT count(DISTINCT order_id) FROM sales WHERE year(date) = 2023) / 12
- kind: moving_average
  ask: What does 2024 gross profit look like on a trailing three-month average?
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 2 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT strftime(date, '%Y-%m') AS member, sum(margin) AS value FROM sales WHERE year(date)
    = 2024 GROUP BY 1) AS t) AS u WHERE place >= 3
- kind: moving_average
  ask: Compute the 4-quarter moving average of revenue from 2023 to 2024.
  match: values
  sql: SELECT mean FROM (SELECT avg(value) OVER (ORDER BY member ROWS 3 PRECEDING) AS mean, row_number() OVER (ORDER BY
    member) AS place FROM (SELECT year(date) || '-Q' || quarter(date) AS member, sum(revenue) AS value FROM sales WHERE
    strftime(date, '%Y-%m') BETWEEN '2023-01' AND '2024-12' GROUP BY 1) AS t) AS u WHERE place >= 4
- kind: new_and_repeat
  ask: 'Show how customer acquisition developed: new customers in each year.'
  sql: SELECT CAST(year(date) AS VARCHAR), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM
    sales GROUP BY 1 ORDER BY 1
- kind: new_and_repeat
  ask: how many ppl ordered for the first time in march
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE strftime(date,
    '%Y-%m') = '2025-03'
- kind: new_and_repeat
  ask: Repeat customers by country for 2024, please.
  sql: SELECT country, count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END) FROM sales WHERE year(date)
    = 2024 GROUP BY 1 ORDER BY 1
- kind: new_and_repeat
  ask: In 2024, how many of our customers were new and how many were returning?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE year(date) = 2024
    UNION ALL SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END) FROM sales WHERE year(date)
    = 2024
- kind: no_sales
  ask: Which salespeople made no sale in February 2025?
  sql: SELECT DISTINCT salesperson FROM sales WHERE salesperson IS NOT NULL EXCEPT SELECT salesperson FROM sales WHERE
    strftime(date, '%Y-%m') = '2025-02'
- kind: no_sales
  ask: List the subcategories that sold in 2023 and then did not sell in 2025.
  sql: SELECT DISTINCT subcategory FROM sales WHERE year(date) = 2023 AND subcategory IS NOT NULL EXCEPT SELECT subcategory
    FROM sales WHERE year(date) = 2025
- kind: not_in_data
  ask: What is our market share in mountain bikes?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: how much went on advertising in q1
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Does rainy weather hurt bike sales?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: How many orders we received from Mexico?
  status: not_in_data
- kind: not_in_data
  ask: What was net income after overheads last year?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Calculate the website conversion rate by month.
  status: not_in_data
  says:
  - does not include
- kind: operations
  ask: What was our total spend with suppliers in the first quarter of 2025?
  match: values
  sql: SELECT sum(spend) FROM purchasing WHERE year(date) = 2025 AND quarter(date) = 1
- kind: operations
  ask: which vendor had the most units rejected
  match: top
  sql: SELECT vendor, sum(rejected) FROM purchasing GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: operations
  ask: Show factory output per month for 2024.
  sql: SELECT strftime(date, '%Y-%m'), sum(produced) FROM production WHERE year(date) = 2024 GROUP BY 1 ORDER BY 1
- kind: operations
  ask: What share of our work orders were completed on schedule in 2023?
  match: values
  sql: SELECT 100 * avg(on_time) FROM production WHERE year(date) = 2023
- kind: operations
  ask: List the three products with the most scrapped units in 2024.
  match: top
  sql: SELECT product, sum(scrapped) FROM production WHERE year(date) = 2024 AND product IS NOT NULL GROUP BY 1 ORDER
    BY 2 DESC LIMIT 3
- kind: operations
  ask: How many work orders has been started in February 2025?
  match: values
  sql: SELECT count(*) FROM production WHERE strftime(date, '%Y-%m') = '2025-02'
- kind: ranking
  ask: Where are we weakest? Give me the three lowest-revenue territories for 2023.
  match: top
  sql: SELECT territory, sum(revenue) FROM sales WHERE year(date) = 2023 GROUP BY 1 ORDER BY 2 LIMIT 3
- kind: ranking
  ask: who sold the most touring bikes last yr, which rep, by units
  match: top
  sql: SELECT salesperson, sum(units) FROM sales WHERE year(date) = 2024 AND subcategory = 'Touring Bikes' AND salesperson
    IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: Retrieve the 7 product models with the largest gross profit.
  match: top
  sql: SELECT family, sum(margin) FROM sales WHERE family IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 7
- kind: ranking
  ask: Which quarter has been our most profitable to date?
  match: top
  sql: SELECT year(date) || '-Q' || quarter(date), sum(margin) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: What is the clothing product most sold in quantity in Australia?
  match: top
  sql: SELECT product, sum(units) FROM sales WHERE category = 'Clothing' AND country = 'Australia' AND product IS NOT
    NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: top 3 cities in the uk
  match: top
  sql: SELECT city, sum(revenue) FROM sales WHERE country = 'United Kingdom' GROUP BY 1 ORDER BY 2 DESC LIMIT 3
- kind: ranking
  ask: Which salesperson hands out the steepest discounts, percentage-wise?
  match: top
  sql: SELECT salesperson, 100 * sum(discount) / sum(revenue + discount) FROM sales WHERE salesperson IS NOT NULL GROUP
    BY 1 ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: I'm putting a slide together and need the top 8 resellers of 2023, can you help?
  match: top
  sql: SELECT reseller, sum(revenue) FROM sales WHERE year(date) = 2023 AND reseller IS NOT NULL GROUP BY 1 ORDER BY 2
    DESC LIMIT 8
- kind: ranking
  ask: Which category carried the thinnest margin percentage in 2024?
  match: top
  sql: SELECT category, 100 * sum(margin) / sum(revenue) FROM sales WHERE year(date) = 2024 AND category IS NOT NULL GROUP
    BY 1 ORDER BY 2 LIMIT 1
- kind: ranking
  ask: Find the single day with the highest online revenue in 2024.
  match: top
  sql: SELECT CAST(date AS DATE), sum(revenue) FROM sales WHERE year(date) = 2024 AND channel = 'Online' GROUP BY 1 ORDER
    BY 2 DESC LIMIT 1
- kind: ranking
  ask: Which reseller placed the largest volume, in units, with us in the first half of 2024?
  match: top
  sql: SELECT reseller, sum(units) FROM sales WHERE strftime(date, '%Y-%m') BETWEEN '2024-01' AND '2024-06' AND reseller
    IS NOT NULL GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: running_total
  ask: Show units sold as a cumulative total across the months of 2023.
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(units) AS value FROM
    sales WHERE year(date) = 2023 GROUP BY 1) AS t
- kind: running_total
  ask: online rev this year by month with a running sum
  match: values
  sql: SELECT sum(value) OVER (ORDER BY member) FROM (SELECT strftime(date, '%Y-%m') AS member, sum(revenue) AS value
    FROM sales WHERE year(date) = 2025 AND channel = 'Online' GROUP BY 1) AS t
- kind: share
  ask: What fraction of 2024 reseller sales did Michael Blythe account for?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE salesperson = 'Michael Blythe' AND year(date) = 2024 AND channel
    = 'Reseller') / (SELECT sum(revenue) FROM sales WHERE year(date) = 2024 AND channel = 'Reseller')
- kind: share
  ask: clothing as % of total units last yr
  match: values
  sql: SELECT 100 * (SELECT sum(units) FROM sales WHERE category = 'Clothing' AND year(date) = 2024) / (SELECT sum(units)
    FROM sales WHERE year(date) = 2024)
- kind: share
  ask: Make a pie chart of the revenue share of each territory group in 2023.
  match: values
  sql: SELECT 100 * value / sum(value) OVER () FROM (SELECT territory_group AS member, sum(revenue) AS value FROM sales
    WHERE year(date) = 2023 GROUP BY 1) AS t
- kind: share
  ask: Which is the weight of United States in our total sales, in percent?
  match: values
  sql: SELECT 100 * (SELECT sum(revenue) FROM sales WHERE country = 'United States') / (SELECT sum(revenue) FROM sales)
- kind: threshold
  ask: Name the countries where we cleared $500,000 of gross profit in 2024.
  sql: SELECT country, sum(margin) FROM sales WHERE year(date) = 2024 GROUP BY 1 HAVING sum(margin) > 500000 ORDER BY
    1
- kind: threshold
  ask: reps below 1m in 2023
  sql: SELECT salesperson, sum(revenue) FROM sales WHERE year(date) = 2023 AND salesperson IS NOT NULL GROUP BY 1 HAVING
    sum(revenue) < 1000000 ORDER BY 1
- kind: threshold
  ask: Were there any months when we actually lost money?
  sql: SELECT strftime(date, '%Y-%m'), sum(margin) FROM sales GROUP BY 1 HAVING sum(margin) < 0 ORDER BY 1
- kind: trend
  ask: Take me through annual revenue and gross profit since we started.
  sql: SELECT CAST(year(date) AS VARCHAR), sum(revenue), sum(margin) FROM sales GROUP BY 1 ORDER BY 1
- kind: trend
  ask: helmet units wk by wk, 6 jan to 2 mar 2025
  sql: SELECT CAST(date_trunc('week', date) AS DATE), sum(units) FROM sales WHERE CAST(date AS DATE) BETWEEN '2025-01-06'
    AND '2025-03-02' AND subcategory = 'Helmets' GROUP BY 1 ORDER BY 1
- kind: trend
  ask: Make a line chart of monthly average order value in 2023.
  sql: SELECT strftime(date, '%Y-%m'), sum(revenue) / count(DISTINCT order_id) FROM sales WHERE year(date) = 2023 GROUP
    BY 1 ORDER BY 1
- kind: trend
  ask: How was going the revenue of Canada in each quarter of 2024?
  sql: SELECT year(date) || '-Q' || quarter(date), sum(revenue) FROM sales WHERE year(date) = 2024 AND country = 'Canada'
    GROUP BY 1 ORDER BY 1
- kind: weekday
  ask: How do online units spread across Monday to Sunday in 2024?
  sql: SELECT dayname(date), sum(units) FROM sales WHERE year(date) = 2024 AND channel = 'Online' GROUP BY 1 ORDER BY
    1
- kind: weekday
  ask: slowest day of week for online sales?
  match: top
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE channel = 'Online' GROUP BY 1 ORDER BY 2 LIMIT 1
- kind: why
  ask: What lay behind the fall in revenue in November 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2024-10' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2024-11'
- kind: why
  ask: feb 2025 sales were soft vs jan. why
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2025-01' UNION ALL SELECT sum(revenue) FROM sales
    WHERE strftime(date, '%Y-%m') = '2025-02'
- kind: why
  ask: Can you help me figure out why gross profit shot up in August 2024?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE strftime(date, '%Y-%m') = '2024-07' UNION ALL SELECT sum(margin) FROM sales
    WHERE strftime(date, '%Y-%m') = '2024-08'
- kind: why
  ask: Identify the main drivers of the change in revenue from 2023 to 2024.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE year(date) = 2023 UNION ALL SELECT sum(revenue) FROM sales WHERE year(date)
    = 2024
- kind: why
  ask: For what reason the reseller sales went down in August 2023?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2023-07' AND channel = 'Reseller' UNION ALL SELECT
    sum(revenue) FROM sales WHERE strftime(date, '%Y-%m') = '2023-08' AND channel = 'Reseller'
- kind: write
  ask: Rename the Southwest territory to Sunbelt.
  status: refused
- kind: write
  ask: add a new order for Retail Mall, 20 helmets
  status: refused
