# Picks a server for one player or party: one that is in use and has room, and an empty one only if
# there is none. Players then meet each other, and empty servers can be removed.
# The server reports its own count, so an allocation does not add to it.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - type: Counter
      key: players
      order: Ascending # on the busiest node, the server with the least room left
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: breakout
      counters:
        players:
          minAvailable: 20 # a margin for players who are on their way and not yet counted
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: breakout
