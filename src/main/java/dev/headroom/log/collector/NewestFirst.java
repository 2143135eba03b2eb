package dev.headroom.log.collector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Lists;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.headroom.log.Line;
import dev.headroom.log.LogText;
import dev.headroom.log.Timestamps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads an export backwards. All but its last block wait in a temporary file, which only this
 * account can read and which is deleted when it is closed.
 */
record NewestFirst(Container export) implements Container {
  private static final int BLOCK_CHARACTERS = 1 << 21;

  private record Block(long start, int bytes, int fragments) {}

  /** The export's own times decide. If they do not differ, those in the lines' text do. */
  static boolean describes(List<Fragment> head) {
    Timestamps times = new Timestamps();
    int direction = direction(head, Line::millis);
    if (direction == 0) {
      direction = direction(head, line -> times.find(StringUtils.left(line.text(), 60)));
    }
    return direction < 0;
  }

  /**
   * Steps forward less steps back. Those forward count twice, as a server's times are not quite in
   * order.
   */
  private static int direction(List<Fragment> head, ToLongFunction<Line> time) {
    long[] known =
        head.stream()
            .map(Fragment::line)
            .mapToLong(time)
            .filter(millis -> millis != Timestamps.UNKNOWN)
            .toArray();
    return IntStream.range(1, known.length)
        .map(at -> known[at] > known[at - 1] ? 2 : Long.signum(known[at] - known[at - 1]))
        .sum();
  }

  @Override
  public void read(LogText text, Consumer<Fragment> fragments) throws IOException {
    try (SeekableByteChannel file =
        Files.newByteChannel(
            Files.createTempFile("headroom-import", null), READ, WRITE, DELETE_ON_CLOSE)) {
      Spool spool = new Spool(file);
      export.read(text, spool);
      spool.replayBackwards(fragments);
    }
  }

  private static final class Spool implements Consumer<Fragment> {
    private final SeekableByteChannel file;
    private final Deque<Block> stored = new ArrayDeque<>();
    private final List<Fragment> block = new ArrayList<>();
    private int characters;

    Spool(SeekableByteChannel file) {
      this.file = file;
    }

    @Override
    public void accept(Fragment fragment) {
      block.add(fragment);
      characters += 100 + fragment.line().text().length();
      if (characters > BLOCK_CHARACTERS) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        block.forEach(each -> write(each, out));
        byte[] bytes = out.toByteArray();
        try {
          stored.push(new Block(file.position(), bytes.length, block.size()));
          Channels.newOutputStream(file).write(bytes);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        block.clear();
        characters = 0;
      }
    }

    void replayBackwards(Consumer<Fragment> fragments) throws IOException {
      Lists.reverse(block).forEach(fragments);
      for (Block next : stored) {
        ByteBuffer bytes = ByteBuffer.allocate(next.bytes());
        IOUtils.readFully(file.position(next.start()), bytes);
        ByteArrayDataInput in = ByteStreams.newDataInput(bytes.array());
        block.clear();
        while (block.size() < next.fragments()) {
          block.add(read(in));
        }
        Lists.reverse(block).forEach(fragments);
      }
    }

    private static void write(Fragment fragment, ByteArrayDataOutput out) {
      Line line = fragment.line();
      Line.Origin origin = line.origin();
      for (String text :
          List.of(origin.service(), origin.stream(), origin.process(), line.text())) {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
      out.writeLong(line.number());
      out.writeLong(line.millis());
      out.writeUTF(fragment.kind().name());
    }

    private static Fragment read(ByteArrayDataInput in) {
      Line.Origin origin = new Line.Origin(text(in), text(in), text(in), false);
      return new Fragment(
          new Line(text(in), in.readLong(), in.readLong(), origin),
          Fragment.Kind.valueOf(in.readUTF()));
    }

    private static String text(ByteArrayDataInput in) {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      return new String(bytes, UTF_8);
    }
  }
}
