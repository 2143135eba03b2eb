package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.headroom.config.PlanReader;
import dev.headroom.db.JdbcUrl;
import dev.headroom.db.TestServer;
import dev.headroom.experiment.UrlWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      postgres:// | jdbc:postgresql://envhost:6000/envdb?sslmode=require | envuser |
      postgresql://a:p%40ss@db.example:5/x?sslmode=verify-full&pgbouncer=true | jdbc:postgresql://db.example:5/x?sslmode=verify-full | a | p@ss
      host=db.example port=5 dbname=x user=a@b password='p \\' s' | jdbc:postgresql://db.example:5/x?sslmode=require | a@b | p ' s
      jdbc:postgresql://db.example/x?user=a | jdbc:postgresql://db.example/x?user=a | |
      mysql:///x | jdbc:mysql://filehost:3306/x | fileuser | file#pw
      mariadb://other@db.example/x?ssl-mode=REQUIRED | jdbc:mariadb://db.example/x?sslMode=REQUIRED | other | envpw
      """)
  void aUrlIsCompletedAsTheEnginesOwnClientWould(
      String text, String url, String user, String password) throws IOException {
    Files.writeString(
        directory.resolve(".my.cnf"),
        "[mysqld]\r\nport=1\r\n[client]\r\nhost = filehost # ours\r\nuser=fileuser\r\npassword=\"file#pw\"\r\n[mysqldump]\r\nuser=no\r\n");
    Map<String, String> environment =
        Map.of(
            "PGHOST",
            "envhost",
            "PGPORT",
            "6000",
            "PGDATABASE",
            "envdb",
            "PGUSER",
            "envuser",
            "PGSSLMODE",
            "require",
            "MYSQL_PWD",
            "envpw",
            "HOME",
            directory.toString());
    assertThat(UrlWorkload.isUrl(text)).isTrue();
    assertThat(UrlWorkload.of(text, environment, false).url())
        .isEqualTo(new JdbcUrl(url, user, password));
  }

  @Test
  void aQuickRunIsRoughAndSavesAWorkloadWithNoPassword() throws IOException {
    TestServer.Address address = TestServer.POSTGRESQL.address();
    String url =
        address
            .url()
            .replaceFirst(
                "jdbc:postgresql://([^?]*).*",
                "postgres://" + address.user() + ":" + address.password() + "@$1");
    try {
      Cli run =
          Cli.run(
                  "run",
                  url,
                  "--quick",
                  "--out",
                  directory,
                  "--set",
                  "tpcc.warehouses=1",
                  "--set",
                  "ramp.to=50")
              .expect(0);
      assertThat(run.out())
          .contains(
              "Rough figure: db serves at least 50 TPS",
              "did not test",
              "' --reload",
              "drop 'postgres://");
      assertThat(run.err()).contains("Chose 2 warehouses, because", "Chose 8 connections");
      assertThat(run.out() + run.err()).doesNotContain(address.password());
      assertThat(directory)
          .isDirectoryNotContaining(file -> contentOf(file.toFile()).contains(address.password()));
      assertThat(
              PlanReader.read(
                      directory.resolve("workload.yaml"), List.of(), Map.of("BENCH_PASSWORD", "x"))
                  .backends()
                  .get(0)
                  .user())
          .isEqualTo(address.user());
      assertThat(Cli.run("plan", url).expect(0).err())
          .contains("Chose 1 warehouse, because that is loaded already");
    } finally {
      Cli.run("drop", url).expect(0);
    }
    assertThat(Cli.run("plan", url).expect(0).err()).contains("times the server's cache");
  }

  @Test
  void aBadUrlIsRefusedWithoutItsPassword() {
    assertThat(Cli.run("run", "oracle://a:hunter2@db/x").expect(2).err())
        .contains("must start with")
        .doesNotContain("hunter2");
    assertThat(Cli.run("run", "postgres://a:hun/ter2@db/x").expect(2).err()).doesNotContain("ter2");
    assertThat(Cli.run("run", "w.yaml", "--quick").expect(2).err()).contains("is for a URL");
  }
}
