# Vedette on PostgreSQL and Celery, behind TLS. Settings come from .env: see docs/server.md.
name: vedette

x-logging: &logging
  driver: local # rotates, as the default driver does not

x-vedette: &vedette
  build: .
  env_file: .env
  environment:
    VEDETTE_URL: ${VEDETTE_URL:?Set it in .env}
    VEDETTE_ADDRESS: ${VEDETTE_ADDRESS:?Set it in .env}
    DATABASE_URL: postgres://vedette:${POSTGRES_PASSWORD:?Set it in .env}@postgres/vedette
    CELERY_BROKER_URL: redis://redis:6379/0
  # The secret key is made here on first use. A link signed by a worker must be good on the site.
  volumes: [home:/var/lib/vedette]
  networks: [front, back]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  restart: unless-stopped
  stop_grace_period: 1m
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging

services:
  migrate:
    <<: *vedette
    command: vedette migrate
    depends_on:
      postgres: {condition: service_healthy}
    restart: "no"
    healthcheck: {disable: true}

  site:
    <<: *vedette
    command: vedette serve --host 0.0.0.0
    # The SMTP listener has no TLS or spam filter: it is for a mail server on this machine.
    ports: ["127.0.0.1:8025:8025"]

  beat:
    <<: *vedette
    command: celery --quiet -A campaign beat
    healthcheck: {disable: true}

  turns:
    <<: *vedette
    command: celery --quiet -A campaign worker --exclude-queues mail,links --concurrency 2
    healthcheck: {disable: true}

  mail:
    <<: *vedette
    command: celery --quiet -A campaign worker --queues mail,links --concurrency 4
    healthcheck: {disable: true}

  proxy:
    image: caddy:2
    environment:
      VEDETTE_URL: ${VEDETTE_URL:?Set it in .env}
      UPSTREAM: site:8000
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]
    restart: unless-stopped
    logging: *logging

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: vedette
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [database:/var/lib/postgresql/data]
    networks: [back]
    healthcheck:
      # Over TCP: the server that first creates the database answers on its socket, then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, vedette]
      interval: 5s
      retries: 24
    restart: unless-stopped
    logging: *logging

  redis:
    image: redis:7
    # Nothing is kept: the database says what is to be done, and each beat queues it again.
    command: [redis-server, --save, ""]
    networks: [back]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped
    logging: *logging

networks:
  front:
  back:
    internal: true

volumes:
  home:
  database:
  certificates:
