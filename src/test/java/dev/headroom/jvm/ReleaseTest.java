package dev.headroom.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseTest {
  @ParameterizedTest
  @CsvSource({
    "4f2a9c1d0e, v1.2.0, 1.2.0",
    "4f2a9c1d0e, v1.2.0-3-g4f2a9c1, 1.2.0+4f2a9c1",
    "4f2a9c1d0e, 4f2a9c1, 1.2.0+4f2a9c1",
    "4f2a9c1d0e, '', 1.2.0+4f2a9c1",
    "4f2a9c1d0e, v1.2.0-rc1, 1.2.0+4f2a9c1",
    "4f2a9c1d0e, v1.2.0-dirty, 1.2.0+4f2a9c1.edited",
    "'', '', 1.2.0+unknown"
  })
  void onlyTheTaggedCommitIsTheRelease(String commit, String described, String expected) {
    assertThat(Release.version("1.2.0", commit, described)).isEqualTo(expected);
  }
}
