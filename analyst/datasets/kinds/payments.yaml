title: Payments
row: a payment, a refund, a fee or a payout
sells: true
sorts_rows: true
terms:
  credited: {number: "gross credit( gc)?"}
  debited: {number: "gross debit( gc)?"}
  amount:
    - {number: ["converted amount", "gross( amount)?", "(transaction |payment |charge |total )?amount", total]}
    - "coalesce({credited}, -{debited}, -{debit|0}, 0)"  # a payout has no gross
  fee: {number: "(total |processing |transaction |stripe |paypal |merchant |processor )?fees?( amount| taxes)? | commission nc"}
  refunded: {number: ["converted amount refunded", "amount refunded | refunded amount | refund amount"]}
  type: {label: ["reporting category", "(transaction |event |balance transaction )?type", "kind | category | activity", "description"], members: '.*\b(payment|charge|sale|checkout|refund|payout)(s|ed)?\b.*'}
  entry: {of: type, check: "count(DISTINCT {it}) <= 40"}
  refund: {of: entry, members: '(?!.*\b(fee|failure)).*(refund|return).*'}
  dispute: {of: entry, members: '(?!.*\b(fee|hold)).*(dispute|chargeback|payment reversal).*'}
  payout: {of: entry, members: '(?!.*(refund|return|fee)).*(payout|withdraw|transfer).* | deposit | settlement'}
  charged: {of: entry, members: '.*fees?(\W.*)? | marketing | subscription bill.*'}
  moved: {of: entry, members: '.*(hold|reserve|release|conversion|top.?up|deposit|funding|authori[sz]ation|adjustment|advance|financing|loan|\btax|shipping label).*'}
  debit: {number: "debit( amount)? | net debit( nc)?"}
  # A type that we do not know is no sale if it never bears a fee, where payments do.
  paying: {of: entry, members: '.*(payment|charge|sale|checkout|capture|order|invoice|donation|settled).*'}
  free_types:
    value: "nullif(list(DISTINCT {entry}) FILTER (NOT {paying} AND {entry} NOT IN (SELECT {entry} FROM {rows} WHERE {fee} <> 0 AND {entry} IS NOT NULL)), [])"
    check: "avg((coalesce({fee}, 0) <> 0)::int) FILTER ({paying}) > 0.5"
  is_free: "coalesce({entry} IN {free_types}, FALSE)"
  is_paid_out: [{sql: "{payout} AND {debit} > 0", check: "bool_or({payout} AND {debit} > 0)"}, {sql: "{payout} AND ({amount} <= 0 OR {amount} IS NULL)", check: "bool_or({payout} AND {amount} < 0)"}, {of: entry, members: "payouts? | .*withdraw.*"}, {of: entry, members: settlement, given: paying}]
  unsettled: {label: &status "(payment |transaction |charge )?(status|state)", members: "failed | declined | denied | pending.* | incomplete | requires.* | uncaptured | blocked | expired | processing"}
  is_sale: >-
    {amount} > 0 AND NOT ({refund|FALSE} OR {dispute|FALSE} OR {is_paid_out|FALSE} OR {charged|FALSE} OR {moved|FALSE} OR {unsettled|FALSE} OR {is_free|FALSE})
  sale: {sql: "{is_sale}", keep: Is a sale}
  taken: "CASE WHEN {sale} THEN {amount} ELSE 0 END"
  # A negative row with no type is a refund. One typed as a payment is something that was bought.
  given_back:
    - "CASE WHEN {refund} THEN abs({amount}) ELSE 0 END"
    - "CASE WHEN {sale} THEN abs(coalesce({refunded}, 0)) ELSE 0 END"
    - {label: *status, members: refunded, sql: "CASE WHEN {sale} AND {it} THEN {amount} ELSE 0 END"}
    - {sql: "greatest(-{amount}, 0)", unless: entry, check: "min({amount}) < 0"}
  fee_sign: {value: "if(sum({fee}) < 0, -1, 1)"}
  fees:
    - "{fee_sign} * coalesce({fee}, 0) - CASE WHEN {charged|FALSE} THEN coalesce({amount}, 0) ELSE 0 END"
    - "CASE WHEN {charged} THEN abs({amount}) END"
  disputed: "CASE WHEN {dispute} THEN -{amount} ELSE 0 END"
  is_processed: [{given: [fee, entry]}, {given: [fee, refunded]}, {given: fee, number: "net( amount)?"}, {given: [refunded], label: "captured | card \\w+ | payment \\w+"}, {given: [is_paid_out, refund]}, {given: fee, label: *status, members: succeeded | captured | settled}]
  itemised: [{given: [units, price]}, {number: "(net|gross|product) sales | subtotal"}, {label: "amount (type|description)"}]
needs: [amount, date]
given: is_processed
unless: itemised
yields_to: marketplace
facts:
  payments: {label: transactions}
metrics:
  revenue:
    {label: net revenue, sum: "{taken} - {given_back|0}", unit: money, synonyms: [revenue, net sales, revenue after refunds, sales after refunds, revenue net of refunds], parts: {gross_revenue: 1, returns: -1},
     description: "Net revenue is payments taken less refunds, before fees. Payouts and transfers are no part of it."}
  gross_revenue: {sum: "{taken}", unit: money, synonyms: [gross volume, payment volume, gross payment volume, total payment volume, GPV, TPV, gross payments, gross amount], description: "Gross revenue is payments taken, before refunds and fees."}
  returns: {label: refunds, sum: "{given_back}", unit: money, good: down, synonyms: [refunded, amount refunded, returns]}
  refund_rate: {ratio: [returns, gross_revenue], unit: percent, good: down}
  fees: {sum: "{fees}", unit: money, good: down, synonyms: [processing fees, fee]}
  disputes: {sum: "{disputed}", unit: money, good: down, synonyms: [chargebacks]}
  net_after_fees:
    {sum: "{taken} - {given_back|0} - {disputed|0} - coalesce({fees}, 0)", unit: money, synonyms: [net of fees, revenue after fees, net proceeds, net amount],
     description: "Net after fees is payments less refunds, disputes and fees."}
  payouts: {sum: "CASE WHEN {is_paid_out} THEN abs({amount}) END", unit: money, good: neither, synonyms: [withdrawals, paid out, transfers]}
  orders: {label: payments, sum: "CASE WHEN {sale} THEN 1 ELSE 0 END", unit: count, synonyms: [orders, charges, successful payments], description: "Refunds, fees and payouts are not counted."}
  avg_order_value: {label: average payment, ratio: [gross_revenue, orders], unit: money, synonyms: [average order value]}
kpis: [revenue, gross_revenue, returns, fees, orders]
replaces: "net( amount)? | amount( refunded)? | balance | customer facing amount"
