-- One case a line. Each counts an order's freight once for each of its lines.
SELECT sum(freight) FROM orders JOIN sales USING (order_id)
SELECT SUM(O.Freight) FROM Sales AS s LEFT JOIN ORDERS AS O ON s.order_id = O.order_id
SELECT sum(o.freight) FROM orders o, sales s WHERE o.order_id = s.order_id
SELECT product, sum(freight) FROM orders JOIN sales USING (order_id) GROUP BY 1
SELECT product, sum(freight) AS f FROM orders JOIN sales USING (order_id) GROUP BY ALL ORDER BY f
SELECT year(date) AS y, round(sum(coalesce(freight, 0)) / 1000, 1) FROM orders JOIN sales USING (order_id) GROUP BY y
SELECT product, sum(freight) FROM orders JOIN sales USING (order_id) GROUP BY ROLLUP (product)
SELECT sum(revenue - freight) FROM orders JOIN sales USING (order_id)
SELECT sum(1.2 * freight::DOUBLE) FROM orders JOIN sales USING (order_id)
SELECT sum(CASE WHEN year(date) = 2024 THEN freight ELSE 0 END) FROM orders JOIN sales USING (order_id)
SELECT sum(DISTINCT freight) FROM orders JOIN sales USING (order_id)
SELECT avg(freight) FROM orders JOIN sales USING (order_id)
SELECT sum(freight) OVER () FROM orders JOIN sales USING (order_id)
SELECT sum(freight) FILTER (WHERE product = 'Bike'), sum(freight) FROM orders JOIN sales USING (order_id)
SELECT count(*) FROM orders JOIN sales USING (order_id) HAVING sum(freight) > 1
SELECT sum(freight) FROM (orders JOIN sales USING (order_id))
WITH joined AS (SELECT * FROM orders JOIN sales USING (order_id)) SELECT sum(freight) FROM joined
WITH o AS (SELECT order_id, freight AS f FROM orders) SELECT sum(f) FROM o JOIN sales USING (order_id)
WITH o AS (SELECT order_id, sum(freight) AS f FROM orders GROUP BY 1) SELECT sum(f) FROM o JOIN sales USING (order_id)
SELECT sum(f) FROM (SELECT order_id, sum(freight) AS f FROM orders JOIN sales USING (order_id) GROUP BY 1)
SELECT 0 UNION ALL SELECT sum(freight) FROM orders JOIN sales USING (order_id)
WITH lines AS (FROM sales) SELECT (SELECT sum(freight) FROM orders JOIN lines USING (order_id))
SELECT sum(freight) FROM orders JOIN order_reasons USING (order_id)
