# The English that the built-in planner knows. Phrases are separated by commas, and plurals need no entry.
# A data set's own words (in its model.yaml) win over these.

# Role metrics and dimensions. A role belongs to the model's part of that name, or to one called by any of its phrases.
# The first phrase names what the data lacks when no part has the role.
metrics:
  revenue: >
    revenue, sales, turnover, rev, income, net sales, net revenue, top line, topline, sales amount, sales value,
    sales revenue, sales dollars, dollar sales, total order value, value of orders, value of sales, line total,
    linetotal, salesamount, amount sold, billed, subtotal, sub total, line revenue, sales line revenue,
    order line revenue, line item revenue, line sales, sales line total, order line total, sales proceeds
  cost: >
    cost, cogs, cost of goods, cost base, cost of goods sold, cost of sales, total product cost, total product costs
  margin: >
    margin, profit, gross profit, gross margin, gp, gm, profitable, lucrative, margin dollars, profit dollars,
    margin amount, contribution margin
  margin_pct: >
    margin %, margin rate, margin ratio, return on sales, profit ratio, profit rate, gross margin rate, profit margin %,
    gross profit margin %, profit margin percentage, profit margin percent, gross profit margin percentage
  margin_pct margin: profit margin, gross profit margin, profitability
  units: >
    units, unit sold, units sold, volume, vol, quantity, qty, quantity sold, quantities sold, sales volume, unit sales,
    unit volume, order quantity, order qty, orderqty, sales quantity, pieces, pcs, items sold, units of sale
  orders: >
    orders, order count, order volume, volume of orders, sales orders, transactions, number of sales, how many sales,
    sales count, count of sales, sales transactions, order numbers, invoices, deals, number of purchases,
    order frequency, purchase frequency
  customers: customer count, customer numbers, customer base, client count, buyer count, people
  new_customers: >
    new customers, first time customers, first time buyers, new buyers, new clients, customers acquired, new accounts,
    newly acquired customers, new customer count, brand new customers, brand new buyers, brand new clients,
    first time clients, first time shoppers, first time purchasers, first timers, new shoppers, newcomers,
    newly won customers, customer acquisition, people ordered for the first time, people bought for the first time,
    ppl ordered for the first time, ppl bought for the first time, customers were new, customers are new, new logos
  repeat_customers: >
    repeat customers, returning customers, repeat buyers, returning buyers, repeat clients, returning clients,
    returning shoppers, repeat shoppers, repeat purchasers, customers came back, customers who came back,
    customers come back, customers that came back
  avg_order_value: >
    average order value, aov, basket size, average basket, average basket size, average basket value, average order,
    average order size, average order amount, average order total, average sale, average transaction value,
    average ticket, average deal size, average sales order value, average value of orders, average value of an order,
    average subtotal, typical order, average spend per order, average value per order, basket value
  avg_price: >
    average price, asp, average selling price, average sales price, average sale price, average unit price,
    price per unit, selling price, realised price, realized price, average price per unit, go for on average,
    goes for on average, went for on average, going rate
  discount: discounts, discounting, discount amount, discount value, markdowns, discount dollars
  discount_pct: discount %, discount rate, discount level, discount depth, discounted
  freight: >
    freight, shipping cost, shipping, freight cost, freight charge, freight bill, shipping bill, freight spend,
    shipping charge, delivery cost, delivery charge, shipping fee, postage, carriage, shipping expense, freight expense,
    cost of shipping, cost of freight, cost to ship, cost us to ship, cost us to ship orders, cost to ship orders,
    spend on shipping, spent on shipping
  tax: tax, taxes, sales tax, vat, tax bill, tax amount, taxamt

# What a role that is worked out from others would need.
needs:
  margin: the cost of what was sold
  margin_pct: the cost of what was sold
  orders: an order number on each row
  avg_order_value: an order number on each row
  avg_price: the units sold
  customers: the customer on each row
  new_customers: each customer's order history
  repeat_customers: each customer's order history
  discount_pct: the discount on each row

dimensions:
  product: products, item, sku, skus, product name, article
  category: categories, product category, cat, category name, product group
  subcategory: subcategories, sub category, product subcategory, product sub category, subcat, sub cat
  territory: regions, territory, sales territory, sales region, area, sales area, geography, geographically, market
  country: countries, nation, country region
  state: states, province, state province, state or province
  city: cities, town
  channel: channels, sales channel, order channel, route to market, online flag, online order flag
  customer: customers, client, buyer, account, shopper, customer name, purchaser, customer id, customerid
  salesperson: >
    salespeople, salesperson, sales person, sales people, sales rep, rep, sales representative, representative,
    salesman, salesmen, sales staff, sales agent, sales employee, account manager, saleswoman
  reseller: resellers, store, shop, dealer, retailer, outlet, stockist, distributor
  vendor: vendors, supplier
  promotion: promotions, promo, special offer, offer
  color: colours, color
  segment: segments, customer segment

# Other names for members, where a data set has that member.
members:
  United States: US, USA, U.S., U.S.A., America, American, the States, United States of America
  USA: US, U.S., United States, America, American
  United Kingdom: UK, U.K., GB, Britain, Great Britain, British
  UK: United Kingdom, Britain, Great Britain, British
  Australia: Australian, Aussie, Aus, Oz
  Canada: Canadian
  France: French
  Germany: German, Deutschland
  Spain: Spanish
  Italy: Italian
  Mexico: Mexican
  Japan: Japanese
  Netherlands: Dutch, Holland
  EIRE: Ireland, Irish
  Europe: European
  North America: North American, N America
  Northwest: NW, north west, northwestern
  Northeast: NE, north east, northeastern
  Southwest: SW, south west, southwestern
  Southeast: SE, south east, southeastern
  North: northern
  South: southern
  East: eastern
  West: western
  Online: internet, web, website, on line, ecommerce, e commerce, web shop, webshop, online store, online shop
  Female: women, woman, ladies
  Male: men, man
  Bikes: bicycles
  Clothing: clothes, apparel
  Tires and Tubes: tyres, tyres and tubes

