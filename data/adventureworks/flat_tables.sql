-- One flat table for each subject, so that no question needs a join. Rows are stored by date, which lets a period skip the rest.

CREATE TABLE products AS
SELECT
    Product.ProductID AS product_id,
    Product.Name AS product,
    -- A family is a product's name without its colour and size.
    regexp_replace(
        regexp_replace(Product.Name, ', (\w{1,5}|Black|Medium)$', ''),
        '( -)? (Black|Blue|Red|Silver|Yellow)$', ''
    ) AS family,
    Product.Color AS color,
    Product.Size AS size,
    map {'R': 'Road', 'M': 'Mountain', 'T': 'Touring', 'S': 'Standard'}[trim(Product.ProductLine)] AS product_line,
    map {'H': 'High', 'M': 'Medium', 'L': 'Low'}[trim(Product.Class)] AS product_class,
    map {'W': 'Women', 'M': 'Men', 'U': 'Unisex'}[trim(Product.Style)] AS style,
    Product.StandardCost AS standard_cost,
    nullif(Product.ListPrice, 0) AS list_price,  -- parts that are not for sale have 0
    Product.Weight * if(trim(Product.WeightUnitMeasureCode) = 'G', 0.001, 0.45359237) AS weight_kg,
    Product.DaysToManufacture AS days_to_manufacture,
    Product.SafetyStockLevel AS safety_stock,
    Product.ReorderPoint AS reorder_point,
    ProductSubcategory.Name AS subcategory,
    ProductCategory.Name AS category
FROM Product
LEFT JOIN ProductSubcategory USING (ProductSubcategoryID)
LEFT JOIN ProductCategory USING (ProductCategoryID);

CREATE TEMP TABLE item AS
SELECT * EXCLUDE (list_price, weight_kg, days_to_manufacture, safety_stock, reorder_point) FROM products;

CREATE TEMP TABLE full_name AS
SELECT BusinessEntityID AS id, concat_ws(' ', FirstName, LastName) AS name FROM Person;

CREATE TEMP TABLE shop AS
SELECT
    BusinessEntityID AS id,
    Name AS name,
    if(count(*) OVER (PARTITION BY Name) > 1, Name || ' (' || BusinessEntityID || ')', Name) AS own_name
FROM Store;

CREATE TABLE resellers AS SELECT own_name AS reseller FROM shop;

CREATE TABLE vendors AS SELECT Name AS vendor, CreditRating AS credit_rating FROM Vendor;

CREATE TEMP TABLE sales_order AS
SELECT
    head.SalesOrderID AS order_id,
    CAST(head.OrderDate AS DATE) AS date,
    area."Group" AS territory_group,
    if(area.CountryRegionCode = 'US', 'United States', area.Name) AS country,
    area.Name AS territory,
    StateProvince.Name AS state,
    Address.City AS city,
    -- German addresses have their states at random (Berlin is in five), so there the name alone tells the city.
    Address.City || ', ' || if(StateProvince.CountryRegionCode = 'DE', 'Germany', StateProvince.Name) AS city_and_state,
    if(CAST(head.OnlineOrderFlag AS BOOLEAN), 'Online', 'Reseller') AS channel,
    seller.name AS salesperson,
    shop.own_name AS reseller,
    coalesce(shop.name, buyer.name) AS customer,
    head.CustomerID AS customer_id,
    row_number() OVER (PARTITION BY head.CustomerID ORDER BY head.OrderDate, head.SalesOrderID) AS customer_order_number,
    head.Freight AS order_freight,
    head.TaxAmt AS order_tax
FROM SalesOrderHeader AS head
LEFT JOIN SalesTerritory AS area ON area.TerritoryID = head.TerritoryID
LEFT JOIN Address ON Address.AddressID = head.ShipToAddressID
LEFT JOIN StateProvince ON StateProvince.StateProvinceID = Address.StateProvinceID
LEFT JOIN Customer ON Customer.CustomerID = head.CustomerID
LEFT JOIN shop ON shop.id = Customer.StoreID
LEFT JOIN full_name AS buyer ON buyer.id = Customer.PersonID
LEFT JOIN full_name AS seller ON seller.id = head.SalesPersonID;

CREATE TABLE sales AS
SELECT
    sales_order.* EXCLUDE (order_freight, order_tax),
    item.* EXCLUDE (standard_cost),
    SpecialOffer.Description AS promotion,
    line.OrderQty AS units,
    line.LineTotal AS revenue,
    line.OrderQty * line.UnitPrice * line.UnitPriceDiscount AS discount,
    line.OrderQty * item.standard_cost AS cost,
    revenue - cost AS margin,
    revenue - line.OrderQty * coalesce(history.StandardCost, item.standard_cost) AS margin_at_historical_cost,
    -- An order's freight and tax are shared over its lines, so that they add up under any split.
    order_freight * line.weight AS freight,
    order_tax * line.weight AS tax
FROM (
    SELECT *, LineTotal / nullif(sum(LineTotal) OVER (PARTITION BY SalesOrderID), 0) AS weight FROM SalesOrderDetail
) AS line
JOIN sales_order ON sales_order.order_id = line.SalesOrderID
LEFT JOIN item ON item.product_id = line.ProductID
LEFT JOIN SpecialOffer USING (SpecialOfferID)
LEFT JOIN ProductCostHistory AS history
    ON history.ProductID = line.ProductID
    AND sales_order.date BETWEEN history.StartDate AND coalesce(history.EndDate, 'infinity')
ORDER BY date, order_id, line.SalesOrderDetailID;

CREATE TABLE purchasing AS
SELECT
    head.PurchaseOrderID AS purchase_order_id,
    CAST(head.OrderDate AS DATE) AS date,
    Vendor.Name AS vendor,
    item.* EXCLUDE (standard_cost),
    line.OrderQty AS ordered,
    line.ReceivedQty AS received,
    line.RejectedQty AS rejected,
    line.LineTotal AS spend
FROM PurchaseOrderDetail AS line
JOIN PurchaseOrderHeader AS head USING (PurchaseOrderID)
LEFT JOIN Vendor ON Vendor.BusinessEntityID = head.VendorID
LEFT JOIN item ON item.product_id = line.ProductID
ORDER BY date, purchase_order_id;

CREATE TABLE production AS
SELECT
    WorkOrderID AS work_order_id,
    CAST(StartDate AS DATE) AS date,
    item.* EXCLUDE (standard_cost),
    ScrapReason.Name AS scrap_reason,
    OrderQty AS produced,
    ScrappedQty AS scrapped,
    CAST(EndDate <= DueDate AS INTEGER) AS on_time
FROM WorkOrder
LEFT JOIN item ON item.product_id = WorkOrder.ProductID
LEFT JOIN ScrapReason USING (ScrapReasonID)
ORDER BY date, work_order_id;
