package dev.headroom.db.engine.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MySqlServerTest {
  @Test
  void bothEnginesSetsAreCounted() {
    assertThat(new MySqlServer().logPosition("0-1-100,7-22-5")).isEqualTo(105);
    assertThat(
            new MySqlServer()
                .logPosition(
                    "33311122-7122-1111-9333-080000429562:1-5:11:47-49,\n24da167a-0c0c-11e8-8442-00059a3c7b00:tag:1-19"))
        .isEqualTo(28);
  }
}
