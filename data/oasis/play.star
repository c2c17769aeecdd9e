# Oasis, as in rules.md, for `punchboard simulate`. Seat 1 is the first player.

START = (board["start"].column - 1, board["start"].row - 1)

def setup_game(game):
    game.map = game.create_grid("square", columns=board[-1].column, rows=board[-1].row)
    game.explorer = START
    game.map[START] = terrains[start_terrain]
    game.idle_turns, game.passes = 0, 0
    game.rotations = [set([tuple(sorted(game.map.rotate_edges(walls, turn))) for turn in range(4)]) for walls in wall_edges]
    starting_tiles = [find_tile(entry.terrain, entry.walls) for entry in starting_set for _ in range(entry.count)]
    for player in game.players:
        player.points = 0
        player.stash = create_stack(game, starting_tiles)
    # Nobody else chooses during a turn, so one open hand serves all players.
    game.hand, game.travelled, game.discards, game.market = [game.create_pile() for _ in range(4)]
    taken = starting_tiles * sets_in_supply + [find_tile(start_terrain, 0)]
    unsold = [tile for tile in tiles for _ in range(tile.count - taken.count(tile))]
    if sold_in_stacks:
        game.stacks = {terrain: create_stack(game, [tile for tile in unsold if tile.terrain == terrain]) for terrain in terrains}
    else:
        game.supply = create_stack(game, unsold)
    refill_market(game)

def create_stack(game, contents):
    stack = game.create_pile(contents, visible_to=[])
    stack.shuffle_items()
    return stack

def find_tile(terrain, wall_count):
    return [tile for tile in tiles if tile.terrain == terrain and tile.walls == wall_count][0]

def refill_market(game):
    if not sold_in_stacks:
        game.supply.draw_items(market_size - len(game.market), game.market, refill_from=game.discards)
        return
    for terrain, stack in game.stacks.items():  # the market holds the top tile of each stack
        if terrain not in [tile.terrain for tile in game.market]:
            discarded = [tile for tile in game.discards if tile.terrain == terrain and not stack]
            for tile in discarded:
                game.discards.move_item(tile, stack)
            if discarded:
                stack.shuffle_items()
            stack.draw_items(1, game.market)

def can_lay(game, terrain, cell, walls):
    for edge, neighbor, is_walled in game.map.list_borders(cell):
        other = game.map[neighbor]
        if other not in terrain.borders:
            return False
        if terrain.needs_wall != other.needs_wall:  # only a wall may meet a mountain
            if not (is_walled if terrain.needs_wall else edge in walls):
                return False
        elif neighbor == game.explorer and (is_walled or edge in walls):
            return False
    return True

def list_moves(game, is_first_move):
    """Returns each legal (move, tile, cell, walls)."""
    found = []
    held = [tile.terrain for tile in game.hand]
    empty_cells = [cell for cell in game.map.list_neighbors(game.explorer) if cell not in game.map]
    steps = game.map.list_linked(game.explorer)
    for tile in game.hand.list_distinct():
        for walls in game.rotations[tile.walls]:
            found += [("discover", tile, cell, walls) for cell in empty_cells if can_lay(game, tile.terrain, cell, walls)]
        found += [("travel", tile, cell, ()) for cell in steps if game.map[cell] == tile.terrain]
        if (is_first_move or not teleport_first) and not tile.terrain.needs_wall:
            found += [("teleport", tile, cell, ()) for cell in game.map if game.map[cell] == tile.terrain and cell != game.explorer]
        if "force-a-way" in moves:
            found += [("force a way", tile, cell, ()) for cell in steps if game.map[cell] not in held]
    return found

def play_turn(game, player):
    player.stash.draw_items(hand, game.hand)
    turn = game.create_object(power=0, move_count=0, discovery_count=0)
    game.record_metric("turns without a tile", not game.hand)
    while game.hand and len(game.map) < len(board):
        options = list_moves(game, turn.move_count == 0)
        if turn.move_count == 0:
            game.record_metric("stuck: hands with no legal move", not options)
            game.record_metric("stuck: hands that can't discover or travel", not [move for move in options if move[0] in ["discover", "travel"]])
        move = player.choose_option("Play", options, optional=True, rate=create_move_rater(game, turn))
        if not move:
            break
        make_move(game, player, turn, *move)
    if turn.discovery_count and len(game.map) < len(board):
        buy_tiles(game, player, turn.power)
    game.hand.move_all(player.stash)
    game.travelled.move_all(player.stash)
    player.stash.shuffle_items()
    refill_market(game)

    game.idle_turns = 0 if turn.discovery_count else game.idle_turns + 1
    game.passes = 0 if turn.move_count else game.passes + 1
    is_full, player_count = len(game.map) == len(board), len(game.players)
    if is_full or game.idle_turns == idle_rounds * player_count or ends_on_passes and game.passes == player_count:
        game.end_game()
        game.record_metric("maps filled", is_full)
        game.record_metric("squares left empty", len(board) - len(game.map))
        winners = [other for other in game.players if other.points == max([rival.points for rival in game.players])]
        game.record_metric("wins of the last to discover", (game.last_discoverer in winners) / len(winners) if len(game.map) > 1 else 0)

