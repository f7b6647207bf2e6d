# Made-up exports in the layouts of common systems, each with figures worked out from its rows.
# A figure's key is a metric, and then any period. `never` lists metrics that the file must not have.

a CRM's opportunities:
  rows: |
    Opportunity Name,Account Name,Opportunity Owner,Stage,Amount,Probability (%),Expected Revenue,Close Date,Created Date
    A,Ash,Ida,Closed Won,1000,100,1000,2025-02-10,2025-01-01
    B,Elm,Ida,Closed Lost,700,0,0,2025-02-20,2025-01-05
    C,Oak,Bo,Closed Won,500,100,500,2025-03-22,2025-03-02
    D,Yew,Bo,Negotiation/Review,2000,75,1500,2025-09-30,2025-03-10
    E,Fir,Bo,Prospecting,400,10,40,2025-11-30,2025-03-15
  figures:
    {revenue: 1500, revenue 2025-03: 500, open_pipeline: 2400, weighted_pipeline: 1540, win_rate: 66.666667, sales_cycle: 30, deals: 5}
deals with coded stages:
  rows: |
    Record ID,Deal Name,Deal Stage,Amount,Close Date,Create Date,Deal owner,Deal probability
    11,A,closedwon,300,2025-02-10 10:00,2025-01-21 09:00,Ida,1
    12,B,closedlost,700,2025-02-20 10:00,2025-01-05 09:00,Ida,0
    13,C,contractsent,900,2025-04-22 10:00,2025-02-02 09:00,Bo,0.9
  figures: {revenue: 300, open_pipeline: 900, weighted_pipeline: 810, win_rate: 50}
deals with a status beside their stage:
  rows: |
    Deal - Title,Deal - Value,Deal - Status,Deal - Stage,Deal - Deal created,Deal - Won time,Deal - Lost time,Deal - Expected close date
    A,300,Won,Proposal Made,2025-01-01,2025-01-31,,2025-03-01
    B,700,Lost,Qualified,2025-01-02,,2025-02-14,2025-03-01
    C,900,Open,Proposal Made,2025-02-03,,,2025-05-01
    D,50,Deleted,Qualified,2025-02-04,,,2025-05-01
  figures: {revenue 2025-01: 300, deals_lost 2025-02: 1, open_pipeline: 900, sales_cycle: 30}

search advertising:
  rows: |
    Day,Campaign,Currency code,Impr.,Clicks,CTR,Avg. CPC,Cost,Conversions,Cost / conv.,Conv. value
    2025-03-01,Brand,EUR,"1,000",100,10.00%,0.50,50.00,4.00,12.50,400.00
    2025-03-02,Generic,EUR,"9,000",100,1.11%,1.50,150.00,1.00,150.00,100.00
  figures: {spend: 200, cpc: 1, ctr: 2, cost_per_conversion: 40, roas: 2.5}
  never: [avg_ctr, margin]
social advertising:
  rows: |
    Reporting starts,Reporting ends,Campaign name,Results,Reach,Frequency,Amount spent (USD),Impressions,Link clicks,Purchases
    2025-03-01,2025-03-01,Spring,9,800,1.25,30,1000,20,2
    2025-03-02,2025-03-02,Spring,7,1500,2,90,3000,60,1
  figures: {spend: 120, ctr: 2, cpm: 30, cost_per_conversion: 40}
  never: [revenue, roas, frequency]

a help desk:
  rows: |
    Id,Subject,Status,Priority,Assignee,Created at,Solved at,Satisfaction Score,First reply time in minutes,Full resolution time in minutes
    1,Login,Solved,High,Ida,2025-03-30 09:00,2025-03-30 11:00,Good,30,120
    2,Bill,Closed,Low,Bo,2025-03-31 09:00,2025-04-01 09:00,Bad,90,1440
    3,Bug,Pending,Low,Bo,2025-04-01 10:00,,Unoffered,60,
  figures:
    {tickets: 3, open_tickets: 1, backlog: 1, backlog 2025-03: 1, resolved_tickets 2025-04: 1, resolution_hours: 13,
     first_response_hours: 1, satisfaction: 50}
  never: [revenue, orders]
a help desk that reopens tickets:
  rows: |
    Ticket ID,Status,Agent,Created time,Resolved time,Closed time
    1,Closed,Ida,2025-03-03 09:00,,2025-03-03 15:00
    2,Resolved,Bo,2025-03-04 09:00,2025-03-04 11:00,
    3,Waiting on Customer,Bo,2025-03-05 10:00,,
  figures: {tickets: 3, open_tickets: 1, resolved_tickets: 2, resolution_hours: 4}
calls:
  rows: |
    Call Id,Agent,Date,Answered (Y/N),Speed of answer in seconds,AvgTalkDuration,Satisfaction rating
    K1,Ida,2025-03-03,Y,40,00:02:00,5
    K2,Bo,2025-03-03,N,,,
    K3,Ida,2025-03-04,Y,20,00:04:00,2
  figures: {calls: 3, missed_calls: 1, wait_seconds: 30, call_seconds: 180, satisfaction: 3.5}
  never: [revenue]

