# NOT RUN: this file has never been started, because Docker was not available where it was written.
# The same layout, without the proxy, is tested outside Docker; see docs/deployment.md.
#
#   printf 'PLAINLY_HOSTS=plainly.example.org\nPOSTGRES_PASSWORD=%s\n' "$(openssl rand -hex 16)" > .env
#   docker compose up --detach
#   docker compose exec web plainly sites create "Example Council" --origin https://www.example.org

x-plainly: &plainly
  build: .
  restart: unless-stopped
  stop_grace_period: 2m
  environment:
    PLAINLY_HOSTS: ${PLAINLY_HOSTS:?the public host names}
    PLAINLY_PROXIES: "1"
    PLAINLY_DATABASE_URL: postgresql://plainly:${POSTGRES_PASSWORD:?a password of letters and digits}@postgres/plainly
    PLAINLY_REDIS_URL: redis://valkey/0
    PLAINLY_BROKER_URL: redis://valkey/1
  volumes: [models:/models]
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_started }

services:
  web:
    <<: *plainly
    deploy: { replicas: 2 }

  worker:
    <<: *plainly
    command: worker
    healthcheck: { disable: true }
    deploy: { replicas: 2 }

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      PLAINLY_HOSTS: ${PLAINLY_HOSTS}
    # Plainly takes commas between names, and Caddy takes spaces.
    command:
      - sh
      - -c
      - HOSTS=$$(echo "$$PLAINLY_HOSTS" | tr , " ") exec caddy run --config /etc/caddy/Caddyfile
    configs: [{ source: proxy, target: /etc/caddy/Caddyfile }]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: plainly
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=plainly]
      interval: 5s
      retries: 12

  # The cache holds readers' text, so this has no disk.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, "", --appendonly, "no", --maxmemory, 256mb, --maxmemory-policy, volatile-lru]
    tmpfs: [/data]

configs:
  proxy:
    content: |
      {$$HOSTS} {
        encode gzip
        respond /metrics 404
        reverse_proxy {
          dynamic a web 8765
          lb_try_duration 5s
          # Plainly closes an idle connection after 30 s, so the proxy must drop it sooner.
          transport http {
            keepalive 15s
          }
        }
      }

volumes:
  certificates:
  database:
  models:
