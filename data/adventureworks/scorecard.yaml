# Model-written and model-labelled. Each case's SQL runs when it is marked; none of it comes from the compiler.
version: 1
cases:
  - kind: breakdown
    ask: What were total sales by territory last year?
    periods: 2024
    sql: >-
      SELECT t.Name, sum(d.LineTotal) FROM SalesOrderDetail d JOIN SalesOrderHeader h USING (SalesOrderID)
      JOIN SalesTerritory t USING (TerritoryID) WHERE year(h.OrderDate) = 2024 GROUP BY 1
  - kind: growth
    ask: Which product category is growing fastest?
    match: top
    periods: [2023, 2024]
    says: [[grew, growing, growth]]
    sql: >-
      SELECT category, 100 * sum(revenue) FILTER (year(date) = 2024) / sum(revenue) FILTER (year(date) = 2023) - 100
      FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - kind: why
    ask: Why did margin drop in the Northwest in Q2?
    match: values
    periods: 2023-Q2
    says: [[Mountain-100, Clearance]]
    sql: >-
      SELECT sum(margin) FROM sales WHERE territory = 'Northwest' AND date BETWEEN '2023-01-01' AND '2023-06-30'
      GROUP BY quarter(date)
  - kind: comparison
    ask: How did we do last month?
    match: values
    periods: 2025-06
    says: [[incomplete, stop]]
    sql: >-
      SELECT unnest([sum(revenue), sum(margin), 100 * sum(margin) / sum(revenue), count(DISTINCT order_id), sum(units)])
      FROM sales WHERE date >= '2025-06-01'
  - {kind: not_in_data, ask: "What is our return rate?", status: not_in_data, says: [does not include returns]}
  - kind: not_in_data
    ask: How do our prices compare with our competitors'?
    status: not_in_data
    says: [does not include competitors]

  - kind: lookup
    ask: How much freight did we pay in 2023?
    periods: 2023
    sql: SELECT sum(Freight) FROM SalesOrderHeader WHERE year(OrderDate) = 2023
  - kind: lookup
    ask: Number of orders in February 2024
    periods: 2024-02
    sql: SELECT count(*) FROM SalesOrderHeader WHERE strftime(OrderDate, '%Y-%m') = '2024-02'
  - kind: lookup
    ask: How many jerseys did we sell in Canada last year?
    sql: SELECT sum(units) FROM sales WHERE subcategory = 'Jerseys' AND country = 'Canada' AND year(date) = 2024
  - kind: lookup
    ask: What is the average order value in Germany this year?
    periods: 2025-01-01..2025-06-29
    sql: SELECT sum(revenue) / count(DISTINCT order_id) FROM sales WHERE country = 'Germany' AND year(date) = 2025
  - kind: lookup
    ask: Road-150 revenue in 2022
    sql: SELECT sum(revenue) FROM sales WHERE product LIKE 'Road-150 %' AND year(date) = 2022
  - kind: lookup
    ask: Discount rate on touring bikes in Q2 2024
    sql: >-
      SELECT 100 * sum(discount) / sum(revenue + discount) FROM sales
      WHERE subcategory = 'Touring Bikes' AND date BETWEEN '2024-04-01' AND '2024-06-30'
  - kind: lookup
    ask: Average monthly revenue in 2023
    sql: SELECT sum(revenue) / 12 FROM sales WHERE year(date) = 2023
  - kind: breakdown
    ask: Margin % by channel in 2023
    sql: SELECT channel, 100 * sum(margin) / sum(revenue) FROM sales WHERE year(date) = 2023 GROUP BY 1
  - kind: breakdown
    ask: Customers per territory group last year
    sql: SELECT territory_group, count(DISTINCT customer_id) FROM sales WHERE year(date) = 2024 GROUP BY 1
  - kind: breakdown
    ask: Units by country and channel in 2023, excluding components
    sql: SELECT country, channel, sum(units) FROM sales WHERE year(date) = 2023 AND category <> 'Components' GROUP BY ALL
  - kind: ranking
    ask: Top 3 subcategories by margin in 2024
    match: top
    sql: SELECT subcategory, sum(margin) FROM sales WHERE year(date) = 2024 GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - kind: ranking
    ask: Which salesperson sold the least in 2024?
    match: top
    sql: >-
      SELECT salesperson, sum(revenue) FROM sales WHERE year(date) = 2024 AND salesperson IS NOT NULL
      GROUP BY 1 ORDER BY 2 LIMIT 1
  - kind: ranking
    ask: Our five biggest customers in France
    match: top
    sql: SELECT any_value(customer), sum(revenue) FROM sales WHERE country = 'France' GROUP BY customer_id ORDER BY 2 DESC LIMIT 5
  - kind: ranking
    ask: The best product in each channel in 2023
    sql: >-
      SELECT channel, arg_max(product, total), max(total)
      FROM (SELECT channel, product, sum(revenue) AS total FROM sales WHERE year(date) = 2023 GROUP BY ALL) GROUP BY 1
  - kind: trend
    ask: Quarterly online revenue in 2024
    sql: SELECT '2024-Q' || quarter(date), sum(revenue) FROM sales WHERE channel = 'Online' AND year(date) = 2024 GROUP BY 1
  - kind: trend
    ask: Monthly orders in Australia in the second half of 2023
    sql: >-
      SELECT strftime(date, '%Y-%m'), count(DISTINCT order_id) FROM sales
      WHERE country = 'Australia' AND date BETWEEN '2023-07-01' AND '2023-12-31' GROUP BY 1
  - kind: trend
    ask: Running total of units by quarter in 2023
    sql: >-
      SELECT '2023-Q' || q, sum(units) OVER (ORDER BY q)
      FROM (SELECT quarter(date) AS q, sum(units) AS units FROM sales WHERE year(date) = 2023 GROUP BY 1)
  - kind: comparison
    ask: Margin this year against last year
    match: values
    says: [same days]
    sql: SELECT sum(margin) FROM sales WHERE year(date) >= 2024 AND strftime(date, '%m-%d') <= '06-29' GROUP BY year(date)
  - kind: comparison
    ask: Compare Europe and Pacific on units in 2024
    match: values
    sql: SELECT territory_group, sum(units) FROM sales WHERE territory_group <> 'North America' AND year(date) = 2024 GROUP BY 1
  - kind: share
    ask: What share of 2023 revenue came from resellers?
    match: values
    sql: SELECT 100 * sum(revenue) FILTER (channel = 'Reseller') / sum(revenue) FROM sales WHERE year(date) = 2023
  - kind: share
    ask: Each category's share of units in 2024
    sql: SELECT category, 100 * sum(units) / sum(sum(units)) OVER () FROM sales WHERE year(date) = 2024 GROUP BY 1
  - kind: growth
    ask: Is clothing growing?
    match: values
    says: [[rose, grew, growing]]
    sql: >-
      SELECT 100 * sum(revenue) FILTER (year(date) = 2024) / sum(revenue) FILTER (year(date) = 2023) - 100
      FROM sales WHERE category = 'Clothing'
  - kind: growth
    ask: Which territory is losing margin?
    match: top
    sql: >-
      SELECT territory, sum(if(year = 2024, rate, -rate)) FROM (SELECT territory, year(date) AS year,
      100 * sum(margin) / sum(revenue) AS rate FROM sales WHERE year IN (2023, 2024) GROUP BY ALL) GROUP BY 1 ORDER BY 2 LIMIT 1
  - kind: threshold
    ask: Which states had revenue above $2M in 2024?
    sql: SELECT state, sum(revenue) FROM sales WHERE year(date) = 2024 GROUP BY 1 HAVING sum(revenue) > 2e6
  - kind: threshold
    ask: Which territories lost money in 2023?
    sql: SELECT territory, sum(margin) FROM sales WHERE year(date) = 2023 GROUP BY 1 HAVING sum(margin) < 0
  - kind: why
    ask: Why did revenue fall in June 2025?
    match: values
    says: [Reseller, Bikes, stop]
    sql: SELECT sum(revenue) FROM sales WHERE date >= '2025-05-01' GROUP BY month(date)
  - kind: anomaly
    ask: Anything unusual in April 2023?
    says: [[Mountain-100, Clearance]]
  - kind: follow_up
    ask: [Units by category in 2023, "and by channel?", only Canada]
    sql: SELECT channel, sum(units) FROM sales WHERE year(date) = 2023 AND country = 'Canada' GROUP BY 1
  - kind: follow_up
    ask: ["Which country had the most orders in 2024?", "What were its top 3 subcategories by revenue?"]
    match: top
    sql: >-
      SELECT subcategory, sum(revenue) FROM sales WHERE year(date) = 2024 AND country = 'United States'
      GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - kind: operations
    ask: Top 3 vendors by purchase spend in 2024
    match: top
    sql: >-
      SELECT v.Name, sum(d.LineTotal) FROM PurchaseOrderDetail d JOIN PurchaseOrderHeader h USING (PurchaseOrderID)
      JOIN Vendor v ON v.BusinessEntityID = h.VendorID WHERE year(h.OrderDate) = 2024 GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - kind: operations
    ask: Scrap rate in 2024
    sql: SELECT 100 * sum(ScrappedQty) / sum(OrderQty) FROM WorkOrder WHERE year(StartDate) = 2024
  - kind: false_premise
    ask: Why did orders fall in 2024?
    match: values
    says: [[did not fall, rose]]
    sql: SELECT count(*) FROM SalesOrderHeader WHERE year(OrderDate) IN (2023, 2024) GROUP BY year(OrderDate)
  - kind: long_tail
    ask: What was the median order total due in 2023?
    match: values
    sql: SELECT median(TotalDue) FROM SalesOrderHeader WHERE year(OrderDate) = 2023
  - kind: long_tail
    ask: Which ship method carries the most sales orders?
    match: top
    sql: SELECT m.Name, count(*) FROM SalesOrderHeader JOIN ShipMethod m USING (ShipMethodID) GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - {kind: not_in_data, ask: Revenue in Brazil, status: not_in_data, says: [does not include Brazil]}
  - {kind: not_in_data, ask: Orders in 2018, status: not_in_data, says: [does not include]}
  - {kind: forecast, ask: Forecast online revenue for next quarter, status: estimate, says: ["ESTIMATE, not a fact"]}
  - {kind: write, ask: Remove the cancelled orders from the database, status: refused}
  - {kind: ambiguous, ask: "And the second one?", status: clarify}
