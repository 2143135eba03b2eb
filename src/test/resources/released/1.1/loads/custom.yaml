custom:
  setup: |
    create table cart (id bigint, product integer);
    create sequence carts;
    create view products as select product from cart;
  transactions: [{name: add, sql: 'insert into cart values (1, 1)'}]
backends: [{name: a, url: 'jdbc:h2:mem:a'}]
