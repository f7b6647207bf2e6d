title: A shop's sales
row: an order or a line of one, with its discounts and refunds
sells: true
terms:
  gross: {number: "gross (sales|revenue)( amount)?"}
  net: {number: "net (sales|revenue)( amount)?"}
  listed: ["{units} * {price}", {number: item cost, sql: "{units} * {it}", check: "abs(sum({revenue}) - sum({units} * {it})) < 0.01"}]
  line_discount: {number: "(line ?item|line|item) discount( amount)?"}
  lines: {sql: "{listed} - coalesce({line_discount|0}, 0)", check: "abs(sum({revenue}) - sum({listed} - coalesce({line_discount|0}, 0))) < 0.01"}
  share: "coalesce({revenue} / nullif(sum({revenue}) OVER (PARTITION BY {order}), 0), 1 / count(*) OVER (PARTITION BY {order}))"
  order_discount: {number: "(order |cart |total |coupon )?discounts?( amount| total| value)? | coupon (amount|value)", whole_order: true, check: "max(abs({it})) > 1"}
  subtotal: {number: "(order )?subtotal", whole_order: true}
  # A subtotal that is below the lines shows whether the order's discount includes those of its lines.
  taken_off:
    - check: "abs(sum({lines}) + sum(coalesce({line_discount}, 0)) - sum({order_discount}) - sum({subtotal})) < 0.001 * sum({lines})"
      sql: "coalesce(sum({lines}) OVER (PARTITION BY {order}) - max({subtotal}) OVER (PARTITION BY {order}), 0)"
    - {given: lines, sql: "coalesce(max(abs({order_discount})) OVER (PARTITION BY {order}), 0)"}
  shared_discount: {sql: "{taken_off} * {share}", keep: Share of the order's discount}
  row_discount: {number: "(total )?discounts?( amount| total| value)?", given: gross, unless: net, check: "abs(sum({revenue}) - sum({gross})) < 0.01 AND max(abs({it})) > 1"}
  # An order's total may be its goods less a discount, with shipping and tax on top.
  money_off: {number: "(order |cart |total )?discounts?( amount| total| value)?"}
  charged: {number: "(order |grand )?total( amount| price)?"}
  goods:
    number: (order |items? )?(subtotal|value)( amount)? | items? total
    unless: [net, listed]
    check: >-
      bool_or({money_off} <> 0) AND
      avg((abs({it} - abs(coalesce({money_off}, 0)) + coalesce({freight|0}, 0) + coalesce({tax|0}, 0) - {charged}) < 0.02)::int) > 0.95
  sold: ["{goods} - abs(coalesce({money_off}, 0))", "{revenue} - {shared_discount}", "{revenue} - abs(coalesce({row_discount}, 0))", "{revenue}"]
  order_refund: {number: &refund "(order |total )?(refunded( amount| total)?|refund (amount|total)|amount refunded|refunds?)", whole_order: true}
  row_refund: {number: *refund, unless: [order_refund, net]}
  shared_refund: {sql: "coalesce(max(abs({order_refund})) OVER (PARTITION BY {order}), 0) * {share}", keep: Share of the order's refund, unless: net}
  refund: ["{shared_refund}", "abs(coalesce({row_refund}, 0))"]
  refund_row: {of: entry, members: "refunds? | returns?"}
  returned: {number: "returns | refunds"}
  named: {number: "(total )?(revenue|sales)"}
  kept: "{sold} - least({refund}, greatest({sold}, 0))"
  fee: {number: "(total |processing |transaction |platform |selling |card processing )?fees?"}
  fee_sign: {value: "if(sum({fee}) < 0, -1, 1)"}
  before:
    - "{goods}"
    - {given: shared_discount, sql: "{listed}"}
    - {number: "line ?item price", sql: "{listed}"}
    - "{gross}"
    - {given: discount, sql: "{listed}", check: "sum({listed}) > sum({revenue})"}
  is_shop: [{given: [gross, net]}, "{goods}", "{row_discount}", "{order_discount}", "{refund}", {number: "line ?item price"}]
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
  fees: {sum: "{fee_sign} * {fee}", unit: money, good: down, synonyms: [processing fees]}
replaces: "(order )?subtotal | discount amount"
