# Model-written and model-labelled, without sight of the product: conversations, and combined, everyday and deep
# questions. Expected figures come from each case's own SQL.
version: 1
cases:
- kind: conversation
  ask:
  - Top 3 states for online revenue in the US in 2024
  - For Washington, what's the category mix in dollars?
  sql: select category, sum(revenue) from sales where year(date)=2024 and channel='Online' and state='Washington' group by 1 order by 1
- kind: conversation
  ask:
  - Revenue per rep for Q1 2025
  - Who's at the bottom?
  - And what did that person do over the whole of 2024?
  sql: select sum(revenue) from sales where year(date)=2024 and salesperson in (select salesperson from sales where year(date)=2025 and quarter(date)=1 and salesperson is not null group by 1 order by sum(revenue) asc nulls last limit 1 offset 0)
- kind: conversation
  ask:
  - uk sales 2024
  - no wait, germany
  - france
  - put germany and france side by side
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where country='Germany'), sum(revenue) filter (where country='France') from sales where year(date)=2024)
- kind: everyday
  ask: Give me the 2024 revenue leaderboard for the sales team, top five is enough
  match: top
  sql: select salesperson, sum(revenue) from sales where year(date)=2024 and salesperson is not null group by 1 order by 2 desc nulls last limit 5
- kind: conversation
  ask:
  - Online accessories revenue in 2024
  - Actually make that clothing and accessories together, one total
  match: values
  sql: select sum(revenue) from sales where year(date)=2024 and channel='Online' and category in ('Clothing','Accessories')
- kind: everyday
  ask: how much revenue did that Road-650 Overstock promo pull in back in 2023
  sql: select sum(revenue) from sales where year(date)=2023 and promotion='Road-650 Overstock'
- kind: everyday
  ask: Which territory brought up the rear on sales in 2024?
  match: top
  sql: select territory, sum(revenue) from sales where year(date)=2024 group by 1 order by 2 asc nulls last limit 1
- kind: combined
  ask: how much of 2024 revenue came from our 10 biggest resellers, as % of company total
  match: values
  sql: select 100*sum(revenue) filter (where reseller in (select reseller from sales where year(date)=2024 and reseller is not null group by 1 order by sum(revenue) desc nulls last limit 10 offset 0))/sum(revenue) from sales where year(date)=2024
- kind: conversation
  ask:
  - How many pieces of helmets we sold in 2024?
  - And in money how much it is?
  sql: select sum(revenue) from sales where year(date)=2024 and subcategory='Helmets'
- kind: conversation
  ask:
  - 5 products with the highest gross profit in 2024
  - flip it, the 5 lowest
  match: top
  sql: select product, sum(margin) from sales where year(date)=2024 group by 1 order by 2 asc nulls last limit 5
- kind: conversation
  ask:
  - Central territory revenue for Q1 2025
  - add Northeast to that, I want the combined total
  match: values
  sql: select sum(revenue) from sales where year(date)=2025 and quarter(date)=1 and territory in ('Central','Northeast')
- kind: combined
  ask: Compare please revenue of bikes in 2023 and 2024 for every country of Europe
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where year(date)=2023), sum(revenue) filter (where year(date)=2024) from sales where category='Bikes' and territory_group='Europe' group by country order by 1)
- kind: combined
  ask: What percent of Jae Pak's 2024 revenue came from things other than bikes?
  match: values
  sql: select 100*sum(revenue) filter (where category<>'Bikes')/sum(revenue) from sales where year(date)=2024 and salesperson='Jae Pak'
- kind: deep
  ask: 'Please count 2024 orders in these value bands: under $100, $100 to $1,000, $1,000 to $10,000, and over $10,000.'
  match: values
  sql: select count(*) from (select order_id, sum(revenue) v, count(distinct product_id) items from sales where year(date)=2024 group by 1) group by (v>=100)::int+(v>=1000)::int+(v>=10000)::int order by min(v)
- kind: everyday
  ask: Which is the land where we have the most turnover in 2023?
  match: top
  sql: select country, sum(revenue) from sales where year(date)=2023 group by 1 order by 2 desc nulls last limit 1
- kind: deep
  ask: Top 3 other subcategories that show up in the same online order as a road bike, by number of orders, 2024
  match: top
  sql: select subcategory, count(distinct order_id) from sales where year(date)=2024 and channel='Online' and not (subcategory='Road Bikes') and order_id in (select order_id from sales where subcategory='Road Bikes') group by 1 order by 2 desc limit 3
- kind: combined
  ask: best quarter ever for online revenue in australia
  match: top
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where channel='Online' and country='Australia' group by 1 order by 2 desc nulls last limit 1
- kind: everyday
  ask: what flew off the shelves in 2024? top 5 products by quantity
  match: top
  sql: select product, sum(units) from sales where year(date)=2024 group by 1 order by 2 desc nulls last limit 5
- kind: deep
  ask: average list price of the products in each bike subcategory
  sql: select subcategory, avg(ListPrice) from (select p.ProductID as product_id, p.Name as product, s.Name as subcategory, c.Name as category from Product p left join ProductSubcategory s using (ProductSubcategoryID) left join ProductCategory c using (ProductCategoryID)) join Product on ProductID=product_id where category='Bikes' group by 1 order by 1
- kind: conversation
  ask:
  - average selling price of road bikes in 2024
  - online vs reseller?
  sql: select channel, sum(revenue)/sum(units) from sales where year(date)=2024 and subcategory='Road Bikes' group by 1 order by 1
- kind: deep
  ask: Which product most often ends up in the same order as the Water Bottle - 30 oz., and in how many orders? All time.
  match: top
  sql: select product, count(distinct order_id) from sales where true and not (product='Water Bottle - 30 oz.') and order_id in (select order_id from sales where product='Water Bottle - 30 oz.') group by 1 order by 2 desc limit 1
- kind: conversation
  ask:
  - Online revenue for November 2024
  - How many different customers was that?
  sql: select count(distinct customer_id) from sales where strftime(date,'%Y-%m')='2024-11' and channel='Online'
- kind: combined
  ask: Which subcategories had revenue above $500,000 in 2024 and a negative gross margin?
  sql: select subcategory from sales where year(date)=2024 group by 1 having sum(revenue)>5e5 and sum(margin)<0 order by 1
- kind: everyday
  ask: The auditors are asking how much sales tax we billed in the final quarter of 2024.
  sql: select sum(tax) from sales where year(date)=2024 and quarter(date)=4
- kind: conversation
  ask:
  - I am reconciling December 2024. What was revenue?
  - Strip out the online orders.
  - Now give me that by country.
  sql: select country, sum(revenue) from sales where strftime(date,'%Y-%m')='2024-12' and channel='Reseller' group by 1 order by 1
- kind: combined
  ask: for each country what % of its 2024 revenue was online
  sql: select country, 100*sum(revenue) filter (where channel='Online')/sum(revenue) from sales where year(date)=2024 group by 1 order by 1
- kind: conversation
  ask:
  - Revenue by salesperson in 2023
  - Only show the ones over 3 million
  sql: select salesperson, sum(revenue) from sales where year(date)=2023 and salesperson is not null group by 1 having sum(revenue)>3e6 order by 1
- kind: deep
  ask: For online customers who came back, what's the average number of days between their first and second order?
  match: values
  sql: select avg(d2-date) from (select date, lead(date) over w d2, row_number() over w r from (select distinct customer_id, order_id, date from sales where channel='Online') window w as (partition by customer_id order by date, order_id)) where r=1 and d2 is not null
- kind: combined
  ask: avg monthly revenue 2024 not counting bikes
  match: values
  sql: select sum(revenue)/12 from sales where year(date)=2024 and category<>'Bikes'
- kind: conversation
  ask:
  - revenue of United Kingdom in 2024
  - it is more or less than Australia?
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where country='United Kingdom'), sum(revenue) filter (where country='Australia') from sales where year(date)=2024)
- kind: conversation
  ask:
  - Gross margin % by category in 2024
  - Bikes only, please.
  - Excluding touring bikes?
  - And the prior year on the same basis?
  sql: select 100*sum(margin)/sum(revenue) from sales where year(date)=2023 and category='Bikes' and subcategory<>'Touring Bikes'
- kind: everyday
  ask: number of the orders in month october of 2024
  sql: select count(distinct order_id) from sales where strftime(date,'%Y-%m')='2024-10'
