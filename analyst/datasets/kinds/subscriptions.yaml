title: Subscriptions
row: a subscription, which runs from its start to its end
terms:
  id: {label: "(subscriptions?|membership|contract|sub)( id| no| number| ref| uuid)"}
  start:
    date:
      - (subscriptions? |membership |contract |service )?(start|started|activated|activation|begin|inception|commencement)( date| at| on)? | date started
      - (subscriber|member|customer) since | (subscribed|joined|join|sign ?up|signed up)( date| at| on)? | date joined
  begun: ["{start}", {date: "(subscriptions? )?created( at| on| date)?", given: is_named}, {date: "(valid |active |effective |date )?from( date)? | move in( date)? | lease start( date)?", given: last}]
  finished: {date: "(subscriptions? |membership |contract |service )?(end|ended|expires|expiry|expiration|termination|terminated|deactivated)( date| at| on)? | date ended | (valid |active |effective |date )?(to|until)( date)? | move out( date)? | lease end( date)?"}
  cancelled: {date: "(subscriptions? )?(cancell?ed|cancel|cancell?ation|churn|churned|left|leave|leaving|lapsed?)( date| at| on)? | date (cancell?ed|churned|left)"}
  last:
    - {sql: "least({finished}, {cancelled})", check: "count({finished}) = count(*)"}  # each has a term, which may be cut short
    - "coalesce({finished}, {cancelled})"
    - "{finished}"
    - "{cancelled}"
  running: {label: &status "(subscriptions? |membership |contract |customer )?(status|state)", members: "active.* | live | current | past.?due | non.?renewing | unpaid"}
  stopped: {label: *status, members: "cancell?ed.* | churned | expired | ended | terminated | inactive | lapsed | paused | suspended | frozen | on hold"}
  unbegun: {label: *status, members: "trial.* | in.trial | incomplete.* | future | pending | lead | draft"}
  end:
    - {sql: "{last}", check: "bool_and(NOT {running|FALSE} OR {last} IS NULL)", keep: Ended on}
    - {sql: "CASE WHEN NOT {running} THEN {last} END", keep: Ended on}
    - {sql: "CAST(NULL AS date)", keep: Ended on}
  counts: {sql: "NOT ({unbegun|FALSE} OR ({stopped|FALSE} AND {end} IS NULL))", check: "NOT bool_and(NOT ({unbegun|FALSE} OR ({stopped|FALSE} AND {end} IS NULL)))"}
  # Ends long after the last start are terms that are yet to run out.
  today:
    - {value: "max({end})", check: "max({end}) <= max({begun}) + INTERVAL 62 DAY OR bool_and({stopped|FALSE} OR {end} IS NULL)"}
    - {value: "max({begun})"}
  interval:
    - {label: "(billing |plan |payment |subscriptions? billing )?(interval|frequency|cycle|period|term|cadence)( unit| type)? | billed | billing"}
    - {of: plan, check: "bool_and(regexp_matches({it}::text, '(?i)\\b(monthly|quarterly|annual|yearly)\\b'))"}
  yearly: {of: interval, members: "year(ly|s)? | annual(ly)? | 1 year | 12 months? | (?!semi|bi|half)(.*\\W)?(annual|yearly)(\\W.*)?"}
  half_yearly: {of: interval, members: "(semi|bi).?annual(ly)? | half.?year(ly)? | 6 months?"}
  quarterly: {of: interval, members: "quarter(ly)? | 3 months? | (.*\\W)?quarterly(\\W.*)?"}
  monthly: {of: interval, members: "month(ly|s)? | 1 month | (?!bi|semi)(.*\\W)?monthly(\\W.*)?"}
  weekly: {of: interval, members: "week(ly|s)? | 1 week"}
  is_timed: ["{monthly}", "{yearly}", "{quarterly}"]
  every: {number: "(billing |plan )?interval (count|length) | (subscriptions? )?billing period", sql: "{it}"}
  months:
    given: is_timed
    sql: >-
      CASE WHEN {yearly|FALSE} THEN 12 WHEN {half_yearly|FALSE} THEN 6 WHEN {quarterly|FALSE} THEN 3
      WHEN {monthly|FALSE} THEN 1 WHEN {weekly|FALSE} THEN 12 / 52 END * {every|1}
  quantity: {number: "(subscriptions? )?(plan )?(quantity|qty)", sql: "{it}"}
  seats: ["{quantity}", {number: "seats | licen[cs]es | users", sql: "{it}"}]
  charge:
    - {number: "(subscriptions? )?(plan )?(unit (amount|price)|price per (seat|user|licen[cs]e)|seat price)", sql: "{it} * {seats|1}"}
    - {number: "(billing|recurring|subscription|total) (amount|price|fee|total)"}
    - {number: "(plan |membership )?(amount|price|fee)", sql: "{it} * {quantity|1}"}
  stated:
    - {number: "(subscriptions? |current |total |net )?mrr( amount| value)? | monthly recurring revenue"}
    - {number: "monthly (amount|charges?|rate|value|revenue|dues|subscription|payment|premium|rent|retainer|cost|recurring \\w+) | (amount|rent|rate) (per month|month|monthly)"}
    - {number: "monthly (price|fee) | (price|fee) (per month|month|monthly|mo)", sql: "{it} * {quantity|1}"}
    - {number: "monthly (price|fee) per (seat|user|licen[cs]e) | price per (seat|user) per month", sql: "{it} * {seats}"}
    - {number: "(current |total )?(arr|acv)( amount| value)? | annual (recurring revenue|contract value|fee|price|value)", sql: "{it} / 12"}
  mrr: ["{stated}", "{charge} / {months}"]
  is_named: ["{id}", {title: subscriptions? | subscribers | memberships? | subs}]
  is_recurring: ["{stated}", {given: [is_named, last]}, {given: [is_named, running]}, {given: [months, last]}]
  snapshot: {date: "month | period | (snapshot|report|reporting|as of|as at|invoice|payment|order|transaction)( date| month)?"}
  who: ["{customer}", {label: "(account|company|subscriber|member)( id| name| code)?"}]
  plan: {label: "(subscriptions? |rate |price )?(plan|tier|package|membership)( name| tier| type| id| code)?"}
  reason: {label: "(cancel\\w*|churn) reason"}
