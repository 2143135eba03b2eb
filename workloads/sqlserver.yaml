# yaml-language-server: $schema=headroom.schema.json
# Two kinds of storage under one SQL Server, as two databases whose files are on different volumes.
# Check it first with: headroom plan sqlserver.yaml
name: sqlserver

tpcc:
  warehouses: 100           # about 100 MB each; storage is tested only if they outgrow max server memory
  sql: procedures           # or statements

# With no ramp section, the search chooses the steps. postgresql.yaml shows every setting.

backends:
  - &first
    name: ssd
    # For a self-signed certificate, add ;trustServerCertificate=true
    url: jdbc:sqlserver://localhost:1433;databaseName=bench_ssd
    user: bench
    password: ${BENCH_PASSWORD}     # read from the environment
    connections: 200
    isolation: read-committed       # or repeatable-read, serializable, snapshot
    # tablespace: FAST              # a filegroup for the tables; by default, the database's own
    # index-tablespace: FAST        # and one for the two secondary indexes
  - <<: *first                      # the same settings, except:
    name: hdd
    url: jdbc:sqlserver://localhost:1433;databaseName=bench_hdd
