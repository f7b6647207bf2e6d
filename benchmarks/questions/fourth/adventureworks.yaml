# Model-written and model-labelled, without sight of the planner: its code and tests were not read,
# and no question was put to it. Expected figures come from each case's own SQL.
version: 1
cases:
- kind: lookup
  ask: Board call in five. YTD revenue, one number.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01'
- kind: lookup
  ask: Morning! Could you remind me what we took in from Germany over the whole of last year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: lookup
  ask: What was the gross margin percentage on Accessories for H2 2024?
  match: values
  sql: SELECT 100.0*sum(margin)/sum(revenue) FROM sales WHERE category='Accessories' AND date >= '2024-07-01' AND date < '2025-01-01'
- kind: lookup
  ask: touring bikes units q1 2025
  match: values
  sql: SELECT sum(units) FROM sales WHERE subcategory='Touring Bikes' AND date >= '2025-01-01' AND date < '2025-04-01'
- kind: lookup
  ask: How many orders we have received from Australia in the month of February 2025?
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE country='Australia' AND date >= '2025-02-01' AND date < '2025-03-01'
- kind: lookup
  ask: totl frieght for canada 2023
  match: values
  sql: SELECT sum(freight) FROM sales WHERE country='Canada' AND date >= '2023-01-01' AND date < '2024-01-01'
- kind: lookup
  ask: okay so I need to know how much Jae Pak sold between July and September twenty twenty four
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE salesperson='Jae Pak' AND date >= '2024-07-01' AND date < '2024-10-01'
- kind: lookup
  ask: Calculate the average order value of online orders placed in 2024.
  match: values
  sql: SELECT sum(revenue)/count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: lookup
  ask: How much tax have we charged since October 2024?
  match: values
  sql: SELECT sum(tax) FROM sales WHERE date >= '2024-10-01'
- kind: lookup
  ask: On average, what did a Mountain-200 go for last year?
  match: values
  sql: SELECT sum(revenue)/sum(units) FROM sales WHERE family='Mountain-200' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: lookup
  ask: What were average monthly sales in the Southwest in 2023?
  match: values
  sql: SELECT sum(revenue)/12 FROM sales WHERE territory='Southwest' AND date >= '2023-01-01' AND date < '2024-01-01'
- kind: breakdown
  ask: Give me last year's profit, country by country.
  match: all
  sql: SELECT country, sum(margin) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: clothing revenue per subcategory 2024
  match: all
  sql: SELECT subcategory, sum(revenue) FROM sales WHERE category='Clothing' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: For each territory group, return the total revenue and the number of orders in 2023.
  match: all
  sql: SELECT territory_group, sum(revenue), count(DISTINCT order_id) FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: I'm curious which colours people go for. Can you split this year's bike units by colour?
  match: all
  sql: SELECT color, sum(units) FROM sales WHERE category='Bikes' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Need Q1 2025 sales cut by channel and territory group.
  match: all
  sql: SELECT channel, territory_group, sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Please show me the margin rate of each category, only for the resellers, in year 2024.
  match: all
  sql: SELECT category, 100.0*sum(margin)/sum(revenue) FROM sales WHERE channel='Reseller' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: aov by regoin last qtr
  match: all
  sql: SELECT territory, sum(revenue)/count(DISTINCT order_id) FROM sales WHERE date >= '2025-04-01' AND date < '2025-07-01' GROUP BY ALL ORDER BY 1
- kind: ranking
  ask: Who were my three strongest reps in 2024?
  match: top
  sql: SELECT salesperson, sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: ranking
  ask: top 10 resellers ytd
  match: top
  sql: SELECT reseller, sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND reseller IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 10
- kind: ranking
  ask: List the four products with the highest quantity sold in 2023, in descending order.
  match: top
  sql: SELECT product, sum(units) FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(units) IS NOT NULL ORDER BY 2 DESC LIMIT 4
- kind: ranking
  ask: Which territory brought in the least last year?
  match: top
  sql: SELECT territory, sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND territory IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 ASC LIMIT 1
- kind: ranking
  ask: What is the most profitable subcategory for us in this year?
  match: top
  sql: SELECT subcategory, sum(margin) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND subcategory IS NOT NULL GROUP BY 1 HAVING sum(margin) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: um can you pull up the five biggest cities in the UK by sales for last year
  match: top
  sql: SELECT city, sum(revenue) FROM sales WHERE country='United Kingdom' AND date >= '2024-01-01' AND date < '2025-01-01' AND city IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 5
- kind: ranking
  ask: Rank the promotions by discount given away in 2024 and show the top 3.
  match: top
  sql: SELECT promotion, sum(discount) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND promotion IS NOT NULL GROUP BY 1 HAVING sum(discount) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: ranking
  ask: best month ever for onlin sales?
  match: top
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE channel='Online' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: ranking
  ask: Which 5 products lost us the most money in 2024?
  match: top
  sql: SELECT product, sum(margin) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(margin) IS NOT NULL ORDER BY 2 ASC LIMIT 5