- kind: conversation
  ask:
  - What share of 2024 revenue was online?
  - And in 2023?
  match: values
  sql: select 100*sum(revenue) filter (where channel='Online')/sum(revenue) from sales where year(date)=2023
- kind: conversation
  ask:
  - Linda Mitchell's revenue for 2024 please
  - Who were her five biggest accounts?
  match: top
  sql: select reseller, sum(revenue) from sales where year(date)=2024 and salesperson='Linda Mitchell' and reseller is not null group by 1 order by 2 desc nulls last limit 5
- kind: combined
  ask: 'For the geo-targeting deck: the top city by online revenue in each country in 2024'
  sql: select g, d, v from (select country g, city d, sum(revenue) v from sales where year(date)=2024 and channel='Online' group by 1, 2) qualify rank() over (partition by g order by v desc)<=1 order by 1, 3 desc
- kind: conversation
  ask:
  - I want see sales of 2024 for each country
  - Now the same but for year before
  sql: select country, sum(revenue) from sales where year(date)=2023 group by 1 order by 1
- kind: conversation
  ask:
  - Revenue from 1 to 15 March 2025
  - And for the rest of that month?
  sql: select sum(revenue) from sales where date between '2025-03-16' and '2025-03-31'
- kind: combined
  ask: What share of mountain bike revenue was the Mountain-200, 2023 vs 2024?
  match: values
  sql: select 100*sum(revenue) filter (where product like 'Mountain-200%')/sum(revenue) from sales where subcategory='Mountain Bikes' and year(date) in (2023,2024) group by year(date) order by year(date)
- kind: deep
  ask: For each country, which was the month with most turnover in 2024?
  sql: select g, d, v from (select country g, strftime(date,'%Y-%m') d, sum(revenue) v from sales where year(date)=2024 group by 1, 2) qualify rank() over (partition by g order by v desc)<=1 order by 1, 3 desc
- kind: combined
  ask: How many percent of the Germany revenue in 2024 is coming from the bikes sold by internet?
  match: values
  sql: select 100*sum(revenue) filter (where category='Bikes' and channel='Online')/sum(revenue) from sales where year(date)=2024 and country='Germany'
- kind: conversation
  ask:
  - Top 5 resellers by revenue in 2023
  - How much did those same five do in 2024, each?
  sql: select reseller, sum(revenue) from sales where year(date)=2024 and reseller in (select reseller from sales where year(date)=2023 and reseller is not null group by 1 order by sum(revenue) desc nulls last limit 5 offset 0) and reseller is not null group by 1 order by 1
- kind: conversation
  ask:
  - What was freight on customer orders in Q4 2024?
  - Express that as a percentage of revenue.
  match: values
  sql: select 100*sum(freight)/sum(revenue) from sales where year(date)=2024 and quarter(date)=4
- kind: combined
  ask: top 2 resellers by revenue in each European country, 2024
  sql: select g, d, v from (select country g, reseller d, sum(revenue) v from sales where year(date)=2024 and territory_group='Europe' and reseller is not null group by 1, 2) qualify rank() over (partition by g order by v desc)<=2 order by 1, 3 desc
- kind: deep
  ask: The mean is skewed by a few large deals. What was the median reseller order value in 2023?
  match: values
  sql: select median(v) from (select order_id, sum(revenue) v, count(distinct product_id) items from sales where year(date)=2023 and channel='Reseller' group by 1)
- kind: combined
  ask: colour mix of road bike units sold online in 2024, in percent
  sql: select color, 100*sum(units)/sum(sum(units)) over () from sales where year(date)=2024 and channel='Online' and subcategory='Road Bikes' group by 1 order by 1
- kind: conversation
  ask:
  - units sold by bike subcategory in 2024
  - drill into touring, top 5 SKUs
  match: top
  sql: select product, sum(units) from sales where year(date)=2024 and subcategory='Touring Bikes' group by 1 order by 2 desc nulls last limit 5
- kind: combined
  ask: From the products of red color, what are the 4 with more revenue in first half of 2024?
  match: top
  sql: select product, sum(revenue) from sales where color='Red' and date between '2024-01-01' and '2024-06-30' group by 1 order by 2 desc nulls last limit 4
- kind: conversation
  ask:
  - bike revenue 2024
  - what % of the total is that
  match: values
  sql: select 100*sum(revenue) filter (where category='Bikes')/sum(revenue) from sales where year(date)=2024
- kind: combined
  ask: In which months of 2024 the turnover of Canada was bigger than 600 thousand?
  sql: select strftime(date,'%Y-%m'), sum(revenue) from sales where year(date)=2024 and country='Canada' group by 1 having sum(revenue)>6e5 order by 1
- kind: deep
  ask: Please, how many clients of Australia made 2 or more orders inside the year 2024?
  match: values
  sql: select count(*) from (select customer_id from sales where year(date)=2024 and country='Australia' group by 1 having count(distinct order_id)>=2)
- kind: combined
  ask: fastest growing country online, % revenue, q1 25 vs q1 24
  match: top
  sql: select country, 100*((sum(revenue) filter (where year(date)=2025 and quarter(date)=1))/(sum(revenue) filter (where year(date)=2024 and quarter(date)=1))-1) from sales where channel='Online' group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - black bikes revenue 2024
  - yellow?
  - not revenue, units
  sql: select sum(units) from sales where year(date)=2024 and category='Bikes' and color='Yellow'
- kind: conversation
  ask:
  - Reseller gross profit for 2024, by category
  - Same view for the web shop
  sql: select category, sum(margin) from sales where year(date)=2024 and channel='Online' group by 1 order by 1
- kind: deep
  ask: How many resellers spent more than $100k with us in 2024?
  match: values
  sql: select count(*) from (select customer_id from sales where year(date)=2024 and channel='Reseller' group by 1 having sum(revenue)>1e5)
- kind: everyday
  ask: GM% by channel, CY2024
  sql: select channel, 100*sum(margin)/sum(revenue) from sales where year(date)=2024 group by 1 order by 1
- kind: conversation
  ask:
  - Mountain bike revenue in the Southwest, 2024
  - road bikes?
  - in the Northwest?
  - 2023?
  - and how many units was that
  sql: select sum(units) from sales where year(date)=2023 and territory='Northwest' and subcategory='Road Bikes'
- kind: combined
  ask: Which cities did over $150k online in 2024?
  sql: select city, sum(revenue) from sales where year(date)=2024 and channel='Online' group by 1 having sum(revenue)>1.5e5 order by 1
- kind: conversation
  ask:
  - canada revenue last year
  - thx
  - and the yr before that
  sql: select sum(revenue) from sales where year(date)=2023 and country='Canada'
- kind: combined
  ask: 'Touring-1000 vs Touring-3000: units and gross profit in Europe for 2024'
  match: values
  sql: select unnest([*columns(*)]) from (select sum(units), sum(margin) from sales where year(date)=2024 and territory_group='Europe' and (product like 'Touring-1000%' or product like 'Touring-3000%') group by left(product,12) order by 1)
- kind: deep
  ask: best month of each year by revenue
  sql: select m, v from (select year(date) y, strftime(date,'%Y-%m') m, sum(revenue) v from sales group by 1, 2) qualify rank() over (partition by y order by v desc)=1 order by 1
- kind: everyday
  ask: 'For the newsletter: which city spent the most with us online last year?'
  match: top
  sql: select city, sum(revenue) from sales where year(date)=2024 and channel='Online' group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - What was total freight on sales orders in 2023?
  - Sorry, that should be 2024.
  - Could you split that by channel?
  - Same for tax, please.
  sql: select channel, sum(tax) from sales where year(date)=2024 group by 1 order by 1
- kind: combined
  ask: Please tell me for each country which subcategory has the biggest turnover in 2024.
  sql: select g, d, v from (select country g, subcategory d, sum(revenue) v from sales where year(date)=2024 group by 1, 2) qualify rank() over (partition by g order by v desc)<=1 order by 1, 3 desc
- kind: everyday
  ask: which rep pulled in the most business in 2023
  match: top
  sql: select salesperson, sum(revenue) from sales where year(date)=2023 and salesperson is not null group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - Top 3 reps in Europe by revenue last year
  - Unrelated, but how many helmets did the company sell worldwide in 2023?
  sql: select sum(units) from sales where year(date)=2023 and subcategory='Helmets'
