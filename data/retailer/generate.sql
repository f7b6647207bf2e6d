-- A made-up retailer. Every chance is drawn from the MD5 of a name, so the rows are the same on every machine.

CREATE TEMP MACRO draw(name) AS (('0x' || md5('retailer ' || name)[:8])::UBIGINT + 0.5) / 4294967296;
-- Bell-shaped, with mean 0 and deviation 1.
CREATE TEMP MACRO noise(name) AS 2 * (draw(name || 'a') + draw(name || 'b') + draw(name || 'c') - 1.5);
-- A count that scatters about `mean` as counts of chance events do.
CREATE TEMP MACRO scattered(mean, name) AS greatest(0, floor(mean + sqrt(mean) * noise(name) + 0.5))::INTEGER;
CREATE TEMP MACRO pounds(amount) AS amount::DECIMAL(12, 2);

-- The four stories.
CREATE TEMP MACRO in_price_war(region, day) AS region = 'North' AND day BETWEEN '2026-04-01' AND '2026-06-30';
CREATE TEMP MACRO in_faulty_batch(category, channel, day) AS
    category = 'Electronics' AND channel = 'Online' AND day BETWEEN '2026-07-01' AND '2026-07-31';
CREATE TEMP MACRO in_shortage(region, day) AS region = 'West' AND day BETWEEN '2026-08-17' AND '2026-09-27';
CREATE TEMP MACRO boom(category, day) AS
    if(category = 'Fitness', 1 + 1.3 * sqrt(greatest(0, day - DATE '2026-02-28') / 214), 1);

CREATE TEMP TABLE days AS
SELECT range::DATE AS day, (range::DATE - DATE '2024-01-01') / 365.25 AS years
FROM range(DATE '2024-01-01', DATE '2026-10-01', INTERVAL 1 DAY);

CREATE TEMP TABLE regions AS FROM (VALUES
    (1, 'North', 0.27, 1.05, 2.6, 38), (2, 'South', 0.32, 0.95, 2.2, 44),
    (3, 'East', 0.20, 1.00, 2.4, 29), (4, 'West', 0.21, 1.08, 2.7, 30)
) AS t(region_number, region, share, freight_factor, delivery_days, staff);

-- `week` runs from Monday to Sunday.
CREATE TEMP TABLE channels AS FROM (VALUES
    (1, 'Online', 0.53, 0.06, 0.03, 0.060, 1.3, 2600, [1.10, 1.02, 0.98, 0.97, 0.90, 0.90, 1.13]),
    (2, 'Store', 0.40, 0.00, 0.02, 0.020, 0.7, 1700, [0.78, 0.78, 0.84, 0.92, 1.08, 1.55, 1.05]),
    (3, 'Wholesale', 0.07, 0.03, 0.11, 0.035, 0.4, 15, [1.45, 1.50, 1.45, 1.40, 1.20, 0.00, 0.00])
) AS t(channel_number, channel, share, growth, discount, freight, return_factor, buyers, week);

-- `season` runs from January to December.
CREATE TEMP TABLE categories AS FROM (VALUES
    (1, 'Electronics', 0.20, 0.03, 0.6, 0.06, [0.98, 0.90, 0.92, 0.93, 0.94, 0.95, 0.96, 0.98, 1.00, 1.02, 1.18, 1.24]),
    (2, 'Furniture', 0.14, 0.01, 1.6, 0.04, [1.05, 0.97, 1.02, 1.04, 1.03, 0.98, 0.96, 0.97, 1.01, 1.01, 1.02, 0.94]),
    (3, 'Kitchen', 0.23, 0.02, 0.9, 0.03, [0.97, 0.92, 0.95, 0.96, 0.97, 0.97, 0.96, 0.98, 1.01, 1.02, 1.11, 1.18]),
    (4, 'Clothing', 0.23, -0.03, 0.7, 0.10, [0.92, 0.88, 0.95, 0.98, 1.00, 1.00, 0.99, 0.98, 1.03, 1.05, 1.10, 1.12]),
    (5, 'Garden', 0.11, 0.02, 1.3, 0.03, [0.76, 0.82, 1.00, 1.15, 1.24, 1.24, 1.18, 1.08, 0.96, 0.88, 0.84, 0.85]),
    (6, 'Fitness', 0.09, 0.26, 1.1, 0.04, [1.15, 1.05, 1.01, 0.99, 0.98, 0.96, 0.95, 0.95, 1.00, 0.98, 0.99, 0.99])
) AS t(category_number, category, share, growth, freight_factor, return_rate, season);

