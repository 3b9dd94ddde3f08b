"""A Breakout client written from docs/protocol.md, messages.md and snapshots.md alone.

It shares no code with the game, so it shows that those pages are complete, and that later releases
still speak the first release's protocol. Do not change it to follow a change in the server.
"""
