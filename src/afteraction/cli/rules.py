"""`afteraction rules`."""

import click

from afteraction.cli.common import common_options, echo_json, json_option, reporting
from afteraction.engine.rule import BASIS_MEANINGS, BASIS_NAMES, Rule
from afteraction.model.errors import unknown
from afteraction.model.language import say
from afteraction.rules.registry import every_rule


@click.command(short_help="List the rules, with what each rests on.")
@click.argument("rule", metavar="[ID]", required=False)
@json_option
@common_options
def rules(rule: str | None, as_json: bool) -> None:
    """List the rules, or show one or a group (such as `charge`), with what each rests on."""
    with reporting(as_json=as_json):
        known = every_rule()
        name = (rule or "").strip().lower()
        chosen = [
            one for one in known.values() if name in ("", one.id, one.id.split(".")[0], one.id.removeprefix("special."))
        ]
        if not chosen:
            raise unknown("rule", rule, known)
    if as_json:
        echo_json({one.id: {"basis": one.basis, "text": say(one.text), "caveat": _caveat(one)} for one in chosen})
        return
    for one in chosen:
        click.secho(one.citation(), bold=True)
        basis = say("This rule is {basis}.", basis=say(BASIS_MEANINGS[one.basis])) if name else ""
        for text in filter(None, [say(one.text), basis, _caveat(one) and say("Caveat: {text}", text=_caveat(one))]):
            click.echo(click.wrap_text(text, 100, "  ", "  "))
    if not name:
        click.echo(
            "\n" + "\n".join(f"{say(BASIS_NAMES[basis])}: {say(text)}" for basis, text in BASIS_MEANINGS.items())
        )


def _caveat(rule: Rule) -> str:
    return say(rule.caveat) if rule.caveat else ""
