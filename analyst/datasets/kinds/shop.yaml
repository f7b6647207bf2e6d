title: A shop's sales
row: an order or a line of one, with its discounts and refunds
sells: true
terms:
  gross: {number: "gross (sales|revenue)( amount)? | gross (amount|total|value)"}
  net: {number: "net (sales|revenue)( amount)?"}
  settled: {number: "net( amount| total| value)?"}
  listed: ["{units} * {price}", {number: item cost, sql: "{units} * {it}", check: "abs(sum({revenue}) - sum({units} * {it})) < 0.01"}]
  line_discount: {number: "(line ?item|line|item) discount( amount)?"}
  lines: {sql: "{listed} - coalesce({line_discount|0}, 0)", check: "abs(sum({revenue}) - sum({listed} - coalesce({line_discount|0}, 0))) < 0.01"}
  share: "coalesce({revenue} / nullif(sum({revenue}) OVER (PARTITION BY {order}), 0), 1 / count(*) OVER (PARTITION BY {order}))"
  order_discount: {number: "(order |cart |total |coupon )?discounts?( amount| total| value)? | (coupon|promo|promotion|voucher) (amount|value)", whole_order: true, check: "max(abs({it})) > 1"}
  subtotal: {number: "(order )?subtotal", whole_order: true}
  # A subtotal that is below the lines shows whether the order's discount includes those of its lines.
  taken_off:
    - check: "abs(sum({lines}) + sum(coalesce({line_discount}, 0)) - sum({order_discount}) - sum({subtotal})) < 0.001 * sum({lines})"
      sql: "coalesce(sum({lines}) OVER (PARTITION BY {order}) - max({subtotal}) OVER (PARTITION BY {order}), 0)"
    - {given: lines, sql: "coalesce(max(abs({order_discount})) OVER (PARTITION BY {order}), 0)"}
  shared_discount: {sql: "{taken_off} * {share}", keep: Share of the order's discount}
  money_off: {number: "(\\w+ )?(discounts?|promos?|promotions?|coupons?|vouchers?)( amount| total| value)?", check: "max(abs({it})) > 1"}
  charged: {number: ["(order |grand )?total( amount| price| paid| charged)? | amount (paid|charged)", "(?!(tax|vat)\\b|.*(total (tax|vat)|discount|shipping|refund|item|quantity)).*\\btotal\\b.*"]}
  shipping: ["{freight}", {number: ".*\\b(shipping|delivery|postage|freight|carriage)\\b.*"}]
  taxed: ["{tax}", {number: "(?!.*\\b(ex|inc)\\w* ).*\\b(tax|taxes|vat|gst)\\b.*"}]
  added: "coalesce({shipping|0}, 0) + coalesce({taxed|0}, 0)"
  is_adjusted: ["{money_off}", "{shipping}", {number: &refund "(order |total )?(refunded( amount| total)?|refund (amount|total)|amount refunded|refunds?)"}]
  # The goods before any discount: a gross column, or whichever makes the order's total with shipping and tax.
  # The sum is the evidence, so the headers of its parts may be loose.
  goods:
    - {given: money_off, sql: "{gross}", unless: [net, settled, named]}
    - number: ["(order |items? |merchandise |goods |products? )(subtotal|value|total)( amount)? | subtotal( amount)? | merchandise", ".*"]
      unless: [net, listed]
      check: "avg((abs({it} - abs(coalesce({money_off}, 0)) + {added} - {charged}) < 0.02 AND {it} <> {charged})::int) FILTER ({money_off} <> 0) > 0.9"
    - sql: "{units} * {price}"
      unless: [net, named]
      check: "avg((abs({units} * {price} - abs(coalesce({money_off|0}, 0)) + {added} - {charged}) < 0.02)::int) FILTER ({added} > 0) > 0.9"
      given: is_adjusted
  discounted:
    number: ".*"
    unless: [net, named, listed]
    check: "avg((abs({it} + {added} - {charged}) < 0.02)::int) FILTER ({added} > 0) > 0.9"
  sold: ["{goods} - abs(coalesce({money_off}, 0))", "{goods}", "{discounted}", "{revenue} - {shared_discount}", "{revenue}"]
  order_refund: {number: *refund, whole_order: true}
  row_refund: [{number: *refund, unless: [order_refund, net]}, {number: returns, given: goods}]
  shared_refund: {sql: "coalesce(max(abs({order_refund})) OVER (PARTITION BY {order}), 0) * {share}", keep: Share of the order's refund, unless: net}
  refund: ["{shared_refund}", "abs(coalesce({row_refund}, 0))"]
  refund_row: {of: entry, members: "refunds? | returns?"}
  returned: {number: "returns | refunds"}
  named: [{number: revenue | sales}, {number: total (revenue|sales), unless: gross}]
  kept: "{sold} - least({refund}, greatest({sold}, 0))"
  fee: {number: "(total |processing |transaction |platform |selling |card processing |payment |processor )?fees?"}
  fee_sign: {value: "if(sum({fee}) < 0, -1, 1)"}
  before:
    - "{goods}"
    - {given: shared_discount, sql: "{listed}"}
    - {number: "line ?item price", sql: "{listed}"}
    - "{gross}"
    - {given: discount, sql: "{listed}", check: "sum({listed}) > sum({revenue}) AND avg((abs({listed}) > abs({revenue}) - 0.02)::int) > 0.98"}
  is_shop: [{given: [gross, net]}, "{goods}", {given: [discounted, is_adjusted]}, "{order_discount}", "{refund}", {number: "line ?item price"}]
needs: [revenue, date]
given: is_shop
yields_to: [payments, marketplace]
facts:
  sales: {label: rows}
metrics:
  revenue:
    - {label: net sales, sum: "{net}", unit: money, synonyms: &net [revenue, net revenue, revenue after refunds, sales after refunds]}
    - {sum: "{named}", unit: money, description: Revenue is before refunds., given: refund}
    - {label: net sales, sum: "{kept}", unit: money, synonyms: *net, description: "Net sales are after discounts and refunds. No order's refund takes it below nothing."}
    - {label: net sales, sum: "{sold}", unit: money, synonyms: *net, description: Net sales are after discounts.}
  net_revenue: {sum: "{named} - {refund}", unit: money, synonyms: [net sales], description: Net revenue is revenue less refunds.}
  sales_before_refunds: {sum: "{sold}", given: refund, unit: money, synonyms: [revenue before refunds, sales after discounts]}
  gross_revenue:
    - {label: gross sales, sum: "{before}", unit: money, description: Gross sales are before discounts and refunds.}
    - {label: gross sales, sum: "{sold}", unit: money, given: refund, unless: discount, description: Gross sales are before discounts and refunds.}
  discount: {label: discounts, sum: "{before} - {sold}", unit: money, good: down, unless: gross}
  returns:
    - &refunds {label: refunds, sum: "{refund}", unit: money, good: down, synonyms: [refunded, amount refunded, returns]}
    - {<<: *refunds, sum: "abs({returned})"}
    - {<<: *refunds, sum: "CASE WHEN {refund_row} THEN abs({sold}) END"}
  freight: {label: shipping, sum: "{shipping}", given: goods, unless: freight, unit: money, good: neither}
  fees: {sum: "{fee_sign} * {fee}", unit: money, good: down, synonyms: [processing fees]}
replaces: "(order )?subtotal | discount amount"
