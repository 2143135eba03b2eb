custom: {transactions: [{name: ping, sql: select 1}]}
ramp: {rates: [50, 60], warmup: 0s, measure: 3s, resolution: none}
cutoff: {limit: 20s}
backends: [{name: db, url: 'jdbc:h2:mem:unfinished-by-rate', connections: 2}]
