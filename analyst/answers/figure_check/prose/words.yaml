# The English that the figure check knows. Each role lists its phrases; a phrase may have several roles.

# A move over time.
up: >
  up, up on, rose, rise, rises, rising, risen, grew, grow, grows, growing, grown, growth, increase, increased, increases,
  increasing, climbed, climb, climbing, jumped, jump, gained, gain, gains, gaining, surged, surge, soared, expanded,
  spiked, spike, rebounded, recovered, upward, uptick, advanced, picked up, added, adding, leapt, swelled, lifted, raised,
  widened, accelerated, ballooned, rallied, rocketed, skyrocketed, escalated, leaped, multiplied, bounced back, upturn,
  upswing, uplift, upwards, expansion, boomed, ticked up, shot up, stepped up, ramped up, ▲, ↑
down: >
  down, down on, fell, fall, falls, falling, fallen, drop, dropped, drops, dropping, decline, declined, declines, declining,
  decrease, decreased, decreases, decreasing, shrank, shrunk, shrink, shrinking, slipped, slipping, slid, dipped, dip,
  plunged, tumbled, sank, contracted, contraction, downward, slumped, eased, collapsed, reduced, reduction, softened,
  narrowed, retreated, plummeted, nosedived, tanked, dwindled, diminished, eroded, erosion, compressed, cooled, sagged, receded, waned, crashed,
  cratered, dived, faded, tapered, shed, lost, slide, sunk, sinking, downturn, downswing, downtick, downwards, pullback,
  pulled back, falloff, drop-off, shrinkage, slowdown, slowed, ▼, ↓
# Of those, the ones that often mean no move at all.
loose: added, adding, raised, lifted, advanced, picked up, gained, lost, narrowed, widened
# A move whose sign depends on which way is good.
better: improved, improvement, improving, better, strengthened
worse: worsened, worse, deteriorated, weakened, deterioration
flat: flat, unchanged, held steady, stayed the same, did not change
# One thing set against another.
more: >
  higher, more, more than, greater than, greater, larger, bigger, above, ahead, beat, beats, beating, exceeded, exceeds, exceeding, outsold,
  outselling, outperformed, outperforming, outpaced, outpacing, surpassed, surpassing, followed by, trailed by,
  stronger, busier, longer, overtook, outstripped, edged out, eclipsed, dwarfed, outranked, outearned, outdid, bested, clear of
less: >
  less than, fewer than, lower, less, fewer, smaller, below, behind, trailed, trails, trailing, lagged, lags, lagging,
  weaker, softer, poorer, quieter, shorter, short of, fell short of, falls short of, fell behind, underperformed, shy of
most: >
  highest, largest, biggest, greatest, most, top, tops, topped, best, strongest, led, leads, leading, leader, lead, peak,
  peaked, peaking, maximum, max, busiest, fastest, faster, longest, dominated, dominates, dominant, ranked first, ranks first,
  came first, first place, number one, high point, runner-up, standout, frontrunner, front-runner, winner, costliest, priciest
least: >
  lowest, smallest, least, fewest, bottom, bottomed, worst, weakest, minimum, min, trough, quietest, slowest, slower, shortest,
  came last, ranked last, ranks last, last place, low point, laggard, cheapest, last-placed
# Of those, the ones that rank by percentage change.
pace: fastest, faster, slowest, slower
# Nouns for how far apart two things are.
distance: gap, difference, spread, swing, delta, variance, change
range: likely range, range, ranged, ranges, ranging, varied, varies, varying, fluctuated, fluctuates, fluctuating, spanned, spanning, hovered, between
not: not, no, never, didn't, wasn't, hasn't, isn't, doesn't, nor, rather than, instead of

# After a figure, these make it the size of a change or a gap.
sizes: >
  higher, lower, more, less, fewer, greater, larger, smaller, bigger, longer, shorter, more than, less than, fewer than,
  greater than, ahead, behind, above, below, short of, up, down, up on, down on, increase, decrease, rise, fall, drop,
  decline, growth, gain, jump, dip, reduction, improvement, uptick, surge, spike, contraction, better, worse, climb

# What a figure is.
total: >
  total, totals, totalled, totaled, totalling, totaling, overall, in all, altogether, all, whole, across, sum, company,
  full year
