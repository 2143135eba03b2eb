package dev.headroom.workload.tpcc.transaction;

import dev.headroom.db.connection.DbConnection;
import dev.headroom.db.error.OwnSqlException;
import dev.headroom.random.Rng;
import dev.headroom.stats.Outcome;
import dev.headroom.stats.Share;
import dev.headroom.stats.StatementId;
import dev.headroom.stats.StatementLog;
import dev.headroom.workload.Script;
import dev.headroom.workload.Submission;
import java.sql.SQLException;
import java.util.List;

/** Binds freshly drawn inputs to the client that will send them. */
public record TpccScript(Inputs inputs, TpccClient client, boolean autoCommit, int statementCount)
    implements Script {
  private static final StatementId WHOLE_DELIVERY = new StatementId(1, "delivery");

  private record Reaching(Transaction transaction, Share remote) implements Transaction {
    @Override
    public Outcome run(DbConnection connection) throws SQLException {
      return transaction.run(connection);
    }
  }

  @Override
  public Transaction draw(Submission submission) {
    Rng random = submission.random();
    Inputs.Terminal terminal =
        submission.arrival()
            ? inputs.anyTerminal(random)
            : inputs.terminal(submission.user(), submission.users());
    return switch (TpccType.ALL.get(submission.type())) {
      case NEW_ORDER -> {
        NewOrder order = inputs.newOrder(terminal, random);
        yield reaching(newOrder(order), terminal, order.remoteLines(), order.lines().size());
      }
      case PAYMENT -> {
        Payment payment = inputs.payment(terminal, random);
        int remote = payment.customer().warehouse() == payment.warehouse() ? 0 : 1;
        yield reaching(to -> committed(client.payment(to, payment)), terminal, remote, 1);
      }
      case ORDER_STATUS -> {
        CustomerChoice customer = inputs.orderStatus(terminal, random);
        yield to -> {
          if (client.orderStatus(to, customer).isEmpty()) {
            throw new OwnSqlException("a customer has no order, so the data is damaged");
          }
          return Outcome.COMMITTED;
        };
      }
      case DELIVERY -> delivery(terminal.warehouse(), inputs.carrier(random));
      case STOCK_LEVEL -> {
        int threshold = inputs.stockThreshold(random);
        yield to ->
            committed(client.stockLevel(to, terminal.warehouse(), terminal.district(), threshold));
      }
    };
  }

  private Transaction newOrder(NewOrder order) {
    boolean mistyped = order.lines().get(order.lines().size() - 1).item() == Inputs.UNKNOWN_ITEM;
    return connection -> {
      boolean rolledBack = client.newOrder(connection, order).total() == null;
      // Only the rollback that was meant is a success (2.3.6).
      if (rolledBack && !mistyped) {
        throw new OwnSqlException("an item is missing, so the data is damaged");
      }
      return rolledBack ? Outcome.ROLLED_BACK : Outcome.COMMITTED;
    };
  }

  /** The only type that may find nothing to do (2.7.4.2). Its rows are the orders delivered. */
  private Transaction delivery(int warehouse, int carrier) {
    return new Transaction() {
      private int delivered;
      private long nanos;

      @Override
      public Outcome run(DbConnection connection) throws SQLException {
        long start = System.nanoTime();
        delivered = client.delivery(connection, warehouse, carrier);
        nanos = System.nanoTime() - start;
        return Outcome.COMMITTED;
      }

      @Override
      public StatementLog statements() {
        return nanos == 0
            ? StatementLog.NONE
            : new StatementLog(
                List.of(new StatementLog.Call(WHOLE_DELIVERY, nanos, delivered)), delivered == 0);
      }
    };
  }

  /** With one warehouse in use, nothing has the chance to be remote. */
  private static Transaction reaching(
      Transaction transaction, Inputs.Terminal terminal, int remote, int parts) {
    return terminal.warehouses() == 1
        ? transaction
        : new Reaching(transaction, new Share(remote, parts));
  }

  /** A client that gives a screen has committed. */
  private static Outcome committed(Object unusedScreen) {
    return Outcome.COMMITTED;
  }
}
