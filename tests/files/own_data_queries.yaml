# The answerable questions of the own_data bank, by kind and number, in the query language.
related:
  1: revenue during 2025
  2: revenue by category
  3: revenue by customer top 5
  4: freight by country during 2025
  5: units by every product keep rows = 0
  6: avg_order_value during 2024
  7: orders by month during 2025
  8: revenue by salesperson where category = 'Coffee' during 2025
  9: units by product during 2025 top 3
database:
  1: revenue during 2025
  2: revenue by clinic
  3: payment_amount by method during 2025
  4: revenue by vet during 2025 top 3
  5: revenue - payment_amount
  6: customers during 2025
  7: avg_order_value by service_type
  8: payment_amount by quarter during 2025
  9: orders where clinic = 'Tanyard' during 2025
budget:
  1: revenue by category during 2025
  2: budget during 2025
  3: revenue, budget by region during 2025
  4: revenue - budget during 2025-Q3
  5: revenue, budget by month where category = 'Seating' during 2025
  6: percent(revenue, budget) by category during 2024
  7: margin_pct during 2025
  8: revenue by product where region = 'West' during 2025 top 3
  9: revenue, budget where region = 'South' during 2025
snapshot:
  1: mrr
  2: mrr during 2024
  3: mrr by month during 2025
  4: mrr by quarter during 2025
  5: mrr by customer top 5
  6: churned_customers during 2025
  7: arr during 2025-12
  8: mrr by plan during 2025-06
  9: customers during 2025-09
subscriptions:
  1: active_subscriptions
  2: active_subscriptions during 2025-06-30
  3: mrr during 2024
  4: new_subscriptions by month during 2025
  5: churned_customers during 2025
  6: mrr by plan
  7: cancellations by cancellation_reason top 1
  8: cancellations by plan during 2024
  9: new_subscriptions by signup_channel during 2024
pipeline:
  1: win_rate
  2: open_pipeline
  3: open_pipeline by stage
  4: revenue by quarter during 2025
  5: revenue by salesperson during 2025 top 3
  6: avg_deal_size
  7: sales_cycle
  8: win_rate by source
  9: deals_lost during 2025
ads:
  1: spend during 2025-11
  2: cpc
  3: roas by channel
  4: ctr by campaign
  5: cost_per_conversion by campaign bottom 1
  6: clicks by month
  7: conversion_rate where channel = 'Social' during 2025-Q4
  8: cpc by channel during 2025-Q3
  9: roas by month where campaign = 'Gift Bundles'
tickets:
  1: tickets by month
  2: resolution_hours
  3: resolution_hours by priority
  4: open_tickets
  5: satisfaction by agent top 1
  6: resolved_tickets during 2025-10
  7: share_of(tickets, priority = 'Urgent')
  8: tickets by category during 2025-Q3
  9: satisfaction by channel where category = 'Billing'
ledger:
  1: revenue during 2025
  2: margin_pct during 2025
  3: operating_profit by quarter during 2025
  4: operating_expenses, operating_expenses_budget by account where account_type = 'Operating Expense' during 2025
  5: revenue - budget during 2025
  6: operating_expenses by account during 2024 top 3
  7: operating_expenses where account = 'Marketing' during 2025-Q2
  8: margin by location during 2025
  9: operating_expenses_budget where account = 'Utilities' during 2025
stock:
  1: units_on_hand
  2: stock_value by warehouse
  3: stock_value during 2024
  4: stock_value by month during 2025
  5: stock_value by product top 5
  6: stockouts by product where warehouse = 'Hilltop' keep stockouts > 0
  7: units_on_hand by quarter during 2025
  8: stock_value by category during 2025-06
  9: units_on_hand where product = 'Ball Valve' during 2025-03
