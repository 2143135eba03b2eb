# yaml-language-server: $schema=headroom.schema.json
# Two MySQL servers that differ only in the storage under their data directories.
# Loading is faster where the server has local_infile=ON.
# Check it first with: headroom plan mysql.yaml
name: mysql

tpcc:
  warehouses: 100           # about 100 MB each; storage is tested only if they outgrow innodb_buffer_pool_size
  sql: procedures           # or statements

# With no ramp section, the search chooses the steps. postgresql.yaml shows every setting.

backends:
  - &first
    name: ssd
    # The options are MariaDB Connector/J's. sslMode=trust takes MySQL's self-signed certificate
    # unchecked; with a certificate of your own, use verify-full.
    url: jdbc:mysql://localhost:3306/bench?sslMode=trust
    user: bench
    password: ${BENCH_PASSWORD}     # read from the environment
    connections: 100                # a stock server allows 151
  - <<: *first                      # the same settings, except:
    name: hdd
    url: jdbc:mysql://localhost:3307/bench?sslMode=trust