combined: together, combined, between them, jointly, collectively, these, those, shown, listed
mean: average, averaged, averaging, averages, mean, per, each, apiece
gap: gap, difference, change, changed, move, moved, movement, shift, delta, variance, swing, margin of, spread, apart, lead, led, leads, separates, differ
rest: remaining, rest, other, others, remainder, leaving, else, only once, just once
loss: loss, losses, lost, losing, negative, deficit, minus, in the red, took, offset, offsetting, shortfall
baseline: >
  from, versus, vs, against, compared with, compared to, than, more than, less than, fewer than, greater than,
  relative to, up on, down on
earlier: >
  before, earlier, previous, prior, previously, preceding, last year's, at the start, started, began, starting, initially
first_n: top, bottom, first, last, these, those, the, other, remaining, next, leading, all, past
# A number that the question set, such as the 2,000 in "spent over $2,000".
about: about, around, roughly, approximately, approx, some, circa, close to, near, up to, ~, ≈
over: at or above, over, more than, above, at least, just over, upwards of, in excess of, exceeding, exceeded, greater than, topped, >
under: at or below, under, less than, below, at most, just under, nearly, almost, fewer than, just shy of, just short of, <
# Phrases in which a word above loses its role.
idiom: >
  runners-up, follow-up, rounding out, made up, make up, makes up, making up, add up, adds up, added up, adding up, broken down, breaks down, break down,
  drill down, shows up, show up, showed up, turns up, ended up, signed up, lead time, most recent, most of, at least once,
  more than once, more than one, at least one, on-time, year-over-year, year over year, month over month, table below,
  chart below, shown below, see below, listed below, more detail, no one, one-time, one-off, first order, first orders,
  first purchase, second order, second orders, second purchase, as a whole, as well as, breakdown, rounds out, round out, works out, fall under, falls under, fall into,
  falls into, sum up, sums up, the following, above figures, figures above, table above, up to date, followed up, such as, as of, as follows,
  as many, as much, likely range, as shown, due date, total due, fell on, fall on, falls on, fell in the range

# Where one clause ends and the next begins.
break: >
  and, but, while, whereas, though, although, yet, then, versus, vs, against, compared with, compared to, than,
  more than, less than, fewer than, greater than, followed by, which, with, plus, or, as well as
# Of those, the ones that may bring in another subject.
conjunction: >
  and, but, while, whereas, though, although, yet, then, versus, vs, against, compared with, compared to, followed by
pronoun: it, its, this, that, there, they, their
link: in, for, from, during, at, of, by, on, to, among, across, through, via

cause: >
  because, due to, driven by, driven, drove, drives, driving, caused by, caused, causes, causing, cause, thanks to, owing to,
  as a result, result of, resulted in, resulting from, resulted from, attributable, attributed, reflects, reflecting,
  reflected, led to, leading to, explained by, explains, explain, amid, on the back of, fuelled, fueled, boosted, helped,
  hurt, hit by, stems from, stemmed from, stemming from, blame, triggered, prompted, spurred, sparked, in response to,
  down to the, put down to, is down to, comes down to, suggests, suggesting, indicates, indicating, points to, pointing to, linked to, tied to,
  benefited, benefiting, weighed, dragged, powered, aided, supported by, on account of, in the wake of, the reason, why,
  made the difference, consequence of, probably, likely, perhaps, presumably, possibly, courtesy of
# Of those, the ones whose cause comes before them.
effect: >
  drove, drives, caused, causes, led to, explain, explains, boosted, hurt, helped, triggered, prompted, spurred, sparked,
  made the difference, weighed, dragged, resulted in, fuelled, fueled, powered
# Of those, the ones that only wonder.
guess: suggests, suggesting, indicates, indicating, points to, pointing to, probably, likely, perhaps, presumably, possibly
# What follows these may be a cause.
means: on, by, with, from, through, via
# A sentence with one of these offers more and states nothing.
offer: let me know, would you like, if you'd like, if you would like, if you want, if you need, feel free, happy to, i can
# These may bring in a cause, or only a time.
occasion: as, after, following, since, when, given, despite, once
future: >
  will, forecast, forecasts, forecasted, projected, projection, projecting, predict, predicted, prediction, expect,
  expected to, on track, on course, on pace, set to, should reach, should be, likely to, going to, extrapolated,
  extrapolating, run rate, run-rate, next year, next quarter, next month, next week, would be, would reach, could reach