# Words that call for another tool, and the arguments that it can use. Any other part of the question is left over.
tools:
  explain_change:
    takes: metrics, filters, period, compare, assumes, about, splits, any_year, between
    words: >
      why, how come, explain, explanation, reason, cause, caused, causing, root cause, drove, drive, driven, driver,
      driving, what's behind, whats behind, what is behind, what was behind, what lies behind, what's been behind,
      went wrong, going wrong, gone wrong, what happened, what's happened, what has happened, responsible for, blame,
      led to, explained, account for the, accounts for the, accounted for the, contributed to the, factors behind,
      factor, what changed, bridge, price volume mix, dragged, dragging, what made, diagnose, investigate, culprit,
      what gives, pushed, what lifted, what hurt, decompose, attribute, down to what, due to what, lay behind,
      lie behind, lying behind, sits behind, sat behind, what explains, brought about, bring about, gave rise to,
      triggered, trigger, prompted, sparked, fuelled, fueled, fuelling, fueling, stem from, stemmed from,
      at the root of, get to the bottom of, to blame, at fault, what pulled, what held back, weighed on, weighing on,
      unpack, how did that happen, underlying cause, y did
  detect_anomalies:
    takes: metrics, filters, period, grain, splits
    words: >
      unusual, unusually, anomaly, anomalous, outlier, odd, oddity, weird, strange, abnormal, abnormality, irregular,
      irregularity, suspicious, unexpected, surprising, surprises, out of the ordinary, out of line, out of pattern,
      look off, looks off, looked off, seem off, seems off, anything off, something off, anything wrong, look wrong,
      looks wrong, stand out, stands out, stood out, stick out, sticks out, jump out, jumps out, red flag, funny, fishy,
      worry about, worried about, worrying, concerned about, alert, blip, atypical, out of whack, amiss, peculiar,
      out of character, out of place, out of the norm, off pattern, bizarre, aberration, freak, anything amiss,
      stuck out, jumped out, raise eyebrows, eyebrow raising, ring alarm bells
  forecast:
    takes: metrics, filters, period, grain, splits
    words: >
      forecast, forecasted, forecasting, predict, predicted, prediction, project, projected, projection, expect,
      expected, expecting, likely, will, we'll, going to, gonna, outlook, on track, on course, on pace, anticipate,
      extrapolate, future, going forward, heading, headed, run rate, estimate, best guess, if the trend continues,
      if this continues, if trends continue, at this rate, at the current rate, at the current pace, at this pace,
      based on current trends, on current trends, looking ahead, should we expect, can we expect, projecting,
      predicting, anticipated, foresee, prognosis, on current form, at the present rate
  find_inactive:
    takes: metrics, splits, filters, period, active_in, limit
    words: >
      no sales, no sale, placed no order, zero sales, no revenue, zero revenue, no orders, zero orders, no purchases,
      without sales, without orders, without any sales, without any orders, unsold, inactive, nothing, didn't, did not,
      haven't, have not, hasn't, has not, weren't sold, were not sold, not sold, never, failed to, didnt, havent, hasnt,
      no activity, not heard from
  find_slipping:
    takes: metrics, splits, filters, period, limit, only
    falling: slipping, slipped, dropped off, dropping off, tailing off, fading  # said of a metric, these are a fall
    stopped: stop, lapsed, churned, no longer, lose, lost, dormant  # words with these parts ask for the stopped alone
    words: >
      slipping, slipped, at risk, risk of churn, risk of churning, churn risk, stopped ordering, stopped buying,
      stopped selling, stopped purchasing, stopped placing orders,
      gone quiet, going quiet, went quiet, gone cold, going cold,
      gone silent, lapsed, lapsing, churned, churning, dormant, drifting away, dropped off, dropping off, tailing off,
      ordering less, buying less, no longer order, no longer ordering, no longer buy, no longer buying, at stake,
      fading, win back, gone dark, went dark, going dark, in danger of losing, in danger of leaving, at risk of losing,
      at risk of leaving, might lose, stopped coming
  # These two are known only once their side table is attached. Beside their words, `implied` ones add nothing.
  compare_targets:
    side_table: targets
    takes: metrics, filters, period, grain, splits, plan, show
    words: target, budget, goal, plan, attainment, target attainment, on target, on budget, off target
    implied: >
      actual, actuals, against, vs, versus, v, compare, compared, compares, comparison, compare with, compared with,
      compared to, compare to, hit, hitting, meet, met, meeting, miss, missed, missing, beat, beating, exceed, exceeded,
      reach, reached, achieve, achieved, achievement, ahead, ahead of, behind, above, below, over, under, short,
      short of, on track, on course, tracking, gap, variance, progress, performance, performing, doing, do, how, far,
      their, its, percent, percentage, %, close, fell short of, fall short of, falling short of, fell below, didn't hit,
      did not hit, failed to hit, didn't reach, did not reach, failed to reach
  compare_competitors:
    side_table: competitors
    takes: filters, period
    words: competitor, competition, rival
    implied: >
      price, prices, pricing, priced, average price, selling price, charge, against, vs, versus, v, compare, compared,
      compares, comparison, compare with, compared with, compared to, compare to, cheaper, dearer, more expensive,
      less expensive, higher, lower, than, undercut, undercutting, stack up, gap, how, their, product, products, where
  get_schema:
    takes: tables
    words: >
      schema, data dictionary, what data, which data, what tables, which tables, what columns, which columns,
      what fields, what metrics, which metrics, what dimensions, which dimensions, what measures, what can i ask,
      what can you do, what can you answer, what can you tell me about the data, what questions, what kind of data,
      what kind of questions, what is in the data, what's in the data, whats in the data, what is in this data,
      what's in this data, what is in the database, what's in the database, what is in this dataset,
      what's in this dataset, what's in the dataset, what is in the dataset, describe the data, describe this data,
      describe the dataset, describe this dataset, describe the database, about the data, about this data,
      about this dataset, date range, data cover, dataset cover, data go, data contain, dataset contain, data hold,
      data include, data end, data start, list the tables, list tables, show tables, show the tables, what information,
      available metrics, how recent, up to date is, not in the data, is the data missing

# What a verb asks for when no metric is named: an amount, or after "how many" a count.
verbs:
  sell:
    {amount: revenue, count: units, words: "sell, sold, selling, shift, shifted, shipped, ship, sell through"}
  earn:
    amount: revenue
    words: >
      earn, earned, earning, bring in, brings in, brought in, bringing in, bring, brought, generate, generated,
      generating, take in, took in, pull in, pulled in, pulls in, rake in, raked in, business, gross, grossed, grossing,
      valuable, bill, invoiced, booked, money, turn over, turned over, net us, netted
  buy:
    amount: revenue
    count: units
    words: >
      buy, bought, buying, purchase, purchased, order, ordered, ordering, spent, paid, pay, placed, place, placing,
      shopped, paying
  spend:
    amount: revenue
    count: orders
    words: spend, spending, expenditure, purchase amount, purchase value, amount spent, outlay
  make: {amount: revenue, count: units_produced, words: "make, made, making"}
  cost: {amount: cost, words: "cost, cost us, costing us, costs us, costing"}
  discount: {amount: discount, words: "give away, gave away, given away, giving away, discount"}

