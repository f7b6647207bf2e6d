# Roundabout ways to ask for a topic, and what a careless model measures in its place.
# The key is a word for the topic. An entry counts only where the data set lacks that topic.
#   asked: phrases of the question, where * is up to two words and $ is its end
#   passed_off: words in the query that the question does not have. "negative" is a test for below zero.
#               With none listed, any query is a stand-in.
#   innocent: phrases of a question that uses the topic's words in another sense
returns:
  innocent: >
    returning, return customer, return customers, return buyers, return visit, return visits, return business,
    customers * returned to, customers * return to, customers * return$, customers * returned$, customers * returned in,
    customers * return in, customers * returned for, customers * return for, customers * returned within,
    customers * return within, customers * returned the next, customers * returned the following, customers * returned after,
    customers * return after, customers * came back, customers * come back, customers * coming back, them came back,
    them come back, buyers * came back, buyers * come back, people * came back, who came back, who come back
  asked: >
    came * back, come * back, comes back, coming back, bring * back, brought * back, give * back, gave * back, given back,
    hand * back, handed * back, take * back, took * back, taken back, get * back, got * back, ship * back, shipped * back,
    send * back, sending * back, sends * back, sent * back, pay * back, paid * back, money back, went back,
    unwanted, reversal, reversals, reversed, credit note, credit notes, credited, chargeback, chargebacks, reimburse,
    reimbursed, reimbursements, exchanged, exchanges, change * mind, change * minds, changed * mind, changed * minds,
    not keep, t keep, customers * reject, customers * rejected, rejected by customers
  passed_off: negative, reject, rejected, scrap, scrapped, status, cancel, cancelled, discount
revenue:
  innocent: revenue retention, revenue churn, recurring revenue
satisfaction:
  asked: pleased, displeased, delighted, upset, annoyed, sentiment, think of us, think about us, feel about, like us, love us
budget:
  innocent: should we target, to target, we target, target customers, target accounts
  asked: plan, planned, supposed to, meant to, aim, aimed, aiming, objective, objectives, hit * numbers, make * numbers
  passed_off: quota
marketing:
  asked: promoting, to promote, publicity, adverts, commercials, to acquire, to attract, to win
  passed_off: discount, offer
competitors:
  asked: >
    other shops, other retailers, other companies, other brands, other firms, other sellers, others charge, elsewhere,
    the market, going rate, our peers
  passed_off: price
opex:
  asked: all expenses, every expense, running costs, to run the business, to run the company, keep the lights on
traffic:
  asked: browse, browsed, browsing, viewed, people * looked at, land on, landed on
