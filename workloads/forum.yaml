# yaml-language-server: $schema=headroom.schema.json
# A web forum: mostly reading, with a few busy threads and a long tail. Its SQL suits PostgreSQL and MariaDB alike.
# Check it first with: headroom plan forum.yaml
name: forum

custom:
  # 10,000 members, 20 boards, 10,000 threads and 100,000 posts: about 50 MB. That fits in memory, so
  # to test storage, join more digits and widen the ranges below to match. This could also be a file: `setup: forum.sql`.
  setup: |
    create table members (id int primary key, name varchar(40) not null, post_count int not null);
    create table threads (
      id int primary key, board int not null, title varchar(100) not null, replies int not null, last_post int not null);
    create table posts (
      id int primary key, thread int not null, author int not null, written timestamp not null, body varchar(2000) not null);

    create table digits (d int not null);
    insert into digits values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
    create table numbers (n int not null);
    insert into numbers select 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d from digits a, digits b, digits c, digits e;

    insert into members select n, concat('member ', n), 10 from numbers;
    insert into threads select n, 1 + mod(n, 20), concat('Thread ', n), 9, 10 * n from numbers;
    insert into posts
      select 10 * n - d, n, 1 + mod(7 * n + 1000 * d, 10000), current_timestamp, repeat('lorem ipsum ', 10 + 5 * d)
      from numbers, digits order by 1;
    drop table numbers, digits;

    create index threads_by_activity on threads (board, last_post);
    create index posts_by_thread on posts (thread, id);
    create index posts_by_author on posts (author, id);
    -- Only MariaDB reads a comment that starts with an exclamation mark.
    analyze /*! table */ members, threads, posts;

  pacing: 1                   # multiplies keying and think times; with 0, users never pause

  transactions:
    - name: read-thread
      weight: 60
      think: 10s              # the mean of an exponential wait after the reply
      params:
        thread: zipf(1, 10000, 0.8)     # low numbers come most often
      sql:
        - select title, replies from threads where id = :thread
        - |
          select p.id, p.written, p.body, m.name, m.post_count
          from posts p join members m on m.id = p.author
          where p.thread = :thread order by p.id desc limit 20

    - name: list-board
      weight: 25
      think: 5s
      params:
        board: zipf(1, 20)
      sql: select id, title, replies from threads where board = :board order by last_post desc limit 25

    - name: view-author
      weight: 10
      think: 5s
      params:
        post: uniform(1, 100000)
      sql:                    # :author is a column of the first statement's first row
        - select author from posts where id = :post
        - select name, post_count from members where id = :author
        - select id, thread, written from posts where author = :author order by id desc limit 10

    - name: reply
      weight: 5
      keying: 20s             # a constant wait before it is sent
      think: 5s
      params:
        post: sequence(100001)          # never repeats, over all agents and runs
        thread: zipf(1, 10000, 0.8)
        author: uniform(1, 10000)
        body: text(50, 1000)
        now: timestamp
      sql:
        - insert into posts (id, thread, author, written, body) values (:post, :thread, :author, :now, :body)
        - update members set post_count = post_count + 1 where id = :author
        - update threads set replies = replies + 1, last_post = :post where id = :thread

  ledger:                     # compared with the acknowledged commits after the run
    transaction: reply
    count: select count(*) from posts

  checks:                     # for `check`; each must find no row
    - name: each thread counts its replies
      sql: select id, replies from threads t where replies + 1 <> (select count(*) from posts where thread = t.id)
    - name: each member counts their posts
      sql: select id, post_count from members m where post_count <> (select count(*) from posts where author = m.id)

ramp:
  from: 1000                  # the search chooses the steps from here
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