- kind: ranking
  ask: Leaving out bikes, what were our four best-selling products by revenue in Q1 2025?
  match: top
  sql: SELECT product, sum(revenue) FROM sales WHERE category <> 'Bikes' AND date >= '2025-01-01' AND date < '2025-04-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 4
- kind: trend
  ask: Walk me through helmet sales month by month for 2024.
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE subcategory='Helmets' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: Quarterly gross margin % from Q1 2023 through Q4 2024, please.
  match: all
  sql: SELECT year(date) || '-Q' || quarter(date), 100.0*sum(margin)/sum(revenue) FROM sales WHERE date >= '2023-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: france orders per year
  match: all
  sql: SELECT CAST(year(date) AS VARCHAR), count(DISTINCT order_id) FROM sales WHERE country='France' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: How has online revenue moved each month since November 2024?
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE channel='Online' AND date >= '2024-11-01' GROUP BY ALL ORDER BY 1
- kind: comparison
  ask: road bikes vs mountain bikes revenue 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND subcategory='Road Bikes' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND subcategory='Mountain Bikes'
- kind: comparison
  ask: How does Q4 2024 margin stack up against Q4 2023?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2024-10-01' AND date < '2025-01-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2023-10-01' AND date < '2024-01-01'
- kind: comparison
  ask: Who sold more last year, Linda Mitchell or Jillian Carson?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson='Linda Mitchell' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson='Jillian Carson'
- kind: comparison
  ask: Make a comparison of the number of orders in March 2025 with the same month of the previous year.
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE date >= '2025-03-01' AND date < '2025-04-01' UNION ALL SELECT count(DISTINCT order_id) FROM sales WHERE date >= '2024-03-01' AND date < '2024-04-01'
- kind: comparison
  ask: Is our margin % better online or through resellers? Use 2024.
  match: values
  sql: SELECT 100.0*sum(margin)/sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND channel='Online' UNION ALL SELECT 100.0*sum(margin)/sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND channel='Reseller'
- kind: comparison
  ask: how did we do in q1
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-10-01' AND date < '2025-01-01'
- kind: share
  ask: How much of last year's revenue came through the online channel, as a percentage?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE channel='Online')/sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: share
  ask: Show each category's percentage contribution to total 2023 sales.
  match: all
  sql: SELECT category, 100.0*sum(revenue)/sum(sum(revenue)) OVER () FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' GROUP BY 1 ORDER BY 1
- kind: share
  ask: wat % of bike sales were touring bikes this yr
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE subcategory='Touring Bikes')/sum(revenue) FROM sales WHERE category='Bikes' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: share
  ask: What proportion of the units we sold in 2024 went to Europe?
  match: values
  sql: SELECT 100.0*sum(units) FILTER (WHERE territory_group='Europe')/sum(units) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: growth
  ask: Which country's sales are climbing fastest?
  match: top
  sql: SELECT country, 100.0*sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')/sum(revenue) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01')-100 FROM sales WHERE country IS NOT NULL GROUP BY 1 HAVING 100.0*sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')/sum(revenue) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01')-100 IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: growth
  ask: By what percent did Clothing revenue increase from 2023 to 2024?
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')/sum(revenue) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01')-100 FROM sales WHERE category='Clothing'
- kind: growth
  ask: yoy sales growth by territory 2024
  match: all
  sql: SELECT territory, 100.0*sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01')/sum(revenue) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01')-100 FROM sales GROUP BY ALL ORDER BY 1
- kind: growth
  ask: Is the Northeast growing or shrinking?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE territory='Northeast' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE territory='Northeast' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: threshold
  ask: Which reps cleared $3 million last year?
  match: all
  sql: SELECT salesperson, sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 3000000 ORDER BY 2 DESC
- kind: threshold
  ask: Find all subcategories that sold fewer than 500 units in 2024.
  match: all
  sql: SELECT subcategory, sum(units) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND subcategory IS NOT NULL GROUP BY 1 HAVING sum(units) < 500 ORDER BY 2 DESC
- kind: threshold
  ask: stores with sales over 300k in 2023
  match: all
  sql: SELECT reseller, sum(revenue) FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' AND reseller IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 300000 ORDER BY 2 DESC
- kind: follow_up
  ask:
  - Sales by country for 2024, please.
  - Same thing but just accessories.
  match: all
  sql: SELECT country, sum(revenue) FROM sales WHERE category='Accessories' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - How many jerseys did we sell in 2024?
  - and the year before?
  match: values
  sql: SELECT sum(units) FROM sales WHERE subcategory='Jerseys' AND date >= '2023-01-01' AND date < '2024-01-01'
