version: 1
name: retailer
title: Made-up retailer
description: A made-up British retailer with four regions and their warehouses. Every figure is generated; none is real.
currency: GBP

facts:
  sales:
    table: sales
    date: date
    label: order lines
    detail: [order_id, date, customer, region, channel, product, units, revenue, discount, cost, freight, margin,
             returned_units]
  operations:
    table: operations
    date: date
    label: daily warehouse records
    synonyms: [operations, warehouse operations, logistics, fulfilment]

metrics:
  revenue:
    {label: revenue, fact: sales, sum: revenue, unit: money, synonyms: [sales, turnover],
     description: "Line totals after discount, before refunds."}
  cost:
    {label: cost, fact: sales, sum: cost, unit: money, good: down, synonyms: [COGS, cost of goods sold],
     description: What the units sold cost to buy.}
  freight:
    {label: freight, fact: sales, sum: freight, unit: money, good: down, synonyms: [shipping cost, freight cost],
     description: What the retailer paid to move the goods.}
  margin:
    {label: margin, fact: sales, sum: margin, unit: money, synonyms: [profit, gross profit, gross margin],
     parts: {revenue: 1, cost: -1, freight: -1}, description: Revenue less cost and freight.}
  margin_pct:
    {label: margin %, fact: sales, ratio: [margin, revenue], unit: percent, synonyms: [margin rate],
     description: Margin as a percentage of revenue.}
  units:
    {label: units, fact: sales, sum: units, unit: count, synonyms: [volume, quantity], description: Units sold.}
  orders:
    {label: orders, fact: sales, distinct: order_id, unit: count, description: Distinct sales orders.}
  customers:
    {label: customers, fact: sales, distinct: customer, unit: count, description: Distinct customers who ordered.}
  new_customers:
    {label: new customers, fact: sales, distinct: CASE WHEN customer_order_number = 1 THEN customer END, unit: count,
     description: Customers who placed their first order., caveat: A customer is new on their first order in the data.}
  repeat_customers:
    {label: repeat customers, fact: sales, distinct: CASE WHEN customer_order_number > 1 THEN customer END,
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
    {label: discount, fact: sales, sum: discount, unit: money, good: down, description: Money taken off the list price.}
  gross_revenue:
    {label: revenue before discount, fact: sales, sum: revenue + discount, unit: money, hidden: true}
  discount_pct:
    {label: discount %, fact: sales, ratio: [discount, gross_revenue], unit: percent, good: down,
     synonyms: [average discount, discount rate], description: Discount as a percentage of revenue before discount.}
  returns:
    {label: returns, fact: sales, sum: returned_units, unit: count, good: down,
     synonyms: [units returned, returned units, returned, sent back, units sent back, items came back,
                units came back, items returned],
     description: Units that customers sent back.,
     caveat: A return counts on the date of its sale.}
  refunds:
    {label: refunds, fact: sales, sum: refund, unit: money, good: down, synonyms: [refunded, value of returns],
     description: Money paid back for returned units., caveat: A return counts on the date of its sale.}
  return_rate:
    {label: return rate, fact: sales, ratio: [returns, units], unit: percent, good: down,
     synonyms: [returns rate, return %], description: Units returned as a percentage of units sold.,
     caveat: A return counts on the date of its sale.}

  orders_fulfilled:
    {label: orders fulfilled, fact: operations, sum: orders_fulfilled, unit: count,
     synonyms: [fulfilled orders, orders shipped, deliveries],
     description: "Online and wholesale orders that a warehouse delivered, by order date."}
  orders_on_time:
    {label: orders on time, fact: operations, sum: orders_on_time, unit: count, hidden: true}
  late_deliveries:
    {label: late deliveries, fact: operations, sum: orders_fulfilled - orders_on_time, unit: count, good: down,
     synonyms: [late orders], description: Orders delivered after the promised day.}
  on_time_pct:
    {label: on-time %, fact: operations, ratio: [orders_on_time, orders_fulfilled], unit: percent,
     synonyms: [on-time rate, on-time delivery, on-time delivery rate, delivery performance, punctuality],
     description: The percentage of fulfilled orders delivered by the promised day.}
  delivery_days_total:
    {label: total delivery days, fact: operations, sum: delivery_days_total, hidden: true}
  delivery_days:
    {label: delivery days, fact: operations, ratio: [delivery_days_total, orders_fulfilled], good: down,
     synonyms: [delivery time, days to deliver, time to deliver, delivery lead time, delivery take, deliveries take,
                to deliver, to deliver an order, to deliver orders],
     description: "Days from order to delivery, averaged over orders."}
  stock_checks:
    {label: stock checks, fact: operations, sum: stock_checks, unit: count, hidden: true}
  stock_outs:
    {label: stock-outs, fact: operations, sum: stock_outs, unit: count, good: down, synonyms: [stockouts],
     description: Daily stock checks that found a bin empty.}
  stock_out_rate:
    {label: stock-out rate, fact: operations, ratio: [stock_outs, stock_checks], unit: percent, good: down,
     synonyms: [stockout rate, out-of-stock rate], description: The percentage of daily stock checks that found a bin empty.}
  staff_days:
    {label: staff days, fact: operations, sum: staff, unit: count, hidden: true}
  days_recorded:
    {label: days recorded, fact: operations, distinct: date, unit: count, hidden: true}
  headcount:
    {label: headcount, fact: operations, ratio: [staff_days, days_recorded], good: neither,
     synonyms: [staff, employees, warehouse staff], description: Warehouse staff on an average day.,
     caveat: "Headcount is the average over the period's days. It adds up across regions, but not over time."}

dimensions:
  region:
    {label: region, column: region, facts: [sales, operations], synonyms: [territory, warehouse, depot],
     description: Each region has one warehouse.}
  channel:
    {label: channel, column: channel, facts: [sales],
     member_synonyms: {Online: [internet], Store: [in-store, stores], Wholesale: [trade]}}
  category: {label: category, plural: categories, column: category, facts: [sales]}
  product: {label: product, column: product, facts: [sales], parent: category}
  customer:
    {label: customer, column: customer, facts: [sales], description: A wholesale business or a shopper's account number.}
  order_id: {label: order, column: order_id, facts: [sales], hidden: true}

kpis: [revenue, margin, margin_pct, orders, units]
overview: [region, category, channel]
drill: [region, category, product]

lacks:
  competitors or their prices:
    words: [competitor, competitors, competition, rival, rivals, market share]
    needs: a price list with product, competitor and price
  customer satisfaction:
    words: [satisfaction, satisfied, NPS, net promoter score, CSAT, complaints, customer ratings, customer reviews]
    needs: survey scores or reviews by customer and date
  marketing spend:
    words: [marketing, advertising spend, ad spend, ROAS, acquisition cost, CAC]
    needs: spend by campaign and date
  promotions:
    words: [promotion, promotions, promo, campaign, campaigns, voucher, vouchers]
    needs: the offer used on each order line
  salespeople:
    words: [salesperson, salespeople, sales rep, sales reps]
    needs: the seller of each order
  suppliers:
    words: [supplier, suppliers, vendor, vendors, purchase orders]
    needs: purchase orders with supplier, product, date and amount
  reasons for returns:
    words: [return reason, return reasons, reason for return, reasons for returns]
    needs: the reason that the customer gave for each return
  web traffic:
    words: [traffic, footfall, website visits, visitors, visited, page views, conversion rate, bounce rate, clicks]
    needs: visits by day from web analytics or door counters
  budgets or targets:
    words: [budget, budgets, target, targets]
    needs: a table of targets with period, member and amount
  operating expenses or net profit:
    words: [operating expenses, opex, overheads, net profit, net income, net margin, operating profit, EBITDA, EBIT,
            salaries, wages, payroll, rent]
    needs: operating expenses from the general ledger
  weather:
    words: [weather, rain, rainfall, snow]
    needs: weather by place and day
  staff morale:
    words: [morale, employee engagement, staff turnover, employee turnover, attrition]
    needs: staff surveys or personnel records

caveats:
  - This retailer is made up. Its figures are generated.
  - Margin is revenue less cost and freight. Refunds are not taken off revenue or margin.
  - A return counts on the date of its sale.
  - Warehouse figures split by region only.

examples:
  - What were total sales by region last year?
  - Which product category is growing fastest?
  - Why did margin drop in North in Q2?
  - How did we do last month?
  - Anything unusual in 2026?
  - How do our prices compare with competitors?
