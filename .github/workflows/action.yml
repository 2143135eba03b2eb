name: action

on:
  pull_request:
    paths: [action.yml, 'deploy/action/**', 'examples/action/**']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    services:
      postgres:
        image: postgres:18
        env:
          POSTGRES_USER: bench
          POSTGRES_PASSWORD: only-for-this-job
        ports: ['5432:5432']
        options: --health-cmd "pg_isready -h 127.0.0.1" --health-interval 2s --health-retries 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - id: headroom
        uses: ./
        with:
          workload: examples/action/orders.yaml
          baseline: examples/action/baseline.json
        env:
          BENCH_PASSWORD: only-for-this-job
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: headroom
          path: ${{ steps.headroom.outputs.result }}
