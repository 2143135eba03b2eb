package dev.headroom.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.result.Samples;
import dev.headroom.result.SavedResult;
import dev.headroom.store.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

@Timeout(180)
class BrowserTest {
  private static final String HOSTILE = "</script><img src=x onerror=alert(1)>'\"{b|диск}";

  @TempDir static Path directory;
  private static Browser browser;

  @BeforeEach
  void start() {
    if (browser == null) {
      browser = new Browser(directory);
    }
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.close();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1200, 360})
  void theKeptStudyIsDrawnWithNoErrorAndNoRequest(int width) throws IOException {
    Path page =
        open(ResultFolder.readWithTimelines(Path.of("results", "throttled"), "study"), width);

    assertThat(browser.driver.findElement(By.className("answer")).getText())
        .matches("iops-3000 serves \\d+% more users than iops-1000: .*");
    assertThat(browser.driver.findElements(By.tagName("figure")))
        .hasSizeGreaterThan(20)
        .allSatisfy(
            figure ->
                assertThat(
                        figure.findElements(
                            By.cssSelector(
                                "svg path:is([stroke='#0072b2'], [stroke='#d55e00'], [stroke='#009e73'], [fill='#0072b2'])")))
                    .isNotEmpty());
    assertThat(
            browser.driver.executeScript(
                "return document.documentElement.scrollWidth <= innerWidth"))
        .as("no sideways scrolling")
        .isEqualTo(true);
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests()).containsExactly(page.toUri().toString());
  }

  @Test
  void aHostileNameStaysTextInTablesLegendsAndTooltips() throws IOException {
    Path page =
        open(
            SavedResult.of(
                Samples.result(Samples.backend(HOSTILE, "1000"), Samples.backend("b", "2000"))),
            1200);
    WebElement figure = browser.driver.findElement(By.tagName("figure"));
    browser.driver.executeScript(
        "echarts.getInstanceByDom(arguments[0].querySelector('.chart')).dispatchAction({type: 'showTip', seriesIndex: 2, dataIndex: 0})",
        figure);

    assertThat(browser.driver.findElement(By.tagName("td")).getText()).isEqualTo(HOSTILE);
    assertThat(figure.findElement(By.tagName("svg")).getDomProperty("textContent"))
        .contains(HOSTILE);
    assertThat(figure.getDomProperty("textContent")).contains(HOSTILE + "\n990 users");
    assertThat(browser.driver.findElements(By.tagName("img"))).isEmpty();
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests()).containsExactly(page.toUri().toString());
  }

  @Test
  void aChartIsSavedAsAnImage() throws Exception {
    open(SavedResult.of(Samples.result(Samples.backend("a", "1000"))), 360);
    Path image = directory.resolve("response-time-against-users.png");

    new Actions(browser.driver).click(browser.driver.findElement(By.tagName("button"))).perform();
    while (image.toFile().length() == 0) {
      Thread.sleep(50);
    }

    assertThat(ImageIO.read(image.toFile()).getWidth()).isEqualTo(1800);
  }

  private static Path open(SavedResult saved, int width) throws IOException {
    Path page =
        Files.writeString(
            Files.createTempFile(directory, "report", ".html"), new Report(List.of(saved)).html());
    browser.open(page, width);
    return page;
  }
}
