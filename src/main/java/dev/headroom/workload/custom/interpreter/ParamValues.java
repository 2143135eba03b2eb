package dev.headroom.workload.custom.interpreter;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.headroom.config.model.custom.CsvColumn;
import dev.headroom.config.model.custom.CsvTable;
import dev.headroom.config.model.custom.KeySample;
import dev.headroom.config.model.custom.Param;
import dev.headroom.expr.Hashes;
import dev.headroom.expr.Values;
import dev.headroom.random.Rng;
import dev.headroom.sql.Untyped;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.apache.commons.rng.sampling.distribution.SharedStateDiscreteSampler;
import org.jspecify.annotations.Nullable;

/** Draws the parameters of one type of transaction from a user's random stream. Thread-safe. */
public final class ParamValues {
  private static final byte[] ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789".getBytes(US_ASCII);

  /** What generators draw from: files by their paths, and samples by the text of their queries. */
  record Sources(Map<String, CsvTable> files, Map<String, KeySample> keys, long seed) {}

  @FunctionalInterface
  private interface Draw {
    /** {@code rows} has the row that this transaction takes from each file and sample. */
    @Nullable Object next(Rng random, int user, int[] rows);
  }

  private final Map<String, Draw> draws = new LinkedHashMap<>();
  private final List<String> lists = new ArrayList<>();
  private final List<String> tables = new ArrayList<>();
  private final List<ToIntFunction<Rng>> rowDraws = new ArrayList<>();

  /** Those that are computed are left out. */
  ParamValues(Map<String, Param> params, Sources sources) {
    params.forEach(
        (name, param) -> {
          if (param instanceof Param.Csv csv) {
            CsvTable table = requireNonNull(sources.files().get(csv.file()));
            draws.put(
                name,
                cell(
                    table(csv.file(), table.rows(), 0),
                    csv.column(),
                    CsvColumn.of(table, csv.column(), csv.format())));
          } else if (param instanceof Param.Query query) {
            draws.put(name, key(name, query, sources));
          } else if (param instanceof Param.ListOf list) {
            lists.add(name);
            draws.put(name, list(name, list, sources));
          } else if (!(param instanceof Param.Computed)) {
            draws.put(name, drawOf(param, sources.seed()));
          }
        });
  }

  /** A {@link Param.Sequence} stands for itself, until there is a connection to take one with. */
  Map<String, @Nullable Object> next(Rng random, int user) {
    int[] rows = new int[tables.size()];
    Arrays.setAll(rows, table -> rowDraws.get(table).applyAsInt(random));
    Map<String, @Nullable Object> values = new HashMap<>();
    draws.forEach((name, draw) -> values.put(name, draw.next(random, user, rows)));
    lists.forEach(
        name -> values.put(name + ".rows", ((List<?>) requireNonNull(values.get(name))).size()));
    return values;
  }

  private int table(String name, int rows, double skew) {
    if (!tables.contains(name)) {
      tables.add(name);
      rowDraws.add(skew == 0 ? random -> random.between(0, rows - 1) : ranks(rows, skew));
    }
    return tables.indexOf(name);
  }

  /** From 0. */
  private static ToIntFunction<Rng> ranks(int count, double exponent) {
    SharedStateDiscreteSampler ranks = RejectionInversionZipfSampler.of(() -> 0, count, exponent);
    return random -> ranks.withUniformRandomProvider(random::nextLong).sample() - 1;
  }

  /** The column of that name, or else the first. */
  private Draw key(String name, Param.Query query, Sources sources) {
    KeySample sample = sources.keys().get(query.sql().text());
    if (sample == null) {
      return (random, user, rows) -> null;
    }
    int table = table(query.sql().text(), sample.rows(), query.skew());
    KeySample.Column column =
        sample.columns().getOrDefault(name, sample.columns().values().iterator().next());
    return (random, user, rows) -> column.toBind(rows[table]);
  }

  private static Draw list(String name, Param.ListOf list, Sources sources) {
    ParamValues item = new ParamValues(Map.of(name, list.item()), sources);
    return (random, user, rows) -> {
      List<@Nullable Object> items = new ArrayList<>();
      for (int left = random.between(list.shortest(), list.longest()); left > 0; left--) {
        items.add(item.next(random, user).get(name));
      }
      return items;
    };
  }

