name: engines

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  contract:
    name: ${{ matrix.server }} on Java ${{ matrix.java }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {server: postgresql, java: 17}
          - {server: mariadb, java: 25}
          - {server: mysql, java: 17}
          - {server: sqlserver, java: 17, rcsi: 'off'}
          - {server: sqlserver, java: 25, rcsi: 'on'}
    env:
      # Naming a server makes its tests fail, where they would be skipped.
      HEADROOM_TEST_SERVERS: ${{ matrix.server }}
      HEADROOM_TEST_SQLSERVER_RCSI: ${{ matrix.rcsi }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: sudo apt-get update && sudo apt-get install --yes fio
      - run: mvn --batch-mode verify

  # The jobs above log in as sa. This one has only the rights that the manual asks for.
  documented-account:
    name: sqlserver with the documented account
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    services:
      sqlserver:
        image: mcr.microsoft.com/mssql/server:2022-latest
        env:
          ACCEPT_EULA: 'Y'
          MSSQL_SA_PASSWORD: Only-for-this-job-1
          SQLCMDPASSWORD: Only-for-this-job-1
        ports: ['1433:1433']
        options: >-
          --health-cmd "/opt/mssql-tools18/bin/sqlcmd -C -b -U sa -Q 'select 1'"
          --health-interval 3s --health-retries 60
    env:
      BENCH_PASSWORD: Only-for-this-job-2
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn --batch-mode -DskipTests package
      - name: Create the account with the manual's own SQL
        shell: bash
        env:
          SERVER: ${{ job.services.sqlserver.id }}
        run: |
          sqlcmd() { docker exec "$SERVER" /opt/mssql-tools18/bin/sqlcmd -C -b -U sa "$@"; }
          sed -n '/^create login/,/^grant /p' docs/sql-server.md | sed "s/'\.\.\.'/'$BENCH_PASSWORD'/" > account.sql
          echo go >> account.sql
          docker cp account.sql "$SERVER:/tmp/account.sql"
          sqlcmd -Q 'create database bench'
          sqlcmd -d bench -i /tmp/account.sql
      - name: Run the selftest, and a short load in each style
        shell: bash
        run: |
          cat > account.yaml <<'END'
          tpcc: {warehouses: 2}
          ramp: {users: [10], warmup: 5s, max-warmup: 5s, measure: 20s, max-measure: 20s, resolution: none}
          backends:
            - name: db
              url: jdbc:sqlserver://localhost;databaseName=bench;trustServerCertificate=true
              user: bench
              password: ${BENCH_PASSWORD}
              connections: 8
          END
          java -jar target/headroom.jar selftest account.yaml | tee selftest.txt
          grep 'NO RIGHT  *Telemetry: waits' selftest.txt
          for style in procedures statements; do
            java -jar target/headroom.jar run account.yaml --set "tpcc.sql=$style" --out "runs/$style"
          done
          java -jar target/headroom.jar check account.yaml
