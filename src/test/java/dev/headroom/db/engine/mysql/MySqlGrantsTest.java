package dev.headroom.db.engine.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlGrantsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      GRANT USAGE ON *.* TO `u`@`%`                                                   | false | false
      GRANT SELECT, TRIGGER, CREATE ROLE ON *.* TO `u`@`%`                            | true  | true
      GRANT TRIGGER ON *.* TO `u`@`%`; REVOKE TRIGGER ON `my_shop`.* FROM `u`@`%`     | false | false
      GRANT TRIGGER ON *.* TO `u`@`%`; REVOKE TRIGGER ON `mysql`.* FROM `u`@`%`       | true  | true
      GRANT ALL PRIVILEGES ON `my_shop`.* TO `u`@`%` WITH GRANT OPTION                | true  | true
      GRANT TRIGGER ON "my\\_shop".* TO "u"@"%"                                       | true  | true
      GRANT TRIGGER ON `my\\_%`.* TO `u`@`%`                                          | true  | true
      GRANT TRIGGER ON `my%`.* TO `u`@`%`; GRANT SELECT ON `my_shop`.* TO `u`@`%`     | false | false
      GRANT SELECT ON `my%`.* TO `u`@`%`; GRANT TRIGGER ON `my_shop`.* TO `u`@`%`     | true  | true
      GRANT TRIGGER ON `MY_SHOP`.* TO `u`@`%`; GRANT TRIGGER ON `my`.* TO `u`@`%`     | false | false
      GRANT INSERT, TRIGGER ON `my_shop`.`cart` TO `u`@`%`                            | false | true
      GRANT TRIGGER ON `my_shop`.`item` TO `u`@`%`; GRANT `admin`@`%` TO `u`@`%`      | false | false
      GRANT SELECT (`a`, `TRIGGER`, `b`) ON `my_shop`.`cart` TO `u`@`%`               | false | false
      GRANT ALL PRIVILEGES ON PROCEDURE `my_shop`.`cart` TO `u`@`%`                   | false | false
      """)
  void theRightToTriggersIsReadAtEachLevel(String lines, boolean onAll, boolean onCart) {
    MySqlGrants grants = new MySqlGrants(List.of(lines.split("; ", -1)), "my_shop", false);
    assertThat(grants.allowTriggers(null)).isEqualTo(onAll);
    assertThat(grants.allowTriggers("cart")).isEqualTo(onCart);
  }
}