-- Six to a category, the best seller first.
CREATE TEMP TABLE products AS FROM (VALUES
    (1, 0, 'Wireless Earbuds', 59, 35), (1, 1, 'Bluetooth Speaker', 79, 48), (1, 2, 'Power Bank', 29, 15),
    (1, 3, 'Smart Watch', 149, 98), (1, 4, 'Video Doorbell', 99, 63), (1, 5, 'Soundbar', 179, 118),
    (2, 0, 'Side Table', 69, 33), (2, 1, 'Dining Chair', 85, 42), (2, 2, 'Bookcase', 119, 61),
    (2, 3, 'Office Chair', 159, 86), (2, 4, 'Oak Desk', 229, 124), (2, 5, 'Armchair', 279, 149),
    (3, 0, 'Frying Pan', 32, 15), (3, 1, 'Kettle', 39, 21), (3, 2, 'Knife Block', 55, 26),
    (3, 3, 'Toaster', 45, 25), (3, 4, 'Air Fryer', 95, 56), (3, 5, 'Coffee Machine', 139, 83),
    (4, 0, 'Cotton Shirt', 28, 11), (4, 1, 'Jeans', 45, 19), (4, 2, 'Wool Jumper', 55, 24),
    (4, 3, 'Fleece', 38, 16), (4, 4, 'Waterproof Coat', 79, 36), (4, 5, 'Walking Boots', 95, 47),
    (5, 0, 'Planter', 24, 10), (5, 1, 'Hose Reel', 42, 21), (5, 2, 'Solar Lantern', 29, 13),
    (5, 3, 'Parasol', 75, 38), (5, 4, 'Barbecue', 149, 84), (5, 5, 'Lawn Mower', 189, 113),
    (6, 0, 'Yoga Mat', 26, 11), (6, 1, 'Kettlebell', 38, 19), (6, 2, 'Dumbbell Pair', 65, 34),
    (6, 3, 'Foam Roller', 22, 9), (6, 4, 'Weight Bench', 119, 66), (6, 5, 'Rowing Machine', 249, 146)
) AS t(category_number, place, product, price, unit_cost);

CREATE TEMP TABLE orders AS
WITH demand AS (
    SELECT day, years, region_number, channel_number, category_number, buyers,
        concat_ws(' ', day, region, channel, category) AS cell,
        84 * regions.share * channels.share * categories.share * week[isodow(day)] * season[month(day)]
            * (1 + (channels.growth + categories.growth) * years) * boom(category, day) AS mean
    FROM days, regions, channels, categories
), counted AS (
    -- Eight chances of an order, so that small cells scatter as rare events do.
    SELECT * FROM demand, range(8) AS chances(chance) WHERE draw(cell || chance) < mean / 8
)
SELECT 100000 + row_number() OVER (ORDER BY day, md5(cell || chance)) AS order_id,
    day, region_number, channel_number, category_number,
    -- The circle of buyers widens with time, and the earliest come back most.
    floor(buyers * (0.6 + 0.15 * years) * pow(draw(cell || chance || 'buyer'), 1.4))::INTEGER AS buyer,
    1 + floor(2.6 * pow(draw(cell || chance || 'lines'), 1.6))::INTEGER AS lines
FROM counted;

