package dev.headroom.report;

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
    Block origins = Block.group(probes.stream().map(ProbeReport::origin).map(Block::aside));
    return Block.group(Block.section("Every measurement", storage().figures()), origins);
  }

  private static String origin(SavedProbe of) {
    return "%s was started %s with Headroom %s.".formatted(of.name(), of.started(), of.headroom());
  }
}
