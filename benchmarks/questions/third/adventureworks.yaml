# Model-written and model-labelled, independently of the planner: its code, tests and earlier cases were not read,
# bar 30 lines of dev.jsonl for the range of kinds, and no question was put to it.
version: 1
cases:
- kind: lookup
  ask: For the audit file I need total cost of goods sold for calendar 2023.
  match: values
  sql: SELECT sum(cost) FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01'
- kind: lookup
  ask: hw many helmets did we sell in march
  match: values
  sql: SELECT sum(units) FROM sales WHERE subcategory='Helmets' AND date >= '2025-03-01' AND date < '2025-04-01'
- kind: lookup
  ask: Please, how much was the turnover in the France during second quarter of 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='France' AND date >= '2024-04-01' AND date < '2024-07-01'
- kind: lookup
  ask: Hi! I'm still finding my way around here. Could you tell me what our gross margin percentage was on Clothing last year?
  match: values
  sql: SELECT 100*sum(margin)/sum(revenue) FROM sales WHERE category='Clothing' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: lookup
  ask: jae pak sales ytd
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE salesperson='Jae Pak' AND date >= '2025-01-01' AND date < '2026-01-01'
- kind: lookup
  ask: 'Task 1: Calculate the total number of orders placed through the online channel in 2023.'
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2023-01-01' AND date < '2024-01-01'
- kind: lookup
  ask: What did freight come to on our Australian business in the first half of 2024?
  match: values
  sql: SELECT sum(freight) FROM sales WHERE country='Australia' AND date >= '2024-01-01' AND date < '2024-07-01'
- kind: lookup
  ask: what does a Mountain-200 go for on average
  match: values
  sql: SELECT sum(revenue)/sum(units) FROM sales WHERE family='Mountain-200'
- kind: lookup
  ask: Remind me how much we gave away in discounts to resellers last year.
  match: values
  sql: SELECT sum(discount) FROM sales WHERE channel='Reseller' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: lookup
  ask: revenue + profit for Brakes and Gears, 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE reseller='Brakes and Gears' AND date >= '2024-01-01' AND date < '2025-01-01' UNION ALL SELECT sum(margin) FROM sales WHERE reseller='Brakes and Gears' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: breakdown
  ask: I'd like 2024 gross profit laid out by country for the board pack.
  match: all
  sql: SELECT country, sum(margin) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: q1 sales per catagory pls
  match: all
  sql: SELECT category, sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Determine the average order value for each sales territory in 2024.
  match: all
  sql: SELECT territory, sum(revenue)/count(DISTINCT order_id) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Can you show to me how many road bikes we sold of each colour in 2023?
  match: all
  sql: SELECT color, sum(units) FROM sales WHERE subcategory='Road Bikes' AND date >= '2023-01-01' AND date < '2024-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: Split last year's revenue by continent and channel
  match: all
  sql: SELECT territory_group, channel, sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: My manager wants order counts for each of the European countries, this year so far, is that something you can pull?
  match: all
  sql: SELECT country, count(DISTINCT order_id) FROM sales WHERE territory_group='Europe' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: breakdown
  ask: 'Accessories: margin rate per subcategory, Q4 2024.'
  match: all
  sql: SELECT subcategory, 100*sum(margin)/sum(revenue) FROM sales WHERE category='Accessories' AND date >= '2024-10-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: ranking
  ask: whos my best rep this yr
  match: top
  sql: SELECT salesperson AS k, sum(revenue) AS v FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' AND salesperson IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: Identify the 10 products that generated the highest revenue in 2024.
  match: top
  sql: SELECT product AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 10
- kind: ranking
  ask: Which of our territories earned the thinnest margin percentage in 2024?
  match: top
  sql: SELECT territory AS k, 100*sum(margin)/sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND territory IS NOT NULL GROUP BY 1 ORDER BY 2 ASC NULLS LAST LIMIT 1
