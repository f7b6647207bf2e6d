# Each with SQL for the same figures, as an analyst would write it. Names in braces are the data set's own columns, and
# {best_product} and {best_category} are those in the most orders.

cohort table by quarter:
  query: share(customers within cohort) by cohort(customer, quarter), age(customer, quarter)
  sql: >
    WITH active AS (SELECT DISTINCT {customer} AS who, date_trunc('quarter', {date}) AS period FROM sales),
    firsts AS (SELECT who, min(period) AS cohort FROM active GROUP BY 1)
    SELECT cohort, period, 100 * count(*) / max(count(*)) OVER (PARTITION BY cohort)
    FROM active JOIN firsts USING (who) GROUP BY 1, 2 ORDER BY 1, 2
bought together:
  query: orders by product where order has product = {best_product} and product != {best_product} top 10
  sql: >
    SELECT {product}, count(DISTINCT {order}) FROM sales WHERE {product} <> {best_product}
    AND {order} IN (SELECT {order} FROM sales WHERE {product} = {best_product}) GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
attach rate:
  query: attach(category = {best_category}, category != {best_category})
  sql: >
    SELECT 100 * avg(has_other::int) FROM (SELECT bool_or({category} <> {best_category}) AS has_other FROM sales
    GROUP BY {order} HAVING bool_or({category} = {best_category}))
median order value:
  query: median(revenue by order) by channel
  sql: >
    SELECT channel, median(v) FROM (SELECT {channel} AS channel, sum({revenue}) AS v FROM sales GROUP BY 1, {order})
    GROUP BY 1 ORDER BY 2 DESC
the top customers' share:
  query: share_of(revenue, customer in (revenue by customer top 10)) during 2024
  sql: >
    WITH spent AS (SELECT sum({revenue}) AS v FROM sales WHERE year({date}) = 2024 GROUP BY {customer})
    SELECT 100 * sum(v) / (SELECT sum(v) FROM spent) FROM (FROM spent ORDER BY v DESC LIMIT 10)
customers that make 80%:
  query: count(revenue by customer top 80% of revenue) during 2024
  sql: >
    WITH spent AS (SELECT sum({revenue}) AS v FROM sales WHERE year({date}) = 2024 GROUP BY {customer})
    SELECT count(*) FROM (FROM spent
    QUALIFY sum(v) OVER (ORDER BY v DESC ROWS UNBOUNDED PRECEDING) - v < 0.8 * sum(v) OVER ())
new against returning revenue:
  query: revenue by year, new_or_returning(customer) during 2024..2025
  sql: >
    WITH spent AS (SELECT {customer} AS who, year({date}) AS year, sum({revenue}) AS v FROM sales GROUP BY 1, 2)
    SELECT year, year > first, sum(v) FROM spent JOIN (SELECT who, min(year) AS first FROM spent GROUP BY 1) USING (who)
    WHERE year >= 2024 GROUP BY 1, 2 ORDER BY 1, 2
retention:
  query: retention(customer) during 2024
  sql: >
    SELECT 100 * avg(is_back::int) FROM (SELECT bool_or(year({date}) = 2024) AS is_back FROM sales
    WHERE year({date}) IN (2023, 2024) GROUP BY {customer} HAVING bool_or(year({date}) = 2023))
year to date by month:
  query: ytd(revenue) by month during 2024
  sql: >
    SELECT date_trunc('month', {date}) AS month, sum(sum({revenue})) OVER (ORDER BY month) FROM sales
    WHERE year({date}) = 2024 GROUP BY 1 ORDER BY 1
the best products of each category:
  query: revenue by category, product top 3 within category
  sql: >
    SELECT {category}, {product}, sum({revenue}) AS v FROM sales GROUP BY 1, 2
    QUALIFY row_number() OVER (PARTITION BY {category} ORDER BY v DESC, {product}) <= 3 ORDER BY 1, 3 DESC
