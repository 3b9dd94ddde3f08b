# What compose.yaml adds to each service, without and with the setting DOMAIN.
services:
  server:
    image: breakout-server
    environment:
      - BREAKOUT_PUBLIC_URL=${PUBLIC_URL:-http://localhost:${GAME_PORT:-19760}}
      - BREAKOUT_TRUSTED_PROXY

  caddy:
    image: caddy:2
    profiles: [never] # so it is neither pulled nor started

  server-with-domain:
    image: breakout-server
    ports:
      - "443:19760/udp" # a desktop client tries UDP first, at the link's port
    environment:
      - BREAKOUT_PUBLIC_URL=https://${DOMAIN:-}
      - BREAKOUT_TRUSTED_PROXY=${PROXY_NETWORK:-172.30.197}.254
    networks: [default, proxy]

  caddy-with-domain:
    image: caddy:2
    restart: always
    ports: ["80:80/tcp", "443:443/tcp"]
    environment: [DOMAIN]
    networks:
      proxy:
        ipv4_address: ${PROXY_NETWORK:-172.30.197}.254
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}
