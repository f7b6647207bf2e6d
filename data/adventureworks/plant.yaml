# The fault that the Anomalies screen offers to plant first.
filters: {territory: Northwest, category: Bikes}
period: 2024-05
kind: discount
size: 0.25