# Small words that join spans, by what they do. They are never left over.
links:
  by: >
    by, x, across, broken down by, broken out by, split by, grouped by, group by, segmented by, breakdown of, split of,
    between the, among the different, for different, for the different, in different, for the various, vary by,
    varies by, vary across, varies across, laid out by, lay out by, sliced by, cut by, divided up by, grouped per,
    vary between, differ by, differ across
  basis: in terms of, based on, according to, measured by, on the basis of, going by, judged by, judging by
  per: per, /
  each: each, every, for each, in each, within each, separately, individually, respectively, individual
  all: all, all the, all of, all our, all of our, any
  which: which, list, name, identify, find, names of, list of, whose, what are the, who are
  what: what, what's, whats, what're, what'd
  who: who, who's, whos, whom
  where: where, where's, wheres
  when: when, when's
  and: and, &, +, plus, as well as, alongside, along with, together with, and then
  or: or, nor
  but: but, however, though, although, yet
  with: with, having, including, include, includes, included, containing, contain, contained, showing, w/
  of: of, out of
  in: in, within, inside, among, amongst, during, throughout, along, at, located in, based in
  for: for, because of, due to, on, about, regarding, concerning, re, to, into
  from: from
  via: via, through, thru, using
  is: >
    is, are, was, were, be, been, being, located, came, come, comes, coming, went, goes, represented by, made up of,
    attributable to, come in, came in, comes in, come to, came to, comes to, amount to, amounted to, add up to,
    added up to
  did: did, do, does, has, have, had
  we: we, our, ours, we've, we're, we'd, my, company, the company's, the business, the firm, our business
  a: a, an
  the: the
  as: as

