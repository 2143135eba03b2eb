custom: {transactions: [{name: ping, think: 100ms, sql: select 1}]}
ramp: {users: [5, 6], warmup: 0s, measure: 3s, resolution: none}
cutoff: {limit: 20s}
backends: [{name: db, url: 'jdbc:h2:mem:unfinished', connections: 2}]