# Things outside a sales table. Unless a result names one, no sentence may.
outside: >
  weather rain snow storm heatwave winter summer season seasonal seasonality holiday christmas easter campaign marketing
  advertising competitor competition rival economy economic recession inflation pandemic covid lockdown tariff strike
  shortage outage disruption demand launch recall morale loyalty satisfaction sentiment confidence brand
  reputation popularity tourism regulation war election exchange currency hiring layoff training redesign website
  promotion pricing quality awareness expansion partnership fraud glitch

# Words that state nothing by themselves. A clause with no figure may hold one word beyond these and the results' own.
neutral: >
  a an the this that these those it its they them their we our us you your i me my he she his her there here who whom whose
  what which where when how is are was were be been being am has have had having do does did done can could would should may
  might must s t ll ve re d if so as also too very only just still even again both either neither any every each all some
  many much few several none other another same such own of in on at to for from by with without within into onto out off
  over under about across among between through per via than then and or but not no yes nor after before during since until
  while well far close closely near nearly almost narrowly slightly sharply steadily steady clearly comfortably easily modest
  modestly marginally significantly substantially considerably notably strongly strong weak solid clear wide narrow
  small large big little long short high low good roughly similar similarly equal level tight distant respectively however
  meanwhile overall finally instead actually fact indeed otherwise including include excluding exclude based using use used
  first second third fourth fifth last next latest recent earliest final former latter previous prior current one two single
  day week month quarter year half period date time daily weekly monthly quarterly yearly annual annually today start end
  full part partial partly complete incomplete finished cover covered covers missing available ago later early late
  data dataset table chart row column result query figure number value amount count total sum share percent percentage
  point rate ratio average mean median typical typically trend pattern breakdown split list ranking rank place position spot
  answer question summary note detail record line item group segment area market business company mix volume price
  show shown see seen look give given gave get got make made take took taken come came go went gone bring brought put
  generate earn post report reach hit stand stood sit sat land finish close contribute account represent deliver produce
  achieve register log book sell sold selling seller buy bought buyer purchase order ordered place placed spend spent pay
  paid ship appear occur happen remain stay hold held keep kept round follow compare comparison measure calculate compute
  count define mean meant find found run ran cite choose chose name call say said ask tell let know want like need help wish
  please further explore pass wait elapse return repeat come back contain feature pair paired alongside together often
  frequent frequently common commonly popular usually mostly mainly largely primarily entirely chiefly main major key
  primary majority minority bulk rest remainder portion proportion fraction contributor contribution driver factor effect
  performer performance perform performing runner sale revenue customer product unit money dollar pound euro usd gbp eur
  new distinct unique different individual active least most more less way case term basis side pack field margin gap lot
  make up worth net gross sure thing reason why
  amount equal equate translate work stand yield pull haul rake fetch net capture claim constitute comprise form secure
  attain notch clock boast enjoy supply provide move open begin began ending wrap tally figure reading mark range span
  summary summarise summarize overview takeaway highlight insight finding snapshot glance short brief quick according
  analysis contrast comparable versus relative respective corresponding approximate exact precise estimate rounded
  closer closest nearest impressive notable substantial significant considerable sizeable sizable healthy robust huge
  massive slight mere tiny moderate marked sharp steep dramatic considerable distinct consistent stable broad tier
  base fiscal calendar entire grand cumulative aggregate combined altogether throughout around above below beyond
  earnings income takings intake turnover size slice chunk piece size scale times fold way now currently once twice
  ever never always thus therefore hence additionally moreover furthermore specifically namely like unlike despite
  sort group filter select retrieve list display present detail break table top bottom mid middle rest else
  experience witness observe exhibit demonstrate display emerge end up
  saw alone nobody nothing everything anyone else itself themselves manage began begun drew drawn led won met fared told
  buyers shopper client transaction invoice case instance entry occurrence frequency yes okay ok belong yoy mom qoq ytd
