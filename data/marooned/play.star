# Marooned, as in rules.md, for `punchboard simulate`. Seat 1 is the first player.

CAMP = (0, 0)

def setup_game(game):
    game.island = game.create_grid("hex")
    game.island[CAMP] = basecamp[0]
    game.landmark_cells = {basecamp[0]: CAMP}  # also basecamp and the ship, which obey the same rule
    game.river_count = 0
    game.drawn = game.create_pile()
    game.plain = game.create_pile(plain_hexes, visible_to=[])
    game.plain.shuffle_items()
    game.stack = game.create_pile(landmarks, visible_to=[])
    game.plain.draw_items(len(game.plain) - len(game.plain) // stack_parts, game.stack)
    game.stack.shuffle_items()
    game.plain.move_all(game.stack)
    game.maps = game.create_pile(maps, visible_to=[])
    game.maps.shuffle_items()
    for player in game.players:
        player.cell, player.points, player.treasure, player.is_aboard = CAMP, starting_points, 0, False
        player.map = game.create_pile(visible_to=[player])
        game.maps.draw_items(1, player.map)

def play_turn(game, player):
    if game.stack:
        lay_hex(game, player, game.stack.draw_items(1, game.drawn)[0])
        return
    clockwise = game.players[player.index:] + game.players[:player.index]
    lay_hex(game, min(clockwise, key=lambda other: other.points), ship[0])
    for other in sort_by_points(game, game.players, [other.points for other in game.players]):
        make_trip(game, other)
    game.record_metric("games with nobody aboard", not any([other.is_aboard for other in game.players]))
    record_coins(game)
    game.end_game()

def sort_by_points(game, players, numbers):
    """Returns players with the highest number first. Tied players roll a die."""
    ordered = []
    for number in sorted(set(numbers), reverse=True):
        tied = [player for player, own in zip(players, numbers) if own == number]
        ordered += tied if len(tied) == 1 else sort_by_points(game, tied, [game.roll_dice(dig) for _ in tied])
    return ordered

def list_spots(game, keeps_apart, is_behind_river):
    """Returns each (hex to stand on, empty cell beside it)."""
    barred = set([near for cell in game.landmark_cells.values() for near in game.island.list_neighbors(cell)] if keeps_apart else [])
    return [(stand, cell) for cell in game.island.list_frontier() if cell not in barred
            for _, stand, has_river in game.island.list_borders(cell) if has_river == is_behind_river]

def find_legal_spots(game, player, is_landmark):
    for keeps_apart in [is_landmark, False]:
        spots = list_spots(game, keeps_apart, False)
        if spots:
            return spots
        river = player.choose_option("Remove a river", list_spots(game, keeps_apart, True))
        if river:
            stand, removed = river[0], game.island.get_edge(river[0], river[1])
            game.island.block_edges(stand, [edge for edge in range(1, edges + 1) if edge != removed and game.island.is_blocked(stand, edge)])
            game.river_count -= 1
            return list_spots(game, keeps_apart, False)

def score_hex(game, cell, river_edges):
    borders = game.island.list_borders(cell)
    return (edges - len(borders)) * sea_points + sum([
        river_points if edge in river_edges else bank_points if has_river else open_points for edge, _, has_river in borders])

def lay_hex(game, player, tile):
    island, is_landmark = game.island, tile not in plain_hexes
    rolled = set(game.roll_faces(rivers))
    spots, steps = find_legal_spots(game, player, is_landmark), island.compute_distances(player.cell)
    fewest_steps = min([steps[stand] for stand, _ in spots])
    is_stuck = fewest_steps * step_cost > player.points
    game.record_metric("turns that can't pay the walk", is_stuck)
    spots = [spot for spot in spots if steps[spot[0]] * step_cost <= max(player.points, fewest_steps * step_cost)]
    stand, cell = player.choose_option("Walk and lay", spots, rate=lambda spot: rate_spot(game, player, tile, steps[spot[0]], *spot))
    player.points = max(player.points - steps[stand] * step_cost, 0)
    if not is_stuck:
        player.cell = stand
    turns = set([tuple(sorted(island.rotate_edges(rolled, turn))) for turn in range(edges)])
    turns = [turn for turn in turns if island.get_edge(cell, stand) not in turn]
    river_edges = player.choose_option("Turn the rivers", turns, rate=lambda turn: score_hex(game, cell, turn))
    player.points += score_hex(game, cell, river_edges)
    island[cell] = tile
    island.block_edges(cell, river_edges)
    if is_landmark:
        game.landmark_cells[tile] = cell
    game.river_count += len(river_edges)
    game.record_usage(river_markers, game.river_count)
    game.record_usage(lap_tokens, sum([other.points // lap for other in game.players]))

def get_fare(game, start, goal):
    return game.island.get_distance(start, goal) * step_cost

def walk_to(game, player, goal):
    player.points -= get_fare(game, player.cell, goal)
    player.cell = goal

def make_trip(game, player):
    game.record_metric("points before digging", player.points)
    ship_cell = game.landmark_cells[ship[0]]
    stops = [CAMP] + [game.landmark_cells[landmark] for landmark in player.map[0].route]
    fare = sum([get_fare(game, start, goal) for start, goal in zip([player.cell] + stops, stops)])
    spare = player.points - fare - get_fare(game, stops[-1], ship_cell)
    game.record_metric("points to walk the map and board", player.points - spare)
    game.record_metric("pirates who can't pay for that", spare < 0)
    # No die is rolled on the way, so a pirate who gives up does so at once.
    if fare <= player.points and player.choose_option("Trip", ["follow the map"], optional=True, rate=lambda _: spare + 0.5):
        player.cell, player.points = stops[-1], player.points - fare
        dig_treasure(game, player, [cell for cell in game.island.list_neighbors(stops[-1]) if cell in game.island])
    player.is_aboard = player.points >= get_fare(game, player.cell, ship_cell)
    if player.is_aboard:
        walk_to(game, player, ship_cell)
        game.record_metric("treasure aboard", player.treasure)
    game.record_metric("pirates marooned", not player.is_aboard)

def dig_treasure(game, player, sites):
    while player.points >= 0:
        fares = {site: get_fare(game, player.cell, site) for site in sites}
        digs = [(site, count) for site in sites if fares[site] <= player.points for count in range(1, dig_dice + 1)]
        pick = player.choose_option("Dig", digs, optional=True, rate=lambda pick: rate_dig(game, player, fares, *pick))
        if not pick:
            return
        walk_to(game, player, pick[0])
        sites.remove(pick[0])
        faces = game.roll_faces(dig, pick[1])
        player.points -= sum(faces)  # below 0, the pirate is marooned
        if player.points >= 0:
            player.treasure += max(faces)

def record_coins(game):
    amounts = [player.treasure for player in game.players]
    for coin in sorted(treasure, key=lambda coin: -coin.worth):
        game.record_usage(coin, sum([amount // coin.worth for amount in amounts]))
        amounts = [amount % coin.worth for amount in amounts]

def compute_score(game, player):
    return player.treasure + player.points / 1000 if player.is_aboard else -1  # leftover points break a tie

# The rest is advice for the bots, and no rule.

def rate_spot(game, player, tile, step_count, stand, cell):
    rating = score_hex(game, cell, ()) - step_count * step_cost
    if tile in landmarks:  # one's own landmarks belong near basecamp, and the others far away
        rating += get_fare(game, CAMP, stand) * (-1 if tile in player.map[0].route else 0.3)
    return rating

def rate_dig(game, player, fares, site, count):
    sides = max(dig.faces)
    spare = player.points - fares[site] - get_fare(game, site, game.landmark_cells[ship[0]])
    risk = min(max((count * sides - spare) / (count * sides - count + 1), 0), 1)
    gain, cost = sides * count / (count + 1) + 0.5, fares[site] + count * (sides + 1) / 2
    # A point is worth less when there are many for each site. A pirate who trails one aboard has little to lose.
    point_worth = min(1.5 * len(fares) / max(spare, 1), 0.5)
    is_behind = any([other.is_aboard and other.treasure >= player.treasure for other in game.players])
    return (1 - risk) * max(gain - point_worth * cost, 1 / cost) - risk * (0.05 if is_behind else player.treasure + 0.05)