words:
  count:
    "": "how many, number of, count of, count, no of, no. of, num of, nr of, #, # of, total number of"
  distinct: {"": "different, distinct, unique, active, separate"}
  amount: {"": "how much"}
  value: {"": "value, amount, worth, by value, monetary, in absolute terms, absolute, in money"}
  currency:
    USD: $, dollar, usd, dollar terms, bucks, us dollars
    GBP: £, pound, gbp, sterling
    EUR: €, euro, eur
  how: {"": "how, how's, hows, how'd, how're"}
  overview:
    doing: >
      doing, done, perform, performed, performing, performance, going, fare, fared, faring, tracking, getting on,
      shaping up, holding up, going on with, getting along, stack up, stacks up, stacking up
    summary: >
      kpi, key metrics, key figures, key numbers, headline numbers, headline figures, overview, summary, summarise,
      summarize, snapshot, recap, results, scorecard, rundown, update on, update me, catch me up,
      key performance indicators, state of the business, at a glance
  unit:
    day: day, date, order date, single day, calendar day, calendar date
    week: week, wk, single week
    month: >
      month, mth, calendar month, order month, year and month, month and year, year month, month year, single month
    quarter: quarter, qtr, calendar quarter, year and quarter, quarter and year, single quarter
    year: year, yr, calendar year, order year, annum
    fiscal_year: fiscal year, financial year, fy
    fiscal_quarter: fiscal quarter, financial quarter
  grain:
    day: daily, day by day, day to day, day wise, date wise, one day at a time, a day at a time
    week: >
      weekly, week by week, week to week, week wise, wk by wk, wk to wk, week after week, one week at a time,
      a week at a time
    month: >
      monthly, month by month, month to month, mthly, from month to month, monthwise, month wise, mth by mth, mo by mo,
      mth to mth, mo to mo, month after month, one month at a time, a month at a time
    quarter: >
      quarterly, quarter by quarter, quarter to quarter, qtrly, from quarter to quarter, quarter wise, qtr by qtr,
      q by q, qtr to qtr, quarter after quarter, one quarter at a time, a quarter at a time
    year: >
      yearly, annual, annually, year by year, year to year, from year to year, over the years, yearwise,
      through the years, year wise, yr by yr, yr to yr, year after year, one year at a time, a year at a time, yrly
  trend:
    "": >
      trend, trended, trending, over time, through time, across time, time series, timeline, history, evolution, evolve,
      evolved, trajectory, progression, develop, developed, development, trend line, trendline, over the months,
      as time went on, unfold, unfolded, progressed, evolving, developing, ups and downs, path of
  weekday:
    "": >
      day of the week, day of week, days of the week, days of week, weekday, week day, dow
  always:
    "": >
      ever, all time, of all time, all the data, to date, so far, in history, since the start, since the beginning,
      since we started, since inception, lifetime, historically, on record, entire period, whole period, all history,
      full history, up to now, until now, till now, all years combined, since day one, from day one,
      since records began, since launch, in our history, thus far
  yearend:
    "": >
      year end, yearend, by year end, end of year, end of the year, full year, whole year, entire year, finish the year,
      end the year, close the year, for the year
  earlier:
    previous: >
      previous period, prior period, period before, the one before, preceding period, last period, before that,
      period over period, sequential, sequentially, previously
    year: >
      year before, previous year, prior year, preceding year, year earlier, year ago, a year ago, one year ago,
      year prior, ly, py, previous yr, prior yr, 12 months ago, 12 months earlier, the previous year, the prior year
    same: >
      same period last year, same time last year, this time last year, same point last year, same month last year,
      same quarter last year, same week last year, same days last year, same period a year ago,
      same period a year earlier, same period of last year, same period the year before, same period the previous year,
      same period in the prior year, same quarter a year ago, same quarter a year earlier, same month a year ago,
      same month a year earlier, sply, same months last year, same stretch last year, same period prior year, last ytd,
      prior ytd, pytd, this point last year, same quarter the year before, same month the year before,
      same period last yr, same quarter of last year
    quarter: >
      quarter before, previous quarter, prior quarter, preceding quarter, quarter earlier, the previous quarter,
      the prior quarter, previous qtr, prior qtr, the preceding quarter
    month: >
      month before, previous month, prior month, preceding month, month earlier, the previous month, the prior month,
      the preceding month
    week: week before, previous week, prior week, preceding week, week earlier, the previous week, the prior week
    day: day before, previous day, prior day, the previous day
  later:
    year: the year after, following year, subsequent year
    quarter: the quarter after, following quarter, subsequent quarter
    month: the month after, following month, subsequent month
    week: the week after, following week, subsequent week
    day: the day after, following day
  twin: {"": "same period, same time, same days, same months, same quarter, same month, same point, like for like"}
  step:
    year: yoy, y/y, year over year, year on year, yr on yr, yr over yr
    quarter: qoq, q/q, quarter over quarter, quarter on quarter, qtr on qtr, qtr over qtr
    month: mom, m/m, month over month, month on month, mth on mth, mth over mth, mo on mo, mo over mo
    week: wow, w/w, week over week, week on week, wk on wk, wk over wk
  versus:
    "": >
      vs, vs., v, versus, against, compare, compared, comparing, comparison, compared to, compared with, relative to,
      side by side, than, difference, differ, differed, gap, ahead of, ahead, behind, contrast, next to, beat, beating,
      outsell, outsold, outperform, outperformed, outperforming, measure up, up against, stack up to, stacks up to,
      measure up to, any different, different from, different to, different than, differs from, contrasted with,
      in contrast to, in contrast with, as opposed to, head to head, set against, stacked against, in comparison with,
      in comparison to, by comparison with, next to each other, against each other, against one another,
      stacked up against, weighed against
  move:
    change: change, changed, changing, variance, delta, swing, movement
    moved: move, moved, moving, vary, varied, fluctuate, fluctuated, fluctuation
    growth: >
      growth, growth rate, rate of growth, rate of change, growing, grow, grew, grown, expanding, expanded, expand,
      expansion, pace of growth
    shrink: >
      shrink, shrinking, shrank, shrunk, declining, contracting, falling, dropping, decreasing, contraction,
      shrinkage in, dwindle, dwindled, dwindling, wane, waned, waning, sliding, sinking
    rise: >
      rise, rose, risen, rising, increase, increased, increasing, up, jump, jumped, gain, gained, gaining, gainer,
      climb, climbed, surged, soar, soared, spiked, uptick, uplift, boost, bump, shoot up, shot up, take off, took off,
      pick up, picked up, rebound, rebounded, recover, recovered, recovery, bounce back, bounced back, leap, leapt,
      skyrocket, skyrocketed, upturn, peaked, climbing, soaring, surging, jumping, leaped, leaping, rocketed, ballooned,
      swelled, boomed, booming, rallied, upswing, upsurge, edge up, edged up, tick up, ticked up, creep up, crept up,
      creeping up, ramp up, ramped up, ramping up, picking up, perk up, perked up, taking off, taken off,
      go through the roof, went through the roof, gain ground, gained ground, gaining ground, spurt, explode, exploded,
      riser, on the rise, pick up steam, picking up steam, gaining momentum, gathering pace
    fall: >
      fall, fell, fallen, drop, dropped, decline, declined, decliner, decrease, decreased, down, dipped, crash, crashed,
      plunge, plunged, plummet, plummeted, collapse, collapsed, tank, tanked, slump, slumped, sink, sank, slid, slip,
      downturn, slowdown, slow down, slowed, reduction, reduced, dive, dived, nosedive, nosedived, tumble, tumbled,
      fall off, fell off, drop off, fall off a cliff, fell off a cliff, shortfall, erosion, erode, eroded, eroding,
      squeeze, squeezed, dry up, dried up, take a hit, took a hit, crater, cratered, go into reverse, went into reverse,
      sag, sagged, sagging, sunk, dipping, plunging, plummeting, tumbling, slumping, collapsing, tanking, crashing,
      downswing, falloff, dropoff, fallen off, falling off, fall away, fell away, fallen away, fall back, fell back,
      fallen back, tail off, tailed off, taper off, tapered off, ease off, eased off, eased, cool off, cooled off,
      cooled, soften, softened, softening, edge down, edged down, tick down, ticked down, slowed down, retreated,
      pullback, lose ground, lost ground, losing ground, take a dive, took a dive, take a tumble, took a tumble,
      taken a hit, drying up, diminish, diminished, ebb, ebbed, go south, went south, gone south, go backwards,
      going backwards, gone backwards, went backwards, slide in, faller, losing steam, losing momentum, on the decline,
      on the slide, on the wane, take a beating, took a beating, taken a beating, took a knock
    improve: >
      improve, improved, improving, improvement, get better, got better, getting better, strengthen, strengthened,
      strengthening, gotten better
    worsen: >
      worsen, worsened, worsening, deteriorate, deteriorated, deteriorating, deterioration, get worse, got worse,
      suffer, suffered, weaken, weakened, weakening, getting worse, gotten worse, suffering, falter, faltered,
      faltering, stumble, stumbled, go downhill, went downhill, gone downhill, going downhill
  swing: {rise: "spike, surge", fall: "dip"}
  pace: {"": "fast, quickly, quick, rapidly, rapid, speed, pace"}
  level:
    high: high, big, large, huge, strong, heavy
    low: low, small, weak, thin, slow, soft, sluggish, slim, tiny
    best: good, well, great, healthy
    worst: bad, poor, badly, poorly, terrible, awful, disappointing, dismal, dreadful, lousy, weakly
  rank:
    high: >
      most, highest, biggest, largest, greatest, maximum, max, busiest, peak, heaviest, deepest, steepest, sharpest,
      fattest, longest, dominant, dominates, main, major, record, single biggest, single largest, single highest,
      very highest, very biggest, hugest, heftiest, widest, most big, most large, high point, most high, more biggest,
      most highest, most biggest
    low: >
      least, lowest, smallest, fewest, minimum, min, quietest, thinnest, shortest, slowest, single lowest,
      single smallest, very lowest, slimmest, leanest, narrowest, shallowest, most small, most low, low point, trough,
      most lowest
    top: >
      top, top few, leading, leader, lead, led, number one, no 1, no. 1, #1, came first, comes first, ranked first,
      ranks first, first place
    bottom: >
      bottom, laggard, lagging, lagging behind, trailing behind, worst off, came last, come last, comes last,
      came in last, finished last, ranked last, ranks last, last place, brings up the rear, bringing up the rear,
      brought up the rear
    best: >
      best, strongest, star, winner, most successful, won, single best, very best, healthiest, finest, most good,
      work best, works best, worked best
    worst: worst, weakest, poorest, least successful, single worst, very worst
    fastest: fastest, quickest, most rapidly, most quickly
  ordinal: {"2": "second, 2nd", "3": "third, 3rd", "4": "fourth, 4th", "5": "fifth, 5th"}
  popular:
    high: >
      most popular, most sold, most bought, most purchased, most ordered, most in demand, fastest moving,
      fastest selling, favourite, favorite, most loved
    low: >
      least popular, least sold, least bought, least purchased, least ordered, slowest moving, slowest selling,
      slow moving
  frequent:
    high: most common, commonest, most frequent, most frequently, most often, most active
    low: least common, least frequent, least frequently, least often, least active
  seller: {product: seller, salesperson: performer, customer: spender}
  more:
    high: more, faster, higher, bigger, larger, greater, busier
    low: less, slower, lower, smaller, fewer, quieter
    best: better, stronger
    worst: worse, weaker
  sort:
    any: >
      rank, order the, order our, order them, arrange, ranked, ranking, sort, sorted, order by, ordered by, in order,
      in order of, league table, leaderboard
    high: >
      descending, desc, descending order, in descending order, highest to lowest, high to low, largest to smallest,
      biggest to smallest, most to least, highest first, largest first, biggest first, top to bottom,
      highest at the top, largest at the top, biggest at the top, starting with the highest, starting with the largest,
      starting with the biggest, from the top down, decreasing order, in decreasing order
    low: >
      ascending, asc, ascending order, in ascending order, lowest to highest, low to high, smallest to largest,
      least to most, lowest first, smallest first, bottom to top, lowest at the top, smallest at the top,
      starting with the lowest, starting with the smallest, increasing order, in increasing order
    best: best to worst, best first
    worst: worst to best, worst first
    time: chronologically, chronological order, in chronological order, in date order
  comparator:
    ">": >
      >, more than, greater than, higher than, bigger than, larger than, over, above, exceed, exceeded, exceeding,
      in excess of, north of, upwards of, topped, surpassed, beyond, crossed, passed, broke, cleared, surpass,
      surpassing, topping, rose above, rise above, risen above, climbed above, went past
    ">=": ">=, at least, no less than, not less than, minimum of, a minimum of, reach, reached, hit"
    "<": >
      <, less than, lower than, fewer than, smaller than, under, below, beneath, short of, south of, fell short of,
      fall short of, fallen short of, falling short of, fell below, fall below, fallen below, falling below, fell under,
      fall under, dropped below, drop below, dropped under, dipped below, dip below, dipped under, slipped below,
      sank below, didn't reach, did not reach, failed to reach, didn't hit, did not hit, failed to hit, never reached
    "<=": <=, at most, no more than, not more than, up to, maximum of
    "=": =, exactly, equal to
    between: between
  bound:
    ">=": or more, or above, or higher, or over, and above, and up, or greater, and over
    "<=": or less, or fewer, or below, or lower, or under, and below, and under
  times: {"": "times"}
  sign:
    negative: negative, below zero
    positive: positive, above zero
    loss: >
      loss, losses, loss making, lossmaking, unprofitable, not profitable, aren't profitable, isn't profitable,
      lose money, loses money, losing money, lost money, in the red, at a loss, below cost, underwater, money losing,
      lose us money, losing us money
    profit: >
      in the black, making money, make money, made money, make a profit, made a profit, making a profit, turn a profit
  lose: {"": "lose, lost, losing, loser, bleeding"}
  average: {"": "average, avg, mean, typical, on average, in average, averaged, averaging"}
  share:
    percent: "%, percent, percentage, pct, per cent, in percent, percentage terms, how many percent, how much percent"
    share: >
      share, proportion, fraction, portion, mix, contribution, make up, makes up, made up, account for, accounts for,
      accounted for, represent, represented, what part, how big a part, weight of, slice of, how much of, how dependent,
      how reliant, how big a share, how large a share, how big a slice, how big a chunk, chunk of, how concentrated,
      what weight
    contribute: contribute, contributed, contributing, contributor
  points: {"": "points, percentage points, pts, pp"}
  ratio: {"": "ratio, rate"}
  running:
    "": >
      running total, cumulative, cumulatively, running sum, accumulated, running, cumulated, running tally,
      cumulative total, accumulating, built up, build up, building up
  moving:
    "": >
      rolling, moving average, rolling average, moving avg, rolling avg, rolling mean, trailing average,
      running average, moving mean, sliding average, trailing mean, trailing avg, smooth, smooth out, smoothed
  total:
    total: >
      total, overall, in total, sum, sum of, grand total, aggregate, in all, totalled, totaled, totalling, all told,
      tally, tally up, tot up, totted up, summed, summed up
    together: >
      combined, together, altogether, all together, between them, as a whole, added up, added together, collectively,
      taken together, lumped together, pooled, jointly
  pair: {"": "combination, pair, combo, pairing"}
  both: {"": "both"}
  exclude:
    "": >
      excluding, exclude, excluded, excl, excl., ex, except, except for, without, not, non, other than, apart from,
      aside from, besides, outside, outside of, leave out, leaving out, left out, take out, taking out, strip out,
      stripping out, not counting, not including, ignore, ignoring, minus, omit, omitting, filter out, but not, barring,
      everything but, everywhere but, anything but, anywhere but, all but, leaving aside, setting aside, leave aside,
      net of, save for, excepting, with the exception of, discounting the, remove, removing, removed, get rid of,
      aren't, isn't, don't count, don't include, do not include, hide, but none, exclusive of, excludes, omitted,
      disregard, disregarding, putting aside, put aside, set aside, leaving off, leave off, filtering out, strip away,
      skip, skipping, w/o, not incl, neither
  only:
    "": >
      only, just, solely, exclusively, alone, filter, filter to, filtered to, limit to, limited to, restrict to,
      restricted to, narrow to, narrow it to, narrow down to, focus on, focusing on, specifically, zoom in on, keep,
      restrict, restricting, restricted, confine, confined, confined to, limit it to, limit that to, limit this to,
      limiting to, narrowed to, narrowing to, narrow down, filter on, filter for, filter down to, filtered on,
      filtered for, filtering on, filtering to, stick to, sticking to, stick with, concentrate on, concentrating on,
      home in on, hone in on, zero in on, zoom into, focused on, purely, strictly, nothing but, isolate
  again:
    same: >
      what about, how about, and what about, same, same thing, same again, the same for, again, instead, now, then,
      rather, make it, make that, switch to, switch it to, change it to, change that to, change to, swap to, do that,
      repeat that, this time, actually, back to, go back to, instead of, rather than, in place of, i meant, meant,
      swap that to, swap it to, swap that for, swap it for, switch that to, switch that for, change the year to,
      change the period to, change the metric to, redo, rerun, do the same
    add: add, also, too, as well, throw in, add in, adding, in addition, further
    split: >
      break, split, slice, slice it, cut, drill, drill down, drill into, break down, breakdown, dig into, broken down,
      broken out, break out, distribution, distributed, spread, divided
  pronoun:
    thing: it, that, this, it's, that's, those numbers, that number, that figure, these numbers
    one: its, his, her, he, she, him, that one, the top one, the first one, the winner
    many: they, them, their, those, these, they're, of those, of these, of them
    place: there
    unclear: other one, the other, the two, the others, the rest, the other one, second one
  chart:
    any: >
      chart, graph, plot, visualise, visualize, visualisation, visualization, draw, graphically, visual, charted,
      plotted, curve, diagram, graphed, graphic
    bar: bar chart, bar graph, column chart, bars, barchart
    line: line chart, line graph, as a line, line plot
    parts: pie, pie chart, donut, doughnut, donut chart, doughnut chart, stacked bar, stacked bar chart, stacked
  define:
    "": >
      define, defined, definition, definition of, is calculated, calculated, computed, formula, what is meant by,
      do you mean by, do you calculate, meaning of, worked out
  greeting:
    hello: hi, hello, hey, good morning, good afternoon, good evening, help, morning
    restart: start over, start again, start afresh, new question
    thanks: thanks, thank you, many thanks, thanks a lot, thanks in advance, cheers, thx
  concession: {"": "i know, i realise, i realize, i get that, admittedly, granted, i understand that, i'm aware"}
  # Questions that a query cannot answer, though every word of them may be known.
  beyond:
    "": >
      black friday, cyber monday, good friday, easter monday, easter sunday, boxing day,
      median, percentile, quartile, decile, standard deviation, correlation, correlate, correlated, cohort, retention,
      what if, how can we, how do we increase, how could we, how should, should we, should i drop, should i stop,
      should i cut, should i raise, should i increase, should i reduce, should i lower, should i focus, should i sell,
      should i buy, should i order, how to, recommend, bought together, sold together, purchased together,
      ordered together, same order, also bought, also buy, also purchased, also ordered, also included, order value,
      first order, last order, first purchase, last purchase, latest order, most recent order, lifetime value,
      expensive, cheapest, priciest, cagr, seasonality, seasonal, than expected, customers returned, who returned,
      customers return, month of the year, month of year, day of the month, in a row, consecutive, profit to loss,
      loss to profit, profit to a loss, average order quantity, average order qty, return on, every single,
      at least one, how long, how often, order size, product cost, production cost, manufacturing cost, as of, in stock,
      new products, first time, single order, only once, in common, orders with the most, product line, shipping time,
      delivery time, lead time, list price, retail price, full price, cost price, purchase price, unit price,
      price list, price range, price band, price point