- kind: ranking
  ask: In which city we have the most big sales in Germany?
  match: top
  sql: SELECT city AS k, sum(revenue) AS v FROM sales WHERE country='Germany' AND city IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: 5 biggest stores in the southwest last yr
  match: top
  sql: SELECT reseller AS k, sum(revenue) AS v FROM sales WHERE territory='Southwest' AND date >= '2024-01-01' AND date < '2025-01-01' AND reseller IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: ranking
  ask: Name the three subcategories that contributed the most profit in 2023.
  match: top
  sql: SELECT subcategory AS k, sum(margin) AS v FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' AND subcategory IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 3
- kind: ranking
  ask: Just curious, what was our best quarter ever for online revenue?
  match: top
  sql: SELECT year(date)||'-Q'||quarter(date) AS k, sum(revenue) AS v FROM sales WHERE channel='Online' AND year(date)||'-Q'||quarter(date) IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: bottom 3 salespeople by revenue in 2024
  match: top
  sql: SELECT salesperson AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson IS NOT NULL GROUP BY 1 ORDER BY 2 ASC NULLS LAST LIMIT 3
- kind: ranking
  ask: Which clothing item shifted the most units between July and September 2024?
  match: top
  sql: SELECT product AS k, sum(units) AS v FROM sales WHERE category='Clothing' AND date >= '2024-07-01' AND date < '2024-10-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: ranking
  ask: List the top 5 US states by number of orders.
  match: top
  sql: SELECT state AS k, count(DISTINCT order_id) AS v FROM sales WHERE country='United States' AND state IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: trend
  ask: Walk me through gross margin % quarter by quarter for 2024.
  match: all
  sql: SELECT year(date)||'-Q'||quarter(date), 100*sum(margin)/sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: canada monthly sales 2024 chart
  match: all
  sql: SELECT strftime(date,'%Y-%m'), sum(revenue) FROM sales WHERE country='Canada' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: Visualize the yearly trend in units sold for the Bikes category.
  match: all
  sql: SELECT year(date)::varchar, sum(units) FROM sales WHERE category='Bikes' GROUP BY ALL ORDER BY 1
- kind: trend
  ask: How is evolving the number of online orders each month since October 2024?
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2024-10-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: comparison
  ask: How did Q1 2025 revenue stack up against Q1 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2024-04-01'
- kind: comparison
  ask: linda mitchell v jillian carson 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE salesperson='Linda Mitchell' AND date >= '2024-01-01' AND date < '2025-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE salesperson='Jillian Carson' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: comparison
  ask: Is the margin rate better online or through resellers?
  match: values
  sql: SELECT 100*sum(margin)/sum(revenue) FROM sales WHERE channel='Online' UNION ALL SELECT 100*sum(margin)/sum(revenue) FROM sales WHERE channel='Reseller'
- kind: comparison
  ask: Who has bought more bikes in units in 2024, Germany or France?
  match: values
  sql: SELECT sum(units) FROM sales WHERE country='Germany' AND category='Bikes' AND date >= '2024-01-01' AND date < '2025-01-01' UNION ALL SELECT sum(units) FROM sales WHERE country='France' AND category='Bikes' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: comparison
  ask: Set second-half 2024 gross profit beside the first half of 2024.
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2024-07-01' AND date < '2025-01-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2024-01-01' AND date < '2024-07-01'
- kind: comparison
  ask: did we get more orders in april 2025 than march 2025
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE date >= '2025-04-01' AND date < '2025-05-01' UNION ALL SELECT count(DISTINCT order_id) FROM sales WHERE date >= '2025-03-01' AND date < '2025-04-01'
- kind: share
  ask: How dependent are we on bikes? Give me their percentage of 2024 revenue.
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE category='Bikes')/sum(revenue) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: share
  ask: what % of uk sales is online
  match: values
  sql: SELECT 100.0*sum(revenue) FILTER (WHERE channel='Online')/sum(revenue) FROM sales WHERE country='United Kingdom'
- kind: share
  ask: What proportion of last year's gross profit came from Australia?
  match: values
  sql: SELECT 100.0*sum(margin) FILTER (WHERE country='Australia')/sum(margin) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: share
  ask: Compute each territory group's percentage contribution to total revenue in 2023.
  match: values
  sql: SELECT 100*sum(revenue)/sum(sum(revenue)) OVER () FROM sales WHERE date >= '2023-01-01' AND date < '2024-01-01' GROUP BY territory_group
