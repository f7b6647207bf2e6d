-- One case a line. Each is right, and must run.
SELECT sum(freight) FROM orders
SELECT sum(revenue), max(freight), count(freight) FROM orders JOIN sales USING (order_id)
SELECT sum(freight) FROM orders WHERE order_id IN (SELECT order_id FROM sales JOIN order_reasons USING (order_id))
SELECT sum(freight) FROM orders SEMI JOIN sales USING (order_id)
SELECT sum(freight) FROM orders JOIN sales USING (order_id) WHERE product = 'Bike'
SELECT sum(freight), sum(r) FROM orders JOIN (SELECT order_id, sum(revenue) AS r FROM sales GROUP BY 1) USING (order_id)
SELECT product, sum(freight * revenue / subtotal) FROM orders JOIN sales USING (order_id) GROUP BY 1
WITH a AS (SELECT freight / count(*) OVER (PARTITION BY order_id) AS f FROM orders JOIN sales USING (order_id)) SELECT sum(f) FROM a
SELECT sum(freight) FROM (SELECT DISTINCT order_id, freight FROM orders JOIN sales USING (order_id))
SELECT sum(freight) FROM (SELECT order_id, freight FROM orders JOIN sales USING (order_id) GROUP BY 1, 2)
SELECT sum(f) FROM (SELECT order_id, max(freight) AS f FROM orders JOIN sales USING (order_id) GROUP BY 1)
SELECT sum(freight) FROM (SELECT freight FROM orders JOIN sales USING (order_id) QUALIFY row_number() OVER (PARTITION BY order_id) = 1)
WITH j AS (SELECT freight, row_number() OVER (PARTITION BY order_id) AS n FROM orders JOIN sales USING (order_id)) SELECT sum(CASE WHEN n = 1 THEN freight END) FROM j
SELECT order_id, avg(freight) FROM orders JOIN sales USING (order_id) GROUP BY 1
SELECT sum(CASE WHEN freight > 4 THEN revenue END) FROM orders JOIN sales USING (order_id)
SELECT sum(a.freight) FROM orders AS a JOIN orders AS b ON a.order_id = b.order_id + 1
SELECT reason_id, sum(freight) FROM orders JOIN order_reasons USING (order_id) GROUP BY 1
WITH o AS (SELECT order_id, sum(freight) AS f FROM orders GROUP BY 1) SELECT sum(f) FROM o JOIN orders USING (order_id)
SELECT p.f, p.r FROM (SELECT sum(freight) AS f FROM orders) AS a, LATERAL (SELECT a.f, sum(revenue) AS r FROM sales) AS p