- kind: conversation
  ask:
  - sales by category 2024
  - ok. different thing - what was our spend with suppliers in 2023
  sql: select sum(spend) from purchasing where year(date)=2023
- kind: conversation
  ask:
  - How many mountain bikes sold in 2023?
  - and 2024?
  - how many percent it is the increase?
  match: values
  sql: select 100*((sum(units) filter (where year(date)=2024))/(sum(units) filter (where year(date)=2023))-1) from sales where subcategory='Mountain Bikes'
- kind: conversation
  ask:
  - turnover in second quarter of 2024
  - and in next one?
  - only France
  - only by internet
  sql: select sum(revenue) from sales where year(date)=2024 and quarter(date)=3 and country='France' and channel='Online'
- kind: everyday
  ask: our single biggest account last year, by sales
  match: top
  sql: select customer, sum(revenue) from sales where year(date)=2024 group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - What was gross profit in France in 2024?
  - And revenue?
  - Go back to gross profit, but for Australia.
  sql: select sum(margin) from sales where year(date)=2024 and country='Australia'
- kind: conversation
  ask:
  - australia revenue 2024
  - up or down on 2023? give me %
  match: values
  sql: select 100*((sum(revenue) filter (where year(date)=2024))/(sum(revenue) filter (where year(date)=2023))-1) from sales where country='Australia'
- kind: conversation
  ask:
  - helmet units by quarter in 2024
  - only the red one
  sql: select year(date)||'-Q'||quarter(date), sum(units) from sales where year(date)=2024 and product='Sport-100 Helmet, Red' group by 1 order by 1
- kind: combined
  ask: average quantity of pieces per order in 2024 for each channel, without the France
  sql: select channel, sum(units)/count(distinct order_id) from sales where year(date)=2024 and not country='France' group by 1 order by 1
- kind: conversation
  ask:
  - How many Mountain-200s did we sell in 2024?
  - by colour
  sql: select color, sum(units) from sales where year(date)=2024 and product like 'Mountain-200%' and color is not null group by 1 order by 1
- kind: combined
  ask: Tax and freight by quarter for 2024, US online orders only, please.
  sql: select year(date)||'-Q'||quarter(date), sum(tax), sum(freight) from sales where year(date)=2024 and country='United States' and channel='Online' group by 1 order by 1
- kind: deep
  ask: biggest single order we ever took, how much was it before tax and freight
  match: values
  sql: select max(v) from (select order_id, sum(revenue) v, count(distinct product_id) items from sales where true group by 1)
- kind: conversation
  ask:
  - Online clothing revenue in Q4 2024
  - How did the following quarter compare?
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where year(date)=2024 and quarter(date)=4), sum(revenue) filter (where year(date)=2025 and quarter(date)=1) from sales where channel='Online' and category='Clothing')
- kind: conversation
  ask:
  - revenue last yr
  - by country
  - drop the US
  - now as gross profit
  sql: select country, sum(margin) from sales where year(date)=2024 and not country='United States' group by 1 order by 1
- kind: everyday
  ask: What was the total value of the POs we raised with suppliers in 2024, before tax and freight?
  sql: select sum(spend) from purchasing where year(date)=2024
- kind: conversation
  ask:
  - Online revenue in 2024
  - and the AOV?
  - by country pls
  - which is highest?
  match: top
  sql: select country, sum(revenue)/count(distinct order_id) from sales where year(date)=2024 and channel='Online' group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - Which are 5 products with most revenue in Germany in 2024?
  - Make it again without the bikes
  match: top
  sql: select product, sum(revenue) from sales where year(date)=2024 and country='Germany' and category<>'Bikes' group by 1 order by 2 desc nulls last limit 5
- kind: conversation
  ask:
  - revenue q1 2025
  - vs same qtr a year earlier
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where year(date)=2025 and quarter(date)=1), sum(revenue) filter (where year(date)=2024 and quarter(date)=1) from sales where true)
- kind: combined
  ask: Average order value by rep for 2024, only reps with at least 100 orders that year
  sql: select salesperson, sum(revenue)/count(distinct order_id) from sales where year(date)=2024 and salesperson is not null group by 1 having count(distinct order_id)>=100 order by 1
- kind: deep
  ask: How many products were sold at an overall gross loss in 2024?
  match: values
  sql: select count(*) from (select product_id from sales where year(date)=2024 group by 1 having sum(margin)<0)
- kind: deep
  ask: 'Cross-sell idea: how many Canadian resellers bought bikes from us in 2024 but no clothing that year?'
  match: values
  sql: select count(*) from (select distinct customer_id from sales where category='Bikes' and channel='Reseller' and year(date)=2024 and country='Canada') where customer_id not in (select distinct customer_id from sales where category='Clothing' and channel='Reseller' and year(date)=2024 and country='Canada')
- kind: combined
  ask: From which suppliers we purchased for more than 750000 dollars in 2024, except Superior Bicycles?
  sql: select vendor, sum(spend) from purchasing where year(date)=2024 and vendor<>'Superior Bicycles' group by 1 having sum(spend)>7.5e5 order by 1
- kind: deep
  ask: 'Attach rate question: what % of 2024 online orders with a bike in them also included an accessory?'
  match: values
  sql: select 100*avg(a::int) from (select bool_or(category='Bikes') b, bool_or(category='Accessories') a from sales where year(date)=2024 and channel='Online' group by order_id) where b
- kind: conversation
  ask:
  - How many online orders did we get in May 2025?
  - Same month the year before?
  - So what's the % growth?
  match: values
  sql: select 100*((count(distinct order_id) filter (where strftime(date,'%Y-%m')='2025-05'))/(count(distinct order_id) filter (where strftime(date,'%Y-%m')='2024-05'))-1) from sales where channel='Online'
- kind: conversation
  ask:
  - Sales of Ranjit in 2024
  - and of Rachel Valdez
  - for her, show by each quarter
  match: values
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where year(date)=2024 and salesperson='Rachel Valdez' group by 1 order by 1
- kind: conversation
  ask:
  - Gross profit by territory for 2023.
  - Which of them were loss-making?
  sql: select territory from sales where year(date)=2023 group by 1 having sum(margin)<0 order by 1
- kind: conversation
  ask:
  - Online revenue by category for Q1 2025
  - 'Totally separate question: who was our top salesperson by revenue in 2023?'
  match: top
  sql: select salesperson, sum(revenue) from sales where year(date)=2023 and salesperson is not null group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - top 5 resellers by sales 2023
  - what did the first one spend with us the year after
  sql: select sum(revenue) from sales where year(date)=2024 and reseller in (select reseller from sales where year(date)=2023 and reseller is not null group by 1 order by sum(revenue) desc nulls last limit 1 offset 0)
- kind: deep
  ask: How many individual sales orders in 2024 exceeded $50,000 before tax and freight?
  match: values
  sql: select count(*) from (select order_id, sum(revenue) v, count(distinct product_id) items from sales where year(date)=2024 group by 1) where v>5e4
- kind: conversation
  ask:
  - UK sales 2023
  - no 2024
  - online vs reseller
  sql: select channel, sum(revenue) from sales where year(date)=2024 and country='United Kingdom' group by 1 order by 1
- kind: deep
  ask: What percentage of Q1 2025 revenue came from customers who had already bought from us before 2025?
  match: values
  sql: select 100*sum(revenue) filter (where year(first_day)<2025)/sum(revenue) from sales join (select customer_id, min(date) first_day from sales group by 1) using (customer_id) where year(date)=2025 and quarter(date)=1
- kind: combined
  ask: top 3 accessory subcategories by Q1 2025 revenue and their % change on Q4 2024
  match: top
  sql: select subcategory, 100*((sum(revenue) filter (where year(date)=2025 and quarter(date)=1))/(sum(revenue) filter (where year(date)=2024 and quarter(date)=4))-1), sum(revenue) filter (where year(date)=2025 and quarter(date)=1) from sales where category='Accessories' group by 1 order by 3 desc nulls last limit 3
- kind: combined
  ask: Among products that sold 1,000+ units in 2024, which 3 had the worst margin %?
  match: top
  sql: select product, 100*sum(margin)/sum(revenue) from sales where year(date)=2024 group by 1 having sum(units)>=1000 order by 2 asc nulls last limit 3
