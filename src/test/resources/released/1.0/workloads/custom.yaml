custom:
  setup: create table cart (product integer, price decimal(9, 2))
  teardown: [drop table cart]
  pacing: 2
  transactions:
    - name: add-to-cart
      weight: 80
      keying: 1s
      think: 5s
      params:
        a: uniform(1, 5)
        b: zipf(1, 1000, 0.8)
        c: nurand(1023, 1, 3000)
        d: decimal(0.50, 99.99)
        e: text(10, 200)
        f: choice(red, 'blue, dark')
        g: sequence(1000)
        h: uuid
        i: timestamp(2024-01-01, 2024-12-31 23:59:59)
        j: timestamp
        k: user
        l: csv(people.csv, email)
      sql:
        - select max(price) as price from cart where product = :b
        - insert into cart values (:a, :price)
  ledger: {transaction: add-to-cart, count: select count(*) from cart}
  checks: [{name: no debts, sql: select 1 from cart where price < 0}]
ramp: {users: [100, 1000], resolution: none}
backends:
  - {name: a, url: 'jdbc:mysql://db/bench', isolation: repeatable-read}
