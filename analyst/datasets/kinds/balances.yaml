title: Balances
row: the balance of an account at one date
terms:
  balance:
    - number: ["(closing|ending|end of (day|month)|month end) balance", "(account |current |cash |bank |ledger |loan |outstanding |total )?balance( amount)? | saldo | solde | market value | aum"]
    - {number: "(total |principal |amount )?outstanding( principal| amount)? | (ledger|book|statement|principal|available) (balance|bal)", given: as_of}
    - {number: "(total |current )?value", given: valued}
    - {title: balances?, number: amount | value}
  valued: {date: valuation( date)?}
  as_of: {date: "(valuation|snapshot|as of|as at|report|reporting|statement|balance)( date| dt| month)? | (month|period) end( date)?"}
  account: [{label: ["(bank |gl )?(account|acct) (id|no|number|code) | loan( id| number)?", "(bank |gl )?account( name)? | fund | wallet | portfolio | line item"]}, "{customer}"]
  class: {label: "(account )?(type|class|category|section|group)"}
  asset: {of: class, members: ".*\\bassets?\\b.*"}
  liability: {of: class, members: ".*\\bliabilit.*"}
  equity: {of: class, members: ".*\\bequity\\b.*"}
  earned: {of: class, members: "revenues? | income | sales | expenses?"}
  is_sheet: {given: [asset, liability]}
  flows: [{number: "(transaction )?amount | debits?( amount)? | credits?( amount)? | (money|paid) (in|out) | total", unless: is_listed}, {given: revenue, unless: [is_titled, as_of]}, "{earned}", {number: "(ending|closing) warehouse balance"}, {given: product, unless: [is_listed, as_of]}]
  is_titled: {title: balances?}
  is_listed: [{number: "(closing|ending) balance"}, "{is_titled}"]
needs: [balance, date]
unless: flows
yields_to: [bank, ledger, stock, payments, recurring_revenue, subscriptions]
facts:
  balances: {label: balances}
metrics:
  assets: {sum: "CASE WHEN {asset} THEN {balance} END", level: account, unit: money, given: is_sheet, synonyms: [total assets]}
  liabilities: {sum: "CASE WHEN {liability} THEN abs({balance}) END", level: account, unit: money, good: down, given: is_sheet, synonyms: [total liabilities]}
  net_assets: {sum: "CASE WHEN {asset} THEN {balance} WHEN {liability} THEN -abs({balance}) END", level: account, unit: money, synonyms: [net worth]}
  balance:
    {sum: "{balance}", level: account, unit: money, good: neither, synonyms: [closing balance, ending balance, cash balance, account balance],
     description: "The balance is as it stood at the period's end, and is never added up over time."}
others_like: balance
kpis: [assets, liabilities, net_assets, balance]
replaces: "(opening|starting|beginning) balance"
