description: The keys of release 1.1 that go with users.
current-users: 2000
tpcc: {warehouses: 100, route: replica}
ramp: {hold: none}
cutoff: {limits: tpcc}
drill: {users: 500, events: [{name: backup, at: 5s, run: ./backup.sh}]}
backends:
  - {name: main, url: 'mysql://app@db1/shop?ssl-mode=REQUIRED', replicas: ['mariadb://db2/shop']}