def make_move(game, player, turn, move, tile, cell, walls):
    terrain = tile.terrain
    turn.move_count += 1
    if not (move == "discover" and terrain.needs_wall):
        game.explorer = cell
    if move == "discover":
        game.hand.remove_item(tile)
        game.map[cell] = terrain
        game.map.block_edges(cell, walls)
        game.last_discoverer = player
        turn.discovery_count += 1
        rewards = [(reward, get_stage(game)) for reward in (["power", "points"] if terrain.points else ["power"])]
        if player.choose_option("Take", rewards, rate=lambda pick: rate_reward(game, turn, pick[0], terrain))[0] == "points":
            player.points += terrain.points
        else:
            turn.power += terrain.power
    elif move == "travel":
        game.hand.move_item(tile, game.travelled)
        turn.power += terrain.power
    else:
        game.hand.move_item(tile, game.discards)

def buy_tiles(game, player, power):
    while True:
        options = [tile for tile in game.market.list_distinct() if tile.terrain.cost <= power]
        tile = player.choose_option("Buy", options, optional=True, rate=lambda tile: rate_purchase(game, player, tile.terrain))
        if not tile:
            return
        game.market.move_item(tile, player.stash)
        if sold_in_stacks:
            game.stacks[tile.terrain].draw_items(1, game.market)
        power -= tile.terrain.cost

def compute_score(game, player):
    return player.points

# The rest is advice for the bots, and no rule.

def get_stage(game):
    """Returns how full the map is, from 0 to 4."""
    return 4 * len(game.map) // len(board)

def rate_reward(game, turn, reward, terrain):
    if reward == "points":
        return terrain.points
    most_power = turn.power + terrain.power + sum([tile.terrain.power for tile in game.hand])
    is_needed = any([tile.terrain.points > 1 and turn.power < tile.terrain.cost and tile.terrain.cost <= most_power for tile in game.market])
    return 0.6 * terrain.power * is_needed

def rate_purchase(game, player, terrain):
    if terrain.points:
        return terrain.power + 2 * terrain.points
    return terrain.power - 0.5 if len(player.stash) + len(game.hand) + len(game.travelled) < hand else -1  # more would thin out the hand

def create_move_rater(game, turn):
    """A move is worth its own gain, and most of the gain of the best move after it. The unit is one buying power."""
    held = [tile.terrain for tile in game.hand]
    # While points are for sale, a tile that only travels pays again on each turn.
    is_buying = get_stage(game) < 3 and not game.idle_turns and any([tile.terrain.points > 1 for tile in game.market])
    power_worth = 1 if any([tile.terrain.points for tile in game.market]) else 0
    lay_gains = {terrain: 3 * terrain.points + 0.1 - (1.7 * terrain.power if is_buying else 0) for terrain in held}
    first_bonus = 0 if turn.discovery_count else 2 + power_worth * turn.power / 2

    def rate_move(option):
        move, tile, cell, walls = option
        terrain, best = tile.terrain, 0
        others = [other for other in lay_gains if other != terrain or held.count(other) > 1]
        for edge in range(1, 5):
            near = game.map.get_neighbor(cell, edge)
            if near == None or edge in walls or game.map.is_blocked(cell, edge):
                continue
            if near not in game.map:
                around = [game.map[border[1]] for border in game.map.list_borders(near)] + [game.map[cell] or terrain]
                for other in others:
                    gain = lay_gains[other] + (0 if move == "discover" else first_bonus)
                    if gain > best and not other.needs_wall and all([side in other.borders for side in around]):
                        best = gain
            elif game.map[near] in others:
                best = max(best, power_worth * game.map[near].power)
        if move == "discover":
            return lay_gains[terrain] + first_bonus + 0.9 * best
        return 0.9 * best + (power_worth * (terrain.power + 0.6) - 0.1 if move == "travel" else -1.5 - 3 * terrain.points)
    return rate_move
