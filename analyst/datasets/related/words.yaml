# The words in the names of tables and keys. Each pattern is a regular expression over whole words, in the singular.
# Spaces around a | are only for reading.

# Says nothing of what a table holds.
fillers: >-
  raw | res | stg | src | dim | dimension | fact | fct | tbl | tb | dbo | main | public | dataset | data | export | table | list | master |
  sheet | lookup | chart | of | all | copy | final | header | head | hdr | entity | [a-z] | \d+ | q[1-4] | h[12] | fy\d* | jan(uary)? | feb(ruary)? |
  mar(ch)? | apr(il)? | may | june? | july? | aug(ust)? | sep(t|tember)? | oct(ober)? | nov(ember)? | dec(ember)?
irregular: {people: person, children: child, kunden: kunde, bestellungen: bestellung, rechnungen: rechnung, auftrage: auftrag,
            positionen: position, produkte: produkt, kategorien: kategorie, zahlungen: zahlung, lieferanten: lieferant}

# Ends the header of a key. The first kind may also be run into the word before it.
key_endings: id | key | code | nummer | nr
key_words: no | num | number | ref | reference | fk | pk | sk | uuid | guid | cd | via | default | cod | codigo
name_words: name | full name | title | nom | nombre | nome | naam | bezeichnung
# The column that names a table's rows, best first, once the table's own name is taken off its header.
names: [name | nom | nombre | nome | naam | firma, (full|company|business|display|trading|english) name, title | bezeichnung | label | libelle | designation | raison sociale | razon social,
        ^$, (short )?(description|desc), (iso )?code]
first_name: (contact )?(first|given|fore) ?name | vorname | prenom
last_name: (contact )?(last|family|sur) ?name | nachname
# Headers that mean something else in each table.
vague: (name|title|type|kind|status|state of .*|date|description|label|class|group|code|id|number|active|is active|method|reason|source|created|created at)
# Numbers that point to another row, or mark one.
not_figures: reports to | manager | parent | (is )?active | enabled | deleted | discontinued | sort( order)? | position | sequence | version
vague_amounts: (amount|total|value|sum|total amount)( column)?
# In a list of products, the cost of one.
unit_costs: (food|ingredient|purchase|landed|wholesale|supplier|production|manufacturing) cost
# Never copied beside the facts.
private: .*\b(password|passwd|hash|salt|token|secret|photo|picture|image|notes?|comments?|phone|fax|mobile|street|url|homepage|ssn|iban|rowguid)\b.* | address( line)? ?\d?
# Dates that tell when a record was touched or is valid, and not when something happened.
record_dates: .*\b(hired?|released?|launch\w*|limit|valid|effective|loaded|synced|update|changed|write)\b.*

# What a table's rows are, by the last words of its name. Two words of one subject may name the same table.
subjects:
  line: >-
    .*\b(line|detail|position|row|ligne|linea|detalle|dtl) | \w+position | line ?item |
    .*(order|invoice|sale|receipt|transaction|cart|basket|bill|quote|ticket|opportunity|purchase|return|refund|shipment) ?(item|product|line|detail)
  customer: customer | client | cust | user | buyer | member | account | partner | company | guest | patient | kunde | cliente | klant
  product: product | prod | item | sku | article | part | material | variant | service | stock | catalog(ue)? | menu | dish | artikel | produkt | produit | producto
  employee: employee | emp | staff | rep | sales ?(person|man|rep) | person | agent | owner | seller | cashier | mitarbeiter | vendedor
  supplier: supplier | vendor | manufacturer | lieferant | fournisseur | proveedor
  shipper: shipper | carrier | courier | ship
  store: store | shop | branch | location | outlet | site | warehouse | office | filiale | tienda
  calendar: date | calendar | time | day | period
  sale: order | invoice | sale | transaction | txn | receipt | booking | reservation | billing | bestellung | auftrag | rechnung | commande | facture | pedido | factura | venta
  payment: payment | charge | collection | zahlung | paiement | pago
  deal: opportunity | deal | quote | contract | subscription | ticket | job
# Keys that say what part someone played, and not which table holds them. A table of users may hold either kind.
parts:
  employee: '(?!created|updated|modified|changed)\w+ by | assigned to | assignee | owner | approver | technician | driver | manager | supervisor | reports? to'
  customer: (bill|invoice|sold|ship|deliver)\w* to | requester | payer | sender | recipient
# Of several such keys to one table, the one that "customer" or "salesperson" means.
principals: (bill|invoice|sold)\w* to | payer | sold by
# Keys from a row of a list to the one above it in the same list.
superiors: {manager: '(line )?manager | mgr | supervisor | boss | reports? to', parent: 'parent( .*)? | .* parent'}
# The subjects that things are done to or by, and so are never facts.
members: [customer, product, employee, supplier, shipper, store]
# Those whose details, such as a city, are never taken for the sale's.
sidelines: [employee, supplier, shipper]
# But for these details of an employee, by which the business is run.
patches: (sales )?(region|territory|area|team|department|division|office)
# In a table's name, a word that shows that its amounts are not revenue.
not_sales: >-
  purchase | purchasing | po | vendor | supplier | expense | cost | refund | return | credit (?:note|memo) | payout | payroll | salary | stock |
  inventory | shipment | quote | cart | budget | target | forecast | plan | quota | einkauf | achat | compra
refunds: (sale |customer )?(refund|return|credit (note|memo))
# A table that repeats what others hold.
digests: summary | pivot | overview | dashboard | total

# In a fact other than the sales, these metrics take its name: a label, then synonyms.
renamed_metrics:
  revenue: ["{noun} amount", "{nouns}", "{noun} value", "{noun} total"]
  orders: ["{nouns}", "number of {nouns}"]
  rows: ["{nouns}", "number of {nouns}"]
  units: ["{noun} units", "{noun} quantity"]
  avg_order_value: ["average {noun}"]
  avg_price: ["average {noun} price"]
  customers: ["customers with {nouns}"]
count_of_money: ["number of {nouns}", "{noun} count"]
# Other words for revenue, by the table that it comes from.
revenue_words: {billing: [billed], invoice: [invoiced, invoice amount, billed], payment: [payments, payment amount, collected]}
of_sales_alone: [cost, margin, margin_pct, gross_revenue, discount_pct, new_customers, repeat_customers, units_per_order, returns,
                 returned_orders]
