# Each {role} is filled from the data set, and a tile is left out where one of its roles is missing.
#   metric    the main one             flow      the same, if it adds up over time     kpis   the headline ones
#   area      each broad dimension     item      products, or the finest dimension     customer, product
#   last      against a year earlier or, with too little history, the period before    last_year   only the first
#   earlier   the same, as an argument plan      a budget or targets                   ytd, qtd    fiscal, if need be
#   member    a profile's condition    peer      its dimension
# In a title, {Role} and {roles} are the role's label with a capital, and in the plural.
monthly-review:
  title: Monthly business review
  called: [monthly business review, business review, monthly review, monthly pack, board pack, mbr]
  tiles:
    - {title: Headline figures, query: "{kpis} {last}"}
    - {title: "Month, quarter and year to date", query: "{flow}, {qtd}({flow}), {ytd}({flow}) {last_year}"}
    - {title: Year to date, query: "{flows} {last_year}", span: "{ytd}"}
    - {title: "Against {plan}", tool: compare_targets, arguments: {plan: "{plan}"}, size: half}
    - {title: "Year to date against {plan}", tool: compare_targets, arguments: {plan: "{plan}"}, span: "{ytd}", size: half}
    - {title: The trend, query: "{metric} by {unit} {last_year}", span: last 12 months}
    - {title: The bridge, tool: explain_change, arguments: {metrics: ["{metric}"], compare: "{earlier}"}, show: chart}
    - {title: "By {area}", query: "{metric} by {area} {last} with total"}
    - {title: "{Items} that rose most", query: "{metric} by {item} {compared} keep change({metric}) > 0 top 8 by change({metric})", size: half}
    - {title: "{Items} that fell most", query: "{metric} by {item} {compared} keep change({metric}) < 0 bottom 8 by change({metric})", size: half}
    - {title: "Largest {customers}", query: "{sum}, share({sum}) by {customer} top 10"}
    - {title: Watch list, tool: detect_anomalies, arguments: {grain: month}, show: chart}

customer-review:
  title: Customer review
  called: [customer review, customers review, account review]
  needs: customer
  tiles:
    - {title: Headline figures, query: "{metric}, count(by {customer}), {sum} per {customer} {last}"}
    - {title: "Active {customers}", query: "count(by {customer}) by {unit}", span: last 12 months}
    - {title: New and returning, query: "{flow} by {unit}, new_or_returning({customer})", span: last 12 months, show: chart}
    - {title: "Largest {customers}, year to date", query: "{sum}, share({sum}) by {customer} top 10", span: "{ytd}"}
    - {title: "{Customers} that rose most", query: "{metric} by {customer} {compared} keep change({metric}) > 0 top 8 by change({metric})", size: half}
    - {title: "{Customers} that fell most", query: "{metric} by {customer} {compared} keep change({metric}) < 0 bottom 8 by change({metric})", size: half}
    - {title: Concentration, query: "{flow}, count(by {customer}) by abc({flow} per {customer})", span: last 12 months}
    - {title: Slipping and stopped, tool: find_slipping, arguments: {metrics: ["{flow}"], splits: ["{customer}"], limit: 10}, span: last 3 months, show: table}

product-review:
  title: Product review
  called: [product review, products review, range review]
  needs: product
  tiles:
    - {title: Headline figures, query: "{kpis} {last}"}
    - {title: "By {family}", query: "{metric} by {family} {last} with total"}
    - {title: "The trend by {family}", query: "{metric} by {unit}, {family}", span: last 12 months, show: chart}
    - {title: "Largest {products}", query: "{sum}, share({sum}) by {product} top 10"}
    - {title: "{Products} that rose most", query: "{metric} by {product} {compared} keep change({metric}) > 0 top 8 by change({metric})", size: half}
    - {title: "{Products} that fell most", query: "{metric} by {product} {compared} keep change({metric}) < 0 bottom 8 by change({metric})", size: half}
    - {title: The bridge, tool: explain_change, arguments: {metrics: ["{metric}"], compare: "{earlier}", splits: ["{product}"]}, show: chart}
    - {title: "Lowest {margin}, year to date", query: "{margin}, {metric} by {product} bottom 10 by {margin}", span: "{ytd}"}
    - {title: Concentration, query: "{flow}, count(by {product}) by abc({flow} per {product})", span: last 12 months}

profile:
  title: Profile
  tiles:
    - {title: Headline figures, query: "{kpis} {last}"}
    - {title: "Against other {peers}", query: "({metric} where {member}), median({metric} by {peer})", unfiltered: true, size: half}
    - {title: "Largest {peers}", query: "{metric} by {peer} top 10", unfiltered: true, size: half}
    - {title: The trend, query: "{metric} by {unit} {last_year}", span: last 12 months}
    - {title: "By {area}", query: "{metric} by {area}", size: half}
    - {title: "Largest {customers}", query: "{metric} by {customer} top 10", size: half}
    - {title: "Largest {products}", query: "{metric} by {product} top 10", size: half}
    - {title: Alerts, tool: detect_anomalies, arguments: {metrics: ["{metric}"], grain: month}, show: chart}
    - {title: Latest rows, tool: rows, arguments: {metrics: ["{metric}"]}, span: all to date, show: table}
