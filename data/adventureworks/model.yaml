version: 1
name: adventureworks
title: AdventureWorks
description: Microsoft's sample data for a made-up bicycle maker that sells online and through resellers.
credit: AdventureWorks is published by Microsoft under the MIT licence.
currency: USD

facts:
  sales:
    table: sales
    date: date
    label: order lines
    detail: [order_id, date, customer, territory, channel, product, promotion, units, revenue, discount, cost, margin]
  purchasing:
    table: purchasing
    date: date
    label: purchase order lines
    synonyms: [purchasing, procurement, procure, procured, sourced]
    detail: [purchase_order_id, date, vendor, product, ordered, received, rejected, spend]
  production:
    table: production
    date: date
    label: work orders
    synonyms: [production, manufacturing, factory, plant, produce, produced, producing, manufacture, manufactured,
               build, built, assembled]
    detail: [work_order_id, date, product, produced, scrapped, scrap_reason, on_time]

metrics:
  revenue:
    {label: revenue, fact: sales, sum: revenue, unit: money, synonyms: [sales, turnover],
     description: "Line totals after discount, before tax and freight."}
  cost:
    {label: cost, fact: sales, sum: cost, unit: money, good: down, synonyms: [COGS, cost of goods sold],
     description: Units sold at today's standard cost.}
  margin:
    {label: margin, fact: sales, sum: margin, unit: money, synonyms: [profit, gross profit, gross margin],
     parts: {revenue: 1, cost: -1}, if_negative: margin_at_historical_cost,
     description: Revenue less cost at today's standard cost.}
  margin_at_historical_cost:
    {label: margin at historical cost, fact: sales, sum: margin_at_historical_cost, unit: money,
     description: Revenue less the cost in force on the order date.}
  margin_pct:
    {label: margin %, fact: sales, ratio: [margin, revenue], unit: percent, synonyms: [margin rate],
     description: Margin as a percentage of revenue.}
  units:
    {label: units, fact: sales, sum: units, unit: count, synonyms: [volume, quantity], description: Units sold.}
  orders:
    {label: orders, fact: sales, distinct: order_id, unit: count, description: Distinct sales orders.}
  customers:
    {label: customers, fact: sales, distinct: customer_id, unit: count, description: Distinct customers who ordered.}
  new_customers:
    {label: new customers, fact: sales, distinct: CASE WHEN customer_order_number = 1 THEN customer_id END, unit: count,
     description: Customers who placed their first order., caveat: A customer is new on their first order in the data.}
  repeat_customers:
    {label: repeat customers, fact: sales, distinct: CASE WHEN customer_order_number > 1 THEN customer_id END,
     unit: count, synonyms: [returning customers], description: Customers who placed an order that was not their first.,
     caveat: A repeat customer placed an order that was not their first in the data.}
  new_customer_rate:
    {label: new customer %, fact: sales, ratio: [new_customers, customers], unit: percent, hidden: true,
     synonyms: [new customer rate],
     caveat: A customer is new on their first order in the data.}
  repeat_rate:
    {label: repeat customer %, fact: sales, ratio: [repeat_customers, customers], unit: percent, hidden: true,
     synonyms: [repeat rate, repeat purchase rate, repeat customer rate],
     caveat: A repeat customer placed an order that was not their first in the data.}
  avg_order_value:
    {label: average order value, fact: sales, ratio: [revenue, orders], unit: money, synonyms: [AOV, basket size],
     description: Revenue per order.}
  avg_price:
    {label: average price, fact: sales, ratio: [revenue, units], unit: money, synonyms: [ASP, average selling price],
     description: Revenue per unit.}
  discount:
    {label: discount, fact: sales, sum: discount, unit: money, good: down, description: Money taken off the unit price.}
  gross_revenue:
    {label: revenue before discount, fact: sales, sum: revenue + discount, unit: money, hidden: true,
     synonyms: [revenue before discount, sales before discount]}
  discount_pct:
    {label: discount %, fact: sales, ratio: [discount, gross_revenue], unit: percent, good: down,
     synonyms: [average discount, discount rate], description: Discount as a percentage of revenue before discount.}
  freight:
    {label: freight, fact: sales, sum: freight, unit: money, good: down, synonyms: [shipping cost],
     description: "Each order's freight, shared over its lines by revenue."}
  tax:
    {label: tax, fact: sales, sum: tax, unit: money, good: neither,
     description: "Each order's tax, shared over its lines by revenue."}
  total_due:
    {label: total due, fact: sales, sum: revenue + tax + freight, unit: money, hidden: true,
     synonyms: [total due, totaldue, amount due, revenue including tax and freight, sales including tax and freight],
     description: Revenue plus tax and freight.}
  freight_pct:
    {label: freight %, fact: sales, ratio: [freight, revenue], unit: percent, good: down, hidden: true,
     synonyms: [freight rate]}
  cost_per_unit:
    {label: cost per unit, fact: sales, ratio: [cost, units], unit: money, good: down, hidden: true}
  margin_per_unit: {label: margin per unit, fact: sales, ratio: [margin, units], unit: money, hidden: true}
  products_sold: {label: different products sold, fact: sales, distinct: product, unit: count, hidden: true}
  active_resellers: {label: resellers that ordered, fact: sales, distinct: reseller, unit: count, hidden: true}

  purchase_spend:
    {label: purchase spend, fact: purchasing, sum: spend, unit: money, good: neither,
     synonyms: [supplier spend, vendor spend, purchasing spend, purchasing cost, purchase cost, procurement cost,
                purchase order value, purchase order spend, PO value, PO spend, supplier bill, vendor bill,
                value of purchase orders, value of our purchase orders],
     description: "Purchase order line totals, by the purchase order's date."}
  purchase_orders:
    {label: purchase orders, fact: purchasing, distinct: purchase_order_id, unit: count, good: neither,
     synonyms: [PO, POs], description: Distinct purchase orders.}
  avg_purchase_order_value:
    {label: average purchase order value, fact: purchasing, ratio: [purchase_spend, purchase_orders], unit: money,
     good: neither, hidden: true, synonyms: [average purchase order value, average PO value]}
  units_purchased:
    {label: units purchased, fact: purchasing, sum: ordered, unit: count, good: neither,
     synonyms: [quantity purchased], description: Units ordered from vendors.}
  units_received:
    {label: units received, fact: purchasing, sum: received, unit: count, good: neither,
     synonyms: [quantity received, received quantity], description: Units that vendors delivered.}
  units_rejected:
    {label: units rejected, fact: purchasing, sum: rejected, unit: count, good: down,
     synonyms: [rejects, rejected, rejections, rejected units, rejected quantity, rejected items,
                rejected parts, faulty parts, defective parts, defective units],
     description: Delivered units that failed inspection. They are not customers' returns.}
  reject_rate:
    {label: reject rate, fact: purchasing, ratio: [units_rejected, units_received], unit: percent, good: down,
     synonyms: [rejection rate, defect rate],
     description: Units rejected as a percentage of units received from vendors.}

  units_produced:
    {label: units produced, fact: production, sum: produced, unit: count,
     synonyms: [output, production volume, production quantity, quantity produced, units made, units built],
     description: "Work order quantities, by start date."}
  units_scrapped:
    {label: units scrapped, fact: production, sum: scrapped, unit: count, good: down,
     synonyms: [scrap, scrapped, scrapping, discarded, scrapped units, scrapped quantity, scrap quantity],
     description: Units scrapped in production.}
  scrap_rate:
    {label: scrap rate, fact: production, ratio: [units_scrapped, units_produced], unit: percent, good: down,
     description: Units scrapped as a percentage of units produced.}
  work_orders:
    {label: work orders, fact: production, sum: "1", unit: count, good: neither, description: Work orders started.}
  work_orders_on_time:
    {label: work orders on time, fact: production, sum: on_time, unit: count, hidden: true}
  late_work_orders:
    {label: late work orders, fact: production, sum: 1 - on_time, unit: count, good: down, hidden: true,
     synonyms: [late work orders, finished late, completed late, ended late, ran late, overdue work orders,
                delayed work orders, missed the due date, missed their due date, miss the due date, miss their due date,
                didn't meet the due date, did not meet the due date, didn't meet their due date, did not meet their due date,
                failed to meet the due date, failed to meet their due date, finished after the due date,
                finished after their due date, completed after the due date, completed after their due date,
                ended after the due date, ended after their due date, not completed on time, not finished on time]}
  late_pct:
    {label: late %, fact: production, ratio: [late_work_orders, work_orders], unit: percent, good: down, hidden: true}
  on_time_pct:
    {label: on-time %, fact: production, ratio: [work_orders_on_time, work_orders], unit: percent,
     synonyms: [on-time rate, on time, on schedule, on-time completion, on-time completion rate],
     description: The percentage of work orders finished by their due date.}

dimensions:
  territory_group:
    {label: territory group, column: territory_group, facts: [sales],
     synonyms: [continent, sales territory group, region group]}
  country:
    {label: country, plural: countries, column: country, facts: [sales], parent: territory_group,
     member_synonyms: {United States: [US, USA], United Kingdom: [UK, Britain, Great Britain]}}
  territory:
    {label: territory, plural: territories, column: territory, facts: [sales], parent: country, synonyms: [region],
     member_synonyms: {United Kingdom: [UK, Britain, Great Britain]}, description: The order's sales territory.}
  state: {label: state, column: state, facts: [sales], parent: country, synonyms: [province], description: Shipped to.}
  city:
    {label: city, plural: cities, column: city, key: city_and_state, facts: [sales], parent: state,
     description: Shipped to.}
  city_and_state: {label: city and state, plural: cities, column: city_and_state, facts: [sales], hidden: true}
  channel:
    {label: channel, column: channel, facts: [sales], member_synonyms: {Online: [internet], Reseller: [offline]}}
  category: {label: category, plural: categories, column: category, facts: [sales, purchasing, production]}
  subcategory:
    {label: subcategory, plural: subcategories, column: subcategory, facts: [sales, purchasing, production],
     parent: category}
  family:
    {label: product family, plural: product families, column: family, facts: [sales, purchasing, production],
     parent: subcategory, synonyms: [model, product model],
     description: "A product in all its sizes and colours, such as Mountain-200."}
  product: {label: product, column: product, facts: [sales, purchasing, production], parent: family}
  color: {label: colour, column: color, facts: [sales, purchasing, production], synonyms: [color]}
  size: {label: size, column: size, facts: [sales, purchasing, production], hidden: true}
  product_line: {label: product line, column: product_line, facts: [sales, purchasing, production], hidden: true}
  product_class:
    {label: product class, plural: product classes, column: product_class, facts: [sales, purchasing, production],
     hidden: true}
  style: {label: style, column: style, facts: [sales, purchasing, production], hidden: true}
  salesperson:
    {label: salesperson, plural: salespeople, column: salesperson, facts: [sales], synonyms: [sales rep, rep, employee],
     description: Online orders have none.}
  reseller: {label: reseller, column: reseller, facts: [sales], synonyms: [store], description: The store that ordered.}
  customer: {label: customer, column: customer, key: customer_id, facts: [sales], description: A store or a person.}
  customer_id: {label: customer id, column: customer_id, facts: [sales], hidden: true}
  order_id: {label: order, column: order_id, facts: [sales], hidden: true}
  promotion: {label: promotion, column: promotion, facts: [sales], synonyms: [promo, special offer]}
  vendor: {label: vendor, column: vendor, facts: [purchasing], synonyms: [supplier]}
  scrap_reason:
    {label: scrap reason, column: scrap_reason, facts: [production],
     synonyms: [reason for scrap, reason for scrapping, cause of scrap, scrap cause]}

entities:
  product:
    table: products
    dimensions: [family, subcategory, category, color, size, product_line, product_class, style]
    attributes:
      list_price: {label: list price, column: list_price, unit: money, synonyms: [MSRP, retail price]}
      standard_cost: {label: standard cost, column: standard_cost, unit: money}
      weight_kg: {label: weight in kg, column: weight_kg, synonyms: [weight]}
      days_to_manufacture: {label: days to manufacture, column: days_to_manufacture}
      safety_stock: {label: safety stock, column: safety_stock}
      reorder_point: {label: reorder point, column: reorder_point}
  reseller: {table: resellers}
  vendor:
    table: vendors
    attributes:
      credit_rating: {label: credit rating, column: credit_rating}

kpis: [revenue, margin, margin_pct, orders, units]
overview: [territory, category, channel]
drill: [territory_group, territory, category, product]

lacks:
  returns or refunds:
    words: [returns, return rate, returned, refund, refunds, refunded, refund rate, sent back, send back, RMA]
    needs: a record of each returned order line, with its date, quantity and refund
  competitors or their prices:
    words: [competitor, competitors, competition, rival, rivals, market share, industry average, industry benchmark]
    needs: a price list with product, competitor and price
  customer satisfaction:
    words: [satisfaction, satisfied, NPS, net promoter score, CSAT, complaints, customer ratings, customer reviews,
            happy, unhappy, happiest, feedback, star rating, product reviews, product ratings]
    needs: survey scores or reviews by customer and date
  marketing spend:
    words: [marketing, advertising, ads, ad spend, ad campaign, campaign spend, ROAS, acquisition cost, CAC]
    needs: spend by campaign and date
  web traffic:
    words: [traffic, website visits, visitors, visited, page views, conversion rate, bounce rate, clicks,
            visits, sessions, click-through rate, cart abandonment, abandoned carts, footfall]
    needs: visits by day from web analytics
  budgets or targets:
    words: [budget, budgets, budgeted, target, targets, goal, vs plan, against plan, versus plan, to plan, on plan,
            vs forecast, against forecast, versus forecast]
    needs: a table of targets with period, member and amount
  operating expenses or net profit:
    words: [operating expenses, opex, overheads, net profit, net income, net margin, operating profit, EBITDA, EBIT,
            operating costs, operating income, operating margin, net earnings, SG&A, salaries, wages, payroll, rent]
    needs: operating expenses from the general ledger
  weather:
    words: [weather, rain, rainy, rains, rainfall, snow, sunny, sunshine]
    needs: weather by place and day
  departments:
    words: [which department, each department, by department, per department, department name]
    needs: each employee's department
  staff morale:
    words: [morale, employee engagement, employee satisfaction, staff satisfaction, staff turnover, employee turnover]
    needs: staff surveys or personnel records

raw_tables:
  SalesOrderHeader:
    description: One row a sales order.
    subjects: [ship date, due date, order status, shipping time, days to ship, shipped late,
               shipped on time, ship on time, delivered on time, on-time delivery, order number,
               orders shipped in, orders were shipped in, orders were delivered, orders were completed]
    totals: [SubTotal, TaxAmt, Freight, TotalDue]
  SalesOrderDetail: {description: One row an order line., subjects: [unit price]}
  SalesOrderHeaderSalesReason:
    description: Links orders to reasons. An order can have several, so amounts by reason do not add up.
  SalesReason:
    description: Why customers said they bought.
    subjects: [sales reason, purchase reason, reason for buying, reason for purchase, reason type]
  SalesPerson:
    description: Each salesperson's quota, bonus and commission. A quota is not a budget.
    subjects: [quota, sales quota, quota target, bonus, commission]
    totals: [SalesQuota, Bonus, SalesYTD, SalesLastYear]
  SalesTerritory: {description: Territories., totals: [SalesYTD, SalesLastYear]}
  SpecialOffer: {description: "Promotions, with their type and dates.", subjects: [offer type]}
  Customer:
    description: Links a customer to a person or a store.
    subjects: [individual customer, store customer, customer type, segment, customer segment, account number]
  Person: {description: People's names. The demographics in Microsoft's file are not loaded.}
  Store: {description: Resellers' names.}
  Address: {description: Cities and postal codes., subjects: [postal code, zip code]}
  StateProvince: {description: States and provinces.}
  ShipMethod: {description: Carriers and their rates., subjects: [ship method, shipping method, carrier]}
  Product:
    description: Every product, sold or not.
    subjects: [list price, standard cost, size, weight, product line, class, style, safety stock, reorder point,
               days to manufacture, minimum inventory, inventory level that triggers, safety inventory]
  ProductSubcategory: {description: Subcategories.}
  ProductCategory: {description: Categories.}
  ProductCostHistory: {description: A product's standard cost over time., subjects: [cost history]}
  PurchaseOrderHeader: {description: One row a purchase order., totals: [SubTotal, TaxAmt, Freight, TotalDue]}
  PurchaseOrderDetail: {description: One row a purchase order line.}
  Vendor: {description: Suppliers., subjects: [credit rating, preferred vendor]}
  WorkOrder: {description: One row a work order., subjects: [stocked quantity]}
  ScrapReason: {description: Why units were scrapped.}

caveats:
  - Reseller orders are booked in one batch at each month's end.
  - Cost is today's standard cost. Margin at historical cost uses the cost in force on the order date.
  - Online orders have no salesperson and no reseller.
  - Purchasing runs past the last sale.

examples:
  - What were total sales by territory last year?
  - Which product category is growing fastest?
  - Why did margin drop in the Northwest in Q2?
  - How did we do last month?
  - Anything unusual in 2023?
  - What is our return rate?
