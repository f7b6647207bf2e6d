title: Staff
row: a person, who is employed from a first day to a last
terms:
  person: {label: ["(employee|emp|staff|worker|personnel|associate)( id| no| number| code| name)?", "job title"]}
  hired: [{date: "(original )?(hired?|hiring)( date| on| at)? | date (of hire|hired)"}, {date: "(employment )?(start|join|joining|joined)( date)? | date (of joining|joined)", given: person}]
  left: {date: "(termination|terminated|term|exit|leave|leaving|left|separation|resignation|(employment )?end)( date| on)? | date (of )?(termination|exit|leaving|left) | last (working )?day.*"}
  gone: {label: "(employee |employment )?status", members: ".*terminated.* | inactive | left | resigned | leaver | former | retired"}
  end: ["{left}", {sql: "CAST(NULL AS date)", keep: Left on}]
  counts: "NOT ({gone|FALSE} AND {end} IS NULL)"
  salary: {number: "(annual |base |gross |current )*salary"}
  fte: {number: fte}
  team: {label: "(department|dept|team|division|function)( name)?"}
  other_rows: [{date: "(snapshot|as of|as at|report|reporting|census|pay|order|sale|invoice|work)( date| month)? | month( end)? | period( end)? | date"}, {label: "(leave|absence) (type|reason)"}, "{revenue}"]
needs: hired
unless: other_rows
facts:
  staff: {label: employees, date: hired}
  leavers: {label: leavers, date: left, where: "{left} IS NOT NULL"}
metrics:
  headcount:
    {sum: "CASE WHEN {counts} THEN 1 ELSE 0 END", until: end, unit: count, good: neither, synonyms: [employees, active employees, staff, people, head count],
     description: Headcount is those who had started and had not left at the period's end.}
  fte: {label: full-time equivalents, sum: "CASE WHEN {counts} THEN {fte} END", until: end, good: neither, synonyms: [FTE]}
  salaries: {label: annual salaries, sum: "CASE WHEN {counts} THEN {salary} END", until: end, unit: money, good: neither, synonyms: [payroll, salary bill, total salary]}
  avg_salary: {label: average salary, average: "CASE WHEN {counts} THEN {salary} END", until: end, unit: money, good: neither, synonyms: [salary], description: It is over those employed at the period's end.}
  hires: {sum: "1", unit: count, good: neither, synonyms: [new hires, starters, joiners, people hired, people did we hire, employees hired]}
  leavers: {fact: leavers, sum: "1", unit: count, good: down, synonyms: [terminations, exits, departures, people left, employees left, attrition]}
kpis: [headcount, hires, leavers, avg_salary]
splits: {department: team}
replaces: "(employee|emp|staff|worker|personnel|associate) (id|no|number|code)"
others_like: headcount
