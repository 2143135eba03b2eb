#!/usr/bin/env bash
# Runs the whole study: loads the volume "master", runs workload.yaml on capped copies of it, and
# removes the volumes, however it ends.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
jar=${HEADROOM_JAR:-$(realpath -m "$here/../../target/headroom.jar")}

usage() {
  cat <<'END'
Usage, as root on Linux: run.sh [options for "headroom run"]

HEADROOM_JAR names the jar (target/headroom.jar of this checkout). BENCH_PASSWORD is random unless
set. "volume.sh --help" lists the other settings. Every volume in THROTTLED_DIR is deleted at the end.
END
}

die() {
  echo "run.sh: $*" >&2
  exit 1
}

# In the background, because bash holds back its traps while a command runs in the foreground.
headroom() {
  java -jar "$jar" "$1" "$here/workload.yaml" "${@:2}" &
  wait $!
}

# Lets Headroom save its finished steps before the volumes go.
clean_up() {
  trap '' INT TERM HUP
  jobs -pr | xargs --no-run-if-empty kill 2>/dev/null || true
  wait
  "$here/volume.sh" remove
}

# The load needs the run's overrides too, or the run would refuse its warehouses and seed.
overrides=()
previous=
for option in "$@"; do
  [[ $option != -h && $option != --help ]] || { usage; exit; }
  [[ $previous != --set ]] || overrides+=(--set "$option")
  [[ $option != --set=* ]] || overrides+=("$option")
  previous=$option
done

((EUID == 0)) || die "Loop devices and cgroups need root. Run this with sudo -E."
command -v java >/dev/null || die "There is no java on the PATH. Install a JDK, 17 or later."
THROTTLED_FIO=$(command -v fio) || die "There is no fio on the PATH. Install it, as with 'apt install fio'."
export THROTTLED_FIO PATH=$here/bin:$PATH
[[ -f $jar ]] || die "There is no $jar. Build it with 'mvn -DskipTests package', or set HEADROOM_JAR."
exec 9<"$0"
flock --nonblock 9 || die "This study is running already. Wait for it to end."

# Hooks run in the workload's folder, where a relative path would name another place.
[[ -z ${THROTTLED_DIR:-} ]] || THROTTLED_DIR=$(realpath -m -- "$THROTTLED_DIR")
BENCH_PASSWORD=${BENCH_PASSWORD:-$(head -c 18 /dev/urandom | base64)}
export BENCH_PASSWORD
url=jdbc:postgresql://127.0.0.1:${THROTTLED_PORT:-15432}/bench

trap clean_up EXIT
trap 'exit 130' INT TERM HUP
"$here/volume.sh" start master none 9<&- # The server must not inherit the lock.
headroom load "${overrides[@]}" \
  --set "backends=[{name: master, url: '$url', user: bench, password: '\${BENCH_PASSWORD}'}]"
"$here/volume.sh" stop master
headroom run "$@"
