-- One case a line. Each must run, and give what plain DuckDB gives.
SELECT sum(revenue) FROM sales;
  select count(*) from SALES ;; -- a trailing comment; with a semicolon
/* DROP TABLE sales; */ SELECT 'update; delete from sales' AS "drop", count(*) FROM main.sales
SELECT product FROM sales WHERE product NOT LIKE '%read_csv(%' AND product <> 'a/b.csv' ORDER BY 1
WITH sales AS (SELECT * FROM sales WHERE revenue > 10), n AS (SELECT count(*) AS n FROM sales) SELECT n FROM n
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT i FROM n
WITH a AS (SELECT 1 AS x) SELECT x FROM a UNION ALL (SELECT (SELECT max(x) + 1 FROM a)) ORDER BY 1
SELECT order_id, sum(revenue) OVER w AS running, lag(revenue) OVER w FROM sales WINDOW w AS (ORDER BY line) ORDER BY line
FROM sales SELECT product, revenue QUALIFY row_number() OVER (PARTITION BY product ORDER BY revenue) = 1 ORDER BY ALL
SELECT product, sum(revenue) FILTER (WHERE revenue > 10) FROM sales GROUP BY ROLLUP (product) ORDER BY 1
SELECT * EXCLUDE (date) REPLACE (revenue * 2 AS revenue) FROM sales ORDER BY line
SELECT replace(product, 'B', 'b'), strftime(date, '%Y-%m'), date_part('year', date), revenue // 7 FROM sales ORDER BY line
SELECT median(revenue), mad(revenue), quantile_cont(revenue, 0.9), corr(revenue, line), regr_slope(revenue, line) FROM sales
SELECT arg_max(product, revenue), list_sum(list_transform(list(line), lambda x: x * 2)), mode(product ORDER BY product) FROM sales
SELECT product.upper().lower(), date_diff('day', date, DATE '2025-01-01'), date < current_date FROM sales ORDER BY line
SELECT * FROM range(2) AS a(i), generate_series(1, 2) AS b(j), unnest([7]) AS c(k) ORDER BY ALL
SELECT s.line, next.line FROM sales AS s, LATERAL (SELECT min(line) AS line FROM sales WHERE line > s.line) AS next ORDER BY 1
SELECT count(*) FROM (sales JOIN orders USING (order_id))
SELECT product FROM sales EXCEPT SELECT 'Bell' ORDER BY 1
VALUES (1, 'one'), (2, 'two')
FROM (PIVOT (SELECT order_id, product, revenue FROM sales) ON product USING sum(revenue)) ORDER BY order_id
PIVOT (SELECT product, revenue FROM sales) ON product USING sum(revenue)
SELECT * FROM (SELECT product, revenue FROM sales) PIVOT (sum(revenue) FOR product IN ('Bike', 'Bell'))
SELECT o.read_count, o."update" FROM (SELECT 1 AS read_count, 2 AS "update") AS o
SELECT 'Zürich', $$it's; fine$$, try_cast('x' AS INTEGER), 1e3::DOUBLE
