# yaml-language-server: $schema=headroom.schema.json
# A small shop, sized in requests a second against three objectives. Its SQL suits PostgreSQL and MariaDB alike.
# Check it first with: headroom plan service.yaml
name: service

# What production carries at its peak. The answer is then "3.4 times today's peak".
current-rate: 250

ramp:
  # Transactions arrive at random, whether or not earlier ones were answered.
  by: rate

cutoff:
  # The cutoff is the rate at which the first of these breaks.
  limits:
    - {transaction: checkout, metric: p99, limit: 200ms}
    - {transaction: [browse, product], metric: p95, limit: 50ms}
    - {metric: mean, limit: 25ms}

custom:
  # 10,000 products. That fits in memory, so to test storage, load a dump of your own: `setup: shop.sql`.
  setup: |
    create table products (id int primary key, category int not null, name varchar(40) not null, stock int not null);
    create table purchases (id int primary key, product int not null, bought timestamp not null);
    create table digits (d int not null);
    insert into digits values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
    insert into products
      select 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d, 1 + a.d + 10 * b.d, concat('Product ', e.d, c.d, b.d, a.d), 1000000
      from digits a, digits b, digits c, digits e;
    drop table digits;
    create index products_by_category on products (category);

  transactions:
    - name: browse
      weight: 50
      params:
        category: uniform(1, 100)
      sql: select id, name from products where category = :category order by name limit 20

    - name: product
      weight: 40
      params:
        product: uniform(1, 10000)
      sql: select name, stock from products where id = :product

    - name: checkout
      weight: 10
      params:
        product: uniform(1, 10000)
        purchase: sequence(1)
      sql: |
        update products set stock = stock - 1 where id = :product;
        insert into purchases values (:purchase, :product, current_timestamp)

backends:
  - name: main
    url: jdbc:postgresql://localhost/bench
    user: bench
    password: ${BENCH_PASSWORD}
    # Exit 3 if the cutoff is lower.
    expect-rate: 500
