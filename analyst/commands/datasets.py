"""`analyst datasets`: list the data sets, and show, correct, join or delete one."""

from pathlib import Path
from typing import Annotated

import typer

from analyst.errors import BadCall, BadData


def command(
    name: Annotated[str, typer.Argument(help="A data set whose semantic model is printed as YAML, or changed.")] = "",
    model: Annotated[
        Path | None, typer.Option(help="Use the semantic model in this YAML file.", exists=True, dir_okay=False)
    ] = None,
    join: Annotated[str, typer.Option(help="Join this table, by the link that matches best.")] = "",
    cancelled: Annotated[str, typer.Option(help="Cancelled and voided orders: out, or keep.")] = "",
    kind: Annotated[str, typer.Option(help="Read it as this kind of data, or as plain.")] = "",
    revenue: Annotated[str, typer.Option(help="Take this column as revenue, or none, or auto.")] = "",
    delete: Annotated[bool, typer.Option("--delete", help="Delete the saved data set. Your files stay.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back its last change, or its deletion.")] = False,
) -> None:
    """List the data sets, or show, correct, join or delete one, or undo its last change."""
    from analyst.datasets import registry
    from analyst.datasets.warehouses import warehouse_names

    choices = {key: text for key, text in {"cancelled": cancelled, "kind": kind, "revenue": revenue}.items() if text}
    changes = [option for option in (model, join, choices, delete, undo) if option]
    if len(changes) > 1:
        raise BadCall("Give one of --model, --join, --delete and --undo at a time, and none beside a choice.")
    if changes and not name:
        raise BadCall("Name the data set to change.")
    if not name:
        titles = {key: registry.bundled_model(key).title for key in registry.bundled_names()}
        titles |= dict.fromkeys(warehouse_names(), "A warehouse") | registry.saved_titles()
        typer.echo("\n".join(f"{key:<{max(map(len, titles))}}  {title}" for key, title in titles.items()))
    elif delete:
        typer.echo(_delete(name))
    elif undo:
        typer.echo(_undo(name))
    elif model:
        typer.echo(_correct(name, model))
    elif choices:
        typer.echo(_choose(name, choices))
    elif join:
        typer.echo(_join(name, join))
    else:
        typer.echo(_as_yaml(name), nl=False)


def _as_yaml(name: str) -> str:
    """Without what side tables add, so that it can be corrected and given back."""
    from analyst.datasets import registry

    if name in registry.bundled_names():
        return registry.bundled_model(name).to_yaml()
    return registry.open_dataset(name).own_model.to_yaml()


def _delete(given: str) -> str:
    from analyst.datasets import saved
    from analyst.datasets.files.library import saved_name

    if (name := saved_name(given)) in saved.deleted_names():
        saved.erase_deleted(name)
        return f"Erased the last copy of {name}."
    saved.delete(given)
    return f"Deleted {name}. `analyst datasets {name} --undo` brings it back, and --delete again erases it for good."


def _undo(given: str) -> str:
    from analyst.datasets import saved
    from analyst.datasets.files.library import existing_folder, saved_name
    from analyst.datasets.registry import open_saved
    from analyst.datasets.storing.summary import summary

    if (name := saved_name(given)) in saved.deleted_names():
        saved.restore_deleted(name)
        change = "the deletion"
    else:
        change = saved.undo(existing_folder(given))
    return f"Undid {change}. {summary(open_saved(name))}"


def _choose(name: str, choices: dict[str, str]) -> str:
    from analyst.datasets.files.importing import rechoose
    from analyst.datasets.files.library import chosen
    from analyst.datasets.registry import open_saved
    from analyst.datasets.storing.summary import summary

    rechoose(open_saved(name).folder, chosen(**choices))
    dataset = open_saved(name)
    return "\n".join([summary(dataset), *dataset.notes])


def _correct(name: str, path: Path) -> str:
    from analyst.datasets.files.importing import correct
    from analyst.datasets.registry import open_saved
    from analyst.semantic.model import SemanticModel

    correct(open_saved(name).folder, SemanticModel.from_yaml(path.read_text("utf-8", errors="replace")))
    return f"{name} now uses the model in {path.name}."


def _join(name: str, title: str) -> str:
    from analyst.datasets.files.assembling.joins import offers, stored_schema
    from analyst.datasets.files.importing import set_joins, with_join
    from analyst.datasets.registry import open_saved

    dataset = open_saved(name)
    schema = stored_schema(dataset)
    links = [*schema.links, *offers(schema)]
    ends = {table.title.casefold(): link for link in reversed(links) for table in (link.source, link.target)}
    if not (link := ends.get(title.casefold())):
        raise BadData(
            f"{name} has no table called {title!r} to join.", f"Those that match a column: {', '.join(ends) or 'none'}."
        )
    if link in schema.links:
        return f"{link.title} is joined already. {link.match}"
    set_joins(dataset.folder, with_join(dataset.manifest.contents.joins, link.join))
    return f"Joined {link.title}. {link.match}"