- kind: everyday
  ask: Would you be so kind as to confirm the cost of sales for calendar 2024?
  sql: select sum(cost) from sales where year(date)=2024
- kind: conversation
  ask:
  - Who is the seller with most revenue in 2023?
  - How much he or she sold in 2024?
  sql: select sum(revenue) from sales where year(date)=2024 and salesperson in (select salesperson from sales where year(date)=2023 and salesperson is not null group by 1 order by sum(revenue) desc nulls last limit 1 offset 0)
- kind: combined
  ask: europe vs north america, revenue and margin % for 2024
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue), 100*sum(margin)/sum(revenue) from sales where year(date)=2024 and (territory_group='Europe' or territory_group='North America') group by territory_group order by 1)
- kind: combined
  ask: which territories grew revenue over 50% 2024 vs 2023
  sql: select territory from sales where true group by 1 having 100*((sum(revenue) filter (where year(date)=2024))/(sum(revenue) filter (where year(date)=2023))-1)>50 order by 1
- kind: combined
  ask: Year-on-year revenue growth in percent by category for Q1 2025, North America only.
  sql: select category, 100*((sum(revenue) filter (where year(date)=2025 and quarter(date)=1))/(sum(revenue) filter (where year(date)=2024 and quarter(date)=1))-1) from sales where territory_group='North America' group by 1 order by 1
- kind: everyday
  ask: Can you say me the revenues of each product category for the past year 2024?
  sql: select category, sum(revenue) from sales where year(date)=2024 group by 1 order by 1
- kind: combined
  ask: Top 3 reps by 2024 revenue and what share of reseller revenue each of them brought in
  match: top
  sql: select salesperson, 100*sum(revenue)/sum(sum(revenue)) over () from sales where year(date)=2024 and channel='Reseller' group by 1 order by 2 desc limit 3
- kind: combined
  ask: which subcategory added the most revenue dollars in europe from 2023 to 2024
  match: top
  sql: select subcategory, coalesce(sum(revenue) filter (where year(date)=2024),0)-coalesce(sum(revenue) filter (where year(date)=2023),0) from sales where territory_group='Europe' group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - Discounts by quarter in 2024
  - Which quarter was highest?
  - Break that quarter down by product category.
  sql: select category, sum(discount) from sales where year(date)=2024 and quarter(date) in (select quarter(date) from sales where year(date)=2024 group by 1 order by sum(discount) desc nulls last limit 1 offset 0) group by 1 order by 1
- kind: combined
  ask: Canadian resellers that bought over $200k of bikes in 2024
  sql: select reseller, sum(revenue) from sales where year(date)=2024 and country='Canada' and category='Bikes' and reseller is not null group by 1 having sum(revenue)>2e5 order by 1
- kind: conversation
  ask:
  - Gross margin percentage by category for 2024, please.
  - Take the weakest of those and show it by subcategory.
  sql: select subcategory, 100*sum(margin)/sum(revenue) from sales where year(date)=2024 and category in (select category from sales where year(date)=2024 group by 1 order by 100*sum(margin)/sum(revenue) asc nulls last limit 1 offset 0) group by 1 order by 1
- kind: combined
  ask: What was the average revenue per active reseller in Europe in 2024, leaving out Germany?
  match: values
  sql: select sum(revenue)/count(distinct customer_id) from sales where year(date)=2024 and channel='Reseller' and territory_group='Europe' and not country='Germany'
- kind: combined
  ask: Which 3 months of 2024 had the most online clothing orders in Europe?
  match: top
  sql: select strftime(date,'%Y-%m'), count(distinct order_id) from sales where year(date)=2024 and channel='Online' and category='Clothing' and territory_group='Europe' group by 1 order by 2 desc nulls last limit 3
- kind: everyday
  ask: order count, northeast, jan thru mar 2025
  sql: select count(distinct order_id) from sales where year(date)=2025 and quarter(date)=1 and territory='Northeast'
- kind: everyday
  ask: boarding in 5. what did we ring up down under last yr
  sql: select sum(revenue) from sales where year(date)=2024 and country='Australia'
- kind: conversation
  ask:
  - Southwest revenue by quarter for 2024
  - Oops, I meant Southeast
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where year(date)=2024 and territory='Southeast' group by 1 order by 1
- kind: deep
  ask: how many products get us to half of 2024 sales
  match: values
  sql: select count(*) from (select v, sum(v) over (order by v desc, k rows unbounded preceding) run, sum(v) over () tot from (select product_id k, sum(revenue) v from sales where year(date)=2024 group by 1)) where run-v<0.5*tot
- kind: everyday
  ask: How many pairs of socks did we shift in 2024?
  sql: select sum(units) from sales where year(date)=2024 and subcategory='Socks'
- kind: combined
  ask: avg selling price per unit by bike subcategory in 2024, excluding the US
  sql: select subcategory, sum(revenue)/sum(units) from sales where year(date)=2024 and category='Bikes' and not country='United States' group by 1 order by 1
- kind: combined
  ask: '#1 product by revenue in each category last year'
  sql: select g, d, v from (select category g, product d, sum(revenue) v from sales where year(date)=2024 group by 1, 2) qualify rank() over (partition by g order by v desc)<=1 order by 1, 3 desc
- kind: deep
  ask: how many products in the catalog have a list price above $2,000
  match: values
  sql: select count(*) from Product where ListPrice>2000
- kind: conversation
  ask:
  - Which country had the most online orders in 2024?
  - And the runner-up?
  match: values
  sql: select country, count(distinct order_id) from sales where year(date)=2024 and channel='Online' group by 1 order by 2 desc nulls last limit 1 offset 1
- kind: deep
  ask: What is the 90th percentile of online order value for 2024?
  match: values
  sql: select quantile_cont(v,0.9) from (select order_id, sum(revenue) v, count(distinct product_id) items from sales where year(date)=2024 and channel='Online' group by 1)
- kind: conversation
  ask:
  - Jersey revenue in 2024
  - compare with shorts
  - leave both of those, what did gloves bring in?
  sql: select sum(revenue) from sales where year(date)=2024 and subcategory='Gloves'
- kind: everyday
  ask: What did we take online on Christmas Eve 2024?
  sql: select sum(revenue) from sales where date='2024-12-24' and channel='Online'
- kind: conversation
  ask:
  - Which US territory had the lowest revenue in 2024?
  - What about in 2023?
  match: top
  sql: select territory, sum(revenue) from sales where year(date)=2023 and country='United States' group by 1 order by 2 asc nulls last limit 1
- kind: conversation
  ask:
  - What is gross profit of 2024 for every category?
  - The biggest one, please divide it by countries
  sql: select country, sum(margin) from sales where year(date)=2024 and category in (select category from sales where year(date)=2024 group by 1 order by sum(margin) desc nulls last limit 1 offset 0) group by 1 order by 1
- kind: conversation
  ask:
  - sales last year
  - by country
  - just europe
  sql: select country, sum(revenue) from sales where year(date)=2024 and territory_group='Europe' group by 1 order by 1
- kind: deep
  ask: How many clients have bought both a mountain bike and a road bike, in any time?
  match: values
  sql: select count(*) from (select distinct customer_id from sales where subcategory='Mountain Bikes') where customer_id in (select distinct customer_id from sales where subcategory='Road Bikes')
- kind: everyday
  ask: What did Shu Ito put on the board in Q4 2024, revenue-wise?
  sql: select sum(revenue) from sales where year(date)=2024 and quarter(date)=4 and salesperson='Shu Ito'
- kind: combined
  ask: Which countries had more than 1,000 online customers in 2024, and how many did each have?
  sql: select country, count(distinct customer_id) from sales where year(date)=2024 and channel='Online' group by 1 having count(distinct customer_id)>1000 order by 1
- kind: conversation
  ask:
  - Please, how much is the turnover in France in year 2024?
  - And for the Germany?
  sql: select sum(revenue) from sales where year(date)=2024 and country='Germany'
- kind: everyday
  ask: apparel sales $ by subcat, 2024
  sql: select subcategory, sum(revenue) from sales where year(date)=2024 and category='Clothing' group by 1 order by 1
- kind: conversation
  ask:
  - How many units went out under the Mountain-100 Clearance Sale in 2023?
  - Did we make money on it? Show me the gross profit
  sql: select sum(margin) from sales where promotion='Mountain-100 Clearance Sale'
