# yaml-language-server: $schema=headroom.schema.json
# A first run that needs no server: two pool sizes on H2, in memory and inside Headroom itself.
# It shows the method in under three minutes, and leaves only its report. It does not measure
# storage, and H2 shares the processor with the users. For real figures, see postgresql.yaml.
name: quickstart
rough: true            # its runs are too short, and too close to the machine, to agree
reload: true           # both start from the same data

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
  - name: h2
    url: jdbc:h2:mem:quickstart
    vary:
      connections: [1, 4]