# Requests to change data. `certain` verbs have no other use at the start of a request.
# The `possible` ones may instead edit the last answer.
writes:
  certain: >
    delete, erase, truncate, insert, overwrite, rename, reassign, purge, wipe, alter, modify, edit, update, raise,
    increase, decrease, lower, reduce, cut, bump, move, transfer, assign, merge, cancel, void, correct, fix, adjust,
    mark, replace, amend, backdate, discontinue, deactivate, archive, apply, double, halve, zero out,
    clear out, upsert, destroy, drop table, create table, create view, create index, grant, revoke, book, enter, log,
    write off, reprice, create a new, record a, refund, save, approve, round up, zero the, put through, process a,
    issue a, knock, slash, reclassify, recategorize, recategorise, boost, inflate, clean the, clean up, dedupe,
    deduplicate
  possible: add, remove, drop, change, set, get rid of, swap, fill in, backfill, undo, reset, clear
  harmless: >
    in, of, from, me, us, on, by, between, rate, %, vs, versus, over, since, or, margin, than, year, percent,
    percentage, it by, that by, cut, up
  # Openings that only look like a command, and what a `possible` verb may be asked to show.
  openings: >
    add up, add together, set out, set aside, drop off, double check, refund value, refund amount, refund total,
    refund volume, refund count, refund trend, refund share, refund figure, refund level, clear view, clear picture
  showing: >
    against, versus, vs, beside, alongside, next to, side by side, moving average, rolling average, trailing average,
    running total, cumulative, trend line, trendline, grand total
  storage: database, db, table, system, record, row, permanently, dataset, data, column, entry, catalog, catalogue
  polite: >
    please, pls, plz, kindly, can you, could you, would you, will you, can we, could we, i want to, i want you to,
    i need to, i need you to, i'd like to, i'd like you to, i would like to, we need to, let's, lets, go ahead and,
    go and, just, now, ok, okay, and, then, also, hi, hey, help me, can i, quickly, actually, go

