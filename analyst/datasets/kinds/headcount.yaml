title: Headcount
row: the staff of a team, or one person, at one date
terms:
  heads: {number: ["(ending|closing|end( of (month|period))?) (head ?count|hc|employees)", "(total |active |actual )?(head ?count|hc|employees|staff) | (employee|staff) count | (number|no) of (employees|staff)"]}
  person: {label: ["(employee|emp|staff|worker|personnel|associate) (id|no|number|code)", "(employee|worker)( name)?"]}
  as_of: {date: "(snapshot|as of|as at|report|reporting|census|effective)( date| month)? | month( end)? | period( end)?"}
  is_roll: {regular: person, given: [as_of, is_personal], unless: paid}
  is_personal: [{title: head ?count | roster | census | workforce}, {number: "fte | (annual |base )*salary", sql: "{it}"}, {date: "(hire|start) date"}]
  paid: {number: "(gross|net) pay | hours( worked)?"}
  gone: {label: "(employee |employment )?status", members: "terminated | inactive | left | resigned | leaver"}
  count: ["{heads}", {title: head ?count, number: value | count}, {given: is_roll, sql: "CASE WHEN {gone|FALSE} THEN 0 ELSE 1 END"}, "{fte_total}"]
  fte_total: {number: "(total )?ftes?", given: team, unless: person}
  fte: {number: "(total )?ftes?"}
  salary: {number: "(annual |base )*salary", given: person}
  hires: {number: "(new )?(hires|starters|joiners)"}
  leavers: {number: "(total )?(leavers|terminations|exits|departures|separations)"}
  team: {label: "(department|dept|team|division|function)( name)?"}
  things: ["{person}", "{team}"]
  day: ["{as_of}", "{date}"]
  takings: {number: "(total |net |gross )?(sales|revenue)( amount| value)?"}
needs: [count, day]
unless: takings
yields_to: staff
facts:
  headcount: {label: headcounts, date: day}
metrics:
  headcount:
    {sum: "{count}", level: things, unit: count, good: neither, synonyms: [employees, staff, people, head count],
     description: "Headcount is as it stood at the period's last date, and is never added up over time."}
  fte: {label: full-time equivalents, sum: "CASE WHEN NOT {gone|FALSE} THEN {fte} END", level: things, good: neither, synonyms: [FTE]}
  salaries: {label: annual salaries, sum: "CASE WHEN NOT {gone|FALSE} THEN {salary} END", level: things, unit: money, good: neither, synonyms: [payroll, salary bill, total salary]}
  avg_salary: {label: average salary, average: "CASE WHEN NOT {gone|FALSE} THEN {salary} END", level: things, unit: money, good: neither}
  hires: {sum: "{hires}", unit: count, good: neither, synonyms: [new hires, starters, joiners]}
  leavers: {sum: "{leavers}", unit: count, good: down, synonyms: [terminations, exits, departures]}
kpis: [headcount, fte, hires, leavers]
splits: {department: team}
replaces: "(opening|starting|beginning|start) (head ?count|hc)"
