package dev.headroom.db;

import static com.google.common.base.Preconditions.checkState;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.db.catalog.Catalog;
import dev.headroom.db.connection.DbConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.JdbcDatabaseContainer;
import org.testcontainers.mariadb.MariaDBContainer;
import org.testcontainers.mssqlserver.MSSQLServerContainer;
import org.testcontainers.mysql.MySQLContainer;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * The real databases that tests run on: from a URL in the environment, or else from Testcontainers.
 * With neither, a test is skipped with the reason. docs/development.md lists the variables.
 */
public enum TestServer {
  H2(""),
  POSTGRESQL("postgres:18"),
  SQLSERVER("mcr.microsoft.com/mssql/server:2022-latest"),
  MARIADB("mariadb:11.8"),
  MYSQL("mysql:8.4");

  public record Address(String url, String user, String password) {}

  private static final Map<TestServer, Address> STARTED = new ConcurrentHashMap<>();
  private static final String PASSWORD = "bench-Pw1";

  private final String officialImage;

  TestServer(String officialImage) {
    this.officialImage = officialImage;
  }

  public Address address() {
    if (this == H2) {
      return new Address("jdbc:h2:mem:test", "bench", PASSWORD);
    }
    checkState(
        !Boolean.getBoolean("withoutServers"), "a test that needs a server belongs in a class *IT");
    String chosen = System.getenv("HEADROOM_TEST_SERVERS");
    assumeTrue(
        chosen == null || List.of(chosen.toUpperCase(Locale.ROOT).split(",", -1)).contains(name()),
        name() + " is not in HEADROOM_TEST_SERVERS");
    if (variable("URL", null) != null) {
      String fork = System.getProperty("fork", "1");
      checkState(
          fork.equals("1") || variable("URL", null).contains("{fork}"),
          "two JVMs cannot share a server: put {fork} in its URL, or use -Dit.forkCount=1");
      return new Address(
          variable("URL", null).replace("{fork}", fork),
          variable("USER", "bench"),
          variable("PASSWORD", PASSWORD));
    }
    if (!DockerClientFactory.instance().isDockerAvailable()) {
      String reason =
          "there is no container engine, and HEADROOM_TEST_" + name() + "_URL is not set";
      // A server that was asked for by name must not be skipped.
      assumeTrue(chosen != null, reason);
      throw new IllegalStateException(reason);
    }
    return STARTED.computeIfAbsent(this, TestServer::start);
  }

  /** A workload of one warehouse with this server as its backend {@code db}. */
  public String workload() {
    Address address = address();
    return "tpcc: {warehouses: 1}\nbackends: [{name: db, url: '%s', user: '%s', password: '%s', connections: 4}]\n"
        .formatted(address.url(), address.user(), address.password());
  }

  public Plan plan(String... overrides) {
    return Plans.read(workload(), Map.of(), overrides);
  }

  public DbConnection connect() {
    return new Database(plan().backends().get(0)).connect();
  }

  public boolean hasTable(DbConnection connection, String name) throws SQLException {
    return new Catalog(new Database(plan().backends().get(0)), connection).hasTable(name);
  }

  private String variable(String suffix, String fallback) {
    return System.getenv().getOrDefault("HEADROOM_TEST_" + name() + "_" + suffix, fallback);
  }

  /** Testcontainers removes the container when the tests end. */
  private Address start() {
    DockerImageName image =
        DockerImageName.parse(variable("IMAGE", officialImage))
            .asCompatibleSubstituteFor(DockerImageName.parse(officialImage).getUnversionedPart());
    JdbcDatabaseContainer<?> container =
        switch (this) {
          case POSTGRESQL -> new PostgreSQLContainer(image);
          case SQLSERVER ->
              new MSSQLServerContainer(image)
                  .acceptLicense()
                  .withEnv("MSSQL_COLLATION", "Latin1_General_CS_AS");
          case MARIADB -> new MariaDBContainer(image);
          // Its readiness check would look for MySQL's own driver.
          case MYSQL ->
              new MySQLContainer(image) {
                @Override
                public String getDriverClassName() {
                  return org.mariadb.jdbc.Driver.class.getName();
                }
              }.withUrlParam("permitMysqlScheme", "true")
                  .withUrlParam("allowPublicKeyRetrieval", "true");
          case H2 -> throw new IllegalStateException("H2 needs no container");
        };
    container.withPassword(PASSWORD).start();
    return new Address(
        this == SQLSERVER ? awkwardDatabase(container) : container.getJdbcUrl(),
        container.getUsername(),
        PASSWORD);
  }

  /** A database of its own, in another language, with read-committed snapshot as asked. */
  private String awkwardDatabase(JdbcDatabaseContainer<?> container) {
    // The server takes logins while it is still changing its collation, and DDL then can stop it.
    for (int tries = 0;
        tries < 240
            && !container.getLogs().contains("The default collation was successfully changed");
        tries++) {
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
    }
    try (Connection connection = container.createConnection("");
        Statement statement = connection.createStatement()) {
      statement.execute("create database bench");
      statement.execute(
          "alter database bench set read_committed_snapshot " + variable("RCSI", "off"));
      statement.execute("alter login sa with default_language = Deutsch");
      return container.getJdbcUrl() + ";databaseName=bench";
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
