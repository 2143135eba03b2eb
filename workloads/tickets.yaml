# yaml-language-server: $schema=headroom.schema.json
# Ticket booking, with branches, loops and keys from a table. Its SQL suits PostgreSQL and MariaDB alike.
# Check it first with: headroom plan tickets.yaml
name: tickets

custom:
  # 1,000 events with 100 seats each.
  setup: |
    create table events (id int primary key, price decimal(6, 2) not null, sold int not null);
    create table seats (event int not null, seat int not null, booking int, primary key (event, seat));
    create table bookings (id int primary key, event int not null, seats int not null, total decimal(8, 2) not null);
    create table waitlist (id int primary key, event int not null, seats int not null);

    create table digits (d int not null);
    insert into digits values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
    insert into events select 7 * (a.d + 10 * b.d + 100 * c.d), 19.90 + 5 * a.d, 0 from digits a, digits b, digits c;
    insert into seats (event, seat) select e.id, 1 + a.d + 10 * b.d from events e, digits a, digits b order by 1, 2;
    drop table digits;

    create index bookings_by_event on bookings (event, id);
    -- Only MariaDB reads a comment that starts with an exclamation mark.
    analyze /*! table */ events, seats;

  transactions:
    - name: browse
      weight: 70
      think: 5s
      params:
        events: list(5, 10, query(select id from events))     # real keys, read once before the first step
      sql: {name: prices, sql: 'select id, price, sold from events where id in (:events)'}

    - name: book
      weight: 20
      think: 10s
      params:
        event: query(select id from events)
        party: uniform(1, 4)
        booking: sequence
      sql:
        - name: lock-event
          sql: select price from events where id = :event for update
          rows: 1                       # or the transaction fails
        - name: free
          sql: select seat from seats where event = :event and booking is null order by seat limit :party
        - if: :free.rows < :party
          then:
            - {name: join-waitlist, sql: 'insert into waitlist values (:booking, :event, :party)'}
          else:
            - for-each: free            # :seat is a column of each row in turn
              do:
                name: take-seat
                sql: update seats set booking = :booking where event = :event and seat = :seat
                rows: 1
            - params:
                total: :price * :party
            - {name: add-booking, sql: 'insert into bookings values (:booking, :event, :party, :total)'}
            - {name: count-sale, sql: 'update events set sold = sold + :party where id = :event'}
            - pause: 2ms                # the call to the card company, with the locks held
            - if: random(1, 100) <= 3   # which declines
              then: rollback

    - name: cancel
      weight: 10
      think: 10s
      params:
        event: query(select id from events)
      sql:
        - {name: lock-event, sql: 'select sold from events where id = :event for update'}
        - {name: oldest, sql: 'select id, seats from bookings where event = :event order by id limit 1'}
        - for-each: oldest              # no row, no round
          do:
            - {name: free-seats, sql: 'update seats set booking = null where event = :event and booking = :id', rows: 1..4}
            - {name: drop-booking, sql: 'delete from bookings where id = :id', rows: 1}
            - {name: count-return, sql: 'update events set sold = sold - :seats where id = :event'}

  checks:                     # for `check`; each must find no row
    - name: each event counts its taken seats
      sql: select id, sold from events e where sold <> (select count(booking) from seats where event = e.id)
    - name: each booking has its seats, and paid for them
      sql: |
        select b.id from bookings b join events e on e.id = b.event
        where b.total <> b.seats * e.price or b.seats <> (select count(*) from seats where event = b.event and booking = b.id)
    - name: each taken seat has its booking
      sql: select event, seat from seats s where booking is not null and not exists (select 1 from bookings where id = s.booking)

ramp:
  from: 1000
  warmup: 30s
  measure: 1m

backends:
  - name: postgresql
    url: jdbc:postgresql://localhost:5432/bench
    user: bench
    password: ${BENCH_PASSWORD}
  # - name: mariadb
  #   url: jdbc:mariadb://localhost:3306/bench
  #   user: bench
  #   password: ${BENCH_PASSWORD}
