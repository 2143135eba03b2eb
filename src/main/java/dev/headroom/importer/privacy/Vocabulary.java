package dev.headroom.importer.privacy;

import com.google.common.collect.ImmutableSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Words that programs use as constants, and that tell nothing of a person. */
enum Vocabulary {
  /** What a row or a job can be in. */
  STATES(
      """
      accepted active all approved archived available blocked canceled cancelled closed complete
      completed confirmed created declined default deleted delivered disabled done draft enabled
      error expired failed failure false finished hidden high idle in inactive infinity invalid
      locked low medium new no none normal not now null off ok on open paid paused pending private
      processed processing progress public publish published queued read ready received refunded
      rejected removed reserved resolved retry running scheduled sent shipped sold started
      submitted success today true unknown unpaid unread updated valid verified visible waiting yes
      """),
  /** What the fields of a document are called. */
  FIELDS(
      """
      access account action address amount app args article at attributes author avatar balance
      billing body brand by campaign cart category channel child city class client code color
      comment company config contact content context count country currency customer data date day
      delivery description details device discount display document domain duration email end entity
      event expires external feature field fields file first flag flags format from full group has
      height id ids image index info invoice is item items job key keys kind label labels language
      last level limit line lines link list locale location max message meta metadata method min
      mode model month name note notes notifications number object option options order owner page
      params parent path payload payment phone plan position post preferences price priority product
      profile project properties quantity queue rating reason record ref reference region request
      resource response result role roles score session settings shipping size sku slug source start
      state status stock store subject subscription summary tag tags target task tax tenant text
      theme ticket time timestamp timezone title to total transaction type unit uri url user uuid
      value values variant version weight width year zip
      """),
  /** What functions let their callers choose from. */
  OPTIONS(
      """
      microseconds milliseconds second seconds minute minutes hour hours day days week weeks month
      months quarter year years decade century epoch dow doy isodow isoyear hex base64 escape md5
      sha1 sha224 sha256 sha384 sha512 utf8 latin1 simple danish dutch english finnish french german
      italian norwegian portuguese russian spanish swedish turkish
      """);

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[-_ ]|(?<=[a-z])(?=[A-Z])");

  private final ImmutableSet<String> words;

  Vocabulary(String words) {
    this.words = ImmutableSet.copyOf(words.strip().split("\\s+", -1));
  }

  boolean has(String word) {
    return words.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Whether a text such as in_progress or firstName has only words of these. */
  static boolean cover(String text, Vocabulary... known) {
    return BETWEEN_WORDS
        .splitAsStream(text)
        .allMatch(
            word -> word.isEmpty() || Set.of(known).stream().anyMatch(each -> each.has(word)));
  }
}