- kind: everyday
  ask: What did a touring bike actually go for on average in 2024?
  sql: select sum(revenue)/sum(units) from sales where year(date)=2024 and subcategory='Touring Bikes'
- kind: combined
  ask: Which clothing subcategories more than doubled their unit sales from 2023 to 2024? Skip any that weren't on sale in 2023.
  sql: select subcategory from sales where category='Clothing' group by 1 having 100*((sum(units) filter (where year(date)=2024))/(sum(units) filter (where year(date)=2023))-1)>100 order by 1
- kind: everyday
  ask: Turnover for the month ended 28 February 2025, please.
  sql: select sum(revenue) from sales where strftime(date,'%Y-%m')='2025-02'
- kind: conversation
  ask:
  - Tires and tubes revenue by product for 2025 so far
  - btw how many work orders did the factory start in 2023 in total?
  sql: select count(*) from production where year(date)=2023
- kind: conversation
  ask:
  - Tsvi Reiter revenue 2023
  - and 2024
  - so what's the change year on year, in dollars?
  match: values
  sql: select coalesce(sum(revenue) filter (where year(date)=2024),0)-coalesce(sum(revenue) filter (where year(date)=2023),0) from sales where salesperson='Tsvi Reiter'
- kind: conversation
  ask:
  - What did Jae Pak sell in Q1 2024 in dollars?
  - Q2?
  - Q3?
  - Same for Shu Ito
  sql: select sum(revenue) from sales where year(date)=2024 and quarter(date)=3 and salesperson='Shu Ito'
- kind: conversation
  ask:
  - Top 3 products by revenue in Q1 2025
  - 'where does #1 sell? give me revenue by country'
  sql: select country, sum(revenue) from sales where year(date)=2025 and quarter(date)=1 and product in (select product from sales where year(date)=2025 and quarter(date)=1 group by 1 order by sum(revenue) desc nulls last limit 1 offset 0) group by 1 order by 1
- kind: deep
  ask: Which accessories in the catalogue have never sold a single unit?
  sql: select product from (select p.ProductID as product_id, p.Name as product, s.Name as subcategory, c.Name as category from Product p left join ProductSubcategory s using (ProductSubcategoryID) left join ProductCategory c using (ProductCategoryID)) where category='Accessories' and product_id not in (select product_id from sales) order by 1
- kind: deep
  ask: 2024 revenue in $ from new customers, ie anyone whose first order was that year
  match: values
  sql: select sum(revenue) from sales join (select customer_id, min(date) first_day from sales group by 1) using (customer_id) where year(date)=2024 and year(first_day)=2024
- kind: deep
  ask: Take the cohort of online customers whose first purchase was in 2022. How many of them bought again in 2024?
  match: values
  sql: select count(*) from (select customer_id, min(date) first_day from sales group by 1) where year(first_day)=2022 and customer_id in (select distinct customer_id from sales where year(date)=2024 and channel='Online')
- kind: conversation
  ask:
  - best month for sales in 2024
  - and worst
  match: top
  sql: select strftime(date,'%Y-%m'), sum(revenue) from sales where year(date)=2024 group by 1 order by 2 asc nulls last limit 1
- kind: conversation
  ask:
  - Sales tax collected in Canada in 2024
  - Apologies, wrong year - I need 2023.
  sql: select sum(tax) from sales where year(date)=2023 and country='Canada'
- kind: conversation
  ask:
  - how many orders did David Campbell close in 2024
  - avg size of those in $?
  sql: select sum(revenue)/count(distinct order_id) from sales where year(date)=2024 and salesperson='David Campbell'
- kind: everyday
  ask: Good morning, I would like to know how many bicycles of mountain were sold in the year 2024. Thank you.
  sql: select sum(units) from sales where year(date)=2024 and subcategory='Mountain Bikes'
- kind: conversation
  ask:
  - Online sales in London in 2024
  - Paris?
  - Compare the two for 2023
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where city='London'), sum(revenue) filter (where city='Paris') from sales where year(date)=2023 and channel='Online')
- kind: everyday
  ask: How much money we have made from sales in the France during 2023, before costs?
  sql: select sum(revenue) from sales where year(date)=2023 and country='France'
- kind: combined
  ask: Average freight per order by country in 2024, reseller orders excluded.
  sql: select country, sum(freight)/count(distinct order_id) from sales where year(date)=2024 and channel='Online' group by 1 order by 1
- kind: deep
  ask: What is the median value of one internet order in Germany in 2024?
  match: values
  sql: select median(v) from (select order_id, sum(revenue) v, count(distinct product_id) items from sales where year(date)=2024 and channel='Online' and country='Germany' group by 1)
- kind: combined
  ask: Linda Mitchell vs Jillian Carson on mountain bike revenue in the second half of 2024
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where salesperson='Linda Mitchell'), sum(revenue) filter (where salesperson='Jillian Carson') from sales where subcategory='Mountain Bikes' and date between '2024-07-01' and '2024-12-31')
- kind: combined
  ask: top 3 SKUs by revenue within each bike subcategory for 2024
  sql: select g, d, v from (select subcategory g, product d, sum(revenue) v from sales where year(date)=2024 and category='Bikes' group by 1, 2) qualify rank() over (partition by g order by v desc)<=3 order by 1, 3 desc
- kind: conversation
  ask:
  - How many orders we had in january 2025?
  - From these, how many are from internet?
  match: values
  sql: select count(distinct order_id) from sales where strftime(date,'%Y-%m')='2025-01' and channel='Online'
- kind: conversation
  ask:
  - europe revenue by quarter 2024
  - forget europe, whole company
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where year(date)=2024 group by 1 order by 1
- kind: combined
  ask: List the months of 2024 in which the reseller channel lost more than $100k at gross profit level.
  sql: select strftime(date,'%Y-%m'), sum(margin) from sales where year(date)=2024 and channel='Reseller' group by 1 having sum(margin)<-1e5 order by 1
- kind: combined
  ask: any territories where sales fell from 2023 to 2024? which
  sql: select territory from sales where true group by 1 having coalesce(sum(revenue) filter (where year(date)=2024),0)-coalesce(sum(revenue) filter (where year(date)=2023),0)<0 order by 1
- kind: conversation
  ask:
  - online bike revenue in Canada, 2024
  - all channels
  - all categories too
  sql: select sum(revenue) from sales where year(date)=2024 and country='Canada'
- kind: deep
  ask: When did Excellent Riding Supplies last place an order?
  match: values
  sql: select max(date) from sales where reseller='Excellent Riding Supplies'
- kind: combined
  ask: Month-over-month % change in online orders for February, March and April 2025
  match: values
  sql: select m, g from (select strftime(date,'%Y-%m') m, 100*(count(distinct order_id)/lag(count(distinct order_id)) over (order by strftime(date,'%Y-%m'))-1) g from sales where channel='Online' group by strftime(date,'%Y-%m')) where m between '2025-02' and '2025-04' order by 1
- kind: everyday
  ask: top line for 2023?
  sql: select sum(revenue) from sales where year(date)=2023
- kind: combined
  ask: online AOV in the UK vs Germany, Q1 2025
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where country='United Kingdom')/count(distinct order_id) filter (where country='United Kingdom'), sum(revenue) filter (where country='Germany')/count(distinct order_id) filter (where country='Germany') from sales where channel='Online' and year(date)=2025 and quarter(date)=1)
- kind: deep
  ask: How many Components SKUs have never been sold?
  match: values
  sql: select count(*) from (select p.ProductID as product_id, p.Name as product, s.Name as subcategory, c.Name as category from Product p left join ProductSubcategory s using (ProductSubcategoryID) left join ProductCategory c using (ProductCategoryID)) where category='Components' and product_id not in (select product_id from sales)
- kind: deep
  ask: What's the list price of the Touring-2000 Blue, 54?
  match: values
  sql: select ListPrice from Product where Name='Touring-2000 Blue, 54'
- kind: conversation
  ask:
  - How many customers bought from us online in 2024?
  - Where are they? Split it by country
  sql: select country, count(distinct customer_id) from sales where year(date)=2024 and channel='Online' group by 1 order by 1
- kind: conversation
  ask:
  - online revenue 2023
  - and resellers
  - sorry meant gross profit
  sql: select sum(margin) from sales where year(date)=2023 and channel='Reseller'