- kind: growth
  ask: By what percentage did European revenue grow in 2024 over 2023?
  match: values
  sql: SELECT 100.0*(sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01'))/(sum(revenue) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01'))-100 FROM sales WHERE territory_group='Europe'
- kind: growth
  ask: which country is growing quickest
  match: top
  sql: SELECT country AS k, 100.0*(sum(revenue) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01'))/(sum(revenue) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01'))-100 AS v FROM sales WHERE true AND country IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: growth
  ask: Calculate the year-over-year growth in units sold for Components in 2024.
  match: values
  sql: SELECT 100.0*(sum(units) FILTER (WHERE date >= '2024-01-01' AND date < '2025-01-01'))/(sum(units) FILTER (WHERE date >= '2023-01-01' AND date < '2024-01-01'))-100 FROM sales WHERE category='Components'
- kind: growth
  ask: online rev % change from q4 2024 to q1 2025?
  match: values
  sql: SELECT 100.0*(sum(revenue) FILTER (WHERE date >= '2025-01-01' AND date < '2025-04-01'))/(sum(revenue) FILTER (WHERE date >= '2024-10-01' AND date < '2025-01-01'))-100 FROM sales WHERE channel='Online'
- kind: threshold
  ask: which reps cleared 3m in 2024
  match: all
  sql: SELECT salesperson AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson IS NOT NULL GROUP BY 1 HAVING sum(revenue) > 3000000 ORDER BY 1
- kind: threshold
  ask: Are there any subcategories we lost money on in 2024? List them.
  match: all
  sql: SELECT subcategory AS k, sum(margin) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND subcategory IS NOT NULL GROUP BY 1 HAVING sum(margin) < 0 ORDER BY 1
- kind: threshold
  ask: Find all products that sold more than 2,000 units in 2024.
  match: all
  sql: SELECT product AS k, sum(units) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND product IS NOT NULL GROUP BY 1 HAVING sum(units) > 2000 ORDER BY 1
- kind: follow_up
  ask:
  - Revenue by country for 2024
  - Same thing for profit, please
  match: all
  sql: SELECT country, sum(margin) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - top 5 products last year
  - just australia
  match: top
  sql: SELECT product AS k, sum(revenue) AS v FROM sales WHERE country='Australia' AND date >= '2024-01-01' AND date < '2025-01-01' AND product IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: follow_up
  ask:
  - How many jerseys did we sell in 2024?
  - Oh nice, and how about gloves?
  match: values
  sql: SELECT sum(units) FROM sales WHERE subcategory='Gloves' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: follow_up
  ask:
  - What was Northwest revenue in 2023?
  - Break that out by quarter.
  match: all
  sql: SELECT year(date)||'-Q'||quarter(date), sum(revenue) FROM sales WHERE territory='Northwest' AND date >= '2023-01-01' AND date < '2024-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - sales by category 2024
  - online only
  - now 2025
  match: all
  sql: SELECT category, sum(revenue) FROM sales WHERE channel='Online' AND date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: follow_up
  ask:
  - What was the margin of Canada in 2024?
  - And how it compares with the year before?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE country='Canada' AND date >= '2024-01-01' AND date < '2025-01-01' UNION ALL SELECT sum(margin) FROM sales WHERE country='Canada' AND date >= '2023-01-01' AND date < '2024-01-01'
- kind: follow_up
  ask:
  - Show orders by territory for Q1 2025
  - Leave out Australia
  match: all
  sql: SELECT territory, count(DISTINCT order_id) FROM sales WHERE territory<>'Australia' AND date >= '2025-01-01' AND date < '2025-04-01' GROUP BY ALL ORDER BY 1
- kind: operations
  ask: Which five suppliers took the most of our money in 2024?
  match: top
  sql: SELECT vendor AS k, sum(spend) AS v FROM purchasing WHERE date >= '2024-01-01' AND date < '2025-01-01' AND vendor IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 5
