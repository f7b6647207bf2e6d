import pytest

from analyst.datasets.registry import bundled_model, bundled_names
from analyst.errors import BadData
from analyst.semantic.model import SemanticModel

SMALLEST = """
name: tiny
title: Tiny
facts: {sales: {table: sales, date: day, label: rows}}
metrics:
  revenue: {label: revenue, fact: sales, sum: "%s"}
"""


@pytest.mark.parametrize("name", bundled_names())
def test_a_model_survives_export_and_import(name):
    model = bundled_model(name)
    assert SemanticModel.from_yaml(model.to_yaml()) == model


@pytest.mark.parametrize("formula", ["(SELECT 1)", "sum(price)", "repeat('x', 9)", "1; DROP TABLE sales", "price *"])
def test_a_formula_can_only_do_arithmetic_on_a_row(formula):
    assert SemanticModel.from_yaml(SMALLEST % "price * (1 - discount)").definition("revenue")
    with pytest.raises(BadData, match="formula"):
        SemanticModel.from_yaml(SMALLEST % formula)


@pytest.mark.parametrize(
    ("addition", "words"),
    [
        ("kpis: [profit]", "no metric called 'profit'"),
        ("version: 2", "format version 2"),
        ("dimensions: {a: {label: a, column: a, facts: [sales], parent: a}}", "its own parent"),
        ("colour: red", "colour"),
        ("kpis: [", "not valid YAML"),
    ],
)
def test_a_faulty_model_names_its_fault(addition, words):
    with pytest.raises(BadData, match=words):
        SemanticModel.from_yaml(SMALLEST % "price" + addition)
