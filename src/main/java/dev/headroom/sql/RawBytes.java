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

  static boolean mayBeIn(Token token, Syntax syntax) {
    return syntax.has(Syntax.Trait.BACKSLASHES)
        && (token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.VALUES);
  }

  static String inHexadecimal(Token token, Syntax syntax) {
    return mayBeIn(token, syntax) && areIn(token.text())
        ? Tokenizer.rewrite(token.text(), syntax, RawBytes::inHexadecimal)
        : token.text();
  }

  private static String inHexadecimal(Tokenizer token) {
    return token.kind() == Token.Kind.STRING && areIn(token.text())
        ? token.prefix() + " x'" + HexFormat.of().formatHex(bytesOf(token.value())) + "'"
        : token.text();
  }

  private static byte[] bytesOf(String value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int point : value.codePoints().toArray()) {
      if (point < 0x80 || (point & ~0xFF) == FIRST) {
        bytes.write(point);
      } else {
        bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
