title: Advertising
row: a campaign's or an advertisement's figures for a period
terms:
  spend:
    - {number: ["(total |ad |ads |advertising |media |marketing |campaign )?(spend|spent|cost|costs) | amount spent | spend amount | billed cost | investment", "(?!.*\\b(per|avg|average|return|%)\\b).*\\b(spend|spent)"]}
    - {number: "(metrics )?cost micros?", sql: "{it} / 1000000"}
  impressions: {number: "(total |metrics |ad )?(impressions|imprs?|imps)"}
  clicks: {number: ["(total |metrics |ad )?clicks", "(link|website|site|outbound|paid) clicks", "clicks (all|destination) | clks | taps"]}
  conversions:
    number: ["(total |metrics )?(conversions|conv)", "(website )?purchases?", "results", "(total |approved )conversions?", "leads | sign ?ups | installs", "(\\d+ day total )?orders( number)?"]
  value:
    number:
      - (total |metrics )?(conv|conversions?) value | (website )?purchases? (conversion )?value
      - (total |attributed |conversion |ad |\d+ day total )?(revenue|sales)( value)? | revenue generated | results? value | order value | total (complete payment|purchase) value
  campaign: {label: "campaign( name| nm)?"}
  is_advertising: ["{impressions}", "{clicks}", {given: [campaign, conversions]}, {given: campaign, number: ".*\\b(spend|spent)"}]
  ordered: "{order}"
needs: spend
given: is_advertising
unless: ordered
facts:
  advertising: {label: advertising rows}
metrics:
  spend: {sum: "{spend}", unit: money, good: neither, synonyms: [ad spend, cost, amount spent, spending, marketing spend, advertising spend, spent on ads, spend on ads, spent on advertising, spend on advertising]}
  impressions: {sum: "{impressions}", unit: count}
  clicks: {sum: "{clicks}", unit: count}
  conversions: {sum: "{conversions}"}
  revenue:
    - {given: conversions, label: conversion value, sum: "{value}", unit: money, synonyms: [revenue, attributed revenue]}
    - {label: attributed revenue, sum: "{value}", unit: money, synonyms: [revenue]}
  thousand_impressions: {sum: "{impressions} / 1000", hidden: true}
  cpc: {label: cost per click, ratio: [spend, clicks], unit: money, good: down, synonyms: [CPC], description: Cost per click is all the spend over all the clicks.}
  ctr: {label: click-through rate, ratio: [clicks, impressions], unit: percent, synonyms: [CTR], description: Click-through rate is all the clicks over all the impressions.}
  cpm: {label: cost per thousand impressions, ratio: [spend, thousand_impressions], unit: money, good: down, synonyms: [CPM]}
  cost_per_conversion:
    {ratio: [spend, conversions], unit: money, good: down, synonyms: [CPA, cost per acquisition, cost per result, cost per purchase, cost per lead],
     description: Cost per conversion is all the spend over all the conversions.}
  conversion_rate: {ratio: [conversions, clicks], unit: percent, synonyms: [CVR], description: Conversion rate is all the conversions over all the clicks.}
  roas: {label: return on ad spend, ratio: [revenue, spend], synonyms: [ROAS], description: "Return on ad spend is all the conversion value over all the spend, as a multiple."}
kpis: [spend, clicks, conversions, cost_per_conversion, roas]
splits: {campaign: campaign}
replaces: ".*\\b(ctr|cpc|cpm|cpa|cvr|roas|acos|cost per|cost conv|conv rate|conversion rate|click thr\\w+ rate|conv value cost|return on ad\\w*)\\b.*"
