# yaml-language-server: $schema=headroom.schema.json
# Two MariaDB servers that differ only in the storage under their data directories.
# Check it first with: headroom plan mariadb.yaml
name: mariadb

tpcc:
  warehouses: 100           # about 100 MB each; storage is tested only if they outgrow innodb_buffer_pool_size
  sql: procedures           # or statements

# With no ramp section, the search chooses the steps. postgresql.yaml shows every setting.

backends:
  - &first
    name: ssd
    url: jdbc:mariadb://localhost:3306/bench
    user: bench
    password: ${BENCH_PASSWORD}     # read from the environment
    connections: 100                # a stock server allows 151
    isolation: read-committed       # the server's own default is repeatable-read
  - <<: *first                      # the same settings, except:
    name: hdd
    url: jdbc:mariadb://localhost:3307/bench