subscriptions billed by the month or the year:
  rows: |
    id,Customer ID,Plan,Quantity,Interval,Amount,Status,Start Date (UTC),Current Period End (UTC),Canceled At (UTC),Ended At (UTC)
    sub_1,cus_1,Team,2,month,30,active,2025-01-10,2025-05-10,,
    sub_2,cus_2,Team,1,year,1200,active,2025-02-10,2026-02-10,2025-04-02,
    sub_3,cus_3,Solo,1,month,10,canceled,2025-01-20,2025-03-20,2025-02-25,2025-03-20
    sub_4,cus_4,Solo,1,month,10,trialing,2025-04-15,2025-04-29,,
  figures:
    {mrr: 160, mrr 2025-02: 170, arr: 1920, active_subscriptions: 2, new_subscriptions 2025-01: 2, cancellations 2025-03: 1, churned_mrr: 10}
  never: [revenue]
contracts with a term:
  rows: |
    Contract ID,Customer,Start Date,End Date,ARR
    C1,Ash,2024-01-15,2025-01-14,1200
    C2,Elm,2024-09-15,2025-09-14,2400
    C3,Oak,2025-03-15,2026-03-14,6000
  figures: {mrr: 700, mrr 2024: 300, cancellations: 1}
MRR by customer:
  rows: |
    Month,Account,Plan,MRR
    2025-01,Ash,Pro,100
    2025-01,Elm,Pro,200
    2025-02,Ash,Pro,130
    2025-02,Elm,Pro,190
    2025-02,Oak,Solo,50
    2025-03,Ash,Pro,130
    2025-03,Oak,Solo,50
  figures:
    {mrr: 180, mrr 2025-02: 370, customers: 2, new_mrr: 50, expansion_mrr: 30, contraction_mrr: 10, churned_mrr 2025-03: 190, churned_customers: 1}
  never: [revenue]
MRR with its months across:
  file: MRR by customer.csv
  rows: |
    Customer,Jan 2025,Feb 2025,Mar 2025
    Ash,100,130,130
    Elm,200,190,0
  figures: {mrr: 130, churned_mrr: 190}
an MRR waterfall:
  rows: |
    Month,Opening MRR,New Business MRR,Expansion MRR,Contraction MRR,Churn MRR,Closing MRR,Customers
    2025-01-01,1000,200,50,-10,-40,1200,12
    2025-02-01,1200,100,0,0,-150,1150,11
  figures: {mrr: 1150, new_mrr: 300, churned_mrr: 190, net_new_mrr: 150, customers: 11}
a log of MRR movements:
  rows: |
    Date,Customer,Movement Type,MRR Movement,MRR
    2025-01-13,Ash,new_biz,100,100
    2025-01-20,Elm,new_biz,200,200
    2025-02-14,Ash,expansion,30,130
    2025-03-15,Elm,churn,-200,0
  figures: {mrr: 130, mrr 2025-02: 330, new_mrr: 300, churned_mrr: 200}

stock counted each month:
  rows: |
    As Of,Location,Item Code,Quantity,Unit Cost,Received
    2025-01-31,North,A,10,2,4
    2025-01-31,North,B,5,10,1
    2025-02-28,North,A,0,2,0
    2025-02-28,North,B,7,10,3
  figures: {units_on_hand: 7, stock_value: 70, stock_value 2025-01: 70, stockouts: 1, received: 8}
  never: [revenue]
stock counted on different days:
  file: inventory.csv
  rows: |
    SKU,Last Counted,On Hand,Cost,Price
    A,2025-01-13,10,2,5
    B,2025-01-20,5,10,25
    C,2025-02-14,1,4,9
  figures: {units_on_hand: 16, stock_value: 74}
  never: [revenue]
sales with the stock beside them:
  rows: |
    Date,Product,Units Sold,Price,Stock Level
    2025-01-13,A,2,5,40
    2025-01-14,A,3,5,37
  figures: {revenue: 25, stock_level: 37}
headcount by team:
  rows: |
    Month,Department,Headcount,Hires,Leavers
    2025-01,Sales,10,1,0
    2025-01,Support,5,0,0
    2025-02,Sales,12,3,1
    2025-02,Support,4,0,1
  figures: {headcount: 16, headcount 2025-01: 15, hires: 4, leavers: 2}
  never: [revenue]
staff:
  rows: |
    Employee ID,Department,Hire Date,Termination Date,Annual Salary
    E1,Sales,2023-03-13,,50000
    E2,Sales,2023-06-19,2024-09-30,40000
    E3,Support,2024-10-14,,30000
  figures: {headcount: 2, headcount 2023: 2, hires 2024: 1, leavers: 1, avg_salary: 40000}
  never: [revenue]
balances of accounts:
  rows: |
    Date,Account,Closing Balance
    2025-01-31,Current,100
    2025-01-31,Savings,900
    2025-02-28,Current,150
    2025-02-28,Savings,950
  figures: {balance: 1100, balance 2025-01: 1000}
  never: [revenue]
a bank statement with its newest row first:
  rows: |
    Date,Description,Money In,Money Out,Balance
    2025-02-14,Rent,,80,70
    2025-02-14,Ash Ltd,20,,150
    2025-01-13,Elm Ltd,30,,130
  figures: {money_in: 50, money_out: 80, net_cash_flow: -30, balance: 70, balance 2025-01: 130}
  never: [revenue]

a ledger with debits and credits:
  rows: |
    Date,Account Code,Account,Account Type,Debit,Credit
    2025-01-13,200,Sales,Revenue,,1000
    2025-01-13,610,Accounts Receivable,Current Asset,1000,
    2025-01-14,200,Sales,Revenue,50,
    2025-01-15,310,Materials,Direct Costs,300,
    2025-01-16,469,Rent,Overhead,200,
    2025-01-17,270,Interest Income,Other Income,,7
    2025-01-18,810,Deferred Revenue,Current Liability,,90
  figures: {revenue: 950, cost: 300, margin: 650, operating_expenses: 200, operating_profit: 450, net_profit: 457}
a ledger with codes and no types:
  rows: |
    Posting Date,GL Account,Account Name,Amount
    2025-01-13,4000,Product Sales,-1000
    2025-01-13,4100,Consulting,-400
    2025-01-13,1100,Trade Debtors,1400
    2025-01-15,5000,Freight In,300
    2025-01-16,6100,Sales Commissions,200
  figures: {revenue: 1400, cost: 300, operating_expenses: 200, operating_profit: 900}
a P&L whose costs are negative:
  rows: |
    Period,Category,Line Item,Amount
    2025-01,Revenue,Subscriptions,900
    2025-01,Cost of Sales,Hosting,-100
    2025-01,Sales & Marketing,Advertising,-250
    2025-01,General & Administrative,Rent,-50
    2025-02,Revenue,Subscriptions,100
  figures: {revenue: 1000, cost: 100, operating_expenses: 300, operating_profit: 600, margin_pct: 90}
a P&L with unsigned returns:
  rows: |
    Month,Account,Type,Actual
    2025-01,Shop Sales,Income,900
    2025-01,Sales Returns,Income,60
    2025-01,Wages,Expense,300
    2025-02,Shop Sales,Income,100
  figures: {revenue: 940, operating_profit: 640}
  never: [margin]
a P&L as an accounting package prints it:
  rows: |
    Acme Ltd,,,,
    Profit and Loss,,,,
    ,Jan 2025,Feb 2025,Mar 2025,Total
    Income,,,,
    Design,400,500,0,900
    Sales of Product Income,100,200,0,300
    Total Income,500,700,0,1200
    Cost of Goods Sold,,,,
    Timber,50,60,0,110
    Total Cost of Goods Sold,50,60,0,110
    Gross Profit,450,640,0,1090
    Expenses,,,,
    Rent,100,100,0,200
    Fuel,10,30,0,40
    Total Expenses,110,130,0,240
    Net Income,340,510,0,850
  figures: {revenue: 1200, cost: 110, operating_expenses: 240, operating_profit: 850}
a P&L with names alone:
  rows: |
    Account,Jan 2025,Feb 2025
    Product revenue,100,200
    Consulting,40,50
    Cost of sales,30,30
    Salaries,20,20
    Software,5,5
    Operating profit,85,195
  figures: {revenue: 390, cost: 60, operating_expenses: 50}
a P&L with a column for each line:
  rows: |
    Month,Revenue,COGS,Salaries,Rent,Marketing
    2025-01,1000,400,200,100,50
    2025-02,1200,500,200,100,70
  figures: {revenue: 2200, margin: 1300, operating_expenses: 720, operating_profit: 580}
expenses:
  file: export.csv
  rows: |
    Date,Employee,Merchant,Category,Amount,Status
    2025-01-13,Ida,Rail Co,Travel,80,Approved
    2025-01-14,Bo,Cafe,Meals,20,Approved
    2025-01-15,Bo,Cafe,Meals,500,Rejected
  figures: {spend: 100}
  never: [revenue]

card charges:
  rows: |
    id,Created date (UTC),Amount,Amount Refunded,Currency,Captured,Fee,Status,Customer Email
    ch_1,2025-01-13 10:00,100.00,0.00,usd,true,3.20,Paid,a@example.com
    ch_2,2025-01-14 10:00,50.00,50.00,usd,true,1.75,Refunded,b@example.com
    ch_3,2025-01-15 10:00,70.00,0.00,usd,false,0.00,Failed,b@example.com
    ch_4,2025-01-16 10:00,40.00,0.00,usd,false,0.00,Canceled,b@example.com
  figures: {revenue: 100, gross_revenue: 150, returns: 50, fees: 4.95, net_after_fees: 95.05, orders: 2}
a processor's balance:
  rows: |
    id,Type,Amount,Fee,Net,Created (UTC),Available On (UTC)
    txn_1,charge,100,3,97,2025-01-13,2025-01-15
    txn_2,refund,-20,0,-20,2025-01-14,2025-01-14
    txn_3,stripe_fee,-2,0,-2,2025-01-14,2025-01-14
    txn_4,payout,-75,0,-75,2025-01-16,2025-01-16
  figures: {revenue: 80, gross_revenue: 100, returns: 20, fees: 5, payouts: 75, net_after_fees: 75}
