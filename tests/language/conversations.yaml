# The last turn of each case in benchmarks/questions/conversations, whole, as a query, by its number there. Model-written.
1: revenue by category where channel = 'Online' and country = 'United States' and state = 'Washington' during 2024
2: revenue where salesperson in (revenue by salesperson during 2025-Q1 bottom 1) during 2024
3: revenue by country where country in ('Germany', 'France') during 2024
4: revenue by salesperson during 2024 top 5
5: revenue where channel = 'Online' and category in ('Clothing', 'Accessories') during 2024
6: revenue where promotion = 'Road-650 Overstock' during 2023
7: revenue by territory during 2024 bottom 1
8: share_of(revenue, reseller in (revenue by reseller top 10)) during 2024
9: revenue where subcategory = 'Helmets' during 2024
10: margin by product during 2024 bottom 5
11: revenue where territory in ('Central', 'Northeast') during 2025-Q1
12: revenue by country where category = 'Bikes' and territory_group = 'Europe' during 2024 against 2023
13: share_of(revenue, category != 'Bikes') where salesperson = 'Jae Pak' during 2024
14: orders by bands(revenue per order, 100, 1000, 10000) during 2024
15: revenue by country during 2023 top 1
16: orders by subcategory where channel = 'Online' and order has subcategory = 'Road Bikes' and subcategory != 'Road Bikes' during 2024 top 3
17: revenue by quarter where channel = 'Online' and country = 'Australia' top 1
18: units by product during 2024 top 5
19: list_price by subcategory where category = 'Bikes'
20: avg_price by channel where subcategory = 'Road Bikes' during 2024
21: orders by product where order has product = 'Water Bottle - 30 oz.' and product != 'Water Bottle - 30 oz.' top 1
22: customers where channel = 'Online' during 2024-11
23: revenue, margin by subcategory during 2024 keep revenue > 500000 and margin < 0
24: tax during 2024-Q4
25: revenue by country where channel != 'Online' during 2024-12
26: share_of(revenue, channel = 'Online') by country during 2024
27: revenue by salesperson during 2023 keep revenue > 3000000
28: mean(min(first_date by order bottom 2 by first_date top 1 by first_date) - first_date by customer keep orders > 1) where channel = 'Online'
29: revenue per month where category != 'Bikes' during 2024
30: revenue by country where country in ('United Kingdom', 'Australia') during 2024
31: margin_pct where category = 'Bikes' and subcategory != 'Touring Bikes' during 2023
32: orders during 2024-10
33: share_of(revenue, channel = 'Online') during 2023
34: revenue by reseller where salesperson = 'Linda Mitchell' during 2024 top 5
35: revenue by country, city where channel = 'Online' during 2024 top 1 within country
36: revenue by country during 2023
37: revenue during 2025-03-16..2025-03-31
38: share_of(revenue, family = 'Mountain-200') where subcategory = 'Mountain Bikes' during 2024 against 2023
39: revenue by country, month during 2024 top 1 within country
40: share_of(revenue, category = 'Bikes' and channel = 'Online') where country = 'Germany' during 2024
41: revenue by reseller where reseller in (revenue by reseller during 2023 top 5) during 2024
42: percent(freight, revenue) during 2024-Q4
43: revenue by country, reseller where territory_group = 'Europe' during 2024 top 2 within country
44: median(revenue by order) where channel = 'Reseller' during 2023
45: share(units) by color where channel = 'Online' and subcategory = 'Road Bikes' during 2024
46: units by product where subcategory = 'Touring Bikes' during 2024 top 5
47: revenue by product where color = 'Red' during H1 2024 top 4
48: share_of(revenue, category = 'Bikes') during 2024
49: revenue by month where country = 'Canada' during 2024 keep revenue > 600000
50: count(by customer keep orders >= 2) where country = 'Australia' during 2024
51: growth(revenue) by country where channel = 'Online' during 2025-Q1 against year_earlier top 1
52: units where category = 'Bikes' and color = 'Yellow' during 2024
53: margin by category where channel = 'Online' during 2024
54: count(by customer keep revenue > 100000) where channel = 'Reseller' during 2024
55: margin_pct by channel during 2024
56: units where territory = 'Northwest' and subcategory = 'Road Bikes' during 2023
57: revenue by city where channel = 'Online' during 2024 keep revenue > 150000
58: revenue where country = 'Canada' during 2023
59: units, margin by family where family in ('Touring-1000', 'Touring-3000') and territory_group = 'Europe' during 2024
60: revenue by year, month top 1 within year
61: revenue by city where channel = 'Online' during last year top 1
62: tax by channel during 2024
63: revenue by country, subcategory during 2024 top 1 within country
64: revenue by salesperson during 2023 top 1
65: units where subcategory = 'Helmets' during 2023
66: purchase_spend during 2023
67: growth(units) where subcategory = 'Mountain Bikes' during 2024
68: revenue where country = 'France' and channel = 'Online' during 2024-Q3
69: revenue by customer during last year top 1
70: margin where country = 'Australia' during 2024
71: revenue where country = 'Australia' during 2024 against 2023
72: units by quarter where product = 'Sport-100 Helmet, Red' during 2024
73: units / orders by channel where country != 'France' during 2024
74: units by color where family = 'Mountain-200' during 2024
75: tax, freight by quarter where country = 'United States' and channel = 'Online' during 2024
76: max(revenue by order)
77: revenue where channel = 'Online' and category = 'Clothing' during 2025-Q1 against previous
78: margin by country where country != 'United States' during last year
79: purchase_spend during 2024
80: avg_order_value by country where channel = 'Online' during 2024 top 1
81: revenue by product where country = 'Germany' and category != 'Bikes' during 2024 top 5
82: revenue during 2025-Q1 against year_earlier
83: avg_order_value by salesperson during 2024 keep orders >= 100
84: count(by product keep margin < 0) during 2024
85: customers where channel = 'Reseller' and country = 'Canada' and category = 'Bikes' and not customer has category = 'Clothing' during 2024
86: purchase_spend by vendor where vendor != 'Superior Bicycles' during 2024 keep purchase_spend > 750000
87: attach(category = 'Bikes', category = 'Accessories') where channel = 'Online' during 2024
88: orders where channel = 'Online' during 2025-05 against year_earlier
89: revenue by quarter where salesperson = 'Rachel Valdez' during 2024
90: margin by territory during 2023 keep margin < 0
91: revenue by salesperson during 2023 top 1
92: revenue where reseller in (revenue by reseller during 2023 top 1) during 2024
93: count(by order keep revenue > 50000) during 2024
94: revenue by channel where country = 'United Kingdom' during 2024
95: share_of(revenue, not new(customer)) during 2025-Q1
96: revenue by subcategory where category = 'Accessories' during 2025-Q1 against previous top 3
97: margin_pct by product during 2024 keep units >= 1000 bottom 3
98: cost during 2024
99: revenue where salesperson in (revenue by salesperson during 2023 top 1) during 2024
100: revenue, margin_pct by territory_group where territory_group in ('Europe', 'North America') during 2024
101: revenue by territory during 2024 against 2023 keep growth(revenue) > 50
102: growth(revenue, year_earlier) by category where territory_group = 'North America' during 2025-Q1
103: revenue by category during 2024
104: revenue, share(revenue) by salesperson where channel = 'Reseller' during 2024 top 3
105: change(revenue) by subcategory where territory_group = 'Europe' during 2024 top 1
106: discount by category where quarter in (discount by quarter top 1) during 2024
107: revenue by reseller where country = 'Canada' and category = 'Bikes' during 2024 keep revenue > 200000
108: margin_pct by subcategory where category in (margin_pct by category bottom 1) during 2024
109: revenue per customer where channel = 'Reseller' and territory_group = 'Europe' and country != 'Germany' during 2024
110: orders by month where channel = 'Online' and category = 'Clothing' and territory_group = 'Europe' during 2024 top 3
111: orders where territory = 'Northeast' during 2025-01..2025-03
112: revenue where country = 'Australia' during last year
113: revenue by quarter where territory = 'Southeast' during 2024
114: count(revenue by product top 50% of revenue) during 2024
115: units where subcategory = 'Socks' during 2024
116: avg_price by subcategory where category = 'Bikes' and country != 'United States' during 2024
117: revenue by category, product during last year top 1 within category
118: count(by product keep list_price > 2000)
119: orders by country where channel = 'Online' during 2024 top 2 bottom 1
120: percentile(90, revenue by order) where channel = 'Online' during 2024
121: revenue where subcategory = 'Gloves' during 2024
122: revenue where channel = 'Online' during 2024-12-24
123: revenue by territory where country = 'United States' during 2023 bottom 1
124: margin by country where category in (margin by category top 1) during 2024
125: revenue by country where territory_group = 'Europe' during last year
126: customers where customer has subcategory = 'Mountain Bikes' and customer has subcategory = 'Road Bikes'
127: revenue where salesperson = 'Shu Ito' during 2024-Q4
128: customers by country where channel = 'Online' during 2024 keep customers > 1000
129: revenue where country = 'Germany' during 2024
130: revenue by subcategory where category = 'Clothing' during 2024
131: margin where promotion = 'Mountain-100 Clearance Sale' during 2023
132: avg_price where subcategory = 'Touring Bikes' during 2024
133: units by subcategory where category = 'Clothing' during 2024 against 2023 keep growth(units) > 100
134: revenue during 2025-02
135: work_orders during 2023
136: change(revenue) where salesperson = 'Tsvi Reiter' during 2024
137: revenue where salesperson = 'Shu Ito' during 2024-Q3
138: revenue by country where product in (revenue by product top 1) during 2025-Q1
139: units by every product where category = 'Accessories' keep rows = 0
140: revenue where new(customer) during 2024
141: customers where channel = 'Online' and new(customer, 2022) during 2024
142: revenue by month during 2024 bottom 1
143: tax where country = 'Canada' during 2023
144: avg_order_value where salesperson = 'David Campbell' during 2024
145: units where subcategory = 'Mountain Bikes' during 2024
146: revenue by city where channel = 'Online' and city in ('London', 'Paris') during 2023
147: revenue where country = 'France' during 2023
148: freight / orders by country where channel != 'Reseller' during 2024
149: median(revenue by order) where channel = 'Online' and country = 'Germany' during 2024
150: revenue by salesperson where salesperson in ('Linda Mitchell', 'Jillian Carson') and subcategory = 'Mountain Bikes' during H2 2024
151: revenue by subcategory, product where category = 'Bikes' during 2024 top 3 within subcategory
152: orders where channel = 'Online' during 2025-01
153: revenue by quarter during 2024
154: margin by month where channel = 'Reseller' during 2024 keep margin < -100000
155: revenue by territory during 2024 against 2023 keep change(revenue) < 0
156: revenue where country = 'Canada' during 2024
157: last_date where reseller = 'Excellent Riding Supplies'
158: growth(orders) by month where channel = 'Online' during 2025-02..2025-04
159: revenue during 2023
160: avg_order_value by country where channel = 'Online' and country in ('United Kingdom', 'Germany') during 2025-Q1
161: count(by every product keep rows = 0) where category = 'Components'
162: list_price where product = 'Touring-2000 Blue, 54'
163: customers by country where channel = 'Online' during 2024
164: margin where channel = 'Reseller' during 2023
165: revenue by category where country = 'Canada' and reseller in (revenue by reseller where country = 'Canada' top 2 bottom 1) during 2024
166: units by product where reseller = 'Brakes and Gears' during 2024 top 1
167: discount during 2023
168: growth(revenue) where category in ('Accessories', 'Clothing') during 2024
169: revenue by country, salesperson during 2024 top 1 within country
170: growth(revenue) where country != 'United States' during 2024
171: purchase_orders during 2024
172: growth(customers) where channel = 'Online' and country = 'Canada' during 2024
173: revenue by product where category = 'Clothing' during 2024 top 5
174: revenue by city where state = 'Texas' during 2024 top 5
175: retention(customer) during 2024
176: revenue by territory during 2024 keep revenue >= 3000000 and revenue <= 5000000
177: revenue by salesperson where territory in (revenue by territory top 1) during 2024 top 1
178: units by product where category = 'Bikes' and channel = 'Reseller' during 2024 keep units > 800
179: revenue by product during ytd top 3
180: cost, revenue where category = 'Components' during 2024
181: percent(discount, revenue) by category where channel = 'Reseller' during 2024
182: revenue by year where country = 'Canada' and category = 'Components' during 2023..2024
183: revenue by salesperson during 2024 against 2023 keep revenue > 2000000 and change(revenue) < 0
184: revenue where category = 'Accessories' during 2024
185: revenue, share(revenue) by state where channel = 'Online' and country = 'Australia' during 2024 sort by revenue
186: count(by customer keep count(by quarter) = 4) where channel = 'Reseller' during 2024
187: count(by customer keep (orders during 2023) > 0 and (orders during 2024) = 0) where channel = 'Reseller'
188: units_scrapped, share(units_scrapped) by scrap_reason during 2024 top 3
189: purchase_spend by quarter where vendor in (purchase_spend by vendor top 1) during 2024 sort by quarter ascending
190: cost by quarter during 2024
191: first_date where subcategory = 'Touring Bikes'
192: standard_cost, list_price where product = 'Hitch Rack - 4-Bike'
193: orders by month where channel = 'Online' and country = 'Germany' during 2025
194: change(purchase_spend) by vendor during 2024 top 3
195: share_of(revenue, promotion = 'Touring-1000 Promotion') where subcategory = 'Touring Bikes' during 2024
196: margin_pct where subcategory not in ('Touring Bikes', 'Road Bikes') during 2024
197: revenue where family = 'Road-150'
198: customers by bands(orders per customer, 2, 3) where channel = 'Online'
199: units by color where category = 'Bikes' during 2024 top 1
200: units by month where subcategory = 'Hydration Packs' during 2024-09..2024-12
201: units by subcategory where category = 'Bikes' and channel = 'Online' during 2023
202: first_date where salesperson = 'Rachel Valdez'
203: change(revenue) by salesperson during 2025-Q1 top 3
204: revenue during 2022
205: margin_pct by category where channel = 'Online' during this year
206: revenue per customer by country where channel = 'Online' and country != 'United States' during 2024
207: revenue where salesperson = 'José Saraiva' during 2024
208: revenue by city where channel = 'Online' and country = 'Australia' during 2024 top 3
209: customers where channel = 'Online' and customer has category = 'Bikes' and not customer has subcategory = 'Helmets'
210: revenue by reseller where country = 'France' during 2024 top 7
211: customers by quarter where channel = 'Online' and new(customer) during 2024
212: orders where salesperson in (revenue by salesperson top 1) during 2024
213: revenue where salesperson in (revenue by salesperson top 3) during 2024
214: revenue where family = 'Touring-1000' during 2024
215: revenue where reseller = 'Retail Mall' during last year
216: units_scrapped by scrap_reason during 2024 top 3
217: units by product where channel = 'Online' and country = 'France' during 2025-Q1 top 5
218: orders during 2025-05
219: revenue during H2 2024 against H1 2024
220: revenue, cost, margin where country in ('Germany', 'France') during 2024-Q4
221: margin_pct where subcategory in (margin by subcategory top 1) during 2024
222: change(revenue) by reseller during 2024 bottom 5
223: avg_order_value by territory where channel = 'Reseller' during 2024
224: share_of(customers, customer in (by customer keep orders > 1))
225: revenue by quarter where country in (revenue by country bottom 1) during 2024
226: margin_pct by territory during 2024 keep revenue >= 4000000 bottom 1
227: units by promotion where territory_group = 'North America' and promotion != 'No Discount' during 2024 top 3
228: revenue by reseller where territory = 'Northwest' and channel = 'Reseller' during 2024 top 3
229: share_of(revenue, subcategory = 'Helmets') by country where category = 'Accessories' during 2024 top 1
230: purchase_spend by vendor during 2024 top 1
231: margin during 2023
232: revenue by product where country = 'Canada' and category != 'Bikes' during this year top 5
233: revenue by quarter during 2024
234: revenue where channel = 'Online' and country = 'United Kingdom' during 2024
235: share_of(purchase_spend, vendor in (purchase_spend by vendor top 5)) during 2024
236: avg_order_value where channel = 'Reseller' during 2024
237: revenue by salesperson where salesperson in ('Michael Blythe', 'Jillian Carson') during 2024
238: units where product in (revenue by product where category = 'Accessories' top 1) during 2024
239: (revenue during 2023), revenue by reseller where country = 'Canada' during 2024 top 5 by revenue
240: revenue by quarter where salesperson = 'Garrett Vargas' during 2024
241: revenue by month where channel = 'Online' during 2024
242: share_of(revenue, subcategory = 'Road Bikes') where category = 'Bikes' during 2024
243: revenue where channel = 'Online' during ytd
244: count(revenue by customer top 80% of revenue) during 2024
245: units where category = 'Bikes' during 2024
246: revenue by state where country = 'United States' and channel = 'Reseller' and state != 'California' during 2024 top 3
247: last_date where family = 'Road-150'
248: customers where channel = 'Reseller' and new(customer) during 2024
249: revenue where country = 'Canada' during 2024
250: revenue by promotion where promotion != 'No Discount' during 2024 top 3
251: revenue by subcategory where category = 'Components' and not subcategory contains 'frames' during 2024 top 3
252: margin by country where channel = 'Reseller' during 2024 bottom 2
253: revenue, share(revenue) by country where category = 'Bikes' during 2024 top 3
254: change(margin_pct) where channel = 'Online' during 2024
255: revenue by month where territory_group = 'Europe' during 2024 top 3
256: customers where channel = 'Online' during 2025-Q1
257: units_scrapped
258: revenue where channel = 'Online' during 2025-02
259: discount by promotion during 2024 top 1
260: revenue where promotion = 'Touring-3000 Promotion'
