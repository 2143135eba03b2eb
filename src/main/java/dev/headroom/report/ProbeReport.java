package dev.headroom.report;

import static java.util.stream.Collectors.joining;

import dev.headroom.result.SavedProbe;
import java.util.ArrayList;
import java.util.List;

/** Probes that belong to no run, side by side. */
public record ProbeReport(List<SavedProbe> probes) implements Document {
  @Override
  public String terminal() {
    return TextFormat.PLAIN.render(storage().blocks());
  }

  @Override
  public String markdown() {
    return TextFormat.MARKDOWN.render(page());
  }

  @Override
  public String html() {
    return Html.render(title(), page());
  }

  private RawStorage storage() {
    return RawStorage.of(List.of(), probes);
  }

  private String title() {
    return probes.stream().map(SavedProbe::name).collect(joining(" and "));
  }

  private List<Block> page() {
    List<Block> blocks = new ArrayList<>(List.of(new Block.Heading(1, title())));
    blocks.addAll(storage().blocks());
    probes.forEach(
        each ->
            blocks.add(
                new Block.Paragraph(
                    each.name()
                        + " was started "
                        + each.started()
                        + " with Headroom "
                        + each.headroom()
                        + ".",
                    Block.Weight.ASIDE)));
    return blocks;
  }
}
