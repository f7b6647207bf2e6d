version: 1
name: online_retail
title: Online Retail II
description: Two years of invoice lines from a real UK online seller of gifts, many of whose customers are wholesalers.
credit: Daqing Chen, Online Retail II, UCI Machine Learning Repository, under the CC BY 4.0 licence.
currency: GBP

facts:
  sales:
    table: sales
    date: date
    label: invoice lines
    detail: [invoice, date, customer, country, stock_code, description, line_type, units, price, revenue]

metrics:
  revenue:
    {label: revenue, fact: sales, sum: revenue, unit: money, synonyms: [sales, turnover, net revenue, net sales],
     parts: {gross_sales: 1, cancellations: -1}, description: Quantity times price.,
     caveat: "Revenue is Quantity times Price, net of cancellations, and includes postage, fees and adjustments."}
  gross_sales:
    {label: sales before cancellations, fact: sales, sum: revenue + cancelled, unit: money,
     synonyms: [gross sales, gross revenue, revenue before cancellations], description: Revenue of all but cancellations.}
  cancellations:
    {label: cancelled revenue, fact: sales, sum: cancelled, unit: money, good: down,
     synonyms: [cancellations, cancellation value, returns, refunds, returned, refunded, cancels],
     description: The value of the invoices whose number starts with C.,
     caveat: "Cancellations are the invoices whose number starts with C, shown as a positive amount on the day that they
       were issued. The data does not tell a return from a cancelled order."}
  cancellation_rate:
    {label: cancellation rate, fact: sales, ratio: [cancellations, gross_sales], unit: percent, good: down,
     synonyms: [return rate, refund rate], description: Cancelled revenue as a percentage of sales before cancellations.,
     caveat: The rate is by value. The data does not tell a return from a cancelled order.}
  units:
    {label: units, fact: sales, sum: units, unit: count, synonyms: [volume, quantity], description: The sum of Quantity.,
     caveat: "Units are net of cancellations, and of stock written off at no value."}
  orders:
    {label: orders, fact: sales, distinct: invoice, unit: count, synonyms: [invoices], description: Distinct invoices.,
     caveat: "Orders are distinct invoices, cancellations included."}
  sales_invoices:
    {label: sales invoices, fact: sales, distinct: CASE WHEN invoice_type = 'Sale' THEN invoice END, unit: count,
     description: Invoices other than cancellations and bad debts.}
  cancelled_orders:
    {label: cancelled orders, fact: sales, distinct: CASE WHEN invoice_type = 'Cancellation' THEN invoice END,
     unit: count, good: down, synonyms: [cancelled invoices, canceled orders, credit notes],
     description: Invoices whose number starts with C.}
  customers:
    {label: customers, fact: sales, distinct: customer, unit: count, description: Distinct customer ids.,
     caveat: "Lines with no customer id are not counted, and they are over a fifth of all lines."}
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
     description: Revenue per invoice., caveat: "Average order value is net revenue per invoice, cancellations included."}
  avg_price:
    {label: average price, fact: sales, ratio: [revenue, units], unit: money, synonyms: [ASP, average selling price],
     description: Revenue per unit.}
  lines:
    {label: invoice lines, fact: sales, sum: "1", unit: count, good: neither, synonyms: [rows, lines, order lines],
     description: Rows of the data.}

dimensions:
  country:
    {label: country, plural: countries, column: country, facts: [sales], synonyms: [market, region],
     member_synonyms: {United Kingdom: [UK, Britain, Great Britain], EIRE: [Ireland], USA: [US, United States],
                       RSA: [South Africa], Netherlands: [Holland], United Arab Emirates: [UAE]}}
  line_type:
    {label: line type, column: line_type, facts: [sales], member_synonyms: {Postage: [shipping, carriage, freight]},
     description: "Merchandise, or the postage, fees, discounts and adjustments that are booked under stock codes."}
  product:
    {label: product, column: product, facts: [sales], synonyms: [item],
     description: "A stock code's commonest description. Postage, fees and adjustments have none."}
  stock_code: {label: stock code, column: stock_code, facts: [sales], synonyms: [SKU, stockcode, product code]}
  customer: {label: customer, column: customer, facts: [sales], synonyms: [customer id], description: A customer id.}
  invoice_type: {label: invoice type, column: invoice_type, facts: [sales], description: "Sale, cancellation or bad debt."}
  invoice: {label: invoice, column: invoice, facts: [sales], hidden: true}

kpis: [revenue, orders, units, avg_order_value, cancellation_rate]
overview: [country, product]
drill: [country, product]

lacks:
  cost, margin or profit:
    words: [cost, costs, COGS, margin, margins, margin %, profit, profits, profitable, profitability, gross profit,
            gross margin, losing money, net profit, net income, EBITDA]
    needs: a cost for each product
  product categories:
    words: [category, categories, subcategory, subcategories]
    needs: a category for each stock code
  sales channels or salespeople:
    words: [channel, channels, salesperson, salespeople, sales rep, sales reps]
    needs: a channel or salesperson for each invoice
  tax:
    words: [tax, taxes, VAT]
    needs: the tax on each invoice
  competitors or their prices:
    words: [competitor, competitors, competition, rival, rivals, market share]
    needs: a price list with product, competitor and price
  customer satisfaction:
    words: [satisfaction, satisfied, NPS, net promoter score, CSAT, complaints, customer ratings, customer reviews]
    needs: survey scores or reviews by customer and date
  marketing spend:
    words: [marketing, advertising spend, ad spend, ROAS, acquisition cost, CAC]
    needs: spend by campaign and date
  web traffic:
    words: [traffic, website visits, visitors, page views, conversion rate, bounce rate, clicks]
    needs: visits by day from web analytics
  budgets or targets:
    words: [budget, budgets, target, targets]
    needs: a table of targets with period, member and amount
  operating expenses:
    words: [operating expenses, opex, overheads, salaries, payroll, rent]
    needs: operating expenses from the general ledger
  weather:
    words: [weather, rainfall]
    needs: weather by place and day

caveats:
  - UCI's two sheets both hold 1 to 9 December 2010. Those days are counted once.
  - The data ends on 9 December 2011, so that month is partial. The year 2009 is December alone.
  - Postage, fees and adjustments count in revenue. They are left out of product rankings, and shown by line type.
  - Over a fifth of the lines have no customer id.
  - Some lines have a negative quantity and no value. They are stock corrections, not cancellations.
  - The largest line, 80,995 units on 9 December 2011, was cancelled twelve minutes later.

examples:
  - Revenue by country in 2010
  - Top 10 products by revenue last year
  - How did we do last month?
  - What is our cancellation rate by month?
  - Why did revenue drop in April 2011?
  - What is our margin?
