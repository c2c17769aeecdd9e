# Hit the Deck, as in rules.md, for `punchboard simulate`. Roles are dealt at random, so that the report shows what each is worth.

HULL_ROWS = [space.row for space in ship if space.hull]
CANNON_ROWS = [space.row for space in ship if space.cannon]
PRICES = [space.price for space in market if space.price]
WAVE_MEAN = sum([face or 0 for face in wave.faces]) / len(wave.faces)

def setup_game(game):
    game.full_hull = [crew.hull_points for crew in crews if crew.players == len(game.players)][0]
    game.hull, game.barricades = {row: game.full_hull for row in HULL_ROWS}, {row: 0 for row in HULL_ROWS}
    game.surfers, game.chest, game.stew_holder, game.round_actions = [], 0, None, []
    game.role_deck, game.action_deck, game.surfer_deck = [game.create_pile(cards, visible_to=[]) for cards in [roles, actions, surfers]]
    game.crew, game.market, game.action_discards, game.in_play, game.surfer_discards = [game.create_pile() for _ in range(5)]
    for deck in [game.role_deck, game.action_deck, game.surfer_deck]:
        deck.shuffle_items()
    for player in game.players:
        player.role = game.role_deck.draw_items(1, game.crew)[0]
        player.purse = player.role.purse
    game.action_deck.draw_items(len(PRICES), game.market)  # the top card is the dearest
    add_surfers(game, first_surfers)

def count_supply(game):
    return doubloons[0].count - game.chest - sum([player.purse for player in game.players])

def list_rows(surfer):
    return range(surfer.row, surfer.row + surfer.card.type.span)

def list_blockers(game, surfer, row, column):
    """Returns the other surfers who would be in surfer's way at row and column."""
    return [other for other in game.surfers if other.column == column and other != surfer
            and other.row < row + surfer.card.type.span and row < other.row + other.card.type.span]

def list_chain(game, surfer, step):
    """Returns surfer and all whom it pushes by moving step spaces outward, or None if one would leave the Ocean."""
    if surfer.column + step not in range(1, segments + 1):
        return None
    chains = [list_chain(game, other, step) for other in list_blockers(game, surfer, surfer.row, surfer.column + step)]
    return None if None in chains else list(set(sum(chains, [surfer])))

def push_surfer(game, surfer, step):
    chain = list_chain(game, surfer, step)
    for member in chain or []:
        member.column += step
    return chain != None

def add_surfers(game, count):
    for _ in range(min(count, len(game.surfer_deck) + len(game.surfer_discards))):
        card = game.surfer_deck.draw_items(1, game.in_play, refill_from=game.surfer_discards)[0]
        surfer = game.create_object(card=card, row=card.entry.row, column=card.entry.column + 1, wounds=0)
        if push_surfer(game, surfer, -1):
            game.surfers.append(surfer)
        else:
            game.in_play.move_item(card, game.surfer_discards)

def list_shots(game, row):
    in_row = [surfer for surfer in game.surfers if row in list_rows(surfer)]
    return [min(in_row, key=lambda surfer: surfer.column)] if in_row else []

def hit_surfer(game, surfer):
    surfer.wounds += cannon_damage
    if surfer.wounds >= surfer.card.type.health:
        game.surfers.remove(surfer)
        game.in_play.move_item(surfer.card, game.surfer_discards)

def list_targets(game, action):
    """Returns the ways to use action, which is an Action card or a Crew Role."""
    if action == "fire":
        return [surfer for row in CANNON_ROWS for surfer in list_shots(game, row)]
    if action == "repel":
        return [surfer for surfer in game.surfers if surfer.column == 1 and list_chain(game, surfer, 1)]
    if action == "repair":
        return [row for row in HULL_ROWS if game.hull[row] < game.full_hull]
    if action == "lookout":
        return ["peek"]
    if action == "powder-monkey":
        return ["all cannons"] + [surfer for surfer in game.surfers if any([row in HULL_ROWS for row in list_rows(surfer)])]
    if action == "helmsperson":
        return [-1, 1]
    if action == "carpenter":
        return HULL_ROWS if sum(game.barricades.values()) < barricades[0].count else []
    if action == "ships-cook":
        return [] if game.stew_holder else game.players
    if action == "quartermaster":
        return [(giver, taker, count) for giver in game.players for taker in game.players if giver != taker for count in range(1, giver.purse + 1)]
    return [surfer for surfer in game.surfers if action == "diplomat" or surfer.column <= grenade_range]

