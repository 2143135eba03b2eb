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
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: sudo apt-get update && sudo apt-get install --yes fio
      - run: mvn --batch-mode verify
