package io.warrenmq.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The web console's files, from the jar. They hold no data, so they take no login. */
final class ConsoleFiles {
  private static final Pattern FILE =
      Pattern.compile("(lib/)?((?:[\\w-][\\w.-]*/)*[\\w-][\\w.-]*\\.(html|css|js|svg))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private ConsoleFiles() {}

  static Response serve(List<String> path) throws IOException {
    String name = String.join("/", path);
    Matcher file = FILE.matcher(name.isEmpty() ? "index.html" : name);
    if (name.length() < 200 && file.matches()) {
      String root =
          file.group(1) == null ? "/io/warrenmq/server/console/" : "/META-INF/resources/webjars/";
      try (InputStream content = ConsoleFiles.class.getResourceAsStream(root + file.group(2))) {
        if (content != null) {
          return Response.of(TYPES.get(file.group(3)) + "; charset=utf-8", content.readAllBytes());
        }
      }
    }
    throw new HttpError(404, "Not Found");
  }
}
