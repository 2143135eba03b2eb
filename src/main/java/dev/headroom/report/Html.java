package dev.headroom.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.jvm.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/** Blocks as one page that needs no other file. What is public is for the templates. */
public final class Html {
  public static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.common.min.js";
  private static final ObjectMapper JSON = new ObjectMapper();

  private Html() {}

  static String render(String title, Block content) {
    StringOutput page = new StringOutput();
    Map<String, Object> parameters =
        Map.of("title", title, "blocks", Block.group(content).blocks());
    TemplateEngine.createPrecompiled(ContentType.Html).render("report.jte", parameters, page);
    return page.toString();
  }

  public static String json(Chart chart) {
    return JSON.valueToTree(chart).toString();
  }

  public static String resource(String name) {
    return Resources.text(Html.class, name);
  }
}