needs: [begun, end]
given: is_recurring
unless: snapshot
facts:
  subscriptions: {label: subscriptions, date: begun}
  cancellations: {label: cancellations, date: end, where: "CAST({end} AS date) <= {today} AND NOT {unbegun|FALSE}"}
metrics:
  mrr:
    - &mrr {label: MRR, sum: "CASE WHEN {counts} THEN {mrr} END", until: end, unit: money, synonyms: [monthly recurring revenue, recurring revenue],
       description: MRR is what the subscriptions running at the period's end bring in a month.}
    - {<<: *mrr, sum: "{mrr}"}
  arr: {label: ARR, sum: "CASE WHEN {counts|TRUE} THEN 12 * {mrr} END", until: end, unit: money, synonyms: [annual recurring revenue], description: ARR is twelve times MRR.}
  active_subscriptions:
    {sum: "CASE WHEN {counts|TRUE} THEN 1 ELSE 0 END", until: end, unit: count,
     synonyms: [subscriptions are active, subscriptions were active, subscribers, active subscribers, members, active members, live subscriptions],
     description: "A subscription is active from its start to the day before its end."}
  customers: {label: active customers, distinct: "CASE WHEN {counts|TRUE} THEN {who} END", until: end, unit: count, synonyms: [customers, paying customers]}
  avg_mrr: {label: MRR per subscription, ratio: [mrr, active_subscriptions], unit: money, synonyms: [ARPU, average MRR]}
  new_subscriptions:
    {sum: "CASE WHEN {unbegun|FALSE} THEN 0 ELSE 1 END", unit: count, synonyms: [subscriptions started, starts, signups, sign-ups, new subscribers, new members, members started, members joined, subscribers joined],
     description: New subscriptions count on the day they started.}
  new_mrr: {label: new MRR, sum: "CASE WHEN NOT {unbegun|FALSE} THEN {mrr} END", unit: money, description: New MRR counts on the day that a subscription started.}
  cancellations:
    {fact: cancellations, sum: "1", unit: count, good: down, description: Cancellations count on the day that a subscription ended.,
     synonyms: [churn, cancelled subscriptions, subscriptions cancelled, subscriptions were cancelled, subscriptions ended, churned subscriptions, members left, members cancelled]}
  churned_customers: {fact: cancellations, distinct: "{who}", unit: count, good: down, synonyms: [customers churned], description: These are customers with a subscription that ended.}
  churned_mrr: {fact: cancellations, label: churned MRR, sum: "{mrr}", unit: money, good: down, synonyms: [lost MRR, MRR churn]}
kpis: [mrr, active_subscriptions, new_subscriptions, cancellations]
splits: {plan: plan, cancellation_reason: reason}
replaces: "(current |total )?arr( amount| value)? | (subscriptions?|membership|contract|sub)( id| no| number| ref| uuid) | id"
others_like: active_subscriptions