- kind: conversation
  ask:
  - Top 5 resellers in Canada by revenue, 2024
  - Break the second one down by product category
  sql: select category, sum(revenue) from sales where year(date)=2024 and country='Canada' and reseller in (select reseller from sales where year(date)=2024 and country='Canada' and reseller is not null group by 1 order by sum(revenue) desc nulls last limit 1 offset 1) group by 1 order by 1
- kind: conversation
  ask:
  - How much revenue did Brakes and Gears bring in during 2024?
  - Which product did they spend the most on?
  - No, by quantity
  match: top
  sql: select product, sum(units) from sales where year(date)=2024 and reseller='Brakes and Gears' group by 1 order by 2 desc nulls last limit 1
- kind: everyday
  ask: How much did we knock off in discounts over the course of 2023?
  sql: select sum(discount) from sales where year(date)=2023
- kind: combined
  ask: How much percent increased the revenue of accessories and clothing together from 2023 to 2024?
  match: values
  sql: select 100*((sum(revenue) filter (where year(date)=2024))/(sum(revenue) filter (where year(date)=2023))-1) from sales where category in ('Accessories','Clothing')
- kind: combined
  ask: Who was the top rep by revenue in each country in 2024?
  sql: select g, d, v from (select country g, salesperson d, sum(revenue) v from sales where year(date)=2024 and salesperson is not null group by 1, 2) qualify rank() over (partition by g order by v desc)<=1 order by 1, 3 desc
- kind: combined
  ask: '% revenue growth outside the US, 2024 on 2023'
  match: values
  sql: select 100*((sum(revenue) filter (where year(date)=2024))/(sum(revenue) filter (where year(date)=2023))-1) from sales where not country='United States'
- kind: conversation
  ask:
  - Total purchasing spend in 2024
  - How many purchase orders does that represent?
  sql: select count(distinct purchase_order_id) from purchasing where year(date)=2024
- kind: combined
  ask: How much did our number of online customers in Canada grow, in %, from 2023 to 2024?
  match: values
  sql: select 100*((count(distinct customer_id) filter (where year(date)=2024))/(count(distinct customer_id) filter (where year(date)=2023))-1) from sales where channel='Online' and country='Canada'
- kind: conversation
  ask:
  - Top 5 products by units, 2023
  - accessories only
  - hmm, clothing rather
  - for 2024
  - now rank on revenue instead
  match: top
  sql: select product, sum(revenue) from sales where year(date)=2024 and category='Clothing' group by 1 order by 2 desc nulls last limit 5
- kind: conversation
  ask:
  - California sales in 2024
  - Top 5 cities there
  - Do Texas now
  match: top
  sql: select city, sum(revenue) from sales where year(date)=2024 and state='Texas' group by 1 order by 2 desc nulls last limit 5
- kind: deep
  ask: of the customers who bought in 2023 what % came back in 2024
  match: values
  sql: select 100*avg((customer_id in (select distinct customer_id from sales where year(date)=2024))::int) from (select distinct customer_id from sales where year(date)=2023)
- kind: combined
  ask: Which territories has turnover between 3 and 5 millions in 2024?
  sql: select territory, sum(revenue) from sales where year(date)=2024 group by 1 having sum(revenue) between 3e6 and 5e6 order by 1
- kind: conversation
  ask:
  - biggest territory by revenue 2024?
  - which rep sold the most there
  match: top
  sql: select salesperson, sum(revenue) from sales where year(date)=2024 and territory in (select territory from sales where year(date)=2024 group by 1 order by sum(revenue) desc nulls last limit 1 offset 0) and salesperson is not null group by 1 order by 2 desc nulls last limit 1
- kind: combined
  ask: Which bike SKUs sold more than 800 units through resellers in 2024?
  sql: select product, sum(units) from sales where year(date)=2024 and category='Bikes' and channel='Reseller' group by 1 having sum(units)>800 order by 1
- kind: conversation
  ask:
  - top 10 products by revenue ytd
  - too many, 3 is fine
  match: top
  sql: select product, sum(revenue) from sales where year(date)=2025 group by 1 order by 2 desc nulls last limit 3
- kind: conversation
  ask:
  - COGS for Components in 2024
  - Put revenue next to it, please.
  match: values
  sql: select unnest([*columns(*)]) from (select sum(cost), sum(revenue) from sales where year(date)=2024 and category='Components')
- kind: combined
  ask: Please show discounts as a percentage of net revenue by product category for the reseller channel in 2024.
  sql: select category, 100*sum(discount)/sum(revenue) from sales where year(date)=2024 and channel='Reseller' group by 1 order by 1
- kind: conversation
  ask:
  - Revenue of bikes in Canada for 2024
  - same thing for components
  - now for both 2023 and 2024, each year separate
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where year(date)=2023), sum(revenue) filter (where year(date)=2024) from sales where country='Canada' and category='Components')
- kind: combined
  ask: Which reps did more than $2M in 2024 but were down on their 2023 number?
  sql: select salesperson from sales where salesperson is not null group by 1 having sum(revenue) filter (where year(date)=2024)>2e6 and coalesce(sum(revenue) filter (where year(date)=2024),0)-coalesce(sum(revenue) filter (where year(date)=2023),0)<0 order by 1
- kind: conversation
  ask:
  - give me revenue of bikes in 2023
  - now 2024
  - and for clothing
  - no sorry, I mistake, I want accessories
  sql: select sum(revenue) from sales where year(date)=2024 and category='Accessories'
- kind: combined
  ask: Australian states ranked by online revenue in 2024, with % of the Australian online total
  match: top
  sql: select state, 100*sum(revenue)/sum(sum(revenue)) over () from sales where year(date)=2024 and channel='Online' and country='Australia' group by 1 order by 2 desc
- kind: deep
  ask: How many resellers placed an order in every one of the four quarters of 2024?
  match: values
  sql: select count(*) from (select customer_id from sales where year(date)=2024 and channel='Reseller' group by 1 having count(distinct quarter(date))=4)
- kind: deep
  ask: How many resellers ordered in 2023 and then not at all in 2024?
  match: values
  sql: select count(*) from (select distinct customer_id from sales where year(date)=2023 and channel='Reseller') where customer_id not in (select distinct customer_id from sales where year(date)=2024 and channel='Reseller')
- kind: combined
  ask: top 3 scrap reasons in 2024 with their share of all scrapped units
  match: top
  sql: select scrap_reason, 100*sum(scrapped)/sum(sum(scrapped)) over () from production where year(date)=2024 group by 1 order by 2 desc limit 3
- kind: conversation
  ask:
  - Who were our five largest vendors by spend in 2024?
  - Show the largest one's spend quarter by quarter.
  sql: select year(date)||'-Q'||quarter(date), sum(spend) from purchasing where year(date)=2024 and vendor in (select vendor from purchasing where year(date)=2024 group by 1 order by sum(spend) desc nulls last limit 1 offset 0) group by 1 order by 1
- kind: conversation
  ask:
  - Please give me net sales by quarter for 2024.
  - And the corresponding cost of goods sold?
  sql: select year(date)||'-Q'||quarter(date), sum(cost) from sales where year(date)=2024 group by 1 order by 1
- kind: deep
  ask: On what date did we sell our first touring bike?
  match: values
  sql: select min(date) from sales where subcategory='Touring Bikes'
- kind: deep
  ask: How much is the standard cost and the list price of product Hitch Rack - 4-Bike?
  match: values
  sql: select unnest([*columns(*)]) from (select StandardCost, ListPrice from Product where Name='Hitch Rack - 4-Bike')
- kind: conversation
  ask:
  - web orders per month in 2025
  - now the same but just for Germany
  sql: select strftime(date,'%Y-%m'), count(distinct order_id) from sales where year(date)=2025 and channel='Online' and country='Germany' group by 1 order by 1
- kind: combined
  ask: Which three vendors' spend rose the most in dollar terms between 2023 and 2024?
  match: top
  sql: select vendor, coalesce(sum(spend) filter (where year(date)=2024),0)-coalesce(sum(spend) filter (where year(date)=2023),0) from purchasing where true group by 1 order by 2 desc nulls last limit 3
- kind: combined
  ask: What % of touring bike revenue in 2024 came through the Touring-1000 Promotion?
  match: values
  sql: select 100*sum(revenue) filter (where promotion='Touring-1000 Promotion')/sum(revenue) from sales where year(date)=2024 and subcategory='Touring Bikes'
