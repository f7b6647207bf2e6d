title: A marketplace's settlements
row: a part of an order, a refund, a fee or a payout
sells: true
sorts_rows: true
terms:
  type: {label: "(transaction )?type"}
  ordered: {of: type, members: "order( payment)? | shipment"}
  refund: {of: type, members: "refund.* | chargeback.* | a-to-z.*"}
  transfer: {of: type, members: "transfer.* | payout.*"}
  service: {of: type, members: ".*fee.* | .*advertising.*"}
  part: {label: ["amount description", "price type"]}
  group: {label: amount type}
  principal: {of: part, members: principal}
  figure: {number: ["price amount", "amount"]}
  goods: [{number: "product sales | total product charges | item subtotal"}, "CASE WHEN {principal} AND NOT {promotion|FALSE} THEN {figure} END"]
  promotion: {of: group, members: "promotion.*"}
  rebates: [{number: "(total )?promotional rebates | promotion amount"}, "CASE WHEN {promotion} THEN {figure} END"]
  fee_row: {of: group, members: ".*fees?.* | .*advertising.*"}
  fee_columns: {number: "(selling|fba|amazon|other transaction|marketplace|referral) fees | (item related|order|shipment|other) fee amount | final value fee.*", every: true}
  total: {number: [total, net amount]}
  charges:
    - "-{fee_columns} - CASE WHEN {service|FALSE} THEN coalesce({other|0}, 0) ELSE 0 END"
    - "CASE WHEN {fee_row} OR {service|FALSE} THEN -{figure} END"
  other: {number: "other( amount)?"}
  deposit: {number: total amount}
  paid_out: ["CASE WHEN {transfer} THEN -{total} END", "{deposit}"]
  proceeds: ["CASE WHEN NOT {transfer|FALSE} THEN {total} END", {number: amount}]
  sold: "CASE WHEN {ordered} THEN {goods} END"
  given_back: "CASE WHEN {refund} THEN -{goods} END"
  quantity: {number: "quantity( purchased)?"}
needs: [sold, date]
facts:
  settlements: {label: transactions}
metrics:
  revenue:
    {label: net sales, sum: "CASE WHEN {ordered} OR {refund|FALSE} THEN coalesce({goods}, 0) + coalesce({rebates|0}, 0) END", unit: money, synonyms: [revenue, net revenue],
     description: "Net sales are product sales less promotions and refunds, before fees, shipping and tax. Payouts are no part of them."}
  gross_revenue: {label: gross sales, sum: "{sold}", unit: money, synonyms: [product sales], description: "Gross sales are the products ordered, before promotions, refunds and fees."}
  discount: {label: promotions, sum: "-{rebates}", unit: money, good: down, synonyms: [discounts, promotional rebates]}
  returns: {label: refunds, sum: "{given_back}", unit: money, good: down, synonyms: [refunded, returns]}
  refund_rate: {ratio: [returns, gross_revenue], unit: percent, good: down}
  fees: {sum: "{charges}", unit: money, good: down, synonyms: [marketplace fees]}
  net_after_fees: {sum: "{proceeds}", unit: money, synonyms: [net proceeds, net of fees], description: Net after fees is everything credited less everything charged.}
  payouts: {sum: "{paid_out}", unit: money, good: neither, synonyms: [transfers, paid out, deposits]}
  units: {sum: "CASE WHEN {ordered} AND {goods} <> 0 THEN {quantity} END", unit: count}
  orders: {distinct: "CASE WHEN {ordered} THEN {order} END", unit: count}
kpis: [revenue, gross_revenue, returns, fees, orders]
replaces: "total( amount)? | amount"
