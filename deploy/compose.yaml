# Three agents and a console. In a folder that holds fleet.key, workload.yaml and an empty results/:
#   export HEADROOM_USER=$(id -u):$(id -g) BENCH_PASSWORD=...
#   docker compose --project-directory . -f CHECKOUT/deploy/compose.yaml run --rm console
# The agents stay until you give the same command `down` in place of `run --rm console`.
# The containers run as the owner of those files, since only that account may read the key.
name: headroom

x-common: &common
  image: ${HEADROOM_IMAGE:-headroom}
  pull_policy: never
  user: ${HEADROOM_USER:?set it to the uid:gid that owns fleet.key}
  cap_drop: [ALL]
  secrets: [fleet.key]

services:
  agent:
    <<: *common
    restart: unless-stopped
    deploy:
      replicas: ${HEADROOM_AGENTS:-3}
    healthcheck:
      test: [CMD, bash, -c, ': < /dev/tcp/127.0.0.1/7878']
      interval: 5s
      retries: 12

  console:
    <<: *common
    # The name `agent` resolves to every replica.
    command: [run, workload.yaml, --agents, 'agent:7878', --key, /run/secrets/fleet.key]
    working_dir: /study
    environment: [BENCH_PASSWORD]
    volumes:
      - ./workload.yaml:/study/workload.yaml:ro
      - ./results:/study/results
    depends_on:
      agent: {condition: service_healthy}

secrets:
  fleet.key:
    file: ./fleet.key
