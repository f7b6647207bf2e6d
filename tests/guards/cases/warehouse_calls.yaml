# Calls on the retailer that must give the same tables and words on every engine.
query_metric:
  - {}
  - {metrics: [revenue, margin, margin_pct, orders, customers, new_customers, avg_order_value, return_rate], period: 2025}
  - {metrics: [units, returns, return_rate, orders], splits: [category], total: true}
  - {metrics: [revenue, on_time_pct, headcount, delivery_days], splits: [region], period: 2026-Q3}
  - {splits: [region, channel], filters: {not category: [Garden, Fitness]}, share: true, within: [region]}
  - {grain: day, period: last week}
  - {grain: week, period: 2024-12-23..2025-01-12}
  - {grain: month, period: 2025, running_total: true}
  - {grain: quarter, metrics: [stock_out_rate], moving_average: 2}
  - {grain: year, splits: [channel], metrics: [units], per: month}
  - {grain: fiscal_year}
  - {splits: [weekday], metrics: [orders]}
  - {filters: {weekday: [Sunday]}, period: 2026-03}
  - {splits: [product], order: -margin_pct, limit: 5}
  - {splits: [category, product], order: -revenue, limit: 2, within: [category]}
  - {splits: [customer], limit: 10, order: -revenue, period: last year}
  - {splits: [product], thresholds: [revenue > average]}
  - {splits: [region], metrics: [units], share_of: {channel: [Online]}}
  - {metrics: [units], per: customer, splits: [channel]}
  - {metrics: [customers], per: month, period: 2025, compare: previous}
  - {splits: [weekday], grain: quarter, per: day, period: 2025}
  - {metrics: [new_customers], grain: quarter, running_total: true}
  - {splits: [region], assumes: highest, about: West}
compare_periods:
  - {}
  - {period: this year, compare: year_earlier, metrics: [revenue, units, margin_pct]}
  - {splits: [category], order: -units_change_pct, metrics: [units], limit: 3}
  - {grain: month, period: 2026, compare: year_earlier}
  - {metrics: [orders, on_time_pct], splits: [region], period: 2026-09}
explain_change:
  - {metrics: [margin_pct], filters: {region: [North]}, period: 2026-Q2}
  - {metrics: [margin], period: 2026-Q2, compare: year_earlier}
  - {metrics: [return_rate], period: 2026-07}
  - {metrics: [orders], period: 2026-01}
  - {metrics: [on_time_pct], period: 2026-09}
  - {between: {region: [North, South]}, period: 2025}
detect_anomalies:
  - {period: 2026}
  - {metrics: [stock_out_rate], grain: month}
forecast:
  - {}
  - {metrics: [margin_pct], splits: [region], grain: month}
