name: released
description: Every key that goes with tpcc.
currency: EUR
kwh-price: 0.3
target-users: 20k
seed: -7
repeats: 2
reload: true
agents: [vm1, 'vm2:7900']
key: fleet.key
tpcc:
  warehouses: 1_000
  mix: {new-order: 5, payment: 4, order-status: 3, delivery: 2, stock-level: 1}
  pacing: 0.5
  sql: statements
  placement: fill
ramp:
  from: 500
  to: 10000
  step: 500
  warmup: 1m30s
  max-warmup: 5 min
  measure: 3m
  max-measure: 0.5h
  stop-after: never
  resolution: 5%
  budget: 1d
cutoff: {metric: p99.9, limit: 250ms, transaction: new-order, max-errors: 0.5%}
backends:
  - &first
    name: ssd
    url: jdbc:sqlserver://db1;databaseName=tpcc
    user: bench
    password: ${NOT_SET:-secret}
    connections: 200
    timeout: 1m
    isolation: snapshot
    tablespace: data
    index-tablespace: keys
    first-warmup: 2h
    first-warmup-users: 1000
    before: use-volume ssd
    after: stop-server
    monitor: db1
    description: Two mirrored drives
    watts: 673
    price: 10500
    capacity: 1.92TB
    dwpd: 3
    expect-users: 9000
    storage:
      directory: 'E:\probe'
      size: 20GiB
      time: 1m
      patterns: [default, small-db, cloud, forum, cache, {name: own, block: 16k, read: 70%, depth: [1, 8], jobs: 2, access: sequential, sync: true}]
      precondition: true
      precondition-limit: 1h
      cache: {size: 2TB, hits: 2, disk-iops: 244, block: 8KiB, disks: 8}
  - {name: cloud, url: 'postgres://bench:secret@db2/bench?sslmode=require', watts: read-meter}
