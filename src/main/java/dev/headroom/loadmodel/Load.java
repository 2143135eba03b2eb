package dev.headroom.loadmodel;

import dev.headroom.text.Figures;
import java.util.List;

/** An amount of one kind of load. It prints as "1,000 users" or "250 TPS". */
public record Load(LoadModel model, double value) {
  /** Such as "100 and 200 users". There must be one or more, of one kind. */
  public static String all(List<Load> loads) {
    return loads.stream().map(load -> Figures.load(load.value)).collect(Figures.listing())
        + " "
        + loads.get(0).model.symbol();
  }

  @Override
  public String toString() {
    return all(List.of(this));
  }
}
