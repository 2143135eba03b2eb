name: accuracy

on:
  schedule:
    - cron: '17 2 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  accuracy:
    name: ${{ matrix.test }} ${{ matrix.only }}
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        include:
          - {test: FullAccuracyTest, only: USERS}
          - {test: FullAccuracyTest, only: '\bRATE'}
          - {test: FullAccuracyTest, only: THREE_LIMITS}
          - {test: FullAccuracyTest, only: THREE_BY_RATE}
          - {test: VariantsAccuracyTest}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: mvn --batch-mode test -Paccuracy -Dtest=${{ matrix.test }} '-Donly=${{ matrix.only }}'
