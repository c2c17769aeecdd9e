# The rules of rules.md, for `punchboard simulate`. Costs, stars and the die come from cards.csv and game.toml.

def setup_game(game):
    game.deck = game.create_pile(cards, visible_to=[])
    game.deck.shuffle_items()
    game.discard = game.create_pile()
    for player in game.players:
        player.hand = game.create_pile(visible_to=[player])
        player.played = game.create_pile()
        player.coins = starting_coins
        game.deck.draw_items(hand, player.hand)

def compute_cost(player, card):
    has_discount = ("stag" in player.played and card.home == "forest") or ("heron" in player.played and card.home == "river")
    return card.cost - has_discount

# A card that isn't listed here does nothing but score its stars.
def apply_effect(game, player, card):
    others = [other for other in game.players if other != player]
    if card == "squirrel":
        game.deck.draw_items(1, player.hand, refill_from=game.discard)
    elif card == "fox":
        richest = max(others, key=lambda other: other.coins)
        if richest.coins > 0:
            richest.coins -= 1
            player.coins += 1
    elif card == "frog" and player.hand and game.deck:
        unwanted = player.choose_option("swap", player.hand)
        game.deck.draw_items(1, player.hand)
        player.hand.move_item(unwanted, game.deck)
    elif card == "beaver":
        player.coins += 2
    elif card == "moth":
        player.reveal_items(player.choose_option("look at", others).hand)
    elif card == "salamander":
        player.coins += game.roll_dice(income)
    elif card == "phoenix":
        game.set_next_player(player)

def play_turn(game, player):
    player.coins += game.roll_dice(income)
    card = player.choose_option("play", [card for card in player.hand if compute_cost(player, card) <= player.coins], optional=True)
    if card:
        player.coins -= compute_cost(player, card)
        player.hand.move_item(card, player.played)
        apply_effect(game, player, card)
    elif player.hand:
        player.hand.move_item(player.choose_option("discard", player.hand), game.discard)
        player.coins += 1
    game.deck.draw_items(max(0, hand - len(player.hand)), player.hand, refill_from=game.discard)
    game.record_usage(coins, sum([other.coins for other in game.players]))
    if compute_score(game, player) >= goal or not any([other.hand for other in game.players]):
        game.end_game()

def compute_score(game, player):
    return player.played.sum_field("stars")
