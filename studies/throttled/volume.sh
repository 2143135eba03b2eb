#!/usr/bin/env bash
# Runs PostgreSQL on a loop volume, in a cgroup that caps the volume's IOPS and the server's memory.
#
# Both versions of cgroups cap reads, and the writes that the server forces out with fsync or
# sync_file_range. Only v2 also caps the kernel's background writeback, so v1 is kinder to writes.
#
# Each volume is a folder in THROTTLED_DIR:
#   image, mnt/   the capped file system, with the cluster in mnt/data
#   wal/          the write-ahead log, which is not capped
#   io, memory    links to the server's cgroups, while they exist
#   probe         a link to a cgroup with the same caps, where fio does not share them with autovacuum
#   ready         there once the volume is whole
#   log           the output of initdb and the server
set -euo pipefail
umask 022

usage() {
  cat <<'END'
Usage, as root on Linux:
  volume.sh start NAME IOPS   Start PostgreSQL on the volume, with a cold cache. Reads and writes are
                              each capped at IOPS, or "none". A new volume is a copy of the volume
                              "master" if there is one, or else has an empty database "bench".
  volume.sh stop NAME         Stop the server and release the volume. Its data stays.
  volume.sh remove            Stop every volume, and delete THROTTLED_DIR.

Environment:
  BENCH_PASSWORD     The password that start gives to the role "bench"; required
  THROTTLED_DIR      A folder for this script to create (/var/tmp/headroom-throttled)
  THROTTLED_PORT     The server's port on 127.0.0.1 (15432)
  THROTTLED_MEMORY   Its memory, page cache included; a quarter is shared_buffers (512M)
  THROTTLED_SIZE     The size of a new volume; a copy has the size of master (8G)
  THROTTLED_BIN      The folder with initdb, of PostgreSQL 14 or later (the newest one found)
  THROTTLED_USER     The account that runs the server (postgres)
END
}

dir=$(realpath -m -- "${THROTTLED_DIR:-/var/tmp/headroom-throttled}")
port=${THROTTLED_PORT:-15432}
memory=${THROTTLED_MEMORY:-512M}
size=${THROTTLED_SIZE:-8G}
bin=${THROTTLED_BIN:-}
user=${THROTTLED_USER:-postgres}
readonly marker=$dir/.made-by-volume.sh socket=@headroom-throttled wal_room=$((2 << 30))

die() {
  echo "volume.sh: $*" >&2
  exit 1
}

# Prints the size in the variable named $1, whose value is $2, in bytes.
bytes() {
  if [[ ! $2 =~ ^[1-9][0-9]{0,6}[MG]$ ]] || (($(numfmt --from=iec "$2") < 128 << 20)); then
    die "$1 is '$2'. Give a size of at least 128M, such as 512M or 8G."
  fi
  numfmt --from=iec "$2"
}

# Refuses a work folder that this script did not make. Having none is fine.
check_owner() {
  ((EUID == 0)) || die "Loop devices and cgroups need root. Run this with sudo -E."
  [[ ! -e $dir || (-O $dir && -O $marker) ]] ||
    die "$dir was not made by this script. Set THROTTLED_DIR to a folder that does not exist yet."
}

choose_volume() {
  [[ $1 =~ ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$ ]] ||
    die "'$1' cannot name a volume. Use up to 64 letters, digits, '.', '_' and '-', such as iops-3000."
  name=$1
  volume=$dir/$1
}

# The environment is emptied to keep the password, and any PG* settings, from the server.
as_server() {
  env -i -C / PATH="$PATH" setpriv --reuid="$user" --regid="$(id -g "$user")" --init-groups "$@"
}

logged() {
  "$@" >>"$volume/log" 2>&1 && return
  tail -n 10 "$volume/log" >&2
  die "Could not start $name. The lines above, from $volume/log, say why."
}

find_postgresql() {
  id "$user" &>/dev/null || die "There is no account '$user'. Install PostgreSQL, or set THROTTLED_USER."
  if [[ -z $bin ]]; then
    bin=$({ compgen -G '/usr/lib/postgresql/*/bin/initdb' || compgen -G '/usr/pgsql-*/bin/initdb' ||
      command -v initdb || true; } | sort -V | tail -n 1)
    bin=${bin%/initdb}
  fi
  [[ $bin && -x $bin/initdb && $(as_server "$bin/postgres" --version) =~ \ ([0-9]+) && ${BASH_REMATCH[1]} -ge 14 ]] ||
    die "Found no PostgreSQL 14 or later${bin:+ in $bin} that $user can run. Install it, or set THROTTLED_BIN."
}

loop_device() {
  losetup --noheadings --output NAME --associated "$1/image"
}

