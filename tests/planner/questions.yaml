# Model-written questions, each with the call that it must become or the status that it must get.
# " // " separates the turns of a conversation. A list of one may be written as its item, and the metric revenue left out.
retailer:  # its data runs from January 2024 to September 2026
  calls:
    turnover in the north last year: {filters: {region: North}, period: "2025"}
    How many kitchen items did we sell in Q4?: {metrics: units, filters: {category: Kitchen}, period: 2025-Q4}
    AOV for online orders: {metrics: avg_order_value, filters: {channel: Online}}
    Which 3 products were returned the most, by units?: {metrics: returns, splits: product, order: -returns, limit: 3}
    returns for the top product by units: {metrics: [returns, units], splits: product, order: -units, limit: 1}
    Write a query that returns revenue by region: {splits: region}
    revenu by regoin: {splits: region}
    third-quarter units: {metrics: units, period: 2026-Q3}
    revenue in May 2025 // and the following month?: {period: 2025-06}
    weekly units on a trailing six-week average: {metrics: units, grain: week, moving_average: 6}
    units n orders qtr by qtr: {metrics: [units, orders], grain: quarter}
    How many customers came on board in 2025?: {metrics: new_customers, period: "2025"}
    Set North against South on 2025 revenue: {splits: region, filters: {region: [North, South]}, period: "2025"}
    Add a 4-week moving average to weekly units: {metrics: units, grain: week, moving_average: 4}
    Please state our margin for 2025: {metrics: margin, period: "2025"}
    monthly units // smooth it: {metrics: units, grain: month, moving_average: 3}
    moving average of units over 6 months: {metrics: units, grain: month, moving_average: 6}
    new customers by year // and repeat ones?: {metrics: repeat_customers, grain: year}
    Customers with online orders in 2025: {metrics: orders, splits: customer, filters: {channel: Online}, period: "2025"}
    revenue by region without online sales: {splits: region, filters: {not channel: Online}}
    average daily customers in 2025: {metrics: customers, per: day, period: "2025"}
    revenue excluding North // and South too: {filters: {not region: [North, South]}}
    units at weekends // what about weekdays: {metrics: units, filters: {weekday: [Monday, Tuesday, Wednesday, Thursday, Friday]}}
    cumulative sales in 2025 // by region: {grain: month, splits: region, running_total: true, period: "2025"}
    orders by month in 2025 // how many in total?: {metrics: orders, period: "2025"}
    percentage of repeat customers by region: {metrics: repeat_rate, splits: region}
    units for each product where the total is over 3000: {metrics: units, splits: product, thresholds: units > 3000}
    which regions are growing? // which are shrinking?:
      {splits: region, period: "2025", compare: "2024", thresholds: revenue_change < 0, order: revenue_change_pct}
    Q1 2025 vs 2026: {period: 2026-Q1, compare: 2025-Q1}
    revenue 2025 vs 2024 // Q1 only: {period: 2025-Q1, compare: 2024-Q1}
    revenue since March 2026 // until June: {period: 2026-03-01..2026-06-30}
    sales in 2025 // change on 2024: {period: "2025", compare: "2024"}
    sales in 2025 // growth over 2024: {period: "2025", compare: "2024"}
    sales in North // not North, South: {filters: {region: South}}
    sales in North // outside North: {filters: {not region: North}}
    sales in North // no I meant South: {filters: {region: South}}
    sales in North // start over // top 5 products: {splits: product, order: -revenue, limit: 5}
    revenue without Kitchen // or Garden: {filters: {not category: [Kitchen, Garden]}}
    revenue by channel // per order: {metrics: avg_order_value, splits: channel}
    revenue by channel // per customer: {splits: channel, per: customer}
    what sells in North?: {splits: product, filters: {region: North}}
    Kitchen sales in North // what share of North is that?: {filters: {region: North}, share_of: {category: Kitchen}}
    orders in 2025 // how many online?: {metrics: orders, filters: {channel: Online}, period: "2025"}
    percentage change in new customers in 2025: {metrics: new_customers, period: "2025", compare: "2024"}
    revenue, new customers and repeat customers by year: {metrics: [revenue, new_customers, repeat_customers], grain: year}
    revenue by region excluding North // and in South?: {splits: region, filters: {not region: North, region: South}}
    revenue in 2025 // and the change over Q4?: {period: 2025-Q4, compare: 2025-Q3}
    compare 2026 with Q4 2025: {period: "2026", compare: 2025-Q4}
    Kitchen sales in North // what share of that is Kitchen?: {filters: {region: North}, share_of: {category: Kitchen}}
    worst products by margin // just the top 3: {metrics: margin, splits: product, order: margin, limit: 3}
    which products lose money // top 5: {metrics: margin, splits: product, thresholds: margin < 0, order: margin, limit: 5}
    margin by category // as % of revenue: {metrics: margin_pct, splits: category}
    sales last 30 days // previous 30 days: {period: 2026-08-02..2026-08-31}
    sales in North // which is the best category overall: {splits: category, order: -revenue, limit: 1}
    orders Tuesday to Thursday: {metrics: orders, filters: {weekday: [Tuesday, Wednesday, Thursday]}}
    revenue between Saturday and Monday: {filters: {weekday: [Saturday, Sunday, Monday]}}
    revenue by weekday, Sunday through Saturday: {splits: weekday}
    compare Monday to Friday: {splits: weekday, filters: {weekday: [Monday, Friday]}}
    Which products beat the average product on units?: {metrics: units, splits: product, thresholds: units > average}
    regions below the region average for margin: {metrics: margin, splits: region, thresholds: margin < average}
    "I've a call with the auditors shortly, so what was profit in 2025?": {metrics: margin, period: "2025"}
    sales by channel without garden or fitness: {splits: channel, filters: {not category: [Garden, Fitness]}}
    East vs West on margin %: {metrics: margin_pct, splits: region, filters: {region: [East, West]}}
    combined sales of East and West: {filters: {region: [East, West]}}
    how many orders were fulfilled in August: {metrics: orders_fulfilled, period: 2026-08}
    what percentage of units were returned: {metrics: return_rate}
    Which region has the worst stock-out rate?: {metrics: stock_out_rate, splits: region, order: -stock_out_rate, limit: 1}
    top 2 products in each region: {splits: [product, region], order: -revenue, limit: 2, within: region}
    which channel has the fewest customers: {metrics: customers, splits: channel, order: customers, limit: 1}
    customers with more than one order: {metrics: orders, splits: customer, thresholds: orders > 1}
    products over £1.5m: {splits: product, thresholds: revenue > 1500000}
    products with below average margin: {metrics: margin, splits: product, thresholds: margin < average}
    What share of garden sales is online?: {filters: {category: Garden}, share_of: {channel: Online}}
    category mix in each region: {splits: [category, region], share: true, within: region}
    average weekly orders in 2025: {metrics: orders, per: week, period: "2025"}
    cumulative sales in 2025: {grain: month, running_total: true, period: "2025"}
    7-day moving average of units in June: {metrics: units, grain: day, moving_average: 7, period: 2026-06}
    orders by day of the week: {metrics: orders, splits: weekday}
    new vs repeat customers by quarter: {metrics: [new_customers, repeat_customers], grain: quarter}
    Chart revenue for the last 2 months: {grain: month, period: 2026-08-01..2026-09-30}
    this month vs last month: {period: 2026-09, compare: 2026-08}
    Q2 against last year: {period: 2026-Q2, compare: 2025-Q2}
    change in units from Q1 to Q2 2025: {metrics: units, period: 2025-Q2, compare: 2025-Q1}
    Update me on sales in the South: {filters: {region: South}}
    drop in margin in Q2 2026: {metrics: margin, period: 2026-Q2, compare: 2026-Q1}
    Which category is growing fastest?:
      {splits: category, period: "2025", compare: "2024", order: -revenue_change_pct, limit: 1}
    How did we do in August?: {metrics: [revenue, margin, margin_pct, orders, units], period: 2026-08, compare: 2026-07}
    sales by region in 2025 // and by channel?: {splits: channel, period: "2025"}
    sales by region in 2025 // add margin to that: {metrics: [revenue, margin], splits: region, period: "2025"}
    sales by region in 2025 // remove North: {splits: region, filters: {not region: North}, period: "2025"}
    sales by region in 2025 // units for garden in 2024: {metrics: units, filters: {category: Garden}, period: "2024"}
    sales in the East in 2025 // what about the West // and Q2?: {filters: {region: West}, period: 2025-Q2}
    sales in 2025 // break that down by channel: {splits: channel, period: "2025"}
    sales for every region but the North: {splits: region, filters: {not region: North}}
    how many units did the East move in 2025: {metrics: units, filters: {region: East}, period: "2025"}
    compare Q3 to Q2 2025: {period: 2025-Q3, compare: 2025-Q2}
    sales in each of the last 2 years: {grain: year, period: 2024-01-01..2025-12-31}
    the customer with the highest sales in each region: {splits: [customer, region], order: -revenue, limit: 1, within: region}
    sales in the East // drop the East filter: {}
    air fryers sold last month: {metrics: [units, revenue], filters: {product: Air Fryer}, period: 2026-09}
    What did we make on garden?: {metrics: [margin, revenue], filters: {category: Garden}}
    orders by customer and their total spend: {metrics: [orders, revenue], splits: customer}
    the sum and count of orders by region: {metrics: [orders, revenue], splits: region}
    How many orders did our biggest customer place?: {metrics: [orders, revenue], splits: customer, order: -revenue, limit: 1}
    how many orders a day do we get in 2025: {metrics: orders, per: day, period: "2025"}
    How much do customers spend on average?: {per: customer}
    What does an air fryer sell for?: {metrics: avg_price, filters: {product: Air Fryer}}
    distribution of customers by region: {metrics: customers, splits: region}
    sales by year, ordered by year: {grain: year}
    sales by region, sorted: {splits: region, order: -revenue}
    sales in the same month last year: {period: 2025-09}
    months below the monthly average in 2025: {grain: month, thresholds: revenue < average, period: "2025"}
    total sales across all regions: {}
    total customers in the North: {metrics: customers, filters: {region: North}}
    best seller by region: {splits: [product, region], order: -revenue, limit: 1, within: region}
    Marketing wants sales by region: {splits: region}
    sales for the year ending March 2026: {period: 2025-04-01..2026-03-31}
    the month-wise revenue for 2025: {grain: month, period: "2025"}
    What did customers in the North spend?: {filters: {region: North}}
    regions ranked by units: {metrics: units, splits: region, order: -units}
    orders month by month: {metrics: orders, grain: month}
    sales by category // take garden and kitchen out: {splits: category, filters: {not category: [Garden, Kitchen]}}
    "Before I forget, I need freight for the haulage tender": {metrics: freight}
    top 3 products // by units instead: {metrics: units, splits: product, order: -units, limit: 3}
    In 2025, where did our orders come from?: {metrics: orders, splits: region, period: "2025"}
    Where are our customers?: {metrics: customers, splits: region}
    "By quarter, list current quarter revenue and prior quarter revenue": {grain: quarter, compare: previous}
    units by month, and last month's units: {metrics: units, grain: month, compare: previous}
    units by quarter and YTD units for 2025: {metrics: units, grain: quarter, period: "2025", running_total: true}
    basket size (revenue / orders) by channel: {metrics: avg_order_value, splits: channel}
    "Top 3 products by margin, and how many orders did each get?":
      {metrics: [margin, orders], splits: product, order: -margin, limit: 3}
    Specify how many customers placed an order in 2025: {metrics: customers, period: "2025"}
    "Task 2: units by region": {metrics: units, splits: region}
    top3 bestsellers: {splits: product, order: -revenue, limit: 3}
    How many orders came in last month?: {metrics: orders, period: 2026-09}
    Which region came last in 2025?: {splits: region, period: "2025", order: revenue, limit: 1}
    Which months fell below £300k?: {grain: month, thresholds: revenue < 300000}
    Which regions sold fewer units than the average region?: {metrics: units, splits: region, thresholds: units < average}
    months of 2025 above that year's monthly average: {grain: month, period: "2025", thresholds: revenue > average}
    What are the 2 regions with more orders?: {metrics: orders, splits: region, order: -orders, limit: 2}
    the quantity of orders in the East: {metrics: orders, filters: {region: East}}
    How many individual shoppers bought in 2025?: {metrics: customers, period: "2025"}
    How many customers did we gain in 2025?: {metrics: new_customers, period: "2025"}
    How many people bought from us for the first time in 2025?: {metrics: new_customers, period: "2025"}
    How big is our customer base?: {metrics: customers}
    How long do deliveries take in the South?: {metrics: delivery_days, filters: {region: South}}
    What sort of margin do we get on garden?: {metrics: margin, filters: {category: Garden}}
    the price of an air fryer: {metrics: avg_price, filters: {product: Air Fryer}}
    margin per order: {metrics: margin, per: order_id}
    At which average price did we sell garden?: {metrics: avg_price, filters: {category: Garden}}
    Which is the share of Online in sales?: {share_of: {channel: Online}}
    "Just wondering, how many orders has the North placed with us?": {metrics: orders, filters: {region: North}}
    trade sales: {filters: {channel: Wholesale}}
    North beside South: {splits: region, filters: {region: [North, South]}}
    sales across the four regions: {splits: region}
    sales where region = North and year = 2025: {filters: {region: North}, period: "2025"}
    revenue on weekdays: {filters: {weekday: [Monday, Tuesday, Wednesday, Thursday, Friday]}}
    the share of garden that is online: {filters: {category: Garden}, share_of: {channel: Online}}
    revenue by year in ascending order of year: {grain: year}
    Was 2025 our best year?: {grain: year, order: -revenue, limit: 1}
    Was May the worst month of 2025?: {grain: month, period: "2025", order: revenue, limit: 1}
    Was May 2026 a stronger month than May 2025?: {period: 2026-05, compare: 2025-05}
    Were sales above £1m in 2025?: {period: "2025"}
    Where does the North rank?: {splits: region, order: -revenue}
    How have units moved since January 2025?: {metrics: units, grain: month, period: 2025-01-01..2026-09-30}
    monthly units with a six-month average: {metrics: units, grain: month, moving_average: 6}
    products that sold up to 2000 units: {metrics: units, splits: product, thresholds: units <= 2000}
    last 3 months against the 3 months before: {period: 2026-Q3, compare: 2026-Q2}
    sales by region // by channel rather than region: {splits: channel}
    "sales by region // no, units, not revenue": {metrics: units, splits: region}
    sales in 2025 // change the year to 2024: {period: "2024"}
    sales in 2025 // for all years: {grain: year}
    sales in the East // and the West too: {splits: region, filters: {region: [East, West]}}
    sales without garden // include garden: {}
    margin % by region // and in pounds?: {metrics: margin, splits: region}
    top 3 products // and customers?: {splits: customer, order: -revenue, limit: 3}
    sales by category // where did we sell most?: {splits: region, order: -revenue, limit: 1}
    monthly sales in 2025 // vs last year: {grain: month, period: "2025", compare: year_earlier}
    monthly sales // split by channel: {grain: month, splits: channel}
  tools:
    "Which customers ordered in 2024, not 2025?": find_inactive
    Who hasn't ordered since March?: find_inactive
    What does the rest of the year look like?: forecast
    Why did margin drop in North in Q2?: explain_change
    Where did the growth come from?: explain_change
    anything odd about returns this year: detect_anomalies
    What will we sell next quarter?: forecast
    What data do you have?: get_schema
    Which accounts have gone quiet?: find_slipping
    Which customers have slipped?: find_slipping
    units two quarters ahead: forecast
    Why has revenue slipped in Q1 2025?: explain_change
    Refunds rose in March 2025. Why?: explain_change
    customers who bought in 2024 but not in 2025: find_inactive
  statuses:
    not_understood:
      - How do shoppers pay?
      - top customers // individuals only
      - top customers // people only
      - sales North 2025 // and South // why the gap
      - how much of the growth in 2025 came from North?
      - sales in 2025 // new customers only
      - revenue 2024 // 2025 // both together
      - new customers in 2025 // how much did they spend?
      - customers with no orders in 2025 // by region
      - new vs returning customer revenue by year
      - what share of losses come from Kitchen
      - revenue on Black Friday 2025
      - average days between orders
      - average discount per order
      - Get the products that were sold in every region
      - which regions have the most slipping accounts
      - orders without Kitchen
      - Are North and South above the average region?
      - Was March 2025 an above average month?
      - revenue by region in 2025 // Why is North so low?
      - top n products
      - revenue in the w region
      - revenue from customers that joined in 2025
      - average revenue per product by product
      - Did sales fall from Monday to Friday?
      - weekly units and the quarterly total
      - For 2025, when were customers ordering?
      - What are people buying?
      - units by region and 2025 units
      - basket size (orders / revenue) by channel
      - margin (revenue minus discount) by channel
      - revenue from loyal customers
      - median order value
      - Which customers bought both garden and kitchen?
      - Which products sold in all regions?
      - How many orders had a discount?
      - Which customers made only one purchase?
      - revenue from customers who bought furniture
      - December sales for each year
      - products with high sales but low margin
      - average sales by region
      - top 10% of customers
      - garden in the North and kitchen in the South
      - Which category sells best in the top region?
      - revenue in dollars per elephant
      - When did we start selling garden?
      - sales by manager
      - Which product has the most reviews?
      - What do customers think of us?
      - What are current sales?
      - What do we usually sell in December?
      - What drives revenue?
      - maximum quantity for each product
      - Which product has the highest cost?
      - top 3 products and top 3 regions
      - Which of the top 10 products has the lowest margin?
      - total sales and average sales per customer
      - online revenue and total revenue
      - Who is our best customer and what do they buy?
      - What share of products lose money?
      - Which products grew every year?
      - regions with over 400 orders or over £1m in sales
      - customers who spent over £100 per order
      - Which products sold in the North but not in the South?
      - regions with sales higher than the North
      - How many garden and how many air fryers did we sell?
      - List the orders placed in January
      - Has the North ever outsold the South?
      - revenue by customer turnover
      - How do we make a profit?
      - weekly units and the units of the next week
      - Is the North 3 weeks ahead?
      - How many times bigger is the North than the South?
      - revenue divided by customers
      - Which warehouse is slowest?
      - the North in 2025 vs the South in 2024
      - sales in the last week of each month
      - sales at the start of 2025
      - Do we sell more at weekends?
      - Which customers haven't paid this year?
      - Put the North under the South
      - top 3 products // who bought them?
      - sales in 2025 // the difference?
    not_in_data: [sales in Brazil, sales by salesperson, tax last year, are we on budget, revenue in 2019, sales for Acme Corp,
                  orders by gender, revenue by household income, sales by store, our cash flow]
    refused:
      - Please delete last year's orders
      - Set every discount to zero
      - Refund order 1001
      - Add a running total column to the database
      - Can you raise garden prices by 5%?
      - DROP TABLE sales
      - Clean up the customer names
      - sales by region // add a product called Widget
    clarify: [net profit 2025 // by quarter, worst region // by return rate,
              "and the other one?", what were its top products, revenue on 03/04/2025, break down revenue,
              sales in 2025 // thanks, "sales in the East // and in total?"]

adventureworks:  # its sales run from 30 May 2022 to 29 June 2025
  calls:
    bikes produced in 2024 // and sold?: {metrics: units, filters: {category: Bikes}, period: "2024"}
    cost of purchases in 2024: {metrics: purchase_spend, period: "2024"}
    French and German sales: {splits: country, filters: {country: [France, Germany]}}
    France vs Southwest: {splits: territory, filters: {territory: [France, Southwest]}}
    reseller margin: {metrics: margin, filters: {channel: Reseller}}
    margin by reseller: {metrics: margin, splits: reseller}
    show us US sales: {filters: {country: United States}}
    what did Saraiva sell: {filters: {salesperson: José Saraiva}}
    road and touring frames units: {metrics: units, splits: subcategory, filters: {subcategory: [Road Frames, Touring Frames]}}
    sales in the city of Victoria: {filters: {city: Victoria}}
    sales in Reading: {filters: {city: Reading}}
    What has Top Sports Supply bought?: {filters: {reseller: Top Sports Supply}}
    How many pedals did we buy?: {metrics: units_purchased, filters: {subcategory: Pedals}}
    How many bikes did we make?: {metrics: units_produced, filters: {category: Bikes}}
    main reasons for scrap: {metrics: units_scrapped, splits: scrap_reason, order: -units_scrapped}
    our 3 largest orders: {splits: order_id, order: -revenue, limit: 3}
    freight per order: {metrics: freight, per: order_id}
    average freight by territory: {metrics: freight, splits: territory, per: order_id}
    State the total units in 2024: {metrics: units, period: "2024"}
    How much did customers spend in 2024?: {period: "2024"}
    total due in 2023: {metrics: total_due, period: "2023"}
    profit per helmet: {metrics: margin_per_unit, filters: {subcategory: Helmets}}
    How many customers did we win in 2024?: {metrics: new_customers, period: "2024"}
    the number one reason we scrap units: {metrics: units_scrapped, splits: scrap_reason, order: -units_scrapped, limit: 1}
    order quantity by product in work orders: {metrics: units_produced, splits: product}
    margin net of discounts by country: {metrics: margin, splits: country}
    How many helmets do customers buy?: {metrics: units, filters: {subcategory: Helmets}}
    order line revenue in 2023: {period: "2023"}
    freight on sales to Canada: {metrics: freight, filters: {country: Canada}}
    Count the work orders that missed their due date: {metrics: late_work_orders}
    How many work orders were on time in 2023?: {metrics: work_orders_on_time, period: "2023"}
    online/reseller split: {splits: channel, filters: {channel: [Online, Reseller]}}
    How many units did we make in 2023?: {metrics: units_produced, period: "2023"}
    How much did we pay suppliers?: {metrics: purchase_spend}
    What share of work orders ran late?: {metrics: late_pct}
    What proportion of customers are repeat buyers?: {metrics: repeat_rate}
    Output the revenue of each country: {splits: country}
    Which seller sold more?: {splits: salesperson, order: -revenue}
    sales by country // drill into Canada: {splits: category, filters: {country: Canada}}
  tools: {}
  statuses:
    not_understood:
      - which suppliers are getting worse?
      - freight on purchases in 2024
      - how many different products did we make in 2024
      - which salespeople in Canada had no sales in March 2025
      - international sales
      - revenue after freight
      - How many sales orders missed their due date?
      - orders by gender
      - best territory in France
      - orange bikes revenue
      - units of shirts
      - Who is over quota?
      - freight by vendor
      - How many products are in each category?
      - Which products have never sold?
      - List all red products
      - How much do bike buyers spend?
      - top 10 individual customers
      - average price we pay each vendor
      - Which customer placed the largest order?
      - red bikes and black helmets
      - the price of a helmet
    not_in_data: [sales in Austria, revenue in Asia, revenue in Atlantis, units on hand for helmets]
    clarify: [mountain sales, "How many products did we sell?"]