- kind: combined
  ask: What would our 2024 gross margin % have been without Touring Bikes and Road Bikes?
  match: values
  sql: select 100*sum(margin)/sum(revenue) from sales where year(date)=2024 and subcategory not in ('Touring Bikes','Road Bikes')
- kind: everyday
  ask: lifetime revenue of the road 150, all sizes
  sql: select sum(revenue) from sales where product like 'Road-150%'
- kind: deep
  ask: Across all time, how many online customers placed exactly one order, exactly two, and three or more?
  match: values
  sql: select count(*) from (select customer_id, count(distinct order_id) n, sum(revenue) v from sales where channel='Online' group by 1) group by least(n,3) order by least(n,3)
- kind: everyday
  ask: Which bike colour did people buy most of in 2024, unit-wise?
  match: top
  sql: select color, sum(units) from sales where year(date)=2024 and category='Bikes' and color is not null group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - hydration pack units in 2024
  - monthly
  - just from September on
  sql: select strftime(date,'%Y-%m'), sum(units) from sales where date between '2024-09-01' and '2024-12-31' and subcategory='Hydration Packs' group by 1 order by 1
- kind: conversation
  ask:
  - How many bikes did we sell in 2024?
  - by subcategory
  - just the online ones
  - and the year before?
  sql: select subcategory, sum(units) from sales where year(date)=2023 and category='Bikes' and channel='Online' group by 1 order by 1
- kind: deep
  ask: What's the date of Rachel Valdez's very first order?
  match: values
  sql: select min(date) from sales where salesperson='Rachel Valdez'
- kind: combined
  ask: I need the 3 sellers with highest grow of revenue in dollars from Q4 2024 to Q1 2025
  match: top
  sql: select salesperson, coalesce(sum(revenue) filter (where year(date)=2025 and quarter(date)=1),0)-coalesce(sum(revenue) filter (where year(date)=2024 and quarter(date)=4),0) from sales where salesperson is not null group by 1 order by 2 desc nulls last limit 3
- kind: conversation
  ask:
  - Quantity of sold gloves in 2024
  - 'Ok thank you. Other question: what was total revenue of the company in 2022?'
  sql: select sum(revenue) from sales where year(date)=2022
- kind: conversation
  ask:
  - gross margin % 2024
  - online only
  - by category
  - same for 2025 so far
  sql: select category, 100*sum(margin)/sum(revenue) from sales where year(date)=2025 and channel='Online' group by 1 order by 1
- kind: combined
  ask: Revenue per online customer by country for 2024, but leave out the US
  sql: select country, sum(revenue)/count(distinct customer_id) from sales where year(date)=2024 and channel='Online' and not country='United States' group by 1 order by 1
- kind: everyday
  ask: jose saraiva 2024 sales pls
  sql: select sum(revenue) from sales where year(date)=2024 and salesperson='José Saraiva'
- kind: conversation
  ask:
  - We're planning a campaign in Australia. What was online revenue there in 2024?
  - Top 3 cities?
  match: top
  sql: select city, sum(revenue) from sales where year(date)=2024 and channel='Online' and country='Australia' group by 1 order by 2 desc nulls last limit 3
- kind: deep
  ask: How many online customers have bought a bike but never a helmet?
  match: values
  sql: select count(*) from (select distinct customer_id from sales where category='Bikes' and channel='Online') where customer_id not in (select distinct customer_id from sales where subcategory='Helmets' and channel='Online')
- kind: conversation
  ask:
  - Top 3 resellers of France by revenue in 2024
  - I need more, show 7
  match: top
  sql: select reseller, sum(revenue) from sales where year(date)=2024 and country='France' and reseller is not null group by 1 order by 2 desc nulls last limit 7
- kind: deep
  ask: How many first-time online customers did we acquire in each quarter of 2024?
  sql: select year(date)||'-Q'||quarter(date), count(*) from (select min(date) date from sales where channel='Online' group by customer_id) where year(date)=2024 group by 1 order by 1
- kind: conversation
  ask:
  - Rank my reps by revenue for 2024
  - How many orders did the top one write?
  sql: select count(distinct order_id) from sales where year(date)=2024 and salesperson in (select salesperson from sales where year(date)=2024 and salesperson is not null group by 1 order by sum(revenue) desc nulls last limit 1 offset 0)
- kind: conversation
  ask:
  - top 3 reps by revenue 2024
  - how much between them
  match: values
  sql: select sum(revenue) from sales where year(date)=2024 and salesperson in (select salesperson from sales where year(date)=2024 and salesperson is not null group by 1 order by sum(revenue) desc nulls last limit 3 offset 0)
- kind: conversation
  ask:
  - Road-250 revenue 2024
  - same for the Road-750
  - and the Touring-1000
  sql: select sum(revenue) from sales where year(date)=2024 and product like 'Touring-1000%'
- kind: everyday
  ask: I'm having lunch with Retail Mall on Thursday - how much business did they do with us last year?
  sql: select sum(revenue) from sales where year(date)=2024 and reseller='Retail Mall'
- kind: conversation
  ask:
  - How many units did we scrap in production in 2024?
  - What were the top 3 reasons?
  match: top
  sql: select scrap_reason, sum(scrapped) from production where year(date)=2024 and scrap_reason is not null group by 1 order by 2 desc nulls last limit 3
- kind: conversation
  ask:
  - Top 10 products online by units in Q1 2025
  - Make it five
  - In the UK?
  - And Germany?
  - What about France
  match: top
  sql: select product, sum(units) from sales where year(date)=2025 and quarter(date)=1 and channel='Online' and country='France' group by 1 order by 2 desc nulls last limit 5
- kind: conversation
  ask:
  - how many orders in march 2025
  - april?
  - and the month after
  sql: select count(distinct order_id) from sales where strftime(date,'%Y-%m')='2025-05'
- kind: conversation
  ask:
  - Revenue for H1 2024?
  - And the second half?
  - What is the percentage change from the first to the second?
  match: values
  sql: select 100*((sum(revenue) filter (where date between '2024-07-01' and '2024-12-31'))/(sum(revenue) filter (where date between '2024-01-01' and '2024-06-30'))-1) from sales where true
- kind: combined
  ask: For the audit file I need revenue, COGS and gross profit for Germany and France combined, Q4 2024.
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue), sum(cost), sum(margin) from sales where year(date)=2024 and quarter(date)=4 and country in ('Germany','France'))
- kind: conversation
  ask:
  - Which subcategory made the most gross profit in 2024?
  - What was its margin %?
  match: values
  sql: select 100*sum(margin)/sum(revenue) from sales where year(date)=2024 and subcategory in (select subcategory from sales where year(date)=2024 group by 1 order by sum(margin) desc nulls last limit 1 offset 0)
- kind: combined
  ask: 'Need a call list: the 5 resellers whose revenue dropped the most in dollars from 2023 to 2024'
  match: top
  sql: select reseller, coalesce(sum(revenue) filter (where year(date)=2024),0)-coalesce(sum(revenue) filter (where year(date)=2023),0) from sales where reseller is not null group by 1 order by 2 asc nulls last limit 5
- kind: conversation
  ask:
  - How many orders we had in 2023?
  - and in 2024?
  - What is average value of these orders?
  - only for resellers
  - and separate by territory
  sql: select territory, sum(revenue)/count(distinct order_id) from sales where year(date)=2024 and channel='Reseller' group by 1 order by 1
- kind: deep
  ask: what % of all our customers ever have ordered more than once
  match: values
  sql: select 100*avg((n>1)::int) from (select customer_id, count(distinct order_id) n, sum(revenue) v from sales where true group by 1)
- kind: conversation
  ask:
  - which country had the lowest sales in 2024
  - show me its quarters
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where year(date)=2024 and country in (select country from sales where year(date)=2024 group by 1 order by sum(revenue) asc nulls last limit 1 offset 0) group by 1 order by 1
- kind: combined
  ask: Of the territories with at least $4M revenue in 2024, which had the lowest gross margin percentage?
  match: values
  sql: select territory, 100*sum(margin)/sum(revenue) from sales where year(date)=2024 group by 1 having sum(revenue)>=4e6 order by 2 asc nulls last limit 1
