package dev.headroom.workload.custom.data;

import com.google.common.collect.Maps;
import dev.headroom.config.model.secret.Secret;
import java.util.Map;
import java.util.regex.Pattern;

/** A row that a check found. It prints enough to find it by, and none of its other values. */
final class CheckedRow {
  private static final Pattern HARMLESS =
      Pattern.compile("-?\\d{1,5}(\\.\\d{1,4})?|null|true|false|[tf]");

  /** A column such as tax_id may hold a person's own number, so only the row's id may be long. */
  private static final Pattern ID =
      Pattern.compile("id=(\\d+|[-\\p{XDigit}]{36})|\\w+_id=\\d{1,7}");

  private CheckedRow() {}

  static Secret of(Map<String, String> columns) {
    return Secret.shownAs(
        columns.toString(),
        Maps.transformEntries(
                columns,
                (name, value) ->
                    HARMLESS.matcher(value).matches() || ID.matcher(name + "=" + value).matches()
                        ? value
                        : Secret.MASK)
            .toString());
  }
}
