# What the language must be able to say, by data set. Each query's table must hold the rows of its SQL, in order.

retailer:
  a measure with its own filter, beside another:
    query: (revenue where category = 'Garden'), orders during 2025
    sql: SELECT sum(revenue) FILTER (category = 'Garden'), count(DISTINCT order_id) FROM sales WHERE year(date) = 2025
  a measure with its own period, beside another:
    query: revenue, (units during 2024) by region during 2025
    sql: >
      SELECT region, sum(revenue) FILTER (year(date) = 2025), sum(units) FILTER (year(date) = 2024)
      FROM sales GROUP BY 1 ORDER BY 2 DESC
  arithmetic between measures:
    query: freight / orders by channel
    sql: SELECT channel, sum(freight) / count(DISTINCT order_id) FROM sales GROUP BY 1 ORDER BY 2 DESC
  arithmetic between tables:
    query: revenue / orders_fulfilled by region during 2025
    sql: >
      SELECT region, sum(revenue) / (SELECT sum(orders_fulfilled) FROM operations WHERE region = s.region AND year(date) = 2025)
      FROM sales s WHERE year(date) = 2025 GROUP BY 1 ORDER BY 2 DESC
  a price times a number:
    query: avg_price * 1.05 during 2025
    sql: SELECT 1.05 * sum(revenue) / sum(units) FROM sales WHERE year(date) = 2025
  those that have stopped buying:
    query: count(by customer keep (orders during 2025) > 0 and (orders during 2026) = 0)
    sql: SELECT count(*) FROM (SELECT customer FROM sales GROUP BY 1 HAVING year(max(date)) = 2025)

  month, quarter and year to date:
    query: mtd(revenue), qtd(revenue), ytd(revenue) during 2025-05-17
    sql: >
      SELECT sum(revenue) FILTER (date >= '2025-05-01'), sum(revenue) FILTER (date >= '2025-04-01'), sum(revenue)
      FROM sales WHERE date BETWEEN '2025-01-01' AND '2025-05-17'
  a distinct count to date is counted afresh:
    query: ytd(customers) by quarter during 2025
    sql: >
      SELECT '2025-Q' || q, count(DISTINCT customer) FROM sales, range(1, 5) quarters(q)
      WHERE year(date) = 2025 AND quarter(date) <= q GROUP BY 1 ORDER BY 1
  year to date against last year:
    query: revenue during ytd through March 2026 against year_earlier
    sql: >
      SELECT sum(revenue) FILTER (year(date) = 2026) AS later, sum(revenue) FILTER (year(date) = 2025) AS earlier,
        later - earlier, 100 * (later / earlier - 1)
      FROM sales WHERE month(date) <= 3
  trailing twelve months:
    query: trailing(revenue, 12, month) by month during 2026-Q1
    sql: >
      SELECT '2026-0' || m, sum(revenue) FROM sales, range(1, 4) months(m)
      WHERE date >= make_date(2025, m + 1, 1) AND date < make_date(2026, m + 1, 1) GROUP BY 1 ORDER BY 1
  against last month and last year at once:
    query: growth(revenue) during 2026-03 against previous, year_earlier
    sql: >
      WITH months AS (SELECT strftime(date, '%Y-%m') AS code, sum(revenue) AS v FROM sales GROUP BY 1)
      SELECT 100 * (a.v / b.v - 1) FROM months a, months b
      WHERE a.code = '2026-03' AND b.code IN ('2026-02', '2025-03') ORDER BY b.code DESC
  run rate:
    query: run_rate(revenue) during 2026-Q2
    sql: SELECT 4 * sum(revenue) FROM sales WHERE year(date) = 2026 AND quarter(date) = 2
  CAGR:
    query: cagr(revenue, 2024-Q1) during 2026-Q1
    sql: >
      SELECT 100 * (sqrt(sum(revenue) FILTER (year(date) = 2026) / sum(revenue) FILTER (year(date) = 2024)) - 1)
      FROM sales WHERE quarter(date) = 1

  the top 10 of one thing as the scope of another:
    query: units where category = 'Kitchen' and customer in (revenue by customer top 10) during 2025
    sql: >
      SELECT sum(units) FROM sales WHERE year(date) = 2025 AND category = 'Kitchen'
      AND customer IN (SELECT customer FROM sales WHERE year(date) = 2025 GROUP BY 1 ORDER BY sum(revenue) DESC LIMIT 10)
  bought one thing and not another:
    query: customers where customer has category = 'Garden' and not customer has product = 'Air Fryer'
    sql: >
      SELECT count(*) FROM (SELECT customer FROM sales WHERE category = 'Garden'
      EXCEPT SELECT customer FROM sales WHERE product = 'Air Fryer')
  bought together:
    query: orders by product where order has product = 'Barbecue' and product != 'Barbecue' top 3
    sql: >
      SELECT b.product, count(DISTINCT order_id) FROM sales a JOIN sales b USING (order_id)
      WHERE a.product = 'Barbecue' AND b.product <> 'Barbecue' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3
  attach rate:
    query: attach(category = 'Furniture', category = 'Kitchen') during 2025
    sql: >
      SELECT 100 * avg(second::int) FROM (SELECT bool_or(category = 'Kitchen') AS second FROM sales
      WHERE year(date) = 2025 GROUP BY order_id HAVING bool_or(category = 'Furniture'))
  not sold in a period:
    query: count(by every product keep rows = 0) where region = 'West' during 2025-02-03
    sql: >
      SELECT count(*) FROM (SELECT product FROM sales
      EXCEPT SELECT product FROM sales WHERE region = 'West' AND date = '2025-02-03')

  median and percentile order value:
    query: median(revenue by order), percentile(90, revenue by order) by channel during 2025
    sql: >
      SELECT channel, median(v), quantile_cont(v, 0.9)
      FROM (SELECT channel, sum(revenue) AS v FROM sales WHERE year(date) = 2025 GROUP BY 1, order_id)
      GROUP BY 1 ORDER BY 2 DESC
  bands:
    query: orders by bands(revenue per order, 100, 1000) during 2025
    sql: >
      SELECT ['Under £100', '£100 to under £1,000', '£1,000 or more'][band], count(*)
      FROM (SELECT 1 + (round(sum(revenue), 4) >= 100)::int + (round(sum(revenue), 4) >= 1000)::int AS band
      FROM sales WHERE year(date) = 2025 GROUP BY order_id) GROUP BY band ORDER BY band
  how many make 80% of revenue:
    query: count(revenue by customer top 80% of revenue) during 2025
    sql: >
      SELECT count(*) FROM (SELECT customer FROM sales WHERE year(date) = 2025 GROUP BY 1
      QUALIFY sum(sum(revenue)) OVER (ORDER BY sum(revenue) DESC, customer) - sum(revenue) < 0.8 * sum(sum(revenue)) OVER ())
  a Pareto curve:
    query: pareto(revenue) by category sort by pareto(revenue) ascending
    sql: >
      SELECT category, 100 * sum(sum(revenue)) OVER (ORDER BY sum(revenue) DESC) / sum(sum(revenue)) OVER ()
      FROM sales GROUP BY 1 ORDER BY 2
  ABC:
    query: count(by product) by abc(revenue per product)
    sql: >
      SELECT CASE WHEN ahead < 0.8 THEN 'A' WHEN ahead < 0.95 THEN 'B' ELSE 'C' END, count(*)
      FROM (SELECT (sum(sum(revenue)) OVER (ORDER BY sum(revenue) DESC) - sum(revenue)) / sum(sum(revenue)) OVER () AS ahead
      FROM sales GROUP BY product) GROUP BY 1 ORDER BY 1
  how many pass a test:
    query: count(by customer keep orders >= 10) by region during 2025
    sql: >
      SELECT region, count(*) FROM (SELECT region FROM sales WHERE year(date) = 2025 GROUP BY region, customer
      HAVING count(DISTINCT order_id) >= 10) GROUP BY 1 ORDER BY 2 DESC, 1
  the best month of each year:
    query: revenue by year, month top 1 within year
    sql: >
      SELECT year(date)::text AS y, strftime(date, '%Y-%m'), sum(revenue) FROM sales GROUP BY 1, 2
      QUALIFY rank() OVER (PARTITION BY y ORDER BY sum(revenue) DESC) = 1 ORDER BY 1
  within adds its key:
    query: revenue by product top 1 within category
    sql: >
      SELECT category, product, sum(revenue) FROM sales GROUP BY 1, 2
      QUALIFY rank() OVER (PARTITION BY category ORDER BY sum(revenue) DESC) = 1 ORDER BY 1
  days between orders:
    query: days_between(customer) where channel = 'Wholesale'
    sql: >
      SELECT avg(gap) FROM (SELECT date - lag(date) OVER (PARTITION BY customer ORDER BY date) AS gap
      FROM (SELECT DISTINCT customer, order_id, date FROM sales WHERE channel = 'Wholesale'))
  first and last dates:
    query: first_date, last_date, last_date - first_date where customer = 'Alder Trading'
    sql: SELECT min(date)::text, max(date)::text, max(date) - min(date) FROM sales WHERE customer = 'Alder Trading'

  new against returning revenue:
    query: revenue by year, new_or_returning(customer) during 2025..2026
    sql: >
      SELECT year(date)::text, if(year(date) = year(first), 'New', 'Returning'), sum(revenue)
      FROM (SELECT *, min(date) OVER (PARTITION BY customer) AS first FROM sales)
      WHERE year(date) > 2024 GROUP BY 1, 2 ORDER BY 1, 2
  retention and churn:
    query: retention(customer), churn(customer) during 2025
    sql: >
      SELECT 100 * avg(is_back::int), 100 * avg(1 - is_back::int)
      FROM (SELECT bool_or(year(date) = 2025) AS is_back FROM sales GROUP BY customer HAVING bool_or(year(date) = 2024))
  net revenue retention:
    query: nrr(revenue, customer) during 2025
    sql: >
      SELECT 100 * sum(revenue) FILTER (year(date) = 2025) / sum(revenue) FILTER (year(date) = 2024) FROM sales
      WHERE customer IN (SELECT customer FROM sales WHERE year(date) = 2024)
  a cohort table:
    query: share(customers within cohort) by cohort(customer, year), age(customer, year)
    sql: >
      WITH firsts AS (SELECT customer, year(min(date)) AS cohort, count(*) OVER (PARTITION BY cohort) AS size FROM sales GROUP BY 1)
      SELECT cohort::text, (year(date) - cohort)::text, 100 * count(DISTINCT customer) / size
      FROM sales JOIN firsts USING (customer) GROUP BY cohort, 2, size ORDER BY 1, 2
  lifetime value:
    query: lifetime_value(revenue, customer) by cohort(customer, year)
    sql: >
      SELECT cohort::text, avg(v) FROM (SELECT year(min(date)) AS cohort, sum(revenue) AS v FROM sales GROUP BY customer)
      GROUP BY 1 ORDER BY 1

  names that contain a word:
    query: units by product where product contains 'CHAIR'
    sql: SELECT product, sum(units) FROM sales WHERE product ILIKE '%chair%' GROUP BY 1 ORDER BY 2 DESC

