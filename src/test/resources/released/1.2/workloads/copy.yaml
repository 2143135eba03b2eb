description: The keys that release 1.2 added.
run-seed: 4711
reset: true
custom:
  setup: migrations
  fill: {review: 1000}
  keys:
    products: select id from product order by id
    baskets: select id from basket order by id desc limit 100
  transactions:
    - name: new-basket
      protocol: text
      params: {number: sequence(1000) + 1}
      sql:
        - sql: insert into basket (number) values (:number) returning id
          into: {basket: id}
        - add-keys: {baskets: basket}
    - name: add-line
      params:
        most: uniform(1, 5)
        count: uniform(1, :most)
        basket: key(baskets)
        old: take(baskets)
        product: 'key(products, zipf(1, 5000))'
        customer: offset('customer.id') + uniform(1, 50000)
      sql:
        - insert into line (basket, product, count, customer) values (:basket, :product, :count, :customer)
        - {sql: 'delete from basket where id = :old', rows: 0..1}
cutoff: {transaction: [new-basket, add-line]}
drill:
  rate: 300
  events: [{name: sale, at: 1m, rate: 900, for: 30s}]
grow:
  tables: {country: 1, product: 2}
  links: ['issues(author_id) -> users', 'events(session_id) -> none']
  unique: [users(phone)]
backends:
  - {name: main, url: 'postgres://app@db1/shop', shared: true, retry: ['55P03']}
  - {name: maria, url: 'mariadb://app@db2/shop', setup: migrations/V1__shop.sql}
