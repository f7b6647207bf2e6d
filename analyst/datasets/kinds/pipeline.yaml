title: A sales pipeline
row: a deal, which is open, won or lost
terms:
  stage: {label: ["(deal |opportunity |opp |sales |pipeline |current )?(stage|phase)( name)?", "(deal |opportunity )?(status|state) | progress | outcome"]}
  won:
    - {flag: "(deal )?(is )?(closed )?won"}
    - {label: &outcome [".*\\b(status|outcome|result|state)", ".*\\b(stage|phase)( name)?", "progress | disposition | won lost"], members: '(\d+\W+)?(closed?\W*|deal )?(won|win|gewonnen|gagn[eé]e?|ganad[oa])(\W.*)?'}
    - {label: *outcome, members: '(\d+\W+)?(contract |deal )?(signed|awarded|sold)', given: said_lost}
  said_lost: {label: *outcome, members: '.*\blost\b.*'}
  lost:
    - {flag: "(deal )?(is )?(closed )?lost"}
    - {label: *outcome, members: '(\d+\W+)?(closed?\W*|deal )?(lost|loss|verloren|perdue?|perdid[oa])(\W.*)? | (dis|un)qualified | dead | abandoned | withdrawn | (closed\W+)?no decision'}
    - {flag: "(deal )?(is )?closed", sql: "{it} AND NOT {won}"}
  dropped: {label: *outcome, members: deleted | cancell?ed | duplicate}
  is_deal: ["{won}", {label: ".*\\bstage( name)?", members: "(\\d+\\W+)?(prospecting|qualif|proposal|negotiat|discovery).*"}]
  # A history lists every deal again at each date, and only the last says how it stands.
  listed_on: {date: "(snapshot|as of|as at)( date)?"}
  last_listed: {value: "max({listed_on})"}
  is_current: "CAST({listed_on} AS date) = {last_listed}"
  is_closed: "{won|FALSE} OR {lost|FALSE}"
  is_open: "NOT {is_closed} AND NOT {dropped|FALSE}"
  quoted:
    number:
      - (amount|value) (in company currency|converted) | converted (amount|value)
      - (deal |opportunity |opp |total |contract |total contract |quote |quoted |bid |proposal |project |job )?(amount|value|size)
      - (est|estimated|potential) (revenue|value|amount|fees?) | acv | tcv | (new )?arr | annual contract value | close value | revenue
  won_value: {number: "actual (revenue|value|amount) | (closed?|won|final) (value|amount)"}
  amount: [{sql: "coalesce({won_value}, {quoted})", check: "bool_or({won_value} <> {quoted}) OR count({won_value}) <> count({quoted})"}, "{quoted}", "{won_value}"]
  offered: ["{quoted}", "{amount}"]
  probability:
    - {number: &chance "(deal |win |stage |close )?(probability|prob|likelihood|confidence)( %| pct)? | (win|chance) %", sql: "{it}", check: "max({it}) <= 1"}
    - {number: *chance, sql: "{it} / 100"}
  weighted: ["{offered} * {probability}", {number: "(deal )?(weighted (amount|value)|expected revenue)"}]
  opened: {date: "(deal |opportunity ){0,2}(created?|creation|open|opened|engage|start|add|enquiry|inquiry)( date| dt| at| on| time)? | date (created|opened|sent) | (quote|sent) date"}
  won_on: {date: "(deal )?(won (time|date|at|on)|date won)"}
  lost_on: {date: "(deal )?(lost (time|date|at|on)|date lost)"}
  expected: {date: "(deal )?(expected|est|estimated|projected) clos(e|ing)( date)?"}
  closed:
    - {date: "(deal |opportunity ){0,2}(actual )?(closed?|closing|decision|outcome)( date| dt| on| at| time)? | date closed"}
    - {sql: "coalesce({won_on}, {lost_on})", keep: Closed on}
    - "{won_on}"
  days: {sql: "date_diff('day', {opened}, {closed})"}
  left_pipeline: {sql: "CASE WHEN NOT {is_open} THEN coalesce({closed}, {opened}) END", keep: Left the pipeline on}
  owner: {label: "(deal |opportunity )?owner( name)? | sales (agent|rep|person)( name)? | rep | account executive | assigned to"}
  account: {label: "(deal |associated )?(account|company|organi[sz]ation|customer|client)( name)?"}
  source: {label: "(lead |deal |original (traffic )?)?source( type)?"}
