title: Movements of recurring revenue
row: a change in a customer's MRR
terms:
  change:
    - {number: "(net |activity )?mrr (movement|change|delta|impact)( .*)? | (change in|delta) mrr"}
    - {number: "mrr( amount)?", check: "min({it}) < 0"}
    - {title: mrr, number: "amount | change | movement", given: lost}
  type: {label: "(mrr |activity |event )?(movement|type|event|activity|change)( type)?"}
  new: {of: type, members: "new.*"}
  grown: {of: type, members: "expansion.* | upgrade.* | upsell.*"}
  shrunk: {of: type, members: "contraction.* | downgrade.*"}
  lost: {of: type, members: "churn.* | cancel.*"}
  back: {of: type, members: "reactivat.*"}
  signed: [{sql: "{change}", check: "min({change}) < 0"}, "CASE WHEN {lost} OR {shrunk|FALSE} THEN -{change} ELSE {change} END"]
  never: {sql: "CAST(NULL AS date)", keep: Stands until}
  held: {number: "(ending |closing |total )?mrr", check: "min({it}) >= 0"}
  is_snapshot: [{regular: customer, given: held}, {given: held, unless: customer}]
needs: [signed, date]
unless: is_snapshot
facts:
  movements: {label: changes in MRR}
metrics:
  mrr:
    {label: MRR, sum: "{signed}", until: never, unit: money, synonyms: [monthly recurring revenue, recurring revenue],
     description: "MRR is the sum of every change up to the period's end, so it lacks any from before the file starts."}
  arr: {label: ARR, sum: "12 * {signed}", until: never, unit: money, synonyms: [annual recurring revenue], description: ARR is twelve times MRR.}
  net_new_mrr: {label: net new MRR, sum: "{signed}", unit: money, synonyms: [MRR movement, net MRR movement]}
  new_mrr: {label: new MRR, sum: "CASE WHEN {new} THEN {signed} END", unit: money, synonyms: [new business MRR]}
  expansion_mrr: {label: expansion MRR, sum: "CASE WHEN {grown} THEN {signed} END", unit: money}
  reactivation_mrr: {label: reactivation MRR, sum: "CASE WHEN {back} THEN {signed} END", unit: money}
  contraction_mrr: {label: contraction MRR, sum: "CASE WHEN {shrunk} THEN -{signed} END", unit: money, good: down}
  churned_mrr: {label: churned MRR, sum: "CASE WHEN {lost} THEN -{signed} END", unit: money, good: down, synonyms: [lost MRR, MRR churn, churn MRR]}
  new_customers: {distinct: "CASE WHEN {new} THEN {customer} END", unit: count}
  churned_customers: {distinct: "CASE WHEN {lost} THEN {customer} END", unit: count, good: down, synonyms: [customers churned]}
kpis: [mrr, net_new_mrr, new_mrr, expansion_mrr, churned_mrr]
replaces: "(activity )?(mrr|arr)( movement)?"
