# What bench/run drives: eight connections flat out, for longer than it will wait.
name: bench
tpcc:
  warehouses: 4
  pacing: 0
ramp:
  users: [8]
  warmup: 1h
  resolution: none
backends:
  - name: db
    url: jdbc:postgresql://127.0.0.1:${PGPORT}/headroom_bench
    user: ${PGUSER}
    password: ${PGPASSWORD}
    connections: 8