def take_action(game, turn, action, target):
    if action == "repel":
        for _ in range(repel_steps):
            push_surfer(game, target, 1)
    elif action == "repair":
        game.hull[target] = min(game.hull[target] + repair_points, game.full_hull)
    elif action == "lookout":
        if len(game.surfer_deck) < lookout_cards:
            game.surfer_discards.shuffle_items()
            game.surfer_discards.move_all(game.surfer_deck, bottom=True)
        for player in game.players:
            player.reveal_items(game.surfer_deck[:lookout_cards])
    elif target == "all cannons":
        for row in CANNON_ROWS:
            for surfer in list_shots(game, row):
                hit_surfer(game, surfer)
    elif action == "helmsperson":
        for surfer in sorted(game.surfers, key=lambda surfer: -target * surfer.row):
            if can_shift(game, surfer, target):
                surfer.row += target
    elif action == "carpenter":
        game.barricades[target] += min(barricade_points, barricades[0].count - sum(game.barricades.values()))
    elif action == "ships-cook":
        game.stew_holder = target
    elif action == "quartermaster":
        target[0].purse -= target[2]
        target[1].purse += target[2]
    elif action == "diplomat":
        turn.parleys.append(target)
    else:
        hit_surfer(game, target)

def can_shift(game, surfer, step):
    return 1 not in list_rows(surfer) and rows not in list_rows(surfer) and not list_blockers(game, surfer, surfer.row + step, surfer.column)

def choose_actions(game, player, turn):
    while True:
        offers = [(player.role, 0, "free")] if turn.free_count else []
        if turn.may_copy:
            offers += [(action, 0, "copy") for action in set(game.round_actions)]
        if turn.step == "act":
            siren_count = len([surfer for surfer in game.surfers if surfer.card.type == "siren"])
            face_up = zip(reversed(list(game.market)), PRICES)[siren_count:]
            offers += [(card, price, "buy") for card, price in face_up if price <= player.purse]
        options = [(action, target, price, kind) for action, price, kind in offers for target in list_targets(game, action)]
        pick = player.choose_option("Action: " + turn.step, options, optional=True, rate=lambda pick: rate_action(game, player, turn, *pick))
        if not pick:
            return
        action, target, price, kind = pick
        player.purse -= price
        turn.free_count -= kind == "free"
        turn.may_copy = turn.may_copy and kind != "copy"
        turn.actions.append(action)
        take_action(game, turn, action, target)

def play_turn(game, player):
    crew_size = len(game.players)
    is_captain, has_stew = game.turn_count % crew_size == crew_size - 1, game.stew_holder == player
    turn = game.create_object(step="act", free_count=1 + has_stew, may_copy=is_captain, actions=[], parleys=[])
    choose_actions(game, player, turn)
    if turn.actions and not is_captain:  # the crew has talked, so the captain ordered what the player did first
        player.purse += min(order_bonus, count_supply(game))
    stake = player.choose_option("Stake", range(player.purse + 1), rate=lambda count: count if count_turns_left(game) > crew_size else -count)
    player.purse, game.chest = player.purse - stake, game.chest + stake

    for surfer in sorted(game.surfers, key=lambda surfer: surfer.column):
        for _ in range(0 if surfer in turn.parleys else surfer.card.type.speed):
            if surfer.column > 1 and not list_blockers(game, surfer, surfer.row, surfer.column - 1):
                surfer.column -= 1
    turn.step = "before the attack"
    choose_actions(game, player, turn)
    attack_ship(game, player, turn)
    if min(game.hull.values()) <= 0:
        return finish_game(game)
    add_surfers(game, game.roll_dice(wave))
    turn.step = "after the attack"
    choose_actions(game, player, turn)
    game.market.move_item(game.market[-1], game.action_discards)
    game.action_deck.draw_items(1, game.market, refill_from=game.action_discards)

    game.round_actions += turn.actions
    if has_stew:
        game.stew_holder = None
    game.record_usage(standees, len(game.surfers))
    game.record_usage(wounds, sum([surfer.wounds for surfer in game.surfers]))
    game.record_usage(hit_points, sum(game.hull.values()))
    if count_turns_left(game) == 1:
        finish_game(game)
    elif is_captain:
        finish_round(game, game.players[(player.index + 1) % crew_size])

def list_sections(row):
    return [row] if row in HULL_ROWS else [near for near in HULL_ROWS if abs(near - row) == 1]

def attack_ship(game, player, turn):
    for surfer in sorted(game.surfers, key=lambda surfer: surfer.row in CANNON_ROWS):
        if surfer.column <= surfer.card.type.range and surfer not in turn.parleys:
            for row in list_rows(surfer):
                section = player.choose_option("Take the blow", list_sections(row), rate=lambda near: game.hull[near] + game.barricades[near])
                blocked = min(surfer.card.type.damage, game.barricades[section])
                game.barricades[section] -= blocked
                game.hull[section] -= surfer.card.type.damage - blocked

def finish_round(game, captain):
    game.set_next_player(game.players[(captain.index + 1) % len(game.players)])
    game.round_actions = []
    game.market.move_all(game.action_discards)
    game.action_deck.draw_items(len(PRICES), game.market, refill_from=game.action_discards)
    strength, prize = sum(game.hull.values()) + sum(game.barricades.values()), min(game.chest, count_supply(game))
    if captain.choose_option("Chest", ["gamble"], optional=True, rate=lambda _: rate_gamble(game, strength, prize)):
        is_lost = game.roll_dice(wave, len(game.surfers)) > strength
        game.record_metric("gambles lost", is_lost)
        game.record_metric("gambles that the supply can't double", prize < game.chest)
        game.chest = 0 if is_lost else game.chest + prize
    share, game.chest = divmod(game.chest, len(game.players))
    for player in game.players:
        player.purse += share

def count_turns_left(game):
    return len(game.players) * len(game.players) - game.turn_count

def finish_game(game):
    game.end_game()
    for role in game.crew:
        game.record_metric("wins with the " + role.name, min(game.hull.values()) > 0)

def compute_score(game, player):
    return max(min(game.hull.values()), 0)

# The rest is advice for the bots, and no rule. Its unit is one hit point of a sound hull section.

def rate_gamble(game, strength, prize):
    return prize and strength - len(game.surfers) * WAVE_MEAN - 2 * game.chest / prize

def rate_hit_point(game, row):
    """A hit point is worth more where few are left."""
    return 1 + 4 / max([game.hull[near] + game.barricades[near] for near in list_sections(row)])

def rate_threat(game, turn, surfer, horizon=7):
    """Rates the damage that surfer would do in the next horizon attacks."""
    kind = surfer.card.type
    delay = max(ceil((surfer.column - kind.range) / kind.speed) - (turn.step != "before the attack"), 0)
    attack_count = min(horizon, count_turns_left(game) - (turn.step == "after the attack")) - delay
    return max(attack_count, 0) * kind.damage * sum([rate_hit_point(game, row) for row in list_rows(surfer)])

def rate_shot(game, turn, surfer):
    shot_count = ceil((surfer.card.type.health - surfer.wounds) / cannon_damage)
    return (rate_threat(game, turn, surfer) + 6 * (surfer.card.type == "siren")) / shot_count

def rate_repair(game, turn, row):
    threat = sum([rate_threat(game, turn, surfer, 3) for surfer in game.surfers if row in list_sections(surfer.row)])
    return rate_hit_point(game, row) * min(0.5 + threat / 6, 2.5)

def rate_action(game, player, turn, action, target, price, kind):
    if action == "repair" or action == "carpenter":
        gain = rate_repair(game, turn, target) * (repair_points if action == "repair" else barricade_points)
    elif action == "diplomat" or action == "repel":  # a repelled surfer rides straight back, unless it has already advanced
        is_useful = target not in turn.parleys and turn.step == ("act" if action == "diplomat" else "before the attack")
        gain = (rate_threat(game, turn, target, 1) + rate_threat(game, turn, target) / 20) * is_useful
    elif target == "all cannons":
        gain = sum([rate_shot(game, turn, surfer) for surfer in list_targets(game, actions.fire)])
    elif action == "helmsperson":
        gain = 0.1 + sum([rate_threat(game, turn, surfer) / (2 if surfer.row in HULL_ROWS else -2) for surfer in game.surfers
                          if surfer.card.type.span == 1 and can_shift(game, surfer, target)])
    elif action == "ships-cook":
        gain = 2 if target.role in ["powder-monkey", "bombardier", "carpenter"] else 0.1
    elif action == "quartermaster":  # take a share of the others' doubloons while cannon fire is cheap
        is_wanted = target[1] == player and turn.step == "act" and actions.fire in list(game.market)[-2:]
        gain = 20 + target[2] if is_wanted else 0.1 / target[2]
    elif action == "lookout":
        gain = 0.1
    else:  # only a free action reaches a surfer whom no cannon faces
        gain = rate_shot(game, turn, target) * (1 if target in list_targets(game, actions.fire) else 2)
    # A doubloon that is staked may double. In the last round, it has no other use.
    return gain - price * (2 if count_turns_left(game) > len(game.players) else 0.01)
