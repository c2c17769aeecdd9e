# Pirates and Ninjas, as in rules.md, for `punchboard simulate`. Seat 1 plays the pirates, and a roll decides who begins.

def setup_game(game):
    game.treasures = [space for space in island if space.treasure]
    game.spaces = {}  # where each piece stands
    for player, crew in zip(game.players, [pirates, ninjas]):
        player.crew, player.treasure_count, player.bonus_fight_count = list(crew), 0, 0
        for piece, space in zip(crew, [space for space in island if space.start == crew[0].team]):
            game.spaces[piece] = space
    game.first_player = game.players[0 if roll_margin(game, 0) > 0 else 1]
    game.set_next_player(game.first_player)

def roll_margin(game, bonus):
    """Returns one roll and the bonus, less another roll. A tie is rolled again."""
    margin = 0
    while margin == 0:
        margin = game.roll_dice(throw) + bonus - game.roll_dice(throw)
    return margin

def list_spaces(game, player):
    return [game.spaces[piece] for piece in player.crew]

def play_turn(game, player):
    rival = game.players[1 - player.index]
    for space in list(game.treasures):
        if list_spaces(game, player).count(space) >= carriers:
            game.treasures.remove(space)
            player.treasure_count += 1
    if player.treasure_count >= treasures_to_win:
        game.end_game()
        game.record_metric("wins of the first to move", player == game.first_player)
        if player.bonus_fight_count != rival.bonus_fight_count:
            game.record_metric("wins of the side that had the bonus more often", player.bonus_fight_count > rival.bonus_fight_count)
        return
    move_pieces(game, player, rival)
    start_fights(game, player, rival)

def list_destinations(game, player, piece, step_count):
    """Returns the steps to each space that piece can reach."""
    start = game.spaces[piece]
    steps = island.compute_distances(start, blocked=game.spaces.values(), max_distance=step_count)
    joins, friends = {}, list_spaces(game, player)
    for space in friends:
        if space != start and island.get_distance(start, space) <= step_count and friends.count(space) < square_limit:
            approaches = [steps[near] + 1 for near in space.neighbors if steps.get(near, step_count) < step_count]
            if approaches:
                joins[space] = min(approaches)
    steps.pop(start)
    steps.update(joins)
    return steps

def move_pieces(game, player, rival):
    step_count, movers = game.roll_dice(throw), list(player.crew)
    while step_count > 0:
        options = [(piece, space, steps) for piece in movers for space, steps in list_destinations(game, player, piece, step_count).items()]
        move = player.choose_option("Move", options, optional=True, rate=create_move_rater(game, player, rival))
        if not move:
            return
        piece, space, steps = move
        if space in list_spaces(game, player):  # a piece that joins a friend stops
            movers.remove(piece)
        game.spaces[piece] = space
        step_count -= steps

def get_bonus(game, piece):
    return home_bonus if game.spaces[piece].terrain == piece.team.home else 0

def start_fights(game, player, rival):
    fighters, fought = list(player.crew), []
    while True:
        options = [(piece, enemy) for piece in fighters for enemy in rival.crew
                   if island.get_distance(game.spaces[piece], game.spaces[enemy]) == 1 and (piece, enemy) not in fought]
        fight = player.choose_option("Fight", options, optional=True, rate=lambda fight: rate_fight(game, *fight))
        if not fight:
            return
        fought.append(fight)
        piece, enemy = fight
        bonus = get_bonus(game, piece) - get_bonus(game, enemy)
        margin = roll_margin(game, bonus)
        game.record_metric("fights in which one side has the bonus", bonus != 0)
        if bonus != 0:
            game.record_metric("fights won by the one side with the bonus", bonus * margin > 0)
            (player if bonus > 0 else rival).bonus_fight_count += 1
        if margin > 0:
            push_loser(game, player, piece, enemy, margin)
        else:
            fighters.remove(piece)
            push_loser(game, rival, enemy, piece, -margin)

def push_loser(game, player, winner, loser, margin):
    start, occupied = game.spaces[loser], game.spaces.values()
    ends = [start]
    for _ in range(long_push if margin >= long_margin else short_push):
        ends = list(set([near for space in ends for near in space.neighbors if near not in occupied])) or ends
    game.spaces[loser] = player.choose_option("Push", ends, rate=lambda space: -rate_space(game, loser, space))
    if start not in game.spaces.values():
        gain = rate_space(game, winner, start) - rate_space(game, winner, game.spaces[winner])
        if player.choose_option("Step in", [start], optional=True, rate=lambda _: gain):
            game.spaces[winner] = start

def compute_score(game, player):
    return player.treasure_count

# The rest is advice for the bots, and no rule.

def rate_space(game, piece, space):
    return (home_bonus / 2 if space.terrain == piece.team.home else 0) - min([island.get_distance(space, goal) for goal in game.treasures])

def rate_fight(game, piece, enemy):
    # Losing costs more on a treasure, and most where the treasure is about to be collected.
    def get_stake(fighter):
        space = game.spaces[fighter]
        return 1 if space not in game.treasures else 12 if game.spaces.values().count(space) >= carriers else 3
    lead = get_bonus(game, piece) - get_bonus(game, enemy)
    chance = 0.5 + lead / (2 * abs(lead) + 2)
    return chance * get_stake(enemy) - (1 - chance) * get_stake(piece) + 0.01

def create_move_rater(game, player, rival):
    """Each piece heads for the treasure that it can collect soonest, or attacks a pair that is about to collect."""
    own_spaces, enemy_spaces = list_spaces(game, player), list_spaces(game, rival)
    targets = [space for space in game.treasures if enemy_spaces.count(space) >= carriers]
    plans = {}
    for goal in reversed(game.treasures) if player.index else game.treasures:  # both sides break ties alike
        distances = [island.get_distance(space, goal) for space in own_spaces]
        nearest = sorted(distances)[:carriers]
        effort = sum(nearest) + (12 if goal in targets else 3 * enemy_spaces.count(goal))
        effort -= home_bonus * (goal.terrain == player.crew[0].team.home) / 2
        for piece, distance in zip(player.crew, distances):
            own_effort = effort if distance <= nearest[-1] else effort + distance + 6
            if piece not in plans or own_effort < plans[piece][0]:
                plans[piece] = (own_effort, goal, distance)
    attack_spaces = [near for space in targets for near in space.neighbors]
    contact_spaces = set([near for space in enemy_spaces for near in space.neighbors])

    def rate_move(move):
        piece, space, steps = move
        effort, goal, distance = plans[piece]
        progress = distance - island.get_distance(space, goal)
        rating = (progress - 0.3 * (steps - progress)) / (max(effort, 0) + 2)
        if attack_spaces:
            rating += (space in attack_spaces) - (game.spaces[piece] in attack_spaces)
        if space in contact_spaces and space.terrain == piece.team.home:
            rating += 0.1 * home_bonus
        return rating
    return rate_move