a wallet:
  rows: |
    Date,Name,Type,Status,Gross,Fee,Net,Transaction ID,Balance
    2025-01-13,Ida,Express Checkout Payment,Completed,200,-6,194,T1,194
    2025-01-14,Ida,Payment Refund,Completed,-40,1,-39,T2,155
    2025-01-15,,Bank Deposit to PP Account,Completed,500,0,500,T3,655
    2025-01-16,Hosting Co,PreApproved Payment Bill User Payment,Completed,-30,0,-30,T4,625
    2025-01-17,,General Withdrawal,Completed,-600,0,-600,T5,25
  figures: {revenue: 160, gross_revenue: 200, fees: 5, payouts: 600}
a marketplace's report:
  rows: |
    date/time,settlement id,type,order id,sku,quantity,product sales,shipping credits,promotional rebates,selling fees,fba fees,other,total
    2025-01-13,9,Order,A-1,TEA,2,100,5,-10,-15,-6,0,74
    2025-01-14,9,Refund,A-1,TEA,1,-50,0,5,6,0,0,-39
    2025-01-15,9,Service Fee,,,,0,0,0,0,0,-4,-4
    2025-01-16,9,Transfer,,,,0,0,0,0,0,-31,-31
  figures: {revenue: 45, gross_revenue: 100, returns: 50, fees: 19, payouts: 31, orders: 1, net_after_fees: 31}
a marketplace's settlement:
  rows: |
    settlement-id,total-amount,transaction-type,order-id,amount-type,amount-description,amount,posted-date,sku
    9,73,,,,,,,
    9,,Order,A-1,ItemPrice,Principal,100,2025-01-13,TEA
    9,,Order,A-1,ItemPrice,Tax,8,2025-01-13,TEA
    9,,Order,A-1,ItemFees,Commission,-15,2025-01-13,TEA
    9,,Refund,A-1,ItemPrice,Principal,-20,2025-01-15,TEA
  figures: {revenue: 80, gross_revenue: 100, fees: 15, payouts: 73}
a web shop's orders:
  rows: |
    Name,Financial Status,Subtotal,Shipping,Taxes,Total,Discount Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem discount,Cancelled at,Refunded Amount
    #1,paid,90,5,9,104,10,2025-01-13,1,Mug,40,0,,0
    #1,,,,,,,2025-01-13,2,Tea,30,0,,
    #2,refunded,200,5,20,225,0,2025-01-14,1,Pot,200,0,,225
    #3,voided,70,5,7,82,0,2025-01-15,1,Mug,40,0,2025-01-16,0
    #3,,,,,,,2025-01-15,1,Tea,30,0,,
  figures: {revenue: 90, gross_revenue: 300, discount: 10, returns: 225, orders: 2, cancelled_orders: 1, freight: 10}
an order's discount on each of its lines:
  rows: |
    Order Number,Order Date,Item Name,Quantity,Item Price,Order Discount
    1,2025-01-13,Mug,1,40,10
    1,2025-01-13,Tea,2,30,10
    2,2025-01-14,Pot,1,200,0
  figures: {revenue: 290, gross_revenue: 300, discount: 10}
orders with gross sales and no net:
  rows: |
    Order,Date,Product,Gross Sales,Discount Amount,Refunded Amount
    1,2025-01-13,Mug,40,4,0
    2,2025-01-14,Pot,200,20,30
  figures: {revenue: 186, gross_revenue: 240, discount: 24, returns: 30}
a till:
  rows: |
    Date,Gross Sales,Discounts,Net Sales,Tax,Tip,Total Collected,Fees,Net Total,Transaction ID,Event Type
    2025-01-13,$20.00,-$2.00,$18.00,$1.00,$3.00,$22.00,-$0.60,$21.40,a,Payment
    2025-01-14,$10.00,$0.00,$10.00,$0.50,$0.00,$10.50,-$0.30,$10.20,b,Payment
    2025-01-15,-$10.00,$0.00,-$10.00,-$0.50,$0.00,-$10.50,$0.30,-$10.20,c,Refund
  figures: {revenue: 18, discount: 2, returns: 10, fees: 0.6}

donations:
  file: export.csv
  rows: |
    Donation ID,Date,Donor,Payment Method,Amount
    D1,2025-01-13,Ida,Card,80
    D2,2025-01-14,Bo,Cash,20
  figures: {amount: 100, donations: 2}
  never: [revenue]
insurance claims:
  file: export.csv
  rows: |
    Claim No,Date,Customer,Region,Claim Amount
    C1,2025-01-13,Ida,North,800
    C2,2025-01-14,Bo,South,200
  figures: {claim_amount: 1000, claims: 2}
  never: [revenue]
a payroll:
  file: export.csv
  rows: |
    Pay Date,Employee,Hours,Rate,Gross,Tax,Net
    2025-01-31,Ida,10,20,200,40,160
    2025-01-31,Bo,5,20,100,20,80
  figures: {hours: 15}
  never: [revenue]