# What people ask about and sales data seldom holds. A topic is lacking only if the model uses none of its words,
# and no table or column is named or described with a word of `held_as`.
topics:
  returns or refunds: {words: "returns, return rate, returned, refund, refunded", needs: a record of each return}
  competitors or their prices:
    words: competitor, competition, rival
    needs: a price list with product, competitor and price
  market share: {words: market share, needs: the sales of the whole market}
  customer satisfaction:
    words: satisfaction, nps, csat, complaint, rating, review score
    needs: survey scores or reviews
  marketing spend:
    words: >
      marketing, advertising, ad spend, roas, cac, acquisition cost, customer acquisition cost,
      cost of customer acquisition
    needs: spend by campaign and date
  web traffic: {words: "traffic, page views, visitors, conversion rate, bounce rate", needs: visits from web analytics}
  budgets or targets: {words: "budget, target", needs: "a table of targets with period, member and amount"}
  operating expenses or net profit:
    words: opex, operating expenses, overheads, net profit, net income, ebitda
    needs: expenses from the general ledger
  weather: {words: "weather, rainfall", needs: weather by place and day}
  stock on hand:
    words: >
      inventory, inventory turnover, stock turnover, stock level, stock on hand, quantity on hand, units on hand,
      in stock, out of stock, low on stock, low stock, current stock, stock value, days of supply, overstocked,
      understocked, how much stock, stock left, left in stock
    held_as: inventory, on hand, onhand, in stock, stock quantity, stock qty, stock balance, current stock
    needs: stock counts by product and date
  cash, debts or payments owed:
    words: >
      cash flow, cashflow, cash balance, cash position, accounts receivable, receivables, accounts payable, payables,
      working capital, balance sheet, unpaid invoices, overdue invoices, outstanding invoices, days sales outstanding,
      dso
    held_as: cash, receivable, payable, paid, unpaid, outstanding, balance, payment status
    needs: the ledger's balances and payment dates
  leads or a sales pipeline:
    words: >
      sales pipeline, our pipeline, sales leads, how many leads, sales funnel, win rate, close rate, opportunities won
    held_as: lead, pipeline, opportunity, stage, won
    needs: opportunities with their stage, value and date
  support or warranty cases:
    words: >
      support tickets, support calls, support cases, service calls, customer service, warranty claims, product recalls
    held_as: ticket, support, service, warranty, claim, recall
    needs: a record of each case, with its date
  social media or email campaigns:
    words: social media, followers, email open rate, open rate, email campaign, newsletter subscribers, unsubscribes
    held_as: social, follower, email, subscriber, campaign
    needs: figures from those services, by date
  the share price:
    words: share price, stock price, market cap, dividends
    held_as: share price, stock price, dividend
    needs: market prices by day
  emissions:
    words: carbon footprint, emissions, co2
    held_as: carbon, emission, co2
    needs: emissions by activity and date
  people's age, gender or income:
    words: >
      gender, male, female, age group, age range, age band, age bracket, customer age, by age, average age, birth date,
      date of birth, marital status, married, customer income, income level, income group, income bracket, income band,
      household income, by income, education, occupation, demographic, homeowner, number of children
    held_as: gender, sex, age, birth, dob, birthdate, marital, income, education, occupation, demographic
    needs: those details for each person
  personnel records:
    words: >
      job title, hire date, hired, vacation hours, sick leave, pay rate, hourly rate, salaried, night shift, day shift,
      evening shift, years of service
    held_as: employee name, hire, hired, job, vacation, pay rate, salary, shift, staff, hr
    needs: a record of each employee's job, pay and leave

