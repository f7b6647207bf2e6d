# The fault that the Anomalies screen offers to plant first.
filters: {region: South, category: Furniture}
period: 2025-05
kind: discount
size: 0.25