web traffic:
  file: export.csv
  rows: |
    Date,Channel,Total Users,Sessions,Bounce Rate
    2025-01-13,Search,80,100,0.5
    2025-01-14,Email,20,30,0.3
  figures: {sessions: 130, avg_bounce_rate: 40}
  never: [revenue]
one column of numbers:
  file: export.csv
  rows: |
    Date,Meter,kWh
    2025-01-13,A,8.5
    2025-01-14,B,2
  figures: {kWh: 10.5}
  never: [revenue]
shipments:
  file: export.csv
  rows: |
    Shipment ID,Ship Date,Carrier,Total Weight,Freight Cost
    S1,2025-01-13,Fast,8.5,30
    S2,2025-01-14,Slow,2,12
  figures: {freight_cost: 42, shipments: 2}
  never: [revenue]

quotes with an outcome:
  rows: |
    Quote No,Date Sent,Client,Estimator,Quote Value,Outcome,Decision Date
    Q1,2025-01-10,Ash,Ida,1000,Won,2025-02-01
    Q2,2025-01-12,Elm,Ida,700,Lost,2025-02-03
    Q3,2025-02-12,Oak,Bo,2000,Pending,
  figures: {revenue: 1000, open_pipeline: 2000, win_rate: 50}
deals that are signed or lost:
  rows: |
    Deal,Account,Stage,Value,Created,Close Date
    A,Ash,Contract Signed,1000,2025-01-10,2025-02-10
    B,Elm,Lost,700,2025-01-11,2025-02-10
    C,Oak,Negotiation,2000,2025-02-10,2025-06-10
    D,Oak,Discovery,100,2025-02-10,2025-06-10
  figures: {revenue: 1000, open_pipeline: 2100}
advertising kept by hand:
  rows: |
    Week,Platform,Budget Spent,Views,Site Clicks,Signups,Sales Value
    2025-03-03,Meta,50,1000,10,2,200
    2025-03-10,Google,150,9000,30,3,300
  figures: {spend: 200, roas: 2.5, cpc: 5}
stock beside its retail price:
  rows: |
    Week Ending,Store,Item,Cases in Stock,Cost per Case,Retail Price
    2025-01-05,N,A,10,2,5
    2025-01-05,N,B,5,10,20
    2025-01-12,N,A,6,2,5
    2025-01-12,N,B,7,10,20
  figures: {units_on_hand: 13, stock_value: 82}
  never: [revenue]
stock with its value under a bare header:
  rows: |
    Month,Site,SKU,EOM Units,Inventory $
    2025-01,N,A,10,20
    2025-01,N,B,5,50
    2025-02,N,A,6,12
    2025-02,N,B,7,70
  figures: {units_on_hand: 13, stock_value: 82}
  never: [revenue]
what customers owe at each month's end:
  rows: |
    As At,Customer,Current,1-30 Days,31-60 Days,Total Outstanding
    2025-01-31,Ash,10,5,0,15
    2025-01-31,Elm,20,0,5,25
    2025-02-28,Ash,7,10,0,17
    2025-02-28,Elm,0,20,1,21
  figures: {balance: 38}
  never: [revenue]
a loan book:
  rows: |
    Report Date,Loan ID,Borrower,Product,Original Amount,Principal Outstanding,Rate
    2025-01-31,L1,Ash,Auto,1000,900,5%
    2025-01-31,L2,Elm,Home,5000,4000,4%
    2025-02-28,L1,Ash,Auto,1000,850,5%
    2025-02-28,L2,Elm,Home,5000,3950,4%
  figures: {balance: 4800}
  never: [revenue]
snapshots of no known kind:
  rows: |
    Snapshot Date,Customer,Plan,Seats,Contract Value
    2025-01-31,Ash,Pro,10,100
    2025-01-31,Elm,Pro,20,900
    2025-02-28,Ash,Pro,11,150
    2025-02-28,Elm,Pro,20,950
  figures: {seats: 31, contract_value: 1100}
  never: [revenue]
leases:
  rows: |
    Unit,Tenant,Move In,Move Out,Monthly Rent
    1,Ash,2025-01-10,,30
    2,Elm,2025-01-12,2025-03-01,20
    3,Oak,2025-03-20,,10
  figures: {mrr: 40}
a ledger with nominal codes:
  rows: |
    No,Type,N/C,Nominal Name,Date,Ref,Details,Debit,Credit
    1,SI,4000,Sales Type A,13/01/2025,1,x,,1000
    2,PI,5000,Materials Purchased,14/01/2025,2,y,300,
    3,BP,7100,Rent,15/01/2025,3,z,200,
    4,BP,1200,Bank Current Account,15/01/2025,3,z,,200
    5,SI,4900,Miscellaneous,16/01/2025,4,x,,50
  figures: {revenue: 1050, cost: 300, operating_expenses: 200}
a cash book with a column for each side:
  rows: |
    Date,Category,Description,Income,Expense
    2025-01-13,Consulting,x,1000,
    2025-01-14,Rent,y,,200
    2025-01-15,Software,z,,30
  figures: {revenue: 1000, operating_expenses: 230, operating_profit: 770}
