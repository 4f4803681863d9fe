# From the top of the repository:
#   docker compose -f deploy/compose.yaml run --rm --build parlor init
#   docker compose -f deploy/compose.yaml up --detach
name: parlor

services:
  parlor:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # These settings win over the .env that init saves in the volume.
    env_file:
      - path: ../.env
        required: false
    environment:
      # The health check needs this, whatever .env says. No port is published.
      PARLOR_HTTP_ADDR: ":9090"
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, /usr/bin/parlor, health]
      interval: 30s
      timeout: 10s
      start_period: 1m
    restart: unless-stopped
    # A clean stop takes up to 28 seconds.
    stop_grace_period: 35s
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
