title: Support tickets
row: a ticket
terms:
  id: {label: "(ticket|case|issue|incident|request|conversation|complaint)( id| no| number| key| ref| reference)?"}
  opened:
    date: "(ticket |case )?(created?|creation|submitted|open|opened|received|reported|logged|raised|requested)( at| on| date| time| date time)? | date( time)? (created|opened|submitted|received|logged)"
  solved: {date: "(ticket |case )?(resolved|solved|resolution|completed)( at| on| date| time| date time)? | (date|time)( time)? (resolved|solved|to resolution)"}
  shut: {date: "(ticket |case )?closed?( at| on| date| time| date time)? | date( time)? closed"}
  ended: [{sql: "coalesce({solved}, {shut})", check: "count(coalesce({solved}, {shut})) > count({solved})", keep: Resolved on}, "{solved}", "{shut}"]
  started: ["{opened}", "{date}"]
  by_status: {label: &status ["(ticket |case |issue |incident |conversation |request )?(status|state)"], members: "(re)?solved | closed.* | done | completed? | fixed | cancell?ed | merged | spam | deleted | won.?t (do|fix)"}
  is_done: ["{by_status}", {flag: "(is )?(resolved|solved|closed)"}, "{ended} IS NOT NULL", {label: *status, members: "open | new | pending", sql: "FALSE"}]
  done_on:
    - {sql: "{ended}", check: "bool_and({is_done} OR {ended} IS NULL)"}
    - {sql: "CASE WHEN {is_done} THEN {ended} END", keep: Last resolved on}
  seconds_to_resolve:
    - duration:
        - (full )?resolution( time)?( in)? \w+ | (time|hours|minutes|days) to (resolve|resolution|close)( in)?( \w+)? | resolution time
        - first resolution time in \w+
    - "date_diff('second', {opened}, {ended})"
  responded: {date: "(first|initial) (response|reply|responded)( at| on| date| time)?"}
  seconds_to_respond:
    - duration: "(first |initial )?(response|reply)( time)?( in)?( \\w+)? | (time|hours|minutes) to first (agent )?(response|reply)( in)?( \\w+)?"
    - "date_diff('second', {opened}, {responded})"
  # A time is given in the unit that the file has it in.
  resolved_in_minutes: {number: ".*\\b(resolution|resolve)\\b.*\\bmin(ute)?s?"}
  responded_in_minutes: {number: ".*\\b(response|reply)\\b.*\\bmin(ute)?s?"}
  score: {number: "(customer |ticket )?(csat|satisfaction)( score| rating)? | (survey |customer |conversation )?(rating|score)", sql: "{it}"}
  rated: &rating {label: ".*\\b(satisfaction|csat|survey|rating)\\b.*", members: good | bad | positive | negative | (un|dis)?satisfied}
  pleased: {<<: *rating, members: good | positive | satisfied}
  priority: {label: "(ticket |case )?(priority|severity|urgency)"}
  agent: {label: ["(assigned )?agent( name)? | assignee( name)? | assigned to | (ticket|case) owner | owner | technician | engineer | teammate"]}
  # A ticket may have a row for each of its tags or events, of which the last says how it stands.
  is_last:
    label: (ticket|case|issue|incident) (id|no|number|key)
    check: "count(DISTINCT {it}) BETWEEN count(*) / 10 AND count({it}) - 1"
    sql: "{it} IS NULL OR row_number() OVER (PARTITION BY {it} ORDER BY {date} DESC, rowid DESC) = 1"
    keep: Is the ticket's last row
  titled: {title: tickets? | helpdesk | support | cases | incidents | zendesk | freshdesk}
  is_support:
    - {given: id, unless: revenue}
    - {given: [titled, opened], unless: revenue}
    - {given: [opened, ended, priority]}
    - {given: [opened, solved, agent]}
needs: started
given: is_support
yields_to: pipeline
facts:
  tickets: {label: tickets, date: started, where: "{is_last|TRUE}"}
  resolved: {label: resolved tickets, date: done_on, where: "{done_on} IS NOT NULL AND {is_last|TRUE}"}
metrics:
  tickets: {sum: "1", unit: count, good: neither, synonyms: [cases, incidents, issues, tickets opened, incidents opened, cases opened, tickets raised, new tickets, tickets created, tickets were created, tickets came in, ticket volume, requests]}
  open_tickets:
    {sum: "CASE WHEN {is_done} THEN 0 ELSE 1 END", unit: count, good: down,
     synonyms: [unresolved tickets, tickets are open, tickets are still open, tickets still open, open cases, unsolved tickets],
     description: "Open tickets are those not yet resolved or closed, by the day they came in."}
  backlog:
    - {sum: "CASE WHEN {is_done} AND {done_on} IS NULL THEN 0 ELSE 1 END", until: done_on, unit: count, good: down, synonyms: [open backlog],
       description: The backlog is the tickets that were open at the period's end.}
    - {label: open backlog, sum: "CASE WHEN {is_done} THEN 0 ELSE 1 END", unit: count, good: down, synonyms: [backlog]}
  resolved_tickets:
    - {fact: resolved, sum: "1", unit: count, description: Resolved tickets count on the day they were resolved.,
       synonyms: &resolved [tickets resolved, tickets did we resolve, tickets were resolved, solved tickets, tickets solved, closed tickets, tickets closed]}
    - {sum: "CASE WHEN {is_done} THEN 1 ELSE 0 END", unit: count, synonyms: *resolved}
  resolution_minutes:
    {label: average minutes to resolve, average: "{seconds_to_resolve} / 60", good: down, given: resolved_in_minutes,
     synonyms: [resolution time, resolution time in minutes, time to resolve, minutes to resolve, time to resolution],
     description: "Minutes to resolve is the mean over the resolved tickets, by the day they came in."}
  resolution_hours:
    - &hours_to_resolve
      {label: average hours to resolve, average: "{seconds_to_resolve} / 3600", good: down, unless: resolved_in_minutes,
       synonyms: [resolution time, resolution time in hours, time to resolve, hours to resolve, time to resolution],
       description: "Hours to resolve is the mean over the resolved tickets, by the day they came in."}
    - {<<: *hours_to_resolve, unless: [], synonyms: [resolution time in hours, hours to resolve]}
  first_response_hours:
    - &hours_to_respond
      {label: average hours to first response, average: "{seconds_to_respond} / 3600", good: down, unless: responded_in_minutes,
       synonyms: &response_time [first response time, first reply time, response time]}
    - {<<: *hours_to_respond, unless: [], synonyms: [first response time in hours]}
  first_response_minutes:
    - &minutes_to_respond
      {label: average minutes to first response, average: "{seconds_to_respond} / 60", good: down, given: responded_in_minutes,
       synonyms: *response_time}
    - {<<: *minutes_to_respond, given: [], synonyms: [first response time in minutes]}
  satisfaction:
    - {label: average satisfaction, average: "{score}", synonyms: [CSAT, CSAT score, satisfaction, satisfaction score, rating], description: Tickets with no score are left out.}
    - {label: satisfaction rate, average: "CASE WHEN {pleased} THEN 1 WHEN {rated} THEN 0 END", unit: percent, synonyms: [CSAT, satisfaction, satisfaction score],
       description: Satisfaction rate is the good ratings over all the ratings.}
  customers: {distinct: "{customer}", unit: count, good: neither}
kpis: [tickets, resolved_tickets, backlog, resolution_hours, satisfaction]
splits: {agent: agent, priority: priority}
replaces: "((ticket|case|issue|incident|request|conversation|complaint)( id| no| number| key| ref| reference)?|id)"
