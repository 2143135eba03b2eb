# yaml-language-server: $schema=headroom.schema.json
# A first run that needs no server: H2 in memory against H2 on disk, inside Headroom itself.
# It shows the method in under three minutes. It does not measure storage: H2 does not wait for
# its disk, and it shares the processor with the users. For real figures, see postgresql.yaml.
name: quickstart
reload: true           # both start from the same data, also on a second run

tpcc:
  warehouses: 1
  pacing: 0.02         # users key and think fifty times as fast as TPC-C's, so steps can be short

ramp:
  from: 400
  warmup: 1s
  max-warmup: 1s
  measure: 3s
  max-measure: 3s
  resolution: 30%
  cycle: 3s            # a real server's is minutes long, and Headroom finds it by itself
  budget: 58s          # for each backend's steps and hold

backends:
  - name: h2-memory
    url: jdbc:h2:mem:quickstart
    connections: 4
  - name: h2-disk
    # H2 reuses the space of old rows after a second, or its file would grow to gigabytes.
    url: jdbc:h2:./results/quickstart-data/tpcc;RETENTION_TIME=1000
    connections: 4