a ledger with a column for its statement's lines:
  rows: |
    Fiscal Period,Entity,Cost Centre,GL Code,GL Description,FS Line,Amount GBP
    2025-01,UK,100,40010,Licence fees,Turnover,-1000
    2025-01,UK,100,50010,Hosting,Cost of sales,300
    2025-01,UK,200,60010,Wages,Administrative expenses,200
    2025-02,UK,100,40020,Support,Turnover,-100
  figures: {revenue: 1100, cost: 300, operating_expenses: 200}
a shop that heads its prices as costs:
  rows: |
    Order Number,Order Status,Order Date,Cart Discount Amount,Order Subtotal Amount,Order Shipping Amount,Order Refund Amount,Order Total Amount,Order Total Tax Amount,SKU,Item Name,Quantity,Item Cost
    1,Completed,2025-01-13,10,100,5,0,104,9,M,Mug,1,40
    1,Completed,2025-01-13,10,100,5,0,104,9,T,Tea,2,30
    2,Completed,2025-01-14,0,200,5,20,225,20,P,Pot,1,200
    3,Cancelled,2025-01-15,0,40,5,0,49,4,M,Mug,1,40
    4,Failed,2025-01-15,0,40,5,0,49,4,M,Mug,1,40
  figures: {revenue: 270, gross_revenue: 300, discount: 10, returns: 20}
orders whose totals hold shipping and tax:
  rows: |
    Order ID,Date,Customer,Subtotal,Discount,Shipping,Tax,Total,Refund,Status
    1,2025-01-13,Ash,100,10,5,9,104,0,paid
    2,2025-01-14,Elm,200,0,5,20,225,50,paid
    3,2025-01-15,Elm,40,0,5,4,49,0,cancelled
  figures: {revenue: 240, gross_revenue: 300, discount: 10, returns: 50}
direct debits, of which one failed:
  rows: |
    id,created_at,charge_date,amount,description,currency,status,amount_refunded,transaction_fee,payout_date
    P1,2025-01-10,2025-01-13,100,x,GBP,paid_out,0,1,2025-01-16
    P2,2025-01-11,2025-01-14,50,x,GBP,failed,0,0,
    P3,2025-01-12,2025-01-15,40,x,GBP,paid_out,10,0.5,2025-01-18
    P4,2025-01-12,2025-01-15,70,x,GBP,cancelled,0,0,
  figures: {revenue: 130, fees: 1.5}
an auction site's transactions:
  rows: |
    Transaction creation date,Type,Order number,Buyer name,Net amount,Item title,Quantity,Item subtotal,Postage and packaging,Final value fee - fixed,Final value fee - variable,Gross transaction amount
    2025-01-13,Order,1,Ash,92,Mug,1,100,5,-1,-12,105
    2025-01-14,Refund,1,Ash,-18,Mug,,-20,,,2,-20
    2025-01-15,Payout,,,-74,,,,,,,
  figures: {revenue: 80, fees: 11, payouts: 74}
valuations of holdings:
  rows: |
    Valuation Date,Client,Fund,Units Held,Unit Price,Value
    2025-01-31,Ash,A,10,10,100
    2025-01-31,Elm,A,90,10,900
    2025-02-28,Ash,A,10,11,110
    2025-02-28,Elm,A,90,11,990
  figures: {balance: 1100}
  never: [revenue]
members counted each month:
  rows: |
    Month,Club,Members,New Joiners,Cancellations
    2025-01,N,100,5,1
    2025-01,S,50,2,2
    2025-02,N,104,6,2
    2025-02,S,49,1,2
  figures: {members: 153, new_joiners: 14}
subscriptions by the seat, with one paused:
  rows: |
    Subscription,Company,Plan Name,Status,Seats,Price per Seat,Billing Period,Started,Renews On,Cancelled On
    S1,Ash,Pro,Active,3,10,Monthly,2025-01-10,2025-06-10,
    S2,Elm,Pro,Cancelled,2,10,Monthly,2025-01-12,,2025-03-01
    S3,Oak,Pro,Active,1,120,Annual,2025-03-20,2026-03-20,
    S4,Fir,Pro,Paused,1,10,Monthly,2025-03-21,,
  figures: {mrr: 40, active_subscriptions: 2}
deals with stages in capitals:
  rows: |
    opp_id,acct,rep,opp_stage,tcv_usd,prob_pct,created_dt,close_dt
    1,Ash,Ida,CLOSED_WON,1000,100,2025-01-01,2025-02-10
    2,Elm,Ida,CLOSED_LOST,700,0,2025-01-01,2025-02-20
    3,Oak,Bo,PROPOSAL,2000,50,2025-01-21,2025-09-30
  figures: {revenue: 1000, open_pipeline: 2000, weighted_pipeline: 1000, sales_cycle: 40}
a trial balance:
  rows: |
    Year,Month,Acct,Acct Desc,Acct Group,Net Change,YTD Balance
    2025,1,4000,Sales,Sales,-1000,-1000
    2025,1,5000,Purchases,Cost of Goods Sold,300,300
    2025,1,6000,Rent,Operating Costs,200,200
    2025,1,1000,Cash,Current Assets,500,500
    2025,2,4000,Sales,Sales,-100,-1100
  figures: {revenue: 1100, operating_profit: 600}
