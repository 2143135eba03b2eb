package dev.headroom.log.collector;

import dev.headroom.log.Line;
import dev.headroom.log.LogText;
import java.io.IOException;
import java.util.function.Consumer;

/** How a file stores its fragments: as plain lines, or as the records of an export. */
interface Container {
  Container PLAIN =
      (text, fragments) -> {
        long tooLong = 0;
        long number = 1;
        for (String line = text.until("\n"); line != null; line = text.until("\n")) {
          fragments.accept(
              new Fragment(
                  new Line(line, number++),
                  text.tooLong() > tooLong ? Fragment.Kind.TOO_LONG : Fragment.Kind.COMPLETE));
          tooLong = text.tooLong();
        }
        if (text.tooLong() > tooLong) {
          fragments.accept(new Fragment(new Line("", number), Fragment.Kind.TOO_LONG));
        } else if (!text.cutOff().isEmpty()) {
          fragments.accept(
              new Fragment(new Line(text.cutOff(), number), Fragment.Kind.UNTERMINATED));
        }
      };

  void read(LogText text, Consumer<Fragment> fragments) throws IOException;
}