CREATE TABLE sales AS
WITH placed AS (
    SELECT *, row_number() OVER (PARTITION BY region_number, channel_number, buyer ORDER BY order_id) AS order_number
    FROM orders
), picked AS (
    SELECT * EXCLUDE (category_number), order_id || '-' || line AS id,
        -- Later lines mostly stay in the first line's category.
        if(line > 0 AND draw(id || 'stray') < 0.3, 1 + floor(6 * draw(id || 'category')), category_number)
            AS category_number,
        (floor(6 * pow(draw(order_id || 'product'), 1.35))::INTEGER + line) % 6 AS place
    FROM placed, range(3) AS numbers(line) WHERE line < lines
), priced AS (
    SELECT *,
        if(channel = 'Wholesale', 2 + floor(4 * draw(id || 'units')), 1 + (draw(id || 'units') < 0.15)::INTEGER)::INTEGER
            AS units,
        pounds(units * price * (1 + 0.03 * (year(day) - 2024))) AS gross,
        round(channels.discount * 2 * draw(id || 'offer') + if(month(day) IN (1, 11), 0.01, 0)
            + if(in_price_war(region, day), 0.10, 0), 2) AS discount_rate,
        channels.freight * regions.freight_factor * categories.freight_factor * (0.7 + 0.6 * draw(id || 'freight'))
            * if(in_price_war(region, day), 1.9, 1) AS freight_rate,
        draw(id || 'return') < if(in_faulty_batch(category, channel, day), 0.34, return_rate * return_factor)
            AS is_returned
    FROM picked
    JOIN regions USING (region_number)
    JOIN channels USING (channel_number)
    JOIN categories USING (category_number)
    JOIN products USING (category_number, place)
), amounts AS (
    SELECT *, pounds(gross * discount_rate) AS money_off, gross - money_off AS revenue,
        pounds(units * unit_cost * (1 + 0.028 * (year(day) - 2024))) AS cost, pounds(gross * freight_rate) AS carriage
    FROM priced
)
SELECT order_id, day AS date,
    if(
        channel = 'Wholesale',
        ['Alder', 'Beacon', 'Cobble', 'Dovecote', 'Estuary', 'Foxglove', 'Granary', 'Harbour', 'Ironbridge', 'Juniper',
         'Kestrel', 'Lantern', 'Meadow', 'Nettle', 'Orchard', 'Pebble'][buyer + 1]
            || ' ' || ['Supplies', 'Trading', 'Interiors', 'Emporium'][region_number],
        'C' || (region_number * 100000 + channel_number * 10000 + buyer)
    ) AS customer,
    order_number::INTEGER AS customer_order_number, region, channel, category, product, units,
    revenue::DOUBLE AS revenue, money_off::DOUBLE AS discount, cost::DOUBLE AS cost, carriage::DOUBLE AS freight,
    (revenue - cost - carriage)::DOUBLE AS margin,
    if(is_returned, units, 0) AS returned_units, if(is_returned, revenue, 0)::DOUBLE AS refund
FROM amounts
ORDER BY order_id, line;

-- One row a warehouse and day. Each region has one warehouse, which delivers its online and wholesale orders.
CREATE TABLE operations AS
WITH shipped AS (
    SELECT day, region_number, count(*)::INTEGER AS shipped FROM orders JOIN channels USING (channel_number)
    WHERE channel <> 'Store' GROUP BY ALL
), worked AS (
    SELECT *, day || region AS id, coalesce(shipped, 0) AS fulfilled, in_shortage(region, day) AS is_short
    FROM days CROSS JOIN regions LEFT JOIN shipped USING (day, region_number)
), late AS (
    SELECT id, count(*)::INTEGER AS late FROM worked, range(60) AS numbers(parcel)
    WHERE parcel < fulfilled AND draw(id || parcel) < if(is_short, 0.27, 0.05) GROUP BY id
)
SELECT day AS date, region, fulfilled AS orders_fulfilled, fulfilled - coalesce(late, 0) AS orders_on_time,
    round(fulfilled * (delivery_days + 0.2 * noise(id || 'days') + if(is_short, 0.9, 0)) + 3 * coalesce(late, 0))::INTEGER
        AS delivery_days_total,
    200 AS stock_checks, scattered(200 * if(is_short, 0.12, 0.025), id || 'stock') AS stock_outs,
    round(staff * (1 + 0.04 * years) * if(month(day) >= 11, 1.1, 1) + 0.6 * noise(region || date_trunc('month', day)::DATE))
        ::INTEGER AS staff
FROM worked LEFT JOIN late USING (id)
ORDER BY day, region;