payments with debits and credits:
  rows: |
    Creation Date,Psp Reference,Type,Gross Debit (GC),Gross Credit (GC),Net Debit (NC),Net Credit (NC),Commission (NC)
    2025-01-13,1,Settled,,100,,97,3
    2025-01-14,2,Refunded,20,,20,,
    2025-01-15,3,MerchantPayout,,,77,,
  figures: {revenue: 80}
payments with unsigned refunds, fees and payouts:
  rows: |
    Date,Reference,Kind,Customer,Amount
    2025-01-13,1,Sale,Ash,100
    2025-01-14,2,Refund,Ash,20
    2025-01-14,3,Fee,,3
    2025-01-15,4,Payout,,77
  figures: {revenue: 80, payouts: 77, fees: 3}
calls with several outcomes:
  rows: |
    call_id,started_at,outcome,talk_seconds
    K1,2025-03-03 09:00,answered,100
    K2,2025-03-03 10:00,missed,0
    K3,2025-03-04 09:00,voicemail,0
  figures: {missed_calls: 1, unanswered_calls: 2, call_seconds: 100}
meters with units in their headers:
  rows: |
    Read Date,Building,Consumption (kWh),Peak Demand (kW),Meter Reading
    2025-01-13,A,10,5,1010
    2025-01-14,A,20,7,1030
  figures: {consumption: 30, kWh: 30}
  never: [revenue, meter_reading, peak_demand]
lines that repeat their order's discount and refund:
  rows: |
    Order #,Placed,Status,Item,Qty,Price,Line Total,Order Discount,Shipping,Order Total,Refund
    1,2025-01-13,complete,Mug,1,40,40,10,5,95,0
    1,2025-01-13,complete,Tea,2,30,60,10,5,95,0
    2,2025-01-14,refunded,Pot,1,200,200,0,5,205,200
    3,2025-01-15,complete,Pot,1,200,200,20,7,217,30
    3,2025-01-15,complete,Tea,1,30,30,20,7,217,30
  figures: {revenue: 270, gross_revenue: 530, discount: 30, returns: 230}
orders with a gross amount and a promotion:
  rows: |
    order_id,order_ts,channel,gross_amount,promo_amount,refund_amount,state
    1,2025-01-13,web,100,10,0,fulfilled
    2,2025-01-14,web,200,0,50,fulfilled
    3,2025-01-15,pos,40,0,0,canceled
  figures: {revenue: 240, gross_revenue: 300}
orders with what was paid for them:
  rows: |
    Order,Date,Merchandise Total,Coupon Discount,Shipping Charged,Sales Tax,Amount Paid,Amount Refunded
    1,2025-01-13,100,10,5,9,104,0
    2,2025-01-14,200,0,5,20,225,50
  figures: {revenue: 240}
a shop's summary by day:
  rows: |
    Day,Product title,Gross sales,Discounts,Returns,Shipping,Taxes,Total sales
    2025-01-13,Mug,100,-10,0,5,9,104
    2025-01-14,Pot,200,0,-50,5,15,170
  figures: {revenue: 240, returns: 50, gross_revenue: 300}
payments that are marked as refunded:
  rows: |
    Payment ID,Paid At,Customer,Amount,Status,Processor Fee
    1,2025-01-13,Ash,100,succeeded,3
    2,2025-01-14,Elm,200,refunded,6
    3,2025-01-15,Elm,40,failed,0
    4,2025-01-16,Elm,70,succeeded,2
  figures: {revenue: 170, gross_revenue: 370, returns: 200}
a pipeline listed again each month:
  rows: |
    Snapshot Date,Opportunity ID,Stage,Amount,Close Date
    2025-01-31,A,Proposal,1000,2025-02-10
    2025-01-31,B,Proposal,700,2025-05-10
    2025-02-28,A,Closed Won,1000,2025-02-10
    2025-02-28,B,Negotiation,700,2025-05-10
    2025-03-31,A,Closed Won,1000,2025-02-10
    2025-03-31,B,Negotiation,800,2025-05-10
  figures: {revenue: 1000, open_pipeline: 800}
deals that ended in several ways:
  rows: |
    Deal,Stage,Value,Close Date
    A,Won - Invoiced,1000,2025-02-10
    B,Lost - Price,700,2025-02-10
    C,Unqualified,50,2025-02-10
    D,Verbal,2000,2025-06-10
    E,Closed - No Decision,300,2025-02-11
    F,Withdrawn,30,2025-02-11
  figures: {revenue: 1000, open_pipeline: 2000}
tickets with a row for each tag:
  rows: |
    Ticket ID,Created,Status,Tag,Agent
    1,2025-03-01,Solved,a,Ida
    1,2025-03-01,Solved,b,Ida
    2,2025-03-03,Open,a,Bo
  figures: {tickets: 2, open_tickets: 1}
a help desk's daily counts:
  rows: |
    Date,Team,Tickets Created,Tickets Solved,Open Tickets,CSAT
    2025-03-01,A,10,8,22,4.5
    2025-03-01,B,5,5,3,4
    2025-03-02,A,7,9,20,4.5
    2025-03-02,B,5,4,4,4
  file: support daily.csv
  figures: {tickets_created: 27, open_tickets: 24}
