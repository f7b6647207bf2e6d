# The words of business exports. A pattern is a regular expression over a header's words, in lower case with no accents.
# Spaces around a | are only for reading.

# For cutting headers such as ORDERDATE into words.
words: >-
  account address amount amt brand business buyer category channel city class client code company contact cost country
  created currency customer cust date deal delivery department description discount due each employee extended first
  final freight grand gross group id income invoice item key last line list margin method mode month name net no num
  number order ordered orders payment per person phone postal price product profit purchase qty quantity rate region rep
  retail revenue sale sales salesperson segment selling ship shipped shipper shipping size sku sold state status stock store sub
  subcategory subtotal supplier tax team territory time timestamp total transaction type unit units value vendor
  warehouse year zip

currency_codes: >-
  USD EUR GBP CHF CAD AUD NZD JPY CNY INR SEK NOK DKK PLN CZK HUF BRL MXN ZAR SGD HKD AED SAR KRW RUB IDR MYR THB PHP NGN
  ARS BDT CLP EGP GHS ILS KES LKR PKR TWD UAH VND
# A sign that several countries share has no code, and stands for itself.
currency_signs:
  {$: USD, US$: USD, $US: USD, £GB: GBP, €: EUR, £: GBP, ¥: JPY, ₹: INR, ₩: KRW, ₽: RUB, ₺: TRY, ₪: ILS, ₦: NGN, ₱: PHP, ฿: THB, R$: BRL,
   A$: AUD, AU$: AUD, C$: CAD, CA$: CAD, NZ$: NZD, HK$: HKD, S$: SGD, MX$: MXN, zł: PLN, Kč: CZK, Ft: HUF, Fr.: CHF,
   RM: MYR, Rp: IDR, kr: kr, kr.: kr, Rs: Rs, Rs.: Rs}
units: pcs|pieces|units?|each|ea|kg|g|lbs?|days?|stk\.?|in \w{1,3}|[dmy]{1,4}[-/.][dmy]{1,4}[-/.][dmy]{1,4}

