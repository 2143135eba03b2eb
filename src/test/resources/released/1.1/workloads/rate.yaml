description: The keys of release 1.1 that go with a rate.
rough: true
current-rate: 250
custom:
  save-sql: true
  transactions:
    - name: book
      protocol: simple
      params:
        event: query(select id from events)
        hot: zipf(query(select id from events), 0.8)
        a: scattered(1, 1000, 0.8)
        b: quantiles(1, 10, 100)
        c: weighted(red, 70, green, 30)
        d: quoted(uniform(1, 1000))
        e: list(5, 15, uniform(1, 1000))
        day: csv(orders.csv, day, dmy)
        total: :a * :b
      sql:
        - {name: seats, sql: 'select id as seat from seats where event = :event and id in (:e)'}
        - if: :seats.rows = 0
          then: rollback
          else:
            - for-each: seats
              do: {sql: 'update seats set free = false where id = :seat', rows: 1..5}
        - repeat: random(1, 3)
          do: [{params: {total: ':total + 1'}}, {pause: 5ms}]
    - {name: browse, route: replica, autocommit: true, sql: select 1}
    - {name: script, pgbench: select.pgbench, protocol: prepared, params: {scale: 10}}
ramp: {by: rate, rates: [0.5, 100], hold: 1h, cycle: 5m}
cutoff:
  max-lag: 10s
  limits:
    - {transaction: book, metric: p99, limit: 200ms}
    - {transaction: [browse, script], metric: p95, limit: 50ms}
drill:
  rate: 200
  events: [{name: failover, at: 1m, run: ./failover.sh}]
  duration: 15m
  recover-within: 30s
backends:
  - name: main
    url: postgres://app@db1,db2/shop
    replicas: ['postgres://db3/shop']
    session: {work_mem: 64MB}
    vary: {connections: [8, 16], session.synchronous_commit: ['on', 'off'], shared_buffers: [2GB]}
    before: ./restart.sh
    command-timeout: 1h
    first-warmup: 1m
    first-warmup-rate: 50
    expect-rate: 500
