-- From `sheets`, which has UCI's columns and a sheet number, to the table that the semantic model reads.
CREATE TABLE sales AS
WITH starts AS (
    SELECT sheet, lead(min("InvoiceDate")::date) OVER (ORDER BY min("InvoiceDate"), sheet) AS next_start
    FROM sheets GROUP BY sheet
),
-- The sheets overlap. Dropping repeated rows would also drop the lines that one invoice really has twice.
lines AS (
    SELECT
        "Invoice" AS invoice,
        "InvoiceDate" AS date,
        "Customer ID"::text AS customer,
        "Country" AS country,
        upper(trim("StockCode")) AS stock_code,
        nullif(trim("Description"), '') AS description,
        "Quantity" AS units,
        "Price" AS price,
        "Quantity" * "Price" AS revenue,
        CASE left("Invoice", 1) WHEN 'C' THEN 'Cancellation' WHEN 'A' THEN 'Bad debt' ELSE 'Sale' END AS invoice_type
    FROM sheets JOIN starts USING (sheet)
    WHERE next_start IS NULL OR "InvoiceDate" < next_start
),
-- A code's description varies, and on a stock correction it is a remark such as "damaged".
codes AS (
    SELECT
        stock_code,
        first(description ORDER BY description IS NULL, priced DESC, description) AS name,
        CASE
            WHEN stock_code IN ('POST', 'DOT', 'C2', 'C3') THEN 'Postage'
            WHEN stock_code IN ('AMAZONFEE', 'BANK CHARGES', 'CRUK') THEN 'Fees'
            WHEN stock_code = 'D' THEN 'Discounts'
            WHEN stock_code IN ('M', 'B', 'S') OR regexp_matches(stock_code, '^(ADJUST|TEST)') THEN 'Adjustments'
            WHEN stock_code LIKE 'GIFT%' THEN 'Gift vouchers'
            ELSE 'Merchandise'
        END AS line_type
    FROM (SELECT stock_code, description, count(*) FILTER (price > 0) AS priced FROM lines GROUP BY ALL)
    GROUP BY stock_code
),
sequence AS (
    SELECT invoice, row_number() OVER (PARTITION BY customer ORDER BY min(date), invoice) AS customer_order_number
    FROM lines WHERE customer IS NOT NULL AND invoice_type = 'Sale' GROUP BY invoice, customer
)
SELECT
    lines.*,
    CASE WHEN invoice_type = 'Cancellation' THEN -revenue ELSE 0 END AS cancelled,
    line_type,
    CASE WHEN line_type = 'Merchandise' THEN coalesce(name, stock_code) END AS product,
    customer_order_number
FROM lines JOIN codes USING (stock_code) LEFT JOIN sequence USING (invoice)
ORDER BY date, invoice;
