package dev.headroom.config.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.headroom.text.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A number of users or a rate, never both. It prints as "1,000 users" or "250 TPS". */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Load(@Nullable Integer users, @Nullable Double rate) {
  public Load {
    if ((users == null) == (rate == null)) {
      throw new IllegalArgumentException("a load must be either users or a rate");
    }
  }

  /** Such as "100 and 200 users". There must be one or more, of one unit. */
  public static String all(List<Load> loads) {
    return loads.stream().map(load -> Figures.load(load.value())).collect(Figures.listing())
        + " "
        + loads.get(0).unit().symbol();
  }

  public LoadUnit unit() {
    return users != null ? LoadUnit.USERS : LoadUnit.RATE;
  }

  public double value() {
    return users != null ? users : requireNonNull(rate);
  }

  @Override
  public String toString() {
    return all(List.of(this));
  }
}
