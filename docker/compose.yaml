# docker compose -f docker/compose.yaml up -d --build
# Settings come from your shell, or from a file named .env beside this one. See docs/hosting.md.
name: breakout

services:
  server:
    extends: {file: https.yaml, service: "server${DOMAIN:+-with-domain}"}
    image: breakout-server
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: always # with unless-stopped, one `kill -s HUP` keeps it down after the next reboot
    ports:
      - "${GAME_PORT:-19760}:19760/udp"
      - "${GAME_PORT:-19760}:19760/tcp"
      - "127.0.0.1:${HTTP_PORT:-19761}:19761/tcp" # health and metrics, for this machine alone
    environment:
      - BREAKOUT_NAME
      - BREAKOUT_WELCOME
      - BREAKOUT_PASSWORD
      - BREAKOUT_ADMIN
      - BREAKOUT_MAX_PLAYERS
      - BREAKOUT_MAX_PER_ADDRESS
      - BREAKOUT_OWN_SET_MEMORY
      - BREAKOUT_PADDLE_RULE
      - BREAKOUT_LEVELS
      - BREAKOUT_RECORD
      - BREAKOUT_RECORD_LIMIT
      - BREAKOUT_DRAIN
      - BREAKOUT_LOG_LEVEL
      - BREAKOUT_LOG_FORMAT
    volumes:
      - data:/data
      # With BREAKOUT_LEVELS=/levels, this offers the sets in docker/levels:
      # - ./levels:/levels:ro
    stop_grace_period: 5m # keep it above BREAKOUT_DRAIN; without a drain, stopping is immediate
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}

  caddy:
    extends: {file: https.yaml, service: "caddy${DOMAIN:+-with-domain}"}

networks:
  proxy: # only with a domain
    ipam:
      config:
        - subnet: ${PROXY_NETWORK:-172.30.197}.0/24

volumes:
  data:
    name: breakout-data
  certificates:
    name: breakout-certificates
