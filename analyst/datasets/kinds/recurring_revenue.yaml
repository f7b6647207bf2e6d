title: Recurring revenue
row: the MRR of a customer or a segment at one date
terms:
  mrr:
    - {number: ["(ending|closing|end( of (month|period))?|eop) mrr | mrr (end|eop|at end)( of (month|period))?", "(total |current |net |customer )?mrr( amount| value)? | monthly recurring (revenue|charges?|fees?|amount)"]}
    - {number: "(ending |closing |total |current )?arr( amount| value)? | annual recurring revenue", sql: "{it} / 12"}
    - {number: monthly revenue, given: as_of}
    - {title: mrr | recurring, number: value | amount}
    - {title: arr, number: value | amount, sql: "{it} / 12"}
  as_of: {date: "(snapshot|as of|as at)( date| month)?"}
  who: ["{customer}", {label: ["(account|company|org|organi[sz]ation|workspace|logo|subscriber|subscription|tenant)( id| name)?", "name"]}]
  things: ["{who}", {label: "plan | segment | product | region | tier"}]
  is_monthly: {regular: who}
  is_log: [{number: "mrr (movement|change|delta)( .*)? | (change in|delta) mrr", unless: is_monthly}, {sql: "{mrr}", check: "min({mrr}) < 0"}]
  new: {number: "new( business| customer| logo)?( mrr)? | mrr new"}
  expansion: {number: "(expansion|upgrades?|upsell)( mrr)?"}
  contraction: {number: "(contraction|downgrades?)( mrr)?"}
  churn: {number: "(churn|churned|lost|cancell?ed)( mrr)? | mrr churn"}
  reactivation: {number: "reactivations?( mrr)?"}
  customer_count: {number: "(total |active |paying |ending )?(customers|subscribers) | (customer|subscriber) count"}
  plan: {label: "(subscription )?(plan|tier|package)( name| tier| type)?"}
needs: [mrr, date]
unless: is_log
yields_to: subscriptions
facts:
  snapshots: {label: snapshots}
  movements:
    label: changes in MRR
    select: >-
      WITH days AS (SELECT day, lead(day) OVER (ORDER BY day) AS next FROM (SELECT DISTINCT {date} AS day FROM {rows} WHERE {is_monthly} AND {date} IS NOT NULL)),
      held AS (SELECT {who} AS who, {date} AS day, sum({mrr}) AS mrr, arg_max(whole_row, {mrr}) AS line FROM {rows} AS whole_row GROUP BY 1, 2),
      carried AS (SELECT who, next AS day, mrr, line FROM held JOIN days USING (day) WHERE next IS NOT NULL),
      changes AS (
        SELECT day, coalesce(carried.mrr, 0) AS earlier_mrr, coalesce(held.mrr, 0) AS later_mrr,
          CASE WHEN held.mrr > 0 OR carried.line IS NULL THEN held.line ELSE carried.line END AS line
        FROM held FULL JOIN carried USING (who, day) WHERE day > (SELECT min(day) FROM days))
      SELECT * REPLACE (day_of_change AS {date}) FROM (SELECT unnest(line), day AS day_of_change, earlier_mrr, later_mrr FROM changes)
metrics:
  mrr:
    {label: MRR, sum: "{mrr}", level: things, unit: money, synonyms: [monthly recurring revenue, recurring revenue],
     description: "MRR is as it stood at the period's last date, and is never added up over time."}
  arr: {label: ARR, sum: "12 * {mrr}", level: things, unit: money, synonyms: [annual recurring revenue], description: ARR is twelve times MRR.}
  customers:
    - {distinct: "CASE WHEN {mrr} > 0 THEN {who} END", level: things, unit: count, synonyms: &paying [active customers, paying customers, subscribers], description: Customers are those with MRR at the period's last date.}
    - {sum: "{customer_count}", level: things, unit: count, synonyms: *paying}
  avg_mrr: {label: MRR per customer, ratio: [mrr, customers], unit: money, synonyms: [ARPA, ARPU, average MRR]}
  new_mrr:
    - &new {label: new MRR, sum: "{new}", unit: money, synonyms: [new business MRR]}
    - {<<: *new, fact: movements, sum: "CASE WHEN earlier_mrr = 0 THEN later_mrr ELSE 0 END", description: "New MRR is that of customers who had none at the date before. The first date has none."}
  expansion_mrr:
    - &expansion {label: expansion MRR, sum: "{expansion}", unit: money, synonyms: [expansion, upgrades]}
    - {<<: *expansion, fact: movements, sum: "CASE WHEN earlier_mrr > 0 THEN greatest(later_mrr - earlier_mrr, 0) ELSE 0 END", description: Expansion is the rise in the MRR of customers who stayed.}
  contraction_mrr:
    - &contraction {label: contraction MRR, sum: "abs({contraction})", unit: money, good: down, synonyms: [contraction, downgrades]}
    - {<<: *contraction, fact: movements, sum: "CASE WHEN later_mrr > 0 THEN greatest(earlier_mrr - later_mrr, 0) ELSE 0 END", description: Contraction is the fall in the MRR of customers who stayed.}
  churned_mrr:
    - &churned {label: churned MRR, sum: "abs({churn})", unit: money, good: down, synonyms: [churn, lost MRR, MRR churn, churn MRR]}
    - {<<: *churned, fact: movements, sum: "CASE WHEN later_mrr = 0 THEN earlier_mrr ELSE 0 END", description: Churn counts at the first date on which a customer has no MRR.}
  net_new_mrr:
    - &net {label: net new MRR, sum: "{new} + {expansion|0} + {reactivation|0} - abs({contraction|0}) - abs({churn})", unit: money}
    - {<<: *net, fact: movements, sum: later_mrr - earlier_mrr}
  new_customers: {fact: movements, sum: "CASE WHEN earlier_mrr = 0 AND later_mrr > 0 THEN 1 ELSE 0 END", unit: count}
  churned_customers:
    {fact: movements, sum: "CASE WHEN earlier_mrr > 0 AND later_mrr = 0 THEN 1 ELSE 0 END", unit: count, good: down,
     synonyms: [customers churned, lost customers, customers lost], description: A customer churns at the first date on which they have no MRR.}
  customers_at_risk: {fact: movements, sum: "CASE WHEN earlier_mrr > 0 THEN 1 ELSE 0 END", hidden: true}
  churn_rate: {ratio: [churned_customers, customers_at_risk], unit: percent, good: down, description: "Churn rate is for each step from one date to the next, as a share of the customers at its start."}
kpis: [mrr, customers, new_mrr, expansion_mrr, churned_mrr]
splits: {plan: plan}
replaces: "(ending |closing |total |current )?arr( amount| value)? | (opening|starting|beginning|start|previous|prior) mrr | net (new )?mrr( movement| change)?"
others_like: mrr
