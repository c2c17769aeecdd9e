import { Bot } from "lucide";
import { createStarterButton } from "../../edit/starter_file";
import { createEmptyState } from "../../ui/controls";
import { h } from "../../ui/dom";

const exampleScript = `def setup_game(game):
    for player in game.players:
        player.points = 0

def play_turn(game, player):
    player.points += game.roll_dice(6)
    if player.points >= 20:
        game.end_game()

def compute_score(game, player):
    return player.points`;

export function createNoScriptState(): HTMLElement {
  const steps = h(
    "div.simulate-steps",
    h("div", h("h3", "1. Add this to game.toml"), h("pre", '[simulation]\nscript = "play.star"')),
    h("div", h("h3", "2. Describe a turn in play.star"), h("pre", exampleScript)),
  );
  const summary =
    "With a short script of its rules, bots play it thousands of times, and show which seat wins, how long it takes and which pieces run out.";
  return createEmptyState(
    Bot,
    "This game has no script yet",
    h("p", summary),
    steps,
    createStarterButton("Start from this script", { path: ["simulation", "script"], file: "play.star", text: `${exampleScript}\n` }),
    h("p", "The manual's “Simulation scripts” lists all that a script can do."),
  );
}
