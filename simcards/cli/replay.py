"""`simcards replay`."""

from collections.abc import Mapping

import click

from simcards.cli import options, output
from simcards.commands.options import AIM, GIVEN, SETTINGS, CliFlag, SpecOption, strategies_flag
from simcards.sim.support.errors import option
from simcards.sim.support.shell import command_text, path_text

_STRATEGIES = strategies_flag(
    "With DIR: your own strategies that played. With --variant: one for all seats, or one for each."
)


def _usual_name(hand: str, identity: str) -> str:
    return f"results/replay-{hand.replace('..', '-').replace(' ', '')}-{identity[:8]}.html"


def _words(folder: str | None, given: Mapping[str, object]) -> list[str]:
    """The command line that tells the same hands."""
    words = [path_text(folder)] if folder else []
    for name, value in given.items():
        flag = SETTINGS if name == "rules" else CliFlag()
        words += [] if value is None else SpecOption(name, flag).words(value)
    return words


@click.command("replay")
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--hand", default="0", metavar="N", help="A hand's number, or a range such as 10..19. Default: 0.")
@options.variant
@options.flag_option("strategies", _STRATEGIES)
@options.settings
@options.effects
@options.players
@options.flag_option("aim", AIM)
@options.flag_option("given", GIVEN)
@click.option("--seed", type=int, help="With --variant. Default: 0.")
@click.option("--html", is_flag=False, flag_value="", metavar="[FILE]", help="Write a page that steps through it.")
@options.opening
@options.as_json
@options.quiet
def command(
    folder: str | None,
    hand: str,
    variant: str | None,
    strategies: list[str] | None,
    rules: Mapping[str, object] | None,
    effects: list[str] | None,
    players: int | None,
    aim: str | None,
    given: Mapping[str, object] | None,
    seed: int | None,
    html: str | None,
    open_it: bool,
    as_json: bool,
    quiet: bool,
) -> None:
    """Tell a hand turn by turn: a stored one, or one from --variant and --seed."""
    from simcards.analyses.replay_table import moves_of
    from simcards.api.replaying import stories_of
    from simcards.reports.pages import replay
    from simcards.sim.running.lineup import digest

    output.hush(quiet or as_json)
    stories = stories_of(folder, hand, variant, strategies, players, rules, seed, effects, aim, given)
    page = None
    if html is not None or open_it:
        name = html or _usual_name(hand, digest(stories[0].lineup.identity))
        table = {"variant": variant, "rules": rules, "effects": effects, "players": players, "strategies": strategies}
        words = _words(folder, table | {"aim": aim, "given": given, "seed": seed, "hand": hand})
        text = replay.as_page(stories, command_text("replay", *words, option("html")))
        page = output.write_page(name, text, '<p class="kicker">Replay</p>', "a replay")
    if as_json:
        output.say_json({"page": page, "moves": moves_of(stories).to_dict("records")})
    elif page:
        output.say(f"Page: {page}")
    else:
        output.say("\n\n".join(map(replay.as_text, stories)))
    if page and open_it:
        output.open_page(page)
