"""However a shop lays out an order's money, its net sales are the goods less discounts and refunds."""

import csv
import random

import pytest

from analyst import Analyst
from tests.files.making import total

HEADERS = {
    "subtotal": ["Subtotal", "Sub Total (excl. VAT)", "Items Total", "Merchandise", "Order Value", "Basket Amount"],
    "discount": ["Discount", "Discount Amount", "Coupon Discount", "Total Discounts", "Promo Amount"],
    "shipping": [
        "Shipping",
        "Shipping rate",
        "Delivery Fee",
        "Shipping & Handling",
        "Postage",
        "Shipping Cost (ex tax)",
    ],
    "tax": ["Tax", "Total tax", "VAT", "Sales Tax Collected", "Tax Amount"],
    "total": ["Total", "Order Total", "Grand Total", "Total (inc tax)", "Amount Paid", "Total Price"],
    "refund": ["Refunded amount", "Refund Amount", "Total Refunded"],
}


def export(seed, path):
    """Writes it, and gives its net sales. An order has one line, or else its own figures stand on each of its lines."""
    rng = random.Random(seed)
    has = {name: rng.random() < 0.75 for name in ("discount", "shipping", "tax", "refund", "price", "subtotal")}
    has |= {"total": True, "subtotal": has["subtotal"] or not has["price"]}
    has["shipping"] |= not has["discount"]  # with neither, it is a till's receipt, whose total is its revenue
    headers = {name: rng.choice(choices) for name, choices in HEADERS.items() if has[name]}
    most_lines, sign, is_after_discount = (
        rng.choice([1, 3]) if has["price"] else 1,
        rng.choice([1, -1]),
        rng.random() < 0.3,
    )
    rows, net = [], 0
    for order in range(40):
        lines = [(rng.randint(1, 4), price) for price in rng.sample([12, 28, 36, 64], rng.randint(1, most_lines))]
        goods = sum(units * price for units, price in lines)
        off = round(goods * rng.choice([0, 0, 0.1, 0.2]), 2) * has["discount"]
        shipping, tax = rng.choice([0, 6.5]) * has["shipping"], round(0.08 * (goods - off), 2) * has["tax"]
        refund = rng.choice([0, 0, 0, 5]) * has["refund"]
        money = {"subtotal": goods - off * is_after_discount, "discount": sign * off, "shipping": shipping, "tax": tax}
        money |= {"total": goods - off + shipping + tax, "refund": refund}
        net += goods - off - refund
        for units, price in lines:
            row = {"Order number": 1000 + order, "Order date": f"2025-{1 + order % 6:02}-{1 + order % 27:02}"}
            row |= {"Item": f"Candle {price:.0f}", "Qty": units, "Price": price} if has["price"] else {}
            rows.append(row | {header: f"{money[name]:.2f}" for name, header in headers.items()})
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return net


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 60))])
def test_net_sales_hold_no_shipping_or_tax(tmp_path, seed):
    net = export(seed, path := tmp_path / "orders.csv")
    dataset = Analyst(path).dataset
    found = total(dataset, "net_revenue" if "net_revenue" in dataset.model.metrics else "revenue")
    assert found == pytest.approx(net), path.read_text()[:400]