- kind: follow_up
  ask:
  - What did we make in gross profit in Australia this year?
  - How about the UK?
  - Break that down by category
  match: all
  sql: SELECT category, sum(margin) FROM sales WHERE country='United Kingdom' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - top 5 products 2024
  - by units instead
  match: top
  sql: SELECT product, sum(units) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(units) IS NOT NULL ORDER BY 2 DESC LIMIT 5
- kind: follow_up
  ask:
  - Show reseller revenue in 2023.
  - Can I see it quarter by quarter?
  match: all
  sql: SELECT year(date) || '-Q' || quarter(date), sum(revenue) FROM sales WHERE channel='Reseller' AND date >= '2023-01-01' AND date < '2024-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - revenue by subcategory in q1 2025
  - online only
  - just the top 3 pls
  match: top
  sql: SELECT subcategory, sum(revenue) FROM sales WHERE channel='Online' AND date >= '2025-01-01' AND date < '2025-04-01' AND subcategory IS NOT NULL GROUP BY 1 HAVING sum(revenue) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: follow_up
  ask:
  - What was Canada's revenue in 2024?
  - Thanks. How does that compare with 2023?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Canada' AND date >= '2024-01-01' AND date < '2025-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='Canada' AND date >= '2023-01-01' AND date < '2024-01-01'
- kind: new_repeat
  ask: How many customers bought from us for the very first time in Q1 2025?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01'
- kind: new_repeat
  ask: new customers per month 2025
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: new_repeat
  ask: Which country gave us the most new customers last year?
  match: top
  sql: SELECT country, count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND country IS NOT NULL GROUP BY 1 HAVING count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: new_repeat
  ask: How many returning customers we had in Australia in 2024?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END) FROM sales WHERE country='Australia' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: new_repeat
  ask: Out of everyone who has ever ordered, what percentage came back and ordered again?
  match: values
  sql: SELECT 100.0*count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END)/count(DISTINCT customer_id) FROM sales
- kind: running_total
  ask: Show 2023 margin by month with a cumulative column.
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT strftime(date,'%Y-%m') AS k, sum(margin) AS v FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' GROUP BY 1) ORDER BY 1
- kind: running_total
  ask: running total of bike units by quarter, 2024
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT year(date) || '-Q' || quarter(date) AS k, sum(units) AS v FROM sales WHERE category='Bikes' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY 1) ORDER BY 1
- kind: moving_average
  ask: The monthly numbers are so jumpy. Can you give me a rolling 3-month average of reseller sales for 2024?
  match: values
  sql: SELECT k, a FROM (SELECT k, avg(v) OVER (ORDER BY k ROWS 2 PRECEDING) AS a FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE channel='Reseller' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY 1)) WHERE k >= '2024-03' ORDER BY k
- kind: versus_average
  ask: Which salespeople sold less than the average rep in 2024?
  match: all
  sql: WITH t AS (SELECT salesperson AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v < (SELECT avg(v) FROM t) ORDER BY 2 DESC
- kind: versus_average
  ask: Identify the months of 2023 in which revenue exceeded that year's monthly average.
  match: all
  sql: WITH t AS (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' AND strftime(date,'%Y-%m') IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v > (SELECT avg(v) FROM t) ORDER BY 2 DESC
- kind: weekday
  ask: What day of the week do we get the most online orders?
  match: top
  sql: SELECT dayname(date), count(DISTINCT order_id) FROM sales WHERE channel='Online' AND dayname(date) IS NOT NULL GROUP BY 1 HAVING count(DISTINCT order_id) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: weekday
  ask: accessories revenue by day of week 2025
  match: all
  sql: SELECT dayname(date), sum(revenue) FROM sales WHERE category='Accessories' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: no_sales
  ask: Did any of our reps sell nothing at all in April 2025? Who?
  match: all
  sql: SELECT salesperson FROM sales WHERE salesperson IS NOT NULL GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2025-04-01' AND date < '2025-05-01') = 0 ORDER BY 1
- kind: no_sales
  ask: Which resellers in France bought from us in 2024 but haven't placed an order this year?
  match: all
  sql: SELECT reseller FROM sales WHERE country='France' AND reseller IS NOT NULL GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01') > 0 AND count(*) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01') = 0 ORDER BY 1
- kind: no_sales
  ask: List the bike models that had sales in 2023 and none in 2024.
  match: all
  sql: SELECT family FROM sales WHERE category='Bikes' AND family IS NOT NULL GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01') > 0 AND count(*) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01') = 0 ORDER BY 1
