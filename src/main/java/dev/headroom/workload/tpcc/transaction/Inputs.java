package dev.headroom.workload.tpcc.transaction;

import dev.headroom.config.model.TpccPlan;
import dev.headroom.random.Rng;
import dev.headroom.workload.tpcc.data.NuRand;
import dev.headroom.workload.tpcc.data.Scale;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Draws what a user types in (2.4.1 to 2.8.1). Immutable. */
public final class Inputs {
  public static final int UNKNOWN_ITEM = Scale.ITEMS + 1;
  static final int MISTYPED_PERCENT = 1;
  static final int REMOTE_LINE_PERCENT = 1;
  static final int REMOTE_PAYMENT_PERCENT = 15;

  private static final Comparator<NewOrder.Line> LOCK_ORDER =
      Comparator.comparingInt(NewOrder.Line::supplier).thenComparingInt(NewOrder.Line::item);

  /**
   * Where a user sits for the whole run.
   *
   * @param district the one whose stock level it watches
   * @param warehouses how many are in use, and so can be remote
   */
  public record Terminal(int warehouse, int district, int warehouses) {}

  private final TpccPlan plan;
  private final NuRand customers;
  private final NuRand items;
  private final NuRand names;

  public Inputs(TpccPlan plan, long seed) {
    this.plan = plan;
    customers = NuRand.customers(seed);
    items = NuRand.items(seed);
    names = NuRand.namesForRun(seed, NuRand.namesForLoad(seed).c());
  }

  Terminal anyTerminal(Rng random) {
    return new Terminal(
        random.between(1, plan.warehouses()),
        random.between(1, Scale.DISTRICTS),
        plan.warehouses());
  }

  public Terminal terminal(int user, int users) {
    int share = TpccPlan.USERS_PER_WAREHOUSE;
    return switch (plan.placement()) {
      case SPREAD ->
          new Terminal(
              user % plan.warehouses() + 1,
              user / plan.warehouses() % Scale.DISTRICTS + 1,
              plan.warehouses());
      case FILL ->
          new Terminal(user / share + 1, user % share + 1, Math.max(user, users - 1) / share + 1);
    };
  }

  public NewOrder newOrder(Terminal terminal, Rng random) {
    int district = district(random);
    int customer = customers.next(random);
    int count = random.between(Scale.MIN_LINES, Scale.MAX_LINES);
    boolean mistyped = random.percent(MISTYPED_PERCENT);
    List<NewOrder.Line> lines = new ArrayList<>(count);
    while (lines.size() < count - (mistyped ? 1 : 0)) {
      lines.add(line(terminal, items.next(random), random));
    }
    lines.sort(LOCK_ORDER);
    if (mistyped) {
      lines.add(line(terminal, UNKNOWN_ITEM, random));
    }
    return new NewOrder(terminal.warehouse(), district, customer, lines);
  }

  public Payment payment(Terminal terminal, Rng random) {
    int district = district(random);
    CustomerChoice customer =
        terminal.warehouses() > 1 && random.percent(REMOTE_PAYMENT_PERCENT)
            ? customer(remote(terminal, random), district(random), random)
            : customer(terminal.warehouse(), district, random);
    return new Payment(
        terminal.warehouse(),
        district,
        customer,
        BigDecimal.valueOf(random.between(1_00, 5_000_00), 2));
  }

  public CustomerChoice orderStatus(Terminal terminal, Rng random) {
    return customer(terminal.warehouse(), district(random), random);
  }

  public int carrier(Rng random) {
    return random.between(1, 10);
  }

  public int stockThreshold(Rng random) {
    return random.between(10, 20);
  }

  private NewOrder.Line line(Terminal terminal, int item, Rng random) {
    int supplier =
        terminal.warehouses() > 1 && random.percent(REMOTE_LINE_PERCENT)
            ? remote(terminal, random)
            : terminal.warehouse();
    return new NewOrder.Line(supplier, item, random.between(1, 10));
  }

  private CustomerChoice customer(int warehouse, int district, Rng random) {
    return random.percent(60)
        ? new CustomerChoice(warehouse, district, 0, NuRand.lastName(names.next(random)))
        : new CustomerChoice(warehouse, district, customers.next(random), "");
  }

  private static int district(Rng random) {
    return random.between(1, Scale.DISTRICTS);
  }

  private static int remote(Terminal terminal, Rng random) {
    int other = random.between(1, terminal.warehouses() - 1);
    return other < terminal.warehouse() ? other : other + 1;
  }
}
