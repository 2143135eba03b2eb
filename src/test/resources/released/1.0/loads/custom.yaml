custom:
  setup: create table cart (product integer)
  transactions: [{name: add, sql: insert into cart values (1)}]
backends: [{name: a, url: 'jdbc:h2:mem:a'}]
