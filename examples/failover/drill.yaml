# Starts a primary and a standby, crashes the primary under load, promotes the standby, and removes both:
#   headroom drill examples/failover/drill.yaml
name: failover

custom:
  setup: |
    create table orders (id bigint primary key, customer int not null);
    create index orders_by_customer on orders (customer);
  transactions:
    - name: order
      params: {id: sequence(1), customer: 'uniform(1, 10000)'}
      sql: insert into orders values (:id, :customer)
    - name: history
      route: replica
      params: {customer: 'uniform(1, 10000)'}
      sql: select count(*) from orders where customer = :customer
  ledger: {transaction: order, count: select count(*) from orders}

ramp: {warmup: 5s}

drill:
  rate: 200
  events:
    - {name: failover, at: 10s, run: ./cluster.sh failover}
  duration: 30s
  recover-within: 15s

backends:
  - name: pair
    url: postgres://bench@127.0.0.1:5451,127.0.0.1:5452/postgres
    replicas: ['postgres://127.0.0.1:5452/postgres']
    connections: 10
    before: ./cluster.sh start
    after: ./cluster.sh stop