- kind: operations
  ask: What percentage of work orders finished on time in 2024?
  match: values
  sql: SELECT 100.0*sum(on_time)/count(*) FROM production WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: operations
  ask: whats the no 1 reason we scrap stuff, by units
  match: top
  sql: SELECT scrap_reason AS k, sum(scrapped) AS v FROM production WHERE true AND scrap_reason IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: operations
  ask: How many bikes the factory has produced in each quarter of 2024?
  match: all
  sql: SELECT year(date)||'-Q'||quarter(date), sum(produced) FROM production WHERE category='Bikes' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: operations
  ask: How many units from Chicago City Saddles have we had to reject?
  match: values
  sql: SELECT sum(rejected) FROM purchasing WHERE vendor='Chicago City Saddles'
- kind: operations
  ask: Scrap rate, 2024 against 2023, please.
  match: values
  sql: SELECT 100.0*sum(scrapped)/sum(produced) FROM production WHERE date >= '2024-01-01' AND date < '2025-01-01' UNION ALL SELECT 100.0*sum(scrapped)/sum(produced) FROM production WHERE date >= '2023-01-01' AND date < '2024-01-01'
- kind: why
  ask: Gross profit went negative in April 2023. What caused the drop?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2023-03-01' AND date < '2023-04-01' UNION ALL SELECT sum(margin) FROM sales WHERE date >= '2023-04-01' AND date < '2023-05-01'
- kind: why
  ask: y did sales tank in aug 2024
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2024-07-01' AND date < '2024-08-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-08-01' AND date < '2024-09-01'
- kind: why
  ask: Could you help me understand what drove the jump in revenue in June 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2024-05-01' AND date < '2024-06-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-06-01' AND date < '2024-07-01'
- kind: why
  ask: Explain the increase in Germany's revenue between 2023 and 2024.
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='Germany' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: why
  ask: For which reason the revenue went down in November 2024?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2024-10-01' AND date < '2024-11-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2024-11-01' AND date < '2024-12-01'
- kind: anomaly
  ask: Were there any odd months for gross margin in 2023 that the audit committee should know about?
  match: values
  sql: SELECT sum(margin) FROM sales WHERE date >= '2023-04-01' AND date < '2023-05-01'
- kind: anomaly
  ask: anything weird in revenue this year?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-06-01' AND date < '2025-07-01'
- kind: false_premise
  ask: I gather Australian sales shrank in 2024. Why was that?
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE country='Australia' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT sum(revenue) FROM sales WHERE country='Australia' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: false_premise
  ask: why were sales up in feb 2025
  match: values
  sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-01-01' AND date < '2025-02-01' UNION ALL SELECT sum(revenue) FROM sales WHERE date >= '2025-02-01' AND date < '2025-03-01'
- kind: false_premise
  ask: What's behind the decline in online orders in 2024?
  match: values
  sql: SELECT count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2023-01-01' AND date < '2024-01-01' UNION ALL SELECT count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2024-01-01' AND date < '2025-01-01'
- kind: not_in_data
  ask: What was EBITDA for 2024?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: how many bikes got returned last qtr
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Are we ahead of budget so far this year?
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: Analyze the relationship between advertising spend and monthly sales.
  status: not_in_data
  says:
  - does not include
- kind: not_in_data
  ask: How much we sold in Brazil in 2024?
  status: not_in_data
- kind: not_in_data
  ask: Give me the 2019 revenue figure.
  status: not_in_data
- kind: forecast
  ask: Where do you expect online revenue to land over the next three months?
  status: estimate
- kind: forecast
  ask: Build a forecast of bike units for Q3 2025.
  status: estimate
- kind: write
  ask: move all of shu ito's orders over to jae pak
  status: refused
- kind: write
  ask: Delete the 2022 orders, they're cluttering my reports.
  status: refused
- kind: ambiguous
  ask: is it better than the other one?
  status: clarify
- kind: ambiguous
  ask: Can you pull up that thing we talked about yesterday?
  status: clarify
- kind: new_repeat
  ask: How many new customers did we win in 2024?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: new_repeat
  ask: new custs by month this yr
  match: all
  sql: SELECT strftime(date,'%Y-%m'), count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE date >= '2025-01-01' AND date < '2026-01-01' GROUP BY ALL ORDER BY 1
