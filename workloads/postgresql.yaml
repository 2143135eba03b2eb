# yaml-language-server: $schema=headroom.schema.json
# Two kinds of storage under one PostgreSQL server, as two databases in two tablespaces.
# As a superuser, with an empty folder on each that the server owns:
#   create role bench login password '...';
#   create tablespace ssd location '/mnt/ssd/pg';  create database bench_ssd owner bench tablespace ssd;
#   create tablespace hdd location '/mnt/hdd/pg';  create database bench_hdd owner bench tablespace hdd;
# Set BENCH_PASSWORD, and see what a run would take: headroom plan postgresql.yaml
name: postgresql
seed: 42                    # the same seed gives the same data and the same inputs
repeats: 1                  # more gives an interval from run to run
reload: false               # true gives every backend and repeat a fresh load

tpcc:
  warehouses: 100           # about 100 MB each; storage is tested only if they outgrow the server's memory
  mix: {new-order: 45, payment: 43, order-status: 4, delivery: 4, stock-level: 4}
  pacing: 1.0               # multiplies keying and think times; with 0, users never pause
  sql: procedures           # or statements
  placement: spread         # use all warehouses at any load; or fill: ten users in each

ramp:                       # leave out from, to and step, and the search chooses the steps
  from: 1000
  to: 15000
  step: 1000
  warmup: 1m                # per step, at least
  max-warmup: 3m            # and at most, while it drifts
  measure: 2m               # per step, at least
  max-measure: 8m           # and at most, while its verdict is unclear
  budget: none              # or the time that one backend's steps and hold may take
  stop-after: 2             # steps in a row over the limit; or never, to draw the whole curve
  resolution: 5%            # the interval's width to aim for; or none, for only the listed steps
  hold: auto                # the long measurement that gives the cutoff: 32m to 1h; or a duration, or none
  cycle: auto               # or the period of the server's background work, such as 5m

cutoff:
  metric: mean              # or p50, p90, p95, p99, p99.9
  limit: 1s
  transaction: all          # or one type, such as new-order
  max-errors: 1%

backends:
  - name: ssd
    url: jdbc:postgresql://localhost:5432/bench_ssd
    user: bench
    password: ${BENCH_PASSWORD}     # read from the environment
    connections: 50
    # tablespace: ssd               # for tables and indexes; by default, the database's own
    # before: ./use-volume.sh ssd   # commands that run before and after this backend
    # after: ./stop-server.sh
    # watts: 673                    # facts for the report; or a command that reads a meter
    # price: 10500
    # capacity: 960GB
    # expect-users: 10000           # exit 3 below this
    # storage:                      # measure the raw storage with fio before the ramp
    #   directory: /mnt/ssd/probe
  - name: hdd
    url: jdbc:postgresql://localhost:5432/bench_hdd
    user: bench
    password: ${BENCH_PASSWORD}
    connections: 50
