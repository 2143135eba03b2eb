package dev.headroom.db;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.secret.Secret;
import dev.headroom.db.engine.Engines;
import dev.headroom.db.url.Account;
import dev.headroom.db.url.JdbcUrl;
import dev.headroom.db.url.ServerUrl;
import dev.headroom.text.BadValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A URL leads to the server that the engine's own client would reach, with no less protection. */
class ClientUrlsTest {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      postgres://                                  | PGHOST=h PGPORT=6 PGDATABASE=d PGSSLMODE=require | h:6/d?sslmode=require
      postgres://a,b:6/d                           | PGSSLMODE=verify-full          | a,b:6/d?sslmode=verify-full
      postgres://[::1]/d                           | PGSSLMODE=verify-full PGPORT=6 | [::1]:6/d?sslmode=verify-full
      jdbc:postgresql://h/d?prepareThreshold=0     | PGSSLMODE=verify-ca PGPORT=6   | h/d?prepareThreshold=0&sslmode=verify-ca
      jdbc:postgresql://h/d?ssl=true               | PGSSLMODE=prefer               | h/d?ssl=true&sslmode=verify-full
      jdbc:postgresql://h/d?sslMode=verify-full    |                                | h/d?sslmode=verify-full
      jdbc:postgresql://h/d?channel_binding=require |                               | h/d?channelBinding=require
      postgres://h/d?sslmode=disable               | PGSSLMODE=verify-full          | h/d?sslmode=disable
      postgres://h/d?sslmode=require&sslrootcert=ca.pem |                           | h/d?sslmode=verify-ca&sslrootcert=ca.pem
      postgres://h/d?sslmode=require               | PGSSLROOTCERT=/ca.pem          | h/d?sslmode=verify-ca&sslrootcert=/ca.pem
      postgres://h/d?sslrootcert=system            |  | h/d?sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory
      postgres://h/d                               | PGCHANNELBINDING=require       | h/d?channelBinding=require
      postgres://h/d                               | PGREQUIRESSL=1                 | h/d?sslmode=require
      postgres://h/d                               | PGHOSTADDR=10.0.0.5            | 10.0.0.5/d
      postgres:///d                                | PGHOST=a,b PGPORT=5,6          | a:5,b:6/d
      host=a,::1 port=6 dbname=d                   |                                | a:6,[::1]:6/d
      postgres://a,b/d?target_session_attrs=standby |                               | a,b/d?targetServerType=secondary
      postgres://h/d                               | PGTARGETSESSIONATTRS=read-write | h/d?targetServerType=primary
      postgresql+psycopg2://h/d?keepalives=1&pgbouncer=true |                       | h/d
      psql 'postgresql://h/d?ssl=true'             |                                | h/d?sslmode=require
      postgresql://h/d?schema=app                  |                                | h/d?currentSchema=app
      postgresql://h/d?search_path=app             |                                | h/d?currentSchema=app
      """)
  void postgresql(String text, String environment, String expected) {
    assertThat(parse(text, environment).url().reveal()).isEqualTo("jdbc:postgresql://" + expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      mysql://h:1/d?ssl-ca=ca.pem                       | jdbc:mysql://h:1/d?sslMode=verify-ca&serverSslCert=ca.pem
      jdbc:mariadb://h:1/d?serverSslCert=ca.pem         | jdbc:mariadb://h:1/d?sslMode=verify-ca&serverSslCert=ca.pem
      mariadb://h:1/d?ssl-mode=REQUIRED                 | jdbc:mariadb://h:1/d?sslMode=REQUIRED
      mysql+pymysql://h:1/d?sslmode=require&charset=x   | jdbc:mysql://h:1/d?sslMode=required
      mysql2://h:1/d?reconnect=true                     | jdbc:mysql://h:1/d
      mysql://h:1/d?sslaccept=strict                    | jdbc:mysql://h:1/d?sslMode=verify-full
      mysql://h:1/d?ssl={"rejectUnauthorized":true}     | jdbc:mysql://h:1/d?sslMode=verify-full
      mysql://h:1/d?ssl={"rejectUnauthorized":false}    | jdbc:mysql://h:1/d?sslMode=trust
      jdbc:mysql://h:1/d?sslMode=PREFERRED              | jdbc:mysql://h:1/d
      jdbc:mysql://h:1/d?requireSSL=true                | jdbc:mysql://h:1/d?sslMode=trust
      jdbc:mariadb:sequential://a,b/d?useSsl=false      | jdbc:mariadb:sequential://a,b/d?useSsl=false
      """)
  void mysql(String text, String expected) {
    assertThat(parse(text, null).url().reveal()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      postgres://a:hunter2@h/d?sslmod=require   |                     | the option sslmod, which Headroom does not know; did you mean sslmode?
      mysql://a:hunter2@h/d?compress=1          |                     | the option compress
      postgres://a:hunter2@h/d?sslmode=no-verify |                    | wrong value for sslmode
      jdbc:postgresql://h/d?ssl=require         |                     | wrong value for ssl,
      jdbc:mysql://h/d?sslMode=sure             |                     | wrong value for ssl-mode
      postgres://h/d?password=hun&ter2          |                     | write & as %26
      host=h password=hun ter2                  |                     | in 'quotes'
      postgres://h/d                            | PGSERVICE=absent    | needs the service absent
      postgres://h/d?sslmode=verify-ca          | PGSSLCRL=/crl.pem   | cannot make: sslcrl
      postgres://h/d?sslmode=verify-full        | PGHOSTADDR=10.0.0.5 | remove hostaddr
      postgres://h/d?sslmode=require&sslrootcert=system |             | choose from verify-full
      mysql://h/d?ssl-ca=ca.pem&ssl-crl=crl.pem |                     | cannot make: ssl-crl
      """)
  void whatCannotBeObeyedIsNamed(String text, String environment, String message) {
    assertThatThrownBy(() -> parse(text, environment))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("ter2");
  }

  @Test
  void aServiceComesAfterTheUrlAndBeforeTheEnvironment() throws IOException {
    Files.writeString(
        home.resolve(".pg_service.conf"),
        "[other]\nhost=no\n\n[copy]\r\n# ours\r\nhost=h\nport=6\nuser=u\npassword=p w\nsslmode=verify-full\n[last]\ndbname=no\n");

    JdbcUrl url = parse("postgres:///d", "PGSERVICE=copy PGHOST=no PGUSER=no PGPASSWORD=other");

    assertThat(url.url().reveal()).isEqualTo("jdbc:postgresql://h:6/d?sslmode=verify-full");
    assertThat(url.account(Account.NONE)).isEqualTo(Account.of("u", "p w"));
    assertThat(url.account(Account.of("v", null))).isEqualTo(Account.of("v", "other"));
    assertThat(parse("service=copy port=7", null).url().reveal()).contains("//h:7/?");
  }

  @Test
  void theUsualRootCertificateIsChecked() throws IOException {
    Path root =
        Files.createFile(Files.createDirectory(home.resolve(".postgresql")).resolve("root.crt"));

    assertThat(parse("postgres://h/d?sslmode=require", null).url().reveal())
        .endsWith("?sslmode=verify-ca&sslrootcert=" + ServerUrl.encode(root.toString()));
  }

  @Test
  void keywordsMayHaveQuotesAndBackslashes() {
    assertThat(parse("host=h user=a@b password='p \\' s'", null).written())
        .isEqualTo(Account.of("a@b", "p ' s"));
    assertThat(parse("host=h password=a\\ b", null).written().password())
        .isEqualTo(Secret.of("a b"));
  }

  @Test
  void anOptionFileGivesTheServerTheAccountAndTheChecks() throws IOException {
    Path more = Files.createDirectory(home.resolve("more"));
    Files.writeString(
        more.resolve("tls.cnf"), "[client]\nssl_ca = /ca.pem\nssl-verify-server-cert\n");
    Files.writeString(
        home.resolve(".my.cnf"),
        "[mysqld]\r\nport=1\r\n[client]\r\nhost = h # ours\r\nport=6\r\nuser=u\r\npassword=my secret\r\n[mysqldump]\r\nuser=no\r\n!includedir "
            + more);

    JdbcUrl url = parse("mysql://other/d", "MYSQL_PWD=pw");

    assertThat(url.url().reveal())
        .isEqualTo("jdbc:mysql://other:6/d?sslMode=verify-full&serverSslCert=/ca.pem");
    assertThat(url.account(Account.NONE)).isEqualTo(Account.of("u", "my secret"));
    assertThat(url.account(Account.of("v", null))).isEqualTo(Account.of("v", "pw"));
    assertThat(parse("mysql:///d", null).url().reveal()).startsWith("jdbc:mysql://h:6/d");
    assertThat(parse("jdbc:mariadb://h/d?sslMode=trust", null).url().reveal())
        .isEqualTo("jdbc:mariadb://h/d?sslMode=trust");
  }

  @Test
  void theClientsFilesAreReadAsPeopleSaveThem() throws IOException {
    Files.writeString(home.resolve(".pg_service.conf"), "\uFEFF[copy] # ours\nhost=h\nport=6\n");
    Files.writeString(
        home.resolve(".my.cnf"), "\uFEFF[Client]\nHOST=h\nSSL-CA=/ca.pem\nPassword=a\\sb\\x\n");

    assertThat(parse("service=copy", null).url().reveal()).contains("//h:6/");
    JdbcUrl url = parse("mysql:///d", null);
    assertThat(url.url().reveal()).contains("//h:3306/d", "serverSslCert=/ca.pem");
    assertThat(url.account(Account.NONE).password()).isEqualTo(Secret.of("a b\\x"));
  }

  @Test
  void aShortenedOptionStillAsksForItsCheck() throws IOException {
    Files.writeString(home.resolve(".my.cnf"), "[client]\nssl-verify\npass=secret\n");

    JdbcUrl url = parse("mysql://h/d", null);
    assertThat(url.url().reveal()).contains("sslMode=verify-full");
    assertThat(url.account(Account.NONE).password()).isEqualTo(Secret.of("secret"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"# ours\nssl-ca=/ca.pem", "[client]\nssl-ca: /ca.pem", "[mysqld]\n[client"})
  void aLineThatStopsTheClientIsNotSkipped(String text) throws IOException {
    Files.writeString(home.resolve(".my.cnf"), text);

    assertThatThrownBy(() -> parse("mysql://h/d", null)).hasMessageContaining(".my.cnf:2 is not");
  }

  private JdbcUrl parse(String text, String variables) {
    Map<String, String> environment =
        Stream.of((variables == null ? "" : variables).split(" ", -1))
            .filter(each -> !each.isEmpty())
            .collect(toMap(each -> each.split("=", 2)[0], each -> each.split("=", 2)[1]));
    environment.put("HOME", home.toString());
    JdbcUrl url = Engines.parseUrl(text, home, environment);
    assertThat(Engines.parseUrl(url.url().reveal(), home, environment).url().reveal())
        .as("read a second time, as from the saved workload")
        .isEqualTo(url.url().reveal());
    return url;
  }
}
