breakout_library(
  USES server/match
  LIBRARIES dep::sodium
  SOURCES
    admin.c
    ban_loading.c
    bans.c
    departures.c
    guesses.c
    local_players.c
    login.c
    matchmaking.c
    occupants.c
    queries.c
    requests.c
    results.c
    room.c
    room_match.c
    room_record.c
    room_requests.c
    room_settings.c
    seat_queue.c
    server.c
    state.c
    tally.c
    user.c
    write_queue.c
)