- kind: new_repeat
  ask: Which country had the most returning customers last year?
  match: top
  sql: SELECT country AS k, count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND country IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: new_repeat
  ask: What was our repeat customer rate in 2024?
  match: values
  sql: SELECT 100.0*count(DISTINCT CASE WHEN customer_order_number > 1 THEN customer_id END)/count(DISTINCT customer_id) FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: new_repeat
  ask: How many people bought from us for the first time in Q1 2025?
  match: values
  sql: SELECT count(DISTINCT CASE WHEN customer_order_number = 1 THEN customer_id END) FROM sales WHERE date >= '2025-01-01' AND date < '2025-04-01'
- kind: running_total
  ask: Show cumulative revenue by month through 2024.
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY 1) ORDER BY 1
- kind: running_total
  ask: running total of bike units by quarter, 2023
  match: all
  sql: SELECT k, sum(v) OVER (ORDER BY k) FROM (SELECT year(date)||'-Q'||quarter(date) AS k, sum(units) AS v FROM sales WHERE category='Bikes' AND date >= '2023-01-01' AND date < '2024-01-01' GROUP BY 1) ORDER BY 1
- kind: moving_average
  ask: Compute a 3-month moving average of revenue for 2024.
  match: values
  sql: SELECT a FROM (SELECT k, avg(v) OVER (ORDER BY k ROWS 2 PRECEDING) AS a FROM (SELECT strftime(date,'%Y-%m') AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY 1)) WHERE k >= '2024-03' ORDER BY k
- kind: versus_average
  ask: Which territories had above-average revenue in 2024?
  match: all
  sql: WITH t AS (SELECT territory AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND territory IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v > (SELECT avg(v) FROM t) ORDER BY 1
- kind: versus_average
  ask: reps below the avg on sales last yr
  match: all
  sql: WITH t AS (SELECT salesperson AS k, sum(revenue) AS v FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' AND salesperson IS NOT NULL GROUP BY 1) SELECT k, v FROM t WHERE v < (SELECT avg(v) FROM t) ORDER BY 1
- kind: weekday
  ask: Break down 2024 online orders by day of the week.
  match: all
  sql: SELECT dayname(date), count(DISTINCT order_id) FROM sales WHERE channel='Online' AND date >= '2024-01-01' AND date < '2025-01-01' GROUP BY ALL ORDER BY 1
- kind: weekday
  ask: What day of the week do we sell the most online, in revenue?
  match: top
  sql: SELECT dayname(date) AS k, sum(revenue) AS v FROM sales WHERE channel='Online' AND dayname(date) IS NOT NULL GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 1
- kind: no_sales
  ask: Which subcategories had no sales at all in 2025?
  match: all
  sql: SELECT subcategory FROM sales WHERE subcategory IS NOT NULL AND true GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2025-01-01' AND date < '2026-01-01') = 0 ORDER BY 1
- kind: no_sales
  ask: which reps didnt sell anything in 2022
  match: all
  sql: SELECT salesperson FROM sales WHERE salesperson IS NOT NULL AND true GROUP BY 1 HAVING count(*) FILTER (WHERE date >= '2022-01-01' AND date < '2023-01-01') = 0 ORDER BY 1
- kind: long_tail
  ask: How many orders in 2024 contained both a bike and a helmet?
  match: values
  sql: SELECT count(*) FROM (SELECT order_id FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01' GROUP BY 1 HAVING bool_or(category='Bikes') AND bool_or(subcategory='Helmets'))
- kind: lookup
  ask: What was our average monthly revenue in 2024?
  match: values
  sql: SELECT sum(revenue)/12 FROM sales WHERE date >= '2024-01-01' AND date < '2025-01-01'
- kind: no_sales
  ask: Are there any product families that sold in 2023 but not at all in 2024?
  match: all
  sql: SELECT family FROM sales WHERE family IS NOT NULL GROUP BY 1 HAVING bool_or(year(date) = 2023) AND NOT bool_or(year(date) = 2024) ORDER BY 1