- kind: combined
  ask: Top 3 promos by units sold in North America in 2024, not counting No Discount
  match: top
  sql: select promotion, sum(units) from sales where year(date)=2024 and territory_group='North America' and promotion<>'No Discount' group by 1 order by 2 desc nulls last limit 3
- kind: conversation
  ask:
  - Sales by territory for 2024
  - Zoom in on Northwest
  - Reseller business only
  - Who are the top 3 stores behind that?
  match: top
  sql: select reseller, sum(revenue) from sales where year(date)=2024 and territory='Northwest' and reseller is not null group by 1 order by 2 desc nulls last limit 3
- kind: combined
  ask: In which country do helmets make up the biggest share of that country's accessory revenue? Use 2024.
  match: top
  sql: select country, 100*sum(revenue) filter (where subcategory='Helmets')/sum(revenue) from sales where year(date)=2024 and category='Accessories' group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - How much we bought from suppliers in 2024?
  - From which one we bought most?
  match: top
  sql: select vendor, sum(spend) from purchasing where year(date)=2024 group by 1 order by 2 desc nulls last limit 1
- kind: everyday
  ask: After product cost, how much were we left with from 2023's sales?
  sql: select sum(margin) from sales where year(date)=2023
- kind: combined
  ask: 5 best selling non-bike products by revenue in Canada this year
  match: top
  sql: select product, sum(revenue) from sales where year(date)=2025 and country='Canada' and category<>'Bikes' group by 1 order by 2 desc nulls last limit 5
- kind: everyday
  ask: revnue by qaurter 2024
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where year(date)=2024 group by 1 order by 1
- kind: everyday
  ask: How much did Brits spend on our web store in 2024?
  sql: select sum(revenue) from sales where year(date)=2024 and channel='Online' and country='United Kingdom'
- kind: combined
  ask: What proportion of 2024 purchasing spend went to the five largest vendors taken together?
  match: values
  sql: select 100*sum(spend) filter (where vendor in (select vendor from purchasing where year(date)=2024 group by 1 order by sum(spend) desc nulls last limit 5 offset 0))/sum(spend) from purchasing where year(date)=2024
- kind: everyday
  ask: How big was the average dealer order in 2024, in dollars?
  sql: select sum(revenue)/count(distinct order_id) from sales where year(date)=2024 and channel='Reseller'
- kind: conversation
  ask:
  - I've got a review with Michael Blythe tomorrow. What was his revenue in 2024?
  - How does that stack up against Jillian Carson?
  match: values
  sql: select unnest([*columns(*)]) from (select sum(revenue) filter (where salesperson='Michael Blythe'), sum(revenue) filter (where salesperson='Jillian Carson') from sales where year(date)=2024)
- kind: conversation
  ask:
  - Top accessory by revenue in 2024?
  - How many of them did we sell?
  sql: select sum(units) from sales where year(date)=2024 and product in (select product from sales where year(date)=2024 and category='Accessories' group by 1 order by sum(revenue) desc nulls last limit 1 offset 0)
- kind: combined
  ask: Top 5 Canadian resellers by 2024 revenue, with their 2023 revenue alongside
  match: top
  sql: select reseller, sum(revenue) filter (where year(date)=2023), sum(revenue) filter (where year(date)=2024) from sales where country='Canada' and channel='Reseller' group by 1 order by 3 desc nulls last limit 5
- kind: conversation
  ask:
  - Garrett Vargas revenue by month, 2024
  - roll that up to quarters
  sql: select year(date)||'-Q'||quarter(date), sum(revenue) from sales where year(date)=2024 and salesperson='Garrett Vargas' group by 1 order by 1
- kind: everyday
  ask: ecommerce revenue, month by month, 2024
  sql: select strftime(date,'%Y-%m'), sum(revenue) from sales where year(date)=2024 and channel='Online' group by 1 order by 1
- kind: conversation
  ask:
  - Mountain bike revenue in 2024
  - What share of all bike revenue is that?
  - And road?
  match: values
  sql: select 100*sum(revenue) filter (where subcategory='Road Bikes')/sum(revenue) from sales where year(date)=2024 and category='Bikes'
- kind: everyday
  ask: $ thru the website since jan 1
  sql: select sum(revenue) from sales where year(date)=2025 and channel='Online'
- kind: deep
  ask: how many customers make up 80% of 2024 revenue
  match: values
  sql: select count(*) from (select v, sum(v) over (order by v desc, k rows unbounded preceding) run, sum(v) over () tot from (select customer_id k, sum(revenue) v from sales where year(date)=2024 group by 1)) where run-v<0.8*tot
- kind: everyday
  ask: how many bikes did we move in 2024
  sql: select sum(units) from sales where year(date)=2024 and category='Bikes'
- kind: combined
  ask: Leaving out California, which three US states had the most reseller revenue in 2024?
  match: top
  sql: select state, sum(revenue) from sales where year(date)=2024 and country='United States' and channel='Reseller' and state<>'California' group by 1 order by 2 desc nulls last limit 3
- kind: deep
  ask: In which date was the last time that we sold a Road-150?
  match: values
  sql: select max(date) from sales where product like 'Road-150%'
- kind: deep
  ask: How many resellers placed their first ever order with us in 2024?
  match: values
  sql: select count(*) from (select customer_id, min(date) first_day from sales group by 1) where year(first_day)=2024 and customer_id in (select distinct customer_id from sales where channel='Reseller')
- kind: everyday
  ask: What was selled in Canada in 2024, total amount in dollar?
  sql: select sum(revenue) from sales where year(date)=2024 and country='Canada'
- kind: conversation
  ask:
  - Revenue by promotion in 2024
  - ignore the No Discount line
  - top 3 only
  match: top
  sql: select promotion, sum(revenue) from sales where year(date)=2024 and promotion<>'No Discount' group by 1 order by 2 desc nulls last limit 3
- kind: conversation
  ask:
  - Component revenue by subcategory in 2024
  - take out all the frames
  - top 3 of what's left
  match: top
  sql: select subcategory, sum(revenue) from sales where year(date)=2024 and category='Components' and subcategory not like '%Frames' group by 1 order by 2 desc nulls last limit 3
- kind: combined
  ask: the 2 countries with most small gross profit in 2024, only sales to resellers
  match: top
  sql: select country, sum(margin) from sales where year(date)=2024 and channel='Reseller' group by 1 order by 2 asc nulls last limit 2
- kind: combined
  ask: top 3 countries by bike revenue 2024 and each one's % of worldwide bike revenue
  match: top
  sql: select country, 100*sum(revenue)/sum(sum(revenue)) over () from sales where year(date)=2024 and category='Bikes' group by 1 order by 2 desc limit 3
- kind: combined
  ask: By how many percentage points did the online gross margin move between 2023 and 2024?
  match: values
  sql: select (100*sum(margin) filter (where year(date)=2024)/sum(revenue) filter (where year(date)=2024))-(100*sum(margin) filter (where year(date)=2023)/sum(revenue) filter (where year(date)=2023)) from sales where channel='Online'
- kind: conversation
  ask:
  - Show turnover of Europe 2024 by months
  - Only the three best months please
  match: top
  sql: select strftime(date,'%Y-%m'), sum(revenue) from sales where year(date)=2024 and territory_group='Europe' group by 1 order by 2 desc nulls last limit 3
- kind: everyday
  ask: How many different people shopped on our site in the first quarter of 2025?
  sql: select count(distinct customer_id) from sales where year(date)=2025 and quarter(date)=1 and channel='Online'
- kind: everyday
  ask: How many units have ended up in the factory scrap bin, all time?
  sql: select sum(scrapped) from production where true
- kind: conversation
  ask:
  - Vendor spend by quarter for 2024.
  - Thanks. Now, what was online revenue in February 2025?
  sql: select sum(revenue) from sales where strftime(date,'%Y-%m')='2025-02' and channel='Online'
- kind: conversation
  ask:
  - How much did we give away in discounts in 2024?
  - Which promotion accounts for most of it?
  match: top
  sql: select promotion, sum(discount) from sales where year(date)=2024 group by 1 order by 2 desc nulls last limit 1
- kind: conversation
  ask:
  - How much revenue came through the Touring-1000 Promotion?
  - And the Touring-3000 one?
  sql: select sum(revenue) from sales where promotion='Touring-3000 Promotion'
