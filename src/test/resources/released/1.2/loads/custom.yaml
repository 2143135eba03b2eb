custom:
  setup: |
    create table cart (id bigint primary key, product integer);
    insert into cart values (1, 1), (2, 1);
    create sequence carts;
    create view products as select product from cart;
  transactions: [{name: look, sql: 'select product from cart where id = 1'}]
backends: [{name: a, url: 'jdbc:h2:mem:a'}]
