title: Stock
row: what was held of one item at one date
terms:
  titled: {title: stock\w* | inventory | soh | end holdings}
  as_of: {date: "(snapshot|count|counted|stock|stocktake|inventory|as of|as at)( date| on| at| month)?"}
  reorder: {number: "re ?order (point|level) | safety stock | min(imum)? stock"}
  is_count: ["{titled}", "{as_of}", "{reorder}"]
  held:
    - number:
        - (closing|ending|end|eom|month end) (stock|inventory|quantity|qty|units|balance qty)( qty| quantity| units)? | ending warehouse balance
        - (total |stock |qty |quantity |units |cases |pieces |pallets )?(on hand|onhand|in stock)( qty| quantity| units| current)? | soh | qoh | unrestricted( use)?
        - (current )?(stock|inventory)( level| qty| quantity| count| units)?
    - {number: "(counted |available )?(quantity|qty|units)( available| counted)? | available | count | (closing |stock )?balance", given: is_count, unless: moved, check: "min({it}) >= 0 OR avg(({it} < 0)::int) < 0.05"}
    - {title: (stock|inventory) (levels?|counts?|on hand), number: value}
  moved: {label: ".*\\b(type|movement|direction)", members: "in | out | receipt | issue | sale | purchase | adjustment | transfer.*"}
  each: {number: "(unit|avg|average|standard|std|item|landed) cost( price)? | cost( price| each| per \\w+)?", sql: "{it}"}
  worth:
    - {number: "(total |closing |ending )?(stock|inventory|asset|on hand) (value|valuation|cost|amount)( at cost)? | value (on hand|unrestricted) | valuation"}
    - {number: "(total |extended |ext |closing |ending )?value( at cost)? | (total|extended|ext) cost", given: held, check: "bool_or({it} <> {held})"}
    - {title: (stock|inventory) valu\w+, number: value | amount}
    - {number: inventory | stock, check: "bool_or({it} <> {held})"}
    - "{held} * {each}"
  item: [{label: "(item |product |stock |variant |seller )?(sku|code) | (item|product|part|material) (id|no|number) | material | msku | asin"}, "{product}"]
  place: {label: "(warehouse|location|site|store|depot|branch|plant)( name| id| code)?"}
  lot: {label: "(lot|batch|bin)( no| number| id)?"}
  things: ["concat_ws('/', {item}, {place|NULL}, {lot|NULL})", "{place}"]
  is_stock: ["{held}", "{worth}"]
  takings: [{number: "(total |net |gross )?(sales|revenue)( amount| value)?"}, {given: [order, revenue]}, {number: "(units|qty|quantity) sold", given: price, unless: is_count}]
needs: [is_stock, date]
unless: takings
facts:
  stock: {label: stock counts}
metrics:
  stock_value:
    {sum: "{worth}", level: things, unit: money, good: neither, synonyms: [inventory value, value of stock, value of inventory, inventory worth, stock worth],
     description: "Stock value is as it stood at the period's end, and is never added up over time."}
  units_on_hand:
    {sum: "{held}", level: things, unit: count, good: neither,
     synonyms: [stock, inventory, stock on hand, units in stock, quantity on hand, on hand, in stock, stock level, inventory level, units, quantity],
     description: "Units on hand are as they stood at the period's end, and are never added up over time."}
  items_in_stock: {distinct: "CASE WHEN {held} > 0 THEN {item} END", level: things, unit: count, synonyms: [SKUs in stock, products in stock]}
  stockouts:
    {label: lines out of stock, sum: "CASE WHEN {held} <= 0 THEN 1 ELSE 0 END", level: things, unit: count, good: down, synonyms: [out of stock, stockouts],
     description: An item counts once for each place that has none of it.}
  below_reorder: {label: lines below their reorder point, sum: "CASE WHEN {held} < {reorder} THEN 1 ELSE 0 END", level: things, unit: count, good: down, synonyms: [below reorder point, low stock]}
kpis: [stock_value, units_on_hand, stockouts]
splits: {warehouse: place}
others_like: units_on_hand