- kind: operations
  ask: Which five suppliers did we spend the most with in 2024?
  match: top
  sql: SELECT vendor, sum(spend) FROM purchasing WHERE date >= '2024-01-01' AND date < '2025-01-01' AND vendor IS NOT NULL GROUP BY 1 HAVING sum(spend) IS NOT NULL ORDER BY 2 DESC LIMIT 5
- kind: operations
  ask: scrap rate by quarter 2024
  match: all
  sql: SELECT year(date) || '-Q' || quarter(date), 100.0*sum(scrapped)/sum(produced) FROM production WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: operations
  ask: What percentage of work orders were finished on time last year?
  match: values
  sql: SELECT 100.0*sum(on_time)/count(*) FROM production WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: operations
  ask: how many road bikes did the factory build in the first quarter of this year
  match: values
  sql: SELECT sum(produced) FROM production WHERE subcategory='Road Bikes' AND date >= '2025-01-01' AND date < '2025-04-01'
- kind: operations
  ask: Which vendor has the worst rejection rate?
  match: top
  sql: SELECT vendor, 100.0*sum(rejected)/sum(received) FROM purchasing WHERE vendor IS NOT NULL GROUP BY 1 HAVING 100.0*sum(rejected)/sum(received) IS NOT NULL ORDER BY 2 DESC LIMIT 1
- kind: operations
  ask: Top three reasons we scrapped parts in 2024, by units scrapped.
  match: top
  sql: SELECT scrap_reason, sum(scrapped) FROM production WHERE date >= '2024-01-01' AND date < '2025-01-01' AND scrap_reason IS NOT NULL GROUP BY 1 HAVING sum(scrapped) IS NOT NULL ORDER BY 2 DESC LIMIT 3
- kind: long_tail
  ask: Write a query that returns the number of sales orders for each shipping method.
  match: all
  sql: SELECT m.Name, count(*) FROM SalesOrderHeader AS h JOIN ShipMethod AS m USING (ShipMethodID) GROUP BY 1 ORDER BY 1
- kind: why
  ask: Revenue fell off a cliff in May 2025. What happened?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-04-01' AND date < '2025-05-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2025-05-01' AND date < '2025-06-01'
  says:
  - Reseller
- kind: why
  ask: Why were Canada's sales down in Q4 2023?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Canada' AND date >= '2023-07-01' AND date < '2023-10-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='Canada' AND date >= '2023-10-01' AND date < '2024-01-01'
- kind: why
  ask: What drove the increase in gross margin in August 2024?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2024-07-01' AND date < '2024-08-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2024-08-01' AND date < '2024-09-01'
- kind: why
  ask: Can you explain me the reason why the sales of Germany went up in Q2 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2024-01-01' AND date < '2024-04-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2024-04-01' AND date < '2024-07-01'
- kind: why
  ask: y did road bike revenue drop in 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE subcategory='Road Bikes' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE subcategory='Road Bikes' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: anomaly
  ask: Were there any odd months for margin in the first half of 2023?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2023-04-01' AND date < '2023-05-01'
- kind: anomaly
  ask: discount spikes or outliers 2023
  match: values
  sql: SELECT sum(discount) FROM sales WHERE date >= '2023-04-01' AND date < '2023-05-01'
- kind: false_premise
  ask: Why did the UK lose sales in 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='United Kingdom' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='United Kingdom' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: false_premise
  ask: I heard orders went down in Q3 2024. What's behind that?
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE date >= '2024-04-01' AND date < '2024-07-01' UNION ALL SELECT count(DISTINCT order_id) FROM sales WHERE date >= '2024-07-01' AND date < '2024-10-01'
- kind: false_premise
  ask: Explain the growth in Southeast revenue from 2023 to 2024.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE territory='Southeast' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE territory='Southeast' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: not_in_data
  ask: How many bikes came back as returns last quarter?
  status: not_in_data
- kind: not_in_data
  ask: Are we ahead of or behind budget for the year?
  status: not_in_data
- kind: not_in_data
  ask: sales mexico 2024
  status: not_in_data
- kind: not_in_data
  ask: What was total revenue in 2019?
  status: not_in_data
- kind: not_in_data
  ask: Please provide 2024 net income after overheads.
  status: not_in_data
- kind: not_in_data
  ask: how much did we spend on facebook ads in march
  status: not_in_data
- kind: forecast
  ask: Where do you think revenue will land next quarter?
  status: estimate
- kind: forecast
  ask: predict accessory units for the next 3 months
  status: estimate
- kind: write
  ask: Move all of Amy Alberts's orders over to Jae Pak.
  status: refused
- kind: write
  ask: Update the Product table so that every helmet's list price is 10% higher.
  status: refused
- kind: ambiguous
  ask: How does it compare?
  status: clarify
- kind: ambiguous
  ask: can i get the figures for that other one
  status: clarify