stock with its dates across:
  file: Stock levels.csv
  rows: |
    SKU,Product,31/01/2025,28/02/2025,31/03/2025
    A,Mug,100,130,130
    B,Tea,200,190,20
  figures: {units_on_hand: 150}
headcount with its months across:
  file: headcount.csv
  rows: |
    Department,Jan 2025,Feb 2025,Mar 2025
    Sales,10,13,13
    Ops,20,19,20
  figures: {headcount: 33}
plans whose names say how often they are billed:
  rows: |
    Subscriber,Plan,Amount,Start,End
    Ash,Gold Monthly,30,2025-01-10,
    Elm,Gold Annual,240,2025-01-12,
    Oak,Basic Monthly,10,2025-03-20,2025-03-25
  file: subscribers.csv
  figures: {mrr: 50}
a ledger that only its codes explain:
  rows: |
    Date,Account,Debit,Credit
    2025-01-13,4000 Tuition Fees,,1000
    2025-01-13,4100 Donations,,100
    2025-01-13,1000 Checking,1100,
    2025-01-15,6000 Teacher Salaries,300,
    2025-01-15,1000 Checking,,300
  figures: {revenue: 1100, operating_profit: 800}
orders with an ID, and a total in the base currency:
  rows: |
    ID,Purchase Date,Status,Subtotal,Discount Amount,Shipping and Handling,Tax Amount,Grand Total (Base)
    0101,2025-01-13,Complete,100.00,-20.00,5.00,8.00,93.00
    0102,2025-01-14,Complete,50.00,0.00,0.00,5.00,55.00
    0103,2025-02-15,Canceled,70.00,-7.00,5.00,6.30,74.30
  figures: {revenue: 130, gross_revenue: 150, discount: 20, freight: 5, orders: 2}
orders whose headers say which figures hold tax:
  rows: |
    Order ID,Order Date,Subtotal (ex tax),Coupon Discount,Shipping Cost (ex tax),Tax Total,Order Total (inc tax),Refund Amount
    1,2025-01-13,100.00,20.00,5.00,8.00,93.00,0
    2,2025-01-14,50.00,0.00,0.00,5.00,55.00,10.00
  figures: {revenue: 120, gross_revenue: 150, freight: 5, returns: 10}
orders whose goods are known only by their sum:
  rows: |
    Order ID,Order Date,Basket,Delivery Charged,VAT,Order Total
    1,2025-01-13,100.00,5.00,20.00,125.00
    2,2025-01-14,50.00,0.00,10.00,60.00
  figures: {revenue: 150, freight: 5, tax: 30}
a settlement report whose payouts have no gross:
  rows: |
    Reference,Creation Date,Type,Gross Debit (GC),Gross Credit (GC),Net Debit (NC),Net Credit (NC),Commission (NC)
    A,2025-01-13,Settled,,100.00,,98.00,2.00
    B,2025-01-14,Refunded,30.00,,30.00,,
    C,2025-01-15,MerchantPayout,,,68.00,,
  figures: {gross_revenue: 100, revenue: 70, fees: 2, payouts: 68}
order lines whose total holds the shipping:
  rows: |
    Order number,Date created,Item,Qty,Price,Discount,Shipping rate,Total tax,Total,Refunded amount
    1,2025-01-13,Candle,2,30.00,12.00,6.50,0.00,54.50,0.00
    2,2025-01-14,Box,1,64.00,0.00,0.00,0.00,64.00,4.00
    3,2025-01-15,Candle,1,30.00,0.00,6.50,3.00,39.50,0.00
  figures: {revenue: 138, gross_revenue: 154, discount: 12, freight: 13, returns: 4}
payments among rows of types that we do not know:
  rows: |
    id,type,debit,credit,amount,fee,created_at
    p1,payment,0,98,100,2,2025-01-13
    p2,payment,0,49,50,1,2025-01-14
    r1,refund,30,0,30,0,2025-01-15
    s1,settlement,90,0,90,0,2025-01-16
    x1,sweep,0,0,500,0,2025-01-17
  figures: {gross_revenue: 150, revenue: 120, fees: 3, payouts: 90}
subscriptions whose headers name their tables:
  rows: |
    Account: Name,Subscription: Status,Subscription: Subscription Start Date,Subscription: Cancelled Date,Rate Plan Charge: MRR
    Ash,Active,2025-01-13,,100
    Elm,Cancelled,2025-01-14,2025-02-20,50
    Oak,Active,2025-03-15,,30
  figures: {mrr: 130, mrr 2025-01: 150, cancellations: 1}
a ledger whose headers have remarks:
  rows: |
    Date,Account Name,Account Group,Debit Amount (Two Column Approach),Credit Amount (Two Column Approach)
    2025-01-13,Catering,Income,,1000
    2025-01-13,Checking,Asset,1000,
    2025-01-15,Rent,Expense,300,
    2025-01-15,Checking,Asset,,300
  figures: {revenue: 1000, operating_profit: 700}
