# yaml-language-server: $schema=headroom.schema.json
# The TPC-B-like transaction that pgbench runs, with no pauses, on PostgreSQL.
# `run` tells whether so many clients stay within the limit, and `check` that the balances add up.
name: tpcb

custom:
  # pgbench's tables at a scale of 10, about 150 MB. To change it, change the three series and the three ranges.
  # Headroom drops the tables of a setup by itself, so this one needs no teardown.
  setup: |
    create table branches (bid int not null, bbalance int, filler char(88));
    create table tellers (tid int not null, bid int, tbalance int, filler char(84));
    create table accounts (aid int not null, bid int, abalance int, filler char(84));
    create table transfers (tid int, bid int, aid int, delta int, mtime timestamp, filler char(22));

    insert into branches (bid, bbalance) select bid, 0 from generate_series(1, 10) bid;
    insert into tellers (tid, bid, tbalance) select tid, (tid - 1) / 10 + 1, 0 from generate_series(1, 100) tid;
    insert into accounts select aid, (aid - 1) / 100000 + 1, 0, '' from generate_series(1, 1000000) aid;

    alter table branches add primary key (bid);
    alter table tellers add primary key (tid);
    alter table accounts add primary key (aid);
    vacuum analyze branches, tellers, accounts, transfers;

  transactions:
    - name: transfer
      # think: 1s             # makes the clients users, so that a search has a cutoff to find
      params:
        aid: uniform(1, 1000000)
        tid: uniform(1, 100)
        bid: uniform(1, 10)
        delta: uniform(-5000, 5000)
      sql:                    # one database transaction; Headroom begins and commits it
        - update accounts set abalance = abalance + :delta where aid = :aid
        - select abalance from accounts where aid = :aid
        - update tellers set tbalance = tbalance + :delta where tid = :tid
        - update branches set bbalance = bbalance + :delta where bid = :bid
        - insert into transfers (tid, bid, aid, delta, mtime) values (:tid, :bid, :aid, :delta, current_timestamp)

  ledger:                     # compared with the acknowledged commits after the run
    transaction: transfer
    count: select count(*) from transfers

  checks:                     # for `check`; each must find no row
    - name: the accounts, the tellers and the branches each add up to the transfers
      sql: |
        select * from
          (select sum(abalance) as accounts from accounts) a,
          (select sum(tbalance) as tellers from tellers) t,
          (select sum(bbalance) as branches from branches) b,
          (select coalesce(sum(delta), 0) as transfers from transfers) h
        where accounts <> transfers or tellers <> transfers or branches <> transfers

ramp:
  users: [8]                  # with no think time, these are pgbench's clients
  warmup: 1m
  measure: 1m
  resolution: none

backends:
  - name: postgresql
    url: jdbc:postgresql://localhost:5432/bench
    user: bench
    password: ${BENCH_PASSWORD}
    connections: 8