# Short forms, spelt out before anything is matched unless the data set has a use for them.
abbreviations:
  {tot: total, val: value, amt: amount, cust: customer, custs: customers, prod: product, prods: products,
   mtn: mountain, terr: territory, disc: discount, chg: change, accs: accessories, ctry: country, num: number,
   nbr: number, wkly: weekly, prev: previous, curr: current, txns: transactions, ords: orders, comps: components,
   fcst: forecast, "n": and, w: with, abt: about, b4: before, btwn: between, ttl: total, pft: profit, mgn: margin,
   rgn: region, chnl: channel, ordrs: orders, shw: show, whch: which, lst: last, nxt: next, cum: cumulative,
   bot: bottom, r: are, ur: your, tht: that, wich: which, hw: how, wat: what, wht: what}

# Before an average, these set a threshold: "beat the average".
outdoing:
  ">": beat, beats, beating, ahead of, outsell, outsells, outsold, outperform, outperforms, outperformed, outperforming
  "<": behind

# Verbs whose meaning lies in a later word: "set A against B", "leaving bikes aside".
placing: set, setting, lay, pit, weigh, leave, leaving, putting

# After one of these, "up" and "down" belong to the verb and are no movement: "break that down", "pull it up".
phrasal: >
  break, broke, broken, breaking, split, drill, narrow, pull, bring, add, sum, line, make, made, divide, slice, roll,
  draw, put, tally, write, list, boil, dig, carve

# Phrases that mean something else in the plural. Fillers and the words for sorting are taken so too.
literal: average order, typical order, average sale, order date, order month, order year

# Words that ask for nothing.
fillers: >
  hi there, hey there, hello there, any chance, so many, the damage, i'm after, i am after, a quick read on, a read on,
  a feel for, a sense of, the headline, how deep, stack, rough idea, i, i'd, i'll, me, us, you, your, you'd, u, can,
  could, would, may, might, shall, should, will you, please, pls, plz, kindly, show, give, tell, get, got, getting,
  gimme, see, view, display, provide, fetch, retrieve, pull, pull up, pull out, bring up, return the, return all,
  return a, return only, return each, return top, calculate, compute, determine, work out, figure out, find out, report,
  present, produce a, generate a, create, create a, make a, make me, build a, build me, prepare, put, lay out, run,
  run me through, walk me through, take me through, talk me through, go through, let me, let's, lets, let me know, know,
  like, want, wanted, wants, wanna, need, needed, needs, love, wonder, wondering, curious, interested, interested in,
  check, look, looks, looked, looking, look like, look at, look up, looking for, have a look, take a look, analyse,
  analyze, analysis, examine, explore, out the door, out of the door, track, trace, follow, review, understand, help me,
  help me understand, remind me, confirm, say, said, think, reckon, guess, believe, seem, seems, seemed, appear,
  appears, suppose, mind, possible, able, try, ok, okay, alright, right, so, um, hmm, oh, yes, yeah, great thanks, cool,
  nice, perfect, interesting, sorry, really, very, quite, pretty, so much, that much, a lot, a bit, such, much, roughly,
  approximately, approx, around, ballpark, exact, precisely, basically, simply, simple, briefly, brief, quick question,
  quick one, quick look, quick check, quickly show, a quick, real quick, question, one number, single number, number,
  figure, stats, statistics, data, dataset, data set, database, info, information, detail, metric, measure, actual,
  actuals, picture, story, idea, sense, thing, stuff, anything, something, everything, things, some, whole, entire,
  full, complete, level, basis, wise, period, time period, timeframe, time frame, window, calendar, table, tabular,
  format, version, is there, are there, was there, were there, there is, there are, there was, there were, there's,
  there been, has there, have there, if so, if any, if you, if we, if possible, if you can, whether, i mean, you know,
  by the way, btw, fyi, asap, for me, for us, weren't they, wasn't it, isn't it, aren't they, didn't they, didn't it,
  didn't we, haven't they, hasn't it, don't they, correct, going on, happening, happened, happen, occur, occurred,
  should know about, i should know about, know about, be aware of, aware of, flag, spot, detect, scan, highlight,
  point out, notice, noticed, reviewing, checking, take, took, taken, taking, recorded, achieve, achieved, saw, seen,
  experienced, posted, reported, registered, given, gave, finished, finish, completed, closed, land, such a, such an,
  any idea, given that, fulfilled, log, end up, ended up, wind up, stand, stands, sit, sitting, turn out, turned out,
  work out at, go, gone, one, one's, who've, corresponding, respective, associated, various, heavily, already, even,
  sharply, suddenly, sudden, dramatically, significantly, significant, massively, steeply, sharp, steep, massive,
  noticeably, notable, noticeable, hard, apparently, clearly, obviously, exactly why, probably, company wide,
  companywide, worldwide, globally, global, everywhere, across the board, adventureworks, adventure works, inclusive,
  write a query to, write a query, query, sql, write an sql query to, write a sql query to, select, marketing wants,
  marketing team, marketing asked, marketing is asking, marketing needs, marketing would like, bottom line it,
  on top of, out, off, way, terms, attributed, associated with, how many are there, how many is that,
  how many of them are there, far, at all, sold to us, pattern, i'm, im, am, i've, ive, cross, matrix, pivot, you share,
  please share, kindly share, share with me, if that's possible, if you don't mind, if you could, when you get a chance,
  when you have a moment, when you get a minute, too many, too long, too much, ooh, ah, aha, hm, well then, anyway,
  lovely, brilliant, excellent, awesome, got it, obtain, extract, derive, evaluate,
  assess, quantify, tabulate, enumerate, illustrate, write sql to, query to, by any chance, i gather, i hear,
  i understand, i take it, double check, set out, off the top of your head, indicate, mention, specify, print,
  write down, note down, compile, sketch, outline, dig out, dig up, grab, send me, let me have, let me see,
  run the numbers on, crunch, be so kind as to, would you mind, do me a favour, do me a favor, keen to know,
  keen to see, eager to know, happen to know, happen to have, tell us, honestly, frankly, somewhat, slightly, markedly,
  considerably, substantially, drastically, abruptly, evidently, reportedly, supposedly, it seems, it appears,
  i suspect, i assume, i presume, i noticed, i see, handy, tidy, neat, straightforward, readout, lowdown, rough,
  approximate, precise, either, just wondering, just curious, just checking, handful of, a single unit, a single one,
  use, seeing, landing, line up, laid out, inform, inform me, advise, advise me, do the needful, realized, realised,
  rounded to 2 decimal places, rounded to two decimal places, to 2 decimal places, to two decimal places,
  rounded to 2 decimals, rounded to two decimals, from the sales data, in the sales data, using the sales data,
  from the sales table, using the sales table, get my head around, get a handle on, get a feel for, would love,
  appreciate, appreciated, grateful, helpful, useful, great if, be great, gather, collate, put together, pull together,
  whip up, rustle up, quickly tell, bring me, read out, spell out, clarify, verify, establish, ascertain, remember,
  remind

