package dev.headroom.report;

import static dev.headroom.report.document.Block.aside;

import dev.headroom.report.document.Block;
import dev.headroom.report.document.Html;
import dev.headroom.report.document.TextFormat;
import dev.headroom.report.section.ProbeSection;
import dev.headroom.result.SavedProbe;
import dev.headroom.text.Figures;
import java.util.List;

/** Probes that belong to no run, side by side. */
public record ProbeReport(List<SavedProbe> probes) implements Document {
  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(storage().blocks(), storage().headlines());
  }

  @Override
  public String markdown() {
    return TextFormat.MARKDOWN.render(first(), rest());
  }

  @Override
  public String html() {
    return Html.render(title(), first(), rest());
  }

  private ProbeSection storage() {
    return ProbeSection.of(List.of(), probes);
  }

  private String title() {
    return probes.stream().map(SavedProbe::name).collect(Figures.listing());
  }

  private Block first() {
    return Block.group(new Block.Heading(1, title()), storage().headlines(), storage().overview());
  }

  private Block rest() {
    return Block.group(
        Block.section("Every measurement", storage().figures()),
        Block.group(probes.stream().map(ProbeReport::origin)));
  }

  private static Block origin(SavedProbe probe) {
    return aside(
        "%s was started %s with Headroom %s."
            .formatted(probe.name(), probe.started(), probe.headroom()));
  }
}