# A fresh mount has nothing in the page cache, and direct I/O keeps the image out of it too.
mount_volume() {
  local device
  device=$(losetup --find --show --direct-io=on --sector-size 4096 "$volume/image") ||
    die "Could not attach a loop device. Try 'modprobe loop'; a container must be privileged."
  (($(losetup --noheadings --output DIO "$device"))) ||
    die "The file system of $dir has no direct I/O. Set THROTTLED_DIR to a folder on ext4 or XFS."
  mount -t ext4 "$device" "$volume/mnt"
}

create_volume() {
  local master=$dir/master free
  if [[ -e $master/ready ]]; then
    [[ -z $(loop_device "$master") ]] || die "master cannot be copied while in use. Run: $0 stop master"
    size=$(stat -c %s "$master/image")
  fi
  rm -rf --one-file-system "$volume"
  free=$(df --block-size=1 --output=avail "$dir" | tail -n 1)
  ((free >= size + wal_room)) ||
    die "$name and its log need $(numfmt --to=iec $((size + wal_room))), but $dir has $(numfmt --to=iec $((free)))." \
      "Free some space, or change THROTTLED_DIR or THROTTLED_SIZE."
  mkdir "$volume" "$volume/mnt"
  install -m 600 /dev/null "$volume/image"
  if [[ -e $master/ready ]]; then
    # Blocks shared with master would be copied on their first write, during the measurement.
    cp --reflink=never "$master/image" "$volume/image"
    cp --reflink=never --archive "$master/wal" "$volume/wal"
    fallocate --length "$size" "$volume/image"
  else
    create_cluster
  fi
  sync --file-system "$volume"
  touch "$volume/ready"
}

create_cluster() {
  mkfs.ext4 -q -b 4096 -m 0 -E lazy_itable_init=0,lazy_journal_init=0 "$volume/image" "$((size >> 10))k" >/dev/null
  fallocate --length "$size" "$volume/image"
  mount_volume
  install -d -m 700 -o "$user" "$volume/mnt/data" "$volume/wal"
  logged as_server "$bin/initdb" --pgdata="$volume/mnt/data" --waldir="$volume/wal" \
    --encoding=UTF8 --locale=C --auth-local=peer --auth-host=scram-sha-256
  # Through a relative link, each copy finds its own log.
  as_server ln -sfn ../../wal "$volume/mnt/data/pg_wal"
  printf '%s\n' 'create role bench login' 'create database bench owner bench' |
    logged as_server "$bin/postgres" --single -D "$volume/mnt/data" -c exit_on_error=on postgres
  stop_volume
}

# Prints the folder in which to make a cgroup for the v1 controller $1, which v2 calls $2. On v1
# that is the caller's group. On v2 it is the root: no other may hold both processes and capped groups.
cgroup_parent() {
  local mount own
  if mount=$(findmnt --first-only --noheadings --output TARGET --types cgroup --options "$1"); then
    own=$(sed -nE "s/^[0-9]+:([^:]*,)?$1(,[^:]*)?://p" /proc/self/cgroup)
    # A container may have its own group mounted as the root.
    if [[ -d $mount$own ]]; then echo "$mount$own"; else echo "$mount"; fi
  elif mount=$(findmnt --first-only --noheadings --output TARGET --types cgroup2) &&
    echo "+$2" >"$mount/cgroup.subtree_control"; then
    echo "$mount"
  else
    die "Cannot use the cgroup controller '$2'. Run this on a host or virtual machine, not in a container."
  fi
}

create_cgroups() {
  local group io_parent memory_parent
  group=headroom-$name-$(stat -c %d-%i "$volume")
  io_parent=$(cgroup_parent blkio io)
  memory_parent=$(cgroup_parent memory memory)
  ln -s "$io_parent/$group" "$volume/io"
  ln -s "$memory_parent/$group" "$volume/memory"
  ln -s "$io_parent/$group-probe" "$volume/probe"
  mkdir -p "$io_parent/$group" "$memory_parent/$group" "$io_parent/$group-probe"

  local at=$volume/memory/memory
  if [[ -e $at.max ]]; then
    echo "$memory" >"$at.max"
    [[ ! -e $at.swap.max ]] || echo 0 >"$at.swap.max"
  else
    echo "$memory" >"$at.limit_in_bytes"
    echo 0 >"$at.swappiness"
    [[ ! -e $at.memsw.limit_in_bytes ]] || echo "$memory" >"$at.memsw.limit_in_bytes"
  fi
}

cap_iops() {
  local device number group
  device=$(loop_device "$volume")
  number=$(<"/sys/block/${device##*/}/dev")
  for group in "$volume/io" "$volume/probe"; do
    if [[ -e $group/io.max ]]; then
      echo "$number riops=${1/none/max} wiops=${1/none/max}" >"$group/io.max"
    else
      echo "$number ${1/none/0}" >"$group/blkio.throttle.read_iops_device"
      echo "$number ${1/none/0}" >"$group/blkio.throttle.write_iops_device"
    fi
  done
}