# Fillers that ask for nothing only where the question names a metric, or a period.
fillers_beside:
  metric: >
    charge, charged, collect, collected, incur, incurred, receive, received, supply, supplied, manage, managed, handle,
    handled, processed, offered, applied, delivered, issued, raised, we raise, logged, serve, served, belong, belonging,
    called, named, deliver, delivers, delivering, carries, carried, hand out, hands out, handed out, handing out,
    give out, gives out, gave out, gives, dish out, dishes out, dished out, yields, yielded, posts, rack up, racks up,
    racked up, clock up, clocks up, clocked up, clocked, notch up, notched up, chalk up, chalked up, run up, runs up,
    ran up, enjoy, enjoys, enjoyed, boast, boasts, command, commands, achieves, attain, attained, secure, secured,
    garner, garnered, amass, amassed, accrue, accrued, collects, incurs, handles, register, registers, provides,
    provided, showed, shown, shows, exhibit, exhibited, arrive, arrived, arriving, observed, obtained, accumulate,
    realize, realise, amounting, process, issue, clear in, cleared in, capture, captured
  period: >
    currently, right now, at the moment, these days, current, still, at present, nowadays

# Fillers that, beside a month or a quarter, ask about that part of every year.
habits: tend, tends, typically, usually, generally, in general, normally

# Fillers that ask for something when customers or the like do them.
opinions: think, say, like, love, want, need, believe, review, know, look, check, report

# Before one of these, "marketing" or "budget" is no topic: "marketing wants our top cities".
after_a_department: want, wanted, asked, asking, team, meeting, manager, director, colleague

# Words for what a metric has had taken off, or leaves out. They add nothing where its description says the same.
bases:
  after: after, net of
  before: before, excluding, excl, excl., ex, without, not including, not counting, net of

# With one of these, "where" asks for no place: "where did revenue end up?".
standing: stand, stands, sit, sitting, land, end up, ended up, wind up, finish, finished

# Metrics whose average is that of an order.
charged_by_order: freight, tax, total_due

# Fillers that make a count of customers one of new customers.
winning: win, acquire, acquired, attract, attracted, start, started, sign up, signed up, onboard, onboarded

# The same, but they ask for something else unless new customers are what is counted.
joining: >
  came on board, come on board, came aboard, joined, join, joined us, ordered for the first time,
  order for the first time, bought for the first time, buy for the first time, purchased for the first time,
  placed their first order, placed a first order, made their first purchase, made a first purchase,
  bought from us for the first time, ordered from us for the first time, shopped with us for the first time,
  purchased from us for the first time

# Talk about the asker's day. A clause with one of these, and nothing about the data, is background.
asides: >
  random one, last one, another one, settle a debate, hope you're well, hope you are well, help me out,
  help me out here, if you have a sec, if you have a minute, if you have a moment, board, board meeting, board pack,
  presenting, boss, manager, director, cfo, ceo, coo, vp, exec, executive, leadership, management, finance,
  finance team, auditor, investor, team, sales team, colleague, plant manager, sales manager, sales director,
  head of sales, ops, accounting, asking, asked, asks, ask, preparing, prepping, prep, putting together, working on,
  writing, drafting, doing a, building a, all hands, town hall, thank you to, a thank you, send, reward, congratulate,
  award, prize, invite, celebrate, trying, hoping, planning, sanity check, bother, out of curiosity, out of interest,
  settle a bet, settle an argument, new here, annual report, monthly report, weekly report, quarterly review,
  annual review, monthly review, year end review, someone, somebody, heard, told, hurry, urgent, favour, favor,
  dumb question, silly question, stupid question, random question, daft question, another question, last question,
  one more thing, one last thing, for context, for reference, for the record, no rush, apologies, brief the, forget,
  accountant, chairman, committee, audit committee, stakeholder, shareholder

# Asides that a figure may be wanted for: "for the logistics tender".
occasions: >
  meeting, pack, slide, deck, presentation, newsletter, email, memo, call, qbr, offsite, audit, tender, report, review,
  file, paper, briefing, workshop, conference, pitch, forum, minutes, spreadsheet, dashboard, standup, appraisal,
  negotiation, write up, writeup

# Everyday words. They are never taken for a typo or for part of a name.
# They name a member of a long list only with a capital.
ordinary: >
  north, south, east, west, new, old, international, domestic, foreign, overseas, abroad, national, local, retail,
  wholesale, corporate, premium, standard, general, special, strategic, key, core, direct, indirect, loyal, regular,
  young, older, men, women, male, female, kids, green, orange, purple, pink, brown, gold, reading, surprise, branch,
  mentor, bury, clay, sandy, humble, sparks, heath, hull, billings, sunrise, bountiful, upland, midland, mobile, bath,
  short, long, light, tight, front, rear, price, stock, store, model, part, line, type, class, size, brand, age, coast,
  lease, contract, chance, shirts, chairs, tents, scales, males, older, christmas, xmas, easter, thanksgiving,
  halloween, black friday, cyber monday, holiday, summer, winter, spring, autumn, covid, emea, apac, latam, dach, anz,
  eu, excel, english, net, late, early, recent, recently, lately, last, first, second, third, next, open, pending,
  cancelled, canceled, free, lost, normal, other, half, double, twice, after, before, since, until, if, no, none,
  single, multiple, several, few, many, same, always, sometimes, often, employee, staff, person, location, season, time,
  hour, quota, trade, sport, service, country, county, state, status, produce, profile, margins, unity, expert, export,
  import, impact, effect, media

# Places that people ask about, beyond the countries and regions that Babel names.
places: >
  scotland, wales, northern ireland, england, holland, korea, uae, dubai, tokyo, beijing, shanghai, mumbai, delhi,
  moscow, madrid, rome, amsterdam, dublin, sao paulo, mexico city, middle east, scandinavia, alaska, hawaii, antarctica,
  czech republic, turkey