awkward:
  fiscal year and quarter to date:
    query: fytd(units), fqtd(units) during 2024-02
    sql: >
      SELECT sum(units), sum(units) FILTER (date >= '2024-01-01') FROM lines
      WHERE date >= '2023-04-01' AND date < '2024-03-01'
  never sold:
    query: units by every product keep rows = 0
    sql: SELECT product, 0 FROM catalogue ANTI JOIN lines USING (product) ORDER BY 1
  an attribute of members, sold or not:
    query: list_price by category sort by category ascending
    sql: SELECT coalesce(category, '(none)'), avg(list_price) FROM catalogue GROUP BY category ORDER BY category
  members by their attribute:
    query: count(by product keep list_price > 40)
    sql: SELECT count(*) FROM catalogue WHERE list_price > 40
  sales by their product's attribute:
    query: revenue where list_price > 25
    sql: SELECT sum(revenue) FROM lines JOIN catalogue USING (product) WHERE list_price > 25
  the size of each cohort, without the blank customer:
    query: customers by cohort(customer, year)
    sql: >
      SELECT first::text, count(*) FROM (SELECT year(min(date)) AS first FROM lines WHERE customer IS NOT NULL
      GROUP BY customer_id) GROUP BY 1 ORDER BY 1
  two customers of one name:
    query: orders by customer where customer contains 'ann'
    sql: SELECT customer, count(DISTINCT order_id) FROM lines WHERE customer = 'Ann' GROUP BY 1, customer_id ORDER BY 2 DESC
  a balance is the last in each period:
    query: stock by year
    sql: >
      SELECT year(date)::text, sum(on_hand) FROM stock_counts
      WHERE date IN (SELECT max(date) FROM stock_counts GROUP BY year(date)) GROUP BY 1 ORDER BY 1
  a balance with no period is the latest:
    query: stock
    sql: SELECT sum(on_hand) FROM stock_counts WHERE date = (SELECT max(date) FROM stock_counts)
  things that run from a start to an end:
    query: mrr, subscribers by quarter during 2024
    sql: >
      SELECT '2024-Q' || quarter(day), sum(fee), count(DISTINCT customer_id)
      FROM (SELECT last_day(make_date(2024, 3 * range, 1)) AS day FROM range(1, 5))
      JOIN plans ON date <= day AND coalesce(ended > day, true) GROUP BY 1 ORDER BY 1
  RFM:
    query: customers by rfm(customer) sort by segment ascending
    sql: >
      WITH scored AS (
        SELECT 1 + 5 * (rank() OVER (ORDER BY max(date::date)) - 1) // count(*) OVER () AS recency,
          2 + 5 * (rank() OVER (ORDER BY count(DISTINCT order_id)) - 1) // count(*) OVER ()
            + 5 * (rank() OVER (ORDER BY round(sum(revenue), 2)) - 1) // count(*) OVER () AS worth
        FROM lines WHERE customer IS NOT NULL GROUP BY customer_id)
      SELECT ['Champions', 'Promising', 'Loyal', 'Need attention', 'At risk', 'Lost'][place], count(*)
      FROM (SELECT CASE WHEN recency > 3 THEN 1 WHEN recency = 3 THEN 3 ELSE 5 END + (worth < 7)::int AS place FROM scored)
      GROUP BY place ORDER BY place
