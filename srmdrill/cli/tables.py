"""The tables command."""

import click

lazy from srmdrill.core.statistical_tables import TABLE_WRITERS
lazy from srmdrill.rendering.terminal import print_blocks


@click.command("tables")
@click.argument(
    "name",
    required=False,
    type=click.Choice(("normal", "t", "chi-square")),
    help="One table. By default, all three.",
)
def run_command(name: str | None) -> None:
    """Show the normal, t and chi-square tables that the keys use."""
    print_blocks(
        block for key, write in TABLE_WRITERS.items() if name in (None, key) for block in write()
    )
