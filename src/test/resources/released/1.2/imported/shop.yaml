# yaml-language-server: $schema=headroom.schema.json
# It changes data, so run it only on a copy of the database.
description: >-
  A model of PostgreSQL's stderr log, which covers 100% of the application's work.
  The log has few transactions (307), so the mix and the ranges are rough. Log for longer.

current-rate: 52.6    # transactions per second in the log's busiest 5s
ramp:
  by: rate
cutoff:
  metric: mean
  limit: 1s    # set your own objective, such as p99 and 200ms

custom:
  # The weights are in percent.
  transactions:
    - name: select-orders-by-customer
      weight: 100    # 307 in the log
      protocol: text
      autocommit: true
      params:
        customer: key(orders_customer)
      sql:
        - select id, total from orders where customer = :customer

  keys:
    orders_customer: select "customer" from "orders" where "customer" is not null group by "customer" order by "customer"
  imported:
    from: log
    figures: shop-files/figures.csv    # what the application's statements did, for verify
    indexes: sha256:0351da6a0a42

backends:
  - name: copy
    url: 'jdbc:postgresql://127.0.0.1:5502/bench'
    user: 'bench'
    connections: 10    # the size of your pool; the log shows 1 at once
    isolation: read-committed