# These match cells, not headers.
no_value: n/?a|n\.a\.?|null|none|nan|nat|-?inf(inity)?|unknown|error|missing|tbd|tbc|pending|#[\w/!?]+|\W+
total_alone: '(?i)^\W*((grand|sub|overall|report)[- ]?)?(totals?|sum|summe|gesamt\w*|zwischensumme|totaal|totale|totalt|summa|suma|razem|sous-total|total g\S+|合计|合計)\W*$'
total_within: '(?i)^\W*((grand|sub|overall|report)[- ]?)?(totals?|sum|summe|gesamt\w*|zwischensumme|totaal|totale|totalt|summa|suma|razem|sous-total|合计|合計)(\W|$)|^(average|avg|mean|count|min|max)\W*$|\s((sub-?)?totals?|summe|gesamt|ergebnis)\W*$'
# Of those, the labels that could not be the name of a product or a customer, as "Total Care" could.
total_plainly: '(?i)^\W*(grand |sub-?)?totals?\W+((net |gross )?(sales|revenue|income|amount)\W*$|(for|of|all)\s|\d)|^(grand |sub-?)total|^(average|avg|mean|count|min|max)\W*$|^(day|daily|week|month|year|order|invoice)(ly)? (sub-?)?totals?\W*$'
stands_for_blank: ['NULL', 'null', '#N/A', NaN, nan, '\N']
# Members of a status column whose rows may not be sales.
not_sold: cancel|refund|return|void|fail|declin|reject|disput|lost|draft|storn|annul|credit (memo|note)|gutschrift
affirmative: y | yes | true | t | 1 | 1\.0 | x | ja | oui | s[ií] | sim
# What marks an order that is no sale: a member of its status, the header of a yes-or-no column, or that of a date.
cancelled:
  members: >-
    (wc-|(order|sale|invoice|booking|item)\W)?(cancell?ed|void(ed)?|deleted|storniert|annul[eé]e?|a?n+ul+a[dt][oa]|cancelad[oa]|geannuleerd) |
    (cancell?ed|void(ed)?)(\s+by\b|\s*[-:(/,_]).* | (customer|buyer|seller)\W+cancell?ed
  drafts: (wc-)?(checkout-)?draft
  flags: ["(is |was )?((order|sale|invoice|booking|item|line) )?(is )?(cancell?ed|cancel|cancell?ation|void|voided|deleted|storniert|storno)( flag| ind| indicator| order| y n| yn| status)?"]
  dates: ["((order|sale|invoice|booking) )?(cancell?ed|cancel|cancell?ation|void|voided|deleted) (at|on|date|time|datetime|timestamp) | date (cancell?ed|voided) | cancell?ed | voided | stornodatum"]
# The seconds in each unit that a header may name.
seconds_in: {seconds? | secs? | s: 1, minutes? | mins?: 60, hours? | hrs? | h: 3600, days?: 86400}
# Members that tell what kind of row it is. Each pattern must be the whole member.
entries:
  sale: 'sales?|order|invoice|sales (invoice|receipt)|header'
  line: '(sales? |order |invoice )?(line|line ?item|item|detail)'
  payment: '(customer |invoice |receive )?payment'
  transfer: '(?!.*(refund|return)).*\b(withdrawal|transfer|payout)\b.*'
  method: 'cash|(credit |debit )?card'
  purchase: 'purchase|charge'
  refund: '(sales? )?(refund( receipt)?|return|credit (note|memo))s?|gutschrift|avoir|nota di credito|creditnota'
  quote: 'quot(e|ation)|estimate|pro[- ]?forma( invoice)?|angebot|devis|presupuesto|preventivo|offerte'
  income: 'income|revenues?|einnahmen?|recettes?|ventes?|ingresos?|ventas?|receitas?|entrat[ae]|inkomsten'
  expense: 'expenses?|expenditure|outgoings?|purchases?|bill|ausgaben?|d[eé]penses?|achats?|gastos?|compras?|despesas?|uscit[ae]|uitgaven'
  spending: 'expenses?|expenditure|outgoings?'  # unlike a purchase or a bill, never a sale
  won: '(\d+\W+)?(closed\W*)?(won|gewonnen|gagn[eé]e?|ganad[oa])'
  failed: 'failed|declined|denied'
  actual: 'actuals?|ist'
  plan: '(budget|forecast|plan|target)(ed|s)?( .*)?'
  whole: '\(?(all|total|overall|grand total|worldwide)\b.*'
# Members that are the names of measures: revenue, then any that cannot be added to it.
measure_names:
  - (\w+ )?(sales|revenues?|turnover|income) | umsatz
  - (total )?(costs?|cogs|expenses?) | cost of (goods( sold)?|sales) | (gross |net |operating )?(profit|margin) | quantity | units( sold)?
# Debit and credit, or Soll and Haben. Each pair is in the order of the alphabet.
ledger_sides: [[c, d], [cr, dr], [credit, debit], [h, s], [haben, soll]]

# A header is of a kind if it has one of these words anywhere.
kinds:
  date: >-
    \w*date | \w*datum | timestamp | time | day | dt | month | week | period | quarter | created | at | on | when | fecha |
    data | dato | tag | monat | mois | mes | jour | ym | ds
  side_date: >-
    ship\w* | deliver\w* | due | birth | dob | updated | modified | cancel\w* | refund\w* | return\w* | procured | required |
    expir\w* | join\w* | signup | sign up | regist\w* | first | last | available | fulfilled | ends? | liefer\w* | export\w*
  code: >-
    id | ids | no | nr | num | number | code | key | sku | zip | zipcode | postcode | postal | pincode | phone | fax | ean |
    upc | isbn | asin | barcode | ref | reference | index | unnamed | \w*nummer | \w+nr | plz | numero | codigo | invoice$ |
    ^order$ | ^(gl |ledger |nominal )?account$ | ^nominal$ | ^konto$ | ^store$ | cent(re|er)$ | ^n c$ | ^dept$ | last4 | via$ | (?<=ed )by$ | sold by | (?<=\w )to$
  not_code: (no|num|number) of | ^(num|number) \w+s | number (sold|ordered) | amount | quantity | qty | price | (sub)?total
  case_sensitive: id | key
  converted: converted | base currency | base$ | home | reporting | company currency
  week: week | wk | kw
  line_level: line ?item | item | product | sku | variant | colou?r | size | category | promo\w* | coupon | returned | notes?
  changing: status | stage
  margin: margin | marge
  cost: cost
  period_total: \w*total | ytd | fy\d* | full year | h[12] | ^\d{4}$
  quarter: q[1-4]
  net: net | netto
  discount_amount: amount | amt | value | discounts | line ?item
  other_figure: >-
    budget\w* | target | quota | forecast | planned | est\w* | expected | prior | previous | last | ly | py | ytd | cumulative |
    variance | change | diff\w* | % | pct | percent | avg | average | per | tax | vat | k | m | 000s? | thousands | millions | cents
  per_unit: per | each | unit | rate
  time_of_day: hour | time of day | day time
  whole_order: order | cart | refund\w* | invoice | grand | shipping | freight
  calendar: year | yr | fy | month | quarter | qtr | week | day | weekday | hour | minute | time | jahr | monat | period
  of_calendar: id | name | number | no | num | of | order | sales? | invoice | fiscal | financial | calendar | iso | date
  rate: >-
    % | pct | percent\w* | rate | ratio | share | rating | score | age | avg | average | mean | median | per | each | price |
    \w*preis | prix | precio | preco | prezzo | prijs | msrp | rrp | mrp | unit | balance | stock | inventory | on hand | level |
    ytd | mtd | cumulative | running | lat | latitude | lon | lng | long | longitude | temperature | cpi | unemployment | rank |
    days | duration | tenure | lead time | limit | probability | size | length | width | height | population | min | max |
    satisfaction | csat | nps | stars | fx | exchange | odometer | mileage | distance | annual income | salary | frequency | position | bounce | humidity | speed | wait\w* | ph | grade | index | uptime | latency | opening | previous | lifetime | saldo |
    peak | reading
  percent: "% | pct | percent\\w* | rate | ratio | prozent | taux"
  amount: >-
    sales | revenue | amount | amt | total | subtotal | price | cost | costs | cogs | profit | margin | income | value | tax |
    taxes | vat | fee | fees | freight | shipping$ | discounts? | spend | spent | commission | net | gross | refunds? | budget |
    target | tips? | expenses? | turnover | \w*umsatz | \w*betrag | \w*preis | montant | prix | importe | ventas | omzet | valor
  count: quantity | qty | units | count | volume | pieces | boxes | items | menge | anzahl | quantite | cantidad | aantal
  takings: >-
    sales? | revenues? | turnover | amount | amt | total | value | gmv | bookings | spent | \w*umsatz\w* | \w*betrag | \w*erlos\w* |
    montant | importe | ventas? | ventes | omzet | bedrag | valor | importo | vendas
  revenue: sales? | revenues? | turnover | gmv | takings | \w*umsatz\w* | \w*erlos\w* | ventas? | ventes | omzet | vendas | ca | chiffre | fatturato | ingresos | receita | 売上
  # Words that do not say what an amount is of, or say that it is of a sale.
  of_takings: >-
    net\w* | gross | brutto | line | item | row | order | invoice\w* | sub | subtotal | final | grand | paid | payment | charged? | bill\w* |
    transaction | purchase | converted | base | local | home | currency | reporting | company | in | of | incl?\w* | excl?\w* | ex | with |
    without | before | after | pre | tax | taxes | vat | gst | ht | ttc | actual | price | ext\w* | receipt | booking | ticket | sold | total\w* |
    daily | weekly | monthly | cents | \d+ | k | m | thousands | millions | basket | cart | close | deal | collected | received | generated
  # In a title or a header, a sign that something was sold, or that the money is something else.
  selling: >-
    orders? | invoices? | billing$ | receipts? | bookings? | till | pos | shop | stores? | branch | outlet | regions? | territory | channel | discounts? |
    rep | salesperson | salesman | seller | cashier | payment (method|type|mode) | tax | vat | tips? | sold | selling | cogs | profit | margin | products? | services? | rechnung\w* | factur\w*
  not_selling: >-
    claims? | donors? | donations? | pledges? | grants? | loans? | payroll | payslips? | payee | expenses?(?! amount) | reimburs\w* |
    ^pay (date|period|run) | (gross|net|base|basic) pay | fines? | deposit (id|no|number) | ^(refunds|returns|costs)( csv| xlsx)?$
  not_of_sale: >-
    subscription | membership | plan | refund | return | dispute | account | customer | client | product | name | category | notes? | reason |
    previous | policy | supplier | vendor
  party: customer | client | account | company | supplier | vendor | employee | agent | rep | salesperson | person | owner | manager | store | patient | member | student | donor | driver
  level: >-
    (closing|ending|eom) \w+ | balance | outstanding | stock | inventory | on hand | headcount | backlog | followers | subscribers | mrr | arr | aum |
    active (users|members|customers|accounts|subscriptions) | total (members|users) | ^(members|employees)$ | ^open (tickets|cases|issues)$
  as_of: snapshot\w* | as (of|at|on) | asof | valuation | key date | (end|monthly|daily) holdings  # in a date's header or a title: things were counted then
  priced: hourly | daily | day | nightly | pay | bill | billing | exchange | fx | heart
  counted: hours | hrs | minutes | mins | seconds | days | calls | visits | users | sessions | clicks | views | points | score | orders | customers | kwh | km | miles | weight | members | time
  owed: (open|outstanding|remaining|unpaid) balance | balance due
  flow: >-
    new | added | lost | received | receipts | sold | sales | issued | shipped | in(?! stock) | out | hires | leavers | starters | change | movement |
    adjust\w* | churn\w* | revenue | paid | payments? | interest | fees? | usage | used | (?<!open )tickets | logins | gained
  not_takings: >-
    costs? | cogs | profit | margin | discounts? | refund\w* | return\w* | fees? | freight | shipping | commission | budget | target |
    quota | forecast | plan | expenses? | tips? | outstanding | due | open | previous | prior | last | ly | py | quantity | qty | units |
    count | volume | items | orders | customers | transactions | weight | points | marketing | ad | advertising | rabatt\w* |
    (?<!excl )(?<!ex )(?<!incl )(?<!inc )(?<!before )(?<!after )(?<!with )(?<!without )(tax|taxes|vat|gst) | steuer\w*
  measured: >-
    hours | hrs | minutes | mins | seconds | secs | duration | headcount | visits | visitors | sessions | clicks | impressions | views | reach |
    users | followers | subscribers | kwh | km | miles | salary | pay | wages? | balance | mrr | arr
  private: e ?mail | phone | fax | address | street | url | link | password | notes? | comments? | first name | last name
  not_sales_sheet: returns? | refunds? | budgets? | targets? | forecasts? | plan | quotas? | costs? | expenses? | purchases | summary | pivot
  returned: returned | returns? | refunded | is returned | return flag

# The headers of each role, best first. Each pattern must be the whole header.
dates:
  - (order|sales?|invoice|transaction|trans|txn|purchase|booking|billing|posting|document) (date|datetime|time ?stamp|time|day|dt)
  - date | datetime | date time | datum | fecha | data | (bestell|rechnungs|beleg|verkaufs|auftrags|order|factuur)datum | date of \w+
  - (closed?|closing|appointment|appt|scheduled|visit) date | .*\bwon (date|time|on|at)
  - created( at| date| on)? | day | time ?stamp | .*purchase.* | order.*
numbers:
  revenue:
    - (total )?net (sales|revenue|turnover)( amount| value)? | nettoumsatz | umsatz netto
    - (sales )?revenues? | sales | turnover | umsatz | omzet | ventas | vendas | chiffre d affaires | ca( ht)? | fatturato | ingresos | receita
    - (line|item|row) (total|subtotal|amount|value|revenue) | (order|invoice) lines? (sub)?total | product sales | (sku )?(sub)?total after discounts? | ext(ended)? (price|amount) | (sales?|revenue) (amount|amt|value) | net (amount|value|total) | (base )?imponib(le|ile) | (wartosc|kwota|importo) netto
    - total (sales?|revenue)( amount| value)? | (weekly|daily|monthly|actual) (sales|revenue) | final (amount|price|total)
    - (total |order |invoice |transaction |purchase |deal )?(amount|amt) | total( price| value| spent)? | (order|invoice|grand) (total|value) | gesamt\w* | summe | betrag | montant( ht)? | belopp( exkl moms)? | importe | totaal | totale | totalt | (合計)?金額 | 金额 | 売上
    - subtotal | gross( sales| revenue| amount)? | netto\w* | money | value
    - net | brutto\w* | income | payment | paid | takings
  units:
    - (net |actual |order |sales |item |line ?item |product |transaction |total )?(quantity|qty|units)( sold)? | sold (quantity|qty|units) | (net )?items sold | unit sales | quantity refund
    - (net |order |sales |item |line ?item |product |transaction |total )?(quantity|qty|units) ordered | ordered (quantity|qty|units)
    - menge | anzahl | stuck(zahl)? | absatz | quantite | qte | cantidad | unidades | quantidade | quantita | aantal | antal | ilosc | 数量 | 個数
    - (sales |total )?volume | pieces | pcs | items | (no|number|num) (of )?(units|items)( sold)? | \w+ (sold|shipped) | (?!.*(return|stock|refund|hand|cancel|budget|target)).*\b(quantity|qty|qnty|quant)\b.* | count
    - (total )?(item|product|unit|piece|ticket) (cnt|count)( \w+)? | (total |(no|number|num) (of )?)?(items|pieces|copies|boxes|cases|bottles|kgs?|kilos|lit(er|re)s|gallons|tonnes|tons)
  # A quantity only beside a price that is plainly for one of them, since a car has seats and a price too.
  measures: ["(total |(no|number|num) (of )?)?(seats|tickets|licen[cs]es|nights|hours|days|weight( \\w+)?)"]
  price:
    - (unit|net|sales?|selling|line ?item|item|product|actual) (selling |sales? )?price | price (each|per \w+) | unit amount | (amount|revenue) per (?!customer|order|day|month|employee|user|store)\w+
    - price | (einzel|stuck|verkaufs|netto)?preis | prix( unitaire)?( ht)? | precio( unitario)? | (preco|valor|prezzo) unitario | preco | prezzo | (stuks)?prijs | pris | cena | 単価 | 单价
    - rate | (list|retail|average|avg) price | (?!.*(cost|manufactur|purchase|compar|compet|total|fuel|buy)).*\bprice\b.*
  discount:
    - (line ?item|line|item|unit price) (discount|disc)( amount| %| pct| percent\w*| rate)?
    - (total )?(discounts?|disc)( amount| amt| value| applied| %| pct| percent\w*| rate)* | rabatt\w*( %)? | (remise|descuento|desconto|sconto|korting)( %)?
  order_discount: ['(order|invoice|header) (discount|disc) (%|pct|percent\w*|rate)']
  unit_cost:
    - (product |item )?(unit|standard|std) cost( price)? | cost (per \w+|price|each) | (purchase|buy|buying) price | einkaufspreis | stuckkosten | ek( preis)?
  cost:
    - (total )?cogs | cost of (goods( sold)?|sales) | (total|line|extended) (product )?costs?( amount)? | cost amount( actual)? | wareneinsatz
    - (product )?costs? | kosten | couts? | costos? | coste | custo
  margin:
    - (gross |total |order |line )?profit( amount)? | gross (margin|income) | margin( amount)? | (roh)?gewinn | deckungsbeitrag | marge | beneficio | lucro | winst
    - (operating|net|order) profit( per order)?
  tax:
    - (order )?(sales |total |item )?(tax|taxes|vat|gst)( 1)?( amount| amt| total| \d+ %)? | mwst | mw st | ust | steuer | tva | iva | btw | moms
  freight:
    - (total |order )?(freight|shipping|delivery|postage)( (and )?(handling|packing|packaging))?( costs?| amount| fees?| charges?| price| value| total| charged| paid)?( (ex\w*|before) (tax|vat|gst))? | versand(kosten)? | fracht
  balance: ["(running |account )?balance | saldo | solde | kontostand"]
  fees: ["(total |processing |transaction |platform |selling )?fees?"]
  paid: [total cost]  # beside a payment method, and with no price
  orders: ["(total |number of |no of |num )?(orders|transactions) | (order|transaction) count"]
  returns: ["(total )?(returns|refunds?) | (amount|value) (refunded|returned) | (refund|refunded|return|returned) (amount|value)"]
  year: ["(order |sales? |calendar )?(year|yr)( id)? | jahr | annee | ano"]
labels:
  order:
    - (sales |amazon )?(order|invoice|receipt|bill) (id|no|nr|num|number|key|ref|reference|code|name) | order | invoice
    - (transaction|trans|txn|sales?|ticket|document|doc|purchase|booking) (id|no|num|number) | num
    - (bestell|rechnungs?|auftrags?|beleg|order|factuur) ?(nummer|nr) | (n|no|number|numero) (de )?(commande|facture|pedido|factura) | pedido | factura | commande | facture
  customer:
    - (customer|client|cust|account|buyer|company)( full)? name | customer | client | kunde(nname)? | cliente | klant
    - buyer | billing name | sold to( party)? | bill to | contact name | (customer |buyer )?e ?mail
  customer_email: ["(customer |buyer |billing )?e ?mail( address| billing)?"]
  customer_id: ["(customer|client|cust|buyer|user|member) (unique )?(id|no|nr|num|number|key|code) | kunden ?(nummer|nr) | (number|no|numero|code|id) (de )?cliente?"]
  product:
    - (product|item|line ?item|article) (name|title) | product( service)?( full name)? | (menu )?item | (order|invoice) lines? product | produkt\w* | artikel(name|bezeichnung)? | produit | producto | produto | prodotto | article
    - (product|item) (description|desc|detail|purchased) | material | service
    - (product|item|stock|part|article|material) (id|no|num|number|code|key|sku) | (line ?item |variant )?sku | artikel ?(nummer|nr)
  salesperson:
    - sales ?(person|man|rep|representative|agent)( name)? | rep( name)? | verkaufer(in)? | vendeur | vendedor | verkoper
    - (account|opportunity|deal) (manager|owner) | (employee|agent|seller)( name)? | sales ?(person|rep) id | person | (regional|sales) manager
  channel: ["(sales |order |distribution )?channel( name)? | (vertriebs)?kanal | canal"]
  category: ["(product |item )?category( name)? | (produkt)?kategorie | warengruppe | categorie | categoria", "product (line|group|type|family) | item (type|group)"]
  region: ["(sales )?region( name)? | regio | regione | regiao", "(sales )?territory"]
  country: ["(customer |ship |shipping )?country( name| region)? | land | pays | pais | paese", billing country]
  payment: ["payment( method| type| mode)? | (mode|method) of payment"]
  currency: ["(order |invoice |transaction |sales? |document |local |payment |billing |customer |buyer )?(currency|ccy|curr)( code| name| iso| iso code)? | moeda | wahrung | devise | moneda | valuta"]
  cost_currency: ["(unit )?(costs?|cogs|supplier|vendor) (currency|ccy|curr)( code)?"]
  status: [".*\\b(status|stage)"]
  outcome: ["((transaction|charge|order|payment) )?(status|result)"]  # of the row itself, and not of its delivery
  entry: ["((transaction|document|invoice|order|line|row|record|entry|event) )?type | belegart | tipo( de)?( documento)?"]
  side: ["(debit credit | credit debit | dr cr | cr dr | d c | soll haben | s h)( indicator| ind| flag| kennzeichen| kz)? | balance impact"]
  month: ["(order |sales? )?month( name| number| no| id)? | monat | mois | mes"]
  day: [day | day of month | tag | jour | dia]
  fiscal_year: ["(fiscal|financial|fin|fisc|accounting) (year|yr)( name| label)? | fy | geschaftsjahr | exercice"]
  quarter: [quarter | qtr | qtr id | quartal]

# Broad to narrow. A level is another's parent only where the data agrees.
hierarchies:
  - [continent, market, region, territory, country, state | province, city, store.* | branch]
  - [department | division, category | product line, .*subcategory | product type, product]
# A place whose names may repeat, and the wider ones that tell them apart.
places: [[city|town, state|province|state province|county], [city|town, country], [state|province, country], [county, state]]
# The dimensions by which a business is run, best first.
overview: [region | territory | market, category, channel, segment | customer segment | customer type, country, store.* | branch, city, product, salesperson]

# Headers that a question uses in another sense, so that they cannot stand for a column.
too_common: [total, sum, net, gross, value, count, rate, name, number, mode, postal, money, share, average, time, per]
countries: [[United States, USA, US, United States of America], [United Kingdom, UK, Great Britain, Britain]]
synonyms:
  revenue: [sales, turnover]
  units: [quantity, volume, units sold]
  cost: [COGS, cost of goods sold]
  margin: [profit, gross profit, gross margin]
  margin_pct: [margin rate, profit margin]
  freight: [shipping cost]
  avg_order_value: [AOV, basket size]
  avg_price: [ASP, average selling price]
  discount_pct: [average discount, discount rate]
  repeat_customers: [returning customers]
  repeat_rate: [repeat rate, repeat purchase rate, repeat customer rate]
  gross_revenue: [gross sales, gross revenue]
  cancelled_orders:
    [cancellations, canceled orders, voided orders, voids, orders were cancelled, orders were canceled, orders were voided,
     orders cancelled, orders got cancelled, cancelled invoices, voided invoices]
  cancelled_value: [cancelled revenue, cancelled sales, value of cancelled orders, voided value, voided sales]
  customer: [client]
  product: [item]
  salesperson: [sales rep, rep]
  region: [territory]

# What people ask about. A topic is lacking unless the model has `metric`, or the data uses one of its words
# or those of `unless`, which mark a column that may be the same thing under another name.
topics:
  revenue:
    metric: revenue
    words: [revenue, turnover, sales]
    needs: a column of amounts, or quantity and price. If one of its columns is revenue, choose it on the Data screen, or with --revenue
  margin or profit:
    metric: margin
    words: [margin, margins, margin %, profit, profits, profitable, profitability, gross profit, gross margin, losing money]
    needs: a cost column
  cost: {metric: cost, words: [cost, costs, COGS, cost of goods sold], needs: a cost column}
  units: {metric: units, words: [units, quantity], needs: a quantity column}
  orders: {metric: orders, words: [orders, order value, AOV, basket size], needs: an order or invoice number}
  customers:
    metric: customers
    words: [customer, customers, client, clients]
    unless: [name, account, retailer, reseller, company, party]
    needs: a customer name or id
  discounts: {metric: discount_pct, words: [discount, discounts, discounted, discounting], needs: a discount column}
  freight: {metric: freight, words: [freight, shipping cost, shipping costs], needs: a freight column}
  tax: {metric: tax, words: [tax, taxes, VAT], needs: a tax column}
  salespeople:
    words: [salesperson, salespeople, sales rep, sales reps]
    unless: [person, team, owner, agent, employee, manager, staff, rep, seller, cashier]
    needs: a salesperson column
  products:
    {words: [product, products], unless: [name, description, item, model, sku, category, type, plan], needs: a product column}
  regions:
    {words: [region, regions, territory, territories], unless: [area, zone, district, market], needs: a region column}
  sales channels: {words: [channel, channels], unless: [method, source, platform, type], needs: a channel column}
  returns or refunds:
    words: [returns, return rate, returned, refund, refunds, refunded, refund rate, sent back]
    needs: a record of each returned order line
  competitors or their prices:
    words: [competitor, competitors, competition, rival, rivals, market share]
    needs: a price list with product, competitor and price
  customer satisfaction:
    words: [satisfaction, satisfied, NPS, net promoter score, CSAT, complaints, rating, ratings, reviews]
    needs: survey scores or reviews
  marketing spend:
    words: [marketing, advertising, ad spend, ROAS, acquisition cost, CAC]
    needs: spend by campaign and date
  web traffic:
    words: [traffic, website visits, visitors, page views, conversion rate, bounce rate, clicks]
    needs: visits by day from web analytics
  budgets or targets:
    words: [budget, budgets, target, targets, quota, quotas]
    needs: a table of targets with period, member and amount
  operating expenses or net profit:
    words: [operating expenses, opex, overheads, net profit, net income, operating profit, EBITDA, salaries, payroll]
    needs: operating expenses from the general ledger
  stock levels: {words: [inventory, stock level, stock levels, in stock], needs: stock counts by product and date}
  weather: {words: [weather, rain, rainfall, snow], needs: weather by place and day}
  staff morale: {words: [morale, employee engagement, staff turnover, attrition], needs: staff surveys or personnel records}
