# shellcheck shell=bash
# Measures any client from outside, by the same counters whoever wrote it.

WARMUP=${WARMUP:-120}
WINDOW=${WINDOW:-30}
EFFECT=${EFFECT:-tpcc}

sql() { psql -X -q -A -t -v ON_ERROR_STOP=1 -d "$1" -c "$2"; }

# Prints an expression to so many decimals.
calc() { awk "BEGIN { printf \"%.$1f\", $2 }"; }

# A process and its descendants, each with its clock ticks and those of its children that have ended.
family() {
  { cat /proc/[0-9]*/stat 2> /dev/null || true; } | sed 's/ (.*) / /' | awk -v root="$1" '
    { parent[$1] = $3; ticks[$1] = $13 + $14 + $15 + $16 }
    END {
      for (pid in ticks) {
        for (up = pid; up != root && up in parent; ) up = parent[up]
        if (up == root) print pid, ticks[pid]
      }
    }'
}

cpu_micros() {
  family "$1" | awk -v hertz="$(getconf CLK_TCK)" '{ ticks += $2 } END { printf "%.0f", ticks * 1e6 / hertz }'
}

# On loopback, a client sends one segment each time before it waits for the server.
segments_received() {
  ss -H -t -i -n state established "sport = :$PGPORT" | grep -o 'data_segs_in:[0-9]*' |
    awk -F: '{ sum += $2 } END { printf "%.0f", sum }'
}

# The work done, by its effect on the data. The server's count of transactions would include a client's pings.
work_done() {
  local tables="from pg_stat_user_tables where relname ~"
  case $EFFECT in
    # A New-Order or a Payment adds one row here. They are 88% of the standard mix.
    tpcc) sql "$1" "select round(sum(n_tup_ins) / 0.88) $tables '(new_order|history)$'" ;;
    tpcb) sql "$1" "select sum(n_tup_ins) $tables '(transfers|history)$'" ;;
    select) sql "$1" "select sum(idx_tup_fetch) $tables 'accounts$'" ;;
  esac
}

server_micros() {
  local server
  server=$(ps -o ppid= -p "$(sql postgres "select pid from pg_stat_activity where backend_type = 'checkpointer'")")
  cpu_micros $((server))
}

counters() {
  echo "$(work_done "$1") $(cpu_micros "$2") $(server_micros) $(segments_received) $EPOCHREALTIME"
}

# start COMMAND...: runs it in the background as $client, until `stop`.
start() {
  "$@" > "$work/client.log" 2>&1 &
  client=$!
}

require_running() {
  kill -0 "$client" 2>/dev/null || { tail "$work/client.log"; echo "The client ended too soon."; exit 1; } >&2
}

stop() {
  if [[ -n ${client:-} ]]; then
    # shellcheck disable=SC2046
    kill $(family "$client" | cut -d' ' -f1) 2>/dev/null || true
    wait "$client" || true
  fi
  client=
}

# meter LABEL DATABASE COMMAND...: prints a line, and sets $client_micros and $tps.
meter() {
  local label=$1 database=$2 before after count
  shift 2
  sql postgres checkpoint
  start "$@"
  sleep "$WARMUP"
  require_running
  read -r -a before <<< "$(counters "$database" "$client")"
  sleep "$WINDOW"
  read -r -a after <<< "$(counters "$database" "$client")"
  require_running
  stop
  count=$((after[0] - before[0]))
  ((count > 100 * WINDOW)) || { tail "$work/client.log"; echo "$database saw only $count transactions."; exit 1; } >&2
  client_micros=$(calc 1 "$((after[1] - before[1])) / $count")
  tps=$(calc 0 "$count / (${after[4]} - ${before[4]})")
  echo "$label: $tps TPS; a transaction takes $client_micros µs of the client," \
    "$(((after[2] - before[2]) / count)) µs of the server and $(calc 1 "$((after[3] - before[3])) / $count") round trips"
}

# timed COMMAND...: sets $seconds, $resident_mb, and $cpu_seconds in words.
# shellcheck disable=SC2034
timed() {
  local kilobytes user system before
  before=$(server_micros)
  command time -f '%e %M %U %S' -o "$work/time" "$@" > "$work/client.log" 2>&1 || { tail "$work/client.log" >&2; exit 1; }
  read -r seconds kilobytes user system < "$work/time"
  resident_mb=$((kilobytes * 1024 / 1000000))
  cpu_seconds="CPU: $(calc 1 "$user + $system") s in the client, $(calc 1 "($(server_micros) - $before) / 1e6") s in the server"
}
