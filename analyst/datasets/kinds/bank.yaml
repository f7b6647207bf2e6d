title: A bank statement
row: money that came into an account or went out of it
terms:
  inflow: {number: "(money|paid|cash) in | deposits?( amount)? | credits?( amount)? | inflow | receipts | in"}
  outflow: {number: "(money|paid|cash) out | withdrawals?( amount)? | debits?( amount)? | outflow | payments | out"}
  debited: {label: ".*\\b(type|indicator|direction|dr cr|debit credit)", members: "debit | dr | d | out | withdrawal"}
  amount: {number: "(transaction )?amount | value | betrag | montant"}
  change:
    - "coalesce({inflow}, 0) - abs(coalesce({outflow}, 0))"
    - {sql: "{amount}", check: "min({amount}) < 0 AND max({amount}) > 0"}
    - "CASE WHEN {debited} THEN -{amount} ELSE {amount} END"
  balance: {number: "(running |account |available )?(balance|bal) | saldo | solde | kontostand"}
  account: {label: "(bank )?account( name| id| no| number)?", check: "count(DISTINCT {it}) <= 8"}
  is_statement: ["{balance}", {number: "(money|paid) in"}, {title: bank | statement | checking}]
  sold: ["{units}", "{product}", {number: "fees?", given: gross}, {label: "split | account type | invoice (no|number)"}]
  gross: {number: gross}
needs: [change, date]
given: is_statement
unless: sold
yields_to: [ledger, payments]
facts:
  entries: {label: transactions}
metrics:
  net_cash_flow: {sum: "{change}", unit: money, synonyms: [cash flow, net movement, net change], parts: {money_in: 1, money_out: -1}, description: Net cash flow is money in less money out.}
  money_in: {sum: "greatest({change}, 0)", unit: money, synonyms: [deposits, inflows, cash in, paid in, credits]}
  money_out: {sum: "greatest(-{change}, 0)", unit: money, good: down, synonyms: [withdrawals, outflows, cash out, paid out, debits, spend, spending, outgoings]}
  balance: {sum: "{balance}", latest: account, unit: money, synonyms: [cash, cash balance, closing balance, bank balance], description: The balance is the one after the period's last transaction.}
  transactions: {sum: "1", unit: count, good: neither}
kpis: [money_in, money_out, net_cash_flow, balance]
