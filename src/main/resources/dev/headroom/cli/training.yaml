# The shortest run that loads the classes of a real one. ClassArchive runs it.
custom:
  transactions:
    - {name: one, think: 10ms, params: {id: 'uniform(1, 10)'}, sql: 'select cast(:id as integer)'}
ramp: {users: [1], warmup: 0s, measure: 1s, max-measure: 1s, resolution: none}
backends: [{name: db, url: 'jdbc:h2:mem:training'}]
