package dev.headroom.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.jvm.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Map;

/** Blocks as one page that needs no other file. The template escapes all that it is given. */
public final class Html {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";
  private static final ObjectMapper JSON = new ObjectMapper();

  private Html() {}

  static String render(String title, List<Block> blocks) {
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html)
        .render(
            "report.jte",
            Map.of(
                "title",
                title,
                "blocks",
                blocks,
                "style",
                resource("report.css"),
                "echarts",
                resource(ECHARTS),
                "script",
                resource("report.js")),
            page);
    return page.toString();
  }

  /** For the template, which puts it in an attribute. */
  public static String json(Chart chart) {
    try {
      return JSON.writeValueAsString(chart);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String resource(String name) {
    return Resources.text(Html.class, name);
  }
}
