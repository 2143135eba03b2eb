package dev.headroom.sql.effect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.db.TestEngine;
import dev.headroom.sql.ScriptSplitter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptEffectsTest {
  private static ScriptEffects of(TestEngine engine, String script) {
    ScriptEffects outline = new ScriptEffects(engine.syntax());
    ScriptSplitter.split(script.replace("~~", "\n"), engine.syntax())
        .forEach(statement -> outline.add(statement, "here"));
    return outline;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      POSTGRESQL | CREATE UNLOGGED TABLE IF NOT EXISTS shop."Order Lines" (event int) | table shop."Order Lines"
      POSTGRESQL | create materialized view totals as select 1 | materialized view totals
      POSTGRESQL | create temp table scratch (a int); drop table scratch |
      POSTGRESQL | create function f() returns void as $$ create table inside (a int) $$ language sql | function f
      POSTGRESQL | do $x$ begin select 1 into n; execute 'create or replace view v as select 1'; end $x$ | view v
      POSTGRESQL | drop function if exists f(int, text), s.g cascade | function f; function s.g
      POSTGRESQL | create unique index concurrently i on only s.t (a); create index on t (a) | index i on s.t
      POSTGRESQL | create rule r as on insert to t do (select 1; select 2) | rule r on t
      POSTGRESQL | create constraint trigger g after update of a on t for each row execute function f() | trigger g on t
      POSTGRESQL | select 1 as a into copied from t | table copied
      POSTGRESQL | create table s.a (); alter table s.a rename to b; alter table theirs rename to c | table s.a; table s.b
      POSTGRESQL | grant create on schema public to x; alter table t drop column c, drop constraint k; drop index i |
      MYSQL      | /*!50001 CREATE ALGORITHM=UNDEFINED */~~/*!50013 DEFINER=`root`@`%` SQL SECURITY DEFINER */~~/*!50001 VIEW `menu` AS select '*/' */ | view `menu`
      MYSQL      | /*M!999999\\- enable the sandbox mode */~~/*M!100301 create or replace sequence s */ | sequence s
      MYSQL      | create definer = current_user() event e on schedule every 1 day do delete from t | event e
      MYSQL      | create table a (i int); rename table a to b, theirs to c | table a; table b
      MYSQL      | grant create view, drop on *.* to u; show create table t; select 1 into @v |
      POSTGRESQL | create table p (); alter table p attach partition t default; alter sequence s owned by p.id | table p; table t; sequence s
      POSTGRESQL | create schema orders; alter table orders set schema orders | schema orders
      POSTGRESQL | create function f(begin date) returns int return 1; select pg_catalog.lo_create('16400') | function f; large object '16400'
      POSTGRESQL | alter table t rename to a; alter table a rename to b; drop table b | table b; table t; table a
      POSTGRESQL | alter table t set schema s; drop schema s cascade | schema s; table t
      POSTGRESQL | alter schema app rename to old; drop table old.t | table old.t; schema app
      POSTGRESQL | create table p (); alter table t inherit p | table p; table t
      POSTGRESQL | alter table t rename c to d; drop table d | table d
      POSTGRESQL | create function f() returns void as $$ drop table t $$ language sql; select f() | function f; table t
      MYSQL      | alter table t add c int, rename a; create or replace table a (i int) | table a; table t
      MYSQL      | create procedure p() begin rename table t to a; end; call p(); drop table a | procedure p; table a; table t
      SQL_SERVER | exec sp_rename 'dbo.t', 'a'~~drop table a | table a; table dbo.t
      SQL_SERVER | alter schema s transfer object::t~~drop table s.t | table s.t; table t
      MYSQL      | drop tables a, b | table a; table b
      SQL_SERVER | set nocount on~~drop table t | table t
      MYSQL      | create or replace user 'app'@'%' | user 'app'
      SQL_SERVER | if object_id('t') is not null drop table [t]~~exec('create or alter proc p as select 1') | table [t]; proc p
      """)
  void knowsTheNamesThatAScriptTakes(TestEngine engine, String script, String names) {
    List<SchemaObject> claimed =
        of(engine, script).claims().stream().map(ScriptEffects.Claim::object).toList();

    assertThat(claimed)
        .map(SchemaObject::toString)
        .containsExactly(names == null ? new String[0] : names.split("; "));
    assertThat(claimed)
        .allSatisfy(
            object ->
                assertThat(SchemaObject.parse(object.toString(), engine.syntax()))
                    .isEqualTo(object));
  }

  @Test
  void anIndexIsSharedOnlyIfItIsNotDroppedFirst() {
    assertThat(
            of(
                    TestEngine.POSTGRESQL,
                    "create index if not exists a on t (x); drop index b; create index if not exists b on t (x)")
                .claims())
        .extracting(ScriptEffects.Claim::mayExist)
        .containsExactly(true, false);
  }

  @Test
  void whatIsMovedToOneOfItsNamesIsNotItsOwn() {
    assertThat(
            of(TestEngine.POSTGRESQL, "drop table if exists t; alter table theirs rename to t")
                .claims())
        .extracting(ScriptEffects.Claim::made)
        .containsExactly(false);
  }
}
