"""`analyst init`: draft a semantic model from a warehouse's tables."""

from pathlib import Path
from typing import Annotated

import typer

from analyst.errors import BadCall


def command(
    tables: Annotated[list[str], typer.Argument(help="A schema, such as public, or one or more tables or views.")],
    warehouse: Annotated[
        str, typer.Option(help="The NAME in ANALYST_WAREHOUSE_<NAME>_URL, if it has one.")
    ] = "warehouse",
    output: Annotated[Path, typer.Option(help="Where to write the model.")] = Path("model.yaml"),
) -> None:
    """Draft a semantic model from tables in the warehouse that ANALYST_WAREHOUSE_URL names."""
    from analyst.datasets.saving import save_as
    from analyst.datasets.warehouse_draft import draft_model
    from analyst.datasets.warehouses import model_setting

    if output.exists():
        raise BadCall(f"{output} already exists.", "Move it, or choose another --output.")
    model, links = draft_model(warehouse.lower(), tables)
    save_as(output, model.to_yaml().encode())
    fact = model.main_fact
    metrics = (
        f"  {model.metrics[name].label} = {model.definition(name)}"
        for one in model.facts
        for name in model.metrics_of(one)
    )
    lines = [
        f"Wrote {output}. It is a draft from a sample of the rows, so read it through.",
        *(f"Link: {link.match}" for link in links),
        f"Date: {model.facts[fact].date}",
        f"Currency: {model.currency or 'not known; add a line such as `currency: USD`'}",
        "Metrics:",
        *metrics,
        f"Dimensions: {', '.join(model.dimensions_of(fact)) or 'none'}",
        "\nTo use it:",
        f'  export {model_setting(warehouse)}="{output.resolve()}"',
        f'  analyst ask "{model.examples[0]}" --data {model.name}',
    ]
    typer.echo("\n".join(lines))
