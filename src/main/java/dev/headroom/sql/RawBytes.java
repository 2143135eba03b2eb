package dev.headroom.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;

/**
 * A dump may hold the bytes of a picture inside a string, and JDBC sends only text. On the way,
 * each such byte is a lone surrogate, which no text has.
 */
public final class RawBytes {
  private static final int FIRST = 0xDC00;
  private static final String ESCAPES = "0bnrtZ";
  private static final String ESCAPED = "\0\b\n\r\t\032";

  private RawBytes() {}

  public static String decode(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    for (CharsetDecoder decoder = UTF_8.newDecoder(); decoder.decode(in, out, true).isError(); ) {
      out.put((char) (FIRST + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  public static boolean areIn(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isLowSurrogate(text.charAt(at))
          && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)))) {
        return true;
      }
    }
    return false;
  }

  public static BadSqlException notText(int line) {
    return new BadSqlException(
        "the file is not UTF-8 text from here on; save it as that, or dump it with that encoding",
        line);
  }

  /** For values in which every quote belongs to a string, and a backslash escapes. */
  static String inHexadecimal(String values) {
    if (!areIn(values)) {
      return values;
    }
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (int start = values.indexOf('\''); start >= 0; start = values.indexOf('\'', done)) {
      int end = start + 1;
      while (values.charAt(end) != '\'' || values.startsWith("''", end)) {
        end += values.charAt(end) == '\\' || values.charAt(end) == '\'' ? 2 : 1;
      }
      String literal = values.substring(start, end + 1);
      text.append(values, done, start)
          .append(
              areIn(literal) ? " x'" + HexFormat.of().formatHex(bytesOf(literal)) + "'" : literal);
      done = end + 1;
    }
    return text.append(values, done, values.length()).toString();
  }

  private static byte[] bytesOf(String literal) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int[] points = literal.codePoints().toArray();
    for (int at = 1; at < points.length - 1; at++) {
      int point = points[at];
      if (point == '\'') {
        at++;
      } else if (point == '\\' && points[at + 1] != '%' && points[at + 1] != '_') {
        int escape = ESCAPES.indexOf(points[++at]);
        point = escape < 0 ? points[at] : ESCAPED.charAt(escape);
      }
      if (point < 0x80 || (point & ~0xFF) == FIRST) {
        bytes.write(point);
      } else {
        bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
