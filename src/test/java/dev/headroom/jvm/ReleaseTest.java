package dev.headroom.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4f2a9c1     | v1.2.0                    | false | 1.2.0
          4f2a9c1     | nightly,v1.2.0            | false | 1.2.0
          4f2a9c1     | HEAD -> main, tag: v1.2.0 | false | 1.2.0
          4f2a9c1     | ''                        | false | 1.2.0+4f2a9c1
          4f2a9c1     | v1.2.0-rc1,v1.1.0         | false | 1.2.0+4f2a9c1
          4f2a9c1     | v1.2.0                    | true  | 1.2.0+4f2a9c1.edited
          $Format:%h$ | $Format:%D$               | false | 1.2.0+unknown
          """)
  void onlyTheTaggedCommitIsTheRelease(String commit, String tags, String edited, String expected) {
    Properties build = new Properties();
    build.setProperty("version", "1.2.0");
    build.setProperty("commit", commit);
    build.setProperty("tags", tags);
    build.setProperty("edited", edited);
    assertThat(Release.version(build)).isEqualTo(expected);
  }
}
