title: Calls
row: a call
terms:
  id: {label: "call( id| no| number| ref| sid| uuid)"}
  length: {duration: "(avg )?(call |total )?(duration|length|talk( time| duration)?|handle time|handling time)( in)?( \\w+)?"}
  wait: {duration: "(speed of answer|wait(ing)?( time| duration)?|queue time|time (to answer|in queue)|ring time)( in)?( \\w+)?"}
  outcome: {label: &outcome "(call )?(status|outcome|result|disposition)"}
  missed: {label: *outcome, members: "missed.* | abandoned.* | no.answer | unanswered | not answered | busy | voicemail | failed"}
  called_missed: {label: *outcome, members: missed.*}
  abandoned: [{label: *outcome, members: abandon.*}, {flag: "(is |call )?abandoned( y n)?"}]
  answered: [{flag: "(is |call )?answered( y n)?"}, {flag: "(is |call )?(abandoned|missed)( y n)?", sql: "NOT {it}"}, "NOT {missed}"]
  resolved: {flag: "(is )?resolved( y n)?"}
  score: {number: "(customer )?(csat|satisfaction)( score| rating)? | rating", sql: "{it}"}
  agent: {label: "agent( name)? | user | answered by"}
  counted: {number: "(total |number of )?calls( \\w+)?"}
  is_log: ["{id}", {title: calls? | cdr, given: length}, {label: "call (type|direction|status|outcome|result) | caller( id| number)?", given: length}]
needs: is_log
unless: [counted, revenue]
facts:
  calls: {label: calls}
metrics:
  calls: {sum: "1", unit: count, good: neither, synonyms: [call volume, phone calls]}
  answered_calls: {sum: "CASE WHEN {answered} THEN 1 ELSE 0 END", unit: count, synonyms: [calls answered, calls were answered]}
  missed_calls:
    - &missed {sum: "CASE WHEN {called_missed} THEN 1 ELSE 0 END", unit: count, good: down, synonyms: [calls missed, calls were missed]}
    - {<<: *missed, sum: "CASE WHEN {answered} THEN 0 ELSE 1 END", description: Missed calls are all those that were not answered.}
  unanswered_calls: {sum: "CASE WHEN {answered} THEN 0 ELSE 1 END", unit: count, good: down}
  abandoned_calls: {sum: "CASE WHEN {abandoned} THEN 1 ELSE 0 END", unit: count, good: down, synonyms: [calls abandoned]}
  answer_rate: {ratio: [answered_calls, calls], unit: percent}
  abandon_rate: {ratio: [abandoned_calls, calls], unit: percent, good: down, synonyms: [abandonment rate]}
  resolved_calls: {sum: "CASE WHEN {resolved} THEN 1 ELSE 0 END", unit: count, synonyms: [calls resolved]}
  call_seconds:
    {label: average call length in seconds, average: "CASE WHEN {answered|TRUE} THEN {length} END", good: neither,
     synonyms: [average call duration, average call length, average talk time, average handle time, call duration, call length],
     description: Calls that were not answered are left out of it.}
  call_minutes: {label: minutes on calls, sum: "{length} / 60", good: neither, synonyms: [total talk time, total call duration, call minutes]}
  wait_seconds: {label: average seconds to answer, average: "{wait}", good: down, synonyms: [speed of answer, average speed of answer, wait time, average wait time]}
  satisfaction: {label: average satisfaction, average: "{score}", synonyms: [CSAT, satisfaction, satisfaction rating], description: Calls with no score are left out.}
kpis: [calls, answer_rate, wait_seconds, call_seconds, satisfaction]
splits: {agent: agent}
replaces: "call( id| no| number| ref| sid| uuid) | id"
