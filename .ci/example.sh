# Builds examples/junit as its user would: outside the checkout, against the installed artifact.
# shellcheck shell=bash disable=SC2154 # work comes from .ci/run

test_example() {
  local copy="$work/example" maven=(mvn --batch-mode --no-transfer-progress --quiet)
  "${maven[@]}" jar:jar install:install
  cp -R examples/junit "$copy"
  maven+=(--file "$copy" -Djvm="$work/bin/java" -DargLine=-XX:TieredStopAtLevel=1)
  export MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS"
  if [[ -z ${HEADROOM_TEST_POSTGRESQL_IMAGE:-} ]]; then
    echo "Without a container engine, the example is only compiled."
    "${maven[@]}" test-compile
    return
  fi
  docker tag "$HEADROOM_TEST_POSTGRESQL_IMAGE" postgres:18
  "${maven[@]}" test
  echo "The example passes."

  sed -i '/^create index/d' "$copy/src/test/resources/schema.sql"
  # The queue that builds up would take the whole default time-out to drain.
  sed -i 's/ContainerBackend.of(postgres)/&.set("timeout", "3s")/' "$copy/src/test/java/shop/OrdersTest.java"
  if "${maven[@]}" test > "$work/example.log" 2>&1 || ! grep -m 1 'db.* at 200.*over' "$work/example.log"; then
    cat "$work/example.log"
    echo "Without its index, the example must fail on its limit."
    return 1
  fi
  echo "The example fails without its index."
}