  private static Draw cell(int file, String name, CsvColumn column) {
    return (random, user, rows) -> {
      String text = column.written().get(rows[file]);
      return text.isEmpty()
          ? null
          : column.kind() == CsvColumn.Kind.SETTLED
              ? new Untyped(text)
              : new CsvCell(name, column, rows[file]);
    };
  }

  private static Draw drawOf(Param param, long seed) {
    if (param instanceof Param.Uniform range) {
      return whole(range.low(), range.high(), random -> between(random, range.low(), range.high()));
    }
    if (param instanceof Param.Zipf zipf) {
      int size = (int) (zipf.high() - zipf.low() + 1);
      ToIntFunction<Rng> ranks = ranks(size, zipf.exponent());
      // No seed, so that all transactions agree on which keys are hot.
      LongUnaryOperator place =
          zipf.scattered() ? rank -> Hashes.permute(rank, size, 0) : rank -> rank;
      return whole(
          zipf.low(),
          zipf.high(),
          random -> zipf.low() + place.applyAsLong(ranks.applyAsInt(random)));
    }
    if (param instanceof Param.Quantiles quantiles) {
      List<Long> points = quantiles.points();
      int last = points.size() - 1;
      return whole(
          points.get(0),
          points.get(last),
          random -> {
            int end = random.between(1, last);
            return between(
                random,
                points.get(end - 1),
                Math.max(points.get(end - 1), points.get(end) - (end == last ? 0 : 1)));
          });
    }
    if (param instanceof Param.Quoted quoted) {
      Draw number = drawOf(quoted.number(), seed);
      return (random, user, rows) ->
          new Untyped(PgbenchTemplate.text(number.next(random, user, rows)));
    }
    if (param instanceof Param.NuRand range) {
      int c = Rng.of(seed, "C", range.a()).between(0, range.a());
      return (random, user, rows) -> random.nonUniform(range.a(), range.low(), range.high(), c);
    }
    if (param instanceof Param.Decimal range) {
      return (random, user, rows) ->
          BigDecimal.valueOf(between(random, range.low(), range.high()), range.places());
    }
    if (param instanceof Param.Text text) {
      return (random, user, rows) -> text(random, random.between(text.shortest(), text.longest()));
    }
    if (param instanceof Param.Choice choice) {
      List<Object> options =
          choice.options().stream().map(option -> typed(option, choice.type())).toList();
      return (random, user, rows) -> options.get(random.between(0, options.size() - 1));
    }
    if (param instanceof Param.Timestamp range) {
      long seconds = ChronoUnit.SECONDS.between(range.from(), range.to());
      return (random, user, rows) -> range.from().plusSeconds(between(random, 0, seconds));
    }
    if (param instanceof Param.Now) {
      return (random, user, rows) ->
          LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS);
    }
    if (param instanceof Param.Uuid) {
      // Not from the seed, or a second run would repeat the keys of the first.
      return (random, user, rows) -> new Untyped(UUID.randomUUID().toString());
    }
    return param instanceof Param.User
        ? (random, user, rows) -> user + 1
        : (random, user, rows) -> param;
  }

  /** Of one type over the whole range, since a driver prepares a statement anew for each type. */
  private static Draw whole(long low, long high, ToLongFunction<Rng> next) {
    return Values.narrow(low) instanceof Integer && Values.narrow(high) instanceof Integer
        ? (random, user, rows) -> (int) next.applyAsLong(random)
        : (random, user, rows) -> next.applyAsLong(random);
  }

  private static long between(Rng random, long low, long high) {
    UniformRandomProvider provider = random::nextLong;
    return provider.nextLong(low, high + 1);
  }

  private static Untyped text(Rng random, int length) {
    byte[] text = new byte[length];
    random.fill(text, length, ALPHABET);
    return new Untyped(new String(text, US_ASCII));
  }

  private static Object typed(String option, Param.Choice.Type type) {
    return switch (type) {
      case NUMBER ->
          option.contains(".") ? new BigDecimal(option) : Values.narrow(Long.parseLong(option));
      case BOOLEAN -> Boolean.valueOf(option);
      case TEXT -> new Untyped(option);
    };
  }
}