needs: is_deal
facts:
  closed: {label: closed deals, date: [closed, expected, date], where: "{is_closed} AND {is_current|TRUE}"}
  open: {label: open deals, date: [expected, closed, opened, date], where: "{is_open} AND {is_current|TRUE}"}
  deals: {label: deals, date: [opened, closed, date], where: "{is_current|TRUE}"}
metrics:
  revenue:
    {label: won revenue, sum: "CASE WHEN {won} THEN {amount} END", unit: money,
     synonyms: [revenue, bookings, won amount, won value, value of won deals, value of deals we won, amount of deals we won, amount of won deals, closed won revenue, closed won amount],
     description: "Won revenue is the value of the deals that were won, by the day they closed."}
  deals_won:
    {sum: "CASE WHEN {won} THEN 1 ELSE 0 END", unit: count,
     synonyms: [won deals, wins, deals we won, deals did we win, deals have we won, deals were won, opportunities won, won opportunities]}
  deals_lost:
    {sum: "CASE WHEN {lost} THEN 1 ELSE 0 END", unit: count, good: down,
     synonyms: [lost deals, deals we lost, deals did we lose, deals were lost, opportunities lost, lost opportunities]}
  deals_closed: {sum: "1", unit: count, good: neither, synonyms: [closed deals], description: Closed deals are those won and those lost.}
  win_rate: {ratio: [deals_won, deals_closed], unit: percent, synonyms: [close rate, win ratio], description: "Win rate is deals won over deals won and lost. Open deals are left out."}
  lost_value: {sum: "CASE WHEN {lost} THEN {offered} END", unit: money, good: down, synonyms: [lost amount, value of lost deals]}
  avg_deal_size:
    {label: average won deal, average: "CASE WHEN {won} THEN {amount} END", unit: money,
     synonyms: [average deal size, average deal value, deal size, average won deal size, size of a won deal]}
  sales_cycle:
    {label: days to win, average: "CASE WHEN {won} THEN {days} END", good: down,
     synonyms: [sales cycle, cycle length, sales cycle length, days to close, time to close],
     description: Days to win is the mean time from a won deal's creation to its close.}
  open_pipeline:
    {fact: open, sum: "{offered}", unit: money, synonyms: [pipeline, pipeline value, open pipeline value, value of open deals],
     description: "Open pipeline is the unweighted value of the deals that are neither won nor lost."}
  weighted_pipeline:
    {fact: open, sum: "{weighted}", unit: money, synonyms: [weighted pipeline value, weighted value, expected revenue],
     description: Weighted pipeline is each open deal's value times its probability.}
  open_deals: {fact: open, sum: "1", unit: count, synonyms: [open opportunities, deals are open, deals are still open]}
  deals: {fact: deals, sum: "1", unit: count, synonyms: [opportunities, new deals, deals created, deals were created]}
  deal_value:
    {fact: deals, label: value of all deals, sum: "{offered}", unit: money, good: neither, synonyms: [pipeline created, new pipeline],
     description: "It counts open, won and lost deals alike."}
  closing_pipeline:
    {fact: deals, label: pipeline at period end, sum: "{offered}", until: left_pipeline, unit: money, synonyms: [pipeline over time],
     description: "It is the deals that had been created and had not closed, at their latest values."}
kpis: [revenue, deals_won, win_rate, closing_pipeline, avg_deal_size, sales_cycle]
splits: {stage: stage, salesperson: owner, customer: account, source: source}
replaces: "(deal|opportunity|record) (id|name|title|no|number) | (deal )?(weighted (amount|value)|expected revenue|amount|value)"