start_server() {
  # ANALYZE samples 300 pages for each unit of the target. At the default, it slows a capped volume for minutes.
  local settings=(listen_addresses=127.0.0.1 "port=$port" "unix_socket_directories=$socket"
    "shared_buffers=$((memory / 4 >> 20))MB" track_io_timing=on track_wal_io_timing=on
    default_statistics_target=10 log_autovacuum_min_duration=0)
  # Cached pages of the log stay charged to whoever wrote them, outside the memory cap.
  find "$volume/wal" -type f -exec dd if={} iflag=nocache count=0 status=none \;
  # No server runs here, but after a crash its lock could name a live process and bar the start.
  as_server rm -f "$volume/mnt/data/postmaster.pid"
  (
    echo 0 >"$volume/io/cgroup.procs"
    echo 0 >"$volume/memory/cgroup.procs"
    logged as_server "$bin/pg_ctl" start --wait --timeout=600 --pgdata="$volume/mnt/data" \
      --options="${settings[*]/#/-c }"
  )
  # With no terminal, \password reads standard input. It sends the server only a hash.
  printf '%s\n' "$BENCH_PASSWORD" "$BENCH_PASSWORD" | logged as_server setsid --wait \
    "$bin/psql" --no-psqlrc --host="$socket" --port="$port" --command='\password bench' postgres
}

members() {
  cat "$volume/io/cgroup.procs" 2>/dev/null || true
}

# Waits up to $1 seconds for the cgroup to empty.
await_exit() {
  local deadline=$((SECONDS + $1))
  while [[ $(members) ]]; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

stop_server() {
  local postmaster
  [[ -z $(loop_device "$volume") ]] || cap_iops none
  # After a crash the file may name some other process, so the cgroup has to agree.
  if postmaster=$(head -n 1 "$volume/mnt/data/postmaster.pid" 2>/dev/null) &&
    grep -qxF -- "$postmaster" <<<"$(members)"; then
    kill -INT "$postmaster"
    await_exit 300 || echo "volume.sh: $name did not shut down in 5 minutes, so it is killed." >&2
  fi
  members | xargs --no-run-if-empty kill -KILL 2>/dev/null || true
  await_exit 30 || die "Processes in $(readlink "$volume/io") do not end. Stop $name again when they have."
}

# Undoes whichever steps of a start were taken.
stop_volume() {
  local link
  [[ -d $volume ]] || return 0
  [[ -z $(members) ]] || stop_server
  if mountpoint -q "$volume/mnt"; then
    umount "$volume/mnt" || die "$volume/mnt is in use. End what uses it, and stop $name again."
  fi
  loop_device "$volume" | xargs --no-run-if-empty losetup --detach
  for link in "$volume/io" "$volume/memory" "$volume/probe"; do
    [[ ! -d $link ]] || rmdir "$(readlink "$link")"
    rm -f "$link"
  done
}

start() {
  local iops=$1
  [[ $iops =~ ^(none|[1-9][0-9]{1,8})$ ]] || die "IOPS is '$iops'. Give a whole number from 10 up, or none."
  [[ $port =~ ^[1-9][0-9]{3,4}$ && $port -ge 1024 && $port -le 65535 ]] ||
    die "THROTTLED_PORT is '$port'. Give a number from 1024 to 65535."
  [[ ${BENCH_PASSWORD:-} && $BENCH_PASSWORD != *[$'\r\n']* ]] ||
    die "Set BENCH_PASSWORD to a password of one line, for the role bench."
  memory=$(bytes THROTTLED_MEMORY "$memory")
  size=$(bytes THROTTLED_SIZE "$size")
  find_postgresql
  if [[ ! -e $dir ]]; then
    as_server test -x "${dir%/*}/" ||
      die "${dir%/*} is missing, or closed to $user. Set THROTTLED_DIR to a folder that $user can reach."
    mkdir "$dir"
    touch "$marker"
  fi

  stop_volume
  if grep -qsE ":$(printf %04X "$port") 0+:0000 0A" /proc/net/tcp /proc/net/tcp6; then
    die "Port $port is taken. Stop the volume or program that listens there, or set THROTTLED_PORT."
  fi
  trap stop_volume EXIT
  [[ -e $volume/ready ]] || create_volume
  mount_volume
  create_cgroups
  start_server
  cap_iops "$iops"
  trap - EXIT
  echo "$name is up on 127.0.0.1:$port, with $((memory >> 20)) MB of memory and IOPS cap $iops."
}

remove() {
  [[ -e $dir ]] || return 0
  for volume in "$dir"/*; do
    name=${volume##*/}
    stop_volume
  done
  rm -rf --one-file-system "$dir"
}

case ${1:-}/$# in
  start/3) check_owner; choose_volume "$2"; start "$3" ;;
  stop/2) check_owner; choose_volume "$2"; stop_volume ;;
  remove/1) check_owner; remove ;;
  -h/1 | --help/1) usage ;;
  *) usage >&2; exit 2 ;;
esac
