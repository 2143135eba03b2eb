# yaml-language-server: $schema=headroom.schema.json
# Kingston's 2009 study of SQL Server on SAS disks against SSDs, as one workload.
# It found cutoffs near 10,000 users on 48 SAS disks, 10,500 on 4 SSDs and 14,000 on 8 SSDs.
#
# To set up, as the study did:
#   - three RAID 10 volumes with a 64 KB stripe; fill and rewrite the SSDs for hours first;
#   - a database on each, with every log on one separate mirror;
#   - max server memory at 2,048 MB, so that storage is the limit, and everything else at its default.
name: ssd-vs-sas
seed: 42
reload: true                # every backend starts from the same data

tpcc:
  warehouses: 1050          # about 105 GB
  mix: {new-order: 45, payment: 43, order-status: 4, delivery: 4, stock-level: 4}
  pacing: 1.0
  sql: procedures
  placement: spread

ramp:
  from: 500
  to: 15000
  step: 500
  warmup: 1m
  measure: 2m
  stop-after: never         # the study drew the whole curve, to see where throughput peaks
  resolution: 2%

cutoff:
  metric: mean
  limit: 1s
  transaction: all          # the study's TPS is the result's newOrderTps

backends:
  - &first
    name: sas-48
    # For a self-signed certificate, add ;trustServerCertificate=true
    url: jdbc:sqlserver://${BENCH_HOST:-localhost};databaseName=tpcc_sas48
    user: bench
    password: ${BENCH_PASSWORD}
    connections: 200
    timeout: 30s
    watts: 1224             # from the study's saving of 551 W, which was 45%
  - <<: *first
    name: ssd-4
    url: jdbc:sqlserver://${BENCH_HOST:-localhost};databaseName=tpcc_ssd4
    watts: 673
  - name: ssd-8
    url: jdbc:sqlserver://${BENCH_HOST:-localhost};databaseName=tpcc_ssd8
    user: bench
    password: ${BENCH_PASSWORD}
    connections: 200
    timeout: 30s
