version: 1
title: Trading
period: 2026-03
filters:
  not channel: [Store]
tiles:
- query: revenue by region during 2026-03 against year_earlier
  span: period
  as_of: 2026-03
  note: The West is being watched.
  size: half
- title: The year so far
  query: revenue during 2026-Q1
  span: year to date
- tool: explain_change
  arguments: {metrics: [revenue], period: 2026-03-01..2026-03-31, compare: previous}
  span: period
- query: revenue during 2025
  fixed: true
- tool: run_sql
  arguments: {query: select count(*) as lines from sales}
  allowed: true
