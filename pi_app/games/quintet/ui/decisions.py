"""Builds the prompt of the seat to act: a roll, a move, or the sixth player's order."""

from dataclasses import replace
from random import Random

from pi_app.games.protocol import PromptContext
from pi_app.games.quintet.rules import actions
from pi_app.games.quintet.rules.position import Phase
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui.chores import with_chores, with_list_of_chores
from pi_app.games.quintet.ui.moving import NO_HELP, move_prompt
from pi_app.games.quintet.ui.ordering import order_prompt
from pi_app.games.quintet.ui.phrases import hunt, say
from pi_app.games.quintet.ui.recap import loss, recap
from pi_app.games.quintet.ui.watching import draw_prompt, duel_prompt
from pi_app.prompts import Choice, Play, Prompt


def ask(view: View, rng: Random, context: PromptContext) -> Prompt:
    position, seat = view.position, view.position.actor
    roll = Choice("roll", say("roll.dice"), Play(actions.roll(seat)))
    match position.phase:
        case Phase.DRAW:
            one_die = replace(roll, label=say("roll.die"))
            prompt = draw_prompt(view, "quintet.draw", say("draw.title"))
            return replace(prompt, choices=(one_die,), dice=())
        case Phase.MOVE:
            level = context.notebook.level if context.notebook else NO_HELP
            return with_list_of_chores(move_prompt(position, level or NO_HELP), context)
        case Phase.ROLL:
            lines, news = loss(view, seat) or recap(view), hunt(position, seat)
            prompt = Prompt("quintet.roll", say("roll.title"), lines, (roll,), news=news)
        case Phase.ORDER:
            prompt = order_prompt(view)
        case _:
            prompt = replace(duel_prompt(view, "quintet.duel", say("duel.title")), choices=(roll,))
    return with_chores(prompt, view, context)
