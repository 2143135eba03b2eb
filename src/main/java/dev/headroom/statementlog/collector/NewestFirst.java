package dev.headroom.statementlog.collector;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.statementlog.Line;
import dev.headroom.statementlog.LogText;
import dev.headroom.statementlog.Timestamps;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.commons.lang3.mutable.MutableInt;

/**
 * Reads an export backwards. All but its last block wait in a temporary file, which only this
 * account can read and which is deleted when it is closed.
 */
record NewestFirst(Container export) implements Container {
  private static final int BLOCK_CHARACTERS = 1 << 21;

  /** The export's own times decide. If they do not differ, those in the lines' text do. */
  static boolean describes(List<Line> head) {
    Timestamps times = new Timestamps();
    int direction = direction(head, Line::millis);
    if (direction == 0) {
      direction = direction(head, line -> times.find(StringUtils.left(line.text(), 60)));
    }
    return direction < 0;
  }

  /** Steps in time. A step forward counts twice, as a server's times are not quite in order. */
  private static int direction(List<Line> head, ToLongFunction<Line> time) {
    long[] known =
        head.stream().mapToLong(time).filter(millis -> millis != Timestamps.UNKNOWN).toArray();

    return IntStream.range(1, known.length)
        .map(at -> known[at] > known[at - 1] ? 2 : Long.signum(known[at] - known[at - 1]))
        .sum();
  }

  @Override
  public void read(LogText text, Consumer<Line> lines) throws IOException {
    Path path = Files.createTempFile("headroom-import", null);
    try (SeekableByteChannel file = Files.newByteChannel(path, READ, WRITE, DELETE_ON_CLOSE)) {
      ObjectMapper json = new ObjectMapper().disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
      Deque<Long> blockStarts = new ArrayDeque<>();
      Deque<Line> block = new ArrayDeque<>();
      MutableInt characters = new MutableInt();
      FailableConsumer<Line, IOException> spool =
          line -> {
            block.push(line);
            if (characters.addAndGet(100 + line.text().length()) > BLOCK_CHARACTERS) {
              blockStarts.push(file.position());
              Channels.newOutputStream(file).write(json.writeValueAsBytes(block));
              block.clear();
              characters.setValue(0);
            }
          };
      export.read(text, Failable.asConsumer(spool));
      block.forEach(lines);
      for (long start : blockStarts) {
        InputStream in = Channels.newInputStream(file.position(start));
        Stream.of(json.readValue(in, Line[].class)).forEach(lines);
      }
    }
  }
}
