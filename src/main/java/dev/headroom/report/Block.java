package dev.headroom.report;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A piece of a document, so that the terminal, summary.md and report.html say the same. */
public sealed interface Block
    permits Block.Heading, Block.Paragraph, Block.Bullets, Block.Table, Block.Charts, Block.Folded {
  record Heading(int level, String text) implements Block {}

  record Paragraph(String text, Weight weight) implements Block {
    Paragraph(String text) {
      this(text, Weight.PLAIN);
    }
  }

  record Bullets(List<String> items, Weight weight) implements Block {
    Bullets(List<String> items) {
      this(items, Weight.PLAIN);
    }
  }

  /** {@code numeric} has one flag a column. */
  record Table(List<String> header, List<Boolean> numeric, List<Row> rows) implements Block {
    /** A title that starts with {@code >} is that of a column of numbers. */
    static Table of(List<String> titles, List<Row> rows) {
      return new Table(
          titles.stream().map(title -> title.replaceFirst("^>", "")).toList(),
          titles.stream().map(title -> title.startsWith(">")).toList(),
          rows);
    }

    /** For titles that users have chosen. */
    static Table ofText(List<String> titles, List<Row> rows) {
      return new Table(titles, Collections.nCopies(titles.size(), false), rows);
    }
  }

  record Row(List<String> cells, Weight weight) {
    static Row of(String first, Stream<String> rest) {
      return new Row(Stream.concat(Stream.of(first), rest).toList(), Weight.PLAIN);
    }

    Row weighing(Weight newWeight) {
      return new Row(cells, newWeight);
    }
  }

  /** Side by side where there is room. Text has no use for them. */
  record Charts(List<Chart> charts) implements Block {}

  /** Detail that a reader opens when they want it. */
  record Folded(String title, List<Block> blocks) implements Block {}

  /** How a piece stands out. Its text says the same, so that nothing hangs on colour. */
  enum Weight {
    PLAIN,
    ANSWER,
    ASIDE,
    WARNING,
    VOID
  }
}
