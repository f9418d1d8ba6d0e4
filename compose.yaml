# The bot and a worker on PostgreSQL. docs/operating.md has the steps.
name: retrocoach

x-retrocoach: &retrocoach
  build:
    context: .
    args:
      EXTRAS: ${RETROCOACH_EXTRAS:-}
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  stop_grace_period: 30s
  environment:
    # Tokens are not here: `init` writes them to settings.env in the data volume.
    RETROCOACH_DATABASE_URL: postgresql://retrocoach@database/retrocoach
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    # Passed on if they are set where compose runs.
    HTTPS_PROXY:
    NO_PROXY:
    SSL_CERT_FILE:
  # 127.0.0.1 is the container itself. A model on this computer is at host.docker.internal.
  extra_hosts: ["host.docker.internal:host-gateway"]
  volumes:
    - ${SSL_CERT_FILE:-/dev/null}:${SSL_CERT_FILE:-/etc/no-ca.pem}:ro
    - data:/data
    - erasures:/data/erasures
  depends_on:
    database:
      condition: service_healthy

services:
  bot:
    <<: *retrocoach
    command: [serve]
    # For health checks, metrics and an HTTPS proxy, on this host only.
    ports:
      - "127.0.0.1:8710:8710"
      # With RETROCOACH_PUSH_ADDRESS, publish its port too:
      # - "8711:8711"

  worker:
    <<: *retrocoach
    command: [serve, --role, worker]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: retrocoach
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, retrocoach]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
  # External, so that `docker compose down --volumes` leaves it. A restore needs it.
  erasures:
    external: true
    name: retrocoach-erasures
