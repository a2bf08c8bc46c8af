name: tagsense

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # which rotates, unlike the default

x-image: &image
  <<: *confined
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  tmpfs: [/tmp]

# Without TAGSENSE_TOKEN, the first container writes a random token to TOKEN_FILE.
x-token: &token
  TAGSENSE_TOKEN: ${TAGSENSE_TOKEN:-}
  TOKEN_FILE: /token/value

# To add a service, give its address here and an entry like `similarity` below.
x-service: &service
  <<: *image
  environment: &environment
    <<: *token
    TAGSENSE_READ_TOKEN: ${TAGSENSE_READ_TOKEN:-}
    TAGSENSE_HOME: /data
    TAGSENSE_LISTEN: 0.0.0.0:50051
    TAGSENSE_METRICS_LISTEN: 0.0.0.0:9464
    TAGSENSE_REDIS_URL: redis://redis:6379
    TAGSENSE_CATALOG_SERVER: catalog:50051
    TAGSENSE_SIMILARITY_SERVER: similarity:50051
    TAGSENSE_CLUSTERING_SERVER: clustering:50051
    TAGSENSE_CONTEXTUALISATION_SERVER: contextualisation:50051
    TAGSENSE_WEB_DISTANCE_SERVER: web-distance:50051
  volumes: ["data:/data", "token:/token"]
  networks: [default, cache]
  depends_on: [redis] # started, not healthy: the services answer without it
  healthcheck:
    test: [CMD, tagsense, health, --server, "127.0.0.1:50051"]
    interval: 15s
    timeout: 10s
    start_period: 2m
  restart: unless-stopped
  stop_grace_period: 15s # a server drains for up to 10 s

services:
  catalog:
    <<: *service
    command: [serve, catalog]

  similarity:
    <<: *service
    command: [serve, similarity]

  clustering:
    <<: *service
    command: [serve, clustering]

  contextualisation:
    <<: *service
    command: [serve, contextualisation]
    # One port is enough, because a server forwards the calls that are meant for the others.
    ports: ["127.0.0.1:${TAGSENSE_PORT:-50051}:50051"]

  web-distance:
    <<: *service
    command: [serve, web-distance]
    # Only this container needs the providers' settings, so only it sees the key.
    environment:
      <<: *environment
      TAGSENSE_WIKIPEDIA_URL: ${TAGSENSE_WIKIPEDIA_URL:-}
      TAGSENSE_CONTACT: ${TAGSENSE_CONTACT:-}
      TAGSENSE_SERPAPI_URL: ${TAGSENSE_SERPAPI_URL:-}
      TAGSENSE_SERPAPI_KEY: ${TAGSENSE_SERPAPI_KEY:-}
      TAGSENSE_BING_MARKET: ${TAGSENSE_BING_MARKET:-}
      TAGSENSE_BING_PAGES: ${TAGSENSE_BING_PAGES:-}
      TAGSENSE_COUNT_DAYS: ${TAGSENSE_COUNT_DAYS:-}
      TAGSENSE_REQUESTS_PER_MINUTE: ${TAGSENSE_REQUESTS_PER_MINUTE:-}

  redis:
    <<: *confined
    image: redis:7-alpine
    user: redis
    # It holds nothing that cannot be computed again.
    command: >-
      redis-server --bind 0.0.0.0 --port 6379 --save "" --appendonly no
      --maxmemory 256mb --maxmemory-policy allkeys-lru
    networks: [cache]
    healthcheck:
      test: [CMD, redis-cli, -e, -u, "redis://127.0.0.1:6379", ping]
      interval: 15s
      timeout: 5s
    restart: unless-stopped

  # `docker compose run --rm cli [COMMAND]`. With no command, it opens the TUI.
  cli:
    <<: *image
    profiles: [cli]
    environment:
      <<: *token
      TAGSENSE_SERVER: contextualisation:50051
      TERM: xterm-256color
      COLORTERM: ${COLORTERM:-}
    volumes: ["token:/token:ro"]
    working_dir: /files
    stdin_open: true
    tty: true
    depends_on:
      catalog: { condition: service_healthy }
      similarity: { condition: service_healthy }
      clustering: { condition: service_healthy }
      contextualisation: { condition: service_healthy }
      web-distance: { condition: service_healthy }

  # `docker compose run --rm builder -d NAME` builds on these. Dask has no access control, so they
  # have a network of their own.
  scheduler:
    <<: *image
    profiles: [cluster]
    entrypoint: [dask, scheduler, --no-dashboard]
    networks: [cluster]

  worker:
    <<: *image
    profiles: [cluster]
    entrypoint: [dask, worker, "scheduler:8786", --no-dashboard]
    networks: [cluster]
    depends_on: [scheduler]

  builder:
    <<: *image
    profiles: [cluster]
    entrypoint: [tagsense, build, --cluster, "scheduler:8786"]
    volumes: ["data:/data"]
    networks: [cluster]
    depends_on: [worker]

networks:
  cache:
    internal: true
  cluster:
    internal: true

volumes:
  data:
  token:
